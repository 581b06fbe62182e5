//! Runs the sections of `check`, and applies the baseline to what they find.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use rayon::prelude::*;

use crate::adr::{self, Log};
use crate::commands::citations::{self, Citations};
use crate::commands::{Project, Survey, page_lints, pages};
use crate::host::console;
use crate::lang::{self, Sources};
use crate::model::baseline::{self, Baseline};
use crate::model::finding::{Entry, Finding, Section};
use crate::model::language::Language;
use crate::model::tree::FileId;
use crate::prose;
use crate::render::report::{Checked, Report};
use crate::rules::{self, Owner, Standing};

pub struct Examination {
    pub report: Report,
    /// There if the rules or the pages were examined.
    pub survey: Option<Survey>,
    /// The baseline's entries that excuse nothing any more, sorted.
    pub paid: Vec<Entry>,
}

/// `sections` are examined under `baseline`, which must not have been used before.
pub fn examine(project: &Project, baseline: &Baseline, sections: &[Section]) -> Result<Examination> {
    let has = |section| sections.contains(&section);
    let config = &project.config;
    let cites_records = Owner::all(config).any(|owner| !owner.decisions(config).is_empty());
    let log = (sections != [Section::Rules] || cites_records).then(|| project.log()).transpose()?;
    let cited_log = log.as_ref().filter(|log| has(Section::Adr) && !log.records.is_empty());

    let citations = Citations::default();
    let seen: Vec<AtomicBool> =
        cited_log.iter().flat_map(|_| project.tree.paths()).map(|_| AtomicBool::new(false)).collect();
    let watch = |file: FileId, text: &str| {
        if cited_log.is_some()
            && !seen[file.0 as usize].swap(true, Ordering::Relaxed)
            && !config.excludes(project.tree.path(file))
        {
            citations.watch(file, text);
        }
    };
    let survey = (has(Section::Rules) || has(Section::Pages))
        .then(|| Survey::judge(project, project.graph_watched(config.judges_tests(), &watch), baseline));
    if cited_log.is_some() {
        show_unseen(project, &seen, &watch);
    }

    let mut report =
        Report { findings: Vec::new(), checked: Checked { sections: sections.to_vec(), ..Checked::default() } };
    if let Some(survey) = &survey {
        add_rules(&mut report, project, survey, log.as_ref());
    }
    let unreadable_records = log.as_ref().map(adr::unreadable).unwrap_or_default();
    let is_log_complete = unreadable_records.is_empty();
    if let (Some(survey), Some(log), true) = (&survey, &log, has(Section::Pages) && is_log_complete) {
        add_pages(&mut report, project, survey, log)?;
    }
    if !has(Section::Adr) && (has(Section::Pages) || (has(Section::Rules) && cites_records)) {
        report.findings.extend(unreadable_records);
    }
    if let Some(log) = log.as_ref().filter(|_| has(Section::Adr)) {
        console::progress("Checking the decisions");
        report.checked.records = log.records.len();
        report.findings.extend(adr::lint(log, &project.tree, config));
        report.findings.extend(citations.findings(&project.tree, log));
    }
    if let Some(log) = log.as_ref().filter(|_| has(Section::Prose)) {
        add_prose(&mut report, project, log);
    }

    let before = report.findings.len();
    report.findings.retain(|finding| !baseline.excuses_finding(finding));
    report.checked.baselined += before - report.findings.len();
    // What an unread file imports is not known, so nor is what has been fixed.
    let is_complete = survey.as_ref().is_none_or(|survey| survey.verdict.is_complete(&survey.graph));
    // Nor does a rule with a typo, or a page that cannot be read, show that anything was fixed.
    let doubts: Vec<&Finding> = report
        .findings
        .iter()
        .filter(|finding| ["empty-selector", "unreadable-page"].contains(&finding.code))
        .collect();
    let is_known = |entry: &Entry| {
        has(entry.section)
            && !doubts.iter().any(|doubt| doubt.rule.as_ref() == Some(&entry.rule) || doubt.path == entry.path)
            && (is_complete || entry.section != Section::Rules)
            && (is_log_complete || entry.section != Section::Adr)
    };
    let paid: Vec<(&Entry, u32)> = baseline.unused().filter(|(entry, _)| is_known(entry)).collect();
    report.findings.extend(paid.iter().map(|(entry, line)| paid_entry(entry, *line)));
    Ok(Examination { report, survey, paid: paid.into_iter().map(|(entry, _)| entry.clone()).collect() })
}

