//! What changed in the architecture between two revisions.
//!
//! Invariant: every list is in an order that depends only on the two sides. When in doubt whether a rule got looser,
//! it is reported.

mod debts;
mod decisions;
mod edges;
mod moves;
mod packages;
mod rings;
mod rules;
mod settings;
mod terms;

use std::collections::BTreeSet;

use serde::Serialize;

pub use debts::{BaselineChange, DebtChange, ExceptionChange, Excuse};
pub use decisions::{DecisionChange, Governing, Named, RecordChange};
pub use edges::{EdgeChange, Edges, Outside, OutsideChange};
pub use packages::{PackageChanges, PackageMove, Placed};
pub use terms::{Direction, RuleChange};

use crate::adr::Log;
use crate::config::Config;
use crate::model::baseline::Baseline;
use crate::model::graph::Graph;
use crate::model::path::{self, RepoPath};
use crate::model::tree::{Tree, Unreadable};
use crate::overview::Packages;
use crate::rules::{Membership, Violation};
use moves::Moves;

/// The project at one revision.
pub struct Side<'a> {
    pub tree: &'a Tree,
    pub config: &'a Config,
    pub graph: &'a Graph,
    pub membership: &'a Membership,
    pub baseline: &'a Baseline,
    pub log: Option<&'a Log>,
    /// What could not be read, beyond the graph's sources and the log's records.
    pub unreadable: &'a [(RepoPath, Unreadable)],
}

#[derive(Serialize)]
pub struct Review {
    pub unreadable: Vec<Unread>,
    pub rules: Vec<RuleChange>,
    pub exceptions: Vec<ExceptionChange>,
    pub baseline: Vec<BaselineChange>,
    pub ring_edges: Edges,
    pub external: Vec<Outside>,
    pub packages: PackageChanges,
    pub package_edges: Edges,
    pub adrs: Vec<DecisionChange>,
    pub governing_adrs: Vec<Governing>,
}

#[derive(Serialize)]
pub struct Unread {
    pub path: RepoPath,
    pub line: u32,
    pub reason: String,
    pub side: When,
    /// The change has to do with it, so the review may have missed something.
    pub touched: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum When {
    Before,
    After,
    Both,
}

/// Both sides, and what has become of the old one's names.
struct Comparison<'a> {
    old: &'a Side<'a>,
    new: &'a Side<'a>,
    old_packages: &'a Packages,
    new_packages: &'a Packages,
    moves: Moves<'a>,
    /// For each old ring, the ring that it is now.
    rings: Vec<Option<usize>>,
}

/// `violations` are today's. `touched` is sorted.
pub fn review(old: &Side<'_>, new: &Side<'_>, violations: &[Violation], touched: &[RepoPath]) -> Review {
    let (old_packages, new_packages) = rayon::join(|| packages::folders(old), || packages::folders(new));
    let moves = Moves::find(old, &old_packages, new, &new_packages);
    let rings = rings::successors(old.config, new.config, &moves);
    let comparison = Comparison { old, new, old_packages: &old_packages, new_packages: &new_packages, moves, rings };
    let mut rules = [rings::changes, rules::changes, settings::changes].map(|changes| changes(&comparison)).concat();
    rules.sort_by_key(|change| change.change);
    Review {
        unreadable: unread(old, new, touched),
        rules,
        exceptions: debts::exceptions(&comparison, violations),
        baseline: debts::baseline(&comparison, violations),
        ring_edges: edges::between_rings(&comparison, violations),
        external: edges::outside(&comparison),
        packages: packages::changes(&comparison),
        package_edges: edges::between_packages(&comparison, violations),
        adrs: decisions::changes(&comparison, touched),
        governing_adrs: decisions::governing(&comparison, touched),
    }
}

impl Review {
    /// Whether the architecture changed, or may have. That a record governs a touched file is no change.
    pub fn has_changes(&self) -> bool {
        let Self { unreadable, rules, exceptions, baseline, ring_edges, external, packages, package_edges, .. } = self;
        unreadable.iter().any(|file| file.touched)
            || !(rules.is_empty() && exceptions.is_empty() && baseline.is_empty() && self.adrs.is_empty())
            || !(ring_edges.is_empty() && external.is_empty() && packages.is_empty() && package_edges.is_empty())
    }
}

impl Side<'_> {
    fn is_production(&self, file: &str) -> bool {
        let source = self.tree.file(file).and_then(|file| self.graph.source(file.0 as usize));
        source.is_some_and(|source| !source.is_test)
    }

    fn ring_name(&self, ring: usize) -> String {
        self.config.rings[ring].name.clone()
    }

    /// Sorted.
    fn problems(&self) -> BTreeSet<(RepoPath, Unreadable)> {
        let records = self.log.iter().flat_map(|log| &log.records);
        let records = records.filter_map(|record| Some((record.file.clone(), record.unreadable.clone()?)));
        self.graph.unreadable.iter().chain(self.unreadable).cloned().chain(records).collect()
    }
}

impl Comparison<'_> {
    /// Whether an old file is still there, but today's config no longer counts it. Its imports have not vanished.
    fn is_left_out(&self, file: &str) -> bool {
        let Side { config, tree, .. } = self.new;
        (config.excludes(file) || config.lists_as_test(file)) && tree.exists(file) && !self.new.is_production(file)
    }

    /// Whether what an old file imports today is not known.
    fn is_unknown(&self, file: &str) -> bool {
        let is_unreadable =
            |part: &str| self.new.graph.unreadable.binary_search_by(|(path, _)| path.as_str().cmp(part)).is_ok();
        self.is_left_out(file) || path::ancestors(file).chain([&*self.moves.follow(file)]).any(is_unreadable)
    }

    /// Today's name for an old ring or rule.
    fn owner_now<'a>(&'a self, name: &'a str) -> &'a str {
        let ring = self.old.config.ring_named(name).and_then(|ring| self.rings[ring]);
        ring.map_or(name, |ring| &self.new.config.rings[ring].name)
    }
}

fn unread(old: &Side<'_>, new: &Side<'_>, touched: &[RepoPath]) -> Vec<Unread> {
    let (before, after) = (old.problems(), new.problems());
    let describe = |problem: &(RepoPath, Unreadable)| {
        let side = match (before.contains(problem), after.contains(problem)) {
            (true, true) => When::Both,
            (true, false) => When::Before,
            _ => When::After,
        };
        let (path, Unreadable { line, reason }) = problem.clone();
        Unread { touched: side != When::Both || touched.binary_search(&path).is_ok(), path, line, reason, side }
    };
    let mut all: Vec<Unread> = before.union(&after).map(describe).collect();
    all.sort_by_key(|file| !file.touched);
    all
}
