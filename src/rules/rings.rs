//! The ring gate: what a ring is not allowed is denied.

use rayon::prelude::*;

use crate::config::TypeOnly;
use crate::model::finding::Finding;
use crate::model::graph::{Node, NodeId, Source};
use crate::rules::exceptions::Exceptions;
use crate::rules::violation::once_for_each_target;
use crate::rules::{Detail, Owner, Selection, Violation};

pub fn violations(selection: &Selection<'_>, exceptions: &Exceptions<'_>) -> Vec<Violation> {
    let Selection { config, graph, membership, .. } = selection;
    let rings = 0..config.rings.len();
    let allowed: Vec<Vec<bool>> =
        rings.clone().map(|from| rings.clone().map(|to| config.allows(from, to)).collect()).collect();
    let breach = |ring: usize, node: NodeId| match &graph.nodes[node] {
        Node::External(external) => {
            let listed = config.rings[ring].external.as_ref()?;
            (!listed.iter().any(|pattern| pattern.matches(external))).then_some(Detail::External)
        }
        _ => membership.ring(node).filter(|&other| !allowed[ring][other]).map(Detail::Ring),
    };
    let of_file = |source: &Source| {
        let ring = membership.ring(source.node())?;
        let skips_types = config.rings[ring].type_only == TypeOnly::Allow;
        let edges = source.imports(false).filter(|edge| !(skips_types && edge.type_only));
        let violations = edges.filter_map(|edge| {
            let (node, detail) = edge.reached().find_map(|node| Some((node, breach(ring, node)?)))?;
            Some(exceptions.apply(Violation::of_import(Owner::Ring(ring), detail, graph, source, edge, node)))
        });
        Some(once_for_each_target(violations.collect()))
    };
    let mut violations: Vec<Violation> = graph.sources.par_iter().filter_map(of_file).flatten_iter().collect();
    violations.sort_by_key(|violation| violation.owner);
    violations
}

/// The paths of rings that match nothing, and the rings that hold no production code.
pub fn empty_rings(selection: &Selection<'_>) -> Vec<Finding> {
    let mut has_code = vec![false; selection.config.rings.len()];
    for ring in selection.graph.production().filter_map(|source| selection.membership.ring(source.node())) {
        has_code[ring] = true;
    }
    let mut faults = Vec::new();
    for (index, ring) in selection.config.rings.iter().enumerate().filter(|(_, ring)| !ring.optional) {
        let before = faults.len();
        for (position, pattern) in ring.paths.iter().enumerate() {
            let key = format!("rings/{index}/paths/{position}");
            faults.extend(match selection.paths(pattern).is_clear() {
                true => Some(selection.empty(&key, &ring.name, &pattern.to_string(), "file")),
                false => selection.empty_choice(&key, &ring.name, pattern, "file"),
            });
        }
        if faults.len() == before && !has_code[index] {
            let message = format!("ring `{}` holds no production code", ring.name);
            let fault = selection.config.finding_at(&format!("rings/{index}/paths"), "empty-selector", message);
            faults.push(
                fault
                    .with_rule(&ring.name)
                    .with_help("correct its paths, or mark it `optional: true` until it is written"),
            );
        }
    }
    faults
}
