//! Citations of a decision that no longer holds, in code comments and in the config.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use crate::adr::citation::{self, Citation};
use crate::adr::{Log, Record};
use crate::config::Config;
use crate::lang;
use crate::model::finding::Finding;
use crate::model::language::Language;
use crate::model::lines::{Lines, line_around};
use crate::model::tree::{FileId, Tree};
use crate::model::words;
use crate::rules::Owner;

/// Collects the files that may cite a record, while they are read for other ends.
#[derive(Default)]
pub struct Citations {
    /// Each with the numbers that its text has, in comments or not.
    files: Mutex<Vec<(FileId, Vec<u64>)>>,
}

impl Citations {
    pub fn watch(&self, file: FileId, text: &str) {
        let numbers: Vec<u64> = citation::find(text).map(|cited| cited.number).collect();
        if !numbers.is_empty() {
            self.files.lock().unwrap_or_else(PoisonError::into_inner).push((file, numbers));
        }
    }

    /// A warning for each comment in the watched files that cites a missing or dead record.
    pub fn findings(self, tree: &Tree, log: &Log) -> Vec<Finding> {
        // Without a numbered log here, the numbers are those of a log elsewhere.
        if log.records.iter().all(|record| record.number.is_none()) {
            return Vec::new();
        }
        let mut files = self.files.into_inner().unwrap_or_else(PoisonError::into_inner);
        files.retain(|(_, numbers)| numbers.iter().any(|&number| !stands(log, number)));
        files.sort_unstable();
        files.dedup();
        // A file that cannot be read is already a finding of the graph's.
        let in_file = |(file, _): &(FileId, _)| {
            tree.with_text(*file, |text| in_comments(log, tree.path(*file), text)).unwrap_or_default()
        };
        files.par_iter().flat_map_iter(in_file).collect()
    }
}

/// The rings and rules that rest on a record which is missing or no longer holds.
pub fn in_config(config: &Config, log: &Log) -> Vec<Finding> {
    let mut findings = Vec::new();
    for owner in Owner::all(config) {
        for (position, name) in owner.decisions(config).iter().enumerate() {
            let (fault, successors) = match log.find(name) {
                Ok(record) if log.standing(record).is_dead() => {
                    (format!("that is {}", log.standing(record).name()), log.successors(record))
                }
                Ok(_) => continue,
                Err(cause) => (cause, Vec::new()),
            };
            let help = match successors.is_empty() {
                true => "cite a decision that holds, or drop what no longer has a reason".to_owned(),
                false => format!(
                    "see whether it still holds under {}, and cite that",
                    words::list(successors.iter().map(|record| record.label()), "and")
                ),
            };
            let message = format!("`{}` rests on {name}, but {fault}", owner.name(config));
            let finding = config.finding_at(&format!("{}/adr/{position}", owner.key()), "dead-decision", message);
            findings.push(finding.with_rule(owner.name(config)).with_help(help));
        }
    }
    findings
}

/// Where a number is used twice, the comment may mean the record that still stands.
fn stands(log: &Log, number: u64) -> bool {
    log.numbered(number).any(|record| !log.standing(record).is_dead()) || log.has_unread(number)
}

fn in_comments(log: &Log, file: &str, text: &str) -> Vec<Finding> {
    let comments =
        Language::of(file).and_then(|language| lang::support(language).comments(file, text).ok()).unwrap_or_default();
    let is_in_comment = |at: usize| {
        comments.get(comments.partition_point(|comment| comment.end <= at)).is_some_and(|comment| comment.start <= at)
    };
    let cited: Vec<Citation> = citation::find(text).filter(|cited| is_in_comment(cited.range.start)).collect();
    let mut lines = Lines::new(text);
    let mut findings = Vec::new();
    for (index, Citation { number, range, .. }) in
        cited.iter().enumerate().filter(|(_, cited)| !stands(log, cited.number))
    {
        let before = &text[line_around(text, range.start).start..range.start];
        let is_in_address = before.rsplit(char::is_whitespace).next().is_some_and(|word| word.contains("://"));
        let record = log.numbered(*number).next();
        let successors = record.map(|record| log.latest_successors(record)).unwrap_or_default();
        // "ADR 3, superseded by ADR 7" is history, and right.
        let is_successor = |near: &Citation| {
            record.is_some_and(|record| log.numbered(near.number).any(|new| log.is_superseded_through(record, new)))
        };
        let is_close = |near: &&Citation| {
            text[near.range.start.min(range.start)..near.range.start.max(range.start)].matches('\n').nth(1).is_none()
        };
        if is_in_address || cited[index.saturating_sub(2)..].iter().take(5).filter(is_close).any(is_successor) {
            continue;
        }
        let state = match (record, successors.as_slice()) {
            (None, _) => format!("does not exist in {}", log.dir),
            (Some(record), []) => format!("is {}", record.status.name()),
            (Some(_), successors) => {
                format!("is superseded by {}", words::list(successors.iter().map(|new| new.label()), "and"))
            }
        };
        let message = format!("the comment cites ADR {number}, which {state}");
        let finding =
            Finding::warning("adr-citation", file, lines.line_at(range.start), message).with_span(range.clone());
        let see = |finding: Finding, new: &&Record| finding.with_note(format!("see {}: {}", new.file, new.title));
        findings.push(successors.iter().fold(finding.with_target(format!("ADR {number}")), see));
    }
    findings
}
