//! One record, read from its name and its text.

use jiff::civil::Date;

use crate::adr::date::{Order, Written};
use crate::adr::dating;
use crate::adr::document::Link;
use crate::adr::fields::{Form, Outline};
use crate::adr::name::{Id, Name};
use crate::adr::relations::{self, Relation};
use crate::adr::status::{self, Stated, Status};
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
    pub(super) dates: Vec<dating::Found>,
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
            _ if text.trim().is_empty() && unreadable.is_none() => doubt(0, "the file is empty".to_owned()),
            (Some(words), Status::None) => {
                doubt(status_offset, format!("the status is unknown: `{words}` is a placeholder"))
            }
            (Some(words), Status::Other) if stated.as_ref().is_some_and(|stated| stated.phrase.is_none()) => {
                doubt(status_offset, format!("the status is unknown: `{words}` is none of the usual words"));
            }
            _ => {}
        }
        let is_at_odds =
            |other: &&Stated<'_>| other.phrase.is_some() && other.status != status && other.field.form != Form::Column;
        if let Some(other) = status::in_header(&outline).iter().find(is_at_odds).filter(|_| unreadable.is_none()) {
            doubt(
                other.field.name.start,
                format!("the status is taken to be {}, but here it is {}", status.name(), other.status.name()),
            );
        }
        if let Some(offset) = text.find(char::REPLACEMENT_CHARACTER) {
            doubt(offset, "some letters are lost, because the file is not UTF-8".to_owned());
        }
        let dates = dating::read(&outline, stated.as_ref().map(|stated| stated.field), &name).unwrap_or_else(|value| {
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
