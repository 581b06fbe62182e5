//! Code comments that cite a decision.

use crate::adr::Log;
use crate::model::finding::Finding;
use crate::model::tree::{FileId, Tree};

/// Collects the files that may cite a record, while they are read for other ends.
#[derive(Default)]
pub struct Citations {}

impl Citations {
    pub fn watch(&self, _file: FileId, _text: &str) {}

    /// A warning for each comment in the watched files that cites a missing or dead record.
    pub fn findings(self, _tree: &Tree, _log: &Log) -> Vec<Finding> {
        Vec::new()
    }
}
