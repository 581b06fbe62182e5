//! The decision log: finds, reads, checks and edits records in whatever dialect a team writes.

mod log;

pub use log::{Log, Record, Status};

/// The faults in the log.
pub fn lint(
    _log: &Log,
    _tree: &crate::model::tree::Tree,
    _config: &crate::config::Config,
) -> Vec<crate::model::finding::Finding> {
    Vec::new()
}
