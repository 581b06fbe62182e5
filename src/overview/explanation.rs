//! All that the config and the decision log say about one path.

use serde::Serialize;

use crate::adr::{Log, Record, Status};
use crate::config::{Config, Paths, Rule, Selectors};
use crate::model::baseline::Baseline;
use crate::model::finding::Entry;
use crate::model::path::{self, RepoPath};
use crate::model::tree::Tree;
use crate::rules::{Owner, Quote, ring_sentence, rule_sentence};

#[derive(Serialize)]
pub struct Explanation<'a> {
    pub path: RepoPath,
    pub exists: bool,
    pub excluded: bool,
    /// The config lists it under `tests`.
    pub test: bool,
    pub ring: Option<RingFacts<'a>>,
    /// The names of all rings, innermost first.
    pub rings: Vec<&'a str>,
    pub rules: Vec<RuleFacts<'a>>,
    pub exceptions: Vec<ExceptionFacts<'a>>,
    pub baseline: Vec<&'a Entry>,
    pub decisions: Vec<DecisionFacts<'a>>,
}

#[derive(Serialize)]
pub struct RingFacts<'a> {
    pub name: &'a str,
    pub holds: Option<&'a str>,
    pub never_holds: Option<&'a str>,
    pub says: String,
    pub may_import: Vec<&'a str>,
    pub must_not_import: Vec<&'a str>,
    /// `None` allows any.
    pub external: Option<Vec<&'a str>>,
    pub may_be_imported_by: Vec<&'a str>,
}

#[derive(Serialize)]
pub struct RuleFacts<'a> {
    pub name: &'a str,
    pub says: String,
    pub because: Option<&'a str>,
    pub target: bool,
}

#[derive(Serialize)]
pub struct ExceptionFacts<'a> {
    pub rule: &'a str,
    pub to: Option<Vec<String>>,
    pub reason: &'a str,
    pub until: Option<String>,
}

#[derive(Serialize)]
pub struct DecisionFacts<'a> {
    pub file: &'a RepoPath,
    pub number: Option<u64>,
    pub title: &'a str,
    pub status: Status,
}

impl<'a> Explanation<'a> {
    pub fn new(tree: &Tree, config: &'a Config, log: &'a Log, baseline: &'a Baseline, path: RepoPath) -> Self {
        let ring = config.ring_of(&path);
        let rules: Vec<usize> =
            (0..config.rules.len()).filter(|&index| concerns(config, &config.rules[index], &path)).collect();
        let rule_facts = |&index: &usize| {
            let rule: &Rule = &config.rules[index];
            RuleFacts {
                name: &rule.name,
                says: rule_sentence(config, rule, Quote::Terminal),
                because: rule.because.as_deref(),
                target: rule.target,
            }
        };
        let exceptions = config.exceptions.iter().filter(|exception| covers(config, &exception.from, &path));
        let exceptions = exceptions.map(|exception| ExceptionFacts {
            rule: &exception.rule,
            to: exception.to.as_ref().map(|to| to.iter().map(ToString::to_string).collect()),
            reason: &exception.reason,
            until: exception.until.as_ref().map(ToString::to_string),
        });

        let owners = ring.map(Owner::Ring).into_iter().chain(rules.iter().copied().map(Owner::Rule));
        let cited: Vec<&Record> =
            owners.flat_map(|owner| owner.decisions(config)).filter_map(|name| log.find(name).ok()).collect();
        let governs = |record: &&Record| {
            let claims_it = !log.standing(record).is_dead()
                && record.governs.iter().any(|selector| config.selects(selector, &path));
            claims_it || cited.iter().any(|cited| cited.file == record.file)
        };
        let decision = |record: &'a Record| DecisionFacts {
            file: &record.file,
            number: record.number,
            title: &record.title,
            status: log.standing(record),
        };
        Self {
            exists: tree.exists(&path),
            excluded: config.excludes(&path),
            test: config.lists_as_test(&path),
            ring: ring.map(|index| RingFacts::new(config, index)),
            rings: config.rings.iter().map(|ring| ring.name.as_str()).collect(),
            rules: rules.iter().map(rule_facts).collect(),
            exceptions: exceptions.collect(),
            baseline: baseline.entries().filter(|entry| path::is_within(&entry.path, &path)).collect(),
            decisions: log.records.iter().filter(governs).map(decision).collect(),
            path,
        }
    }
}

impl<'a> RingFacts<'a> {
    fn new(config: &'a Config, index: usize) -> Self {
        let others = |wanted: &dyn Fn(usize) -> bool| {
            (0..config.rings.len())
                .filter(|&other| other != index && wanted(other))
                .map(|other| config.rings[other].name.as_str())
                .collect()
        };
        let ring = &config.rings[index];
        Self {
            name: &ring.name,
            holds: ring.holds.as_deref(),
            never_holds: ring.never_holds.as_deref(),
            says: ring_sentence(config, index, Quote::Terminal),
            may_import: others(&|other| config.allows(index, other)),
            must_not_import: others(&|other| !config.allows(index, other)),
            external: ring.external.as_ref().map(|listed| listed.iter().map(|name| name.as_str()).collect()),
            may_be_imported_by: others(&|other| config.allows(other, index)),
        }
    }
}

/// Whether the rule limits the path, or limits who may import it.
pub fn concerns(config: &Config, rule: &Rule, path: &str) -> bool {
    let listed =
        |selectors: &Option<Selectors>| selectors.as_ref().is_some_and(|selectors| covers(config, selectors, path));
    let named =
        |paths: &Option<Paths>| paths.iter().flat_map(|paths| paths.iter()).any(|pattern| pattern.matches(path));
    let in_scope = rule.scope.is_none() || listed(&rule.scope);
    let is_about_code =
        [&rule.must_not_import, &rule.may_only_import, &rule.imported_only_by].iter().any(|list| list.is_some())
            || rule.acyclic.is_some()
            || rule.must_contain.is_some()
            || rule.must_not_contain.is_some();
    let is_documented = rule.each.as_ref().is_some_and(|each| each.covering(path, None).is_some());
    (in_scope && (is_about_code || is_documented || listed(&rule.independent)))
        || listed(&rule.must_not_import)
        || named(&rule.must_exist)
        || named(&rule.must_not_exist)
}

fn covers(config: &Config, selectors: &Selectors, path: &str) -> bool {
    selectors.iter().any(|selector| config.selects(selector, path))
}
