//! Which of the dates in a record is the record's own.

use std::ops::Range;

use crate::adr::Status;
use crate::adr::date::{self, Written};
use crate::adr::document::{Document, Kind};
use crate::adr::fields::{Field, Form, Outline, Value};
use crate::adr::name::{Id, Name};
use crate::adr::vocabulary::{self, Key, Phrase};

/// A date, and where it is written.
pub type Found = (Written, Range<usize>);

/// The date that the record states, or those of its changelog. The error is a value that stands in a date's place.
pub fn read(outline: &Outline<'_>, status: Option<&Field>, name: &Name) -> Result<Vec<Found>, Range<usize>> {
    let document = &outline.document;
    let fields = fields(outline);
    let named = |wanted: Key| fields.iter().filter(move |(key, _)| *key == wanted).map(|(_, field)| *field);
    let of_key = |key: Key| {
        let most = if key == Key::Changelog { usize::MAX } else { 1 };
        let dates = |field: &Field| {
            field.values.iter().filter_map(|value| date_in(document, &value.range)).take(most).collect::<Vec<_>>()
        };
        named(key).map(dates).find(|dates| !dates.is_empty())
    };
    if let Some(dates) = of_key(Key::Date) {
        return Ok(dates);
    }
    if matches!(name.id, Id::Date(_)) {
        return Ok(of_key(Key::Created).unwrap_or_default());
    }
    let mut stated = named(Key::Date).flat_map(|field| field.values.first());
    if let Some(unread) = stated.find(|value| document.words(&value.range).contains(char::is_alphanumeric)) {
        return Err(unread.range.clone());
    }
    let unnamed = || {
        status
            .and_then(|status| beside_status(document, status))
            .or_else(|| alone_on_a_line(outline))
            .map(|date| vec![date])
    };
    let found = of_key(Key::Created).or_else(unnamed).or_else(|| of_key(Key::Changelog));
    Ok(found.or_else(|| of_key(Key::Updated)).unwrap_or_default())
}

/// The fields that may give the record's date, best first.
pub fn fields<'a>(outline: &'a Outline<'_>) -> Vec<(Key, &'a Field)> {
    let ranked = |field: &'a Field| {
        let key = field.key.filter(|key| (Key::Date..=Key::Updated).contains(key))?;
        let is_own =
            if field.form == Form::Column { outline.is_in_header(field) } else { outline.is_about_record(field) };
        is_own.then_some((if field.is_history() { Key::Changelog } else { key }, field))
    };
    let mut fields: Vec<_> = outline.fields.iter().filter_map(ranked).collect();
    fields.sort_by_key(|(key, _)| *key);
    fields
}

pub fn date_in(document: &Document<'_>, range: &Range<usize>) -> Option<Found> {
    let (written, at) = date::find(&document.plain[range.clone()])?;
    let at = range.start + at.start..range.start + at.end;
    let mut around = document.links_in(range).iter().filter(|link| link.range.contains(&at.start));
    // The date in the name of another record is not this one's.
    (!around.any(|link| link.destination.contains(".md"))).then_some((written, at))
}

/// As in "Accepted on 3 May 2024". The day on which a record ended is not its date.
fn beside_status(document: &Document<'_>, status: &Field) -> Option<Found> {
    const MAX_DATES: usize = 4;
    let is_end = |word: &Phrase| matches!(word.status, Status::Superseded | Status::Deprecated);
    let own_date = |value: &Value| {
        let words = vocabulary::phrases(&document.plain[value.range.clone()]);
        let next = |(_, at): &Found| date_in(document, &(at.end..value.range.end));
        // In "3 May 2024: Accepted" each date belongs to the word after it.
        let first = date_in(document, &value.range)?;
        let leads = words.first().is_some_and(|word| first.1.start < value.range.start + word.range.start);
        std::iter::successors(Some(first), next).take(MAX_DATES).find(|(_, at)| {
            let before = words.partition_point(|word| value.range.start + word.range.start < at.start);
            let word = if leads { words.get(before) } else { words[..before].last() };
            !word.is_some_and(is_end)
        })
    };
    let has_ended = |value: &&Value| vocabulary::phrases(document.words(&value.range)).first().is_some_and(is_end);
    let ends_on_top = status.values.iter().take_while(has_ended).count();
    status.values.iter().take(2.max(ends_on_top + 1)).find_map(own_date)
}

fn alone_on_a_line(outline: &Outline<'_>) -> Option<Found> {
    const NEAR_TOP_LINES: usize = 4;
    const SPARE_BYTES: usize = 4;
    let document = &outline.document;
    let lines = document.lines[..outline.body].iter().filter(|line| line.kind != Kind::FrontMatter);
    lines.take(NEAR_TOP_LINES).find_map(|line| {
        date_in(document, &line.range).filter(|(_, at)| at.len() + SPARE_BYTES >= document.words(&line.range).len())
    })
}
