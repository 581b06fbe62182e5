//! `archdoc generate`.

use anyhow::Result;

use crate::adr::Log;
use crate::commands::examination::examine;
use crate::commands::{Outcome, Project, Survey, baseline, pages};
use crate::host::console;
use crate::host::root::{Change, Root};
use crate::model::finding::Section;
use crate::model::words;
use crate::render::terminal::safe;
use crate::rules::Standing;

/// Rewrite the generated regions of the pages, and drop the baseline entries that are fixed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  archdoc generate")]
pub struct Arguments {}

pub fn run(start: &Root, _: &Arguments) -> Result<Outcome> {
    let root = start.find()?;
    let _lock = root.lock()?;
    let project = Project::open_configured(root)?;
    let known = project.baseline()?;
    let is_baselined = |section: &Section| known.entries().any(|entry| entry.section == *section);
    let sections: Vec<Section> =
        [Section::Rules].into_iter().chain([Section::Adr, Section::Prose].into_iter().filter(is_baselined)).collect();
    let examination = examine(&project, &known, &sections)?;
    let Some(survey) = baseline::complete_survey(&project, &examination)? else {
        return Ok(Outcome::Findings);
    };

    let log = project.log()?;
    if pages::report_unreadable_records(&project, &log)? {
        return Ok(Outcome::Findings);
    }

    let mut changes = page_changes(&project, survey, &log)?;
    changes.extend(baseline::change(&project, &examination.paid, &[])?);
    project.root.apply(&changes)?;
    console::print(&changes.iter().map(|change| format!("{}\n", safe(&change.path))).collect::<String>())?;
    if changes.is_empty() {
        console::hint("The pages are up to date.");
    }
    if !examination.paid.is_empty() {
        console::hint(&format!("Dropped {} from the baseline.", words::count(examination.paid.len(), "fixed entry")));
    }
    if survey.verdict.violations.iter().any(|violation| violation.standing == Standing::Open) {
        console::hint("Some rules are broken, and the pages say so. `archdoc check` shows where.");
    }
    Ok(Outcome::Clean)
}

/// The changes that bring every page up to date. One page that needs a person's help stops them all.
fn page_changes(project: &Project, survey: &Survey, log: &Log) -> Result<Vec<Change>> {
    let templates = project.templates()?;
    let pages = pages::plan(project, &survey.architecture(project, log, &templates))?;
    match pages.iter().find_map(|page| page.updated.as_ref().err()) {
        Some(fault) => Err(pages::refusal(fault)),
        None => Ok(pages.iter().filter_map(pages::Page::change).collect()),
    }
}
