//! The decision log: finds, reads, checks and edits records in whatever dialect a team writes.

pub mod citation;
mod date;
mod dating;
pub mod destination;
mod document;
mod fields;
mod history;
mod languages;
mod lineage;
mod lint;
mod locate;
mod log;
mod name;
mod numbering;
mod recognise;
mod record;
mod relations;
mod status;
mod title;
mod vocabulary;
pub mod write;

pub use date::read as read_date;
pub use lint::{lint, unreadable};
pub use log::{Drafts, Log};
pub use record::Record;
pub use relations::RelationKind;
pub use status::Status;
