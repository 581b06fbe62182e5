//! `transitive`: what a file reaches only through other files.
//!
//! Listing every pair of a file and an end would be quadratic. So each file answers for its shortest chain, and the
//! last import of any chain is a violation of its own, which keeps a baselined chain from hiding a new end.

use std::collections::{BTreeMap, VecDeque};

use crate::model::graph::{Edge, NodeId, Source};
use crate::rules::kinds::Case;
use crate::rules::reach::{Importers, Reach};
use crate::rules::{Detail, Violation};

/// What must not be reached.
pub struct Ends<'e> {
    /// Each with a label.
    pub nodes: Vec<(NodeId, u32)>,
    /// The label that a file may reach all the same.
    pub own: &'e dyn Fn(&Source) -> Option<u32>,
    /// What the baseline calls a label. Chains shift too often to be recorded themselves.
    pub name: &'e dyn Fn(u32) -> String,
}

struct Arrival<'a> {
    origin: &'a Source,
    file: &'a Source,
    edge: &'a Edge,
    end: NodeId,
}

pub fn violations<'a>(case: &Case<'a>, sources: &[&'a Source], ends: &Ends<'_>) -> Vec<Violation> {
    let shortest = |sources: &[&'a Source], is_wanted: &dyn Fn(NodeId) -> bool| -> Vec<Violation> {
        let graph = case.subject.graph;
        let importers = case.importers.get_or_init(|| Importers::new(graph));
        let wanted = ends.nodes.iter().copied().filter(|&(node, _)| is_wanted(node));
        let reach = Reach::new(graph, importers, wanted, |source, edge| passes_on(case, source, edge));
        let violation = |&source: &&'a Source| {
            let route = reach
                .shortest(source, case.edges(source), (ends.own)(source))
                .filter(|route| route.mark.distance > 0)?;
            let detail = Detail::Reaches(Box::new(reach.chain(&route)));
            let violation = case.import_violation(detail, source, route.edge, route.end());
            Some(Violation { target: (ends.name)(route.mark.label).into(), ..violation })
        };
        sources.iter().filter_map(violation).collect()
    };
    let mut by_exceptions: BTreeMap<Vec<usize>, Vec<&Source>> = BTreeMap::new();
    for &source in sources {
        by_exceptions.entry(case.exceptions.covering(case.owner, source.node()).collect()).or_default().push(source);
    }
    let (mut violations, mut last) = (Vec::new(), Vec::new());
    for (exceptions, sources) in by_exceptions {
        let arrivals = arrivals(case, &sources, ends);
        if arrivals.is_empty() {
            continue;
        }
        // An excused end may hide a farther one, be that open or excused by another part of an exception.
        let is_open = |node| !exceptions.iter().any(|&exception| case.exceptions.permits(exception, node));
        violations.extend(shortest(&sources, &is_open));
        // A file in `in` answers for its own imports.
        let is_judged = |file: &Source| case.rule.independent.is_none() && case.scope.contains(file.node());
        for Arrival { origin, file, edge, end } in arrivals {
            if is_open(end) && !is_judged(file) {
                let detail = Detail::EndsChain(origin.path.clone());
                last.push(Violation::of_import(case.owner, detail, case.subject.graph, file, edge, end));
            }
        }
        for &exception in &exceptions {
            for permitted in case.exceptions.permissions(exception) {
                violations.extend(shortest(&sources, &|node| permitted.is_none_or(|nodes| nodes.contains(node))));
            }
        }
    }
    last.sort_by(|a, b| (&a.file, &a.target).cmp(&(&b.file, &b.target)));
    last.dedup_by(|a, b| (&a.file, &a.target) == (&b.file, &b.target));
    violations.sort_by(|a, b| a.file.cmp(&b.file));
    violations.extend(last);
    violations
}

/// Importing a file does not bring in the tests inside it.
fn passes_on(case: &Case<'_>, source: &Source, edge: &Edge) -> bool {
    case.counts(edge) && (source.is_test || !edge.test_only)
}

/// Each import of an end that `sources` reach through other files, with one of them that may not reach it.
fn arrivals<'a>(case: &Case<'a>, sources: &[&'a Source], ends: &Ends<'_>) -> Vec<Arrival<'a>> {
    let graph = case.subject.graph;
    let mut label_of = vec![None; graph.nodes.len()];
    ends.nodes.iter().for_each(|&(node, label)| label_of[node] = Some(label));
    // Two files that reach a node are enough, if their own labels differ: one of them may not reach any given end.
    let mut origins: Vec<[Option<&Source>; 2]> = vec![[None; 2]; graph.nodes.len()];
    let mut queue: VecDeque<(&Source, &Source)> = sources.iter().map(|&source| (source, source)).collect();
    let mut arrivals = Vec::new();
    while let Some((file, origin)) = queue.pop_front() {
        let (is_first, own) = (file.file == origin.file, (ends.own)(origin));
        let edges =
            file.edges.iter().filter(|edge| if is_first { case.counts(edge) } else { passes_on(case, file, edge) });
        for (edge, node) in edges.flat_map(|edge| edge.reached().map(move |node| (edge, node))) {
            if let Some(label) = label_of[node] {
                arrivals.extend((!is_first && Some(label) != own).then_some(Arrival { origin, file, edge, end: node }));
                continue;
            }
            let slot = match origins[node] {
                [None, _] => 0,
                [Some(first), None] if own.is_some() && (ends.own)(first) != own => 1,
                _ => continue,
            };
            origins[node][slot] = Some(origin);
            queue.extend(graph.members(node).map(|member| (member, origin)));
        }
    }
    arrivals
}
