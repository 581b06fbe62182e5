//! The answer of `archdoc explain`, for people.

use crate::model::{markdown, words};
use crate::overview::Explanation;
use crate::render::terminal::safe;

const SHOWN_ENTRIES: usize = 10;

pub fn print(explanation: &Explanation<'_>) -> String {
    let Explanation { path, ring, rules, exceptions, baseline, decisions, .. } = explanation;
    let state = match explanation {
        Explanation { excluded: true, .. } => " (excluded: its imports are not read)",
        Explanation { test: true, .. } => " (test code: only rules with `tests: true` apply)",
        Explanation { exists: false, .. } => " (does not exist yet)",
        _ => "",
    };
    let mut text = format!("{}{state}\n", safe(&path.to_string()));
    let mut section = |title: String, lines: Vec<String>| {
        if !lines.is_empty() {
            text.push_str(&format!("\n{}\n", safe(&title)));
            text.extend(lines.iter().map(|line| format!("  {}\n", safe(&markdown::one_line(line)))));
        }
    };

    if let Some(ring) = ring {
        let listed = |names: &[&str]| (!names.is_empty()).then(|| names.join(", "));
        let outside = ring.external.as_ref().map_or(Some("any".to_owned()), |names| listed(names));
        let facts = [
            ("Holds", ring.holds.map(str::to_owned)),
            ("Never holds", ring.never_holds.map(str::to_owned)),
            ("May import", listed(&ring.may_import).or(Some("no other ring".to_owned()))),
            ("Must not import", listed(&ring.must_not_import)),
            ("Outside packages", outside.or(Some("none".to_owned()))),
            ("May be imported by", listed(&ring.may_be_imported_by)),
        ];
        section(
            format!("Ring {}", ring.name),
            facts.into_iter().filter_map(|(label, value)| Some(format!("{label}: {}", value?))).collect(),
        );
    } else if !explanation.rings.is_empty() {
        let advice = format!("Production code belongs in {}.", words::list(&explanation.rings, "or"));
        section("In no ring".to_owned(), vec![advice]);
    }
    let rules = rules.iter().map(|rule| {
        let target = if rule.target { " (a target, not enforced)" } else { "" };
        format!("{}{target}: {} {}", rule.name, rule.says, rule.because.unwrap_or_default())
    });
    section("Rules".to_owned(), rules.collect());
    let exceptions = exceptions.iter().map(|exception| {
        let to = exception.to.as_ref().map(|to| format!(", may import {}", words::list(to, "and"))).unwrap_or_default();
        let until = exception.until.as_ref().map(|until| format!(", until {until}")).unwrap_or_default();
        format!("to {}{to}{until}: {}", exception.rule, exception.reason)
    });
    section("Exceptions".to_owned(), exceptions.collect());
    let entries =
        baseline.iter().take(SHOWN_ENTRIES).map(|entry| format!("{}: {} -> {}", entry.rule, entry.path, entry.target));
    let more = (baseline.len() > SHOWN_ENTRIES).then(|| format!("and {} more", baseline.len() - SHOWN_ENTRIES));
    section("In the baseline".to_owned(), entries.chain(more).collect());
    let decisions = decisions.iter().map(|record| {
        let number = record.number.map(|number| format!("ADR {number}: ")).unwrap_or_default();
        format!("{number}{} ({}) {}", record.title, record.status.name(), record.file)
    });
    section("Decisions".to_owned(), decisions.collect());
    text
}
