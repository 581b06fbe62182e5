//! A folder that archdoc publishes into, with a list of the files that it wrote there.
//!
//! Invariant: a file that is not on the list is never overwritten or removed.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail};

use crate::host::root::{Change, Root};
use crate::model::path::{self, RepoPath};

const LIST_HEADER: &str = "# The files that archdoc wrote here. It replaces or removes these, and no others.\n";

pub struct Export {
    pub root: Root,
    list: &'static str,
    written: BTreeSet<RepoPath>,
}

impl Export {
    /// `list` is the name of the list's file.
    pub fn open(root: Root, list: &'static str) -> Result<Self> {
        let text = root.read_text(list)?.unwrap_or_default();
        let files = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| path::join("", line));
        Ok(Self { written: files.filter(|file| !file.is_empty()).collect(), root, list })
    }

    pub fn has_written(&self, file: &str) -> bool {
        self.written.contains(file)
    }

    /// What it takes for the folder to hold `files` in place of those written before. Removals come first.
    pub fn changes(&self, files: BTreeMap<RepoPath, Vec<u8>>) -> Result<Vec<Change>> {
        let mut changes = Vec::new();
        for stale in self.written.iter().filter(|file| !files.contains_key(*file)) {
            changes.extend(self.root.locate_file(stale).is_ok().then(|| Change::remove(stale)));
        }
        let removed: BTreeSet<String> = changes.iter().map(|change| change.path.to_lowercase()).collect();
        let list = files.keys().fold(LIST_HEADER.to_owned(), |list, file| list + file + "\n");
        // The list goes before its files, so that a run that is cut short leaves none that is not on it.
        for (file, bytes) in [(RepoPath::new(self.list), list.into_bytes())].into_iter().chain(files) {
            // Where letter case is ignored, the file that is there may be one that is about to go.
            let current = self.root.read_bytes(&file)?.filter(|_| !removed.contains(&file.to_lowercase()));
            match current {
                Some(current) if is_same(&current, &bytes) => {}
                Some(_) if !self.has_written(&file) && file.as_str() != self.list => {
                    let place = self.root.directory().join(file.as_str());
                    bail!("archdoc did not write {}, so it does not replace it; rename or remove it", place.display());
                }
                _ => changes.push(Change::write(&file, bytes)),
            }
        }
        Ok(changes)
    }

    pub fn write(&self, changes: &[Change]) -> Result<()> {
        // Where letter case is ignored, a file that goes may have the name of one that comes.
        let (removals, writes) = changes.split_at(changes.partition_point(|change| change.bytes.is_none()));
        self.root
            .apply(removals)
            .and_then(|()| self.root.apply(writes))
            .with_context(|| format!("in {}", self.root.directory().display()))
    }
}

/// git may have checked a text file out with other line endings.
fn is_same(current: &[u8], wanted: &[u8]) -> bool {
    let unix = |bytes| std::str::from_utf8(bytes).ok().map(|text| text.replace("\r\n", "\n"));
    current == wanted || unix(current).is_some_and(|current| Some(current) == unix(wanted))
}
