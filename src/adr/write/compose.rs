//! A new record's name and text, after the habits of its log.

use std::ops::Range;
use std::sync::LazyLock;

use jiff::civil::Date;
use regex::{Captures, Regex};
use serde::Serialize;

use crate::adr::fields::{Form, Outline};
use crate::adr::name::{self, Id, Name};
use crate::adr::vocabulary::Key;
use crate::adr::write::edit::{self, fill_value};
use crate::adr::write::habits::commonest;
use crate::adr::write::skeleton::{Skeleton, aligned, names};
use crate::adr::write::{Habits, Wording, spliced};
use crate::adr::{Record, date, dating, locate, status, title};
use crate::model::lines::line_ending;
use crate::model::markdown::BOM;
use crate::model::path::{self, RepoPath};

/// A record that is about to be written.
pub struct Plan<'a> {
    pub file: RepoPath,
    pub values: Values,
    habits: &'a Habits<'a>,
    wording: Wording,
    /// The title as typed, after the number as the log's headings have it.
    plain_heading: String,
}

/// What a template may use.
#[derive(Serialize)]
pub struct Values {
    number: Option<u64>,
    /// The number or date as the file name has it.
    id: String,
    /// Escaped where Markdown would change it.
    title: String,
    /// A string for YAML or TOML.
    quoted_title: String,
    heading: String,
    status: String,
    date: Date,
}

impl<'a> Plan<'a> {
    pub fn new(habits: &'a Habits<'a>, title: &str, wording: Wording, date: Date) -> Self {
        let name = next_name(habits, title, date);
        let lead = heading_lead(habits, &name);
        let escaped = title::for_heading(title);
        let values = Values {
            number: name.number(),
            id: name.digits().to_owned(),
            heading: format!("{lead}{escaped}"),
            title: escaped,
            quoted_title: quoted(title),
            status: habits.spell(&wording, None).text(),
            date,
        };
        Self { file: RepoPath::new(&name.path()), values, habits, wording, plain_heading: format!("{lead}{title}") }
    }

    /// From a template that is not Tera: one of adr-tools, or one that people fill in by hand.
    pub fn fill_in(&self, template: &str) -> String {
        let is_bare = |(at, _): (usize, &str)| {
            !template[..at].trim_end().ends_with("{{") && !template[..at].ends_with(['{', '[', '<', '$', '%', '-', '_'])
        };
        let has = |word: &str| template.match_indices(word).any(is_bare);
        if has("TITLE") && ["NUMBER", "DATE", "STATUS"].into_iter().any(has) || template.contains("# TITLE") {
            self.substitute(template)
        } else {
            self.fill(template)
        }
    }

