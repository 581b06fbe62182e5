//! New records and changes to old ones, as text. Nothing here touches a file.

mod compose;
mod edit;
mod habits;
mod renumber;
mod revision;
mod spelling;

pub use compose::{Plan, Values};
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
