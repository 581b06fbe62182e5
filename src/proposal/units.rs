//! Cuts the product into units: the workspace members, folders or files that a ring takes whole.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::model::language::Language;
use crate::proposal::outline::{Entry, EntryId, Files, Kind, Outline, ROOT};
use crate::proposal::vocabulary::{self, Fringe, Layer};

/// Ordering is quadratic in the units. Past this many, the least imported of a folder's entries stay together.
const MOST_UNITS: usize = 400;
/// A second language with fewer files than this is not taken apart.
const FEWEST_FILES_BESIDE: usize = 12;
/// However large a folder of vendored code or tests is, it counts as this many files.
const BULK_FILES: usize = 10;
/// What an import weighs, where one of types alone weighs 1. Teams let those point outward more readily.
pub const IMPORT_WEIGHT: usize = 3;

pub struct Unit<'a> {
    /// Its own entry. For what is left of a crowded folder, that folder.
    pub entry: EntryId,
    /// Without a prefix that many of its siblings have, such as the project's name.
    pub name: &'a str,
    pub layer: Option<Layer>,
    /// Without those of the fringe.
    pub files: Files,
    /// A file that neither imports nor is imported, such as an empty `__init__.py`. Any ring will do for it.
    pub is_mute: bool,
    /// For a single file, its folder.
    pub loose_in: Option<EntryId>,
    /// The units that it imports, each with the weight of those imports.
    pub imports: Vec<(usize, usize)>,
    /// The same for those that import it.
    pub importers: Vec<(usize, usize)>,
}

/// `is_fringe` holds for each entry in or below a piece of the fringe.
pub fn cut<'a>(outline: &Outline<'a>, is_fringe: &[bool]) -> Vec<Unit<'a>> {
    let mut cutter = Cutter::new(outline, is_fringe);
    cutter.open(ROOT);
    while let Some(position) = cutter.next_to_open() {
        let folder = cutter.whole.remove(position);
        cutter.open(folder);
    }
    let mut entries = [cutter.whole, cutter.crowded].concat();
    entries.sort_by_key(|&id| (outline.entries[id].path, id));

    let index: BTreeMap<EntryId, usize> = entries.iter().copied().zip(0..).collect();
    let around = outline.nearest(|id| index.contains_key(&id));
    let unit_of = |leaf: EntryId| around[leaf].filter(|_| !is_fringe[leaf]).map(|id| index[&id]);
    let mut weights = BTreeMap::<(usize, usize), usize>::new();
    for link in &outline.imports {
        if let Some(pair) = unit_of(link.from).zip(unit_of(link.to)).filter(|(from, to)| from != to) {
            *weights.entry(pair).or_default() += if link.type_only { 1 } else { IMPORT_WEIGHT };
        }
    }
    let unit = |&entry: &EntryId| {
        let name = own_name(outline, entry);
        // The members of `apps` and the programs of `cmd` are what their folder says.
        let above = || Layer::of(outline.entries[outline.entries[entry].parent].name());
        let layer = Layer::of(name).or_else(above);
        let loose_in = (outline.entries[entry].kind == Kind::File).then_some(outline.entries[entry].parent);
        Unit {
            entry,
            name,
            layer,
            files: cutter.files[entry],
            is_mute: false,
            loose_in,
            imports: Vec::new(),
            importers: Vec::new(),
        }
    };
    let mut units: Vec<Unit<'a>> = entries.iter().map(unit).collect();
    for ((from, to), weight) in weights {
        units[from].imports.push((to, weight));
        units[to].importers.push((from, weight));
    }
    for unit in units.iter_mut().filter(|unit| unit.is_isolated() && unit.layer.is_none()) {
        unit.is_mute = unit.loose_in.is_some();
    }
    forget_false_entries(&mut units);
    units
}

/// A `cli` that libraries build on is a library for command lines, and no way into the program.
fn forget_false_entries(units: &mut [Unit<'_>]) {
    for index in 0..units.len() {
        let is_library = |unit: &Unit<'_>| unit.layer != Some(Layer::Entry) && !unit.importers.is_empty();
        let Unit { layer, imports, importers, .. } = &units[index];
        let inward: usize = importers.iter().filter(|(from, _)| is_library(&units[*from])).map(|it| it.1).sum();
        if *layer == Some(Layer::Entry) && inward * 4 > imports.iter().map(|it| it.1).sum::<usize>() {
            units[index].layer = None;
        }
    }
}

impl Unit<'_> {
    pub fn is_isolated(&self) -> bool {
        self.imports.is_empty() && self.importers.is_empty()
    }

    /// How much it counts. A package of a hundred files matters more than one of a single file, but not a hundredfold.
    pub fn weight(&self) -> f64 {
        (self.files.total().max(1) as f64).sqrt()
    }
}

struct Cutter<'a> {
    outline: &'a Outline<'a>,
    /// For each entry, the product's files in and below it, and how often they are imported.
    files: Vec<Files>,
    imported: Vec<usize>,
    whole: Vec<EntryId>,
    crowded: Vec<EntryId>,
}

