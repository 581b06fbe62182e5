//! The kinds of rule, one file each, and what they share.

mod acyclic;
mod documented;
mod imports;
mod independent;
mod paths;
mod text;

use std::sync::{Mutex, OnceLock, PoisonError};

use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use crate::config::{Rule, Selectors, TypeOnly};
use crate::model::finding::Finding;
use crate::model::graph::{Edge, NodeId, Source};
use crate::model::selector::Selector;
use crate::rules::exceptions::Exceptions;
use crate::rules::reach::{Importers, Reach, Route};
use crate::rules::violation::once_for_each_target;
use crate::rules::{Detail, Owner, Selection, Subject, Violation};

/// Gives `None` for a rule that lacks its key.
type Kind = fn(&Case<'_>) -> Option<Vec<Violation>>;

const KINDS: [Kind; 8] = [
    imports::must_not_import,
    imports::may_only_import,
    imports::imported_only_by,
    independent::violations,
    acyclic::violations,
    paths::must_exist,
    paths::must_not_exist,
    documented::violations,
];

/// One rule, ready to be applied.
pub struct Case<'a> {
    subject: &'a Subject<'a>,
    selection: &'a Selection<'a>,
    exceptions: &'a Exceptions<'a>,
    importers: &'a OnceLock<Importers>,
    owner: Owner,
    rule: &'a Rule,
    /// The nodes that `in` covers.
    scope: FixedBitSet,
    faults: Mutex<Vec<Finding>>,
}

pub fn violations(subject: &Subject<'_>, cases: &[Case<'_>]) -> Vec<Violation> {
    let of_rule = |case: &Case<'_>| KINDS.iter().filter_map(|kind| kind(case)).flatten().collect::<Vec<_>>();
    let mut violations: Vec<Violation> = cases.par_iter().with_max_len(1).flat_map_iter(of_rule).collect();
    // Text rules are applied together, so that each file is read once.
    violations.extend(text::violations(subject, cases));
    violations.sort_by_key(|violation| violation.owner);
    violations
}

impl<'a> Case<'a> {
    pub fn new(
        subject: &'a Subject<'a>,
        selection: &'a Selection<'a>,
        exceptions: &'a Exceptions<'a>,
        importers: &'a OnceLock<Importers>,
        index: usize,
    ) -> Self {
        let (owner, rule) = (Owner::Rule(index), &subject.config.rules[index]);
        let mut case = Self {
            subject,
            selection,
            exceptions,
            importers,
            owner,
            rule,
            scope: selection.none(),
            faults: Mutex::default(),
        };
        let is_about_paths = rule.must_exist.is_some() || rule.must_not_exist.is_some() || rule.each.is_some();
        match &rule.scope {
            Some(selectors) if rule.imported_only_by.is_some() => case.scope = case.targets("in", selectors),
            Some(selectors) => case.scope = case.code("in", selectors),
            None => {
                case.scope.extend(
                    subject.graph.nodes.iter().enumerate().filter_map(|(node, kind)| kind.path().and(Some(node))),
                );
                if !is_about_paths && case.sources().next().is_none() {
                    let message = format!("rule `{}` has no source file to look at", rule.name);
                    case.report(
                        subject.config.finding_at(&owner.key(), "empty-selector", message).with_rule(&rule.name),
                    );
                }
            }
        }
        case
    }

    pub fn into_faults(self) -> Vec<Finding> {
        self.faults.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn report(&self, fault: Finding) {
        self.faults.lock().unwrap_or_else(PoisonError::into_inner).push(fault);
    }

    fn report_empty(&self, part: &str, written: &str, wanted: &str) {
        self.report(self.selection.empty(&format!("{}/{part}", self.owner.key()), &self.rule.name, written, wanted));
    }

    /// The nodes of each selector at the key `part`. One that covers nothing that `counts` is reported.
    fn select(
        &self,
        part: &str,
        selectors: &Selectors,
        wanted: &str,
        counts: impl Fn(&Selector, NodeId) -> bool,
    ) -> Vec<FixedBitSet> {
        let select = |(position, selector): (usize, &crate::config::Parsed<Selector>)| {
            let nodes = self.selection.nodes(selector);
            if !self.selection.may_be_empty(selector) && !nodes.ones().any(|node| counts(selector, node)) {
                self.report_empty(&format!("{part}/{position}"), &selector.to_string(), wanted);
            }
            nodes
        };
        selectors.iter().enumerate().map(select).collect()
    }

    /// For selectors that name what is imported.
    fn targets(&self, part: &str, selectors: &Selectors) -> FixedBitSet {
        self.union(&self.select(part, selectors, "file", |_, _| true))
    }

    /// For selectors that name code which the rule looks at.
    fn code(&self, part: &str, selectors: &Selectors) -> FixedBitSet {
        let wanted = if self.rule.tests { "source file" } else { "production source file" };
        let counts = |selector: &Selector, node| {
            self.subject.graph.source(node).is_some_and(|source| self.looks_at(source))
                || text::names_plain_file(self, selector, node)
        };
        self.union(&self.select(part, selectors, wanted, counts))
    }

    fn union(&self, sets: &[FixedBitSet]) -> FixedBitSet {
        sets.iter().fold(self.selection.none(), |union, set| &union | set)
    }

    fn looks_at(&self, source: &Source) -> bool {
        self.rule.tests || !source.is_test
    }

    /// The files in `in`.
    fn sources(&self) -> impl Iterator<Item = &'a Source> {
        self.scope.ones().filter_map(|node| self.subject.graph.source(node)).filter(|source| self.looks_at(source))
    }

