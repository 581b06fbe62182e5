//! The review as Markdown for a comment on a pull request: the most important first, long lists folded.
//!
//! Invariant: it fits a GitHub comment, and people's text in it can neither format nor notify.

use std::borrow::Cow;

use indexmap::IndexMap;
use pulldown_cmark::Event;

use crate::model::{markdown, path, words};
use crate::render::terminal;
use crate::review::{
    BaselineChange, DebtChange, DecisionChange, Direction, EdgeChange, Edges, ExceptionChange, Excuse, Governing,
    Named, Outside, OutsideChange, PackageChanges, PackageMove, Placed, RecordChange, Review, RuleChange, Unread, When,
};

/// Lets a job find its earlier comment.
const MARKER: &str = "<!-- archdoc:diff -->";
/// GitHub takes 65,536 characters. This much for each of the twelve sections stays below that.
const SECTION_BYTES: usize = 5000;
const OPEN_ITEMS: usize = 8;
const NAMES_IN_A_LINE: usize = 5;
const TEXT_CHARACTERS: usize = 400;

/// `base` names what the work tree was compared with, and `notes` say how. Both are text with code spans.
pub fn markdown(review: &Review, base: &str, notes: &[String]) -> String {
    let (looser, other): (Vec<&RuleChange>, Vec<&RuleChange>) =
        review.rules.iter().partition(|rule| rule.change <= Direction::Changed);
    let debts = |is_new: bool| {
        let is_wanted = |change| (change <= DebtChange::Extended) == is_new;
        let exceptions = review.exceptions.iter().filter(|one| is_wanted(one.change)).map(exception);
        exceptions.chain(review.baseline.iter().filter(|one| is_wanted(one.change)).map(baseline_entry)).collect()
    };
    let sections: [(&str, Vec<String>, usize); 12] = [
        ("Could not be read", review.unreadable.iter().map(unread).collect(), OPEN_ITEMS),
        ("Rules loosened or changed", looser.into_iter().map(rule).collect(), 2 * OPEN_ITEMS),
        ("Exceptions added", debts(true), OPEN_ITEMS),
        ("Dependencies between rings", ring_edges(&review.ring_edges), OPEN_ITEMS),
        ("Outside dependencies", review.external.iter().map(outside).collect(), OPEN_ITEMS),
        ("Packages", packages(&review.packages), OPEN_ITEMS),
        ("New dependencies between packages", new_package_edges(&review.package_edges.added), OPEN_ITEMS),
        ("Vanished dependencies between packages", by_importer(review.package_edges.removed.iter(), false), 3),
        ("Decisions", review.adrs.iter().map(decision).collect(), OPEN_ITEMS),
        ("Rules added or tightened", other.into_iter().map(rule).collect(), OPEN_ITEMS),
        ("Exceptions paid off or dropped", debts(false), 3),
        ("Decisions that govern the touched files", review.governing_adrs.iter().map(governing).collect(), OPEN_ITEMS),
    ];
    let notes: String = notes.iter().map(|note| format!(" {}", prose(note))).collect();
    let mut text = format!("{MARKER}\n## Architecture review\n\nCompared with {}.{notes}\n", prose(base));
    for (title, items, open) in sections.iter().filter(|(_, items, _)| !items.is_empty()) {
        text.push_str(&section(title, items, *open));
    }
    text
}

/// The first `open` items are shown, those that fit after them are folded, and the rest is counted.
fn section(title: &str, items: &[String], open: usize) -> String {
    let mut bytes = 0;
    let lines = items.iter().map(|item| terminal::safe_lines(&format!("- {item}\n")));
    let fits = |line: &String| {
        bytes += line.len();
        bytes <= SECTION_BYTES
    };
    let lines: Vec<String> = lines.take_while(fits).collect();
    // A fold takes more room than the one item that it would hide.
    let (shown, folded) = lines.split_at(if lines.len() > open + 1 { open } else { lines.len() });
    let mut text = format!("\n### {title}\n\n{}", shown.concat());
    if !folded.is_empty() {
        text += &format!("\n<details><summary>{} more</summary>\n\n{}\n</details>\n", folded.len(), folded.concat());
    }
    if lines.len() < items.len() {
        text += &format!("\n{} more did not fit; `archdoc diff --format json` lists all.\n", items.len() - lines.len());
    }
    text
}

fn unread(file: &Unread) -> String {
    let when = match file.side {
        When::Before => "in the old revision",
        When::After => "now",
        When::Both => "on both sides",
    };
    format!("{}, {when}: {}", place(&file.path, file.line), prose(&file.reason))
}

