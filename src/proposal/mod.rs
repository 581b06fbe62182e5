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
mod parts;
mod paths;
mod presets;
mod units;
mod vocabulary;

pub use paths::literal;
pub use presets::Preset;

use crate::model::graph::Graph;
use crate::model::tree::Tree;
use outline::{EntryId, Link, Outline};
use parts::Part;
use vocabulary::Fringe;

/// A folder of examples with more projects than this would swamp the map.
const MOST_SAMPLES: usize = 7;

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

/// Innermost first. None if there is no production code. `project` is the project's name.
pub fn rings(tree: &Tree, graph: &Graph, project: &str) -> Vec<ProposedRing> {
    let outline = Outline::new(tree, graph);
    let fringe = fringe::find(&outline);
    let piece_of = outline.nearest(|id| fringe[id].is_some());
    let units = units::cut(&outline, &piece_of.iter().map(Option::is_some).collect::<Vec<_>>());
    let parts = parts::divide(&units);

    let mut rings: Vec<ProposedRing> = Vec::new();
    let (mut ring_of, mut is_mute) = (vec![None; outline.entries.len()], vec![false; outline.entries.len()]);
    for Part { placed, mute, most_rings } in &parts {
        let bands = bands::cut(&units, &order::by_height(&outline, &units, placed), *most_rings);
        let (first, folder) = (rings.len(), naming::part_folder(&outline, &units, placed));
        let part_name = folder.clone().unwrap_or_else(|| naming::part_language(&units, placed));
        let needs_prefix = first > 0 || (folder.is_some() && parts.get(1).is_some_and(|next| next.most_rings > 1));
        for (band, (name, holds)) in bands.iter().zip(naming::label_bands(&outline, &units, &bands, project)) {
            band.iter().for_each(|&unit| ring_of[units[unit].entry] = Some(rings.len()));
            let name = match bands.len() {
                1 => part_name.clone(),
                _ if needs_prefix && name != part_name => format!("{part_name}-{name}"),
                _ => name,
            };
            // With several parts, what a ring holds by its place is true only within its own.
            let holds = holds.filter(|_| !needs_prefix);
            let may_import = (first > 0).then(|| rings[first..].iter().map(|ring| ring.name.clone()).collect());
            rings.push(ProposedRing { name: unique(name, &rings), holds, may_import, ..ProposedRing::default() });
        }
        for entry in mute.iter().map(|&unit| units[unit].entry) {
            (ring_of[entry], is_mute[entry]) = (Some(rings.len() - 1), true);
        }
    }

    let outside = pieces_outside(&outline, &piece_of, &ring_of);
    let fringe_ring = (!outside.is_empty()).then_some(rings.len());
    if fringe_ring.is_some() {
        let (name, holds) = naming::label_fringe(outside.iter().filter_map(|&piece| fringe[piece]).collect());
        rings.push(ProposedRing { name: unique(name, &rings), holds, ..ProposedRing::default() });
        outside.into_iter().for_each(|piece| ring_of[piece] = fringe_ring);
    }
    paths::spell(&outline, ring_of, &mut rings, fringe_ring, &is_mute);
    rings
}

/// The folders that hold test code although their language's convention does not say so, or a host of sample projects.
pub fn test_folders<'a>(tree: &Tree, graph: &'a Graph) -> Vec<&'a str> {
    let outline = Outline::new(tree, graph);
    let pieces = outline.entries.iter().zip(fringe::find(&outline));
    pieces
        .filter(|(entry, kind)| match kind {
            Some(Fringe::Examples | Fringe::Benchmarks) => entry.members > MOST_SAMPLES,
            kind => *kind == Some(Fringe::Tests),
        })
        .map(|it| it.0.path)
        .collect()
}

/// The pieces of the fringe that need the outermost ring. A member keeps its own examples and build files,
/// unless one of them imports what the member may not.
fn pieces_outside(outline: &Outline<'_>, piece_of: &[Option<EntryId>], ring_of: &[Option<usize>]) -> Vec<EntryId> {
    let unit_of = outline.nearest(|id| ring_of[id].is_some());
    let ring = |id: EntryId| unit_of[id].and_then(|unit| ring_of[unit]);
    let mut reaches_out = vec![false; outline.entries.len()];
    for &Link { from, to, .. } in outline.imports.iter().filter(|link| unit_of[link.from] != unit_of[link.to]) {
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
