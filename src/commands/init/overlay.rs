//! Shows the project as it will be once `init` has written its files.

use std::io;

use rustc_hash::FxHashMap;

use crate::commands::Project;
use crate::host::root::Change;
use crate::model::path::RepoPath;
use crate::model::tree::{Contents, Tree};

/// Unless `changes` add or remove a path, the ids of the files stay, and so a graph of the project stays valid.
pub fn with_changes(project: Project, changes: &[Change]) -> Project {
    let (mut listing, below) = project.tree.into_parts();
    let drafts: FxHashMap<RepoPath, Vec<u8>> =
        changes.iter().filter_map(|change| Some((change.path.clone(), change.bytes.clone()?))).collect();
    listing.files.retain(|file| changes.iter().all(|change| change.path != *file));
    listing.files.extend(drafts.keys().cloned());
    Project { tree: Tree::new(listing, Box::new(Overlay { drafts, below })), ..project }
}

struct Overlay {
    drafts: FxHashMap<RepoPath, Vec<u8>>,
    below: Box<dyn Contents>,
}

impl Contents for Overlay {
    fn read(&self, path: &str, buffer: &mut Vec<u8>) -> io::Result<()> {
        if self.drafts.contains_key(path) { self.drafts.read(path, buffer) } else { self.below.read(path, buffer) }
    }

    fn is_ignored(&self, path: &str, is_folder: bool) -> bool {
        self.below.is_ignored(path, is_folder)
    }
}
