//! A log and its records.

use jiff::civil::Date;
use serde::Serialize;

use crate::config::Config;
use crate::model::path::RepoPath;
use crate::model::selector::{RecordName, Selector};
use crate::model::tree::Tree;

pub struct Log {
    /// Where the records are, or where the first would go.
    pub dir: RepoPath,
    pub records: Vec<Record>,
}

pub struct Record {
    pub file: RepoPath,
    pub number: Option<u64>,
    pub title: String,
    pub status: Status,
    pub date: Option<Date>,
    /// The code that it says it governs.
    pub governs: Vec<Selector>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Proposed,
    Accepted,
    Rejected,
    Deprecated,
    Superseded,
    Draft,
    Other,
    None,
}

impl Log {
    pub fn read(_tree: &Tree, config: &Config) -> anyhow::Result<Self> {
        Ok(Self { dir: RepoPath::new(config.adr.dir.as_ref().map_or("adr", |dir| dir.as_str())), records: Vec::new() })
    }

    /// The one record with this name, or in plain words why there is not exactly one.
    pub fn find(&self, name: &RecordName) -> Result<&Record, String> {
        let is_named = |record: &&Record| record.number.map(RecordName::Number).as_ref() == Some(name);
        self.records.iter().find(is_named).ok_or_else(|| format!("there is no {name} in {}", self.dir))
    }

    /// The records that supersede `record`.
    pub fn successors(&self, _record: &Record) -> Vec<&Record> {
        Vec::new()
    }

    /// The page that holds the index by default.
    pub fn index_page(&self) -> RepoPath {
        RepoPath::new(&crate::model::path::child(&self.dir, "README.md"))
    }
}

impl Record {
    /// `ADR 7`, or the title of a record without a number.
    pub fn label(&self) -> String {
        self.number.map_or_else(|| self.title.clone(), |number| format!("ADR {number}"))
    }
}

impl Status {
    /// Nothing should rest on such a decision.
    pub fn is_dead(self) -> bool {
        matches!(self, Self::Rejected | Self::Deprecated | Self::Superseded)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Proposed => "proposed",
            Self::Accepted => "accepted",
            Self::Rejected => "rejected",
            Self::Deprecated => "deprecated",
            Self::Superseded => "superseded",
            Self::Draft => "draft",
            Self::Other => "other",
            Self::None => "none",
        }
    }
}
