//! The import graph of all languages.
//!
//! Invariant: a file's node has the index of its `FileId`, and the other nodes follow in sorted order,
//! so nothing here depends on the order in which threads finished.

use std::borrow::Cow;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::import::{External, Import, Target, Via};
use crate::model::language::Language;
use crate::model::path::{self, RepoPath};
use crate::model::tree::{self, FileId, Tree, Unreadable};

pub type NodeId = usize;

#[derive(Clone, Debug)]
pub enum Node {
    File(RepoPath),
    /// A Go package.
    Package(RepoPath),
    Absent(RepoPath),
    External(External),
    Unresolved(String),
}

/// A source file, before its targets become nodes.
pub struct Scanned {
    pub file: FileId,
    pub language: Language,
    pub is_test: bool,
    pub imports: Vec<Import>,
}

pub struct Source {
    pub file: FileId,
    pub path: RepoPath,
    pub language: Language,
    pub is_test: bool,
    /// In source order, with one entry for each place that imports.
    pub edges: Vec<Edge>,
}

/// An [`Import`] whose target is a node.
pub struct Edge {
    to: u32,
    pub via: Option<Via>,
    pub line: u32,
    pub span: Range<u32>,
    pub type_only: bool,
    pub test_only: bool,
}

pub struct Graph {
    pub nodes: Vec<Node>,
    /// Sorted by path. Test files are here only if the scan was asked for them.
    pub sources: Vec<Source>,
    /// The test files, sorted, whether or not they were read.
    pub tests: Vec<FileId>,
    /// Sources, manifests and folders from which imports may have been lost.
    pub unreadable: Vec<(RepoPath, Unreadable)>,
    source_of_file: Vec<Option<u32>>,
    go_package_of_folder: FxHashMap<RepoPath, NodeId>,
    go_members: FxHashMap<NodeId, Vec<u32>>,
}

impl Graph {
    pub fn new(
        tree: &Tree,
        mut scanned: Vec<Scanned>,
        mut tests: Vec<FileId>,
        mut unreadable: Vec<(RepoPath, Unreadable)>,
    ) -> Self {
        scanned.sort_unstable_by_key(|source| source.file);
        tests.sort_unstable();
        unreadable.sort();
        unreadable.dedup_by(|later, first| later.0 == first.0);

        let mut nodes: Vec<Node> = tree.paths().iter().cloned().map(Node::File).collect();
        let mut ids = FxHashMap::default();
        let mut go_package_of_folder = FxHashMap::default();
        for target in targets_beyond_files(tree, &scanned) {
            ids.insert(target.clone(), nodes.len() as u32);
            nodes.push(match target {
                Target::File(file) => Node::File(tree.path(file).clone()),
                Target::Package(folder) => {
                    go_package_of_folder.insert(folder.clone(), nodes.len());
                    Node::Package(folder)
                }
                Target::Absent(path) => Node::Absent(path),
                Target::External(external) => Node::External(external),
                Target::Unresolved(text) => Node::Unresolved(text),
            });
        }

        let sources: Vec<Source> = scanned.into_par_iter().map(|source| Source::new(tree, source, &ids)).collect();
        let mut source_of_file = vec![None; tree.paths().len()];
        let mut go_members: FxHashMap<NodeId, Vec<u32>> = FxHashMap::default();
        for (source, index) in sources.iter().zip(0..) {
            source_of_file[source.node()] = Some(index);
            if source.language == Language::Go && !source.path.ends_with("_test.go") {
                go_members.entry(go_package_of_folder[path::parent(&source.path)]).or_default().push(index);
            }
        }
        Self { nodes, sources, tests, unreadable, source_of_file, go_package_of_folder, go_members }
    }

    pub fn production(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().filter(|source| !source.is_test)
    }

    pub fn is_test(&self, file: FileId) -> bool {
        self.tests.binary_search(&file).is_ok()
    }

    /// The source file that `node` is, if it is one.
    pub fn source(&self, node: NodeId) -> Option<&Source> {
        Some(&self.sources[(*self.source_of_file.get(node)?)? as usize])
    }

    pub fn sources_below(&self, folder: &str) -> &[Source] {
        &self.sources[tree::range_below(&self.sources, folder, |source| &source.path)]
    }

