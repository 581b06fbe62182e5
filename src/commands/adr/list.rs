//! `archdoc adr list`.

use std::fmt::Write;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::adr::{Log, Record, RelationKind, Status};
use crate::commands::{Outcome, Project};
use crate::host::console;
use crate::host::root::Root;
use crate::model::path;
use crate::render::terminal;

/// List the records
#[derive(clap::Args)]
#[command(after_help = "Example:\n  archdoc adr list --status accepted postgres")]
pub struct Arguments {
    /// Only records that hold all of these words, whatever their letter case and accents
    #[arg(value_name = "TEXT")]
    words: Vec<String>,
    /// Only records with one of these statuses
    #[arg(long, value_delimiter = ',', ignore_case = true, value_parser = PossibleValuesParser::new(Status::ALL.map(Status::name)))]
    status: Vec<String>,
    /// How to print them
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Human,
    Json,
}

pub fn run(start: &Root, arguments: &Arguments) -> Result<Outcome> {
    let log = Project::open(start.find()?)?.log()?;
    let has_status = |record: &&Record| {
        arguments.status.is_empty()
            || arguments.status.iter().any(|name| name.eq_ignore_ascii_case(record.status.name()))
    };
    let records: Vec<&Record> =
        log.records.iter().filter(has_status).filter(|record| record.holds(&arguments.words)).collect();
    match arguments.format {
        Format::Human => console::print(&table(&log, &records))?,
        Format::Json => console::print_json(&records.iter().map(|record| as_json(&log, record)).collect::<Vec<_>>())?,
    }
    // Also for records that the filter left out: what is unknown might have matched.
    let mut doubts: IndexMap<&str, Vec<String>> = IndexMap::new();
    for record in &log.records {
        for doubt in record.unreadable.iter().chain(&record.doubts) {
            doubts.entry(&doubt.reason).or_default().push(format!("{}:{}", record.file, doubt.line));
        }
    }
    for (reason, places) in doubts {
        let more = if places.len() > 1 { format!(" (and in {} more)", places.len() - 1) } else { String::new() };
        console::hint(&terminal::safe(&format!("warning: {}: {reason}{more}", places[0])));
    }
    for (file, _) in log.unread_files() {
        console::hint(&terminal::safe(&format!("warning: {file} is not listed, since only Markdown records are read")));
    }
    if log.records.is_empty() {
        console::hint(&format!(
            "There are no records in {}. If they are elsewhere, set `adr.dir` in archdoc.yaml.",
            log.dir
        ));
    }
    Ok(Outcome::Clean)
}

fn table(log: &Log, records: &[&Record]) -> String {
    let number = |record: &Record| record.number.map(|number| number.to_string()).unwrap_or_default();
    let width = records.iter().map(|record| number(record).len()).max().unwrap_or(0);
    let mut text = String::new();
    for record in records {
        let date = record.date.map_or_else(|| "-".to_owned(), |date| date.to_string());
        let folder = path::child(path::below(record.folder(), &log.dir).unwrap_or_default(), "");
        let lead = if width == 0 { String::new() } else { format!("{:>width$}  ", number(record)) };
        let place = if folder.is_empty() { folder } else { format!("  ({folder})") };
        let line = format!("{lead}{:10}  {date:10}  {}{place}", record.status.name(), record.title);
        let _ = writeln!(text, "{}", terminal::safe(&line));
    }
    text
}

fn as_json(log: &Log, record: &Record) -> Value {
    json!({
        "file": record.file,
        "number": record.number,
        "title": record.title,
        "status": record.status,
        "status_text": record.status_text,
        "date": record.date,
        "supersedes": log.related(record, RelationKind::Supersedes).map(|old| &old.file).collect::<Vec<_>>(),
        "superseded_by": log.successors(record).iter().map(|new| &new.file).collect::<Vec<_>>(),
        "governs": record.governs.iter().map(ToString::to_string).collect::<Vec<_>>(),
        "notes": record.unreadable.iter().chain(&record.doubts).map(ToString::to_string).collect::<Vec<_>>(),
    })
}
