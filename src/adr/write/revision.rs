//! One command's changes to a log, gathered so that all of them are written or none.

use anyhow::{Result, bail, ensure};
use jiff::civil::Date;

use crate::adr::fields::Outline;
use crate::adr::relations::RelationKind;
use crate::adr::vocabulary::{self, Key};
use crate::adr::write::edit::{self, Target};
use crate::adr::write::{Habits, Wording};
use crate::adr::{Drafts, Log, Record, Status};
use crate::model::path::RepoPath;
use crate::model::tree::Tree;

pub struct Revision<'a> {
    log: &'a Log,
    /// Gives a file's exact text.
    read: &'a dyn Fn(&str) -> Result<String>,
    drafts: Drafts,
    /// The date of a step that a history gains.
    today: Date,
    /// What each edited record must read as in the end.
    statuses: Vec<(RepoPath, Status)>,
}

impl<'a> Revision<'a> {
    /// `log` already holds the records in `drafts`.
    pub fn new(log: &'a Log, drafts: Drafts, read: &'a dyn Fn(&str) -> Result<String>, today: Date) -> Self {
        Self { log, read, drafts, today, statuses: Vec::new() }
    }

    /// Accepting a record also supersedes those that it says it supersedes.
    pub fn set_status(&mut self, record: &Record, wording: &Wording) -> Result<()> {
        let successors = self.log.successors(record);
        if let (Some(successor), false) = (successors.first(), wording.status == Status::Superseded) {
            bail!("{} is superseded by {}; remove the links between the two first", record.label(), successor.label());
        }
        let replaced = self.log.related(record, RelationKind::Supersedes);
        if let Some(old) = replaced
            .filter(|_| wording.status.is_untaken())
            .find(|old| self.names(old, RelationKind::SupersededBy, record))
        {
            bail!("{} has superseded {}; remove the links between the two first", record.label(), old.label());
        }
        if record.status != wording.status || wording.typed.is_some() {
            let today = Some(self.today);
            self.edit(record, |text, habits| edit::set_status(text, wording, habits, today))?;
            self.statuses.push((record.file.clone(), wording.status));
        }
        match wording.status {
            Status::Accepted => {
                self.log.related(record, RelationKind::Supersedes).try_for_each(|old| self.mark_superseded(old, record))
            }
            Status::Superseded => successors.into_iter().try_for_each(|new| self.mark_superseded(record, new)),
            _ => Ok(()),
        }
    }

    /// While `new` is only proposed, `old` stays as it is.
    pub fn supersede(&mut self, new: &Record, old: &Record) -> Result<()> {
        ensure!(new.file != old.file, "{} cannot supersede itself", new.label());
        ensure!(
            !self.log.is_superseded_through(new, old),
            "{} cannot supersede {}, which supersedes it",
            new.label(),
            old.label()
        );
        if !self.names(new, RelationKind::Supersedes, old) {
            self.edit(new, |text, habits| {
                let label = edit::language(&Outline::parse(text), habits).name_of(Key::Supersedes);
                edit::add_link(text, label, &Target::new(&new.file, old))
            })?;
        }
        if new.status.is_untaken() { Ok(()) } else { self.mark_superseded(old, new) }
    }

    pub fn link(&mut self, from: &Record, label: &str, to: &Record, reverse: &str) -> Result<()> {
        ensure!(
            [label, reverse].iter().all(|words| words.contains(char::is_alphanumeric)),
            "a link needs words for both of its directions"
        );
        match (RelationKind::of(label), RelationKind::of(reverse)) {
            (RelationKind::Supersedes, _) | (_, RelationKind::SupersededBy) => return self.supersede(from, to),
            (RelationKind::SupersededBy, _) | (_, RelationKind::Supersedes) => return self.supersede(to, from),
            _ => ensure!(from.file != to.file, "{} cannot be linked to itself", from.label()),
        }
        for (record, label, other) in [(from, label, to), (to, reverse, from)] {
            let target = self.log.position(&other.file);
            if !record
                .relations
                .iter()
                .any(|known| known.target == target && vocabulary::fold(&known.label) == vocabulary::fold(label))
            {
                self.edit(record, |text, _| edit::add_link(text, label, &Target::new(&record.file, other)))?;
            }
        }
        Ok(())
    }

    /// The drafts and the log that they make, once each record is known to read as it was meant to.
    pub fn finish(self, tree: &Tree) -> Result<(Drafts, Log)> {
        let after = self.log.after(tree, &self.drafts)?;
        for (file, status) in &self.statuses {
            let read = after.position(file).map(|index| after.records[index].status);
            ensure!(
                read == Some(*status),
                "{file}: the status is written in a way that archdoc cannot change to {}; edit it by hand",
                status.name()
            );
        }
        Ok((self.drafts, after))
    }

    fn mark_superseded(&mut self, old: &Record, new: &Record) -> Result<()> {
        let (wording, today) = (Wording::of(Status::Superseded), self.today);
        match (self.names(old, RelationKind::SupersededBy, new), old.status) {
            (true, Status::Superseded) => return Ok(()),
            (true, _) => self.edit(old, |text, habits| edit::set_status(text, &wording, habits, Some(today)))?,
            (false, _) => {
                self.edit(old, |text, habits| edit::set_successor(text, &Target::new(&old.file, new), habits, today))?
            }
        }
        self.statuses.push((old.file.clone(), Status::Superseded));
        Ok(())
    }

    fn names(&self, record: &Record, kind: RelationKind, other: &Record) -> bool {
        self.log.related(record, kind).any(|named| named.file == other.file)
    }

    fn edit(&mut self, record: &Record, change: impl FnOnce(&str, &Habits<'_>) -> String) -> Result<()> {
        if let Some(problem) = &record.unreadable {
            bail!("{}:{}: {problem}", record.file, problem.line);
        }
        let text = self.drafts.remove(&record.file).flatten().map_or_else(|| (self.read)(&record.file), Ok)?;
        ensure!(
            text.contains('\n') || !text.contains('\r'),
            "{}: its lines end in CR alone; save it with LF or CRLF",
            record.file
        );
        self.drafts.insert(record.file.clone(), Some(change(&text, &Habits::of(self.log, record.folder()))));
        Ok(())
    }
}
