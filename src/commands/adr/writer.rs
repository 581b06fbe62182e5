//! What the commands that change the log share.

use std::env;

use anyhow::{Context, Result, anyhow};
use jiff::civil::Date;

use crate::adr::write::Revision;
use crate::adr::{self, Drafts, Log, Record};
use crate::commands::{Project, pages};
use crate::host::root::{Change, Lock, Root};
use crate::host::{clock, console};
use crate::render::terminal;

/// The project and its log, which no other archdoc changes while this lives.
pub struct Writer {
    pub project: Project,
    pub log: Log,
    _lock: Lock,
}

impl Writer {
    pub fn open(start: &Root) -> Result<Self> {
        let root = start.find()?;
        let lock = root.lock()?;
        let project = Project::open(root)?;
        Ok(Self { log: project.log()?, project, _lock: lock })
    }

    pub fn read(&self, file: &str) -> Result<String> {
        self.project.root.read_exact(file)?.with_context(|| format!("{file} is gone"))
    }

    /// Makes `edit` to `log`, which already holds `drafts`, and writes it all with the index. Returns the changed files.
    pub fn revise(
        &self,
        log: &Log,
        drafts: Drafts,
        edit: impl FnOnce(&mut Revision<'_>) -> Result<()>,
    ) -> Result<Vec<Change>> {
        let read = |file: &str| self.read(file);
        let mut revision = Revision::new(log, drafts, &read, today()?);
        edit(&mut revision)?;
        let (drafts, after) = revision.finish(&self.project.tree)?;
        let mut changes: Vec<Change> = drafts
            .into_iter()
            .map(|(path, text)| Change { path, bytes: text.map(String::into_bytes), origin: None })
            .collect();
        changes.extend(pages::refresh_index(&self.project, &after)?);
        self.project.root.apply(&changes)?;
        Ok(changes)
    }
}

pub fn find<'a>(log: &'a Log, written: &str) -> Result<&'a Record> {
    log.find(&written.parse()?).map_err(|cause| anyhow!(cause))
}

/// Or the date in `ADR_DATE`.
pub fn today() -> Result<Date> {
    match env::var("ADR_DATE").ok().filter(|written| !written.trim().is_empty()) {
        Some(written) => {
            adr::read_date(&written).with_context(|| format!("ADR_DATE is `{written}`; write it as YYYY-MM-DD"))
        }
        None => Ok(clock::local_day()),
    }
}

/// Prints the path of each file that was written.
pub fn report(changes: &[Change]) -> Result<()> {
    if changes.is_empty() {
        console::hint("Nothing to change.");
    }
    let written = changes.iter().filter(|change| change.bytes.is_some());
    console::print(&written.map(|change| format!("{}\n", terminal::safe(&change.path))).collect::<String>())
}
