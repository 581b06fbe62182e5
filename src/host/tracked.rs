//! What git tracks, read from its index, so that no program has to run.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::model::path::{self, RepoPath};

/// The git work tree around a project.
pub struct Tracked {
    pub top: PathBuf,
    /// The way from `top` down to the project root.
    pub prefix: String,
    pub index: gix_index::File,
}

impl Tracked {
    /// `None` outside a git work tree, and for a project of which the repository around it tracks nothing.
    pub fn around(root: &Path) -> Result<Option<Self>> {
        let Some(top) = root.ancestors().find(|folder| folder.join(".git").exists()) else {
            return Ok(None);
        };
        let file = git_directory(top).join("index");
        if !file.is_file() {
            return Ok(None);
        }
        let open = |hash| gix_index::File::at(&file, hash, false, gix_index::decode::Options::default());
        let index = open(gix_hash::Kind::Sha1).or_else(|error| open(gix_hash::Kind::Sha256).map_err(|_| error));
        let index = index
            .map_err(|error| anyhow::anyhow!("{error}"))
            .with_context(|| format!("cannot read git's index, {}", file.display()))?;
        let prefix = root.strip_prefix(top)?.to_string_lossy().replace('\\', "/");
        let tracked = Self { top: top.to_owned(), prefix, index };
        let is_part_of_it = tracked.entries().next().is_some();
        Ok(is_part_of_it.then_some(tracked))
    }

    /// Paths from the project root.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.entries().filter(|(_, mode)| !mode.is_submodule()).map(|(path, _)| path)
    }

    pub fn submodules(&self) -> impl Iterator<Item = RepoPath> {
        self.entries().filter(|(_, mode)| mode.is_submodule()).map(|(path, _)| RepoPath::new(path))
    }

    fn entries(&self) -> impl Iterator<Item = (&str, gix_index::entry::Mode)> {
        self.index.entries().iter().filter_map(|entry| {
            let path = std::str::from_utf8(entry.path(&self.index)).ok()?;
            Some((path::below(path, &self.prefix)?, entry.mode))
        })
    }
}

/// In a linked work tree or a submodule, `.git` is a file that names the real folder.
pub(super) fn git_directory(top: &Path) -> PathBuf {
    let pointer = std::fs::read_to_string(top.join(".git")).unwrap_or_default();
    top.join(pointer.strip_prefix("gitdir:").map_or(".git", str::trim))
}
