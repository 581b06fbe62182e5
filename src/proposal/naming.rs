//! Names a ring after what it holds, or failing that after its place.

use std::collections::BTreeMap;

use crate::model::path;
use crate::model::words;
use crate::proposal::outline::{Entry, Kind, Outline, ROOT};
use crate::proposal::units::Unit;
use crate::proposal::vocabulary::{self, Fringe, Layer};

/// A name, and what the ring holds where that follows from how it was made.
pub type Label = (String, Option<String>);

/// A label for each band of one part of the project.
pub fn label_bands(outline: &Outline<'_>, units: &[Unit<'_>], bands: &[Vec<usize>]) -> Vec<Label> {
    let mut own: Vec<Option<String>> = bands.iter().map(|band| by_content(outline, units, band)).collect();
    for index in 0..own.len() {
        if own[..index].contains(&own[index]) {
            own[index] = None;
        }
    }
    let last = bands.len() - 1;
    let is_free = |name: &&str| !own.iter().flatten().any(|taken| taken == name);
    let middle: &[&str] = match own[..last].iter().skip(1).filter(|name| name.is_none()).count() {
        1 if own[1..last].last().is_some_and(Option::is_none) && last > 2 => &["features", "components"],
        0..=2 => &["core", "features", "interfaces"],
        3 => &["core", "components", "features", "interfaces"],
        _ => &["basics", "core", "components", "features", "interfaces"],
    };
    let mut middle = middle.iter().copied().filter(is_free);
    let label = |(index, own): (usize, &Option<String>)| {
        let (name, holds) = match index {
            _ if last == 0 => ("code", None),
            0 => ("foundation", Some("What the other rings build on.")),
            _ if index == last => ("entry-points", Some("The code that puts the other rings together.")),
            _ if own.is_some() => ("", None),
            _ => (middle.next().unwrap_or("modules"), None),
        };
        (own.clone().unwrap_or_else(|| name.to_owned()), holds.filter(|_| own.is_none()).map(str::to_owned))
    };
    own.iter().enumerate().map(label).collect()
}

/// What to call a part of the project that shares no imports with the rest: its folder, or else its language.
pub fn part_name(outline: &Outline<'_>, units: &[Unit<'_>], part: &[usize]) -> String {
    let mut files = BTreeMap::<&str, usize>::new();
    for unit in part.iter().map(|&unit| &units[unit]) {
        let entry = &outline.entries[unit.entry];
        let folder = if entry.kind == Kind::File { path::parent(entry.path) } else { entry.path };
        let top = folder.split('/').find(|segment| !vocabulary::is_container(segment));
        *files.entry(top.unwrap_or_default()).or_default() += unit.files.total();
    }
    let total: usize = files.values().sum();
    let folder = files.into_iter().find(|(name, files)| !name.is_empty() && files * 5 >= total * 4);
    let language = part.iter().find_map(|&unit| units[unit].files.language());
    let language = language.and_then(|language| language.name().split('/').next());
    tidy(folder.map(|(name, _)| name).or(language).unwrap_or("code"))
}

pub fn label_fringe(mut kinds: Vec<Fringe>) -> Label {
    kinds.sort_unstable();
    kinds.dedup();
    let name = match kinds.as_slice() {
        [kind @ (Fringe::Examples | Fringe::Benchmarks | Fringe::Scripts)] => kind.phrase(),
        _ => "tooling",
    };
    let listed = words::list(kinds.iter().map(|kind| kind.phrase()), "and");
    (name.to_owned(), Some(format!("{}{}.", listed[..1].to_uppercase(), &listed[1..])))
}

/// The name of the layer, family or folder that makes up most of the band.
fn by_content(outline: &Outline<'_>, units: &[Unit<'_>], band: &[usize]) -> Option<String> {
    let band: Vec<&Unit<'_>> = band.iter().map(|&unit| &units[unit]).filter(|unit| unit.files.total() > 0).collect();
    let total: usize = band.iter().map(|unit| unit.files.total()).sum();
    let leader = |key: &dyn Fn(&Unit<'_>) -> Option<String>, share: f64| {
        let mut files = BTreeMap::<String, usize>::new();
        for unit in &band {
            key(unit).into_iter().for_each(|key| *files.entry(key).or_default() += unit.files.total());
        }
        let (name, files) = files.into_iter().max_by_key(|(_, files)| *files)?;
        (files as f64 > total as f64 * share).then_some(name)
    };
    let entry = |unit: &Unit<'_>| &outline.entries[unit.entry];
    let layer = |unit: &Unit<'_>| {
        let name = if Layer::of(unit.name).is_some() { unit.name } else { outline.entries[entry(unit).parent].name() };
        unit.layer.map(|_| tidy(name))
    };
    let own = |unit: &Unit<'_>| is_telling(entry(unit)).then(|| tidy(unit.name));
    let family = |unit: &Unit<'_>| vocabulary::words(unit.name).next().filter(|_| is_telling(entry(unit))).map(tidy);
    // A folder that was opened names a band only if the band has nearly all of it.
    let folder = |unit: &Unit<'_>| {
        let parent = entry(unit).parent;
        let inside = band.iter().filter(|other| entry(other).parent == parent).map(|other| other.files.total());
        let folder = &outline.entries[parent];
        (parent != ROOT && is_telling(folder) && inside.sum::<usize>() * 5 >= folder.files.total() * 4)
            .then(|| tidy(folder.name()))
    };
    let has_inner_layer = band.iter().any(|unit| unit.layer.is_some_and(|layer| layer != Layer::Entry));
    leader(&layer, if has_inner_layer { 0.2 } else { 0.49 })
        .or_else(|| leader(&own, 0.6))
        .or_else(|| leader(&folder, 0.6))
        .or_else(|| leader(&family, 0.5))
        .filter(|name| !name.is_empty())
}

fn is_telling(entry: &Entry<'_>) -> bool {
    let is_facade = entry.kind == Kind::File && path::is_folder_entry(entry.path);
    !entry.path.is_empty() && !is_facade && (!vocabulary::is_container(entry.name()) || entry.name() == "lib")
}

/// Lower-case words with hyphens, which need no quotes in a selector.
fn tidy(name: &str) -> String {
    let words = name.split(|character: char| !character.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}