fn rule(rule: &RuleChange) -> String {
    let change = match rule.change {
        Direction::Removed => "**Removed**",
        Direction::Loosened => "**Loosened**",
        Direction::Changed => "Changed",
        Direction::Tightened => "Tightened",
        Direction::Added => "Added",
    };
    let details =
        if rule.details.is_empty() { String::new() } else { format!(": {}", prose(&rule.details.join("; "))) };
    let sentences = match (&rule.before, &rule.after) {
        (Some(before), Some(after)) if before != after => {
            format!("\n  - Before: {}\n  - After: {}", prose(before), prose(after))
        }
        (Some(only), None) | (None, Some(only)) => format!(". {}", prose(only)),
        _ => String::new(),
    };
    format!("{change} {} {}{details}{sentences}", rule.kind, code(&rule.name))
}

fn debt_change(change: DebtChange) -> &'static str {
    match change {
        DebtChange::Added => "**Added**",
        DebtChange::Extended => "**Extended**",
        DebtChange::Narrowed => "Narrowed",
        DebtChange::PaidOff => "Paid off",
        DebtChange::Dropped => "Dropped without a fix",
    }
}

fn exception(change: &ExceptionChange) -> String {
    let reach = |excuse: &Excuse| {
        let to = excuse.to.as_ref().map(|to| format!(" → {}", names(to))).unwrap_or_default();
        let until = excuse.until.map_or("with no end".to_owned(), |day| format!("until {day}"));
        format!("{}{to}, {until}", names(&excuse.from))
    };
    let latest = change.after.as_ref().or(change.before.as_ref());
    let latest = latest.map(|excuse| format!("{}. {}", reach(excuse), prose(&excuse.reason))).unwrap_or_default();
    let before = change.before.as_ref().filter(|_| change.after.is_some());
    let before = before.map(|excuse| format!("\n  - Before: {}", reach(excuse))).unwrap_or_default();
    format!("{}: exception to {} for {latest}{before}", debt_change(change.change), code(&change.rule))
}

fn baseline_entry(BaselineChange { change, entry }: &BaselineChange) -> String {
    let target = if entry.target.is_empty() { String::new() } else { format!(" → {}", code(&entry.target)) };
    let (rule, path) = (code(&entry.rule), code(path::shown(&entry.path)));
    format!("{}: baseline entry of {rule} for {path}{target}", debt_change(*change))
}

fn ring_edges(edges: &Edges) -> Vec<String> {
    let mut added: Vec<&EdgeChange> = edges.added.iter().collect();
    added.sort_by_key(|edge| (edge.breaks.is_none(), edge.excused));
    let removed = edges.removed.iter().map(|edge| format!("Vanished: {} → {}", code(&edge.from), code(&edge.to)));
    added.into_iter().map(|edge| format!("New: {}", new_edge(edge))).chain(removed).collect()
}

fn new_package_edges(edges: &[EdgeChange]) -> Vec<String> {
    let mut breaking: Vec<&EdgeChange> = edges.iter().filter(|edge| edge.breaks.is_some()).collect();
    breaking.sort_by_key(|edge| edge.excused);
    let allowed = by_importer(edges.iter().filter(|edge| edge.breaks.is_none()), true);
    breaking.into_iter().map(new_edge).chain(allowed).collect()
}

/// One item for each package that imports. With places, a long one goes on in the next item.
fn by_importer<'a>(edges: impl Iterator<Item = &'a EdgeChange>, with_places: bool) -> Vec<String> {
    let edges: Vec<&EdgeChange> = edges.collect();
    let groups = edges.chunk_by(|a, b| a.from == b.from);
    let item = |group: &[&EdgeChange]| match group {
        [edge] if with_places => new_edge(edge),
        _ if with_places => {
            let targets =
                group.iter().map(|edge| format!("\n  - {} at {}", code(&edge.to), place(&edge.path, edge.line)));
            format!("{} →{}", code(&group[0].from), targets.collect::<String>())
        }
        _ => format!("{} → {}", code(&group[0].from), names(group.iter().map(|edge| &edge.to))),
    };
    groups.flat_map(|group| group.chunks(if with_places { NAMES_IN_A_LINE } else { usize::MAX })).map(item).collect()
}

fn new_edge(edge: &EdgeChange) -> String {
    let breaks = match &edge.breaks {
        Some(rule) if edge.excused => format!(", which breaks {} but is excused", code(rule)),
        Some(rule) => format!(", which **breaks** {}", code(rule)),
        None => String::new(),
    };
    format!("{} → {} at {}{breaks}", code(&edge.from), code(&edge.to), place(&edge.path, edge.line))
}

fn outside(outside: &Outside) -> String {
    let (name, at) = (code(&outside.name), place(&outside.path, outside.line));
    let ring = outside.ring.as_ref().map(|ring| format!(" in ring {}", code(ring))).unwrap_or_default();
    match outside.change {
        OutsideChange::Added => format!("New: {name}{ring} at {at}"),
        OutsideChange::NewInRing => format!("First use{ring}: {name} at {at}"),
        OutsideChange::Removed => format!("No longer used: {name}"),
    }
}

