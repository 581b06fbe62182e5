//! Verifies hand-written text: its links, paths, folder trees and pinned symbols.

use crate::adr::Log;
use crate::config::Config;
use crate::model::finding::Finding;
use crate::model::tree::{FileId, Tree, Unreadable};

/// What a source file defines: each name, with the type that owns it.
pub type Definitions<'a> = &'a (dyn Fn(FileId) -> Result<Vec<(Option<String>, String)>, Unreadable> + Sync);

#[derive(Default)]
pub struct Verified {
    pub findings: Vec<Finding>,
    pub pages: usize,
    pub references: usize,
}

pub fn check(_tree: &Tree, _config: &Config, _log: &Log, _definitions: Definitions<'_>) -> Verified {
    Verified::default()
}
