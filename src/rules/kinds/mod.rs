//! The kinds of rule, one file each, and what they share.

mod acyclic;
mod chains;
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
use crate::model::graph::{Edge, Node, NodeId, Source};
use crate::model::path;
use crate::model::selector::Selector;
use crate::rules::exceptions::Exceptions;
use crate::rules::reach::Importers;
use crate::rules::selection::IMPORTABLE;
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
        match &rule.scope {
            Some(selectors) if rule.imported_only_by.is_some() => case.scope = case.targets("in", selectors),
            Some(selectors) => case.scope = case.code("in", selectors),
            None => {
                case.scope.extend(
                    subject.graph.nodes.iter().enumerate().filter_map(|(node, kind)| kind.path().and(Some(node))),
                );
                if !rule.is_about_paths() && case.sources().next().is_none() {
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
            let key = format!("{}/{part}/{position}", self.owner.key());
            let fault =
                self.selection.mistake(&key, &self.rule.name, selector, &nodes, wanted, |node| counts(selector, node));
            fault.into_iter().for_each(|fault| self.report(fault));
            nodes
        };
        selectors.iter().enumerate().map(select).collect()
    }

    /// For selectors that name what is imported.
    fn targets(&self, part: &str, selectors: &Selectors) -> FixedBitSet {
        self.union(&self.each_target(part, selectors))
    }

    fn each_target(&self, part: &str, selectors: &Selectors) -> Vec<FixedBitSet> {
        // A README or a `.gitkeep` is what stays behind when the code moves.
        let is_leftover = |file: &str| path::is_markdown(file) || path::file_name(file).starts_with('.');
        let is_importable = |selector: &Selector, node: NodeId| match (&self.subject.graph.nodes[node], selector) {
            (Node::File(file), Selector::Own { pattern, .. }) => !is_leftover(file) || pattern.names(file),
            _ => true,
        };
        self.select(part, selectors, IMPORTABLE, is_importable)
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
}
