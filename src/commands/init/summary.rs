//! What `init` says it found and did.

use std::collections::BTreeMap;

use crate::commands::init::draft::Draft;
use crate::config;
use crate::model::finding::Section;
use crate::model::language::Language;
use crate::model::words::{count, list};
use crate::model::{baseline, path};
use crate::render::terminal::safe;

const SHOWN_PATHS: usize = 3;

/// `is_new` tells, for each of the draft's changes, whether it creates its file.
pub fn describe(draft: &Draft, is_new: &[bool], prefix_in_repository: &str) -> String {
    let mut written: Vec<String> = Vec::new();
    for (change, is_new) in draft.changes.iter().zip(is_new) {
        written.push(format!("  {} {}", if *is_new { "created" } else { "updated" }, change.path));
    }
    written.sort();
    let directory = match prefix_in_repository {
        "" => String::new(),
        prefix if prefix.chars().all(|it| it.is_alphanumeric() || "_-./".contains(it)) => format!(" -C {prefix}"),
        prefix => format!(" -C '{}'", prefix.replace('\'', "'\\''")),
    };
    let next = vec![
        format!("Review {}, commit these files, and add this step to CI:", config::FILE_NAME),
        format!("  archdoc{directory} check --format github"),
    ];
    let paragraphs = [found(draft), rings(draft), concessions(draft), written, next];
    let paragraph = |lines: &Vec<String>| lines.iter().map(|line| format!("{}\n", safe(line))).collect::<String>();
    paragraphs.iter().filter(|lines| !lines.is_empty()).map(paragraph).collect::<Vec<_>>().join("\n")
}

fn found(draft: &Draft) -> Vec<String> {
    let mut files = BTreeMap::<Language, usize>::new();
    draft.survey.graph.production().for_each(|source| *files.entry(source.language).or_default() += 1);
    let code = files.iter().map(|(language, &files)| count(files, &format!("{} file", language.name())));
    let (records, folder) = &draft.log;
    let log = (*records > 0).then(|| format!("{} in {folder}", count(*records, "decision record")));
    let mut things: Vec<String> = code.collect();
    if things.is_empty() {
        things.push("no source code in Rust, Go, TypeScript, JavaScript or Python".to_owned());
    }
    vec![format!("Found {}.", list(things.into_iter().chain(log), "and"))]
}

fn rings(draft: &Draft) -> Vec<String> {
    let rings = &draft.settings.rings;
    if rings.is_empty() {
        return vec![format!("There are no rings yet: {} shows how to declare them.", config::FILE_NAME)];
    }
    let mut files = vec![0; rings.len()];
    let sources = draft.survey.graph.production();
    sources.filter_map(|source| draft.survey.verdict.membership.ring(source.node())).for_each(|ring| files[ring] += 1);
    let width = rings.iter().map(|ring| ring.name.chars().count()).max().unwrap_or(0);
    let rows = rings.iter().zip(files).map(|(ring, files)| {
        let noun = if files == 1 { "file " } else { "files" };
        format!("  {:width$} {files:>5} {noun}  {}", ring.name, some_of(ring.paths.iter().map(String::as_str)))
    });
    ["Rings, innermost first:".to_owned()].into_iter().chain(rows).collect()
}

/// All that it took to be green.
fn concessions(draft: &Draft) -> Vec<String> {
    let kinds = [(Section::Rules, "forbidden import"), (Section::Adr, "ADR fault"), (Section::Prose, "dead reference")];
    let known = kinds.into_iter().filter_map(|(section, noun)| {
        let entries = draft.known.iter().filter(|entry| entry.section == section).count();
        (entries > 0).then(|| count(entries, noun))
    });
    let (mut lines, known) = (Vec::new(), list(known, "and"));
    if !known.is_empty() {
        lines.push(format!("{} excuses {known}. Only new ones fail.", baseline::FILE_NAME));
    }
    let (exclude, tests) = (&draft.settings.exclude, &draft.settings.tests);
    for (what, paths) in [("Excluded as unreadable", exclude), ("Taken for tests or samples", tests)] {
        let shown = || some_of(paths.iter().map(|it| path::shown(it)));
        lines.extend((!paths.is_empty()).then(|| format!("{what}: {}", shown())));
    }
    lines.extend(draft.spared.iter().map(|(page, reason)| format!("Left {page} as it is: {reason}.")));
    lines
}

fn some_of<'a>(paths: impl ExactSizeIterator<Item = &'a str>) -> String {
    let all = paths.len();
    let shown = if all > SHOWN_PATHS + 1 { SHOWN_PATHS } else { all };
    let more = if all > shown { format!(" and {} more", all - shown) } else { String::new() };
    paths.take(shown).collect::<Vec<_>>().join(", ") + &more
}
