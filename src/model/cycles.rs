//! Cycles among numbered vertices, found without recursion.

use std::collections::VecDeque;

const UNSEEN: u32 = u32::MAX;

/// For each vertex, a number that it shares with exactly the vertices of its strongly connected group.
/// A group's number is greater than those of all groups that it leads to.
pub fn groups(count: usize, arrows: impl Iterator<Item = (u32, u32)>) -> Vec<u32> {
    let successors = successors(count, arrows);
    // Tarjan's algorithm, with the call stack in `path`.
    let (mut order, mut lowest, mut group) = (vec![UNSEEN; count], vec![UNSEEN; count], vec![UNSEEN; count]);
    let (mut waiting, mut path) = (Vec::new(), Vec::new());
    let (mut next_order, mut next_group) = (0, 0);
    for start in 0..count {
        if order[start] == UNSEEN {
            path.push((start, 0));
        }
        while let Some((vertex, position)) = path.pop() {
            if position == 0 {
                (order[vertex], lowest[vertex]) = (next_order, next_order);
                next_order += 1;
                waiting.push(vertex);
            }
            if let Some(next) = successors[vertex].get(position).map(|&next| next as usize) {
                path.push((vertex, position + 1));
                if order[next] == UNSEEN {
                    path.push((next, 0));
                } else if group[next] == UNSEEN {
                    lowest[vertex] = lowest[vertex].min(order[next]);
                }
            } else if lowest[vertex] == order[vertex] {
                let first = waiting.iter().rposition(|&member| member == vertex).unwrap_or(0);
                waiting.drain(first..).for_each(|member| group[member] = next_group);
                next_group += 1;
            } else if let Some(&(caller, _)) = path.last() {
                lowest[caller] = lowest[caller].min(lowest[vertex]);
            }
        }
    }
    group
}

/// The vertices on a shortest way of at least one arrow, both ends included. `from` and `to` may be the same.
pub fn shortest_way(count: usize, arrows: impl Iterator<Item = (u32, u32)>, from: u32, to: u32) -> Option<Vec<u32>> {
    let successors = successors(count, arrows);
    let mut came_from = vec![UNSEEN; count];
    let mut queue = VecDeque::from([from]);
    while came_from[to as usize] == UNSEEN {
        let vertex = queue.pop_front()?;
        for &next in &successors[vertex as usize] {
            if came_from[next as usize] == UNSEEN {
                came_from[next as usize] = vertex;
                queue.push_back(next);
            }
        }
    }
    let mut way = vec![to, came_from[to as usize]];
    while let Some(&last) = way.last().filter(|&&last| last != from) {
        way.push(came_from[last as usize]);
    }
    way.reverse();
    Some(way)
}

fn successors(count: usize, arrows: impl Iterator<Item = (u32, u32)>) -> Vec<Vec<u32>> {
    let mut successors = vec![Vec::new(); count];
    arrows.for_each(|(from, to)| successors[from as usize].push(to));
    successors
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_long_ring_needs_no_stack() {
        let arrows = (0..200_000).map(|vertex| (vertex, (vertex + 1) % 200_000));
        assert!(groups(200_000, arrows).iter().all(|&group| group == 0));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_group_is_what_leads_both_ways(arrows in prop::collection::vec((0..8_u32, 0..8_u32), 0..16)) {
            let groups = groups(8, arrows.iter().copied());
            let leads = |from, to| shortest_way(8, arrows.iter().copied(), from, to).is_some();
            for (a, b) in (0..8).flat_map(|a| (0..a).map(move |b| (a, b))) {
                prop_assert_eq!(groups[a as usize] == groups[b as usize], leads(a, b) && leads(b, a));
            }
        }
    }
}