    fn counts(&self, edge: &Edge) -> bool {
        (self.rule.tests || !edge.test_only) && !(edge.type_only && self.rule.type_only == TypeOnly::Allow)
    }

    /// The imports of `source` that the rule judges.
    fn edges(&self, source: &'a Source) -> impl Iterator<Item = &'a Edge> {
        source.edges.iter().filter(|edge| self.counts(edge))
    }

    fn import_violation(&self, detail: Detail, source: &Source, edge: &Edge, imported: NodeId) -> Violation {
        self.exceptions.apply(Violation::of_import(self.owner, detail, self.subject.graph, source, edge, imported))
    }

    /// Asks `judge` about each import of `sources`.
    fn judge_imports(
        &self,
        sources: impl Iterator<Item = &'a Source>,
        judge: impl Fn(&Source, &Edge) -> Option<Violation>,
    ) -> Vec<Violation> {
        let of_file =
            |source| once_for_each_target(self.edges(source).filter_map(|edge| judge(source, edge)).collect());
        sources.flat_map(of_file).collect()
    }

    fn reach(&self, ends: impl Iterator<Item = (NodeId, u32)>) -> Reach<'a> {
        let graph = self.subject.graph;
        // Importing a file does not bring in the tests inside it.
        let follows = |source: &Source, edge: &Edge| self.counts(edge) && (source.is_test || !edge.test_only);
        Reach::new(graph, self.importers.get_or_init(|| Importers::new(graph)), ends, follows)
    }

    /// The files in `in` that reach one of `ends` only through other files. `own` gives the label that a file
    /// may reach, and `name` what the baseline calls a label: chains shift too often to be recorded themselves.
    fn chain_violations(
        &self,
        sources: impl Iterator<Item = &'a Source>,
        ends: &[(NodeId, u32)],
        own: impl Fn(&Source) -> Option<u32>,
        name: impl Fn(u32) -> String,
    ) -> Vec<Violation> {
        let violation = |reach: &Reach<'a>, source: &'a Source| {
            let route: Route<'a> =
                reach.shortest(source, self.edges(source), own(source)).filter(|route| route.mark.distance > 0)?;
            let violation =
                self.import_violation(Detail::Reaches(Box::new(reach.chain(&route))), source, route.edge, route.end());
            Some(Violation { target: name(route.mark.label).into(), ..violation })
        };
        let reach = self.reach(ends.iter().copied());
        let mut violations = Vec::new();
        let mut by_exceptions = std::collections::BTreeMap::<Vec<usize>, Vec<&Source>>::new();
        for source in sources {
            let exceptions: Vec<usize> = self.exceptions.covering(self.owner, source.node()).collect();
            let found = violation(&reach, source);
            if !exceptions.is_empty()
                && found.as_ref().is_none_or(|found| found.standing != crate::rules::Standing::Open)
            {
                by_exceptions.entry(exceptions).or_default().push(source);
            }
            violations.extend(found);
        }
        // An excused end may hide a farther one that is not.
        for (exceptions, sources) in by_exceptions {
            let is_open = |&(node, _): &(NodeId, u32)| {
                !exceptions.iter().any(|&exception| self.exceptions.permits(exception, node))
            };
            let reach = self.reach(ends.iter().copied().filter(is_open));
            violations.extend(sources.into_iter().filter_map(|source| violation(&reach, source)));
        }
        violations
    }
}