/// Shows `watch` the source files that the graph had no need to read, such as tests.
fn show_unseen(project: &Project, seen: &[AtomicBool], watch: &(dyn Fn(FileId, &str) + Sync)) {
    let sources = Sources::new(&project.tree, &project.config, true, watch);
    let unseen = sources
        .files()
        .filter(|(file, path)| Language::of(path).is_some() && !seen[file.0 as usize].load(Ordering::Relaxed));
    // A file that cannot be read is the rules' to report, where it matters to them.
    unseen.collect::<Vec<_>>().into_par_iter().for_each(|(file, _)| drop(sources.read(file, |_| Ok(()))));
}

fn add_rules(report: &mut Report, project: &Project, survey: &Survey, log: Option<&Log>) {
    let (Survey { graph, verdict }, config) = (survey, &project.config);
    let checked = &mut report.checked;
    for source in graph.production() {
        *checked.languages.entry(source.language).or_default() += 1;
        checked.files += 1;
    }
    checked.test_files = graph.sources.len() - checked.files;
    checked.imports = graph.sources.iter().map(|source| source.imports(source.is_test).count()).sum();
    if !checked.sections.contains(&Section::Rules) {
        // Pages made from a graph with holes prove nothing.
        return report.findings.extend(graph.unreadable.iter().map(|(file, problem)| rules::unreadable(file, problem)));
    }
    checked.rings = config.rings.iter().map(|ring| ring.name.clone()).collect();
    checked.rules = config.rules.iter().map(|rule| rule.name.clone()).collect();
    for violation in &verdict.violations {
        checked.excepted += usize::from(matches!(violation.standing, Standing::Excepted(_)));
        checked.baselined += usize::from(violation.standing == Standing::Baselined);
    }
    let cite = |owner: Owner| {
        let records = owner.decisions(config).iter().filter_map(|name| log?.find(name).ok());
        records.map(|record| format!("decided in {}, \"{}\": {}", record.label(), record.title, record.file)).collect()
    };
    report.findings.extend(rules::graph_findings(&project.tree, &project.config, graph));
    report.findings.extend(verdict.faults.iter().cloned());
    report.findings.extend(log.into_iter().flat_map(|log| citations::in_config(config, log)));
    report.findings.extend(rules::violation_findings(config, graph, verdict, cite));
}

fn add_pages(report: &mut Report, project: &Project, survey: &Survey, log: &Log) -> Result<()> {
    if !survey.graph.unreadable.is_empty() {
        return Ok(());
    }
    let templates = project.templates()?;
    let architecture = survey.architecture(project, log, &templates);
    let has_violations = survey.verdict.violations.iter().any(|violation| violation.standing == Standing::Open);
    let planned = pages::plan(project, &architecture)?;
    report.findings.extend(page_lints::stray_regions(project, &planned));
    for page in planned {
        report.checked.pages += 1;
        report.checked.regions += page.updated.as_ref().map_or(0, |updated| updated.regions);
        report.findings.extend(page.finding().map(|finding| {
            match has_violations && finding.code == "stale-page" {
                true => finding
                    .with_help("fix the broken rules first; if the page is still out of date, run `archdoc generate`"),
                false => finding,
            }
        }));
    }
    report.findings.extend(page_lints::idle_descriptions(&architecture));
    Ok(())
}

fn add_prose(report: &mut Report, project: &Project, log: &Log) {
    console::progress("Checking the prose");
    let definitions =
        |file| Ok(lang::symbols(&project.tree, file)?.into_iter().map(|symbol| (symbol.owner, symbol.name)).collect());
    let verified = prose::check(&project.tree, &project.config, log, &definitions);
    (report.checked.prose_pages, report.checked.references) = (verified.pages, verified.references);
    report.findings.extend(verified.findings);
}

fn paid_entry(entry: &Entry, line: u32) -> Finding {
    let what = if entry.target.is_empty() {
        format!("`{}`", entry.path)
    } else {
        format!("`{}` and `{}`", entry.path, entry.target)
    };
    Finding::error(
        "unused-baseline-entry",
        baseline::FILE_NAME,
        line,
        format!("the entry for {what} excuses nothing any more"),
    )
    .with_rule(&entry.rule)
    .with_help("run `archdoc generate`, which drops it, so that the fault cannot come back")
}