impl<'a> Cutter<'a> {
    fn new(outline: &'a Outline<'a>, is_fringe: &[bool]) -> Self {
        let mut files = vec![Files::default(); outline.entries.len()];
        let mut imported = vec![0; outline.entries.len()];
        outline.imports.iter().filter(|link| !is_fringe[link.from]).for_each(|link| imported[link.to] += 1);
        for (id, entry) in outline.entries.iter().enumerate().skip(1).rev().filter(|(id, _)| !is_fringe[*id]) {
            let own = match entry.kind {
                Kind::Folder if is_bulk(entry) => files[id].at_most(BULK_FILES),
                Kind::Folder => files[id],
                _ => entry.files,
            };
            files[id] = own;
            files[entry.parent].add(own);
            imported[entry.parent] += imported[id];
        }
        Self { outline, files, imported, whole: Vec::new(), crowded: Vec::new() }
    }

    fn open(&mut self, folder: EntryId) {
        let mut children: Vec<EntryId> = self.children(folder).collect();
        let room = MOST_UNITS.saturating_sub(self.whole.len() + self.crowded.len());
        if children.len() > room {
            children.sort_by_key(|&child| Reverse(self.imported[child]));
            children.truncate(room / 4);
            self.crowded.push(folder);
        }
        self.whole.extend(children);
    }

    /// Those that hold code of the product.
    fn children(&self, folder: EntryId) -> impl Iterator<Item = EntryId> {
        self.outline.entries[folder].children.iter().copied().filter(|&id| self.files[id].total() > 0)
    }

    fn next_to_open(&self) -> Option<usize> {
        let position = |wanted: fn(&Self, EntryId, Language) -> bool| {
            self.whole.iter().position(|&id| {
                let entry = &self.outline.entries[id];
                entry.kind == Kind::Folder
                    && !is_bulk(entry)
                    && self.files[id].language().is_some_and(|language| wanted(self, id, language))
            })
        };
        position(Self::only_groups).or_else(|| position(Self::dominates))
    }

    /// Whether the folder is no part of the design itself, but a place where parts are kept.
    fn only_groups(&self, folder: EntryId, language: Language) -> bool {
        let entry = &self.outline.entries[folder];
        let is_plain = ["src", "internal", "pkg"].contains(&entry.name()) && !entry.is_member;
        let is_workspace = entry.files_in_members * 5 > entry.files.total() && !entry.is_member;
        // Feature folders that each have the same layers.
        let is_sliced = || self.children(folder).filter(|&child| self.has_layers(child)).count() >= 2;
        (is_plain && self.share(folder, language) > 0.1) || is_workspace || self.has_layers(folder) || is_sliced()
    }

    fn has_layers(&self, folder: EntryId) -> bool {
        let layers = self.children(folder).filter_map(|child| Layer::of(self.outline.entries[child].name()));
        layers.filter(|&layer| !matches!(layer, Layer::Vendored | Layer::Entry)).count() >= 2
    }

    /// Whether the folder holds so much of its language that rings around it would say little.
    fn dominates(&self, folder: EntryId, language: Language) -> bool {
        let name = self.outline.entries[folder].name();
        let is_peer = |&&id: &&EntryId| self.outline.entries[id].kind != Kind::File && self.share(id, language) > 0.02;
        let peers = self.whole.iter().filter(is_peer).count();
        let is_named =
            Layer::of(name).is_some() || vocabulary::suggested_place(name, None).is_some_and(|(at, _)| at > 0.0);
        let (own, all) = (self.files[ROOT].of(language), self.files[ROOT].total());
        let is_major = self.files[ROOT].language() == Some(language) || (own >= FEWEST_FILES_BESIDE && own * 7 >= all);
        let most = match peers {
            _ if is_named && self.whole.len() > 1 => return false,
            0..=3 => 0.5,
            _ => 0.75,
        };
        is_major && self.share(folder, language) > most
    }

    fn share(&self, id: EntryId, language: Language) -> f64 {
        self.files[id].of(language) as f64 / self.files[ROOT].of(language) as f64
    }
}

/// Whether the folder's size says nothing about the design.
fn is_bulk(entry: &Entry<'_>) -> bool {
    Layer::of(entry.name()) == Some(Layer::Vendored) || Fringe::of_folder(entry.name()) == Some(Fringe::Tests)
}

/// The entry's name without a prefix that many of its siblings have.
pub fn own_name<'a>(outline: &Outline<'a>, id: EntryId) -> &'a str {
    let entry = &outline.entries[id];
    let name = entry.name();
    let Some((prefix, rest)) =
        name.split_once(['-', '_']).filter(|(prefix, rest)| !prefix.is_empty() && !rest.is_empty())
    else {
        return name;
    };
    let siblings = &outline.entries[entry.parent].children;
    let alike = siblings.iter().filter(|&&id| vocabulary::words(outline.entries[id].name()).next() == Some(prefix));
    if alike.count() * 3 > siblings.len().max(5) { rest } else { name }
}
