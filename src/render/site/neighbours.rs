//! The diagrams of rings and packages. Each shows few enough boxes to be read, however large the project is.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::model::words;
use crate::overview::Dependency;
use crate::render::site::Context;
use crate::render::site::addresses::Subject;
use crate::render::site::figure::Figure;

const MOST_ON_A_SIDE: usize = 8;
const MOST_TOGETHER: usize = 16;
const THINNED: &str = "An import that a chain of arrows already implies is not drawn.";

/// A drawn diagram, and a sentence on what it leaves out.
#[derive(Default, serde::Serialize)]
pub struct Drawn {
    pub figure: String,
    caption: String,
}

/// Every ring, and the dependencies between them.
pub fn rings(context: &Context<'_>, here: &str) -> String {
    let mut figure = Figure::default();
    for (index, ring) in context.library.architecture.config.rings.iter().enumerate() {
        figure.add(&ring.name, Some(context.href(here, Subject::Ring(index))), None);
    }
    let mut arrows: Vec<&Dependency> = context.code.between_rings.imports.iter().flatten().collect();
    let is_thinned = arrows.len() > figure.diagram.boxes.len() * 2 && drop_implied(&mut arrows);
    // The outermost first, which puts it on top.
    arrows.sort_by_key(|dependency| Reverse((dependency.from, dependency.to)));
    for dependency in arrows {
        figure.connect(dependency.from, dependency.to, dependency);
    }
    let caption = if is_thinned { format!("<p class=\"archdoc-caption\">{THINNED}</p>") } else { String::new() };
    figure.draw(context, here) + &caption
}

/// A package between those that import it and those that it imports.
pub fn around(context: &Context<'_>, here: &str, package: usize) -> Drawn {
    let all = &context.code.between_packages;
    let sides = [&all.importers[package], &all.imports[package]];
    if sides.iter().all(|side| side.is_empty()) {
        return Drawn::default();
    }
    let mut figure = Figure::sideways();
    let middle = figure.add(context.code.name(package), None, Some("here"));
    for side in sides {
        let mut strongest: Vec<&Dependency> = side.iter().collect();
        strongest.sort_by_key(|dependency| Reverse((dependency.standing, dependency.imports)));
        for dependency in strongest.into_iter().take(MOST_ON_A_SIDE) {
            let is_import = dependency.from == package;
            let other =
                add_package(context, here, &mut figure, if is_import { dependency.to } else { dependency.from });
            let (from, to) = if is_import { (middle, other) } else { (other, middle) };
            figure.connect(from, to, dependency);
        }
    }
    let is_cut = sides.iter().any(|side| side.len() > MOST_ON_A_SIDE);
    let caption = format!("The {MOST_ON_A_SIDE} strongest dependencies on each side. The tables have them all.");
    Drawn { figure: figure.draw(context, here), caption: if is_cut { caption } else { String::new() } }
}

/// The dependencies among `packages`, or among the most connected of them.
pub fn among(context: &Context<'_>, here: &str, packages: &[usize]) -> Drawn {
    let all = &context.code.between_packages;
    let is_member = |package: &usize| packages.binary_search(package).is_ok();
    let mut shown = packages.to_vec();
    shown.sort_by_cached_key(|&package| {
        let touching = all.imports[package].iter().chain(&all.importers[package]);
        Reverse(touching.filter(|dependency| is_member(&dependency.from) && is_member(&dependency.to)).count())
    });
    shown.truncate(MOST_TOGETHER);
    shown.sort_unstable();
    let mut figure = Figure::sideways();
    let boxes: FxHashMap<usize, usize> =
        shown.iter().map(|&package| (package, add_package(context, here, &mut figure, package))).collect();
    let imports = shown.iter().flat_map(|&package| &all.imports[package]);
    let mut arrows: Vec<&Dependency> = imports.filter(|dependency| boxes.contains_key(&dependency.to)).collect();
    let is_thinned = arrows.len() > shown.len() * 3 / 2 && drop_implied(&mut arrows);
    for dependency in &arrows {
        figure.connect(boxes[&dependency.from], boxes[&dependency.to], dependency);
    }
    let notes = [
        (shown.len() < packages.len())
            .then(|| format!("The {} most connected of {}.", shown.len(), words::count(packages.len(), "package"))),
        is_thinned.then(|| THINNED.to_owned()),
    ];
    Drawn { figure: figure.draw(context, here), caption: notes.into_iter().flatten().collect::<Vec<_>>().join(" ") }
}

fn add_package(context: &Context<'_>, here: &str, figure: &mut Figure, package: usize) -> usize {
    figure.add(context.code.name(package), Some(context.href(here, Subject::Package(package))), None)
}

/// Drops each arrow whose end can be reached without it, the weakest first. A fault always stays.
/// Returns whether any was dropped.
fn drop_implied(arrows: &mut Vec<&Dependency>) -> bool {
    let count = arrows.len();
    arrows.sort_by_key(|dependency| Reverse(dependency.imports));
    for index in (0..arrows.len()).rev() {
        let candidate = arrows.remove(index);
        let mut reached = vec![candidate.from];
        let mut next = 0;
        while let Some(&package) = reached.get(next) {
            for arrow in arrows.iter().filter(|arrow| arrow.from == package && arrow.standing.is_none()) {
                if !reached.contains(&arrow.to) {
                    reached.push(arrow.to);
                }
            }
            next += 1;
        }
        if candidate.standing.is_some() || !reached.contains(&candidate.to) {
            arrows.insert(index, candidate);
        }
    }
    arrows.len() < count
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Standing;

    #[test]
    fn an_implied_arrow_goes_unless_it_is_a_fault() {
        let arrow = |(from, to, standing)| Dependency { from, to, imports: 1, standing };
        let all = [(0, 1, None), (1, 2, None), (2, 3, None), (0, 2, None), (0, 3, Some(Standing::Open))].map(arrow);
        let mut arrows: Vec<&Dependency> = all.iter().collect();
        assert!(drop_implied(&mut arrows));
        assert_eq!(
            arrows.iter().map(|kept| (kept.from, kept.to)).collect::<Vec<_>>(),
            [(0, 1), (1, 2), (2, 3), (0, 3)]
        );
    }
}
