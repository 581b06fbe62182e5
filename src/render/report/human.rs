//! The report for a terminal, in the style of rustc.

use std::fmt::Write;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use indexmap::IndexMap;

use crate::model::finding::{Finding, Section};
use crate::model::tree::Tree;
use crate::model::words::{count, list};
use crate::model::{lines, path};
use crate::render::diff;
use crate::render::report::{Checked, Report};
use crate::render::terminal::{safe, safe_lines};

/// Up to this many findings are all shown. Of more, each kind shows its first few,
/// and more of them where the kinds are few.
const ALL_UP_TO: usize = 20;
const FEW: usize = 3;
const LONGEST_DIFF: usize = 200;
/// Longer lines are generated, and not worth quoting.
const LONGEST_LINE: usize = 2000;

/// `tree` gives the source lines to quote.
pub fn print(report: &Report, tree: &Tree, show_all: bool) -> String {
    let mut groups: IndexMap<(bool, &str, Option<&str>), Vec<&Finding>> = IndexMap::new();
    for finding in &report.findings {
        groups.entry((!finding.is_error(), finding.code, finding.rule.as_deref())).or_default().push(finding);
    }
    groups.sort_by_key(|(is_warning, ..), _| *is_warning);
    let mut text = String::new();
    let (mut shown, mut table) = (0, String::new());
    for ((is_warning, code, rule), findings) in &groups {
        // Warnings never crowd out the errors.
        let total = if *is_warning { report.findings.len() } else { report.errors() };
        let limit = match () {
            () if show_all || total <= ALL_UP_TO => findings.len(),
            () if shown < ALL_UP_TO => FEW.max(ALL_UP_TO / 2 / groups.len()),
            () => 0,
        };
        for finding in findings.iter().take(limit) {
            text.push_str(&describe(finding, tree, show_all));
            shown += 1;
        }
        let rule = rule.map(|rule| format!(" ({})", safe(rule))).unwrap_or_default();
        let _ = writeln!(table, "{:>7}  {code}{rule}{}", findings.len(), if *is_warning { ", a warning" } else { "" });
    }
    if shown < report.findings.len() {
        let _ = writeln!(
            text,
            "{shown} of {} findings are shown; `archdoc check --all` shows every one. By kind:\n{table}",
            report.findings.len()
        );
    }
    text + &summary(report)
}

/// What was examined, and how it went.
pub fn summary(report: &Report) -> String {
    let (errors, warnings) = (report.errors(), report.findings.len() - report.errors());
    let warnings = (warnings > 0).then(|| count(warnings, "warning"));
    let (style, verdict): (Style, String) = match errors {
        0 => (
            AnsiColor::Green.on_default().bold(),
            warnings.map_or("Passed".to_owned(), |warnings| format!("Passed, with {warnings}")),
        ),
        _ => (
            AnsiColor::Red.on_default().bold(),
            format!("Failed: {}", list([count(errors, "error")].into_iter().chain(warnings), "and")),
        ),
    };
    format!("{}{style}{verdict}.{style:#}\n", safe_lines(&examined(&report.checked)))
}

/// One finding, with the blank line after it.
pub fn describe(finding: &Finding, tree: &Tree, whole_diff: bool) -> String {
    let level = if finding.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(safe(&finding.message)).id(finding.code));
    let file = safe(path::shown(&finding.path));
    group = match quote(finding, tree) {
        Some((line, span)) => {
            let snippet = Snippet::source(line).line_start(finding.line as usize).path(file);
            group.element(snippet.annotation(AnnotationKind::Primary.span(span)))
        }
        None => group.element(Origin::path(file).line(finding.line as usize)),
    };
    group = group.elements(finding.notes.iter().map(|note| Level::NOTE.message(safe_lines(note))));
    let help = finding.help.as_deref().map(safe_lines);
    let Some(diff) = &finding.diff else {
        return Renderer::styled().render(&[group.elements(help.map(|help| Level::HELP.message(help)))]) + "\n\n";
    };
    let cut = diff.match_indices('\n').nth(LONGEST_DIFF).filter(|_| !whole_diff).map(|(end, _)| end);
    let more = if cut.is_some() { "... `archdoc check --all` shows the rest\n" } else { "" };
    let help = help.map(|help| format!("help: {help}\n")).unwrap_or_default();
    format!(
        "{}\n{}{more}{help}\n",
        Renderer::styled().render(&[group]),
        diff::coloured(&diff[..cut.unwrap_or(diff.len())])
    )
}

/// The finding's source line, and the part of it to underline.
fn quote(finding: &Finding, tree: &Tree) -> Option<(String, std::ops::Range<usize>)> {
    let is_config = finding.path.as_str() == crate::config::FILE_NAME;
    let quoted = tree.with_text(tree.file(&finding.path).filter(|_| finding.span.is_some() || is_config)?, |text| {
        let span = match &finding.span {
            Some(span) => span.start as usize..span.end as usize,
            None => {
                let start: usize = text.split_inclusive('\n').take(finding.line as usize - 1).map(str::len).sum();
                start + text[start..].find(|character: char| character != ' ').unwrap_or(0)..text.len()
            }
        };
        let line = Some(lines::line_around(text, span.start)).filter(|line| line.len() <= LONGEST_LINE)?;
        let end = span.end.min(line.end);
        let [before, marked, after] =
            [line.start..span.start, span.start..end, end..line.end].map(|part| text.get(part));
        let (start, marked_length) = (safe_lines(before?).len(), safe_lines(marked?).len());
        let shown = safe_lines(&[before?, marked?, after?].concat());
        let span = start..start + marked_length;
        shown.get(span.clone()).is_some().then_some((shown, span))
    });
    quoted.ok().flatten()
}

fn examined(checked: &Checked) -> String {
    let mut lines = Vec::new();
    let has = |section| checked.sections.contains(&section);
    if has(Section::Rules) {
        let tests = if checked.test_files > 0 {
            format!(" and {}", count(checked.test_files, "test file"))
        } else {
            String::new()
        };
        let rings = match checked.rings.len() {
            0 => "no rings".to_owned(),
            number => format!("{} ({})", count(number, "ring"), checked.rings.join(", ")),
        };
        let (files, imports, rules) =
            (count(checked.files, "file"), count(checked.imports, "import"), count(checked.rules.len(), "rule"));
        lines.push(format!("Checked {files}{tests} with {imports}, against {rings} and {rules}."));
    }
    let documents = [
        has(Section::Pages)
            .then(|| format!("{} on {}", count(checked.regions, "region"), count(checked.pages, "page"))),
        has(Section::Adr).then(|| count(checked.records, "decision record")),
        has(Section::Prose).then(|| {
            format!("{} in the prose of {}", count(checked.references, "reference"), count(checked.prose_pages, "page"))
        }),
    ];
    if documents.iter().any(Option::is_some) {
        lines.push(format!("Checked {}.", list(documents.into_iter().flatten(), "and")));
    }
    let excuses = [(checked.excepted, "exceptions"), (checked.baselined, "the baseline")]
        .into_iter()
        .filter(|(number, _)| *number > 0);
    let excuses: Vec<String> = excuses.map(|(number, by)| format!("{number} by {by}")).collect();
    if !excuses.is_empty() {
        lines.push(format!("Excused: {}.", list(excuses, "and")));
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
