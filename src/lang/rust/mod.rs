//! Rust, without cargo or a compiler.
//!
//! Each file becomes an outline. The manifests and the outlines give the module trees, in which paths are resolved.

mod attributes;
mod cfg;
mod comments;
mod docs;
mod external;
mod extract;
mod imports;
mod manifests;
mod modules;
mod outline;
mod paths;
mod resolve;
mod targets;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::lang::{FrontEnd, Role, Sources, Support, Symbol};
use crate::model::import::Import;
use crate::model::tree::{FileId, Tree, Unreadable};

pub struct Rust;

/// Where a path leads depends on other files, so all are resolved at once.
struct Resolved(FxHashMap<FileId, ResolvedFile>);

struct ResolvedFile {
    role: Role,
    imports: Mutex<Vec<Import>>,
}

impl Support for Rust {
    fn front_end<'a>(&self, sources: &'a Sources<'a>, files: &'a [FileId]) -> Box<dyn FrontEnd + 'a> {
        let outlines = modules::Outlines::new(sources);
        let (packages, ()) = rayon::join(|| manifests::packages(sources), || outlines.read_ahead(files));
        let forest = modules::grow(&outlines, &packages, files);
        let resolver = resolve::Resolver::new(&forest, &packages);
        let resolve = |&file: &FileId| {
            let (role, imports) = imports::of_file(&outlines, &resolver, file);
            (file, ResolvedFile { role, imports: Mutex::new(imports) })
        };
        Box::new(Resolved(files.par_iter().map(resolve).collect()))
    }

    fn comments(&self, _: &str, text: &str) -> Result<Vec<Range<usize>>, Unreadable> {
        comments::comments(text)
    }

    fn test_code(&self, text: &str) -> Result<Vec<Range<usize>>, Unreadable> {
        extract::test_code(text)
    }

    fn symbols(&self, _: &str, text: &str) -> Result<Vec<Symbol>, Unreadable> {
        extract::symbols(text)
    }

    fn package_docs(&self, tree: &Tree, package: &str, _: &[FileId]) -> Vec<String> {
        docs::package_docs(tree, package)
    }
}

impl FrontEnd for Resolved {
    fn role(&self, file: FileId) -> Role {
        self.0[&file].role
    }

    fn imports(&self, file: FileId) -> Result<Vec<Import>, Unreadable> {
        let mut imports = self.0[&file].imports.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(std::mem::take(&mut imports))
    }
}
