//! How the keys that decide what is checked at all have changed.

use crate::config::Config;
use crate::model::path::RepoPath;
use crate::review::Comparison;
use crate::review::rules::items;
use crate::review::terms::Direction::{Changed, Loosened, Tightened};
use crate::review::terms::{Differences, Lists, RuleChange};

pub(super) fn changes(comparison: &Comparison<'_>) -> Vec<RuleChange> {
    let (old, new) = (comparison.old.config, comparison.new.config);
    let texts = |of: fn(&Config) -> Vec<String>| Lists::of_texts(of(old), of(new));
    let index = comparison.new.log.map(|log| log.index_page()).unwrap_or_default();
    // A first `prose` replaces the default, which may have covered more.
    let more_prose = if old.prose.is_some() { Tightened } else { Changed };
    let settings = [
        ("exclude", comparison.paths(&old.exclude, &new.exclude), Loosened, Tightened),
        ("tests", comparison.paths(&old.tests, &new.tests), Loosened, Tightened),
        ("aliases", texts(aliases), Changed, Changed),
        ("prose", comparison.paths(items(&old.prose), items(&new.prose)), more_prose, Loosened),
        ("pages", Lists::of_texts(regions(old, &index), regions(new, &index)), Tightened, Loosened),
        ("adr.dir", Lists::of_texts(&old.adr.dir, &new.adr.dir), Changed, Changed),
        ("templates", Lists::of_texts(&old.templates, &new.templates), Changed, Changed),
    ];
    let change = |(key, lists, gain, loss)| {
        let mut differences = Differences::default();
        differences.list(key, &lists, gain, loss);
        if key == "prose" && old.prose.is_none() && new.prose.as_ref().is_some_and(|pages| pages.is_empty()) {
            differences.add(Loosened, "`prose` is now empty");
        }
        differences.conclude("setting", key, [None, None])
    };
    settings.into_iter().filter_map(change).collect()
}

fn aliases(config: &Config) -> Vec<String> {
    let pairs = config.aliases.iter().flat_map(|(alias, paths)| paths.iter().map(move |path| (alias, path)));
    pairs.map(|(alias, path)| format!("{alias}: {path}")).collect()
}

fn regions(config: &Config, index: &RepoPath) -> Vec<String> {
    let pages = config.pages(index).into_iter();
    pages.flat_map(|(page, kinds)| kinds.into_iter().map(move |kind| format!("{page}: {}", kind.name()))).collect()
}
