//! Python, in any layout and without an interpreter. An import names a module, which is a file.

mod extract;
mod layout;
mod manifests;
mod modules;
mod outline;
mod parse;
mod resolve;
mod search;
mod shortcut;
mod standard;

use std::ops::Range;

use crate::lang::{FrontEnd, Role, Sources, Support, Symbol};
use crate::model::import::Import;
use crate::model::lines::Lines;
use crate::model::path;
use crate::model::tree::{FileId, Tree, Unreadable};

pub struct Python;

impl Support for Python {
    fn front_end<'a>(&self, sources: &'a Sources<'a>, files: &'a [FileId]) -> Box<dyn FrontEnd + 'a> {
        Box::new(Projects { sources, layout: layout::Layout::read(sources, files) })
    }

    fn comments(&self, _: &str, text: &str) -> Result<Vec<Range<usize>>, Unreadable> {
        outline::comments(text)
    }

    fn symbols(&self, _: &str, text: &str) -> Result<Vec<Symbol>, Unreadable> {
        outline::symbols(text)
    }

    /// The docstring, then the description of the project that is in this folder or is named after it.
    fn package_docs(&self, tree: &Tree, package: &str, _: &[FileId]) -> Vec<String> {
        let inside = |name| tree.file(&path::child(package, name));
        let module = tree.file(package).or_else(|| inside("__init__.py")).or_else(|| inside("__init__.pyi"));
        let docstring = module.and_then(|file| tree.with_text(file, outline::docstring).ok()?);
        let description = std::iter::once(package).chain(path::ancestors(package).take(2)).find_map(|folder| {
            let file = tree.file(&path::child(folder, "pyproject.toml"))?;
            let manifest = tree.with_text(file, manifests::pyproject).flatten().ok()?;
            let is_namesake = manifest.name.is_some_and(|name| manifests::normalized(&name) == path::stem(package));
            manifest.description.filter(|text| !text.is_empty() && (folder == package || is_namesake))
        });
        docstring.into_iter().chain(description).collect()
    }
}

struct Projects<'a> {
    sources: &'a Sources<'a>,
    layout: layout::Layout<'a>,
}

impl FrontEnd for Projects<'_> {
    fn role(&self, file: FileId) -> Role {
        let location = self.sources.tree.path(file);
        let stem = path::stem(location);
        let is_test = stem.starts_with("test_") || stem.ends_with("_test") || stem == "conftest";
        if is_test || is_in_tests(path::parent(location)) { Role::Test } else { Role::Production }
    }

    fn imports(&self, file: FileId) -> Result<Vec<Import>, Unreadable> {
        let location = self.sources.tree.path(file);
        if let Some((manifest, problem)) = self.layout.problem(path::parent(location)) {
            self.sources.report(*manifest, problem.clone());
        }
        let is_stub = location.ends_with(".pyi");
        self.sources.read(file, |text| {
            extract::with_imports(text, path::stem(location) == "__init__", |written| {
                let resolver = resolve::Resolver::new(self.sources.tree, &self.layout, file);
                let mut lines = Lines::new(text);
                let mut imports = Vec::with_capacity(written.len());
                for import in written {
                    resolver.resolve(import, |target, span| {
                        let line = lines.line_at(span.start as usize);
                        imports
                            .push(Import { type_only: is_stub || import.type_only, ..Import::new(target, line, span) });
                    });
                }
                imports
            })
        })
    }
}

fn is_in_tests(folder: &str) -> bool {
    folder.split('/').any(|name| name == "tests")
}
