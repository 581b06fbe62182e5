//! `archdoc new-adr`.

use anyhow::Result;

use crate::adr::{self, Log};
use crate::commands::{Outcome, Project};
use crate::host::root::{Change, Root};
use crate::host::{clock, console};
use crate::model::path;

/// Create the next decision record
#[derive(clap::Args)]
#[command(after_help = "Example:\n  archdoc new-adr Store carts in SQLite")]
pub struct Arguments {
    /// The decision, in a few words
    #[arg(required = true)]
    title: Vec<String>,
}

pub fn run(start: &Root, arguments: &Arguments) -> Result<Outcome> {
    let root = start.find()?;
    let _lock = root.lock()?;
    let project = Project::open(root)?;
    let change = record(&project, &project.log()?, "adr/default.md", &arguments.title.join(" "), "Proposed")?;
    let line = format!("{}\n", change.path);
    project.root.apply(&[change])?;
    console::print(&line)?;
    Ok(Outcome::Clean)
}

/// The accepted record "Record architecture decisions", for a log that has none.
pub fn first_record(project: &Project, log: &Log) -> Result<Change> {
    record(project, log, "adr/first.md", "Record architecture decisions", "Accepted")
}

fn record(project: &Project, log: &Log, template: &str, title: &str, status: &str) -> Result<Change> {
    let number = log.records.iter().filter_map(|record| record.number).max().unwrap_or(0) + 1;
    let heading = format!("{number}. {}", adr::for_heading(title));
    let values = serde_json::json!({ "heading": heading, "status": status, "date": clock::local_day() });
    let file = path::child(&log.dir, &format!("{number:04}-{}.md", adr::slug(title, "-")));
    Ok(Change::write(&file, project.templates()?.render(template, &values)?))
}
