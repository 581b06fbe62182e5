//! `acyclic`: each import that lies on a cycle is a violation, so that a known cycle cannot grow.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::config::Acyclic;
use crate::model::cycles;
use crate::model::graph::{Edge, Source};
use crate::model::language::Language;
use crate::model::path::{self, RepoPath};
use crate::rules::kinds::Case;
use crate::rules::{Detail, Standing, Violation};

/// An import from one unit to another.
struct Link<'a> {
    from: u32,
    to: u32,
    source: &'a Source,
    edge: &'a Edge,
}

pub fn violations(case: &Case<'_>) -> Option<Vec<Violation>> {
    let (units, mut links) = links(case, case.rule.acyclic?);
    let groups_of = |links: &[Link<'_>]| cycles::groups(units.len(), links.iter().map(|link| (link.from, link.to)));
    let mut groups = groups_of(&links);
    links.retain(|link| groups[link.from as usize] == groups[link.to as usize]);

    let violation = |link: &Link<'_>, members: Arc<[RepoPath]>| {
        let violation = case.import_violation(Detail::Cycle(members), link.source, link.edge, link.edge.to());
        Violation { culprit: units[link.from as usize].clone(), target: units[link.to as usize].shared(), ..violation }
    };
    // An exception cuts the loop at the import that it names; the other imports on that loop are then no fault.
    let mut violations = Vec::new();
    links.retain(|link| {
        let is_covered = case.exceptions.covering(case.owner, link.source.node()).next().is_some();
        let excepted =
            is_covered.then(|| violation(link, Arc::default())).filter(|found| found.standing != Standing::Open);
        let is_kept = excepted.is_none();
        violations.extend(excepted);
        is_kept
    });
    if !violations.is_empty() {
        groups = groups_of(&links);
        links.retain(|link| groups[link.from as usize] == groups[link.to as usize]);
    }

    let mut seen = FxHashSet::default();
    let is_judged = |link: &Link<'_>| case.scope.contains(link.source.node());
    // Of the imports between two units, one in scope is the one to show.
    links.sort_by_key(|link| !is_judged(link));
    links.retain(|link| seen.insert((link.from, link.to)));
    let mut members: FxHashMap<u32, Vec<RepoPath>> = FxHashMap::default();
    for link in links.iter().filter(|link| is_judged(link)) {
        members.entry(groups[link.from as usize]).or_default();
    }
    for (unit, group) in units.iter().zip(&groups) {
        members.entry(*group).and_modify(|members| members.push(unit.clone()));
    }
    let sorted = |(group, mut members): (u32, Vec<RepoPath>)| {
        members.sort_unstable();
        (group, Arc::from(members))
    };
    let members: FxHashMap<u32, Arc<[RepoPath]>> = members.into_iter().map(sorted).collect();
    violations.extend(links.iter().filter_map(|link| {
        let found = violation(link, members.get(&groups[link.from as usize])?.clone());
        // The part of a loop outside `in` is kept only to be shown.
        Some(if is_judged(link) { found } else { Violation { standing: Standing::Incidental, ..found } })
    }));
    Some(violations)
}

/// The files, folders or Go packages, and the imports between them.
fn links<'a>(case: &Case<'a>, level: Acyclic) -> (Vec<RepoPath>, Vec<Link<'a>>) {
    let graph = case.subject.graph;
    // Go's external tests may import what imports their package.
    let is_part = |source: &&Source| case.looks_at(source) && !(source.is_test && source.language == Language::Go);
    let mut units: IndexSet<&str, FxBuildHasher> = IndexSet::default();
    let mut unit_of: Vec<Option<u32>> = vec![None; graph.nodes.len()];
    for source in graph.sources.iter().filter(is_part) {
        let is_file = level == Acyclic::Files && source.language != Language::Go;
        let name =
            if is_file { &source.path } else { graph.folder(source.node()).unwrap_or(path::parent(&source.path)) };
        let unit = Some(units.insert_full(name).0 as u32);
        (unit_of[source.node()], unit_of[graph.unit(source)]) = (unit, unit);
    }
    let mut links = Vec::new();
    for source in graph.sources.iter().filter(is_part) {
        let link = |edge: &'a Edge| Some(Link { from: unit_of[source.node()]?, to: unit_of[edge.to()]?, source, edge });
        links.extend(case.edges(source).filter_map(link).filter(|link| link.from != link.to));
    }
    (units.into_iter().map(RepoPath::new).collect(), links)
}
