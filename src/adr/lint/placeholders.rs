//! Accepted records that still hold their template's words.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::adr::document::{Document, Kind};
use crate::adr::fields::{Form, Outline};
use crate::adr::lint::fault;
use crate::adr::vocabulary::{self, Key};
use crate::adr::{Log, Record, Status};
use crate::model::finding::Finding;
use crate::model::tree::Tree;
use crate::model::{markdown, words};

/// What the team's own templates leave to be filled in, folded.
#[derive(Default)]
pub struct Templates {
    /// Words between brackets of any kind.
    blanks: FxHashSet<String>,
    /// The first lines of the sections that every record must write for itself.
    prompts: FxHashSet<String>,
}

/// How the prompts in the template that adr-tools installs begin.
const ADR_TOOLS_PROMPTS: [&str; 3] = [
    "the issue motivating this decision and any",
    "the change that we re proposing or",
    "what becomes easier or more difficult to do and",
];

impl Templates {
    pub fn read(log: &Log, tree: &Tree) -> Self {
        let mut templates = Self::default();
        for text in log.templates.iter().filter_map(|file| tree.text(tree.file(file)?).ok()) {
            let outline = Outline::parse(&text);
            let document = &outline.document;
            // `[Option 1]` may be meant to stay.
            let is_prompt =
                |words: &String| words.split(' ').filter(|word| word.contains(char::is_alphabetic)).count() >= 2;
            let blanks = document.lines.iter().flat_map(|line| bracketed(document, &line.range));
            templates.blanks.extend(blanks.map(|blank| vocabulary::fold(&document.plain[blank])).filter(is_prompt));
            templates.prompts.extend(lone_lines(&outline).map(|line| vocabulary::fold(document.words(&line))));
        }
        templates
    }
}

pub fn check(record: &Record, templates: &Templates) -> Option<Finding> {
    if record.status != Status::Accepted {
        return None;
    }
    let outline = Outline::parse(&record.text);
    let document = &outline.document;
    let mut left: Vec<Range<usize>> = Vec::new();
    for line in &document.lines {
        let is_blank = |blank: &Range<usize>| {
            let written = &document.plain[blank.clone()];
            // A sentence in braces, alone on its line, is how most templates ask for text.
            let is_prompt = line.kind != Kind::FrontMatter
                && written == document.words(&line.range)
                && written.starts_with('{')
                && written[1..].starts_with(char::is_alphabetic)
                && written.split(' ').count() >= 3
                && !written.contains([':', '=', '"']);
            is_prompt || (!templates.blanks.is_empty() && templates.blanks.contains(&vocabulary::fold(written)))
        };
        left.extend(bracketed(document, &line.range).into_iter().filter(is_blank));
    }
    let is_prompt = |line: &Range<usize>| {
        let words = vocabulary::fold(document.words(line));
        templates.prompts.contains(&words) || ADR_TOOLS_PROMPTS.iter().any(|start| words.starts_with(start))
    };
    left.extend(lone_lines(&outline).filter(is_prompt));
    let dates = outline
        .with_key(Key::Date)
        .filter(|field| outline.is_in_header(field))
        .filter_map(|field| field.values.first());
    left.extend(
        dates
            .map(|value| value.range.clone())
            .filter(|value| document.words(value).to_uppercase().contains("YYYY") && record.date.is_none()),
    );
    left.sort_by_key(|range| range.start);
    left.dedup_by_key(|range| record.line_at(range.start));

    let first = left.first()?.clone();
    let message = format!(
        "{} is accepted, but still has {} from its template",
        record.label(),
        words::count(left.len(), "placeholder")
    );
    let finding = fault("adr-placeholder", record, first.start, message, "template");
    let note = format!("the first is `{}`", markdown::one_line(&document.plain[first.clone()]));
    Some(finding.with_note(note).with_span(first).with_help("write what it asks for, or remove it"))
}

/// The text of each main section that has only one line.
fn lone_lines<'a>(outline: &'a Outline<'_>) -> impl Iterator<Item = Range<usize>> + 'a {
    let lines = &outline.document.lines;
    let sections = outline.fields.iter().filter(|field| field.form == Form::Section && field.key >= Some(Key::Context));
    sections.filter_map(move |section| {
        let [only] = section.values.as_slice() else {
            return None;
        };
        let has_subsections = matches!(lines.get(only.line + 1).map(|next| next.kind), Some(Kind::Heading(level)) if level > outline.section_level);
        (!has_subsections && !outline.document.words(&only.range).ends_with(':')).then(|| only.range.clone())
    })
}

/// Each `{...}` and `[...]` in the words of a line, outside code.
fn bracketed(document: &Document<'_>, line: &Range<usize>) -> Vec<Range<usize>> {
    let (mut found, mut open, mut is_code) = (Vec::new(), None, false);
    for (at, byte) in line.clone().zip(document.plain[line.clone()].bytes()) {
        match (byte, open) {
            (b'`', _) => is_code = !is_code,
            _ if is_code => {}
            (b'{' | b'[', None) => open = Some((at, byte)),
            (b'}', Some((start, b'{'))) | (b']', Some((start, b'['))) => {
                found.push(start..at + 1);
                open = None;
            }
            _ => {}
        }
    }
    found
}
