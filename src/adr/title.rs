//! A record's title, and the number that its heading puts before it.

use std::ops::Range;

use crate::adr::document::{Kind, inline_text, trimmed};
use crate::adr::fields::{Form, Outline};
use crate::adr::name::Name;
use crate::adr::vocabulary::{self, Key};
use crate::model::markdown;

/// Ranges in the record's text.
#[derive(Clone)]
pub struct Heading {
    pub range: Range<usize>,
    /// The digits in `ADR 007: Title`, with their value.
    pub number: Option<(u64, Range<usize>)>,
    /// Where the title starts, after any number and punctuation.
    pub title_start: usize,
}

/// What a heading may call the record before it gives the title, folded.
const LABELS: [&str; 6] =
    ["adr", "madr", "decision", "decision record", "architecture decision record", "architectural decision record"];

/// The first heading, or failing that the field `title`.
pub fn heading(outline: &Outline<'_>, name: &Name) -> Option<Heading> {
    let range =
        outline.title.map(|line| outline.document.lines[line].range.clone()).or_else(|| title_field(outline))?;
    Some(split(outline, range, name))
}

pub fn read(outline: &Outline<'_>, heading: Option<&Heading>, name: &Name) -> String {
    let document = &outline.document;
    let of_heading = |heading: &Heading| {
        let range = heading.title_start..heading.range.end;
        match document.front_matter.as_ref().is_some_and(|block| block.contains(&range.start)) {
            true => document.source[range].replace("\\\"", "\"").replace("''", "'"),
            // Markup that opens before the number would be left half open.
            false if document.source[heading.range.start..range.start].contains('*') => {
                markdown::one_line(document.words(&range))
            }
            false => document.text(&range),
        }
    };
    let is_vague = |title: &String| title.is_empty() || LABELS.contains(&vocabulary::fold(title).as_str());
    let of_field = || Some(of_heading(&split(outline, title_field(outline)?, name)));
    // `#Title` is no heading to Markdown, but it is to its writer.
    let of_first_line = || {
        let line = document.lines.iter().find(|line| line.kind != Kind::FrontMatter)?;
        let text = &document.source[line.range.clone()];
        text.starts_with('#').then(|| {
            of_heading(&split(outline, line.range.end - text.trim_start_matches('#').len()..line.range.end, name))
        })
    };
    let of_name = || {
        let words = if name.is_marked() { name.rest() } else { &name.text }.replace(['-', '_'], " ");
        if words.trim().is_empty() { name.text.clone() } else { words.trim().to_owned() }
    };
    // Nygard's list of sections, taken literally: the heading "Title" with the title below it.
    let below_heading = || {
        let title = outline
            .title
            .filter(|&line| vocabulary::key(document.words(&document.lines[line].range)) == Some(Key::Title))?;
        let is_field = outline.fields.iter().any(|field| field.line == title + 1);
        let line = document.lines.get(title + 1).filter(|line| line.kind == Kind::Text && !is_field)?;
        Some(document.text(&line.range))
    };
    let stated = below_heading()
        .or_else(|| heading.map(of_heading))
        .filter(|title| !is_vague(title))
        .or_else(of_field)
        .or_else(of_first_line);
    stated.filter(|title| !title.is_empty()).unwrap_or_else(of_name)
}

/// `title` for a heading: as typed, unless Markdown would then show something else.
pub fn for_heading(title: &str) -> String {
    if inline_text(title) == title
        && !title.split('`').step_by(2).any(|prose| prose.contains('<') || prose.contains("{{"))
    {
        return title.to_owned();
    }
    let escaped = markdown::escape_around_code(title);
    // A heading drops the `#` marks at its end.
    escaped
        .strip_suffix('#')
        .filter(|start| !start.ends_with('\\'))
        .map_or(escaped.clone(), |start| format!("{start}\\#"))
}

/// The value of the field `title`, inside any quotes.
pub fn title_field(outline: &Outline<'_>) -> Option<Range<usize>> {
    let field = outline.with_key(Key::Title).find(|field| outline.is_in_header(field) && field.form != Form::Column)?;
    let source = outline.document.source;
    let range = field
        .values
        .iter()
        .map(|value| value.range.clone())
        .find(|range| source[range.clone()].contains(char::is_alphanumeric))?;
    let text = &source[range.clone()];
    let is_quoted = ['"', '\''].into_iter().any(|quote| text.starts_with(quote) && text.ends_with(quote));
    Some(if is_quoted { range.start + 1..range.end - 1 } else { range })
}

fn split(outline: &Outline<'_>, range: Range<usize>, name: &Name) -> Heading {
    let plain = &outline.document.plain;
    let words = trimmed(plain, range.clone());
    let text = &plain[words.clone()];
    let numbered = || {
        let start = match name.digits().len() >= 8 {
            true => text.find(name.digits())?,
            false => text.find(|character: char| character.is_ascii_digit())?,
        };
        let is_own_date =
            name.number().is_none() && !name.digits().is_empty() && text[start..].starts_with(name.digits());
        let length = if is_own_date {
            name.digits().len()
        } else {
            text[start..].find(|next: char| !next.is_ascii_digit()).unwrap_or(text.len() - start)
        };
        let (prefix, digits) = (vocabulary::fold(&text[..start]), &text[start..start + length]);
        let after = &text[start + length..];
        let after = after.strip_prefix(name.variant()).unwrap_or(after);
        let title = after.trim_start_matches(|next: char| next.is_whitespace() || ".:：-–—)]|_".contains(next));
        let punctuation = &after[..after.len() - title.len()];
        let number = digits.parse::<u64>().ok();
        let is_own = is_own_date || number == name.number();
        let is_marked = LABELS.contains(&prefix.as_str())
            || (!prefix.is_empty()
                && (prefix == vocabulary::fold(name.prefix()) || is_own && vocabulary::has_any(&prefix, "adr")));
        let is_set_off = punctuation.ends_with([' ', '：']) && !punctuation.trim().is_empty();
        let is_number = match prefix.is_empty() {
            // "12-factor apps", "3 tiers" and "2024: the plan" are titles.
            true if digits.starts_with('0') && digits.len() > 1 => !punctuation.is_empty(),
            true => {
                is_set_off && (is_own || digits.len() < 4)
                    || is_own && punctuation == " " && name.rest().get(1..=length) != Some(digits)
            }
            false => {
                is_marked
                    && (title.is_empty() || !punctuation.is_empty())
                    && (is_set_off || !title.starts_with(char::is_numeric))
            }
        };
        let at = words.start + start;
        is_number
            .then(|| (number.filter(|_| !is_own_date).map(|number| (number, at..at + length)), words.end - title.len()))
    };
    // "ADR: Title"
    let labelled = || {
        let (label, title) = text.split_once(": ").or_else(|| text.split_once(" - "))?;
        LABELS.contains(&vocabulary::fold(label).as_str()).then(|| (None, words.end - title.trim_start().len()))
    };
    let Some((number, start)) = numbered().or_else(labelled) else {
        return Heading { title_start: range.start, range, number: None };
    };
    // Markup that opens the title belongs to it.
    let opening = outline.document.source[range.start..start].trim_end_matches(['*', '_', '[', '\\']).len();
    let is_spaced = outline.document.source[..range.start + opening].ends_with(' ');
    Heading { title_start: if is_spaced { range.start + opening } else { start }, range, number }
}
