//! `archdoc baseline`.

use anyhow::{Result, ensure};

use crate::commands::examination::{Examination, examine};
use crate::commands::{Outcome, Project, Survey};
use crate::host::console;
use crate::host::root::{Change, Root};
use crate::model::baseline::{self, FILE_NAME};
use crate::model::finding::{Entry, Section};
use crate::model::words::count;
use crate::render::report::human;
use crate::rules::{self, Standing};

/// Record today's findings, so that only new ones fail
#[derive(clap::Args)]
#[command(after_help = "Example:\n  archdoc baseline && archdoc generate")]
pub struct Arguments {
    /// Allow new entries in a baseline that exists
    #[arg(long)]
    grow: bool,
}

pub fn run(start: &Root, arguments: &Arguments) -> Result<Outcome> {
    let root = start.find()?;
    let _lock = root.lock()?;
    let project = Project::open_configured(root)?;
    let examination = examine(&project, &project.baseline()?, &[Section::Rules, Section::Adr, Section::Prose])?;
    if complete_survey(&project, &examination)?.is_none() {
        return Ok(Outcome::Findings);
    }
    let added = open_entries(&project, &examination);
    let exists = project.tree.exists(FILE_NAME);
    ensure!(
        exists || !project.tree.is_ignored(FILE_NAME, false),
        "git ignores {FILE_NAME}; add `!{FILE_NAME}` to .gitignore"
    );
    if exists && !arguments.grow && !added.is_empty() {
        let new = count(added.len(), "new entry");
        console::hint(&format!(
            "{FILE_NAME} only shrinks, and this would add {new}. `archdoc check` shows them: fix them, or pass --grow."
        ));
        return Ok(Outcome::Findings);
    }
    // Even an empty file records that there was nothing to excuse.
    let change =
        change(&project, &examination.paid, &added)?.or_else(|| (!exists).then(|| Change::write(FILE_NAME, "")));
    project.root.apply(change.as_slice())?;
    let (new, paid) = (count(added.len(), "entry"), examination.paid.len());
    console::print(&format!("{FILE_NAME}: {new} added, {paid} dropped\n"))?;
    if added.len() + paid > 0 {
        console::hint("Run `archdoc generate`, so that the pages show the known exceptions.");
    }
    Ok(Outcome::Clean)
}

/// The survey, unless a file could not be read. Then those files are printed, since nothing may be written.
pub fn complete_survey<'a>(project: &Project, examination: &'a Examination) -> Result<Option<&'a Survey>> {
    let unreadable = examination.report.findings.iter().filter(|finding| finding.code == rules::UNREADABLE);
    let described: String = unreadable.map(|finding| human::describe(finding, &project.tree, false)).collect();
    if described.is_empty() {
        return Ok(examination.survey.as_ref());
    }
    console::print(&described)?;
    console::hint("Nothing was written, since imports may be missing.");
    Ok(None)
}

/// The entries that would excuse what `examination` found and the baseline can take, sorted.
pub fn open_entries(project: &Project, examination: &Examination) -> Vec<Entry> {
    let violations = examination.survey.iter().flat_map(|survey| &survey.verdict.violations);
    let open = violations
        .filter(|violation| violation.standing == Standing::Open)
        .map(|violation| violation.entry(&project.config));
    let others = examination
        .report
        .findings
        .iter()
        .filter(|finding| finding.is_error())
        .flat_map(|finding| finding.entries.clone());
    let mut entries: Vec<Entry> = open.chain(others).collect();
    entries.sort_unstable();
    entries.dedup();
    entries
}

/// The baseline without the `paid` entries, which are sorted, and with the `added` ones. `None` if that changes nothing.
/// An emptied file stays, so that adding to it still takes `--grow`.
pub fn change(project: &Project, paid: &[Entry], added: &[Entry]) -> Result<Option<Change>> {
    if paid.is_empty() && added.is_empty() {
        return Ok(None);
    }
    let text = project.root.read_exact(FILE_NAME)?.unwrap_or_default();
    Ok(Some(Change::write(FILE_NAME, baseline::rewrite(&text, |entry| paid.binary_search(entry).is_ok(), added))))
}
