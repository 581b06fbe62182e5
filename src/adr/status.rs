//! Reads a record's status.

use std::ops::Range;

use serde::Serialize;

use crate::adr::document::{Document, Kind};
use crate::adr::fields::{Field, Form, Outline, Value};
use crate::adr::vocabulary::{self, Key, Phrase};
use crate::adr::{date, history};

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

pub const ARROWS: [&str; 3] = ["->", "→", "=>"];
/// What may follow a status in a statement.
const CONNECTIVES: &str = "on|by|in|and|as|at|since|with|via|le|am|el|em";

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
    pub(super) fn stage(self) -> u8 {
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

/// The first status in the header. Failing that, one further down that is beyond doubt the record's.
pub fn read<'a>(outline: &'a Outline<'_>) -> Option<Stated<'a>> {
    let mut early = in_header(outline);
    let first = early.iter().position(|stated| stated.status != Status::None);
    let late: Vec<&Field> = outline.with_key(Key::Status).filter(|field| !outline.is_in_header(field)).collect();
    match first {
        Some(first) => Some(early.swap_remove(first)),
        None => {
            let mut stated = late.iter().map(|field| of_field(outline, field));
            stated.find(|stated| is_convincing(outline, stated, late.len() == 1)).or(early.into_iter().next())
        }
    }
}

/// Some teams state it twice: in the front matter, and in a section.
pub fn in_header<'a>(outline: &'a Outline<'_>) -> Vec<Stated<'a>> {
    const MAX_FIELDS: usize = 8;
    let fields: Vec<&Field> =
        outline.with_key(Key::Status).filter(|field| outline.is_in_header(field)).take(MAX_FIELDS).collect();
    // `## Status` above `Status: accepted` says it once, in the inner field.
    let is_inside = |outer: &Field, inner: &Field| inner.line == outer.line + 1 && inner.form != Form::Section;
    let holds_another =
        |outer: &Field| outer.form == Form::Section && fields.iter().any(|inner| is_inside(outer, inner));
    let mut stated: Vec<Stated<'_>> =
        fields.iter().filter(|field| !holds_another(field)).map(|field| of_field(outline, field)).collect();
    stated.sort_by_key(|stated| stated.field.is_history());
    stated
}

/// Below the header, "Status" is as likely to be about HTTP or about one of the options.
fn is_convincing(outline: &Outline<'_>, stated: &Stated<'_>, is_the_only_one: bool) -> bool {
    let Stated { field, value: Some(value), phrase, .. } = stated else {
        return false;
    };
    let is_main = field.form != Form::Column && outline.is_about_record(field);
    let is_heading = matches!(outline.document.lines[field.line].kind, Kind::Heading(_));
    let is_terse = field.values.len() == 1 && outline.document.words(&value.range).split_whitespace().count() <= 2;
    match phrase {
        Some(phrase) => (is_main || (is_heading && is_the_only_one)) && is_statement(outline, &value.range, phrase),
        None => is_main && is_heading && is_terse,
    }
}

/// The first line of `field` that tells something, and each later one that states a status.
pub fn steps<'a>(outline: &Outline<'_>, field: &'a Field) -> Vec<Stated<'a>> {
    let stated = |value: &'a Value| {
        let (status, phrase) = of_line(outline, &value.range);
        Stated { status, field, value: Some(value), phrase }
    };
    let mut lines = telling_lines(outline, field).into_iter().map(stated);
    let first = lines.next();
    let is_step = |later: &Stated<'_>| match (later.value, &later.phrase) {
        (Some(value), Some(phrase)) => {
            // In a table, the other cells say nothing of the status.
            let cell = outline.document.lines[value.line].cells.iter().find(|cell| cell.contains(&phrase.range.start));
            is_statement(outline, cell.filter(|_| field.form == Form::Section).unwrap_or(&value.range), phrase)
        }
        _ => false,
    };
    first.into_iter().chain(lines.filter(is_step)).collect()
}

/// The latest step if dates show which that is, or else the furthest: "Accepted", then "Superseded by ...".
fn of_field<'a>(outline: &Outline<'_>, field: &'a Field) -> Stated<'a> {
    let mut steps = steps(outline, field);
    if steps.iter().any(|step| step.phrase.is_some()) && steps[0].phrase.is_none() {
        steps.remove(0);
    }
    let is_newest_first = (steps.len() > 1).then(|| history::is_newest_first(outline, &steps)).flatten();
    let mut steps = steps.into_iter();
    let counting = match is_newest_first {
        Some(true) => steps.next(),
        Some(false) => steps.next_back(),
        None => steps.reduce(|best, step| if step.status.stage() > best.status.stage() { step } else { best }),
    };
    let value = field.values.first().filter(|_| field.form != Form::Section);
    counting.unwrap_or(Stated { status: Status::None, field, value, phrase: None })
}

/// The lines of `field` without empty ones, unticked choices, other fields and the template's explanation.
fn telling_lines<'a>(outline: &Outline<'_>, field: &'a Field) -> Vec<&'a Value> {
    let document = &outline.document;
    let is_other_field = |value: &Value| {
        let inner = outline.fields.get(outline.fields.partition_point(|inner| inner.line < value.line));
        let key =
            inner.filter(|inner| inner.line == value.line && field.form == Form::Section).and_then(|inner| inner.key);
        matches!(key, Some(Key::Date | Key::Created | Key::Updated | Key::Metadata))
            && vocabulary::phrases(document.words(&value.range)).is_empty()
    };
    let is_telling = |value: &&Value| {
        document.words(&value.range).contains(char::is_alphanumeric)
            && document.lines[value.line].ticked != Some(false)
            && !is_other_field(value)
    };
    let (quoted, own): (Vec<&Value>, Vec<&Value>) =
        field.values.iter().filter(is_telling).partition(|value| document.lines[value.line].kind == Kind::Quote);
    if own.is_empty() { quoted } else { own }
}

