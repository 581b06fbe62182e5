//! One record, read from its name and its text.

use std::ops::Range;

use jiff::civil::Date;

use crate::adr::date::{self, Order, Written};
use crate::adr::document::{Kind, Link};
use crate::adr::fields::{Field, Form, Outline};
use crate::adr::name::{Id, Name};
use crate::adr::relations::{self, Relation};
use crate::adr::status::{self, Status};
use crate::adr::title::{self, Heading};
use crate::adr::vocabulary::{self, Key};
use crate::model::lines::line_at;
use crate::model::markdown::one_line;
use crate::model::path::RepoPath;
use crate::model::selector::Selector;
use crate::model::tree::Unreadable;

pub struct Record {
    pub file: RepoPath,
    pub number: Option<u64>,
    /// Without its number. Code spans keep their backticks.
    pub title: String,
    pub status: Status,
    /// The status in the record's own words.
    pub status_text: Option<String>,
    pub date: Option<Date>,
    /// The code that it says it governs.
    pub governs: Vec<Selector>,
    /// What it says of other records.
    pub relations: Vec<Relation>,
    /// Why something that it states is unknown.
    pub doubts: Vec<Unreadable>,
    /// Why nothing in it can be trusted.
    pub unreadable: Option<Unreadable>,
    pub(super) name: Name,
    pub(super) text: String,
    pub(super) heading: Option<Heading>,
    pub(super) status_offset: usize,
    pub(super) status_form: Option<Form>,
    pub(super) has_decision: bool,
    pub(super) links: Vec<Link>,
    /// Each entry of `governs` as written, with its offset.
    pub(super) governed: Vec<(String, usize)>,
    /// The date that it states, or the dates of its changelog.
    pub(super) dates: Vec<(Written, Range<usize>)>,
}

impl Record {
    /// `ADR 7`, or the title of a record without a number.
    pub fn label(&self) -> String {
        self.number.map_or_else(|| self.title.clone(), |number| format!("ADR {number}"))
    }

    /// The log's folder, or the category in it. Never a folder that the record has to itself.
    pub fn folder(&self) -> &str {
        &self.name.folder
    }

    /// Whether each of `words` is in its name or its text, whatever the letter case and accents.
    pub fn holds(&self, words: &[String]) -> bool {
        if words.is_empty() {
            return true;
        }
        let text = vocabulary::without_case_and_accents(&format!("{} {} {}", self.name.text, self.title, self.text));
        words.iter().all(|word| text.contains(&vocabulary::without_case_and_accents(word)))
    }

    /// Its date and the targets of its relations wait for the rest of the log.
    pub(super) fn read(name: Name, text: Result<String, Unreadable>) -> Self {
        let unreadable = text.as_ref().map_or_else(|problem| Some(problem.clone()), |text| damage(text));
        let text = text.unwrap_or_default();
        let outline = Outline::parse(&text);
        let stated = status::read(&outline).filter(|_| unreadable.is_none());
        let status = stated.as_ref().map_or(Status::None, |stated| stated.status);
        let status_range = stated.as_ref().and_then(|stated| Some(stated.value?.range.clone()));
        let status_text =
            status_range.as_ref().map(|range| outline.document.text(range).trim_matches(['"', '\'']).to_owned());
        let status_text = status_text.filter(|text| !text.is_empty());
        let status_offset =
            stated.as_ref().map_or(0, |stated| stated.value.map_or(stated.field.name.start, |value| value.range.start));

        let mut doubts = Vec::new();
        let mut doubt = |offset: usize, reason: String| doubts.push(Unreadable::at(line_at(&text, offset), reason));
        match (&status_text, status) {
            (Some(words), Status::None) => {
                doubt(status_offset, format!("the status is unknown: `{words}` is a placeholder"))
            }
            (Some(words), Status::Other) if stated.as_ref().is_some_and(|stated| stated.phrase.is_none()) => {
                doubt(status_offset, format!("the status is unknown: `{words}` is none of the usual words"));
            }
            _ => {}
        }
        if let Some(offset) = text.find(char::REPLACEMENT_CHARACTER) {
            doubt(offset, "some letters are lost, because the file is not UTF-8".to_owned());
        }
        let dates = dates(&outline, stated.as_ref().map(|stated| stated.field), &name).unwrap_or_else(|value| {
            doubt(value.start, format!("the date is unknown: `{}` is not a whole date", one_line(&text[value])));
            Vec::new()
        });
        let heading = title::heading(&outline, &name);
        let governed = governed(&outline);
        let record = Self {
            file: RepoPath::new(&name.path()),
            number: name.number(),
            title: title::read(&outline, heading.as_ref(), &name),
            status,
            status_text,
            date: None,
            governs: governed.iter().filter_map(|(written, _)| written.parse().ok()).collect(),
            relations: relations::read(&outline, stated.as_ref()),
            doubts,
            status_offset,
            status_form: stated.map(|stated| stated.field.form),
            has_decision: outline.with_key(Key::Decision).any(|field| field.form == Form::Section),
            links: outline.document.links.clone(),
            dates: if unreadable.is_none() { dates } else { Vec::new() },
            unreadable,
            heading,
            governed,
            name,
            text: String::new(),
        };
        Self { text, ..record }
    }

    /// Sets the date, now that the log has shown whether it puts the day or the month first.
    pub(super) fn settle_date(&mut self, order: Option<Order>) {
        let named = match self.name.id {
            Id::Date(date) => Some(date),
            _ => None,
        };
        let read = |written: Written| {
            let mut readings =
                [Order::DayFirst, Order::MonthFirst].into_iter().map(|order| written.read_in(Some(order)));
            readings.find(|reading| *reading == named).flatten().or_else(|| written.read_in(order))
        };
        match self.dates.iter().find(|(written, _)| read(*written).is_none()) {
            None => self.date = self.dates.iter().filter_map(|(written, _)| read(*written)).min().or(named),
            Some((_, range)) => {
                let reason = format!(
                    "the date is unknown: `{}` may have the day or the month first; write it as YYYY-MM-DD",
                    &self.text[range.clone()]
                );
                self.doubts.push(Unreadable::at(self.line_at(range.start), reason));
            }
        }
    }

