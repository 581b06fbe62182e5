//! Reads source code: each language's imports, comments and documentation.
//!
//! A language is one folder that implements [`Support`], and one arm in [`support`]. Languages do not know each other.

mod go;
mod guard;
mod python;
mod rust;
mod scan;
mod sources;
mod typescript;

use std::ops::Range;

pub use scan::{ScanOptions, scan};
pub use sources::Sources;

use crate::model::import::Import;
use crate::model::language::Language;
use crate::model::tree::{FileId, Tree, Unreadable};

pub fn support(language: Language) -> &'static dyn Support {
    match language {
        Language::Rust => &rust::Rust,
        Language::Go => &go::Go,
        Language::TypeScript => &typescript::TypeScript,
        Language::Python => &python::Python,
    }
}

/// What a source file defines.
pub fn symbols(tree: &Tree, file: FileId) -> Result<Vec<Symbol>, Unreadable> {
    let path = tree.path(file);
    let language = Language::of(path).ok_or_else(|| Unreadable::at(1, "it is not source code"))?;
    tree.with_text(file, |text| support(language).symbols(path, text))?
}

/// A file's text with spaces for its comments, so that offsets and lines stay as they are.
pub fn without_comments(tree: &Tree, file: FileId) -> Result<String, Unreadable> {
    let path = tree.path(file);
    tree.with_text(file, |text| {
        let comments = Language::of(path).map(|language| support(language).comments(path, text)).transpose()?;
        Ok(blanked(text, &comments.unwrap_or_default()))
    })?
}

/// `code`, which is the text of the file at `path`, with spaces for the test code in it.
pub fn without_tests(path: &str, code: &str) -> Result<String, Unreadable> {
    let tests = Language::of(path).map(|language| support(language).test_code(code)).transpose()?;
    Ok(blanked(code, &tests.unwrap_or_default()))
}

/// `ranges` are in order, and may overlap.
fn blanked(text: &str, ranges: &[Range<usize>]) -> String {
    let mut code = String::with_capacity(text.len());
    for range in ranges {
        code.push_str(&text[code.len()..range.start.max(code.len())]);
        let rest = &text[code.len()..range.end.max(code.len())];
        code.extend(rest.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    }
    code.push_str(&text[code.len()..]);
    code
}

pub trait Support: Sync {
    /// Reads the manifests, and whatever else is needed to resolve the imports of `files`, which are sorted.
    fn front_end<'a>(&self, sources: &'a Sources<'a>, files: &'a [FileId]) -> Box<dyn FrontEnd + 'a>;

    /// Where the comments of a file are, in order. Python's docstrings are among them.
    fn comments(&self, path: &str, text: &str) -> Result<Vec<Range<usize>>, Unreadable>;

    /// Where a production file holds test code, in order. Most languages keep their tests in files of their own.
    fn test_code(&self, _text: &str) -> Result<Vec<Range<usize>>, Unreadable> {
        Ok(Vec::new())
    }

    /// What a file defines, in source order.
    fn symbols(&self, path: &str, text: &str) -> Result<Vec<Symbol>, Unreadable>;

    /// Texts that may describe the package, best first: its doc comment, its manifest's description.
    /// They come without comment markers. `package` is a folder, or one file; `files` are its own production files.
    fn package_docs(&self, tree: &Tree, package: &str, files: &[FileId]) -> Vec<String>;
}

pub trait FrontEnd: Sync {
    fn role(&self, file: FileId) -> Role;

    /// Called from many threads, at most once for each file. An error means that imports may have been lost.
    fn imports(&self, file: FileId) -> Result<Vec<Import>, Unreadable>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Production,
    /// Test code by its name or place, until production code imports it.
    Test,
    /// Test code that production code cannot import, such as `_test.go`.
    OnlyTest,
    /// No part of the build until something imports it, such as a Go package in `testdata`.
    Dormant,
    /// Never part of the build.
    Unused,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    pub name: String,
    /// The type that it is a method, field or variant of.
    pub owner: Option<String>,
    /// Code outside its file or package is meant to use it.
    pub is_public: bool,
    /// A type, trait, class or interface. These say most about a package.
    pub is_type: bool,
}
