//! The decision log: finds, reads, checks and edits records in whatever dialect a team writes.

pub mod citation;
mod date;
mod destination;
mod document;
mod fields;
mod languages;
mod locate;
mod log;
mod name;
mod record;
mod relations;
mod status;
mod title;
mod vocabulary;

pub use log::{Drafts, Log};
pub use name::slug;
pub use record::Record;
pub use relations::{Relation, RelationKind};
pub use status::Status;
pub use title::for_heading;

/// The faults in the log.
pub fn lint(
    _log: &Log,
    _tree: &crate::model::tree::Tree,
    _config: &crate::config::Config,
) -> Vec<crate::model::finding::Finding> {
    Vec::new()
}
