//! Sums the imports between groups of files, such as rings or packages.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::model::graph::{Graph, NodeId, Source};
use crate::rules::{Standing, Violation};

#[derive(Clone, Copy, Debug)]
pub struct Dependency {
    pub from: usize,
    pub to: usize,
    /// How many pairs of an importing file and what it imports.
    pub imports: usize,
    /// The worst standing of those of the given violations that lie on it.
    pub standing: Option<Standing>,
}

/// The dependencies of production code between different groups, sorted.
pub fn dependencies<'a>(
    graph: &Graph,
    group_of: impl Fn(NodeId) -> Option<usize> + Sync,
    violations: impl Iterator<Item = &'a Violation>,
) -> Vec<Dependency> {
    let of_file = |source: &Source| {
        let from = group_of(source.node())?;
        let mut imported: Vec<NodeId> = source.imports(false).map(|edge| edge.to()).collect();
        imported.sort_unstable();
        imported.dedup();
        let groups = imported.into_iter().filter_map(&group_of).filter(move |&to| to != from);
        Some(groups.map(move |to| (from as u32, to as u32)))
    };
    let mut pairs: Vec<(u32, u32)> = graph.sources.par_iter().filter_map(of_file).flatten_iter().collect();
    pairs.par_sort_unstable();

    let mut standings: FxHashMap<(usize, usize), Standing> = FxHashMap::default();
    for violation in violations {
        let groups =
            violation.direct_import().and_then(|(importer, imported)| group_of(importer).zip(group_of(imported)));
        if let Some(groups) = groups.filter(|(from, to)| from != to) {
            standings
                .entry(groups)
                .and_modify(|worst| *worst = violation.standing.max(*worst))
                .or_insert(violation.standing);
        }
    }
    let summed = pairs.chunk_by(|a, b| a == b).map(|run| {
        let (from, to) = (run[0].0 as usize, run[0].1 as usize);
        Dependency { from, to, imports: run.len(), standing: standings.remove(&(from, to)) }
    });
    let mut all: Vec<Dependency> = summed.collect();
    // What is left are Rust paths that only name a module that they may not.
    all.extend(standings.into_iter().map(|((from, to), standing)| Dependency {
        from,
        to,
        imports: 1,
        standing: Some(standing),
    }));
    all.sort_by_key(|dependency| (dependency.from, dependency.to));
    all
}
