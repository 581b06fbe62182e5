//! How the rules of the config have changed.

use rustc_hash::FxHashMap;

use crate::config::{List, Parsed, Rule, TextPattern};
use crate::review::terms::{Differences, Direction, Lists, RuleChange};
use crate::review::{Comparison, Side};
use crate::rules::{Quote, rule_sentence};

const KIND: &str = "rule";

pub(super) fn changes(comparison: &Comparison<'_>) -> Vec<RuleChange> {
    let Comparison { old, new, .. } = comparison;
    let mut unpaired: FxHashMap<&str, &Rule> = new.config.rules.iter().map(|rule| (&*rule.name, rule)).collect();
    let namesakes: Vec<Option<&Rule>> = old.config.rules.iter().map(|rule| unpaired.remove(&*rule.name)).collect();
    let newcomers = new.config.rules.iter().filter(|rule| unpaired.contains_key(&*rule.name));
    let mut by_sentence: FxHashMap<String, &Rule> = newcomers.map(|rule| (sentence(new, rule), rule)).collect();

    let mut changes = Vec::new();
    for (rule, namesake) in old.config.rules.iter().zip(namesakes) {
        let before = sentence(old, rule);
        let Some(now) = namesake.or_else(|| by_sentence.remove(&before)) else {
            changes.push(RuleChange::removed(KIND, &rule.name, before));
            continue;
        };
        unpaired.remove(&*now.name);
        let sentences = [Some(before), Some(sentence(new, now))];
        changes.extend(differences(comparison, rule, now).conclude(KIND, &now.name, sentences));
    }
    let added = new.config.rules.iter().filter(|rule| unpaired.contains_key(&*rule.name));
    changes.extend(added.map(|rule| RuleChange::added(KIND, &rule.name, sentence(new, rule))));
    changes
}

fn sentence(side: &Side<'_>, rule: &Rule) -> String {
    let target = if rule.target { " A target, not enforced." } else { "" };
    rule_sentence(side.config, rule, Quote::Terminal) + target
}

fn differences(comparison: &Comparison<'_>, old: &Rule, new: &Rule) -> Differences {
    // Naming each key makes a new one a compile error here, rather than a loosening that nobody sees.
    let Rule {
        name,
        scope,
        must_not_import,
        may_only_import,
        imported_only_by,
        independent,
        acyclic,
        must_exist,
        must_not_exist,
        must_contain,
        must_not_contain,
        each,
        documented_in,
        mention,
        transitive,
        type_only,
        tests,
        target,
        because: _,
        adr,
    } = old;
    let selectors = |before, after| comparison.selectors(items(before), items(after));
    let paths = |before, after| comparison.paths(items(before), items(after));
    let mut differences = Differences::default();
    differences.switch((!target, !new.target), "it is now a target, which never fails", "it is now enforced");

    // These two let `in` import itself, so they also allow more when it grows.
    let allows_scope = may_only_import.is_some() || imported_only_by.is_some();
    let wider = if allows_scope { Direction::Loosened } else { Direction::Tightened };
    match (scope, &new.scope) {
        (None, Some(_)) => differences.add(Direction::Loosened, "`in` is new, so it no longer covers all code"),
        (Some(_), None) => differences.add(wider, "`in` is gone, so it covers all code"),
        _ => differences.list("in", &selectors(scope, &new.scope), wider, Direction::Loosened),
    }
    differences.denylist("must_not_import", &selectors(must_not_import, &new.must_not_import));
    let allowlists = [
        ("may_only_import", may_only_import, &new.may_only_import),
        ("imported_only_by", imported_only_by, &new.imported_only_by),
    ];
    for (key, before, after) in allowlists {
        differences.allowlist(key, (before.is_some(), after.is_some()), &selectors(before, after));
    }
    // A new member may hold old ones, which are then one.
    let members = selectors(independent, &new.independent).literal();
    differences.list("independent", &members, Direction::Changed, Direction::Loosened);
    differences.denylist("must_exist", &paths(must_exist, &new.must_exist).literal());
    differences.denylist("must_not_exist", &paths(must_not_exist, &new.must_not_exist));
    differences.denylist("must_contain", &Lists::of_texts(regexes(must_contain), regexes(&new.must_contain)));
    let banned = Lists::of_texts(regexes(must_not_contain), regexes(&new.must_not_contain));
    differences.denylist("must_not_contain", &banned);

    let [level_before, level_after] =
        [acyclic, &new.acyclic].map(|level| level.map(|it| format!("{it:?}").to_lowercase()));
    differences.denylist("acyclic", &Lists::of_texts(level_before, level_after));
    let [each_before, each_after] = [each, &new.each].map(|each| each.as_ref().map(|each| each.as_str()));
    differences.denylist("each", &Lists::of_texts(each_before, each_after));
    let pages = Lists::of_texts(documented_in, &new.documented_in);
    differences.list("documented_in", &pages, Direction::Changed, Direction::Changed);
    differences.list("as", &Lists::of_texts(mention, &new.mention), Direction::Changed, Direction::Changed);

    differences.switch((*transitive, new.transitive), "it is no longer transitive", "it is now transitive");
    differences.switch((*tests, new.tests), "it no longer holds for tests", "it now holds for tests");
    differences.common((name, &new.name), (*type_only, new.type_only), (adr, &new.adr));
    differences
}

pub(super) fn items<T>(list: &Option<List<T>>) -> &[T] {
    list.as_deref().unwrap_or_default()
}

fn regexes(patterns: &Option<List<Parsed<TextPattern>>>) -> impl Iterator<Item = &str> {
    items(patterns).iter().map(|pattern| pattern.0.0.as_str())
}