fn packages(changes: &PackageChanges) -> Vec<String> {
    let rings = |package: &Placed| match package.rings.is_empty() {
        true => String::new(),
        false => format!(" in ring {}", names(&package.rings)),
    };
    let added = changes.added.iter().map(|package| format!("Added: {}{}", code(&package.path), rings(package)));
    let removed = changes.removed.iter().map(|package| format!("Removed: {}", code(&package.path)));
    // The packages that moved together with a folder are one item.
    let mut together: IndexMap<_, Vec<&PackageMove>> = IndexMap::new();
    for moved @ PackageMove { from, to } in &changes.moved {
        let new_rings = (from.rings != to.rings).then_some((&from.rings, &to.rings));
        together.entry((differing_starts(&from.path, &to.path), new_rings)).or_default().push(moved);
    }
    let moved = together.iter().map(|((folders, new_rings), moves)| {
        let PackageMove { from, to } = moves[0];
        let (before, after) = new_rings.map(|_| (rings(from), rings(to))).unwrap_or_default();
        match moves.len() {
            1 => format!("Moved: {}{before} → {}{after}", code(&from.path), code(&to.path)),
            count => format!("Moved: {count} packages from {}{before} to {}{after}", code(folders.0), code(folders.1)),
        }
    });
    added.chain(moved).chain(removed).collect()
}

/// Two paths without the folders in which both end.
fn differing_starts<'a>(mut from: &'a str, mut to: &'a str) -> (&'a str, &'a str) {
    while !from.is_empty() && path::file_name(from) == path::file_name(to) {
        (from, to) = (path::parent(from), path::parent(to));
    }
    (path::shown(from), path::shown(to))
}

fn decision(decision: &DecisionChange) -> String {
    let (name, status) = (record(&decision.record), decision.status.name());
    let renamed = decision.file_before.as_ref().map(|file| format!(", was {}", code(file))).unwrap_or_default();
    match (decision.change, decision.status_before) {
        (RecordChange::Added, _) => format!("Added: {name}, status {status}"),
        (RecordChange::Removed, _) => format!("**Removed**: {name}, status {status}"),
        (_, Some(before)) => format!("Status {} → **{status}**: {name}{renamed}", before.name()),
        (_, None) => format!("Changed: {name}, status {status}{renamed}"),
    }
}

fn governing(governing: &Governing) -> String {
    format!("{}: {}", record(&governing.record), names(governing.files.iter().map(|file| file.as_str())))
}

fn record(record: &Named) -> String {
    let number = record.number.map(|number| format!("ADR {number}, ")).unwrap_or_default();
    format!("{number}\"{}\" ({})", prose(&record.title), code(&record.file))
}

/// The first few as code, and the number of the others.
fn names<S: AsRef<str>>(names: impl IntoIterator<Item = S, IntoIter: ExactSizeIterator>) -> String {
    let names = names.into_iter();
    let more = (names.len() > NAMES_IN_A_LINE).then(|| format!("{} more", names.len() - NAMES_IN_A_LINE));
    words::list(names.take(NAMES_IN_A_LINE).map(|name| code(name.as_ref())).chain(more), "and")
}

fn place(file: &str, line: u32) -> String {
    code(&format!("{file}:{line}"))
}

/// Nothing in code is a mention or a reference.
fn code(text: &str) -> String {
    markdown::code(&clipped(text))
}

/// Text with code spans. An invisible space after `@`, `#` and `!` keeps it from naming a person, issue or request.
fn prose(text: &str) -> String {
    let escaped = markdown::escape_around_code(&clipped(text));
    let defused =
        |text: &str| text.replace('#', "#\0").replace('@', "@\0").replace('!', "!\0").replace('\0', "&#8203;");
    let (mut safe, mut done) = (String::new(), 0);
    for (_, span) in markdown::events(&escaped).filter(|(event, _)| matches!(event, Event::Code(_))) {
        // Outside a table, the backslash before a bar in code would show.
        safe += &(defused(&escaped[done..span.start]) + &escaped[span.clone()].replace("\\|", "|"));
        done = span.end;
    }
    safe + &defused(&escaped[done..])
}

fn clipped(text: &str) -> Cow<'_, str> {
    text.char_indices().nth(TEXT_CHARACTERS).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_names_nobody_and_keeps_its_code() {
        assert_eq!(prose("Ask @team, see #12: `@scope/a|b`"), "Ask @&#8203;team, see #&#8203;12: `@scope/a|b`");
        assert_eq!(prose("`@a </details>"), "\\`@&#8203;a \\</details\\>");
    }

    #[test]
    fn a_long_section_is_folded_and_cut() {
        let text = section("Title", &vec!["x".repeat(97); 80], 8);
        assert!(text.contains("<summary>42 more</summary>") && text.contains("\n30 more did not fit"), "{text}");
    }
}
