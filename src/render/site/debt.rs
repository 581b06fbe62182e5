//! The page of what is still to be paid off: violations, exceptions, the baseline and unmet targets.

use std::collections::BTreeMap;

use anyhow::Result;
use serde_json::{Value, json};

use crate::model::markdown::{cell_code, escape};
use crate::model::words;
use crate::render::pages::{Architecture, sentence};
use crate::render::site::{Context, code_pages};
use crate::rules::{Owner, Quote, Standing, Violation};

/// The places listed for one rule or exception. The rest are counted.
const MOST_PLACES: usize = 200;

pub fn page(context: &Context<'_>, here: &str) -> Result<String> {
    let Architecture { config, graph, verdict, .. } = context.library.architecture;
    let mut groups: BTreeMap<(Standing, Owner), Vec<&Violation>> = BTreeMap::new();
    for violation in &verdict.violations {
        groups.entry((violation.standing, violation.owner)).or_default().push(violation);
    }
    let place = |violation: &&Violation| {
        let line = violation.import.map(|_| violation.line);
        let label = line.map_or(violation.file.to_string(), |line| format!("{}:{line}", violation.file));
        let package = violation.import.and_then(|(importer, _)| context.code.packages.of(importer));
        json!({
            "file": context.source_link(&label, &violation.file, line),
            "target": if violation.target.is_empty() { String::new() } else { cell_code(&violation.target) },
            "package": package.map(|package| context.package_link(here, package)).unwrap_or_default(),
        })
    };
    let group = |standing: Standing, owner: Owner, violations: &[&Violation]| {
        let exception = if let Standing::Excepted(index) = standing { Some(&config.exceptions[index]) } else { None };
        let list = |selectors| Quote::TableCell.selectors(config, selectors, "and");
        json!({
            "rule": escape(owner.name(config)),
            "says": code_pages::says(config, owner),
            "count": words::count(violations.len(), "place"),
            "places": violations.iter().take(MOST_PLACES).map(place).collect::<Vec<_>>(),
            "more": violations.len().saturating_sub(MOST_PLACES),
            "from": exception.map(|exception| list(&exception.from)),
            "to": exception.and_then(|exception| exception.to.as_ref()).map(list),
            "reason": exception.map(|exception| sentence(&exception.reason)),
            "until": exception.and_then(|exception| exception.until.as_ref()).map(ToString::to_string),
        })
    };
    let section = |name: &str, tone: &str, is_wanted: fn(Standing) -> bool| {
        let wanted = groups.iter().filter(|((standing, _), _)| is_wanted(*standing));
        let count: usize = wanted.clone().map(|(_, violations)| violations.len()).sum();
        let groups: Vec<Value> =
            wanted.map(|(&(standing, owner), violations)| group(standing, owner, violations)).collect();
        json!({ "name": name, "tone": tone, "count": count, "groups": groups })
    };
    let sections = [
        section("Violations", "bad", |standing| standing == Standing::Open),
        section("Exceptions", "warn", |standing| matches!(standing, Standing::Excepted(_))),
        section("Baseline", "warn", |standing| standing == Standing::Baselined),
        section("Targets", "open", |standing| standing == Standing::Unmet),
    ];
    let is_clear = groups.keys().all(|(standing, _)| *standing == Standing::Incidental);
    context.fill(
        "exceptions.md",
        &json!({ "sections": sections, "is_clear": is_clear, "is_complete": verdict.is_complete(graph) }),
    )
}
