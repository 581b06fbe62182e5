//! `independent`: no match imports another.

use indexmap::IndexSet;

use crate::model::graph::{Node, NodeId, Source};
use crate::model::language::Language;
use crate::model::path::{self, RepoPath};
use crate::model::selector::Selector;
use crate::rules::kinds::Case;
use crate::rules::kinds::chains::{self, Ends};
use crate::rules::{Detail, Violation};

pub fn violations(case: &Case<'_>) -> Option<Vec<Violation>> {
    let selectors = case.rule.independent.as_ref()?;
    let graph = case.subject.graph;
    let mut names: IndexSet<&str> = IndexSet::new();
    let mut member_of: Vec<Option<u32>> = vec![None; graph.nodes.len()];
    let is_code = |selector: &Selector, node| {
        graph.source(node).is_some_and(|source| case.looks_at(source)) && member(case, selector, node).is_some()
    };
    for (selector, nodes) in
        selectors.iter().zip(case.select("independent", selectors, "production source file", is_code))
    {
        for node in nodes.ones() {
            member_of[node] =
                member(case, selector, node).map(|name| names.insert_full(name).0 as u32).or(member_of[node]);
        }
    }
    if let ([selector], 1) = (&selectors[..], names.len())
        && !matches!(&selector.0, Selector::Own { pattern, .. } if pattern.is_glob())
    {
        let message =
            format!("`{selector}` in `{}` is one thing, so it has nothing to be independent of", case.rule.name);
        let fault =
            case.subject.config.finding_at(&format!("{}/independent", case.owner.key()), "empty-selector", message);
        case.report(fault.with_rule(&case.rule.name).with_help("for the entries of a folder, end its path with `/*`"));
    }

    let name = |member: u32| names[member as usize];
    let own = |source: &Source| member_of[source.node()];
    let sources = || case.sources().filter(|source| own(source).is_some());
    if !names.is_empty() && case.sources().next().is_some() && sources().next().is_none() {
        case.report_empty("in", "in", "file of those that `independent` names");
    }
    let mut violations = case.judge_imports(sources(), |source, edge| {
        let own = own(source)?;
        let (node, other) =
            edge.reached().find_map(|node| Some((node, member_of[node].filter(|&other| other != own)?)))?;
        let members = Box::new((RepoPath::new(name(own)), RepoPath::new(name(other))));
        Some(case.import_violation(Detail::Dependent(members), source, edge, node))
    });
    if case.rule.transitive {
        let nodes = member_of.iter().enumerate().filter_map(|(node, member)| Some((node, (*member)?))).collect();
        let ends = Ends { nodes, own: &own, name: &|member| name(member).to_owned() };
        violations.extend(chains::violations(case, &sources().collect::<Vec<_>>(), &ends));
    }
    Some(violations)
}

/// The match that a node of `selector` belongs to.
fn member<'a: 's, 's>(case: &Case<'a>, selector: &'s Selector, node: NodeId) -> Option<&'s str> {
    let Selector::Own { written, pattern } = selector else { return None };
    if case.subject.config.ring_selected(selector).is_some() {
        return Some(written);
    }
    let kind = &case.subject.graph.nodes[node];
    let (file, root) = (kind.path()?, pattern.root(kind.path()?)?);
    if !pattern.is_glob() || matches!(kind, Node::Package(_)) || root != file.as_str() {
        return Some(root);
    }
    // A glob over a folder also catches the file that gathers the folder's entries, and data beside them.
    let is_gatherer = path::is_folder_entry(file) && path::parent(file) == pattern.base();
    let is_own_unit = Language::of(file).is_some_and(|language| language != Language::Go);
    (is_own_unit && !is_gatherer).then_some(root)
}
