//! How the rings of the config have changed.

use std::collections::BTreeMap;

use crate::config::{Config, Ring};
use crate::model::path::RepoPath;
use crate::model::words;
use crate::review::moves::Moves;
use crate::review::terms::{Differences, Direction, Lists, RuleChange};
use crate::review::{Comparison, Side};
use crate::rules::{Quote, ring_sentence};

const KIND: &str = "ring";

/// For each old ring, today's ring of that name, or else a ring with a new name and the same paths.
pub(super) fn successors(old: &Config, new: &Config, moves: &Moves<'_>) -> Vec<Option<usize>> {
    let has_same_paths = |before: &Ring, after: &Ring| {
        let paths = before.paths.iter().map(|pattern| moves.follow(pattern.as_str()));
        old.ring_named(&after.name).is_none() && paths.eq(after.paths.iter().map(|pattern| pattern.as_str()))
    };
    let renamed = |ring| new.rings.iter().position(|after| has_same_paths(ring, after));
    old.rings.iter().map(|ring| new.ring_named(&ring.name).or_else(|| renamed(ring))).collect()
}

pub(super) fn changes(comparison: &Comparison<'_>) -> Vec<RuleChange> {
    let Comparison { old, new, rings, .. } = comparison;
    let sentence = |side: &Side<'_>, ring| ring_sentence(side.config, ring, Quote::Terminal);
    let mut departures = departures(comparison);
    let mut changes = Vec::new();
    for (index, ring) in old.config.rings.iter().enumerate() {
        let Some(now) = rings[index] else {
            changes.push(RuleChange::removed(KIND, &ring.name, sentence(old, index)));
            continue;
        };
        let mut differences = differences(comparison, index, now);
        for (to, (first, count)) in departures.remove(&index).unwrap_or_default() {
            let files = match count {
                1 => format!("`{first}`"),
                _ => format!("`{first}` and {}", words::count(count - 1, "other file")),
            };
            let to = to.map_or("no ring".to_owned(), |ring| format!("ring `{}`", new.ring_name(ring)));
            differences.add(Direction::Loosened, format!("the config moves {files} to {to}"));
        }
        let sentences = [Some(sentence(old, index)), Some(sentence(new, now))];
        changes.extend(differences.conclude(KIND, &new.ring_name(now), sentences));
    }
    for (index, ring) in new.config.rings.iter().enumerate().filter(|(index, _)| !rings.contains(&Some(*index))) {
        let paths = words::list(ring.paths.iter().map(|pattern| format!("`{pattern}`")), "and");
        let details = vec![format!("it holds {paths}")];
        changes.push(RuleChange { details, ..RuleChange::added(KIND, &ring.name, sentence(new, index)) });
    }
    changes
}

fn differences(comparison: &Comparison<'_>, before: usize, after: usize) -> Differences {
    let (old, new) = (&comparison.old.config.rings[before], &comparison.new.config.rings[after]);
    let mut differences = Differences::default();
    differences.list("may_import", &importable(comparison, before, after), Direction::Loosened, Direction::Tightened);
    let [listed_before, listed_after] = [old, new].map(|ring| ring.external.as_deref().unwrap_or_default());
    let is_set = (old.external.is_some(), new.external.is_some());
    differences.allowlist("external", is_set, &Lists::of_texts(listed_before, listed_after));
    let paths = comparison.paths(&old.paths, &new.paths).literal();
    differences.list("paths", &paths, Direction::Changed, Direction::Changed);
    differences.switch((!old.optional, !new.optional), "it may now be empty", "it may no longer be empty");
    differences.common((&old.name, &new.name), (old.type_only, new.type_only), (&old.adr, &new.adr));
    differences
}

/// The rings that one may import, by its `may_import` or by their order.
fn importable(comparison: &Comparison<'_>, before: usize, after: usize) -> Lists {
    let Comparison { old, new, rings, .. } = comparison;
    let allowed_before = (0..rings.len()).filter(|&other| other != before && old.config.allows(before, other));
    // That the rings around a new one may import it is part of adding it, unless they had a list.
    let had_list = old.config.rings[before].may_import.is_some();
    let allowed_after = (0..new.config.rings.len()).filter(|&other| {
        other != after && new.config.allows(after, other) && (had_list || rings.contains(&Some(other)))
    });
    let name = |ring| new.ring_name(ring);
    Lists::of_texts(allowed_before.filter_map(|other| rings[other]).map(name), allowed_after.map(name))
}

/// For each old ring, where the config alone has put files of it: the first of them, and their number.
fn departures<'a>(comparison: &Comparison<'a>) -> BTreeMap<usize, BTreeMap<Option<usize>, (&'a RepoPath, usize)>> {
    let Comparison { old, new, rings, .. } = comparison;
    let mut departures: BTreeMap<usize, BTreeMap<_, _>> = BTreeMap::new();
    for source in new.graph.production() {
        let before = old.tree.file(&source.path).and_then(|file| old.membership.ring(file.0 as usize));
        let after = new.membership.ring(source.node());
        if let Some(before) = before.filter(|&before| rings[before] != after) {
            departures.entry(before).or_default().entry(after).or_insert((&source.path, 0)).1 += 1;
        }
    }
    departures
}
