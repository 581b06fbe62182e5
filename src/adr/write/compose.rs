//! A new record's name and text, after the habits of its log.

use std::sync::LazyLock;

use jiff::civil::Date;
use regex::{Captures, Regex};
use serde::Serialize;

use crate::adr::document::{Kind, Line};
use crate::adr::fields::{Field, Form, Outline};
use crate::adr::name::{self, Id, Name};
use crate::adr::vocabulary::{self, Key};
use crate::adr::write::edit::{self, fill_value};
use crate::adr::write::habits::commonest;
use crate::adr::write::{Habits, Wording, spliced};
use crate::adr::{Record, date, record, status, title};
use crate::model::lines::{line_around, line_ending};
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

const GUIDANCE: &str = "{Write this section, or remove it.}";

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
        let is_bare = |(at, _): (usize, &str)| !template[..at].ends_with(['{', '[', '<', '$', '%', '-', '_']);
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
        let dates = record::date_fields(&outline);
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
            edit::set_status(text, &self.wording, self.habits)
        }
    }

    /// The header and the sections that most of the latest records have. `None` in a new log.
    pub fn imitate(&self) -> Option<String> {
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
        let text = self.fill(&skeleton(model, &is_usual, self.habits));
        Some(text.replace('\n', line_ending(model.document.source)))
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
        ending: if name.ending.contains('/') && !crate::adr::locate::is_index(path::stem(&name.ending)) {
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
        let written = |range| record.text[range as std::ops::Range<usize>].replace('*', "");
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

/// The names of a record's header fields and main sections.
fn names(outline: &Outline<'_>) -> Vec<String> {
    let fields = outline.fields.iter().filter(|field| outline.is_in_header(field)).map(|field| &field.name);
    let sections = outline
        .document
        .lines
        .iter()
        .filter(|line| line.kind == Kind::Heading(outline.section_level))
        .map(|line| &line.range);
    let mut names: Vec<String> =
        fields.chain(sections).map(|name| vocabulary::fold(outline.document.words(name))).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// `model` without anything that is particular to it: a template, with `\n` for line endings.
fn skeleton(model: &Outline<'_>, is_usual: &dyn Fn(&str) -> bool, habits: &Habits<'_>) -> String {
    let document = &model.document;
    let source = document.source;
    let is_kept = |name: &std::ops::Range<usize>| is_usual(&vocabulary::fold(document.words(name)));
    let status = status::read(model).map(|stated| stated.field.line);
    let whole = |line: &Line| line_around(source, line.range.start);
    let mut blocks: Vec<(usize, Vec<String>)> = Vec::new();
    let mut has_body = false;
    for (index, line) in document.lines.iter().enumerate() {
        let on_line = |field: &&Field| {
            field.line == index
                && (model.is_in_header(field)
                    || Some(index) == status
                    || field.key == Some(Key::Date) && model.is_about_record(field))
        };
        let fields: Vec<&Field> = model.fields.iter().filter(on_line).collect();
        let is_wanted = |field: &&Field| {
            Some(index) == status
                || (is_kept(&field.name)
                    && !matches!(field.key, Some(Key::Supersedes | Key::SupersededBy | Key::Relates)))
        };
        let heading = || source[line.block.clone()].trim_end().to_owned();
        let text = match (line.kind, fields.first()) {
            _ if Some(index) == model.title => heading(),
            (_, Some(field)) if field.form == Form::Section && is_wanted(field) => {
                let name =
                    if matches!(line.kind, Kind::Heading(_)) { heading() } else { source[whole(line)].to_owned() };
                match field.key {
                    Some(Key::Status) => name,
                    Some(Key::Changelog) => format!("{name}\n\n- date: First draft"),
                    _ => format!("{name}\n\n{GUIDANCE}"),
                }
            }
            (Kind::TableHead, _) if index < model.body => {
                let rows =
                    document.lines[index + 1..].iter().zip(index + 1..).take_while(|(row, _)| row.kind == Kind::Row);
                let is_fields = |row: usize| {
                    model.fields.iter().any(|field| {
                        field.line == row
                            && matches!(field.key, Some(Key::Status | Key::Date))
                            && (field.form == Form::Row || field.values.len() == 1)
                    })
                };
                if !is_fields(index) && !rows.map(|(_, row)| row).any(is_fields) {
                    continue;
                }
                let rule = source[line.block.clone()].lines().nth(1).unwrap_or_default();
                let is_columns = fields.first().is_some_and(|field| field.form == Form::Column && is_fields(index));
                let row = if is_columns { format!("\n|{}", "  |".repeat(line.cells.len())) } else { String::new() };
                format!("{}\n{rule}{row}", blanked(source, whole(line), &fields))
            }
            (Kind::Row, _)
                if blocks
                    .last()
                    .is_none_or(|(start, lines)| *start != line.block.start || lines[0].lines().count() > 2) =>
            {
                continue;
            }
            (_, Some(field)) if is_wanted(field) => blanked(source, whole(line), &fields),
            (Kind::Heading(level), None) if level == model.section_level && is_kept(&line.range) => {
                has_body = true;
                format!("{}\n\n{GUIDANCE}", heading())
            }
            _ => continue,
        };
        match blocks.last_mut() {
            Some((start, lines)) if *start == line.block.start => lines.push(text),
            _ => blocks.push((line.block.start, vec![text])),
        }
    }
    if let (Some(block), Some((start, lines))) = (&document.front_matter, blocks.first_mut())
        && *start == block.start
    {
        let fence = &source[block.start..block.start + 3];
        *lines = vec![fence.to_owned(), lines.join("\n"), fence.to_owned()];
    }
    let mut blocks: Vec<String> = blocks.into_iter().map(|(_, lines)| lines.join("\n")).collect();
    if !has_body {
        let section = |key| {
            format!("{} {}\n\n{GUIDANCE}", "#".repeat(usize::from(model.section_level)), habits.language.name_of(key))
        };
        blocks.extend([Key::Context, Key::Decision, Key::Consequences].map(section));
    }
    (blocks.join("\n\n") + "\n").replace(['\r', BOM], "")
}

/// The line at `line` without the values of its fields. Those that [`Plan::fill`] replaces stay, to show it the form.
fn blanked(source: &str, line: std::ops::Range<usize>, fields: &[&Field]) -> String {
    let blank = |field: &&Field| {
        let value = &field.values.first().filter(|value| value.line == field.line)?.range;
        let (range, text) = match field.key {
            Some(Key::Number | Key::Title | Key::Date | Key::Created | Key::Updated) => return None,
            Some(Key::Status) => fill_value(source, value, ""),
            // TOML has no empty value.
            _ if source[field.name.end..value.start].contains('=') => (value.clone(), "\"\"".to_owned()),
            _ => (value.clone(), String::new()),
        };
        (range.end <= line.end).then(|| (range.start - line.start..range.end - line.start, text))
    };
    let text = spliced(&source[line.clone()], fields.iter().filter_map(blank).collect());
    // Two spaces at the end break the line.
    if source[line].ends_with("  ") { text } else { text.trim_end().to_owned() }
}
