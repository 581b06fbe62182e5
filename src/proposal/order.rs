//! Puts units in a line, innermost first, so that few imports point outward and alike units are neighbours.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;

use crate::model::cycles;
use crate::model::language::Language;
use crate::proposal::outline::Outline;
use crate::proposal::units::Unit;
use crate::proposal::vocabulary;

const MOST_PASSES: usize = 12;
/// How much of a height ignores amounts, so that a helper lies low even if little uses it.
const BY_RATIO: f64 = 0.4;
/// How far a unit moves towards the middle of its kin.
const KINSHIP: f64 = 0.6;
/// How far a unit that nothing imports moves towards the outside. It is a program, a plug-in or a public front.
const UNIMPORTED: f64 = 0.9;

/// Each unit of `part` with its height, ascending. `part` is closed under imports.
pub fn by_height(outline: &Outline<'_>, units: &[Unit<'_>], part: &[usize]) -> Vec<(usize, f64)> {
    let line = fewest_outward(units, part);
    let mut position = vec![0; units.len()];
    line.iter().enumerate().for_each(|(at, &unit)| position[unit] = at);
    let mut below: Vec<FixedBitSet> = Vec::new();
    for (at, &unit) in line.iter().enumerate() {
        let mut reached = FixedBitSet::with_capacity(line.len());
        for to in units[unit].imports.iter().map(|(to, _)| position[*to]).filter(|&to| to < at) {
            reached.insert(to);
            reached.union_with(&below[to]);
        }
        below.push(reached);
    }

    let mut heights = heights(outline, units, &line, &below);
    draw_kin_together(outline, units, &line, &mut heights);

    // Names may have lifted a unit above one that imports it. The graph wins: both meet halfway.
    let (mut raised, mut lowered) = (heights.clone(), heights.clone());
    for (upper, set) in below.iter().enumerate() {
        for lower in set.ones() {
            raised[upper] = raised[upper].max(heights[lower]);
            lowered[lower] = lowered[lower].min(heights[upper]);
        }
    }
    let mut placed: Vec<(usize, f64)> =
        (0..line.len()).map(|at| (line[at], raised[at].midpoint(lowered[at]))).collect();
    placed.sort_by(|a, b| a.1.total_cmp(&b.1));
    placed
}

/// From -1 to 1. A unit lies high by what it builds on, which is `below` it, and low by what builds on it.
fn heights(outline: &Outline<'_>, units: &[Unit<'_>], line: &[usize], below: &[FixedBitSet]) -> Vec<f64> {
    let (mut under, mut over) = (vec![0.0_f64; line.len()], vec![0.0_f64; line.len()]);
    for (upper, lower) in below.iter().enumerate().flat_map(|(upper, set)| set.ones().map(move |it| (upper, it))) {
        under[upper] += units[line[lower]].weight();
        over[lower] += units[line[upper]].weight();
    }
    let extreme = under.iter().zip(&over).fold(1.0_f64, |extreme, (under, over)| extreme.max((under - over).abs()));
    let height = |(at, unit): (usize, &Unit<'_>)| {
        let (place, trust) = vocabulary::suggested_place(unit.name, unit.layer).unwrap_or_default();
        let lead = under[at] - over[at];
        let mut height = lead / extreme * (1.0 - BY_RATIO) + lead / (under[at] + over[at]).max(1.0) * BY_RATIO;
        // Where a program has a `main`, code that has none and needs nothing is a library.
        let is_library = matches!(unit.files.language(), Some(Language::Rust | Language::Go))
            && !outline.entries[unit.entry].has_main;
        if unit.is_isolated() && is_library && trust == 0.0 {
            height = -UNIMPORTED;
        } else if unit.importers.is_empty() && place >= 0.0 {
            height += (1.0 - height) * UNIMPORTED;
        }
        height + (place - height) * trust
    };
    line.iter().map(|&unit| &units[unit]).enumerate().map(height).collect()
}

