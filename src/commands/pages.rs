//! The one routine that both writes the pages and checks them.

use anyhow::{Context, Result};
use rayon::prelude::*;

use crate::adr::{self, Log};
use crate::commands::Project;
use crate::config::RegionKind;
use crate::host::console;
use crate::host::root::Change;
use crate::model::finding::Finding;
use crate::model::path::RepoPath;
use crate::model::tree::Unreadable;
use crate::model::{regions, words};
use crate::render::pages::{self, Architecture, Fault, Updated};
use crate::render::report::human;
use crate::render::templates::Templates;
use crate::render::{decisions, diff};

/// A page as it is and as it should be.
pub struct Page {
    pub path: RepoPath,
    /// `None` if it does not exist yet.
    pub current: Option<String>,
    /// Or the finding that keeps it from being updated.
    pub updated: Result<Updated, Box<Finding>>,
}

/// Every page of the config, with all its regions.
pub fn plan(project: &Project, architecture: &Architecture<'_>) -> Result<Vec<Page>> {
    console::progress("Rendering the pages");
    let plan = |(page, wanted): (RepoPath, Vec<RegionKind>)| {
        let body = |kind, current: &str| architecture.region(kind, &page, current).map(Some);
        Page::new(project, architecture.templates, &page, &wanted, true, body)
    };
    let pages: Vec<Result<Page>> =
        project.config.pages(&architecture.log.index_page()).into_par_iter().map(plan).collect();
    pages.into_iter().collect()
}

/// The changes that bring each index of decisions up to `log`. They refresh a region that exists, or create a
/// page that holds nothing else. No graph is built.
pub fn refresh_index(project: &Project, log: &Log) -> Result<Vec<Change>> {
    let templates = project.templates()?;
    let mut changes = Vec::new();
    for (page, wanted) in project.config.pages(&log.index_page()) {
        if !project.tree.exists(&page) && wanted != [RegionKind::Decisions] {
            continue;
        }
        let body = |kind, _: &str| {
            (kind == RegionKind::Decisions)
                .then(|| decisions::region(log, &project.config, &page, &templates))
                .transpose()
        };
        let page = Page::new(project, &templates, &page, &wanted, false, body)?;
        match &page.updated {
            Err(fault) if wanted.contains(&RegionKind::Decisions) => return Err(refusal(fault)),
            _ => changes.extend(page.change()),
        }
    }
    Ok(changes)
}

/// Prints the records that cannot be read, and tells whether there are any. Then no page may be written.
pub fn report_unreadable_records(project: &Project, log: &Log) -> Result<bool> {
    let faults = adr::unreadable(log);
    if !faults.is_empty() {
        console::print(&faults.iter().map(|fault| human::describe(fault, &project.tree, false)).collect::<String>())?;
        console::hint("Nothing was written, since the index of decisions would be wrong.");
    }
    Ok(!faults.is_empty())
}

/// The error with which a command leaves a page alone.
pub fn refusal(fault: &Finding) -> anyhow::Error {
    let help = fault.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
    anyhow::anyhow!("{}:{}: {}{help}", fault.path, fault.line, fault.message)
}

impl Page {
    fn new(
        project: &Project,
        templates: &Templates,
        path: &RepoPath,
        wanted: &[RegionKind],
        may_append: bool,
        body: impl Fn(RegionKind, &str) -> Result<Option<String>>,
    ) -> Result<Self> {
        let current = match project.root.read_exact(path) {
            Ok(current) => current,
            Err(error) => {
                let line = error.downcast_ref::<Unreadable>().map_or(1, |problem| problem.line);
                let fault = Finding::error(
                    "unreadable-page",
                    path,
                    line,
                    format!("the page cannot be read: {}", error.root_cause()),
                );
                return Ok(Self { path: path.clone(), current: None, updated: Err(fault.into()) });
            }
        };
        let updated = match &current {
            Some(text) => pages::update(text, if may_append { wanted } else { &[] }, body),
            None => pages::update(&pages::opening(&project.config, templates, wanted)?, wanted, body),
        };
        let updated = updated.with_context(|| format!("cannot update {path}"))?;
        Ok(Self { path: path.clone(), current, updated: updated.map_err(|fault| explain(path, fault).into()) })
    }

    /// `None` if the page is current, or cannot be updated.
    pub fn change(&self) -> Option<Change> {
        let text = &self.updated.as_ref().ok()?.text;
        (self.current.as_ref() != Some(text)).then(|| Change::write(&self.path, text.as_str()))
    }

    /// `None` if the page is current.
    pub fn finding(&self) -> Option<Finding> {
        let (path, updated) = match &self.updated {
            Ok(updated) => (&self.path, updated),
            Err(fault) => return Some(Finding::clone(fault)),
        };
        let named = |kinds: Vec<RegionKind>| {
            let names = words::list(kinds.iter().map(|kind| format!("`{}`", kind.name())), "and");
            format!("the {} {names}", if kinds.len() == 1 { "region" } else { "regions" })
        };
        let finding = match (&self.current, updated.stale.first()) {
            (None, _) => Finding::error("missing-page", path, 1, format!("the page `{path}` does not exist")),
            (Some(_), _) if !updated.appended.is_empty() => {
                Finding::error("missing-region", path, 1, format!("`{path}` lacks {}", named(updated.appended.clone())))
            }
            (Some(_), Some(&(_, line))) => {
                let stale = named(updated.stale.iter().map(|(kind, _)| *kind).collect());
                Finding::error("stale-page", path, line, format!("`{path}` is out of date in {stale}"))
            }
            (Some(_), None) => return None,
        };
        let diff = diff::unified(path, self.current.as_deref().unwrap_or_default(), &updated.text);
        Some(Finding { diff: Some(diff), ..finding.with_help("run `archdoc generate`, and commit the result") })
    }
}

fn explain(page: &str, fault: Fault) -> Finding {
    match fault {
        Fault::Markers(problem) => Finding::error("broken-region", page, problem.line, problem.reason)
            .with_help("mend the markers, then run `archdoc generate`"),
        Fault::Unmarked(kind, line) => {
            let (name, begin) = (kind.name(), regions::begin(kind.name()));
            Finding::error(
                "missing-region",
                page,
                line,
                format!("this looks like the region `{name}` without its markers, so nothing keeps it true"),
            )
            .with_help(format!(
                "put `{begin}` and `{}` around it, or delete it; then run `archdoc generate`",
                regions::END
            ))
        }
    }
}
