//! Proposes rings for a project that has none.
//!
//! The product is cut into units, the units are put in a line by their imports and names, and the line is cut into
//! bands. Examples and tooling go in a ring around them all.
//!
//! Invariant: every production file is in exactly one proposed ring, and every ring that is not optional holds one.

mod bands;
mod fringe;
mod naming;
mod order;
mod outline;
mod paths;
mod presets;
mod units;
mod vocabulary;

use std::cmp::Reverse;

pub use paths::literal;
pub use presets::Preset;

use crate::model::cycles;
use crate::model::graph::Graph;
use crate::model::tree::Tree;
use outline::{EntryId, Kind, Outline};
use units::Unit;
use vocabulary::Fringe;

/// Not counting the one for examples and tooling.
const MOST_RINGS: usize = 6;

#[derive(Default)]
pub struct ProposedRing {
    pub name: String,
    pub paths: Vec<String>,
    pub holds: Option<String>,
    pub never_holds: Option<String>,
    /// `None` for every ring before it.
    pub may_import: Option<Vec<String>>,
    pub optional: bool,
}

/// Innermost first. None if there is no production code.
pub fn rings(tree: &Tree, graph: &Graph) -> Vec<ProposedRing> {
    let outline = Outline::new(tree, graph);
    let fringe = fringe::find(&outline);
    let piece_of = outline.nearest(|id| fringe[id].is_some());
    let units = units::cut(&outline, &piece_of.iter().map(Option::is_some).collect::<Vec<_>>());
    let parts = parts(&units);

    let mut rings: Vec<ProposedRing> = Vec::new();
    let mut ring_of = vec![None; outline.entries.len()];
    for (position, (part, most)) in parts.iter().enumerate() {
        let bands = bands::cut(&units, &order::by_height(&outline, &units, part), *most);
        let (first, part_name) = (rings.len(), naming::part_name(&outline, &units, part));
        for (band, (name, holds)) in bands.iter().zip(naming::label_bands(&outline, &units, &bands)) {
            band.iter().for_each(|&unit| ring_of[units[unit].entry] = Some(rings.len()));
            let is_minor = position > 0 || parts.get(1).is_some_and(|(_, most)| *most > 1);
            let name = match bands.len() {
                1 => part_name.clone(),
                _ if is_minor && name != part_name => format!("{part_name}-{name}"),
                _ => name,
            };
            let may_import = (first > 0).then(|| rings[first..].iter().map(|ring| ring.name.clone()).collect());
            rings.push(ProposedRing { name: unique(name, &rings), holds, may_import, ..ProposedRing::default() });
        }
    }

    let outside = pieces_outside(&outline, &piece_of, &ring_of);
    let fringe_ring = (!outside.is_empty()).then_some(rings.len());
    if fringe_ring.is_some() {
        let (name, holds) = naming::label_fringe(outside.iter().filter_map(|&piece| fringe[piece]).collect());
        rings.push(ProposedRing { name: unique(name, &rings), holds, ..ProposedRing::default() });
        outside.into_iter().for_each(|piece| ring_of[piece] = fringe_ring);
    }
    let paths = paths::spell(&outline, ring_of, rings.len(), fringe_ring);
    rings.into_iter().zip(paths).map(|(ring, paths)| ProposedRing { paths, ..ring }).collect()
}

/// The folders that hold test code although their language's convention does not say so.
pub fn test_folders<'a>(tree: &Tree, graph: &'a Graph) -> Vec<&'a str> {
    let outline = Outline::new(tree, graph);
    let pieces = outline.entries.iter().zip(fringe::find(&outline));
    pieces
        .filter(|(entry, kind)| entry.kind == Kind::Folder && *kind == Some(Fringe::Tests))
        .map(|it| it.0.path)
        .collect()
}

/// The units of each language, the largest first, each with the number of rings that it may have.
/// Languages that share a unit are one part.
fn parts(units: &[Unit<'_>]) -> Vec<(Vec<usize>, usize)> {
    let links = units.iter().enumerate().flat_map(|(from, unit)| {
        let language = unit.files.language().map(|language| units.len() + language as usize);
        unit.imports.iter().map(|(to, _)| *to).chain(language).map(move |to| (from as u32, to as u32))
    });
    let vertices = units.len() + crate::model::language::Language::ALL.len();
    let group = cycles::groups(vertices, links.flat_map(|(a, b)| [(a, b), (b, a)]));
    let mut all: Vec<usize> = (0..units.len()).collect();
    all.sort_by_key(|&unit| group[unit]);
    let files = |part: &[usize]| part.iter().map(|&unit| units[unit].files.total()).sum::<usize>();
    let parts = all.chunk_by(|&a, &b| group[a] == group[b]).filter(|part| files(part) > 0);
    let mut parts: Vec<(Vec<usize>, usize)> = parts.map(|part| (part.to_vec(), 1)).collect();
    parts.sort_by_key(|(part, _)| Reverse(files(part)));
    // Like seats by votes. A part of a few files is not worth two rings.
    for _ in parts.len()..MOST_RINGS {
        let open = parts.iter_mut().filter(|(part, most)| part.len() > *most);
        let next = open.min_by_key(|(part, most)| Reverse(files(part) * 60 / (*most + 1)));
        next.into_iter().for_each(|(_, most)| *most += 1);
    }
    parts
}

/// The pieces of the fringe that need the outermost ring. A member keeps its own examples and build files,
/// unless one of them imports what the member may not.
fn pieces_outside(outline: &Outline<'_>, piece_of: &[Option<EntryId>], ring_of: &[Option<usize>]) -> Vec<EntryId> {
    let unit_of = outline.nearest(|id| ring_of[id].is_some());
    let ring = |id: EntryId| unit_of[id].and_then(|unit| ring_of[unit]);
    let mut reaches_out = vec![false; outline.entries.len()];
    for &(from, to) in outline.imports.iter().filter(|(from, to)| unit_of[*from] != unit_of[*to]) {
        if let (Some(_), Some(unit)) = (piece_of[from], unit_of[from]) {
            reaches_out[unit] |= piece_of[to].is_some() || ring(to) > ring(from);
        }
    }
    let pieces = (0..outline.entries.len()).filter(|&id| piece_of[id] == Some(id));
    pieces.filter(|&piece| unit_of[piece].is_none_or(|unit| reaches_out[unit])).collect()
}

fn unique(name: String, rings: &[ProposedRing]) -> String {
    let numbered = (2..=rings.len() + 2).map(|number| format!("{name}-{number}"));
    let mut candidates = std::iter::once(name.clone()).chain(numbered);
    candidates.find(|name| !name.is_empty() && rings.iter().all(|ring| ring.name != *name)).unwrap_or_default()
}
