//! Which files are the project's source, and the one door through which front ends read them.

use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashSet;

use crate::config::Config;
use crate::model::language::Language;
use crate::model::path::{self, RepoPath};
use crate::model::tree::{FileId, Tree, Unreadable};

/// Sees the text of each source file as it is read, so that nothing needs a second pass.
pub type Watcher<'a> = &'a (dyn Fn(FileId, &str) + Sync);

pub struct Sources<'a> {
    pub tree: &'a Tree,
    pub config: &'a Config,
    /// Scanning test code is asked for.
    pub with_tests: bool,
    in_scope: Vec<bool>,
    skipped: FxHashSet<&'a str>,
    watcher: Watcher<'a>,
    unreadable: Mutex<Vec<(RepoPath, Unreadable)>>,
}

impl<'a> Sources<'a> {
    pub fn new(tree: &'a Tree, config: &'a Config, with_tests: bool, watcher: Watcher<'a>) -> Self {
        let folders = tree.folders().map(RepoPath::as_str);
        let skipped: FxHashSet<&str> = folders.filter(|folder| holds_no_source(tree, folder)).collect();
        let skipped = skipped.into_iter().chain(environments(tree)).collect::<FxHashSet<_>>();
        let mut in_scope = vec![true; tree.paths().len()];
        for (file, _) in skipped.iter().flat_map(|folder| tree.files_below(folder)) {
            in_scope[file.0 as usize] = false;
        }
        Self { tree, config, with_tests, in_scope, skipped, watcher, unreadable: Mutex::default() }
    }

    /// Every file outside `node_modules`, `vendor` and the like, in order. Those that `exclude` names are
    /// among them: they are not scanned, but imports still resolve to and through them.
    pub fn files(&self) -> impl Iterator<Item = (FileId, &'a RepoPath)> {
        self.tree.files_below("").filter(|(file, _)| self.in_scope(*file))
    }

    /// Those of [`Self::files`] that have this name.
    pub fn named(&self, file_name: &str) -> impl Iterator<Item = (FileId, &'a RepoPath)> {
        self.files().filter(move |(_, file)| file.ends_with(file_name) && path::file_name(file) == file_name)
    }

    pub fn in_scope(&self, file: FileId) -> bool {
        self.in_scope[file.0 as usize]
    }

    /// Lends a source file's text.
    pub fn read<T>(&self, file: FileId, visit: impl FnOnce(&str) -> Result<T, Unreadable>) -> Result<T, Unreadable> {
        self.tree.with_text(file, |text| {
            (self.watcher)(file, text);
            visit(text)
        })?
    }

    /// Records a file, such as a broken manifest, through which imports may have been lost.
    pub fn report(&self, file: FileId, problem: Unreadable) {
        let mut unreadable = self.unreadable.lock().unwrap_or_else(PoisonError::into_inner);
        unreadable.push((self.tree.path(file).clone(), problem));
    }

    /// All that was reported, and the folders and ignore files that could not be read, unless the config excludes them.
    pub fn into_unreadable(self) -> Vec<(RepoPath, Unreadable)> {
        let matters = |folder: &str| {
            (folder.ends_with(".gitignore") || !holds_no_source(self.tree, folder))
                && !path::ancestors(folder).any(|above| self.skipped.contains(above))
        };
        let folders = self.tree.unlisted().iter().filter(|(folder, _)| matters(folder)).cloned();
        let mut unreadable: Vec<_> = folders.collect();
        unreadable.extend(self.unreadable.into_inner().unwrap_or_else(PoisonError::into_inner));
        unreadable.retain(|(path, _)| !self.config.excludes(path));
        unreadable
    }
}

fn holds_no_source(tree: &Tree, folder: &str) -> bool {
    let name = path::file_name(folder);
    let parent = path::parent(folder);
    let beside_manifest =
        || tree.files_in(parent).any(|(_, file)| Language::of_manifest(path::file_name(file)).is_some());
    let is_package =
        || ["__init__.py", "Cargo.toml", "package.json"].iter().any(|entry| tree.exists(&path::child(folder, entry)));
    name == "node_modules"
        || (name == "vendor" && beside_manifest() && !is_package())
        || (name.starts_with('.') && (parent.is_empty() || beside_manifest()))
}

/// Python's virtual environments.
fn environments(tree: &Tree) -> impl Iterator<Item = &str> {
    tree.paths().iter().filter_map(|file| file.strip_suffix("/pyvenv.cfg"))
}
