//! The one type for everything that `check` reports, and the baseline entries that excuse it.

use std::ops::Range;

use serde::Serialize;

use crate::model::path::RepoPath;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// The parts of `check`, as `--only` and the baseline name them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Section {
    Adr,
    Pages,
    Prose,
    Rules,
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// The kind of fault, in kebab case.
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    pub path: RepoPath,
    pub line: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub members: Vec<RepoPath>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// What to do next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    /// The bytes to underline, in the file's decoded text.
    #[serde(skip)]
    pub span: Option<Range<u32>>,
    /// The baseline excuses the finding when it holds all of these. With none, nothing can.
    #[serde(skip)]
    pub entries: Vec<Entry>,
}

/// One line of the baseline. It has no line number, so moving code within a file leaves it alone.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Entry {
    pub section: Section,
    /// A ring's or a rule's name, or else the finding's code.
    pub rule: String,
    pub path: RepoPath,
    pub target: String,
}

impl Section {
    pub const ALL: [Self; 4] = [Self::Rules, Self::Pages, Self::Adr, Self::Prose];

    pub fn name(self) -> &'static str {
        match self {
            Self::Adr => "adr",
            Self::Pages => "pages",
            Self::Prose => "prose",
            Self::Rules => "rules",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|section| section.name() == name)
    }
}

impl Finding {
    pub fn error(code: &'static str, path: &str, line: u32, message: impl Into<String>) -> Self {
        Self {
            code,
            severity: Severity::Error,
            message: message.into(),
            path: RepoPath::new(path),
            line,
            rule: None,
            target: None,
            members: Vec::new(),
            diff: None,
            notes: Vec::new(),
            help: None,
            span: None,
            entries: Vec::new(),
        }
    }

    pub fn warning(code: &'static str, path: &str, line: u32, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, path, line, message) }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn with_rule(self, rule: &str) -> Self {
        Self { rule: Some(rule.to_owned()), ..self }
    }

    pub fn with_target(self, target: impl Into<String>) -> Self {
        Self { target: Some(target.into()), ..self }
    }

    pub fn with_span(self, span: Range<usize>) -> Self {
        Self { span: Some(span.start as u32..span.end as u32), ..self }
    }

    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Lets the baseline excuse this finding, by its code, its file and `what` is wrong there.
    pub fn baselined_as(mut self, section: Section, what: impl Into<String>) -> Self {
        self.entries =
            vec![Entry { section, rule: self.code.to_owned(), path: self.path.clone(), target: what.into() }];
        self
    }
}
