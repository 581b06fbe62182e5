//! Supersession that is one-sided, circular, or not what the status says.

use std::collections::{BTreeMap, BTreeSet};

use crate::adr::lint::fault;
use crate::adr::{Log, Record, RelationKind, Status, citation};
use crate::model::finding::Finding;
use crate::model::{cycles, words};

pub fn check(log: &Log) -> Vec<Finding> {
    // MADR asks only the old record to name the new, and some teams keep to that too.
    let is_habit = log.records.iter().filter(|record| !log.successors(record).is_empty()).count() >= 3;
    let names_old_records = log
        .records
        .iter()
        .flat_map(|record| &record.relations)
        .any(|relation| relation.kind == RelationKind::Supersedes);
    let mut findings = circles(log);
    for old in log.records.iter().filter(|old| old.unreadable.is_none()) {
        for new in log.successors(old).into_iter().filter(|new| new.unreadable.is_none() && new.file != old.file) {
            let (old_name, new_name) = (old.label(), new.label());
            let repair = format!(
                "`archdoc adr link {} Supersedes {} 'Superseded by'` writes both sides",
                argument(log, new),
                argument(log, old)
            );
            let one_sided = |record: &Record, other: &Record, message| {
                fault("adr-supersession-one-sided", record, record.status_offset, message, &other.file)
                    .with_help(&repair)
            };
            if !old.status.is_dead() && (old.status != Status::None || !mentions(log, old, new)) {
                let stated = if old.status == Status::None {
                    "not stated"
                } else {
                    old.status_text.as_deref().unwrap_or_default()
                };
                let message = format!("{old_name} is superseded by {new_name}, but its status is {stated}");
                findings.push(
                    fault("adr-supersession-status", old, old.status_offset, message, &new.file).with_help(&repair),
                );
            } else if !mentions(log, old, new) {
                findings.push(one_sided(old, new, format!("{new_name} supersedes {old_name}, which does not name it")));
            } else if new.status == Status::Rejected {
                let message = format!("{old_name} is superseded by {new_name}, which was rejected");
                findings.push(fault("adr-supersession-status", old, old.status_offset, message, &new.file));
            } else if !mentions(log, new, old) && (names_old_records || !(is_habit || is_madr(new))) {
                findings.push(one_sided(
                    new,
                    old,
                    format!("{old_name} is superseded by {new_name}, which does not name it"),
                ));
            }
        }
    }
    findings
}

/// In any words and anywhere: a reader of `record` can find `other`.
fn mentions(log: &Log, record: &Record, other: &Record) -> bool {
    let target = log.position(&other.file);
    record.relations.iter().any(|relation| relation.target == target)
        || record.links.iter().any(|link| log.linked(&record.file, &link.destination) == target)
        || citation::find(&record.text).any(|cited| Some(cited.number) == other.number)
        || (!other.name.rest().is_empty() && record.text.contains(&other.name.text))
}

fn circles(log: &Log) -> Vec<Finding> {
    let arrows = log
        .successors
        .iter()
        .zip(0..)
        .flat_map(|(successors, old)| successors.iter().map(move |&new| (old, new as u32)));
    let groups = cycles::groups(log.records.len(), arrows.clone());
    let mut circles: BTreeMap<u32, BTreeSet<u32>> = BTreeMap::new();
    for (old, _) in arrows.filter(|&(old, new)| groups[old as usize] == groups[new as usize]) {
        circles.entry(groups[old as usize]).or_default().insert(old);
    }
    let finding = |members: BTreeSet<u32>| {
        let members: Vec<&Record> = members.into_iter().map(|index| &log.records[index as usize]).collect();
        let names = words::list(members.iter().map(|record| record.label()), "and");
        let message =
            format!("{names} {}", if members.len() == 1 { "supersedes itself" } else { "supersede each other" });
        let finding = fault("adr-supersession-cycle", members[0], members[0].status_offset, message, &names);
        Finding { members: members.iter().map(|record| record.file.clone()).collect(), ..finding }
    };
    circles.into_values().map(finding).collect()
}

/// How the command line names `record`.
fn argument(log: &Log, record: &Record) -> String {
    record
        .number
        .filter(|&number| log.numbered(number).count() == 1)
        .map_or_else(|| record.file.to_string(), |number| number.to_string())
}

fn is_madr(record: &Record) -> bool {
    ["Decision Outcome", "Considered Options"].iter().any(|section| record.text.contains(section))
}
