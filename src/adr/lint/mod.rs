//! The faults in a log. A healthy one gives no finding, whatever its dialect.

mod governs;
mod links;
mod placeholders;
mod supersession;

use rayon::prelude::*;

use crate::adr::{Log, Record, Status, locate};
use crate::config::Config;
use crate::model::finding::{Finding, Section};
use crate::model::tree::Tree;
use crate::model::{path, words};

/// The faults in the log.
pub fn lint(log: &Log, tree: &Tree, config: &Config) -> Vec<Finding> {
    let templates = placeholders::Templates::read(log, tree);
    let of_record = |record: &Record| {
        let single = [lost_letters(record), heading(record), placeholders::check(record, &templates)];
        single.into_iter().flatten().chain(links::check(log, tree, record))
    };
    let readable = log.records.par_iter().filter(|record| record.unreadable.is_none());
    let mut findings: Vec<Finding> = readable.flat_map_iter(of_record).collect();
    findings.extend(unreadable(log));
    findings.extend(duplicates(log));
    findings.extend(supersession::check(log));
    findings.extend(governs::check(log, tree, config));
    findings.extend(other_formats(log));
    findings.extend(missing_folder(log, tree, config));
    findings.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
    findings
}

/// The records that cannot be read. While there is one, nothing is known of the index.
pub fn unreadable(log: &Log) -> Vec<Finding> {
    let finding = |record: &Record| {
        let problem = record.unreadable.as_ref()?;
        let message = format!("the record cannot be read: {problem}");
        let finding = Finding::error("adr-unreadable", &record.file, problem.line, message);
        Some(finding.with_help("fix it, or list the file under `exclude` in archdoc.yaml"))
    };
    log.records.iter().filter_map(finding).collect()
}

/// A fault at `offset` in `record`. The baseline knows it by `what`.
fn fault(code: &'static str, record: &Record, offset: usize, message: String, what: &str) -> Finding {
    Finding::error(code, &record.file, record.line_at(offset), message).baselined_as(Section::Adr, what)
}

fn duplicates(log: &Log) -> Vec<Finding> {
    let mut findings = Vec::new();
    for group in log.duplicates() {
        for record in &group[1..] {
            let message =
                format!("{} is also the number of {}", record.label(), path::relative(record.folder(), &group[0].file));
            let offset = record.heading.as_ref().map_or(0, |heading| heading.range.start);
            let finding = fault("adr-duplicate-number", record, offset, message, &record.label());
            findings.push(
                finding
                    .with_target(group[0].file.as_str())
                    .with_help(format!("`archdoc adr renumber {}` gives it the next free number", record.file)),
            );
        }
    }
    findings
}

fn heading(record: &Record) -> Option<Finding> {
    let (stated, digits) = record.heading.as_ref()?.number.clone()?;
    let number = record.number.filter(|number| *number != stated)?;
    let message = format!("the heading has the number {stated}, but the file name has {number}");
    Some(fault("adr-heading-number", record, digits.start, message, &stated.to_string()).with_span(digits))
}

/// Elsewhere in a record a wrong letter harms nothing that archdoc does.
fn lost_letters(record: &Record) -> Option<Finding> {
    let offset = record
        .text
        .find(char::REPLACEMENT_CHARACTER)
        .filter(|_| matches!(record.status, Status::None | Status::Other))?;
    let message = "the file is not UTF-8, so its status may have been missed";
    Some(Finding::warning("adr-encoding", &record.file, record.line_at(offset), message).with_help("save it as UTF-8"))
}

fn other_formats(log: &Log) -> Option<Finding> {
    const MAX_NAMED: usize = 10;
    let files: Vec<String> = log.unread_files().map(|(file, _)| file).collect();
    let names = files.iter().take(MAX_NAMED).map(|file| path::below(file, &log.dir).unwrap_or(file).to_owned());
    let more = (files.len() > MAX_NAMED).then(|| format!("{} more", files.len() - MAX_NAMED));
    let message = format!("only Markdown records are read, which leaves out {}", words::list(names.chain(more), "and"));
    Some(
        Finding::warning("adr-not-markdown", files.first()?, 1, message)
            .with_note("their numbers are never given to a new record"),
    )
}

/// A slip in `adr.dir` would otherwise switch all of this off.
fn missing_folder(log: &Log, tree: &Tree, config: &Config) -> Option<Finding> {
    config.adr.dir.as_ref().filter(|_| log.is_empty())?;
    let found =
        locate::usual_folder(tree, config).filter(|found| *found != log.dir && tree.files_below(found).count() > 1);
    let message = format!("there are no records in `{}`", log.dir);
    match found {
        Some(found) => Some(
            config.finding_at("adr/dir", "adr-no-records", message).with_help(format!("there is a log in `{found}`")),
        ),
        None => tree
            .folder(&log.dir)
            .is_none()
            .then(|| Finding::warning("adr-no-records", crate::config::FILE_NAME, config.line_of("adr/dir"), message)),
    }
}
