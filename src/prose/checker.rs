//! What the checks of all pages share, and the verdict that each gives.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::config::Config;
use crate::model::finding::Severity;
use crate::model::tree::{FileId, Tree, Unreadable};
use crate::prose::Definitions;
use crate::prose::anchors::Anchors;
use crate::prose::index::Index;
use crate::prose::page::Page;
use crate::prose::repository::Repository;
use crate::prose::sites::Sites;

pub struct Checker<'a> {
    pub tree: &'a Tree,
    pub index: Index<'a>,
    pub sites: Sites<'a>,
    config: &'a Config,
    read_definitions: Definitions<'a>,
    repository: OnceLock<Option<Repository>>,
    anchors: Memo<Anchors>,
    definitions: Memo<Vec<(Option<String>, String)>>,
    line_counts: Memo<usize>,
}

pub enum Verdict {
    /// It says nothing about the project, or nothing that can be known.
    NoClaim,
    Alive,
    Dead(Fault),
}

pub struct Fault {
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    /// The reference as the baseline records it.
    pub target: String,
    pub help: Option<String>,
}

pub type Shared<T> = Result<Arc<T>, Unreadable>;

impl<'a> Checker<'a> {
    pub fn new(tree: &'a Tree, config: &'a Config, read_definitions: Definitions<'a>) -> Self {
        Self {
            tree,
            index: Index::new(tree),
            sites: Sites::new(tree),
            config,
            read_definitions,
            repository: OnceLock::new(),
            anchors: Memo::new(),
            definitions: Memo::new(),
            line_counts: Memo::new(),
        }
    }

    pub fn repository(&self) -> Option<&Repository> {
        self.repository.get_or_init(|| Repository::find(self.tree, self.config)).as_ref()
    }

    pub fn text(&self, page: FileId) -> Result<String, Unreadable> {
        // With CR alone a page would be one line, which one comment would silence.
        self.tree.with_text(page, |text| if text.contains('\n') { text.to_owned() } else { text.replace('\r', "\n") })
    }

    pub fn anchors(&self, file: FileId) -> Shared<Anchors> {
        self.anchors.get(file, || Ok(Page::read(self.tree.path(file), &self.text(file)?).anchors))
    }

    /// Saves reading `page` again for the links that lead to it.
    pub fn remember_anchors(&self, page: &Page<'_>) {
        if let Some(file) = self.tree.file(page.path) {
            self.anchors.values().insert(file, Ok(page.anchors.clone()));
        }
    }

    pub fn definitions(&self, file: FileId) -> Shared<Vec<(Option<String>, String)>> {
        self.definitions.get(file, || (self.read_definitions)(file).map(Arc::new))
    }

    pub fn line_count(&self, file: FileId) -> Shared<usize> {
        self.line_counts.get(file, || self.tree.with_text(file, |text| Arc::new(text.lines().count())))
    }

    /// Whether git would leave `path` out, be it a file or a folder.
    pub fn is_ignored(&self, path: &str) -> bool {
        !path.is_empty() && (self.tree.is_ignored(path, false) || self.tree.is_ignored(path, true))
    }
}

impl Verdict {
    pub fn error(code: &'static str, target: &str, message: String, help: Option<String>) -> Self {
        Self::Dead(Fault { code, severity: Severity::Error, message, target: target.to_owned(), help })
    }

    /// The same verdict, for a reference that might not have been meant as a claim.
    pub fn softened(self) -> Self {
        match self {
            Self::Dead(fault) => Self::Dead(Fault { severity: Severity::Warning, ..fault }),
            other => other,
        }
    }
}

/// One value for each file. No lock is held while a value is computed, so two threads may both compute it.
struct Memo<T>(Mutex<FxHashMap<FileId, Shared<T>>>);

impl<T> Memo<T> {
    fn new() -> Self {
        Self(Mutex::default())
    }

    fn get(&self, file: FileId, compute: impl FnOnce() -> Shared<T>) -> Shared<T> {
        if let Some(known) = self.values().get(&file) {
            return known.clone();
        }
        let value = compute();
        self.values().insert(file, value.clone());
        value
    }

    fn values(&self) -> MutexGuard<'_, FxHashMap<FileId, Shared<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
