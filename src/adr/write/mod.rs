//! New records and changes to old ones, as text. Nothing here touches a file.

mod compose;
mod edit;
mod habits;
mod renumber;
mod revision;
mod skeleton;
mod spelling;
mod step;

pub use compose::Plan;
pub use habits::Habits;
pub use renumber::Move;
pub use revision::Revision;
pub use spelling::Wording;

use std::ops::Range;

/// `text` with each range replaced. Of two that overlap, the first counts.
fn spliced(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for (range, replacement) in edits {
        if range.start >= done {
            result.extend([&text[done..range.start], &replacement]);
            done = range.end;
        }
    }
    result + &text[done..]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::adr::{Drafts, Log, Status, lint};
    use crate::config::Config;
    use crate::model::tree::Tree;

    const PIECES: &str = "\n¦\n¦\n\n¦\r\n¦\r¦ ¦   ¦\t¦# ¦## ¦---¦+++¦- ¦> ¦|¦|-|-|¦**¦_¦~~¦`¦```¦:¦: ¦：¦=¦\"¦'¦\\¦[¦]¦{¦}¦(¦\
        <b>¦<br>¦<td>¦<!--¦-->¦- [x] ¦- [ ] ¦Status¦Status: ¦## Status\n¦| Status | ¦Date: ¦title: ¦id: ¦governs: ¦\
        Changelog¦Links¦Context¦Accepted¦Proposed¦Superseded by ¦Supersedes ¦ADR-2¦1. ¦[2](0002-b.md)¦![¦2024-01-31¦\
        05/01/2022¦ -> ¦Accepted on 2020-01-01¦é¦e\u{301}¦İ¦½¦承認¦✅¦\u{feff}¦\u{a0}¦·¦&amp;¦\n---\n¦\n|-|-|\n";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_is_read_and_edited_without_a_panic_or_a_lost_letter(
            pieces in prop::collection::vec(prop::sample::select(PIECES.split('¦').collect::<Vec<_>>()), 0..24),
        ) {
            let text = pieces.concat();
            let tree = Tree::from_files([("adr/x/0001-a.md", text.as_str()), ("adr/0002-b.md", "# B\n")]);
            let log = Log::read(&tree, &Config::default()).unwrap();
            lint(&log, &tree, &Config::default());
            let (record, other, habits) = (&log.records[0], &log.records[1], Habits::of(&log, "adr/x"));
            let plan = Plan::new(&habits, "Zebra", Wording::of(Status::Proposed), jiff::civil::date(2025, 6, 7));
            plan.imitate(&[]);
            plan.fill_in(&text);
            Move::of(&log, record, None, &|_| None).unwrap().follow(&record.file, &text);
            let read = |_: &str| Ok(text.clone());
            let _ = Revision::new(&log, Drafts::new(), &read, jiff::civil::date(2025, 6, 7)).supersede(other, record);

            let linked = edit::add_link(&text, "Amends", &edit::Target::new(&record.file, other));
            let mut rest = linked.chars();
            prop_assert!(text.chars().all(|letter| rest.any(|kept| kept == letter)), "{linked:?}");
        }
    }
}
