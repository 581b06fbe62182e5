//! Names a ring after what it holds, or failing that after its place.

use std::collections::BTreeMap;

use crate::model::path;
use crate::model::words;
use crate::proposal::outline::{Entry, Files, Kind, Outline, ROOT};
use crate::proposal::units::Unit;
use crate::proposal::vocabulary::{self, Fringe, Layer};

/// A name, and what the ring holds where that follows from how it was made.
pub type Label = (String, Option<String>);

/// Names by place, each with stand-ins for when it is taken or a folder elsewhere has it.
const INNERMOST: [&str; 2] = ["foundation", "base"];
const BELOW_CORE: [&str; 3] = ["basics", "libraries", "support"];
const CORE: [&str; 2] = ["core", "libraries"];
const ABOVE_CORE: [&str; 3] = ["components", "modules", "services"];
const BELOW_OUTERMOST: [&str; 3] = ["features", "modules", "services"];
const OUTERMOST: [&str; 1] = ["entry-points"];

/// A label for each band of one part of the project, which is named `project`.
pub fn label_bands(outline: &Outline<'_>, units: &[Unit<'_>], bands: &[Vec<usize>], project: &str) -> Vec<Label> {
    let last = bands.len() - 1;
    let mut names: Vec<Option<String>> = Vec::new();
    for (index, band) in bands.iter().enumerate() {
        // A crate named `core` may be the program, and the outermost ring is no core.
        let fits = |name: &String| index < last || vocabulary::suggested_place(name, None).is_none_or(|it| it.0 >= 0.0);
        names.push(
            by_content(outline, units, band, project, index == 0 || index == last)
                .filter(|name| fits(name) && !names.contains(&Some(name.clone()))),
        );
    }
    let importers = |index: &usize| {
        let importers = bands[*index].iter().flat_map(|&unit| &units[unit].importers);
        importers.filter(|(from, _)| !bands[*index].contains(from)).map(|(_, weight)| weight).sum::<usize>()
    };
    let first = usize::from(last > 1 && names[0].as_deref().and_then(Layer::of) == Some(Layer::Vendored));
    let may_be_core = |&index: &usize| names[index].is_none() && (index == first + 1 || index + 1 < last);
    let core = (first + 1..last).filter(may_be_core).max_by_key(importers).unwrap_or(0);

    let mut labels: Vec<Label> = Vec::new();
    for (index, band) in bands.iter().enumerate() {
        let (by_place, holds): (&[&str], _) = match index {
            _ if index == last => (&OUTERMOST, Some("The top of the product, which builds on the rings inside it.")),
            _ if index <= first => (&INNERMOST, Some("The innermost code, for the other rings to build on.")),
            _ if index < core => (&BELOW_CORE, None),
            _ if index == core => (&CORE, None),
            _ if index + 1 < last => (&ABOVE_CORE, None),
            _ => (&BELOW_OUTERMOST, None),
        };
        let is_free = |name: &&&str| {
            let mut elsewhere = bands.iter().filter(|other| *other != band).flatten().map(|&unit| units[unit].name);
            let mut taken = names.iter().flatten().chain(labels.iter().map(|(name, _)| name));
            !elsewhere.any(|other| other == **name) && !taken.any(|taken| taken == **name)
        };
        let (name, holds) = match &names[index] {
            Some(name) => (name.clone(), Layer::of(name).and_then(Layer::holds)),
            None => ((*by_place.iter().find(is_free).unwrap_or(&by_place[0])).to_owned(), holds.filter(|_| last > 0)),
        };
        labels.push((name, holds.map(str::to_owned)));
    }
    labels
}

/// The folder that holds nearly all of a part of the project.
pub fn part_folder(outline: &Outline<'_>, units: &[Unit<'_>], part: &[usize]) -> Option<String> {
    if let [unit] = part
        && let entry = &outline.entries[units[*unit].entry]
        && entry.is_member
        && is_telling(entry)
    {
        return Some(tidy(entry.name())).filter(|name| !name.is_empty());
    }
    let mut files = BTreeMap::<&str, usize>::new();
    for unit in part.iter().map(|&unit| &units[unit]) {
        let entry = &outline.entries[unit.entry];
        let folder = if entry.kind == Kind::File { path::parent(entry.path) } else { entry.path };
        let top =
            folder.split('/').find(|name| !vocabulary::is_container(name) && !["apps", "services"].contains(name));
        *files.entry(top.unwrap_or_default()).or_default() += unit.files.total();
    }
    let total: usize = files.values().sum();
    let (name, _) = files.into_iter().find(|(_, files)| files * 5 >= total * 4)?;
    Some(tidy(name)).filter(|name| !name.is_empty())
}

pub fn part_language(units: &[Unit<'_>], part: &[usize]) -> String {
    let mut files = Files::default();
    part.iter().for_each(|&unit| files.add(units[unit].files));
    files.language().and_then(|language| language.name().split('/').next()).map(tidy).unwrap_or_default()
}

pub fn label_fringe(mut kinds: Vec<Fringe>) -> Label {
    kinds.sort_unstable();
    kinds.dedup_by_key(|kind| kind.phrase());
    let name = match kinds.as_slice() {
        [kind @ (Fringe::Examples | Fringe::Benchmarks)] => kind.phrase(),
        _ => "tooling",
    };
    let listed = words::list(kinds.iter().map(|kind| kind.phrase()), "and");
    (name.to_owned(), Some(words::capitalised(&listed) + "."))
}

/// The name of the layer, family or folder that makes up most of the band.
/// A band at an end of the line has a good name by its place, so there it takes more.
fn by_content(
    outline: &Outline<'_>,
    units: &[Unit<'_>],
    band: &[usize],
    project: &str,
    is_at_end: bool,
) -> Option<String> {
    let band: Vec<&Unit<'_>> = band.iter().map(|&unit| &units[unit]).collect();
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
    let own = |unit: &Unit<'_>| match entry(unit) {
        Entry { kind: Kind::GoPackage, path: "", has_main, .. } => Some(tidy(if *has_main { "main" } else { project })),
        entry => is_telling(entry).then(|| tidy(unit.name)),
    };
    let family = |unit: &Unit<'_>| {
        let word = |unit: &Unit<'_>| vocabulary::words(unit.name).next().filter(|_| is_telling(entry(unit))).map(tidy);
        word(unit).filter(|own| band.iter().filter(|other| word(other).as_ref() == Some(own)).count() > 1)
    };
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
        .or_else(|| leader(&own, if band.len() <= 4 && total >= 20 && !is_at_end { 0.6 } else { 0.75 }))
        .or_else(|| leader(&folder, 0.6))
        .or_else(|| leader(&family, 0.65))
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
