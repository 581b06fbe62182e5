//! Which files are prose.

use rustc_hash::FxHashSet;

use crate::adr::Log;
use crate::config::Config;
use crate::model::finding::Finding;
use crate::model::path::{self, is_markdown};
use crate::model::pattern::PathPattern;
use crate::model::tree::{FileId, Tree};

const BORROWED_FOLDERS: [&str; 6] = ["vendor", "node_modules", "third_party", "third-party", "testdata", "fixtures"];

/// The files to verify, in order, and a finding for each `prose` entry that names none.
pub fn select(tree: &Tree, config: &Config, log: &Log) -> (Vec<FileId>, Vec<Finding>) {
    // A page that is missing is the business of the check on pages.
    let pages = config.pages(&log.index_page());
    let mut files: Vec<FileId> = pages.iter().filter_map(|(page, _)| tree.file(page)).collect();
    let is_kept = |file: &FileId| !config.excludes(tree.path(*file));
    let mut findings = Vec::new();
    if config.prose.is_none() {
        let found = tree.files_below("").filter(|(_, file)| is_architecture_page(file));
        files.extend(found.map(|(file, _)| file).filter(is_kept));
    }
    for (index, pattern) in config.prose.iter().flat_map(|patterns| patterns.iter()).enumerate() {
        let matches = matches(tree, pattern);
        if !matches.iter().any(is_kept) {
            let fault = if matches.is_empty() { "no Markdown file" } else { "only files that `exclude` leaves out" };
            let message = format!("`{}` in `prose` matches {fault}", path::shown(pattern.as_str()));
            findings.push(config.finding_at(&format!("prose/{index}"), "empty-selector", message));
        }
        files.extend(matches.into_iter().filter(is_kept));
    }
    // A page's links count from where it really is.
    files.iter_mut().for_each(|file| *file = tree.original(*file));
    let records: FxHashSet<&str> = log.records.iter().map(|record| record.file.as_str()).collect();
    files.retain(|&file| !records.contains(tree.path(file).as_str()));
    files.sort_unstable();
    files.dedup();
    (files, findings)
}

/// Whether `file` belongs to some other project that this one carries along.
pub fn is_borrowed(file: &str) -> bool {
    file.split('/').any(|folder| BORROWED_FOLDERS.contains(&folder))
}

fn is_architecture_page(file: &str) -> bool {
    path::file_name(file).eq_ignore_ascii_case("architecture.md") && !is_borrowed(file)
}

fn matches(tree: &Tree, pattern: &PathPattern) -> Vec<FileId> {
    if let Some(file) = tree.file(pattern.as_str()) {
        return vec![file];
    }
    let base = tree.folder(pattern.base()).map_or(pattern.base(), |real| real.as_str());
    let is_match = |file: &str| {
        !pattern.is_glob() || pattern.matches(&path::child(pattern.base(), path::below(file, base).unwrap_or(file)))
    };
    tree.files_below(base).filter(|(_, file)| is_markdown(file) && is_match(file)).map(|(file, _)| file).collect()
}
