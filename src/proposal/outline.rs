//! The production code as a tree of folders, with the imports between its leaves.
//!
//! Invariant: an entry comes after its parent, and the root is the first.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::model::graph::{Graph, Node, NodeId};
use crate::model::language::Language;
use crate::model::path;
use crate::model::tree::Tree;

pub type EntryId = usize;
pub const ROOT: EntryId = 0;

pub struct Outline<'a> {
    pub entries: Vec<Entry<'a>>,
    /// One for each importing file and what it imports.
    pub imports: Vec<Link>,
}

/// An import between two leaves.
#[derive(Clone, Copy)]
pub struct Link {
    pub from: EntryId,
    pub to: EntryId,
    pub type_only: bool,
}

pub struct Entry<'a> {
    /// For a Go package, its folder.
    pub path: &'a str,
    pub kind: Kind,
    pub parent: EntryId,
    pub children: Vec<EntryId>,
    /// The source files in and below it, for each language. A stylesheet that is imported counts for none.
    pub files: Files,
    /// It has a manifest.
    pub is_member: bool,
    /// How many folders below it have one.
    pub members: usize,
    /// How many of its files lie in those.
    pub files_in_members: usize,
    /// It is, or holds, a file named `main`.
    pub has_main: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Folder,
    File,
    /// The Go files directly in a folder, which no ring may part.
    GoPackage,
}

#[derive(Clone, Copy, Default)]
pub struct Files([usize; Language::ALL.len()]);

impl<'a> Outline<'a> {
    pub fn new(tree: &Tree, graph: &'a Graph) -> Self {
        let mut outline = Self { entries: vec![Entry::new("", Kind::Folder, ROOT)], imports: Vec::new() };
        let mut folders = FxHashMap::from_iter([("", ROOT)]);
        let mut leaves: FxHashMap<NodeId, EntryId> = FxHashMap::default();
        let mut leaf = |outline: &mut Self, node: NodeId| {
            let (path, folder) = (graph.nodes[node].path()?, graph.folder(node)?);
            let kind = if matches!(graph.nodes[node], Node::Package(_)) { Kind::GoPackage } else { Kind::File };
            Some(*leaves.entry(node).or_insert_with(|| {
                let parent = outline.folder(&mut folders, folder);
                outline.add(path, kind, parent)
            }))
        };
        for source in graph.production() {
            let Some(from) = leaf(&mut outline, graph.unit(source)) else { continue };
            outline.entries[from].files.0[source.language as usize] += 1;
            outline.entries[from].has_main |= path::stem(&source.path) == "main";
            let imported = source.imports(false).flat_map(|edge| edge.reached().map(|node| (node, edge.type_only)));
            let mut imported: Vec<(NodeId, bool)> = imported.collect();
            imported.sort_unstable();
            imported.dedup_by_key(|(node, _)| *node);
            for (node, type_only) in imported {
                let to = leaf(&mut outline, node).filter(|&to| to != from);
                outline.imports.extend(to.map(|to| Link { from, to, type_only }));
            }
        }
        for manifest in tree.paths().iter().filter(|file| Language::of_manifest(path::file_name(file)).is_some()) {
            if let Some(&folder) = folders.get(path::parent(manifest)) {
                outline.entries[folder].is_member = true;
            }
        }
        for id in (1..outline.entries.len()).rev() {
            let Entry { parent, files, is_member, members, files_in_members, has_main, .. } = outline.entries[id];
            outline.entries[parent].files.add(files);
            outline.entries[parent].has_main |= has_main;
            outline.entries[parent].files_in_members += if is_member { files.total() } else { files_in_members };
            outline.entries[parent].members += members + usize::from(is_member && files.total() > 0);
        }
        outline
    }

    /// For each entry, the nearest of itself and the folders above it that is marked.
    pub fn nearest(&self, is_marked: impl Fn(EntryId) -> bool) -> Vec<Option<EntryId>> {
        let mut nearest = vec![None; self.entries.len()];
        for (id, entry) in self.entries.iter().enumerate() {
            nearest[id] = if is_marked(id) { Some(id) } else { nearest[entry.parent] };
        }
        nearest
    }

    fn folder(&mut self, known: &mut FxHashMap<&'a str, EntryId>, folder: &'a str) -> EntryId {
        let upward = path::upward(folder);
        let missing: Vec<&str> = upward.take_while(|folder| !known.contains_key(folder)).collect();
        for folder in missing.into_iter().rev() {
            let id = self.add(folder, Kind::Folder, known[path::parent(folder)]);
            known.insert(folder, id);
        }
        known[folder]
    }

    fn add(&mut self, path: &'a str, kind: Kind, parent: EntryId) -> EntryId {
        let id = self.entries.len();
        self.entries.push(Entry::new(path, kind, parent));
        self.entries[parent].children.push(id);
        id
    }
}

impl<'a> Entry<'a> {
    /// What people call it: no folders, no extension, and not the `v3` of `client/v3`.
    pub fn name(&self) -> &'a str {
        match path::file_name(self.path) {
            _ if self.kind == Kind::File => path::stem(self.path),
            name if name.strip_prefix('v').is_some_and(|it| it.parse::<u32>().is_ok()) && name != self.path => {
                path::file_name(path::parent(self.path))
            }
            name => name,
        }
    }

    fn new(path: &'a str, kind: Kind, parent: EntryId) -> Self {
        let (children, files) = Default::default();
        Self { path, kind, parent, children, files, is_member: false, members: 0, files_in_members: 0, has_main: false }
    }
}

impl Files {
    pub fn total(self) -> usize {
        self.0.iter().sum()
    }

    pub fn of(self, language: Language) -> usize {
        self.0[language as usize]
    }

    /// The language with the most files. `None` without any.
    pub fn language(self) -> Option<Language> {
        Language::ALL.into_iter().filter(|&language| self.of(language) > 0).min_by_key(|&it| Reverse(self.of(it)))
    }

    pub fn at_most(self, most: usize) -> Self {
        Self(self.0.map(|files| files.min(most)))
    }

    pub fn add(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, more)| *own += more);
    }
}
