//! A status that is told in steps, each of which may have its day.

use jiff::civil::Date;

use crate::adr::date::{self, Order};
use crate::adr::dating::{self, Found};
use crate::adr::document::Kind;
use crate::adr::fields::{Form, Outline};
use crate::adr::status::{ARROWS, Stated};
use crate::adr::{Status, vocabulary};

/// What stands between a status and the one before it on one line: in English, and in any other language.
pub const EARLIER: [&str; 2] = ["; previously ", " ← "];
/// A date after one of these lies ahead.
const DEADLINE_WORDS: &str = "until|due|deadline|before|expires|review|revisit";

/// The date on which `step` was taken: the one in its line or row.
pub fn day(outline: &Outline<'_>, step: &Stated<'_>) -> Option<Found> {
    let (document, value) = (&outline.document, step.value?);
    let line = &document.lines[value.line];
    if line.kind == Kind::Row && step.field.form != Form::Row {
        return line.cells.iter().find_map(|cell| dating::date_in(document, cell));
    }
    // In "Proposed (date) -> Accepted (date)", each step has its own.
    let before = &document.plain[value.range.start..step.phrase.as_ref()?.range.start];
    let start = ARROWS.iter().filter_map(|arrow| Some(before.rfind(arrow)? + arrow.len())).max().unwrap_or(0);
    let (written, at) = dating::date_in(document, &(value.range.start + start..value.range.end))?;
    let is_ahead = matches!(step.status, Status::Draft | Status::Proposed)
        && vocabulary::has_any(&document.plain[value.range.start..at.start], DEADLINE_WORDS);
    (!is_ahead).then_some((written, at))
}

/// Whether the day or the month comes first, if the steps show it.
pub fn order(outline: &Outline<'_>, steps: &[Stated<'_>]) -> Option<Order> {
    date::common_order(steps.iter().filter_map(|step| Some(day(outline, step)?.0)))
}

/// Whether the latest step comes first. `None` unless each has a date, and those run one way.
pub fn is_newest_first(outline: &Outline<'_>, steps: &[Stated<'_>]) -> Option<bool> {
    let order = order(outline, steps);
    let days: Vec<Date> = steps.iter().map(|step| day(outline, step)?.0.read_in(order)).collect::<Option<_>>()?;
    let (rises, falls) = (days.is_sorted(), days.iter().rev().is_sorted());
    (rises != falls).then_some(falls)
}