    /// In one pass, so that a title may hold the same words.
    fn substitute(&self, template: &str) -> String {
        static WORDS: LazyLock<Regex> = LazyLock::new(|| Regex::new("[A-Z]+").expect("the pattern is valid"));
        let values = &self.values;
        let value = |word: &Captures<'_>| match &word[0] {
            "NUMBER" => values.number.map_or_else(|| values.id.clone(), |number| number.to_string()),
            "TITLE" => values.title.clone(),
            "DATE" => values.date.to_string(),
            "STATUS" => values.status.clone(),
            other => other.to_owned(),
        };
        WORDS.replace_all(template, value).into_owned()
    }

    /// Puts the title, date and status where a reader finds them.
    fn fill(&self, template: &str) -> String {
        let template = template.trim_start_matches(BOM);
        let outline = Outline::parse(template);
        let mut edits = Vec::new();
        let heading = outline.title.map(|line| outline.document.lines[line].range.clone());
        edits.extend(heading.clone().map(|range| (range, self.values.heading.clone())));
        for field in outline.fields.iter().filter(|field| outline.is_in_header(field) && field.form != Form::Column) {
            let (Some(value), is_data) = (field.values.first(), field.form == Form::FrontMatter) else {
                continue;
            };
            match field.key {
                Some(Key::Title) if is_data => {
                    let whole = value.range.start..field.values[field.values.len() - 1].range.end;
                    let title =
                        if heading.is_some() { self.values.quoted_title.clone() } else { quoted(&self.plain_heading) };
                    edits.push((whole.clone(), if whole.is_empty() { format!(" {title}") } else { title }));
                }
                Some(Key::Title) => {
                    edits.push(fill_value(template, &value.range, &self.values.title.replace('|', "\\|")))
                }
                Some(Key::Number) => {
                    edits.push(fill_value(template, &value.range, &self.id_like(&template[value.range.clone()])))
                }
                _ => {}
            }
        }
        let dates = dating::fields(&outline);
        let day = self.values.date.to_string();
        for (key, value) in dates.iter().filter_map(|(key, field)| Some((*key, field.values.first()?))) {
            let written = &template[value.range.clone()];
            let is_entry = key == Key::Changelog && written.contains(' ');
            let end = if is_entry {
                date::find(written).map(|(_, at)| at.end).or(written.find(':'))
            } else {
                Some(written.len())
            };
            edits.extend(end.map(|end| fill_value(template, &(value.range.start..value.range.start + end), &day)));
        }
        let is_dated_by_name = self.habits.name_model().is_some_and(|model| matches!(model.name.id, Id::Date(_)));
        if dates.is_empty() && !is_dated_by_name {
            edits.push(edit::new_field(&outline, Key::Date, &day, self.habits));
        }
        let mut text = spliced(template, edits);
        if heading.is_none() && outline.with_key(Key::Title).next().is_none() {
            let at = Outline::parse(&text)
                .document
                .front_matter
                .map_or(0, |block| text.len() - text[block.end..].trim_start().len());
            text.insert_str(at, &format!("# {}{}", self.values.heading, line_ending(template).repeat(2)));
        }
        self.with_status(&text)
    }

    /// `text` with the planned status, if it states another or none.
    pub fn with_status(&self, text: &str) -> String {
        let is_stated = status::read(&Outline::parse(text)).is_some_and(|stated| stated.status == self.wording.status);
        if is_stated && self.wording.typed.is_none() {
            text.to_owned()
        } else {
            edit::set_status(text, &self.wording, self.habits, None)
        }
    }

    /// The header and the sections that most of the latest records have. `None` in a new log.
    /// Sections that one of `templates` has too get its prompts.
    pub fn imitate(&self, templates: &[String]) -> Option<String> {
        let recent: Vec<(&Record, Outline<'_>)> =
            self.habits.recent.iter().map(|record| (*record, Outline::parse(&record.text))).collect();
        let names: Vec<Vec<String>> = recent.iter().map(|(_, outline)| names(outline)).collect();
        let is_usual =
            |name: &str| names.iter().filter(|names| names.iter().any(|other| other == name)).count() * 2 > names.len();
        let fitness = |index: &usize| {
            let record = recent[*index].0;
            (record.status_form == self.habits.form, names[*index].iter().filter(|name| is_usual(name)).count())
        };
        let model = &recent[(0..recent.len()).max_by_key(fitness)?].1;
        let prompts: Vec<Outline<'_>> = templates.iter().map(|template| Outline::parse(template)).collect();
        let text = self.fill(&Skeleton { model, habits: self.habits, is_usual: &is_usual, prompts: &prompts }.text());
        Some(aligned(&text).replace('\n', line_ending(model.document.source)))
    }

    /// The new number in the place of the digits of `model`, as in `ADR-0007`.
    fn id_like(&self, model: &str) -> String {
        let model = model.trim_matches(['"', '\'']);
        match (self.values.number, model.find(|character: char| character.is_ascii_digit())) {
            (Some(number), Some(start)) => {
                let digits =
                    model[start..].split(|character: char| !character.is_ascii_digit()).next().unwrap_or_default();
                format!("{}{}", &model[..start], name::padded_like(number, digits))
            }
            _ => self.values.id.clone(),
        }
    }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn next_name(habits: &Habits<'_>, title: &str, date: Date) -> Name {
    let log = habits.log;
    let model = habits.name_model().map(|record| record.name.clone());
    let model =
        model.or_else(|| log.foreign.last().map(|foreign| Name { ending: ".md".to_owned(), ..foreign.clone() }));
    let model = Name { folder: habits.folder.clone(), ..model.unwrap_or_else(|| Name::of_file("0000-x.md", true)) };
    let digits = model.digits();
    let separator = digits.chars().find(|character| !character.is_ascii_digit()).map(String::from).unwrap_or_default();
    let (id, digits) = match model.id {
        Id::Number(_) => {
            let number = log.next_number(&model);
            (Id::Number(number), name::padded_like(number, digits))
        }
        Id::Date(_) => {
            let day = date.to_string().replace('-', &separator);
            (Id::Date(date), format!("{day:0<width$}", width = digits.len()))
        }
        Id::Year => {
            let year = format!("{}{separator}", date.year());
            let serials =
                log.records.iter().filter_map(|record| record.name.digits().strip_prefix(&year)?.parse::<u64>().ok());
            let width = digits.len() - 5;
            let serial = if width == 2 { date.month() as u64 } else { serials.max().unwrap_or(0) + 1 };
            (Id::Year, format!("{year}{serial:0width$}"))
        }
        Id::None => (Id::None, String::new()),
    };
    let between_words = |record: &&Record| {
        let words = record.name.rest().trim_start_matches(['-', '_', ' ', '.']);
        ["-", "_"].into_iter().filter(|mark| words.contains(mark)).max_by_key(|mark| words.matches(mark).count())
    };
    let slug = name::slug(title, commonest(&habits.recent, between_words).and_then(between_words).unwrap_or("-"));
    let rest = &model.rest()[model.variant().len()..];
    let gap = &rest[..rest.len() - rest.trim_start_matches(['-', '_', ' ', '.']).len()];
    let name = model.with_id(id, &digits);
    let text = match id {
        Id::None => slug,
        // As in `ADR-7.md`.
        _ if gap.is_empty() => [name.prefix(), &digits].concat(),
        _ => [name.prefix(), &digits, gap, &slug].concat(),
    };
    Name {
        text,
        ending: if name.ending.contains('/') && !locate::is_index(path::stem(&name.ending)) {
            "/README.md".to_owned()
        } else {
            name.ending.clone()
        },
        ..name
    }
}

/// What the log's headings have before the title, such as `ADR 007: `, with the new number.
fn heading_lead(habits: &Habits<'_>, name: &Name) -> String {
    let lead = |record: &&Record| {
        let heading = record.heading.as_ref()?;
        let written = |range: Range<usize>| record.text[range].replace('*', "");
        Some(match (&heading.number, name.number()) {
            (Some((_, digits)), Some(number)) => {
                let [before, after] = [heading.range.start..digits.start, digits.end..heading.title_start].map(written);
                let after = if after.is_empty() { ": ".to_owned() } else { after };
                format!("{before}{}{after}", name::padded_like(number, &record.text[digits.clone()]))
            }
            (Some(_), None) => String::new(),
            (None, _) => written(heading.range.start..heading.title_start).replace(record.name.digits(), name.digits()),
        })
    };
    let usual = commonest(&habits.recent, lead).and_then(lead);
    usual.or_else(|| name.number().map(|number| format!("{number}. "))).unwrap_or_default()
}
