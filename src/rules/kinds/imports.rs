//! `must_not_import`, `may_only_import` and `imported_only_by`.

use fixedbitset::FixedBitSet;

use crate::config::Selectors;
use crate::model::graph::{Node, NodeId, Source};
use crate::model::selector::Selector;
use crate::rules::kinds::Case;
use crate::rules::kinds::chains::{self, Ends};
use crate::rules::{Detail, Violation};

pub fn must_not_import(case: &Case<'_>) -> Option<Vec<Violation>> {
    let selectors = case.rule.must_not_import.as_ref()?;
    let sets = case.each_target("must_not_import", selectors);
    // Without `in`, forbidden code is in scope itself, and must be free to import its own files.
    let is_inside = |set: &FixedBitSet, source: &Source| case.rule.scope.is_none() && set.contains(source.node());
    let mut violations = case.judge_imports(case.sources(), |source, edge| {
        let is_forbidden = |node| sets.iter().any(|set| set.contains(node) && !is_inside(set, source));
        let node = edge.reached().find(|&node| is_forbidden(node) && node != source.node())?;
        let violation = case.import_violation(Detail::Forbidden, source, edge, node);
        Some(match forbidden_part(selectors, &case.subject.graph.nodes[node]) {
            Some(part) => Violation { target: format!("ext:{part}").into(), ..violation },
            None => violation,
        })
    });
    if case.rule.transitive {
        for (selector, set) in selectors.iter().zip(&sets) {
            let ends = Ends {
                nodes: set.ones().map(|node| (node, 0)).collect(),
                own: &|_| None,
                name: &|_| selector.to_string(),
            };
            let sources: Vec<&Source> = case.sources().filter(|source| !is_inside(set, source)).collect();
            violations.extend(chains::violations(case, &sources, &ends));
        }
    }
    Some(violations)
}

pub fn may_only_import(case: &Case<'_>) -> Option<Vec<Violation>> {
    let allowed = &case.targets("may_only_import", case.rule.may_only_import.as_ref()?) | &case.scope;
    let is_stranger =
        |&node: &NodeId| !allowed.contains(node) && !matches!(case.subject.graph.nodes[node], Node::Unresolved(_));
    Some(case.judge_imports(case.sources(), |source, edge| {
        Some(case.import_violation(Detail::NotListed, source, edge, edge.reached().find(is_stranger)?))
    }))
}

pub fn imported_only_by(case: &Case<'_>) -> Option<Vec<Violation>> {
    let allowed = &case.targets("imported_only_by", case.rule.imported_only_by.as_ref()?) | &case.scope;
    let others = case.subject.graph.sources.iter().filter(|source| !allowed.contains(source.node()));
    Some(case.judge_imports(others, |source, edge| {
        case.scope.contains(edge.named()).then(|| case.import_violation(Detail::Guarded, source, edge, edge.named()))
    }))
}

/// Where a selector forbids only a part of an outside module, that part.
fn forbidden_part<'a>(selectors: &Selectors, node: &'a Node) -> Option<&'a str> {
    let Node::External(external) = node else { return None };
    let parts = selectors.iter().filter_map(|selector| match &selector.0 {
        Selector::External(pattern) => pattern.matched_part(external),
        Selector::Own { .. } => None,
    });
    parts.min_by_key(|part| part.len()).filter(|part| part.len() > external.module().len())
}
