//! A template made from one of the log's own records.

use std::ops::Range;

use crate::adr::document::{Kind, Line};
use crate::adr::fields::{Field, Form, Outline};
use crate::adr::vocabulary::{self, Key};
use crate::adr::write::edit::fill_value;
use crate::adr::write::{Habits, spliced};
use crate::adr::{dating, status};
use crate::model::lines::line_around;
use crate::model::markdown::BOM;

const GUIDANCE: &str = "{Write this section, or remove it.}";

/// The names of a record's header fields and main sections.
pub fn names(outline: &Outline<'_>) -> Vec<String> {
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

/// Cuts a record down to a template.
pub struct Skeleton<'a> {
    pub model: &'a Outline<'a>,
    pub habits: &'a Habits<'a>,
    /// Whether most records have a field or section of this folded name.
    pub is_usual: &'a dyn Fn(&str) -> bool,
    /// Templates to take the prompts of like-named sections from.
    pub prompts: &'a [Outline<'a>],
}

impl Skeleton<'_> {
    /// The model without anything that is particular to it, with `\n` for line endings.
    pub fn text(&self) -> String {
        let document = &self.model.document;
        let essential = [
            status::read(self.model).map(|stated| stated.field),
            dating::fields(self.model).first().map(|(_, field)| *field),
        ];
        let essential: Vec<&Field> = essential.into_iter().flatten().collect();
        let mut blocks = Vec::new();
        let mut first = 0;
        for lines in document.lines.chunk_by(|a, b| a.block == b.block) {
            blocks.extend(self.block(first..first + lines.len(), &essential));
            first += lines.len();
        }
        let is_kept_section =
            |line: &Line| line.kind == Kind::Heading(self.model.section_level) && self.is_kept(&line.range);
        if !document.lines[self.model.body..].iter().any(is_kept_section) {
            let marks = "#".repeat(usize::from(self.model.section_level));
            let names = [Key::Context, Key::Decision, Key::Consequences].map(|key| self.habits.language.name_of(key));
            blocks.extend(names.map(|name| format!("{marks} {name}\n\n{}", self.prompt(name))));
        }
        (blocks.join("\n\n") + "\n").replace(['\r', BOM], "")
    }

    /// What stays of the block with these lines. `essential` are the fields of the status and the date.
    fn block(&self, lines: Range<usize>, essential: &[&Field]) -> Option<String> {
        let document = &self.model.document;
        let first = &document.lines[lines.start];
        let written = &document.source[first.block.clone()];
        let kept = |lines: Range<usize>| lines.filter_map(|line| self.line(line, essential)).collect::<Vec<_>>();
        let kept = match first.kind {
            Kind::FrontMatter => [vec![written[..3].to_owned()], kept(lines), vec![written[..3].to_owned()]].concat(),
            Kind::TableHead => {
                let field = essential.iter().find(|field| lines.contains(&field.line) && !field.is_history())?;
                let head = blanked(
                    document.source,
                    line_around(document.source, first.range.start),
                    &self.fields_on(lines.start),
                );
                let rows = match field.form {
                    Form::Column => vec![format!("|{}", "  |".repeat(first.cells.len()))],
                    _ => kept(lines.start + 1..lines.end),
                };
                [vec![head, written.lines().nth(1)?.to_owned()], rows].concat()
            }
            _ => kept(lines),
        };
        (!kept.is_empty()).then(|| kept.join("\n"))
    }

    fn line(&self, index: usize, essential: &[&Field]) -> Option<String> {
        let Outline { document, title, body, section_level, .. } = self.model;
        let line = &document.lines[index];
        let is_heading = matches!(line.kind, Kind::Heading(_));
        let whole = line_around(document.source, line.range.start);
        let written =
            if is_heading { document.source[line.block.clone()].trim_end() } else { &document.source[whole.clone()] };
        let section = || format!("{written}\n\n{}", self.prompt(document.words(&line.range)));
        // The steps that the model has taken are its own, though "Proposed: 2024-01-31" looks like a field.
        let is_in_status = |field: &&Field| {
            (field.key, field.form) == (Some(Key::Status), Form::Section)
                && field.values.binary_search_by_key(&index, |value| value.line).is_ok()
        };
        if essential.iter().any(is_in_status) && !vocabulary::phrases(document.words(&line.range)).is_empty() {
            return None;
        }
        let fields = self.fields_on(index);
        let is_wanted = |field: &&&Field| {
            let is_link = matches!(field.key, Some(Key::Supersedes | Key::SupersededBy | Key::Relates));
            essential.iter().any(|field| field.line == index)
                || (index < *body && self.is_kept(&field.name) && !is_link)
        };
        Some(match fields.first().filter(is_wanted).map(|field| (field.form, field.key)) {
            _ if Some(index) == *title => written.to_owned(),
            Some((Form::Section, Some(Key::Status))) => written.to_owned(),
            Some((Form::Section, Some(Key::Changelog))) => format!("{written}\n\n- YYYY-MM-DD: First draft"),
            Some((Form::Section, Some(Key::Date | Key::Created | Key::Updated))) => format!("{written}\n\nYYYY-MM-DD"),
            Some((Form::Section, _)) => section(),
            Some(_) => blanked(document.source, whole, &fields),
            None => (line.kind == Kind::Heading(*section_level) && self.is_kept(&line.range)).then(section)?,
        })
    }

    fn fields_on(&self, line: usize) -> Vec<&Field> {
        let fields = &self.model.fields;
        fields[fields.partition_point(|field| field.line < line)..]
            .iter()
            .take_while(|field| field.line == line)
            .collect()
    }

    fn is_kept(&self, name: &Range<usize>) -> bool {
        (self.is_usual)(&vocabulary::fold(self.model.document.words(name)))
    }

    fn prompt(&self, section: &str) -> &str {
        let section = &vocabulary::fold(section);
        let mut prompts = self.prompts.iter().flat_map(|template| {
            let document = &template.document;
            let sections = document
                .lines
                .windows(2)
                .filter(move |pair| vocabulary::fold(document.words(&pair[0].range)) == *section);
            sections.map(|pair| document.words(&pair[1].range))
        });
        prompts.find(|prompt| prompt.starts_with('{')).unwrap_or(GUIDANCE)
    }
}

/// The line at `line` without the values of its fields. Those that the new record replaces stay, to show it the form.
fn blanked(source: &str, line: Range<usize>, fields: &[&Field]) -> String {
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

/// `text` with the cells of each padded table as wide as its rule again.
pub fn aligned(text: &str) -> String {
    let mut widths: Vec<usize> = Vec::new();
    let align = |line: &str| {
        let cells: Vec<&str> = line.split('|').collect();
        if !line.starts_with('|') {
            widths.clear();
        } else if line.chars().all(|character| "|-: ".contains(character)) && line.contains("------") {
            widths = cells.iter().map(|cell| cell.len()).collect();
        } else if widths.len() == cells.len() {
            let padded = |(cell, width): (&&str, &usize)| {
                format!("{:width$}", if cell.len() > *width { cell.replace("  ", "") } else { cell.to_string() })
            };
            return cells.iter().zip(&widths).map(padded).collect::<Vec<_>>().join("|");
        }
        line.to_owned()
    };
    text.split('\n').map(align).collect::<Vec<_>>().join("\n")
}
