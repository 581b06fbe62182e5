//! Sorts production files into packages.
//!
//! A package is a folder. Those deeper than a given depth count with the folder above, except that a ring's
//! path and a folder with a manifest always stand alone. So does a file that a ring names.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use crate::config::Config;
use crate::model::graph::{Graph, NodeId, Source};
use crate::model::language::Language;
use crate::model::path::{self, RepoPath};
use crate::model::tree::{FileId, Tree};
use crate::rules::Membership;

pub struct Packages {
    /// Sorted by path.
    pub all: Vec<Package>,
    of_node: Vec<Option<u32>>,
}

pub struct Package {
    pub path: RepoPath,
    /// The rings of its files, innermost first.
    pub rings: Vec<usize>,
    pub files: Vec<FileId>,
}

impl Packages {
    pub fn new(tree: &Tree, config: &Config, graph: &Graph, membership: &Membership, depth: usize) -> Self {
        let manifests = tree.paths().iter().filter(|file| Language::of_manifest(path::file_name(file)).is_some());
        let manifest_folders: FxHashSet<&str> = manifests.map(|file| path::parent(file)).collect();
        let place = |source| (package_path(config, graph, membership, &manifest_folders, depth, source), source);
        let placed: Vec<(&str, &Source)> =
            graph.sources.par_iter().filter(|source| !source.is_test).map(place).collect();
        let mut by_path: BTreeMap<&str, Vec<&Source>> = BTreeMap::new();
        for (package, source) in placed {
            by_path.entry(package).or_default().push(source);
        }

        let mut packages = Self { all: Vec::new(), of_node: vec![None; graph.nodes.len()] };
        for ((package, sources), index) in by_path.into_iter().zip(0..) {
            let mut rings: Vec<usize> = sources.iter().filter_map(|source| membership.ring(source.node())).collect();
            rings.sort_unstable();
            rings.dedup();
            for node in sources.iter().flat_map(|source| [source.node(), graph.unit(source)]) {
                packages.of_node[node] = Some(index);
            }
            let files = sources.iter().map(|source| source.file).collect();
            packages.all.push(Package { path: RepoPath::new(package), rings, files });
        }
        packages
    }

    /// The package of a production file or Go package, as an index into `all`.
    pub fn of(&self, node: NodeId) -> Option<usize> {
        self.of_node[node].map(|index| index as usize)
    }

    pub fn at(&self, path: &str) -> Option<usize> {
        self.all.binary_search_by(|package| package.path.as_str().cmp(path)).ok()
    }
}

fn package_path<'a>(
    config: &Config,
    graph: &'a Graph,
    membership: &Membership,
    manifest_folders: &FxHashSet<&str>,
    depth: usize,
    source: &'a Source,
) -> &'a str {
    let folder = graph.folder(source.node()).unwrap_or_default();
    let patterns = membership.ring(source.node()).map_or(&[][..], |ring| &config.rings[ring].paths);
    let names_the_file = |pattern: &crate::model::pattern::PathPattern| {
        !pattern.is_glob() && !pattern.matches(folder) && pattern.matches(&source.path)
    };
    if source.language != Language::Go && patterns.iter().any(|pattern| names_the_file(pattern)) {
        return &source.path;
    }
    let is_ring_root = |candidate: &str| patterns.iter().any(|pattern| pattern.names(candidate));
    let stands_alone = |candidate: &&str| {
        path::depth(candidate) <= depth || manifest_folders.contains(candidate) || is_ring_root(candidate)
    };
    let package = path::upward(folder).find(stands_alone).unwrap_or(folder);
    // A workspace member is known by its own folder, not by its `src`.
    match package.strip_suffix("/src") {
        Some(member)
            if manifest_folders.contains(member) && !is_ring_root(package) && source.language != Language::Go =>
        {
            member
        }
        _ => package,
    }
}
