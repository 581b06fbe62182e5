//! The decision log.

mod creating;
mod editing;
mod history;
mod index;
mod linting;
mod reading;
mod renumbering;

use serde_json::Value;

use crate::support::{Repo, Run};

/// A record in Nygard's form.
fn nygard(heading: &str, status: &str) -> String {
    format!("# {heading}\n\nDate: 2024-01-31\n\n## Status\n\n{status}\n\n## Context\n\nWhy.\n\n## Decision\n\nWhat.\n")
}

fn listed(repo: &Repo) -> Vec<Value> {
    repo.run(&["adr", "list", "--format", "json"]).exits(0).json().as_array().unwrap().clone()
}

/// One field of each record, as text.
fn column(repo: &Repo, field: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    listed(repo).iter().map(|record| text(&record[field])).collect()
}

/// Runs `new-adr` on 2025-06-07.
fn try_new_adr(repo: &Repo, arguments: &[&str]) -> Run {
    Run::of(repo.command(&["new-adr"]).args(arguments).env("ADR_DATE", "2025-06-07"))
}

/// The path of the new record.
#[track_caller]
fn new_adr(repo: &Repo, arguments: &[&str]) -> String {
    try_new_adr(repo, arguments).exits(0).stdout.trim_end().to_owned()
}
