//! The exceptions and baseline entries that were added, extended and paid off.

use std::collections::BTreeSet;

use jiff::civil::Date;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::config::{Config, Exception, Selectors};
use crate::model::finding::{Entry, Section};
use crate::model::path::RepoPath;
use crate::review::Comparison;
use crate::review::terms::{Term, uncovered};
use crate::rules::{Owner, Standing, Violation};

#[derive(Serialize)]
pub struct ExceptionChange {
    pub change: DebtChange,
    pub rule: String,
    pub before: Option<Excuse>,
    pub after: Option<Excuse>,
}

/// An exception as it is written.
#[derive(Serialize)]
pub struct Excuse {
    pub from: Vec<String>,
    pub to: Option<Vec<String>>,
    pub until: Option<Date>,
    pub reason: String,
}

#[derive(Serialize)]
pub struct BaselineChange {
    pub change: DebtChange,
    #[serde(flatten)]
    pub entry: Entry,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum DebtChange {
    Added,
    Extended,
    Narrowed,
    PaidOff,
    /// Gone, though the code was not fixed, or is no longer checked.
    Dropped,
}

/// What an exception excuses, in today's names.
#[derive(PartialEq, Eq, Hash)]
struct Reach {
    rule: String,
    from: Vec<Term>,
    to: Option<Vec<Term>>,
    until: Date,
}

pub(super) fn exceptions(comparison: &Comparison<'_>, violations: &[Violation]) -> Vec<ExceptionChange> {
    let (old, new) = (comparison.old.config, comparison.new.config);
    let after: Vec<Reach> = new.exceptions.iter().map(|exception| Reach::of(new, exception)).collect();
    let kept: FxHashSet<&Reach> = after.iter().collect();
    let in_todays_names = |reach: Reach| if kept.contains(&reach) { reach } else { reach.now(comparison) };
    let before: Vec<Reach> = old.exceptions.iter().map(|one| in_todays_names(Reach::of(old, one))).collect();
    let known: FxHashSet<&Reach> = before.iter().collect();

    let mut gone: Vec<_> = before.iter().zip(old.exceptions.iter()).filter(|(one, _)| !kept.contains(one)).collect();
    let mut changes = Vec::new();
    for (reach, exception) in after.iter().zip(new.exceptions.iter()).filter(|(reach, _)| !known.contains(reach)) {
        let is_forerunner = |(earlier, written): &(&Reach, &Exception)| {
            earlier.rule == reach.rule && (earlier.shares_files(reach) || written.reason == exception.reason)
        };
        let forerunner = gone.iter().position(is_forerunner).map(|position| gone.remove(position));
        let change = match (reach.is_within(&before), forerunner) {
            (false, None) => DebtChange::Added,
            (false, Some(_)) => DebtChange::Extended,
            (true, Some((earlier, _))) if !earlier.is_within(&after) => DebtChange::Narrowed,
            (true, _) => continue,
        };
        let before = forerunner.map(|(_, written)| Excuse::of(written));
        changes.push(ExceptionChange { change, rule: reach.rule.clone(), before, after: Some(Excuse::of(exception)) });
    }
    for (reach, exception) in gone.into_iter().filter(|(reach, _)| !reach.is_within(&after)) {
        let change =
            if is_paid(comparison, reach, exception, violations) { DebtChange::PaidOff } else { DebtChange::Dropped };
        changes.push(ExceptionChange {
            change,
            rule: reach.rule.clone(),
            before: Some(Excuse::of(exception)),
            after: None,
        });
    }
    changes.sort_by_key(|change| change.change);
    changes
}

pub(super) fn baseline(comparison: &Comparison<'_>, violations: &[Violation]) -> Vec<BaselineChange> {
    let Comparison { old, new, moves, .. } = comparison;
    let mut added: BTreeSet<&Entry> = new.baseline.entries().collect();
    let gone: Vec<&Entry> = old.baseline.entries().filter(|entry| !added.remove(entry)).collect();
    let now = |entry: &Entry| Entry {
        section: entry.section,
        rule: comparison.owner_now(&entry.rule).to_owned(),
        path: RepoPath::new(&moves.follow(&entry.path)),
        target: if entry.target.is_empty() { String::new() } else { moves.follow(&entry.target).into_owned() },
    };
    let gone: Vec<Entry> = gone.into_iter().map(now).filter(|entry| !added.remove(entry)).collect();

    let mut is_open: FxHashMap<&Entry, bool> = gone.iter().map(|entry| (entry, false)).collect();
    for violation in violations.iter().take_while(|_| !gone.is_empty()) {
        is_open.get_mut(&violation.entry(new.config)).into_iter().for_each(|is_open| *is_open = true);
    }
    let owners: FxHashSet<&str> = Owner::all(new.config).map(|owner| owner.name(new.config)).collect();
    let fate = |entry: &Entry| {
        let is_checked = entry.section != Section::Rules || owners.contains(entry.rule.as_str());
        let is_paid = is_checked && !is_open[entry] && !comparison.is_unknown(&entry.path);
        if is_paid { DebtChange::PaidOff } else { DebtChange::Dropped }
    };
    let all = added.into_iter().map(|entry| (DebtChange::Added, entry)).chain(gone.iter().map(|it| (fate(it), it)));
    let mut changes: Vec<_> = all.map(|(change, entry)| BaselineChange { change, entry: entry.clone() }).collect();
    changes.sort_by_key(|change| change.change);
    changes
}

/// Whether its rule is still checked, and its files break that no more than other exceptions allow.
fn is_paid(comparison: &Comparison<'_>, reach: &Reach, exception: &Exception, violations: &[Violation]) -> bool {
    let (old, new) = (comparison.old.config, comparison.new.config);
    let Some(owner) = Owner::all(new).find(|owner| owner.name(new) == reach.rule) else { return false };
    let remains = |violation: &Violation| {
        violation.owner == owner
            && !matches!(violation.standing, Standing::Incidental | Standing::Excepted(_))
            && exception.from.iter().any(|selector| old.selects(selector, &violation.file))
    };
    let is_unknown = |term: &Term| matches!(term, Term::Path(path) if comparison.is_unknown(path));
    !violations.iter().any(remains) && !reach.from.iter().any(is_unknown)
}

impl Reach {
    fn of(config: &Config, exception: &Exception) -> Self {
        let terms = |list: &Selectors| list.iter().map(|selector| Term::of_selector(config, selector)).collect();
        Self {
            rule: exception.rule.clone(),
            from: terms(&exception.from),
            to: exception.to.as_ref().map(terms),
            until: exception.until.as_ref().map_or(Date::MAX, |until| until.0.0),
        }
    }

