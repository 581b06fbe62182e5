//! Go, from the header of each file and the module files. An import names a package, which is a folder.

mod constraint;
mod extract;
mod manifests;
mod outline;
mod resolve;
mod standard;
mod tokens;

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::lang::{FrontEnd, Role, Sources, Support, Symbol};
use crate::model::import::Import;
use crate::model::path;
use crate::model::tree::{FileId, Tree, Unreadable};

pub struct Go;

impl Support for Go {
    fn front_end<'a>(&self, sources: &'a Sources<'a>, files: &'a [FileId]) -> Box<dyn FrontEnd + 'a> {
        let mut build =
            Build { sources, modules: resolve::Modules::read(sources, files), read_ahead: Mutex::default() };
        let is_production = |file: &&FileId| {
            let location = sources.tree.path(**file);
            build.role_by_name(**file) == Role::Production
                && !sources.config.excludes(location)
                && !sources.config.lists_as_test(location)
        };
        let read_ahead =
            files.par_iter().with_max_len(8).filter(is_production).map(|&file| (file, build.read(file))).collect();
        build.read_ahead = Mutex::new(read_ahead);
        Box::new(build)
    }

    fn comments(&self, _: &str, text: &str) -> Result<Vec<Range<usize>>, Unreadable> {
        outline::comments(text)
    }

    fn symbols(&self, _: &str, text: &str) -> Result<Vec<Symbol>, Unreadable> {
        outline::symbols(text)
    }

    /// The first comment that opens as a package comment should, else the first of any kind.
    fn package_docs(&self, tree: &Tree, package: &str, files: &[FileId]) -> Vec<String> {
        let mut files = files.to_vec();
        let rank = |name: &str| ["doc", path::file_name(package), "main"].iter().position(|usual| *usual == name);
        files.sort_by_key(|&file| (rank(path::stem(tree.path(file))).unwrap_or(usize::MAX), file));
        let mut other = None;
        for file in files {
            let Ok(Some(comment)) = tree.with_text(file, outline::package_comment) else { continue };
            if path::stem(tree.path(file)) == "doc"
                || comment.starts_with("Package ")
                || comment.starts_with("Command ")
            {
                return vec![comment];
            }
            other.get_or_insert(comment);
        }
        other.into_iter().collect()
    }
}

/// A file's imports, or `None` if no build includes it.
type Header = Result<Option<Vec<Import>>, Unreadable>;

struct Build<'a> {
    sources: &'a Sources<'a>,
    modules: resolve::Modules<'a>,
    /// Production files are read first, because their role depends on their build constraint.
    read_ahead: Mutex<FxHashMap<FileId, Header>>,
}

impl FrontEnd for Build<'_> {
    fn role(&self, file: FileId) -> Role {
        match self.read_ahead.lock().unwrap_or_else(PoisonError::into_inner).get(&file) {
            Some(Ok(None)) => Role::Unused,
            Some(_) => Role::Production,
            None => self.role_by_name(file),
        }
    }

    fn imports(&self, file: FileId) -> Result<Vec<Import>, Unreadable> {
        if let Some((manifest, problem)) = self.modules.problem(path::parent(self.sources.tree.path(file))) {
            self.sources.report(*manifest, problem.clone());
        }
        let header = self.read_ahead.lock().unwrap_or_else(PoisonError::into_inner).remove(&file);
        header.unwrap_or_else(|| self.read(file)).map(Option::unwrap_or_default)
    }
}

impl Build<'_> {
    fn role_by_name(&self, file: FileId) -> Role {
        let location = self.sources.tree.path(file);
        match (self.modules.is_skipped(path::parent(location)), location.ends_with("_test.go")) {
            _ if path::file_name(location).starts_with(['_', '.']) => Role::Unused,
            (true, true) => Role::Unused,
            (true, false) => Role::Dormant,
            (false, true) => Role::OnlyTest,
            (false, false) => Role::Production,
        }
    }

    fn read(&self, file: FileId) -> Header {
        let folder = path::parent(self.sources.tree.path(file));
        let resolve = |written: extract::Written<'_>| match self.modules.resolve(folder, written.path) {
            Ok(target) => Ok(Import::new(target, written.line, written.span)),
            Err(reason) => Err(Unreadable::at(written.line, reason)),
        };
        self.sources.read(file, |text| {
            let Some(imports) = extract::imports(text)? else { return Ok(None) };
            // cgo's "C" is no package.
            imports.into_iter().filter(|written| written.path != "C").map(resolve).collect::<Result<_, _>>().map(Some)
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const PIECES: &[&str] = &[
        "package a\n",
        "import",
        "func",
        "type",
        "var",
        "struct",
        "module",
        "replace",
        "require",
        "=>",
        "//go:build ",
        "// +build ",
        "ignore",
        "&&",
        "!",
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        "\"",
        "'",
        "`",
        "\\",
        "/*",
        "*/",
        "//",
        "/",
        "*",
        ".",
        ",",
        ";",
        " ",
        "\n",
        "\r\n",
        "a",
        "é",
        "\"a/b\"",
        "\0",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_gives_a_result_that_points_into_it(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..30)) {
            for text in [pieces.concat(), format!("package a\n{}", pieces.concat())] {
                for import in extract::imports(&text).into_iter().flatten().flatten() {
                    prop_assert!(text[import.span.start as usize..import.span.end as usize].contains(import.path));
                }
                for comment in outline::comments(&text).unwrap_or_default() {
                    prop_assert!(text[comment].starts_with('/'));
                }
                for symbol in outline::symbols(&text).unwrap_or_default() {
                    prop_assert!(text.contains(&symbol.name));
                }
                prop_assert_ne!(outline::package_comment(&text), Some(String::new()));
                prop_assert!(manifests::parse(&text).err().is_none_or(|problem| problem.line as usize <= text.lines().count()));
            }
        }
    }
}
