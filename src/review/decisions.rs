//! The records that changed, and those that govern the touched files.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::adr::{Record, Status};
use crate::model::path::RepoPath;
use crate::model::pattern::PathPattern;
use crate::model::selector::Selector;
use crate::overview::concerns;
use crate::review::{Comparison, Side};
use crate::rules::Owner;

#[derive(Serialize)]
pub struct DecisionChange {
    pub change: RecordChange,
    #[serde(flatten)]
    pub record: Named,
    pub status: Status,
    /// Where it was another.
    pub status_before: Option<Status>,
    pub file_before: Option<RepoPath>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RecordChange {
    Added,
    Changed,
    Removed,
}

#[derive(Serialize)]
pub struct Governing {
    #[serde(flatten)]
    pub record: Named,
    /// The rings and rules that cite it, and `governs` for its own list.
    pub through: BTreeSet<String>,
    pub files: BTreeSet<RepoPath>,
}

#[derive(Serialize)]
pub struct Named {
    pub file: RepoPath,
    pub number: Option<u64>,
    pub title: String,
}

/// The touched files, ready to be looked up by selector.
struct Touched<'a> {
    side: &'a Side<'a>,
    all: &'a [RepoPath],
    /// Those that are or were production code, sorted.
    code: Vec<RepoPath>,
    /// That code by its ring.
    by_ring: Vec<Vec<&'a RepoPath>>,
}

pub(super) fn changes(comparison: &Comparison<'_>, touched: &[RepoPath]) -> Vec<DecisionChange> {
    let (Some(old), Some(new)) = (comparison.old.log, comparison.new.log) else { return Vec::new() };
    let gone = || old.records.iter().filter(|record| new.position(&record.file).is_none());
    // A record that was moved or renumbered keeps its title.
    let mut by_title: FxHashMap<&str, &Record> = gone().map(|record| (record.title.as_str(), record)).collect();
    let mut renamed = BTreeSet::new();
    let mut changes = Vec::new();
    for record in &new.records {
        let in_place = old.position(&record.file).map(|index| &old.records[index]);
        if in_place.is_some() && touched.binary_search(&record.file).is_err() {
            continue;
        }
        let before = in_place.or_else(|| by_title.remove(record.title.as_str()));
        renamed.extend(before.map(|before| &before.file));
        changes.push(DecisionChange {
            status_before: before.map(|before| before.status).filter(|status| *status != record.status),
            file_before: before.map(|before| before.file.clone()).filter(|file| *file != record.file),
            ..DecisionChange::of(before.map_or(RecordChange::Added, |_| RecordChange::Changed), record)
        });
    }
    let removed = gone().filter(|record| !renamed.contains(&record.file));
    changes.extend(removed.map(|record| DecisionChange::of(RecordChange::Removed, record)));
    // Edits that leave the status alone come last.
    changes.sort_by_key(|change| change.change == RecordChange::Changed && change.status_before.is_none());
    changes
}

pub(super) fn governing(comparison: &Comparison<'_>, touched: &[RepoPath]) -> Vec<Governing> {
    let Some(log) = comparison.new.log.filter(|log| !log.records.is_empty()) else { return Vec::new() };
    let (config, touched) = (comparison.new.config, Touched::new(comparison, touched));
    let mut found: BTreeMap<Option<usize>, Governing> = BTreeMap::new();
    let mut add = |record: &Record, through: &str, files: &[&RepoPath]| {
        if log.standing(record) == Status::Accepted && !files.is_empty() {
            let empty = || Governing { record: Named::of(record), through: BTreeSet::new(), files: BTreeSet::new() };
            let governing = found.entry(log.position(&record.file)).or_insert_with(empty);
            governing.through.insert(through.to_owned());
            governing.files.extend(files.iter().copied().cloned());
        }
    };
    for record in &log.records {
        record.governs.iter().for_each(|selector| add(record, "governs", &touched.selected(selector)));
    }
    for owner in Owner::all(config).filter(|owner| !owner.decisions(config).is_empty()) {
        let files = match owner {
            Owner::Ring(ring) => touched.by_ring[ring].clone(),
            Owner::Rule(rule) => {
                touched.code.iter().filter(|file| concerns(config, &config.rules[rule], file)).collect()
            }
        };
        let records = owner.decisions(config).iter().filter_map(|name| log.find(name).ok());
        records.for_each(|record| add(record, owner.name(config), &files));
    }
    found.into_values().collect()
}

impl DecisionChange {
    fn of(change: RecordChange, record: &Record) -> Self {
        Self { change, record: Named::of(record), status: record.status, status_before: None, file_before: None }
    }
}

impl Named {
    fn of(record: &Record) -> Self {
        Self { file: record.file.clone(), number: record.number, title: record.title.clone() }
    }
}

impl<'a> Touched<'a> {
    fn new(comparison: &Comparison<'a>, all: &'a [RepoPath]) -> Self {
        let Comparison { old, new, .. } = comparison;
        let mut touched = Self { side: new, all, code: Vec::new(), by_ring: vec![Vec::new(); new.config.rings.len()] };
        for file in all.iter().filter(|file| new.is_production(file) || old.is_production(file)) {
            touched.code.push(file.clone());
            new.config.ring_of(file).into_iter().for_each(|ring| touched.by_ring[ring].push(file));
        }
        touched
    }

    /// A ring stands for its code, and a path for any file that it covers.
    fn selected(&self, selector: &Selector) -> Vec<&'a RepoPath> {
        match (self.side.config.ring_selected(selector), selector) {
            (Some(ring), _) => self.by_ring[ring].clone(),
            (None, Selector::Own { pattern, .. }) => matching(pattern, self.all).collect(),
            (None, Selector::External(_)) => Vec::new(),
        }
    }
}

fn matching<'a>(pattern: &PathPattern, sorted: &'a [RepoPath]) -> impl Iterator<Item = &'a RepoPath> {
    let from_base = &sorted[sorted.partition_point(|file| file.as_str() < pattern.base())..];
    from_base.iter().take_while(|file| file.starts_with(pattern.base())).filter(|file| pattern.matches(file))
}
