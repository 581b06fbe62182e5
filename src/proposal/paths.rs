//! Spells the rings as few paths, chosen so that a new file beside the old ones lands in a ring.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::model::path;
use crate::proposal::outline::{Entry, EntryId, Kind, Outline, ROOT};
use crate::proposal::vocabulary::Layer;

/// A ring takes a whole folder, with the other rings' paths as exceptions, if that saves this many paths.
const FEWEST_REPLACED: usize = 3;

/// The paths of each ring. `ring_of` is set for each unit, and for the pieces of the fringe that are in `fringe_ring`.
pub fn spell(
    outline: &Outline<'_>,
    mut ring_of: Vec<Option<usize>>,
    rings: usize,
    fringe_ring: Option<usize>,
) -> Vec<Vec<String>> {
    let given = outline.nearest(|id| ring_of[id].is_some());
    for id in (1..outline.entries.len()).rev().filter(|&id| given[id].is_none()) {
        ring_of[id] = ring_of_folder(outline, &ring_of, id, fringe_ring);
    }
    let labelled = outline.nearest(|id| ring_of[id].is_some());
    let mut named: Vec<Vec<EntryId>> = vec![Vec::new(); rings];
    let mut paths: Vec<Vec<String>> = vec![Vec::new(); rings];
    paths.iter_mut().enumerate().filter(|(ring, _)| ring_of[ROOT] == Some(*ring)).for_each(|it| it.1.push(".".into()));
    for (id, folder) in outline.entries.iter().enumerate() {
        let inherited = labelled[id].and_then(|above| ring_of[above]);
        let children = folder.children.iter().filter(|&&child| child != ROOT);
        let children: Vec<(EntryId, usize)> = children.filter_map(|&it| Some((it, ring_of[it]?))).collect();
        let by_extension = if inherited.is_none() { loose_files(outline, folder, &children) } else { BTreeMap::new() };
        for (extension, &ring) in &by_extension {
            paths[ring].push(format!("{}*.{extension}", prefix(folder.path)));
        }
        for (child, ring) in children {
            let entry = &outline.entries[child];
            let covering = inherited.or_else(|| by_extension.get(loose_extension(folder, entry)?).copied());
            if covering != Some(ring) || is_layer_folder(entry) {
                named[ring].push(child);
            }
        }
    }
    let ring_at = |id: EntryId| labelled[id].and_then(|above| ring_of[above]);
    for (ring, (paths, named)) in paths.iter_mut().zip(named).enumerate() {
        paths.extend(with_globs(outline, &named, |id| ring_at(id) == Some(ring)));
        paths.sort_by(|a, b| a.split('/').cmp(b.split('/')));
    }
    paths
}

/// The pattern that stands for exactly this path, or as nearly as patterns can.
pub fn literal(path: &str) -> String {
    let is_misread = path.starts_with(['!', ' ']) || path.as_bytes().get(1) == Some(&b':');
    let pattern = path.replace(['*', '{', '}', '\\'], "?");
    if is_misread { format!("./{pattern}") } else { pattern }
}

/// What a pattern for the entries of `folder` starts with.
pub fn prefix(folder: &str) -> String {
    path::child(&literal(folder), "")
}

/// The ring that takes an opened folder, and so whatever is added to it.
fn ring_of_folder(
    outline: &Outline<'_>,
    ring_of: &[Option<usize>],
    folder: EntryId,
    fringe_ring: Option<usize>,
) -> Option<usize> {
    let children = outline.entries[folder].children.iter().map(|&child| (&outline.entries[child], ring_of[child]));
    let children: Vec<_> = children.filter(|(child, _)| child.files.total() > 0).collect();
    let product: Vec<_> = children.iter().filter(|(_, ring)| ring.is_none() || *ring != fringe_ring).collect();
    let mut votes = BTreeMap::<usize, usize>::new();
    for (_, ring) in product.iter().filter(|(child, _)| !is_layer_folder(child)) {
        ring.iter().for_each(|&ring| *votes.entry(ring).or_default() += 1);
    }
    // New code in the innermost ring could import nothing, so that takes the folder only by a wide margin.
    let innermost = product.iter().filter_map(|(_, ring)| *ring).min();
    let merit = |&(ring, votes): &(usize, usize)| if Some(ring) == innermost { votes } else { votes * 3 };
    let (ring, votes) = votes.into_iter().max_by_key(merit)?;
    (votes >= FEWEST_REPLACED || votes == product.len()).then_some(ring)
}

