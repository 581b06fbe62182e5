//! One file for each command, and the steps that they share.

pub mod adr;
pub mod baseline;
pub mod check;
pub mod citations;
pub mod completions;
pub mod diff;
pub mod examination;
pub mod explain;
pub mod generate;
pub mod graph;
pub mod init;
pub mod man;
#[cfg(feature = "site")]
pub mod mdbook;
pub mod new_adr;
mod page_lints;
pub mod pages;
mod project;
mod publication;
pub mod schema;
#[cfg(feature = "site")]
pub mod site;
mod survey;
pub mod why;
pub mod wiki;

pub use project::Project;
pub use survey::Survey;

use crate::host::console;
use crate::model::graph::Graph;

pub const EXIT_STATUS: &str = "0 clean (warnings allowed), 1 findings, 2 could not run.";

/// How a command that could run has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Clean,
    Findings,
}

impl Outcome {
    /// Names the files that `graph` lacks, since an answer drawn from it may be incomplete.
    fn of_reading(graph: &Graph) -> Self {
        for (file, problem) in &graph.unreadable {
            console::hint(&format!("error: {file}:{}: could not be read: {problem}", problem.line));
        }
        if graph.unreadable.is_empty() { Self::Clean } else { Self::Findings }
    }
}
