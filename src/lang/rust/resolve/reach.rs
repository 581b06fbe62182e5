//! Answers "does a chain of arrows lead from here to there?" without following the chain.
//!
//! Vertices are numbered as a depth-first search finishes them, so what one reaches is a few ranges of numbers.

use std::ops::Range;

use crate::model::cycles;

/// Past this many ranges in all, the answers become rough, as [`Rough`] says.
const MAX_RANGES: usize = 1 << 22;

#[derive(Default)]
pub struct Reach {
    numbers: Vec<u32>,
    /// By number. Sorted and disjoint.
    reached: Vec<Vec<Range<u32>>>,
}

#[derive(Clone, Copy)]
pub enum Rough {
    MayReachMore,
    MayReachLess,
}

impl Reach {
    pub fn new(count: usize, arrows: &[(usize, usize)], rough: Rough) -> Self {
        let (mut is_target, mut is_inner) = (vec![false; count], vec![false; count]);
        arrows.iter().for_each(|&(_, to)| is_target[to] = true);
        arrows.iter().for_each(|&(from, to)| is_inner[to] |= is_target[from]);
        // An extra vertex starts the search at the heads of the chains, which keeps each chain in one range.
        let heads = (0..count).filter(|&vertex| is_target[vertex] && !is_inner[vertex]);
        let shifted = arrows.iter().map(|&(from, to)| (from as u32 + 1, to as u32 + 1));
        let numbers = cycles::groups(count + 1, heads.map(|head| (0, head as u32 + 1)).chain(shifted)).split_off(1);

        let mut arrows: Vec<(u32, u32)> = arrows.iter().map(|&(from, to)| (numbers[from], numbers[to])).collect();
        arrows.sort_unstable();
        arrows.dedup();
        let mut reached: Vec<Vec<Range<u32>>> = vec![Vec::new(); count + 1];
        let mut total = 0;
        for arrows in arrows.chunk_by(|first, second| first.0 == second.0) {
            let mut ranges: Vec<Range<u32>> = arrows.iter().map(|&(_, to)| to..to + 1).collect();
            ranges.extend(arrows.iter().flat_map(|&(_, to)| reached[to as usize].iter().cloned()));
            ranges.sort_unstable_by_key(|range| range.start);
            ranges.dedup_by(|later, kept| {
                let joins = later.start <= kept.end || (total > MAX_RANGES && matches!(rough, Rough::MayReachMore));
                kept.end = if joins { kept.end.max(later.end) } else { kept.end };
                joins
            });
            ranges.truncate(if total > MAX_RANGES { 1 } else { usize::MAX });
            ranges.shrink_to_fit();
            total += ranges.len();
            reached[arrows[0].0 as usize] = ranges;
        }
        Self { numbers, reached }
    }

    pub fn number(&self, vertex: usize) -> u32 {
        self.numbers[vertex]
    }

    /// The numbers that one or more arrows lead to from `vertex`.
    pub fn from(&self, vertex: usize) -> &[Range<u32>] {
        &self.reached[self.numbers[vertex] as usize]
    }

    pub fn leads_to(&self, from: usize, to: usize) -> bool {
        let (ranges, number) = (self.from(from), self.number(to));
        ranges.get(ranges.partition_point(|range| range.end <= number)).is_some_and(|range| range.contains(&number))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn agrees_with_a_search(arrows in prop::collection::vec((0..8_usize, 0..8_usize), 0..14)) {
            let reach = Reach::new(8, &arrows, Rough::MayReachMore);
            for (from, to) in (0..8).flat_map(|from| (0..8).map(move |to| (from, to))) {
                let arrows = arrows.iter().map(|&(from, to)| (from as u32, to as u32));
                prop_assert_eq!(reach.leads_to(from, to), cycles::shortest_way(8, arrows, from as u32, to as u32).is_some());
            }
        }
    }
}
