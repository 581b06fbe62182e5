//! Which records supersede which.

use std::collections::BTreeSet;

use crate::adr::{Log, Record, RelationKind, Status};

impl Log {
    /// A record's status, where the word of a successor counts more than its own.
    pub fn standing(&self, record: &Record) -> Status {
        if self.successors(record).is_empty() { record.status } else { Status::Superseded }
    }

    /// The records that supersede `record`, whichever of the two says so. One that is only proposed does not yet.
    pub fn successors(&self, record: &Record) -> Vec<&Record> {
        let successors = self.position(&record.file).map(|index| &self.successors[index]);
        successors.into_iter().flatten().map(|&index| &self.records[index]).collect()
    }

    /// The records that stand in the place of `record` today, however many came between.
    pub fn latest_successors(&self, record: &Record) -> Vec<&Record> {
        let latest = self.descendants(record).into_iter().filter(|&index| self.successors[index].is_empty());
        latest.map(|index| &self.records[index]).collect()
    }

    /// Whether `new` supersedes `old`, or one that does.
    pub fn is_superseded_through(&self, old: &Record, new: &Record) -> bool {
        self.position(&new.file).is_some_and(|new| self.descendants(old).contains(&new))
    }

    /// The records that `record` itself names in this way, each once.
    pub fn related(&self, record: &Record, kind: RelationKind) -> impl Iterator<Item = &Record> + use<'_> {
        let targets =
            record.relations.iter().filter(|relation| relation.kind == kind).filter_map(|relation| relation.target);
        targets.collect::<BTreeSet<_>>().into_iter().map(|index| &self.records[index])
    }

    fn descendants(&self, record: &Record) -> BTreeSet<usize> {
        let (mut found, mut waiting) = (BTreeSet::new(), Vec::from_iter(self.position(&record.file)));
        while let Some(index) = waiting.pop() {
            waiting.extend(self.successors[index].iter().filter(|&&successor| found.insert(successor)));
        }
        found
    }
}

/// For each record, the indexes of those that supersede it.
pub fn successors(records: &[Record]) -> Vec<BTreeSet<usize>> {
    let mut successors = vec![BTreeSet::new(); records.len()];
    for (index, record) in records.iter().enumerate() {
        for relation in &record.relations {
            match (relation.kind, relation.target) {
                (RelationKind::SupersededBy, Some(new)) => successors[index].insert(new),
                (RelationKind::Supersedes, Some(old)) if !record.status.is_untaken() => successors[old].insert(index),
                _ => continue,
            };
        }
    }
    successors
}
