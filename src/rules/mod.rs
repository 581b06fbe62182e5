//! Judges the graph against the rings and rules.
//!
//! Each kind of rule only lists violations. Exceptions, the baseline and the wording of findings are applied here, once.

mod exceptions;
mod findings;
mod kinds;
mod membership;
mod own_names;
pub mod reach;
mod rings;
mod selection;
mod sentences;
mod violation;

use jiff::civil::Date;
use rayon::prelude::*;

pub use findings::{UNREADABLE, graph_findings, unreadable, violation_findings};
pub use membership::Membership;
pub use selection::Selection;
pub use sentences::{Quote, describe_external, ring_sentence, rule_sentence};
pub use violation::{Detail, Owner, Standing, Violation};

use crate::config::Config;
use crate::model::baseline::Baseline;
use crate::model::finding::{Finding, Section};
use crate::model::graph::Graph;
use crate::model::tree::{FileId, Tree, Unreadable};
use exceptions::Exceptions;

/// What the rules are applied to.
pub struct Subject<'a> {
    pub tree: &'a Tree,
    pub config: &'a Config,
    pub graph: &'a Graph,
    pub baseline: &'a Baseline,
    /// A file's text with spaces for its comments.
    pub code: &'a (dyn Fn(FileId) -> Result<String, Unreadable> + Sync),
    /// Takes a file's path and its `code`, and puts spaces for the test code in it too.
    pub without_tests: fn(&str, &str) -> Result<String, Unreadable>,
    pub today: Date,
}

pub struct Verdict {
    pub membership: Membership,
    /// Excused ones too. Those of one ring or rule lie together.
    pub violations: Vec<Violation>,
    /// What keeps the rules from meaning what they say, such as a selector that matches nothing.
    pub faults: Vec<Finding>,
}

/// What a page may claim about a ring or rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Enforced,
    EnforcedWithExceptions,
    Broken,
    Target,
    TargetMet,
}

pub fn judge(subject: &Subject<'_>) -> Verdict {
    let (membership, mut faults) = Membership::new(subject.config, subject.graph);
    let selection = Selection::new(subject.tree, subject.config, subject.graph, &membership);
    let exceptions = Exceptions::new(&selection);
    let importers = std::sync::OnceLock::new();
    let cases: Vec<kinds::Case<'_>> = (0..subject.config.rules.len())
        .into_par_iter()
        .map(|index| kinds::Case::new(subject, &selection, &exceptions, &importers, index))
        .collect();
    let (mut violations, of_rules) =
        rayon::join(|| rings::violations(&selection, &exceptions), || kinds::violations(subject, &cases));
    violations.extend(of_rules);
    violations.par_iter_mut().for_each(|violation| settle(subject, violation));

    faults.extend(rings::empty_rings(&selection));
    faults.extend(cases.into_iter().flat_map(kinds::Case::into_faults));
    faults.extend(exceptions.faults(subject));
    Verdict { membership, violations, faults }
}

fn settle(subject: &Subject<'_>, violation: &mut Violation) {
    if violation.standing != Standing::Open {
        return;
    }
    let rule = violation.owner.name(subject.config);
    if violation.owner.rule(subject.config).is_some_and(|rule| rule.target) {
        violation.standing = Standing::Unmet;
    } else if subject.baseline.excuses(Section::Rules, rule, &violation.culprit, &violation.target) {
        violation.standing = Standing::Baselined;
    }
}

impl Verdict {
    pub fn of(&self, owner: Owner) -> &[Violation] {
        let start = self.violations.partition_point(|violation| violation.owner < owner);
        &self.violations[start..self.violations.partition_point(|violation| violation.owner <= owner)]
    }

    pub fn state(&self, config: &Config, owner: Owner) -> State {
        let is_target = owner.rule(config).is_some_and(|rule| rule.target);
        let name = Some(owner.name(config));
        if self.faults.iter().any(|fault| fault.code == "empty-selector" && fault.rule.as_deref() == name) {
            return State::Broken;
        }
        match self.of(owner).iter().map(|violation| violation.standing).max() {
            None if is_target => State::TargetMet,
            None => State::Enforced,
            Some(_) if is_target => State::Target,
            Some(Standing::Open) => State::Broken,
            Some(_) => State::EnforcedWithExceptions,
        }
    }

    /// Whether every file that the rules need could be read.
    pub fn is_complete(&self, graph: &Graph) -> bool {
        graph.unreadable.is_empty() && !self.faults.iter().any(|fault| fault.code == findings::UNREADABLE)
    }
}

impl State {
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Enforced => "Enforced",
            Self::EnforcedWithExceptions => "Enforced, with known exceptions",
            Self::Broken => "Broken",
            Self::Target => "Target, not enforced",
            Self::TargetMet => "Target, already met: ready to enforce",
        }
    }
}
