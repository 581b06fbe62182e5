//! Rings and rules in plain words, for pages and for the terminal.

use crate::config::{Acyclic, Config, List, Parsed, Paths, Rule, Selectors, TextPattern, TypeOnly};
use crate::model::selector::{ExternalPattern, Selector};
use crate::model::{markdown, words};

/// How people's names and paths are set in a sentence.
#[derive(Clone, Copy)]
pub enum Quote {
    Terminal,
    TableCell,
}

impl Quote {
    pub fn code(self, text: &str) -> String {
        match self {
            Self::Terminal => format!("`{text}`"),
            Self::TableCell => markdown::cell_code(text),
        }
    }

    pub fn name(self, text: &str) -> String {
        match self {
            Self::Terminal => text.to_owned(),
            Self::TableCell => markdown::escape(text),
        }
    }

    pub fn selectors(self, config: &Config, selectors: &Selectors, conjunction: &str) -> String {
        let describe = |selector: &Parsed<Selector>| match &selector.0 {
            Selector::External(pattern) => describe_external(pattern, self),
            Selector::Own { written, .. } if config.ring_named(written).is_some() => self.name(written),
            Selector::Own { pattern, .. } => self.code(&pattern.to_string()),
        };
        words::list(selectors.iter().map(describe), conjunction)
    }
}

pub fn describe_external(pattern: &ExternalPattern, quote: Quote) -> String {
    match pattern.as_str() {
        "std" => "the standard library".to_owned(),
        "io" => "I/O modules".to_owned(),
        "*" => "any library".to_owned(),
        name => quote.code(name),
    }
}

/// `Imports only domain.`
pub fn ring_sentence(config: &Config, index: usize, quote: Quote) -> String {
    let ring = &config.rings[index];
    let allowed = (0..config.rings.len()).filter(|&other| other != index && config.allows(index, other));
    let allowed: Vec<String> = allowed.map(|other| quote.name(&config.rings[other].name)).collect();
    let rings = match allowed.is_empty() {
        true => "Imports no other ring".to_owned(),
        false => format!("Imports only {}", words::list(allowed, "and")),
    };
    let outside = match ring.external.as_deref() {
        None => String::new(),
        Some([]) => ", and nothing from outside the project".to_owned(),
        Some(listed) => format!(
            "; from outside, only {}",
            words::list(listed.iter().map(|name| describe_external(name, quote)), "and")
        ),
    };
    let types = if ring.type_only == TypeOnly::Allow { " Imports of types alone are free." } else { "" };
    format!("{rings}{outside}.{types}")
}

pub fn rule_sentence(config: &Config, rule: &Rule, quote: Quote) -> String {
    let list = |selectors: &Selectors, conjunction: &str| quote.selectors(config, selectors, conjunction);
    let paths = |paths: &Paths| words::list(paths.iter().map(|path| quote.code(&path.to_string())), "and");
    let regexes = |patterns: &List<Parsed<TextPattern>>, conjunction: &str| {
        words::list(patterns.iter().map(|pattern| quote.code(pattern.0.0.as_str())), conjunction)
    };
    let scope = rule.scope.as_ref().map(|scope| list(scope, "and"));
    let subject = scope.as_deref().unwrap_or("Code");
    let within = scope.as_ref().map(|scope| format!(" in {scope}")).unwrap_or_default();
    let chains = if rule.transitive { ", directly or through other files" } else { "" };
    let unless_empty = |selectors: &Selectors| Some(list(selectors, "and")).filter(|text| !text.is_empty());

    let sentences = [
        rule.must_not_import
            .as_ref()
            .map(|targets| format!("{subject} must not import {}{chains}.", list(targets, "or"))),
        rule.may_only_import.as_ref().map(|targets| match unless_empty(targets) {
            Some(targets) => format!("{subject} may import only {targets}."),
            None => format!("{subject} may import nothing else."),
        }),
        rule.imported_only_by.as_ref().map(|importers| match unless_empty(importers) {
            Some(importers) => format!("Only {importers} may import {subject}."),
            None => format!("Nothing else may import {subject}."),
        }),
        rule.independent.as_ref().map(|members| {
            let part = scope.as_ref().map(|scope| format!("Within {scope}: ")).unwrap_or_default();
            format!("{part}{} do not import each other{chains}.", independent(config, members, quote))
        }),
        rule.acyclic.map(|level| {
            format!("No {}{within} lies on an import cycle.", if level == Acyclic::Files { "file" } else { "folder" })
        }),
        rule.must_exist.as_ref().map(|wanted| format!("{} must exist.", paths(wanted))),
        rule.must_not_exist.as_ref().map(|retired| format!("{} must not exist.", paths(retired))),
        rule.must_contain
            .as_ref()
            .map(|patterns| format!("Each file{within} must contain {}.", regexes(patterns, "and"))),
        rule.must_not_contain
            .as_ref()
            .map(|patterns| format!("{subject} must not contain {}.", regexes(patterns, "or"))),
        rule.each.as_ref().zip(rule.documented_in.as_ref()).map(|(each, page)| {
            let form = rule.mention.as_ref().map(|mention| format!(", as {}", quote.code(mention))).unwrap_or_default();
            format!("Each {} is documented in {}{form}.", quote.code(each.as_str()), quote.code(page.as_str()))
        }),
        (rule.type_only == TypeOnly::Allow).then(|| "Imports of types alone are free.".to_owned()),
        rule.tests.then(|| "This holds for tests too.".to_owned()),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn independent(config: &Config, members: &Selectors, quote: Quote) -> String {
    match &members[..] {
        [Parsed(Selector::Own { pattern, .. })] if pattern.is_glob() => match pattern.as_str().strip_suffix("/*") {
            Some(folder) => format!("The packages in {}", quote.code(folder)),
            None => format!("The matches of {}", quote.code(pattern.as_str())),
        },
        _ => quote.selectors(config, members, "and"),
    }
}