/// The best order is NP-hard to find. This starts from how much each unit is imported, and then moves one unit at
/// a time to its best place. Imports outside cycles never point outward.
fn fewest_outward(units: &[Unit<'_>], part: &[usize]) -> Vec<usize> {
    // `surplus[a][b]` is by how many imports it is better that `b` comes before `a`.
    let mut surplus = vec![vec![0_i64; units.len()]; units.len()];
    let mut volume = vec![1_i64; units.len()];
    let mut arrows = Vec::new();
    for (from, (to, count)) in part.iter().flat_map(|&from| units[from].imports.iter().map(move |it| (from, *it))) {
        surplus[from][to] += count as i64;
        surplus[to][from] -= count as i64;
        volume[from] += count as i64;
        volume[to] += count as i64;
        arrows.push((from as u32, to as u32));
    }
    let group = cycles::groups(units.len(), arrows.into_iter());
    let start = |unit: usize| {
        let (place, trust) = vocabulary::suggested_place(units[unit].name, units[unit].layer).unwrap_or_default();
        surplus[unit].iter().sum::<i64>() as f64 / volume[unit] as f64 * (1.0 - trust) + place * trust
    };
    let starts: Vec<f64> = (0..units.len()).map(start).collect();
    let mut line = part.to_vec();
    line.sort_by(|&a, &b| group[a].cmp(&group[b]).then(starts[a].total_cmp(&starts[b])));
    for cycle in line.chunk_by_mut(|&a, &b| group[a] == group[b]) {
        for _ in 0..MOST_PASSES {
            if !sift(cycle, &surplus) {
                break;
            }
        }
    }
    line
}

/// Whether any unit found a better place.
fn sift(line: &mut [usize], surplus: &[Vec<i64>]) -> bool {
    let mut has_moved = false;
    for from in 0..line.len() {
        let row = &surplus[line[from]];
        let gained = |sign: i64, line: &[usize], sum: &mut i64, to: usize| {
            *sum += sign * row[line[to]];
            Some((*sum, to))
        };
        let outward = (from + 1..line.len()).scan(0, |sum, to| gained(1, line, sum, to));
        let inward = (0..from).rev().scan(0, |sum, to| gained(-1, line, sum, to));
        let best = outward.chain(inward).filter(|(gain, _)| *gain > 0).min_by_key(|(gain, _)| -gain);
        match best {
            Some((_, to)) if to > from => line[from..=to].rotate_left(1),
            Some((_, to)) => line[to..=from].rotate_right(1),
            None => continue,
        }
        has_moved = true;
    }
    has_moved
}

/// Kin are the units of one layer, siblings with the same first word, or else those in a folder with a telling name.
fn draw_kin_together(outline: &Outline<'_>, units: &[Unit<'_>], line: &[usize], heights: &mut [f64]) {
    let mut families = BTreeMap::<_, Vec<usize>>::new();
    for (at, unit) in line.iter().map(|&unit| &units[unit]).enumerate() {
        let folder = outline.entries[unit.entry].parent;
        let keys = match unit.layer {
            Some(layer) => vec![(Some(layer), None, None)],
            None => vec![(None, Some(folder), None), (None, Some(folder), vocabulary::words(unit.name).next())],
        };
        keys.into_iter().for_each(|key| families.entry(key).or_default().push(at));
    }
    for ((_, folder, word), kin) in families {
        let says_nothing = |folder: usize| {
            let entry = &outline.entries[folder];
            entry.path.is_empty() || vocabulary::is_container(entry.name()) || kin.len() * 2 > line.len()
        };
        if word.is_none() && folder.is_some_and(says_nothing) {
            continue;
        }
        let weight = |at: usize| units[line[at]].weight();
        let middle =
            kin.iter().map(|&at| heights[at] * weight(at)).sum::<f64>() / kin.iter().map(|&at| weight(at)).sum::<f64>();
        kin.iter().for_each(|&at| heights[at] += (middle - heights[at]) * KINSHIP);
    }
}