/// For each extension of the source files directly in `folder`, the ring that has most of them.
fn loose_files<'a>(
    outline: &Outline<'a>,
    folder: &Entry<'_>,
    children: &[(EntryId, usize)],
) -> BTreeMap<&'a str, usize> {
    let mut votes = BTreeMap::<(&str, usize), usize>::new();
    for &(child, ring) in children {
        let extension = loose_extension(folder, &outline.entries[child]);
        extension.into_iter().for_each(|extension| *votes.entry((extension, ring)).or_default() += 1);
    }
    let mut ranked: Vec<_> = votes.into_iter().collect();
    ranked.sort_by_key(|(_, votes)| *votes);
    ranked.into_iter().map(|(choice, _)| choice).collect()
}

fn loose_extension<'a>(folder: &Entry<'_>, child: &Entry<'a>) -> Option<&'a str> {
    match child.kind {
        Kind::GoPackage => Some("go"),
        Kind::File if child.files.total() > 0 && path::parent(child.path) == folder.path => {
            Some(path::extension(child.path))
        }
        _ => None,
    }
}

fn is_layer_folder(entry: &Entry<'_>) -> bool {
    entry.kind == Kind::Folder && Layer::of(entry.name()).is_some()
}

/// A pattern for each of `named`: its path, or a glob that stands for several and matches nothing of another ring.
fn with_globs(outline: &Outline<'_>, named: &[EntryId], is_in_ring: impl Fn(EntryId) -> bool) -> Vec<String> {
    let mut groups = BTreeMap::<Glob<'_>, Vec<EntryId>>::new();
    for &id in named {
        Glob::around(outline, id).for_each(|glob| groups.entry(glob).or_default().push(id));
    }
    let mut groups: Vec<_> = groups.into_iter().filter(|(glob, ids)| ids.len() >= glob.fewest()).collect();
    groups.sort_by_key(|(_, ids)| Reverse(ids.len()));
    let mut left: std::collections::BTreeSet<EntryId> = named.iter().copied().collect();
    let mut patterns = Vec::new();
    for (glob, ids) in groups {
        if ids.iter().all(|id| left.contains(id)) && glob.matches(outline).into_iter().all(&is_in_ring) {
            left.retain(|id| !ids.contains(id));
            patterns.push(glob.pattern(outline));
        }
    }
    let own = |entry: &Entry<'_>| match entry.kind {
        Kind::GoPackage => format!("{}*.go", prefix(entry.path)),
        _ => literal(entry.path),
    };
    patterns.extend(left.into_iter().map(|id| own(&outline.entries[id])));
    patterns
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Glob<'a> {
    /// `crates/hir-*`
    Siblings(EntryId, &'a str),
    /// `modules/*/domain`
    Cousins(EntryId, &'a str),
}

impl<'a> Glob<'a> {
    fn around(outline: &Outline<'a>, id: EntryId) -> impl Iterator<Item = Self> {
        let entry = &outline.entries[id];
        let (name, parent) = (path::file_name(entry.path), &outline.entries[entry.parent]);
        let starts = name.match_indices(['-', '_']).filter(|(at, _)| *at > 1).map(move |(at, _)| &name[..=at]);
        let cousins = (entry.parent != ROOT).then_some(Self::Cousins(parent.parent, name));
        let is_plain = entry.kind != Kind::GoPackage && path::parent(entry.path) == parent.path;
        starts.map(move |start| Self::Siblings(entry.parent, start)).chain(cousins).filter(move |_| is_plain)
    }

    fn fewest(self) -> usize {
        match self {
            Self::Cousins(folder, _) if folder != ROOT => 2,
            _ => FEWEST_REPLACED,
        }
    }

    fn matches(self, outline: &Outline<'_>) -> Vec<EntryId> {
        let children = |folder: EntryId| outline.entries[folder].children.iter().copied();
        let name = |id: EntryId| path::file_name(outline.entries[id].path);
        match self {
            Self::Siblings(folder, start) => children(folder).filter(|&id| name(id).starts_with(start)).collect(),
            Self::Cousins(folder, end) => children(folder).flat_map(children).filter(|&id| name(id) == end).collect(),
        }
    }

    fn pattern(self, outline: &Outline<'_>) -> String {
        match self {
            Self::Siblings(folder, start) => literal(&path::child(outline.entries[folder].path, start)) + "*",
            Self::Cousins(folder, end) => format!("{}*/{}", prefix(outline.entries[folder].path), literal(end)),
        }
    }
}