fn of_line(outline: &Outline<'_>, range: &Range<usize>) -> (Status, Option<Phrase>) {
    let Document { source, plain, .. } = &outline.document;
    // A link's text is another record's title, unless the status itself is the link.
    let link = outline.document.links_in(range).first().map(|link| link.range.start);
    let link = link.filter(|&start| plain[range.start..start].contains(char::is_alphabetic));
    let text = &plain[range.start..link.unwrap_or(range.end)];
    let phrases = vocabulary::phrases(text);
    let place = |phrase: &Phrase| range.start + phrase.range.start..range.start + phrase.range.end;
    let found = |status, phrase: &Phrase| (status, Some(Phrase { range: place(phrase), ..phrase.clone() }));
    if is_placeholder(text, &phrases) {
        let is_bold = |at: Range<usize>| source[..at.start].ends_with("**") && source[at.end..].starts_with("**");
        return match phrases.iter().filter(|phrase| is_bold(place(phrase))).collect::<Vec<_>>().as_slice() {
            [chosen] => found(chosen.status, chosen),
            _ => (Status::None, None),
        };
    }
    let Some(phrase) = last_step(text, &phrases) else {
        return (Status::Other, None);
    };
    let before = &text[..phrase.range.start];
    let is_about_another = vocabulary::key(before).is_some_and(|key| key >= Key::Links)
        || (link.is_some() && vocabulary::key(text) == Some(Key::Supersedes));
    // "Refinement completed" says nothing of the decision.
    let before = date::find(before).map_or(before, |(_, at)| &before[at.end..]);
    let has_subject = before.split(' ').any(|word| word.starts_with(|first: char| first.is_ascii_alphabetic()));
    let is_about_work = has_subject && !phrase.is_plain && phrase.status == Status::Accepted && phrases.len() == 1;
    if vocabulary::negates(&text[..phrase.range.start]) || is_about_another || is_about_work {
        return (Status::Other, None);
    }
    let near = &text[..text.floor_char_boundary(phrase.range.end + " partially".len())];
    found(if phrase.status.is_dead() && vocabulary::is_partial(near) { Status::Other } else { phrase.status }, phrase)
}

/// What a template has in the place of a status: a list of choices, or a prompt in brackets.
fn is_placeholder(text: &str, phrases: &[Phrase]) -> bool {
    let gap = |pair: &[Phrase]| text[pair[0].range.end..pair[1].range.start].trim();
    let is_choice = |pair: &&[Phrase]| pair[0].status != pair[1].status && ["|", "/", "or", ","].contains(&gap(pair));
    let choices = phrases.windows(2).filter(is_choice).count();
    let is_prompt = phrases.is_empty() && text.trim_start_matches([' ', '"', '\'']).starts_with(['{', '[', '<']);
    choices > 1 || (choices == 1 && text.contains('|')) || is_prompt || text.trim() == "STATUS"
}

/// The first word, unless the line goes on as in "Proposed -> Accepted" or "Accepted, now superseded".
fn last_step<'a>(text: &str, phrases: &'a [Phrase]) -> Option<&'a Phrase> {
    let is_filler =
        |word: &str| word.parse::<u32>().is_ok() || ["", "on", "now", "then", "but", "and", "later"].contains(&word);
    let goes_on = |pair: &&[Phrase]| {
        let between = &text[pair[0].range.end..pair[1].range.start];
        let is_ended = pair[1].status == Status::Superseded
            && vocabulary::fold(between).split(' ').all(is_filler)
            && !vocabulary::is_partial(text);
        is_ended || ARROWS.iter().any(|arrow| between.contains(arrow))
    };
    phrases.windows(2).rfind(goes_on).map(|pair| &pair[1]).or(phrases.first())
}

/// Whether the line states a status, as "Accepted on 3 May" does and "Accepted requests are queued" does not.
fn is_statement(outline: &Outline<'_>, line: &Range<usize>, phrase: &Phrase) -> bool {
    let document = &outline.document;
    let before = document.words(&(line.start..phrase.range.start));
    let after = document.words(&(phrase.range.end..line.end));
    let next_word = after.split_whitespace().next().unwrap_or_default();
    let is_linked =
        vocabulary::key(&format!("{} {next_word}", document.words(&phrase.range))) == Some(Key::SupersededBy);
    let is_dated = || date::find(after).is_some_and(|(_, at)| at.start == 0);
    let is_said_of_record = vocabulary::has_any(before, "adr|decision") && before.split_whitespace().count() <= 4;
    let follows_date = date::find(before)
        .is_some_and(|(_, at)| ![&before[..at.start], &before[at.end..]].concat().contains(char::is_alphabetic));
    let starts_so = !before.contains(char::is_alphabetic) || is_said_of_record || follows_date;
    let ends_so = !after.starts_with(char::is_alphabetic)
        || is_linked
        || vocabulary::has_any(next_word, CONNECTIVES)
        || (follows_date
            && (vocabulary::has_any(next_word, "after|following|because|for|per") || next_word.ends_with("ly")));
    starts_so && (ends_so || is_dated())
}
