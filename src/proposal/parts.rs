//! Divides the units into parts that share no imports, one for each language, and shares out the rings among them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::model::cycles;
use crate::model::language::Language;
use crate::proposal::units::Unit;

/// Not counting the one for examples and tooling. Only layers that a team has named itself go beyond this.
const MOST_RINGS: usize = 6;

pub struct Part {
    /// The units whose place matters. There is at least one.
    pub placed: Vec<usize>,
    pub mute: Vec<usize>,
    pub most_rings: usize,
}

/// The largest first. Languages that meet in one unit are one part.
pub fn divide(units: &[Unit<'_>]) -> Vec<Part> {
    let links = units.iter().enumerate().flat_map(|(from, unit)| {
        let language = unit.files.language().map(|language| units.len() + language as usize);
        unit.imports.iter().map(|(to, _)| *to).chain(language).map(move |to| (from as u32, to as u32))
    });
    let group = cycles::groups(units.len() + Language::ALL.len(), links.flat_map(|(a, b)| [(a, b), (b, a)]));
    let mut all: Vec<usize> = (0..units.len()).collect();
    all.sort_by_key(|&unit| group[unit]);
    let part = |members: &[usize]| {
        let has_voice = members.iter().any(|&unit| !units[unit].is_mute);
        let (mute, placed) = members.iter().partition(|&&unit| has_voice && units[unit].is_mute);
        let layers: BTreeSet<_> = members.iter().filter_map(|&unit| units[unit].layer).collect();
        Part { placed, mute, most_rings: layers.len().max(1) }
    };
    let files = |part: &Part| part.placed.iter().map(|&unit| units[unit].files.total()).sum::<usize>();
    let mut parts: Vec<Part> = all.chunk_by(|&a, &b| group[a] == group[b]).map(part).collect();
    parts.sort_by_key(|part| Reverse(files(part)));

    // Twice the rings take about four times the files.
    let mut shares = vec![1; parts.len()];
    for _ in parts.len()..MOST_RINGS {
        let open = (0..parts.len()).filter(|&index| parts[index].placed.len() > shares[index]);
        let next =
            open.min_by_key(|&index| Reverse(files(&parts[index]) * 1000 / (shares[index] * (shares[index] + 1))));
        next.into_iter().for_each(|index| shares[index] += 1);
    }
    parts.iter_mut().zip(shares).for_each(|(part, share)| part.most_rings = part.most_rings.max(share));
    parts
}