    fn now(&self, comparison: &Comparison<'_>) -> Self {
        let terms = |terms: &Vec<Term>| terms.iter().map(|term| comparison.term_now(term)).collect();
        let rule = comparison.owner_now(&self.rule).to_owned();
        Self { rule, from: terms(&self.from), to: self.to.as_ref().map(terms), until: self.until }
    }

    /// Whether `others` together are sure to excuse all that it does, for as long.
    fn is_within(&self, others: &[Self]) -> bool {
        let lasting = || others.iter().filter(|other| other.rule == self.rule && other.until >= self.until);
        self.from.chunks(1).all(|from| {
            let covering: Vec<&Self> = lasting().filter(|other| uncovered(from, &other.from).is_empty()).collect();
            let targets: Vec<Term> = covering.iter().flat_map(|other| other.to.iter().flatten()).cloned().collect();
            covering.iter().any(|other| other.to.is_none())
                || self.to.as_ref().is_some_and(|to| uncovered(to, &targets).is_empty())
        })
    }

    fn shares_files(&self, other: &Self) -> bool {
        let covers_some = |wide: &Self, narrow: &Self| uncovered(&narrow.from, &wide.from).len() < narrow.from.len();
        covers_some(self, other) || covers_some(other, self)
    }
}

impl Excuse {
    fn of(exception: &Exception) -> Self {
        let texts = |list: &Selectors| list.iter().map(ToString::to_string).collect();
        Self {
            from: texts(&exception.from),
            to: exception.to.as_ref().map(texts),
            until: exception.until.as_ref().map(|until| until.0.0),
            reason: exception.reason.clone(),
        }
    }
}
