//! Finds a log whose folder has no usual name, by what its files say.

use std::collections::BTreeMap;

use crate::adr::fields::{Form, Outline};
use crate::adr::locate;
use crate::adr::name::Name;
use crate::adr::vocabulary::Key;
use crate::config::Config;
use crate::model::path::{self, RepoPath, is_markdown};
use crate::model::tree::{FileId, Tree};

const MAX_DEPTH: usize = 3;
/// These bound what is read in a project that has many numbered pages and no log.
const MAX_FOLDERS: usize = 16;
const SAMPLES: usize = 4;
/// One such page may be a guide's example.
const MIN_RECORDS: usize = 2;

/// The folder nearest to the top whose numbered pages are records, or the one that has several such as its categories.
pub fn folder(tree: &Tree, config: &Config) -> Option<RepoPath> {
    let mut numbered: BTreeMap<(usize, &str), Vec<FileId>> = BTreeMap::new();
    for (id, file) in tree.files_below("").filter(|(_, file)| is_markdown(file) && path::depth(file) <= MAX_DEPTH + 1) {
        if Name::of_file(file, true).is_marked() && !config.excludes(file) {
            numbered.entry((path::depth(file), path::parent(file))).or_default().push(id);
        }
    }
    let found: Vec<(&str, usize)> = numbered
        .iter()
        .filter(|((_, folder), _)| !folder.is_empty() && !folder.starts_with('.') && locate::is_ours(folder))
        .take(MAX_FOLDERS)
        .filter(|(_, files)| are_records(tree, files))
        .map(|((_, folder), files)| (*folder, files.len()))
        .collect();
    let parent = path::parent(found.first()?.0);
    let siblings: Vec<_> = found.iter().filter(|(folder, _)| path::parent(folder) == parent).collect();
    let records: usize = siblings.iter().map(|(_, records)| records).sum();
    let is_all_log = || records * 2 > tree.files_below(parent).count();
    let folder =
        if siblings.len() > 1 && is_all_log() { parent } else { found.iter().find(|it| it.1 >= MIN_RECORDS)?.0 };
    Some(RepoPath::new(folder))
}

fn are_records(tree: &Tree, files: &[FileId]) -> bool {
    let is_record = |text: &str| {
        let outline = Outline::parse(text);
        [Key::Context, Key::Decision].iter().all(|key| outline.with_key(*key).any(|field| field.form == Form::Section))
    };
    let samples = &files[..files.len().min(SAMPLES)];
    samples.iter().filter(|file| tree.with_text(**file, is_record).unwrap_or(false)).count() * 2 > samples.len()
}
