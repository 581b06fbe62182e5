//! The dependencies that appeared and vanished: between rings, between packages, and on outside packages.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::model::graph::{Edge, Graph, Node, NodeId, Source};
use crate::model::import::Origin;
use crate::model::language::Language;
use crate::model::path::{self, RepoPath};
use crate::overview::{Packages, dependencies};
use crate::review::{Comparison, Side};
use crate::rules::{Standing, Violation};

#[derive(Serialize)]
pub struct Edges {
    pub added: Vec<EdgeChange>,
    pub removed: Vec<EdgeChange>,
}

#[derive(Serialize)]
pub struct EdgeChange {
    pub from: String,
    pub to: String,
    /// An import that makes the edge, or that made it.
    pub path: RepoPath,
    pub line: u32,
    /// The ring or rule that this import breaks.
    pub breaks: Option<String>,
    /// It fails no check: there is an exception or a baseline entry for it, or the rule is a target.
    pub excused: bool,
}

#[derive(Serialize)]
pub struct Outside {
    pub name: String,
    pub language: Language,
    pub change: OutsideChange,
    pub ring: Option<String>,
    pub path: RepoPath,
    pub line: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum OutsideChange {
    Added,
    /// Other rings used it already.
    NewInRing,
    Removed,
}

type Pair = (usize, usize);
type Place<'a> = (&'a RepoPath, u32);

/// One side's files, sorted into rings or packages.
struct Groups<'a> {
    graph: &'a Graph,
    of: &'a (dyn Fn(NodeId) -> Option<usize> + Sync),
    names: Vec<&'a str>,
}

pub(super) fn between_rings(comparison: &Comparison<'_>, violations: &[Violation]) -> Edges {
    let Comparison { old, new, rings, .. } = comparison;
    fn names<'a>(side: &Side<'a>) -> Vec<&'a str> {
        side.config.rings.iter().map(|ring| ring.name.as_str()).collect()
    }
    let before = Groups { graph: old.graph, of: &|node| old.membership.ring(node), names: names(old) };
    let after = Groups { graph: new.graph, of: &|node| new.membership.ring(node), names: names(new) };
    compare(comparison, &before, &after, |ring| rings[ring], violations)
}

pub(super) fn between_packages(comparison: &Comparison<'_>, violations: &[Violation]) -> Edges {
    let Comparison { old, new, old_packages, new_packages, moves, .. } = comparison;
    fn names(packages: &Packages) -> Vec<&str> {
        packages.all.iter().map(|package| path::shown(&package.path)).collect()
    }
    let before = Groups { graph: old.graph, of: &|node| old_packages.of(node), names: names(old_packages) };
    let after = Groups { graph: new.graph, of: &|node| new_packages.of(node), names: names(new_packages) };
    compare(comparison, &before, &after, |package| moves.successor(package), violations)
}

/// Third-party packages that production code has started or stopped to import, or that a ring has started to.
pub(super) fn outside(comparison: &Comparison<'_>) -> Vec<Outside> {
    let Comparison { old, new, rings, .. } = comparison;
    let (before, after) = rayon::join(|| uses(old), || uses(new));
    let mut changes = Vec::new();
    let mut add = |side: &Side<'_>, change, &(name, language): &(&str, Language), ring: Option<usize>, place: Place| {
        let (ring, path) = (ring.map(|ring| side.ring_name(ring)), place.0.clone());
        changes.push(Outside { name: name.to_owned(), language, change, ring, path, line: place.1 });
    };
    for (package, users) in &after {
        let old_users = before.get(package);
        let was_user =
            |ring| old_users.iter().flat_map(|all| all.keys()).any(|old| old.and_then(|old| rings[old]) == ring);
        for (&ring, &place) in users {
            match old_users {
                None => add(new, OutsideChange::Added, package, ring, place),
                Some(_) if ring.is_some() && !was_user(ring) => {
                    add(new, OutsideChange::NewInRing, package, ring, place)
                }
                Some(_) => {}
            }
        }
    }
    for (package, users) in before.iter().filter(|(package, _)| !after.contains_key(package)) {
        let is_known = users.values().all(|place| !comparison.is_unknown(place.0));
        if let Some((&ring, &place)) = users.first_key_value().filter(|_| is_known) {
            add(old, OutsideChange::Removed, package, ring, place);
        }
    }
    changes.sort_by(|a, b| (a.change, &a.name, a.language).cmp(&(b.change, &b.name, b.language)));
    changes
}

