//! One import, as a language's front end reports it.

use std::ops::Range;

use crate::model::language::Language;
use crate::model::path::RepoPath;
use crate::model::tree::FileId;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    pub target: Target,
    /// Set when the path names one module and the item is defined in another.
    pub via: Option<Via>,
    pub line: u32,
    /// The bytes to underline, in the decoded text.
    pub span: Range<u32>,
    pub type_only: bool,
    /// Test code inside a production file, such as a `cfg(test)` module.
    pub test_only: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target {
    File(FileId),
    /// A Go package, by its folder.
    Package(RepoPath),
    /// A path of the project at which there is nothing, perhaps because it is generated.
    /// Rules judge it by that path. Unless git ignores the path, it is also reported.
    Absent(RepoPath),
    External(External),
    /// Looks internal, but names no path. Holds the import as written.
    Unresolved(String),
}

/// The module that a Rust path names, where that module only re-exports the item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Via {
    pub file: FileId,
    /// The importer lies inside this module, so naming it breaks no ring.
    pub is_ancestor: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct External {
    /// As much as the import names, from the package on: `std::fs::read`, `net/http`, `@octokit/rest`, `os.path`.
    pub name: String,
    /// How many bytes of `name` are the package.
    pub package_length: usize,
    pub origin: Origin,
    pub language: Language,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    ThirdParty,
    Standard,
    /// The standard library's file, process, network and environment modules.
    StandardIo,
}

impl Import {
    /// A plain import by production code.
    pub fn new(target: Target, line: u32, span: Range<u32>) -> Self {
        Self { target, via: None, line, span, type_only: false, test_only: false }
    }
}

impl External {
    pub fn package(&self) -> &str {
        &self.name[..self.package_length]
    }

    /// The package, or for Rust's standard library, which is one package, the module in it.
    pub fn module(&self) -> &str {
        match self.name.match_indices("::").nth(1) {
            _ if self.language != Language::Rust || self.origin == Origin::ThirdParty => self.package(),
            Some((end, _)) => &self.name[..end],
            None => &self.name,
        }
    }
}
