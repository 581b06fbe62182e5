//! What `check` found, and one printer for each format.

pub mod github;
pub mod human;
pub mod sarif;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::model::finding::{Finding, Section};
use crate::model::language::Language;

#[derive(Default, Serialize)]
pub struct Report {
    pub findings: Vec<Finding>,
    pub checked: Checked,
}

/// What was examined. Green means no more than this.
#[derive(Default, Serialize)]
pub struct Checked {
    pub sections: Vec<Section>,
    /// Production source files.
    pub files: usize,
    pub test_files: usize,
    pub languages: BTreeMap<Language, usize>,
    pub imports: usize,
    pub rings: Vec<String>,
    pub rules: Vec<String>,
    pub pages: usize,
    pub regions: usize,
    pub records: usize,
    pub prose_pages: usize,
    pub references: usize,
    /// Violations that an exception excuses.
    pub excepted: usize,
    /// Findings that the baseline excuses.
    pub baselined: usize,
}

impl Report {
    pub fn errors(&self) -> usize {
        self.findings.iter().filter(|finding| finding.is_error()).count()
    }
}

/// A finding's message with all that explains it, as plain lines.
fn full_text(finding: &Finding) -> String {
    let parts = [&finding.message].into_iter().chain(&finding.notes).chain(&finding.diff).chain(&finding.help);
    parts.map(|part| part.trim_end()).collect::<Vec<_>>().join("\n")
}