impl Edges {
    pub fn is_empty(&self) -> bool {
        self.added.is_empty() && self.removed.is_empty()
    }
}

impl<'a> Groups<'a> {
    fn pairs(&self) -> FxHashSet<Pair> {
        dependencies(self.graph, self.of, std::iter::empty()).iter().map(|edge| (edge.from, edge.to)).collect()
    }

    /// The imports that make the `wanted` edges, in the order of files and lines.
    fn imports(&self, wanted: &FxHashSet<Pair>) -> impl Iterator<Item = (Pair, &'a Source, &'a Edge)> {
        let importers: FxHashSet<usize> = wanted.iter().map(|(from, _)| *from).collect();
        let sources = self.graph.sources.iter().filter_map(move |source| {
            Some(((self.of)(source.node()).filter(|from| importers.contains(from))?, source))
        });
        let imports = sources.flat_map(move |(from, source)| {
            source.imports(false).filter_map(move |edge| Some(((from, (self.of)(edge.to())?), source, edge)))
        });
        imports.filter(|(pair, ..)| wanted.contains(pair))
    }

    fn edge(&self, (from, to): Pair, (path, line): Place<'_>) -> EdgeChange {
        let (from, to) = (self.names[from].to_owned(), self.names[to].to_owned());
        EdgeChange { from, to, path: path.clone(), line, breaks: None, excused: false }
    }
}

fn compare(
    comparison: &Comparison<'_>,
    before: &Groups<'_>,
    after: &Groups<'_>,
    successor: impl Fn(usize) -> Option<usize>,
    violations: &[Violation],
) -> Edges {
    let (mut vanished, mut appeared) = (before.pairs(), after.pairs());
    vanished.retain(|&(from, to)| !successor(from).zip(successor(to)).is_some_and(|pair| appeared.remove(&pair)));

    let mut removed: BTreeMap<Pair, Option<EdgeChange>> = BTreeMap::new();
    for (pair, source, edge) in before.imports(&vanished) {
        let change = removed.entry(pair).or_insert_with(|| Some(before.edge(pair, (&source.path, edge.line))));
        let is_left_out = |file: &Source| comparison.is_left_out(&file.path);
        if comparison.is_unknown(&source.path) || before.graph.members(edge.to()).take(1).any(is_left_out) {
            *change = None;
        }
    }

    let mut added: BTreeMap<Pair, EdgeChange> = BTreeMap::new();
    for (pair, source, edge) in after.imports(&appeared) {
        added.entry(pair).or_insert_with(|| after.edge(pair, (&source.path, edge.line)));
    }
    for violation in violations {
        let pair =
            violation.direct_import().and_then(|(importer, imported)| (after.of)(importer).zip((after.of)(imported)));
        let excused = violation.standing != Standing::Open;
        let Some((pair, edge)) = pair.and_then(|pair| Some((pair, added.get_mut(&pair)?))) else { continue };
        if edge.breaks.is_none() || (edge.excused && !excused) {
            let breaks = Some(violation.owner.name(comparison.new.config).to_owned());
            *edge = EdgeChange { breaks, excused, ..after.edge(pair, (&violation.file, violation.line)) };
        }
    }
    Edges { added: added.into_values().collect(), removed: removed.into_values().flatten().collect() }
}

/// For each third-party package, its first import in each ring.
fn uses<'a>(side: &Side<'a>) -> FxHashMap<(&'a str, Language), BTreeMap<Option<usize>, Place<'a>>> {
    let mut uses: FxHashMap<_, BTreeMap<_, _>> = FxHashMap::default();
    for source in side.graph.production() {
        for edge in source.imports(false) {
            if let Node::External(external) = &side.graph.nodes[edge.to()]
                && external.origin == Origin::ThirdParty
            {
                let users = uses.entry((external.package(), external.language)).or_default();
                users.entry(side.membership.ring(source.node())).or_insert((&source.path, edge.line));
            }
        }
    }
    uses
}
