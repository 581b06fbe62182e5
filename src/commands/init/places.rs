//! Chooses where the pages, the decision log and the book go, around what is there.

use anyhow::{Context, Result};

use crate::adr::Log;
use crate::commands::Project;
use crate::commands::init::settings::Page;
use crate::config::{DEFAULT_PAGE, RegionKind};
use crate::host::root::Change;
use crate::model::language::Language;
use crate::model::path::{self, RepoPath};
use crate::render::book_files::{CONFIG_FILE, DOCS_FOLDERS, book_files};
use crate::render::pages::update;

const NEW_PAGES: [&str; 5] =
    [DEFAULT_PAGE, "docs/architecture-map.md", "ARCHITECTURE.md", "architecture-map.md", "archdoc.md"];
const NEW_INDEXES: [&str; 3] = ["docs/decisions.md", "docs/decision-index.md", "DECISIONS.md"];
const NEW_LOGS: [&str; 3] = ["docs/adr", "docs/decisions", "decisions"];

/// The architecture page and the index of decisions. Those that are there are used, unless they are `spared`.
pub fn pages(project: &Project, log: &Log, spared: &[RepoPath]) -> Result<[Page; 2]> {
    use RegionKind::{Decisions, Diagram, Map, Rings, Rules};
    let is_usable = |page: &&str| {
        let is_there = project.tree.file(page).is_some() && is_itself(project, page);
        (is_there || is_free(project, page)) && !spared.iter().any(|spared| spared.as_str() == *page)
    };
    // One that lies deeper is likely about one part of the project.
    let near_the_top = [""].into_iter().chain(DOCS_FOLDERS).flat_map(|folder| project.tree.files_in(folder));
    let existing = near_the_top.map(|(_, file)| file.as_str());
    let existing = existing.filter(|file| path::file_name(file).eq_ignore_ascii_case("architecture.md"));
    let is_new = |page: &&str| !project.tree.exists(page);
    let page = existing.chain(NEW_PAGES.into_iter().filter(is_new)).find(is_usable);
    let page = page.with_context(|| format!("there is no place for a page such as {DEFAULT_PAGE}"))?;
    let own_index = log.index_page();
    let index = [own_index.as_str()].into_iter().chain(NEW_INDEXES.into_iter().filter(is_new)).find(is_usable);
    let index = index.with_context(|| format!("there is no place for an index of decisions such as {own_index}"))?;
    Ok([(RepoPath::new(page), vec![Diagram, Rings, Map, Rules]), (RepoPath::new(index), vec![Decisions])])
}

/// Whether a region at the end of the page would be swallowed.
pub fn ends_unclosed(project: &Project, page: &str) -> bool {
    let text = project.tree.file(page).and_then(|file| project.tree.text(file).ok()).unwrap_or_default();
    update(&text, &RegionKind::ALL, |_, _| Ok(Some(String::new()))).is_err()
}

/// Another folder for a log that has no records, if the usual one is taken, ignored or cannot be written.
pub fn other_log(project: &Project, log: &Log) -> Option<&'static str> {
    let is_open = |folder: &str| {
        let holds_code = |(_, file): (_, &RepoPath)| Language::of(file).is_some();
        is_free(project, &path::child(folder, "0001.md")) && !project.tree.files_below(folder).any(holds_code)
    };
    NEW_LOGS.into_iter().filter(|_| log.is_empty() && !is_open(&log.dir)).find(|folder| is_open(folder))
}

/// Nothing, if the project has a book already.
pub fn book(project: &Project, title: &str, page: &str) -> Vec<Change> {
    let files = book_files(title, path::parent(page), page);
    let can_be = |file: &str| is_free(project, file) || (file != CONFIG_FILE && project.tree.exists(file));
    if !files.iter().all(|(file, _)| can_be(file)) {
        return Vec::new();
    }
    files
        .into_iter()
        .filter(|(file, _)| is_free(project, file))
        .map(|(file, text)| Change::write(&file, text))
        .collect()
}

/// Whether a file can be made here that git will see, and that no file system takes for another.
pub fn is_free(project: &Project, file: &str) -> bool {
    let Project { tree, root, .. } = project;
    let is_absent =
        root.directory().join(file).symlink_metadata().is_err_and(|it| it.kind() == std::io::ErrorKind::NotFound);
    let has_twin = tree.files_in(path::parent(file)).any(|(_, other)| other.eq_ignore_ascii_case(file));
    is_absent && !has_twin && is_itself(project, file) && !tree.is_ignored(file, false) && !tree.is_foreign(file)
}

/// No link lies on the way, which would make the page's relative links wrong in one of its two places.
fn is_itself(project: &Project, file: &str) -> bool {
    project.root.locate(file).is_ok_and(|real| project.root.relative(&real).as_deref() == Some(file))
}
