//! The table of rules, each with its computed state, and the known exceptions.

use serde::Serialize;

use crate::config::Exception;
use crate::model::baseline;
use crate::model::markdown::escape;
use crate::render::pages::{Architecture, joined, sentence};
use crate::rules::{Owner, Quote, Standing, ring_sentence, rule_sentence};

#[derive(Serialize)]
pub struct Values {
    rules: Vec<RuleRow>,
    exceptions: Vec<ExceptionRow>,
}

#[derive(Serialize)]
struct RuleRow {
    name: String,
    says: String,
    state: &'static str,
    is_ring: bool,
}

#[derive(Serialize)]
struct ExceptionRow {
    rule: String,
    place: String,
    reason: String,
    until: String,
}

pub fn values(architecture: &Architecture<'_>, page: &str) -> Values {
    let Architecture { config, verdict, .. } = architecture;
    let rule_row = |owner: Owner| {
        let (says, because) = match owner {
            Owner::Ring(index) => (ring_sentence(config, index, Quote::TableCell), None),
            Owner::Rule(index) => {
                (rule_sentence(config, &config.rules[index], Quote::TableCell), config.rules[index].because.as_deref())
            }
        };
        RuleRow {
            name: escape(owner.name(config)),
            says: joined([Some(says), because.map(sentence), architecture.citation(page, owner)]),
            state: verdict.state(config, owner).phrase(),
            is_ring: matches!(owner, Owner::Ring(_)),
        }
    };
    let exception_row = |exception: &Exception| {
        let list = |selectors| Quote::TableCell.selectors(config, selectors, "and");
        ExceptionRow {
            rule: escape(&exception.rule),
            place: joined([
                Some(list(&exception.from)),
                exception.to.as_ref().map(|to| format!("may import {}", list(to))),
            ]),
            reason: sentence(&exception.reason),
            until: exception.until.as_ref().map_or("—".to_owned(), ToString::to_string),
        }
    };
    let baseline_row = |owner: Owner| ExceptionRow {
        rule: escape(owner.name(config)),
        place: format!("As listed in {}", architecture.path_link(page, baseline::FILE_NAME)),
        reason: "Older than the rule. The list can only shrink.".to_owned(),
        until: "—".to_owned(),
    };
    let has_baseline =
        |owner: &Owner| verdict.of(*owner).iter().any(|violation| violation.standing == Standing::Baselined);
    let baselined = Owner::all(config).filter(has_baseline).map(baseline_row);
    Values {
        rules: Owner::all(config).map(rule_row).collect(),
        exceptions: config.exceptions.iter().map(exception_row).chain(baselined).collect(),
    }
}
