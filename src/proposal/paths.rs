//! Spells the rings as few paths, chosen so that a new file beside the old ones lands in a ring.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::model::{markdown, path, words};
use crate::proposal::ProposedRing;
use crate::proposal::outline::{Entry, EntryId, Kind, Outline, ROOT};
use crate::proposal::units::own_name;
use crate::proposal::vocabulary::{self, Layer};

/// A glob, or a whole folder with the other rings' paths as exceptions, has to save this many paths.
const FEWEST_REPLACED: usize = 3;
/// Fewer folders than this are easier to read by name.
const MANY_ENTRIES: usize = 12;
/// Workspace members are few and well known, so they are named for longer.
const FEWEST_MEMBERS_REPLACED: usize = 9;

/// Gives each of `rings` its paths. `ring_of` is set for each unit, and for the pieces of the fringe in `fringe_ring`.
/// An entry that `is_mute` has that ring only if no other path covers it.
pub fn spell(
    outline: &Outline<'_>,
    mut ring_of: Vec<Option<usize>>,
    rings: &mut [ProposedRing],
    fringe_ring: Option<usize>,
    is_mute: &[bool],
) {
    let given = outline.nearest(|id| ring_of[id].is_some());
    for id in (1..outline.entries.len()).rev().filter(|&id| given[id].is_none()) {
        ring_of[id] = ring_of_folder(outline, &ring_of, id, fringe_ring, is_mute);
    }
    move_data_inward(outline, &mut ring_of, rings);
    let labelled = outline.nearest(|id| ring_of[id].is_some());
    let ring_at = |id: EntryId| labelled[id].and_then(|above| ring_of[above]);

    let mut named: Vec<Vec<EntryId>> = vec![Vec::new(); rings.len()];
    let mut remainders: Vec<Vec<&str>> = vec![Vec::new(); rings.len()];
    ring_of[ROOT].into_iter().for_each(|ring| rings[ring].paths.push(".".to_owned()));
    for (id, folder) in outline.entries.iter().enumerate() {
        let children: Vec<(EntryId, usize)> =
            folder.children.iter().filter_map(|&it| Some((it, ring_of[it]?))).collect();
        let by_extension =
            if ring_at(id).is_none() { loose_files(outline, folder, &children, is_mute) } else { BTreeMap::new() };
        for (extension, &ring) in &by_extension {
            rings[ring].paths.push(format!("{}*.{extension}", prefix(folder.path)));
        }
        let is_exception = |&(child, ring): &(EntryId, usize)| {
            ![ring_at(id), fringe_ring].contains(&Some(ring))
                && outline.entries[child].files.total() > 0
                && !is_mute[child]
        };
        ring_of[id]
            .filter(|_| children.iter().any(is_exception))
            .into_iter()
            .for_each(|ring| remainders[ring].push(folder.path));
        for (child, ring) in children {
            let entry = &outline.entries[child];
            let covering = ring_at(id).or_else(|| by_extension.get(loose_extension(folder, entry)?).copied());
            if covering.is_none_or(|covering| covering != ring && !is_mute[child]) || is_layer_folder(entry) {
                named[ring].push(child);
            }
        }
    }
    for (index, ring) in rings.iter_mut().enumerate() {
        ring.paths.extend(with_globs(outline, &named[index], |id| ring_at(id) == Some(index)));
        ring.paths.sort_by(|a, b| a.split('/').cmp(b.split('/')));
        if ring.holds.is_none() && !remainders[index].is_empty() {
            let folders =
                words::list(remainders[index].iter().map(|folder| markdown::code(path::shown(folder))), "and");
            ring.holds = Some(format!("Whatever in {folders} is in no other ring."));
        }
    }
}

/// Data and stylesheets need no ring, but a folder's path can put them in one that their importers may not import.
fn move_data_inward(outline: &Outline<'_>, ring_of: &mut [Option<usize>], rings: &[ProposedRing]) {
    let has_code = |id: EntryId| outline.entries[id].files.total() > 0;
    let data_of = outline.nearest(|id| !has_code(id) && has_code(outline.entries[id].parent));
    let labelled = outline.nearest(|id| ring_of[id].is_some());
    let ring_at: Vec<Option<usize>> = labelled.into_iter().map(|above| ring_of[above?]).collect();
    for link in &outline.imports {
        let (Some(data), Some(from)) = (data_of[link.to], ring_at[link.from]) else { continue };
        let may_import = |to: usize| {
            to == from || rings[from].may_import.as_ref().map_or(to < from, |names| names.contains(&rings[to].name))
        };
        if ring_of[data].or(ring_at[data]).is_some_and(|to| !may_import(to)) {
            ring_of[data] = Some(from);
        }
    }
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
    is_mute: &[bool],
) -> Option<usize> {
    let entry = |id: EntryId| &outline.entries[id];
    let is_product = |id: EntryId| ring_of[id].is_none() || ring_of[id] != fringe_ring;
    let children = entry(folder).children.iter().copied();
    let children: Vec<EntryId> =
        children.filter(|&id| entry(id).files.total() > 0 && !is_mute[id] && is_product(id)).collect();
    let mut by_ring = BTreeMap::<usize, Vec<EntryId>>::new();
    for &child in children.iter().filter(|&&child| !is_layer_folder(entry(child))) {
        ring_of[child].into_iter().for_each(|ring| by_ring.entry(ring).or_default().push(child));
    }
    // New code in the innermost ring could import nothing, so that takes the folder only by a wide margin.
    let innermost = children.iter().filter_map(|&child| ring_of[child]).min();
    let merit = |(ring, own): &(usize, Vec<EntryId>)| {
        own.len() + if Some(*ring) == innermost { 0 } else { MANY_ENTRIES.min(own.len() * 5) }
    };
    let (ring, own) = by_ring.into_iter().max_by_key(merit)?;
    let is_whole = own.len() == children.len() && (own.len() > 1 || entry(own[0]).kind != Kind::Folder);
    let saves_enough = match children.iter().filter(|&&child| entry(child).is_member).count() * 2 > children.len() {
        // A family of members takes only one glob.
        true => {
            let families = own.iter().map(|&member| vocabulary::words(own_name(outline, member)).next());
            families.collect::<BTreeSet<_>>().len() >= FEWEST_MEMBERS_REPLACED
        }
        false => {
            own.len() >= FEWEST_REPLACED
                && (children.len() >= MANY_ENTRIES || own.iter().any(|&id| entry(id).kind == Kind::File))
        }
    };
    (is_whole || saves_enough).then_some(ring)
}

/// For each extension of the source files directly in `folder`, the ring that has most of them.
fn loose_files<'a>(
    outline: &Outline<'a>,
    folder: &Entry<'_>,
    children: &[(EntryId, usize)],
    is_mute: &[bool],
) -> BTreeMap<&'a str, usize> {
    let mut votes = BTreeMap::<(&str, usize), usize>::new();
    for &(child, ring) in children {
        let extension = loose_extension(folder, &outline.entries[child]);
        extension
            .into_iter()
            .for_each(|extension| *votes.entry((extension, ring)).or_default() += usize::from(!is_mute[child]));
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
    let mut left: BTreeSet<EntryId> = named.iter().copied().collect();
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
