//! The guard around parsers. They recurse, and a stack overflow cannot be caught.

use crate::model::tree::Unreadable;

/// The most stack that one file may ask for.
const MAX_STACK_BYTES: usize = 512 << 20;
const SPARE_STACK_BYTES: usize = 128 << 10;

/// Runs `work`, which must parse, visit and drop the tree, on a stack that `text` cannot overflow.
///
/// `stack_per_level` is the parser's worst use for one level of nesting. A level takes at least one byte,
/// so a short file needs no closer look. For a longer one, `depth` gives a cheap over-estimate of the nesting.
pub fn with_stack_for<T>(
    text: &str,
    stack_per_level: usize,
    depth: impl FnOnce(&str) -> usize,
    work: impl FnOnce() -> Result<T, Unreadable>,
) -> Result<T, Unreadable> {
    let needed = |levels: usize| levels.saturating_mul(stack_per_level).saturating_add(SPARE_STACK_BYTES);
    if stacker::remaining_stack().is_some_and(|remaining| remaining >= needed(text.len())) {
        return work();
    }
    let stack = needed(depth(text));
    if stack > MAX_STACK_BYTES {
        let limit = MAX_STACK_BYTES / stack_per_level;
        return Err(Unreadable::at(1, format!("its code may be nested more than {limit} levels deep")));
    }
    stacker::maybe_grow(stack, stack, work)
}
