//! What the site and the wiki share: which files are published, and how their links and HTML are rewritten.
//!
//! Invariant: a file's content is published only if [`Library`] has admitted it.

mod document;
pub mod html;
mod includes;
mod library;
mod links;
mod names;
pub mod outline;
mod repository;
mod rewrite;

pub use document::{Document, Role};
pub use library::{Library, Listed, Sources};
pub use links::{Link, Medium};
pub use names::Names;
pub use repository::Repository;
pub use rewrite::{Edits, rewrite};

use crate::adr::{Record, Status};
use crate::model::words;

/// What a reader must know before reading a record that no longer holds, as Markdown.
pub fn caution(library: &Library<'_>, record: &Record) -> Option<String> {
    let log = library.architecture.log;
    let successors: Vec<String> =
        log.successors(record).iter().map(|new| library.record_link(&record.file, &new.file)).collect();
    match log.standing(record) {
        Status::Superseded if successors.is_empty() => {
            Some("**Superseded.** This decision no longer holds.".to_owned())
        }
        Status::Superseded => Some(format!("**Superseded** by {}.", words::list(successors, "and"))),
        Status::Deprecated => Some("**Deprecated.** This decision no longer holds.".to_owned()),
        Status::Rejected => Some("**Rejected.** This proposal was not adopted.".to_owned()),
        _ => None,
    }
}
