//! Reads a record's status.

use std::ops::Range;

use serde::Serialize;

use crate::adr::document::Kind;
use crate::adr::fields::{Field, Form, Outline, Value};
use crate::adr::vocabulary::{self, Key, Phrase};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Proposed,
    Accepted,
    Rejected,
    Deprecated,
    Superseded,
    Draft,
    Other,
    None,
}

/// Where and how a record states its status.
pub struct Stated<'a> {
    pub status: Status,
    pub field: &'a Field,
    /// The line that says it. `None` in an empty section.
    pub value: Option<&'a Value>,
    /// The word that says it, with its range in the document.
    pub phrase: Option<Phrase>,
}

impl Status {
    pub const ALL: [Self; 8] = [
        Self::Proposed,
        Self::Accepted,
        Self::Rejected,
        Self::Deprecated,
        Self::Superseded,
        Self::Draft,
        Self::Other,
        Self::None,
    ];

    /// Nothing should rest on such a decision.
    pub fn is_dead(self) -> bool {
        matches!(self, Self::Rejected | Self::Deprecated | Self::Superseded)
    }

    /// The decision was never taken, so it supersedes nothing.
    pub fn is_untaken(self) -> bool {
        matches!(self, Self::Draft | Self::Proposed | Self::Rejected)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Proposed => "proposed",
            Self::Accepted => "accepted",
            Self::Rejected => "rejected",
            Self::Deprecated => "deprecated",
            Self::Superseded => "superseded",
            Self::Draft => "draft",
            Self::Other => "other",
            Self::None => "none",
        }
    }

    /// How far along in a record's life it comes.
    fn stage(self) -> u8 {
        match self {
            Self::None | Self::Other => 0,
            Self::Draft => 1,
            Self::Proposed => 2,
            Self::Accepted => 3,
            Self::Rejected => 4,
            Self::Deprecated => 5,
            Self::Superseded => 6,
        }
    }
}

pub fn read<'a>(outline: &'a Outline<'_>) -> Option<Stated<'a>> {
    let is_history = |field: &&Field| field.form == Form::Column && field.values.len() > 1;
    let (early, late): (Vec<&Field>, Vec<&Field>) =
        outline.with_key(Key::Status).partition(|field| outline.is_in_header(field));
    // `## Status` above `Status: accepted` says it once, in the inner field.
    let holds_another = |field: &&Field| {
        field.form == Form::Section
            && early.iter().any(|inner| inner.line == field.line + 1 && inner.form != Form::Section)
    };
    let mut early: Vec<&Field> = early.iter().copied().take(8).filter(|field| !holds_another(field)).collect();
    early.sort_by_key(is_history);
    let mut early: Vec<Stated<'_>> = early.into_iter().map(|field| of_field(outline, field)).collect();
    if let Some(first) = early.iter().position(|stated| stated.status != Status::None) {
        return Some(early.swap_remove(first));
    }
    // Further down, "Status" is as likely to be about HTTP or about one of the options.
    let is_convincing = |stated: &Stated<'_>| {
        let is_main = outline.is_about_record(stated.field);
        let line = &outline.document.lines[stated.field.line];
        match (stated.value, &stated.phrase) {
            _ if is_history(&stated.field) => false,
            (Some(value), Some(phrase)) => {
                let is_lone_heading = late.len() == 1 && matches!(line.kind, Kind::Heading(_));
                (is_main || is_lone_heading) && is_statement(outline, &value.range, phrase)
            }
            (Some(value), None) => {
                is_main
                    && stated.field.values.len() == 1
                    && stated.field.form == Form::Section
                    && outline.document.words(&value.range).split_whitespace().count() <= 2
            }
            (None, _) => false,
        }
    };
    late.iter().map(|field| of_field(outline, field)).find(is_convincing).or(early.into_iter().next())
}