    pub(super) fn line_at(&self, offset: usize) -> u32 {
        line_at(&self.text, offset)
    }
}

/// The fields that may give the record's date, best first.
pub(super) fn date_fields<'a>(outline: &'a Outline<'_>) -> Vec<(Key, &'a Field)> {
    let ranked = |field: &'a Field| {
        let key = field.key.filter(|key| (Key::Date..=Key::Updated).contains(key) && outline.is_about_record(field))?;
        let is_history = field.form == Form::Column && field.values.len() > 1;
        (field.form != Form::Column || outline.is_in_header(field))
            .then_some((if is_history { Key::Changelog } else { key }, field))
    };
    let mut fields: Vec<_> = outline.fields.iter().filter_map(ranked).collect();
    fields.sort_by_key(|(key, _)| *key);
    fields
}

/// The error is a value that stands where the date should.
fn dates(
    outline: &Outline<'_>,
    status: Option<&Field>,
    name: &Name,
) -> Result<Vec<(Written, Range<usize>)>, Range<usize>> {
    let document = &outline.document;
    let date_in = |range: &Range<usize>| {
        let (written, at) = date::find(&document.plain[range.clone()])?;
        let at = range.start + at.start..range.start + at.end;
        // The date in the name of another record is not this one's.
        (!document
            .links_in(range)
            .iter()
            .any(|link| link.range.contains(&at.start) && link.destination.contains(".md")))
        .then_some((written, at))
    };
    let fields = date_fields(outline);
    let of_rank = |rank: Key| {
        let in_field = |(_, field): &(Key, &Field)| {
            let dates = field.values.iter().filter_map(|value| date_in(&value.range));
            Some(dates.take(if rank == Key::Changelog { usize::MAX } else { 1 }).collect::<Vec<_>>())
                .filter(|dates| !dates.is_empty())
        };
        fields.iter().filter(|(key, _)| *key == rank).find_map(in_field)
    };
    if let Some(dates) = of_rank(Key::Date) {
        return Ok(dates);
    }
    let stated = fields.iter().filter(|(key, _)| *key == Key::Date).flat_map(|(_, field)| field.values.first());
    let unread =
        stated.map(|value| value.range.clone()).find(|range| document.words(range).contains(char::is_alphanumeric));
    if matches!(name.id, Id::Date(_)) {
        return Ok(of_rank(Key::Created).unwrap_or_default());
    }
    let beside_status = || {
        let is_own = |range: &&Range<usize>| {
            !vocabulary::phrases(document.words(range)).iter().any(|phrase| phrase.status == Status::Superseded)
        };
        status?.values.iter().take(2).map(|value| &value.range).filter(is_own).find_map(date_in).map(|date| vec![date])
    };
    let alone_on_a_line = || {
        let lines = document.lines[..outline.body].iter().take(8).filter(|line| line.kind != Kind::FrontMatter);
        let mut dates = lines.filter_map(|line| {
            date_in(&line.range).filter(|(_, at)| at.len() + 4 >= document.words(&line.range).len())
        });
        dates.next().map(|date| vec![date])
    };
    if let Some(value) = unread {
        return Err(value);
    }
    let found = of_rank(Key::Created).or_else(beside_status).or_else(alone_on_a_line);
    Ok(found.or_else(|| of_rank(Key::Changelog)).or_else(|| of_rank(Key::Updated)).unwrap_or_default())
}

/// Read from the source, since Markdown would take the stars of a glob for emphasis.
fn governed(outline: &Outline<'_>) -> Vec<(String, usize)> {
    let mut entries = Vec::new();
    for field in outline.with_key(Key::Governs).filter(|field| outline.is_about_record(field)) {
        for value in &field.values {
            let mut text = outline.document.source[value.range.clone()].trim_start_matches("- ").trim();
            if field.form == Form::FrontMatter && value.line == field.line {
                text = text.trim_start_matches('[');
            }
            if text.matches(']').count() > text.matches('[').count() {
                text = text.trim_end_matches(']');
            }
            let mut depth = 0_usize;
            let splits = |character: char| {
                depth = (depth + usize::from(character == '{')).saturating_sub(usize::from(character == '}'));
                character == ',' && depth == 0
            };
            let parts: Vec<&str> = match text.contains('`') {
                true => text.split('`').skip(1).step_by(2).collect(),
                false => text.split(splits).map(|part| part.trim().trim_matches(['"', '\''])).collect(),
            };
            entries.extend(
                parts.into_iter().filter(|part| !part.is_empty()).map(|part| (part.to_owned(), value.range.start)),
            );
        }
    }
    entries
}

fn damage(text: &str) -> Option<Unreadable> {
    if let Some(offset) = text.find('\0') {
        return Some(Unreadable::at(line_at(text, offset), "it is not UTF-8 text"));
    }
    let is_fence = |line: &&str| line.trim_start().starts_with("```") || line.trim_start().starts_with("~~~");
    let conflict =
        text.contains("\n>>>>>>> ").then(|| text.lines().position(|line| line.starts_with("<<<<<<< ")))??;
    let is_example = text.lines().take(conflict).filter(is_fence).count() % 2 == 1;
    (!is_example).then(|| Unreadable::at(conflict as u32 + 1, "a merge conflict is not resolved"))
}