    /// The files whose code an import of `node` brings in: one file, or those of a Go package.
    pub fn members(&self, node: NodeId) -> impl Iterator<Item = &Source> {
        let is_file = node < self.source_of_file.len();
        let package = (!is_file).then(|| self.go_members.get(&node)).flatten().into_iter().flatten();
        self.source(node).into_iter().chain(package.map(|&index| &self.sources[index as usize]))
    }

    /// The node by which others import `source`: itself, or its Go package.
    pub fn unit(&self, source: &Source) -> NodeId {
        match source.language {
            Language::Go => self.go_package_of_folder[path::parent(&source.path)],
            _ => source.node(),
        }
    }

    /// The folder that a node of the project belongs to. Rust's `a.rs` belongs to `a/`, where that has sources.
    pub fn folder(&self, node: NodeId) -> Option<&str> {
        match &self.nodes[node] {
            Node::Package(folder) => Some(folder),
            Node::File(file) | Node::Absent(file) => {
                let is_module_folder = |folder: &&str| self.sources_below(folder).iter().any(|source| !source.is_test);
                Some(file.strip_suffix(".rs").filter(is_module_folder).unwrap_or(path::parent(file)))
            }
            Node::External(_) | Node::Unresolved(_) => None,
        }
    }
}

impl Node {
    pub fn path(&self) -> Option<&RepoPath> {
        match self {
            Self::File(path) | Self::Package(path) | Self::Absent(path) => Some(path),
            Self::External(_) | Self::Unresolved(_) => None,
        }
    }

    /// The node as a selector would name it.
    pub fn name(&self) -> Cow<'_, str> {
        match self {
            Self::File(path) | Self::Package(path) | Self::Absent(path) => path::shown(path).into(),
            Self::External(external) => format!("ext:{}", external.name).into(),
            Self::Unresolved(text) => text.into(),
        }
    }
}

impl Source {
    fn new(tree: &Tree, scanned: Scanned, ids: &FxHashMap<Target, u32>) -> Self {
        let Scanned { file, language, is_test, imports } = scanned;
        let edge = |Import { target, via, line, span, type_only, test_only }| {
            let to = if let Target::File(file) = target { file.0 } else { ids[&target] };
            Edge { to, via, line, span, type_only, test_only: test_only || is_test }
        };
        let leads_elsewhere = |edge: &Edge| edge.to != file.0 || edge.via.is_some();
        let mut edges: Vec<Edge> = imports.into_iter().map(edge).filter(leads_elsewhere).collect();
        edges.sort_by_key(|edge| (edge.span.start, edge.to));
        Self { file, path: tree.path(file).clone(), language, is_test, edges }
    }

    pub fn node(&self) -> NodeId {
        self.file.0 as NodeId
    }

    /// The imports of production code, and with `tests` those of test code too.
    pub fn imports(&self, tests: bool) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(move |edge| tests || !edge.test_only)
    }
}

impl Edge {
    /// What defines the imported thing. With `via`, that can be the importer itself.
    pub fn to(&self) -> NodeId {
        self.to as NodeId
    }

    /// What the import names: a facade, where it goes through one.
    pub fn named(&self) -> NodeId {
        self.via.map_or(self.to, |via| via.file.0) as NodeId
    }

    /// All that the importer depends on here: the definition, and a re-exporting module outside its own ancestry.
    pub fn reached(&self) -> impl Iterator<Item = NodeId> + use<> {
        let via = self.via.filter(|via| !via.is_ancestor);
        std::iter::once(self.to()).chain(via.map(|via| via.file.0 as NodeId))
    }
}

/// Each target that is no file, and each Go package, sorted.
fn targets_beyond_files(tree: &Tree, scanned: &[Scanned]) -> Vec<Target> {
    let imported = scanned.iter().flat_map(|source| &source.imports).map(|import| &import.target);
    let imported: FxHashSet<&Target> = imported.filter(|target| !matches!(target, Target::File(_))).collect();
    let go_files = scanned.iter().filter(|source| source.language == Language::Go);
    let go_folders: FxHashSet<&str> = go_files.map(|source| path::parent(tree.path(source.file))).collect();
    let packages = go_folders.into_iter().map(|folder| Target::Package(RepoPath::new(folder)));
    let mut targets: Vec<Target> = imported.into_iter().cloned().chain(packages).collect();
    targets.sort_unstable();
    targets.dedup();
    targets
}
