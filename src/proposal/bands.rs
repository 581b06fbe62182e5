//! Cuts a line of units into bands, each of which becomes a ring.
//!
//! A cut is good where it parts units of unlike height or layer, and few imports cross it outward.

use std::collections::BTreeMap;

use crate::proposal::units::{IMPORT_WEIGHT, Unit};

// Costs, on a scale where one band for units of all heights costs 1.
const BAND: f64 = 0.014;
/// A band costs this much more, divided by the number of files: a small project wants few rings.
const BAND_IN_ONE_FILE: f64 = 0.6;
/// For every import between units pointing outward.
const ALL_OUTWARD: f64 = 2.5;
/// For each further layer in a band. A team that has named `domain` and `adapters` wants them apart.
const MIXED_LAYERS: f64 = 0.6;
/// For mixing a named layer with other code, times the share of the lesser of the two.
const DILUTED_LAYER: f64 = 0.6;
/// For a band without a layer that holds less than a thirtieth of the files.
const SLIVER: f64 = 0.015;
/// In a tiny project one import is a large share, and yet no reason to give up a ring.
const FEWEST_IMPORTS: usize = 40 * IMPORT_WEIGHT;

/// Of one folder's files, a band that does not take the folder should name no more than this.
const MOST_NAMED_FILES: usize = 8;

/// At most `most` bands of units, innermost first.
pub fn cut(units: &[Unit<'_>], line: &[(usize, f64)], most: usize) -> Vec<Vec<usize>> {
    let costs = costs(units, line);
    // `best[bands][end]` is the least cost of that many bands over `line[..end]`, with the start of the last.
    let mut best = vec![vec![(f64::INFINITY, 0); line.len() + 1]; most + 1];
    best[0][0].0 = 0.0;
    for (bands, end) in (1..=most).flat_map(|bands| (1..=line.len()).map(move |end| (bands, end))) {
        let options = (0..end).map(|start| (best[bands - 1][start].0 + costs[end][start], start));
        best[bands][end] = options.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    }
    let total = |bands: &usize| best[*bands][line.len()].0;
    let count = (1..=most).min_by(|a, b| total(a).total_cmp(&total(b))).unwrap_or(1);

    let mut band_of = vec![None; units.len()];
    let mut end = line.len();
    for band in (0..count).rev() {
        let start = best[band + 1][end].1;
        line[start..end].iter().for_each(|(unit, _)| band_of[*unit] = Some(band));
        end = start;
    }
    settle(units, &mut band_of, count);
    thin_out(units, line, &mut band_of, count);
    (0..count).map(|band| (0..units.len()).filter(|&unit| band_of[unit] == Some(band)).collect()).collect()
}

/// `costs[end][start]` is that of the band `line[start..end]`.
fn costs(units: &[Unit<'_>], line: &[(usize, f64)]) -> Vec<Vec<f64>> {
    let mut position = vec![0; units.len()];
    let mut whole = Spread::default();
    for (at, &(unit, height)) in line.iter().enumerate() {
        position[unit] = at;
        whole.add(height, units[unit].weight());
    }
    let imports: usize = line.iter().flat_map(|(unit, _)| &units[*unit].imports).map(|(_, count)| count).sum();
    let files: usize = line.iter().map(|(unit, _)| units[*unit].files.total()).sum();
    let ending_at = |end: usize| {
        let (mut spread, mut outward, mut in_layers, mut layers) = (Spread::default(), 0, 0.0, 0_u32);
        let (mut costs, mut own_files) = (vec![0.0; end], 0);
        for (start, &(unit, height)) in line[..end].iter().enumerate().rev() {
            let unit = &units[unit];
            spread.add(height, unit.weight());
            outward +=
                unit.imports.iter().filter(|(to, _)| position[*to] >= end).map(|(_, count)| count).sum::<usize>();
            in_layers += unit.layer.map_or(0.0, |_| unit.weight());
            layers |= unit.layer.map_or(0, |layer| 1 << layer as u32);
            own_files += unit.files.total();
            costs[start] = BAND
                + BAND_IN_ONE_FILE / files as f64
                + DILUTED_LAYER * f64::min(in_layers, spread.weight - in_layers) / whole.weight
                + if layers == 0 && own_files * 30 < files { SLIVER } else { 0.0 }
                + spread.squares() / whole.squares().max(1e-6)
                + ALL_OUTWARD * outward as f64 / imports.max(FEWEST_IMPORTS) as f64
                + MIXED_LAYERS * f64::from(layers.count_ones().saturating_sub(1));
        }
        costs
    };
    (0..=line.len()).map(ending_at).collect()
}

/// Moves single units to the nearest band in which fewer of their imports point outward.
fn settle(units: &[Unit<'_>], band_of: &mut [Option<usize>], count: usize) {
    for (index, unit) in units.iter().enumerate().filter(|(_, unit)| unit.layer.is_none()) {
        let Some(now) = band_of[index] else { continue };
        let outward = |band: usize| {
            let own = unit.imports.iter().filter(|(to, _)| band_of[*to] > Some(band));
            let others = unit.importers.iter().filter(|(from, _)| band_of[*from] < Some(band));
            own.chain(others).map(|(_, imports)| imports).sum::<usize>()
        };
        let stays = |other: usize| other != index && band_of[other] == Some(now);
        // A unit that is the bulk of its band stays, or the rings would melt into one.
        let left: f64 = (0..units.len()).filter(|&other| stays(other)).map(|other| units[other].weight()).sum();
        if left > unit.weight() {
            band_of[index] = (0..count).min_by_key(|&band| (outward(band), band.abs_diff(now)));
        }
    }
}

/// Keeps the config short where a folder has many loose files: those that can, without a new outward import, join
/// the band that has most of them. The files at the two ends of the line, which say most, are the ones that stay.
fn thin_out(units: &[Unit<'_>], line: &[(usize, f64)], band_of: &mut [Option<usize>], count: usize) {
    let mut by_folder = BTreeMap::<_, Vec<usize>>::new();
    for &(unit, _) in line.iter().filter(|(unit, _)| units[*unit].layer.is_none()) {
        units[unit].loose_in.into_iter().for_each(|folder| by_folder.entry(folder).or_default().push(unit));
    }
    for files in by_folder.into_values().filter(|files| files.len() > 3 * MOST_NAMED_FILES) {
        let mut sizes = vec![0; count];
        files.iter().filter_map(|&file| band_of[file]).for_each(|band| sizes[band] += 1);
        let home = (0..count).max_by_key(|&band| sizes[band]);
        let (inner, outer): (Vec<usize>, Vec<usize>) = files.iter().partition(|&&file| band_of[file] < home);
        for file in inner.into_iter().rev().chain(outer) {
            let Some(band) = band_of[file].filter(|&band| Some(band) != home && sizes[band] > MOST_NAMED_FILES) else {
                continue;
            };
            let is_free = match Some(band) < home {
                true => units[file].importers.iter().all(|(from, _)| band_of[*from] >= home),
                false => units[file].imports.iter().all(|(to, _)| band_of[*to] <= home),
            };
            if is_free {
                band_of[file] = home;
                sizes[band] -= 1;
            }
        }
    }
}

/// Weighted sums of heights.
#[derive(Default)]
struct Spread {
    weight: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl Spread {
    fn add(&mut self, height: f64, weight: f64) {
        self.weight += weight;
        self.sum += weight * height;
        self.sum_of_squares += weight * height * height;
    }

    /// The sum of the squared distances from the mean.
    fn squares(&self) -> f64 {
        self.sum_of_squares - self.sum * self.sum / self.weight
    }
}
