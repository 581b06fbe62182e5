//! TypeScript and JavaScript, with the script blocks of Vue and Svelte.
//!
//! `extract` finds the specifiers of a file, mostly through `shortcut`, and `resolve` says what each means.

mod comments;
mod components;
mod docs;
mod entry_points;
mod extract;
mod lexer;
mod nesting;
mod outside;
mod packages;
mod parse;
mod probe;
mod resolve;
mod shortcut;
mod subpaths;
mod symbols;
#[cfg(test)]
mod tests;
mod tsconfig;

use std::ops::Range;

use self::resolve::Resolver;
use crate::lang::{FrontEnd, Role, Sources, Support, Symbol};
use crate::model::import::Import;
use crate::model::lines::Lines;
use crate::model::path;
use crate::model::tree::{FileId, Tree, Unreadable};

pub struct TypeScript;

struct Reader<'a> {
    sources: &'a Sources<'a>,
    resolver: Resolver<'a>,
}

impl Support for TypeScript {
    fn front_end<'a>(&self, sources: &'a Sources<'a>, _: &'a [FileId]) -> Box<dyn FrontEnd + 'a> {
        Box::new(Reader { sources, resolver: Resolver::new(sources) })
    }

    fn comments(&self, path: &str, text: &str) -> Result<Vec<Range<usize>>, Unreadable> {
        comments::all(path, text)
    }

    fn symbols(&self, path: &str, text: &str) -> Result<Vec<Symbol>, Unreadable> {
        symbols::symbols(path, text)
    }

    fn package_docs(&self, tree: &Tree, package: &str, files: &[FileId]) -> Vec<String> {
        docs::package_docs(tree, package, files)
    }
}

impl FrontEnd for Reader<'_> {
    fn role(&self, file: FileId) -> Role {
        if is_test_path(self.sources.tree.path(file)) { Role::Test } else { Role::Production }
    }

    fn imports(&self, file: FileId) -> Result<Vec<Import>, Unreadable> {
        let tree = self.sources.tree;
        let path = tree.path(file);
        let importer = self.resolver.importer(file);
        let is_flow_project = || path::ancestors(path).any(|folder| tree.exists(&path::child(folder, ".flowconfig")));
        let is_declaration = probe::is_declaration(path);
        self.sources.read(file, |text| {
            let found = extract::imports(path, text, is_flow_project)?;
            let (mut imports, mut lines) = (Vec::with_capacity(found.len()), Lines::new(text));
            for written in found {
                let line = lines.line_at(written.span.start);
                let span = written.span.start as u32..written.span.end as u32;
                let type_only = written.type_only || is_declaration;
                let targets = importer.resolve(&written, &text[written.span.clone()]).into_iter();
                imports.extend(targets.map(|target| Import { type_only, ..Import::new(target, line, span.clone()) }));
            }
            Ok(imports)
        })
    }
}

fn is_test_path(path: &str) -> bool {
    let is_test_folder = |name| matches!(name, "test" | "tests" | "__tests__" | "__mocks__" | "__fixtures__");
    path::parent(path).split('/').any(is_test_folder)
        || path::stem(path).split('.').skip(1).any(|part| matches!(part, "test" | "spec" | "e2e-spec"))
}
