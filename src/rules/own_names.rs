//! The names by which the project's own packages are imported. An `ext:` selector for one would never match.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::graph::Graph;
use crate::model::import::{External, Origin};
use crate::model::language::Language;
use crate::model::tree::Tree;
use crate::model::{manifest, path};

/// Each as if it were an outside package, with its folder.
pub fn find<'a>(tree: &Tree, graph: &'a Graph) -> Vec<(External, &'a str)> {
    let mut seen = FxHashSet::default();
    let mut manifest_names: FxHashMap<String, Option<String>> = FxHashMap::default();
    let mut names = Vec::new();
    for source in graph.production().filter(|source| seen.insert((source.language, path::parent(&source.path)))) {
        let (language, folder) = (source.language, path::parent(&source.path));
        let file_name = match language {
            Language::Rust => "Cargo.toml",
            Language::Go => "go.mod",
            Language::TypeScript => "package.json",
            Language::Python => "pyproject.toml",
        };
        let top = path::ancestors(&source.path)
            .find(|top| tree.file(&path::child(top, file_name)).is_some())
            .unwrap_or_default();
        let inside = path::below(folder, top).unwrap_or_default();
        let mut stated = || {
            manifest_names
                .entry(path::child(top, file_name))
                .or_insert_with_key(|file| manifest::name(tree, file))
                .clone()
        };
        let name = match language {
            Language::Rust => stated().map(|name| (name.replace('-', "_"), top)),
            Language::TypeScript => stated().map(|name| (name, top)),
            Language::Go => stated().map(|module| (format!("{module}/{inside}"), folder)),
            Language::Python => Some((inside.strip_prefix("src/").unwrap_or(inside).replace('/', "."), folder))
                .filter(|_| tree.file(&path::child(folder, "__init__.py")).is_some()),
        };
        names.extend(name.map(|(name, folder)| {
            (External { name, package_length: 0, origin: Origin::ThirdParty, language }, folder)
        }));
    }
    names
}
