//! What a record says of others: that it supersedes one, is amended by one, and so on.

use std::ops::Range;

use crate::adr::Status;
use crate::adr::citation;
use crate::adr::document::{Document, Kind};
use crate::adr::fields::{Form, Outline};
use crate::adr::history::EARLIER;
use crate::adr::status::Stated;
use crate::adr::vocabulary::{self, Key};
use crate::model::markdown::one_line;

#[derive(Clone)]
pub struct Relation {
    pub kind: RelationKind,
    /// The record's own words for it, such as "Amended by".
    pub label: String,
    /// The other record's index in the log, if there is exactly one that is meant.
    pub target: Option<usize>,
    pub(super) reference: Reference,
    pub(super) offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RelationKind {
    Supersedes,
    SupersededBy,
    /// Also the supersession of a part.
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reference {
    /// A link's destination.
    Link(String),
    Number(u64),
    /// A file's name, with or without its extension.
    Name(String),
}

const MAX_LABEL_WORDS: usize = 6;

impl RelationKind {
    pub fn of(label: &str) -> Self {
        match vocabulary::key(label) {
            Some(Key::Supersedes) => Self::Supersedes,
            Some(Key::SupersededBy) => Self::SupersededBy,
            _ => Self::Other,
        }
    }
}

pub fn read(outline: &Outline<'_>, stated: Option<&Stated<'_>>) -> Vec<Relation> {
    let document = &outline.document;
    let mut relations = Vec::new();
    let mut is_read = vec![false; document.lines.len()];
    let mut add = |label: &str, kind: RelationKind, range: &Range<usize>, is_field: bool| {
        // A template's example names no record.
        if document.words(range).starts_with('{') {
            return;
        }
        let found = references(document, range, is_field);
        // In "supersedes the port table of ADR 3" the other record still stands.
        let is_part = |offset: usize| {
            let between = vocabulary::fold(document.words(&(range.start..offset)));
            between.split(' ').filter(|word| word.contains(char::is_alphabetic)).count() > 2
                || vocabulary::is_partial(&without_links(document, range))
        };
        let kind = if kind == RelationKind::Other || found.first().is_some_and(|(_, offset)| is_part(*offset)) {
            RelationKind::Other
        } else {
            kind
        };
        let label = one_line(label.trim_matches(|edge: char| !edge.is_alphanumeric()));
        relations.extend(found.into_iter().map(|(reference, offset)| Relation {
            kind,
            label: label.clone(),
            target: None,
            reference,
            offset,
        }));
    };
    if let Some(Stated { status: Status::Superseded, value: Some(value), phrase: Some(phrase), .. }) = stated {
        // What was said of an earlier status names no successor.
        let earlier =
            EARLIER.iter().filter_map(|joint| document.plain[phrase.range.end..value.range.end].find(joint)).min();
        let rest = phrase.range.end..earlier.map_or(value.range.end, |at| phrase.range.end + at);
        let after_by = document.plain[rest.clone()].find(" by ").map_or(rest.start, |at| rest.start + at + 4);
        add(phrase.language.name_of(Key::SupersededBy), RelationKind::SupersededBy, &(after_by..rest.end), true);
        is_read[value.line] = true;
    }
    let mut is_free_form = vec![false; document.lines.len()];
    is_free_form[..outline.body].fill(true);
    // Links are added below the status, wherever that is.
    let below_status = stated.map_or(0..0, |stated| stated.field.line + 1..document.lines.len());
    for line in below_status.take_while(|&line| !matches!(document.lines[line].kind, Kind::Heading(_))) {
        is_free_form[line] = true;
    }
    for field in &outline.fields {
        let label = document.words(&field.name);
        for value in &field.values {
            match field.key {
                Some(Key::Supersedes | Key::SupersededBy | Key::Relates)
                    if !is_read[value.line] && outline.is_about_record(field) =>
                {
                    add(label, RelationKind::of(label), &value.range, true);
                    is_read[value.line] = field.form != Form::Column;
                }
                Some(Key::Links | Key::Status) => is_free_form[value.line] = true,
                _ => {}
            }
        }
    }
    for (index, line) in
        document.lines.iter().enumerate().filter(|(index, _)| !is_read[*index] && Some(*index) != outline.title)
    {
        let link = document.links_in(&line.range).first().map(|link| link.range.start);
        let cited = citation::find(&document.plain[line.range.clone()])
            .next()
            .map(|cited| line.range.start + cited.range.start);
        let Some(start) = link.into_iter().chain(cited).min() else {
            continue;
        };
        let lead = document.words(&(line.range.start..start));
        // "Accepted. Supersedes ADR 3"
        let label = lead.trim_end_matches([':', ' ']).rsplit(['.', ',', ';', '(', ':']).next().unwrap_or_default();
        let starts_block = line.kind != Kind::Text || line.block.start == line.range.start;
        let is_known = matches!(vocabulary::key(label), Some(Key::Supersedes | Key::SupersededBy | Key::Relates));
        let is_label = link == Some(start)
            && label == lead.trim_end_matches([':', ' '])
            && (1..=MAX_LABEL_WORDS).contains(&label.split_whitespace().count());
        // In the body, "Replaced by" is more often said of a class or an option than of the record.
        let is_said_of_record = line.kind != Kind::Row
            && starts_block
            && vocabulary::fold(label) == vocabulary::fold(lead)
            && vocabulary::fold(label).contains("super");
        if (is_free_form[index] && (is_known || is_label)) || (is_known && is_said_of_record) {
            add(label, RelationKind::of(label), &(start..line.range.end), false);
        }
    }
    relations
}

fn without_links(document: &Document<'_>, range: &Range<usize>) -> String {
    let links = document.links_in(range);
    let is_outside = |at: usize| links.iter().take(16).all(|link| !link.range.contains(&at));
    let outside = document.plain[range.clone()].char_indices().filter(|(at, _)| is_outside(range.start + at));
    outside.map(|(_, character)| character).take_while(|character| *character != '.').collect()
}

/// The records that `range` starts by listing, each with its offset. A field may list bare numbers and file names.
fn references(document: &Document<'_>, range: &Range<usize>, is_field: bool) -> Vec<(Reference, usize)> {
    let links = document.links_in(range);
    let is_in_link = |at: usize| {
        links[..links.partition_point(|link| link.range.start <= at)]
            .last()
            .is_some_and(|link| link.range.contains(&at))
    };
    let text = &document.plain[range.clone()];
    let cited = citation::find(text)
        .map(|cited| (Reference::Number(cited.number), range.start + cited.range.start..range.start + cited.range.end));
    let mut found: Vec<(Reference, Range<usize>)> = cited.filter(|(_, at)| !is_in_link(at.start)).collect();
    found.extend(links.iter().map(|link| (Reference::Link(link.destination.clone()), link.range.clone())));
    found.sort_by_key(|(_, at)| at.start);
    // What comes after other words is an explanation, and no longer part of the list.
    let is_joined = |pair: &[(Reference, Range<usize>)]| {
        let between = document.plain.get(pair[0].1.end..pair[1].1.start).unwrap_or_default();
        !between.contains(['.', ';'])
            && vocabulary::fold(between).split(' ').all(|word| ["", "and", "und", "et", "y", "e"].contains(&word))
    };
    found.truncate(1 + found.windows(2).take_while(|pair| is_joined(pair)).count());
    if !found.is_empty() || !is_field {
        return found.into_iter().map(|(reference, at)| (reference, at.start)).collect();
    }
    let items = text.split([',', ' ']).map(|item| item.trim_matches(|edge: char| !edge.is_alphanumeric()));
    let bare = |item: &str| match item.parse() {
        Ok(number) => Some(Reference::Number(number)),
        Err(_) => item.contains(['-', '_', '.']).then(|| Reference::Name(item.to_owned())),
    };
    items.filter(|item| !["", "and"].contains(item)).map_while(bare).map(|reference| (reference, range.start)).collect()
}
