//! A log's series of numbers: one in all, or one for each folder or prefix.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::adr::name::Name;
use crate::adr::{Log, Record};

impl Log {
    /// Names within one series may not share a number.
    pub(super) fn series<'a>(&self, name: &'a Name) -> (&'a str, String) {
        (if self.numbers_by_folder { &name.folder } else { "" }, name.series())
    }

    /// Of the records, and of those that are excluded or in other formats.
    pub(super) fn names(&self) -> impl Iterator<Item = &Name> {
        self.records.iter().map(|record| &record.name).chain(&self.foreign).chain(&self.excluded)
    }

    /// One above the highest in the series of `name`, so that a gap is never filled.
    pub(super) fn next_number(&self, name: &Name) -> u64 {
        let series = self.series(name);
        self.names().filter(|other| self.series(other) == series).filter_map(Name::number).max().unwrap_or(0) + 1
    }

    /// The groups of records that share a number, each with its oldest first.
    pub(super) fn duplicates(&self) -> Vec<Vec<&Record>> {
        let is_same = |a: &Record, b: &Record| {
            a.number.is_some() && a.number == b.number && self.series(&a.name) == self.series(&b.name)
        };
        let mut groups = Vec::new();
        for run in self.records.chunk_by(is_same).filter(|run| run.len() > 1) {
            let mut run: Vec<&Record> = run.iter().collect();
            run.sort_by_key(|record| (record.name.variant(), record.date.is_none(), record.date));
            let alike = run.chunk_by(|a, b| a.name.variant() == b.name.variant());
            groups.extend(alike.filter(|group| group.len() > 1).map(<[_]>::to_vec));
        }
        groups
    }
}

/// Whether each folder counts from the start.
pub fn is_by_folder(records: &[Record]) -> bool {
    let mut folders: FxHashMap<(String, Option<u64>), FxHashSet<&str>> = FxHashMap::default();
    for record in records.iter().filter(|record| record.number.is_some_and(|number| number <= 1)) {
        folders.entry((record.name.series(), record.number)).or_default().insert(&record.name.folder);
    }
    folders.values().any(|folders| folders.len() > 1)
}