fn of_field<'a>(outline: &Outline<'_>, field: &'a Field) -> Stated<'a> {
    let document = &outline.document;
    let line = |value: &Value| &document.lines[value.line];
    let is_other_field = |value: &Value| {
        let inner = &outline.fields[outline.fields.partition_point(|inner| inner.line < value.line)..];
        let names_other = |inner: &Field| {
            inner.key.is_some_and(|key| matches!(key, Key::Date | Key::Created | Key::Updated | Key::Metadata))
        };
        field.form == Form::Section
            && inner.first().is_some_and(|inner| inner.line == value.line && names_other(inner))
            && vocabulary::phrases(document.words(&value.range)).is_empty()
    };
    let is_filled = |value: &&Value| {
        document.words(&value.range).contains(char::is_alphanumeric) && line(value).ticked != Some(false)
    };
    let mut values: Vec<&Value> =
        field.values.iter().filter(is_filled).filter(|value| !is_other_field(value)).collect();
    // Templates explain the section in a quote.
    if values.iter().any(|value| line(value).kind != Kind::Quote) {
        values.retain(|value| line(value).kind != Kind::Quote);
    }
    let Some(&first) = values.first() else {
        return Stated {
            status: Status::None,
            field,
            value: field.values.first().filter(|_| field.form != Form::Section),
            phrase: None,
        };
    };
    let stated = |value: &'a Value| {
        let (status, phrase) = of_line(outline, &value.range);
        Stated { status, field, value: Some(value), phrase }
    };
    // Later lines are history or links, and the furthest step counts: "Accepted", then "Superseded by ...".
    let is_step = |later: &Stated<'_>| {
        later
            .value
            .zip(later.phrase.as_ref())
            .is_some_and(|(value, phrase)| is_statement(outline, &value.range, phrase))
    };
    let steps = values[1..].iter().map(|value| stated(value)).filter(is_step);
    steps.fold(stated(first), |best, step| if step.status.stage() > best.status.stage() { step } else { best })
}

fn of_line(outline: &Outline<'_>, range: &Range<usize>) -> (Status, Option<Phrase>) {
    let document = &outline.document;
    // A link's text is another record's title, unless the status itself is the link.
    let link = document
        .links_in(range)
        .first()
        .filter(|link| document.words(&(range.start..link.range.start)).contains(char::is_alphabetic));
    let text = &document.plain[range.start..link.map_or(range.end, |link| link.range.start)];
    let phrases = vocabulary::phrases(text);
    let gap = |pair: &[Phrase]| text[pair[0].range.end..pair[1].range.start].trim();
    let is_choice = |pair: &[Phrase]| pair[0].status != pair[1].status && ["|", "/", "or", ","].contains(&gap(pair));
    let choices = phrases.windows(2).filter(|pair| is_choice(pair)).count();
    let is_bracketed = text.trim_start_matches([' ', '"', '\'']).starts_with(['{', '[', '<']);
    if choices > 1
        || (choices == 1 && text.contains('|'))
        || text.trim() == "STATUS"
        || (is_bracketed && phrases.is_empty())
    {
        return (Status::None, None);
    }
    let Some(mut phrase) = phrases.first() else {
        return (Status::Other, None);
    };
    for (index, later) in phrases.iter().enumerate().skip(1) {
        let before = &text[phrases[index - 1].range.end..later.range.start];
        let is_next_step = ["->", "→", "=>"].iter().any(|arrow| before.contains(arrow));
        let is_end = later.status == Status::Superseded
            && !vocabulary::negates(before)
            && !vocabulary::is_partial(text)
            && vocabulary::fold(before).split(' ').all(|word| {
                word.parse::<u32>().is_ok() || ["", "on", "now", "then", "but", "and", "later"].contains(&word)
            });
        if is_next_step || is_end {
            phrase = later;
        }
    }
    let before = &text[..phrase.range.start];
    let is_about_another = vocabulary::key(before).is_some_and(|key| key >= Key::Links)
        || link.is_some() && vocabulary::key(text) == Some(Key::Supersedes);
    if vocabulary::negates(before) || is_about_another {
        return (Status::Other, None);
    }
    let is_in_part =
        phrase.status.is_dead() && vocabulary::is_partial(&text[..text.floor_char_boundary(phrase.range.end + 12)]);
    let found = Phrase { range: range.start + phrase.range.start..range.start + phrase.range.end, ..phrase.clone() };
    (if is_in_part { Status::Other } else { phrase.status }, Some(found))
}

/// Whether the line states a status, as "Accepted on 3 May" does and "Accepted requests are queued" does not.
fn is_statement(outline: &Outline<'_>, line: &Range<usize>, phrase: &Phrase) -> bool {
    let document = &outline.document;
    let before = document.words(&(line.start..phrase.range.start));
    let after = document.words(&(phrase.range.end..line.end));
    let next_word = after.split_whitespace().next().unwrap_or_default();
    let is_linked =
        vocabulary::key(&format!("{} {next_word}", document.words(&phrase.range))) == Some(Key::SupersededBy);
    (!before.contains(char::is_alphabetic)
        || vocabulary::has_any(before, "adr|decision") && before.split_whitespace().count() <= 4)
        && (!after.starts_with(char::is_alphabetic)
            || is_linked
            || vocabulary::has_any(next_word, "on|by|in|and|as|at|since|with|le|am|el|em")
            || crate::adr::date::find(after).is_some_and(|(_, at)| at.start == 0))
}
