//! Sets a status or adds a link, in the record's own dialect.
//!
//! Invariant: an edit replaces the status or an empty value on its line, or inserts text. Every other byte stays.

use std::ops::Range;

use jiff::civil::Date;

use crate::adr::document::{Kind, Line};
use crate::adr::fields::{Field, Form, Outline};
use crate::adr::languages::{ENGLISH, Language};
use crate::adr::status::{self, Stated};
use crate::adr::vocabulary::{self, Key};
use crate::adr::write::spelling::{Spelling, Wording};
use crate::adr::write::step::{self, Step};
use crate::adr::write::{Habits, spliced};
use crate::adr::{Record, Status, history, relations};
use crate::model::lines::{line_around, line_ending};
use crate::model::markdown::{self, BOM};

/// A record as the target of a link in another.
pub struct Target {
    href: String,
    /// `ADR-0007`
    short: String,
    /// `7. Title`, never for a table.
    long: String,
}

pub type Edit = (Range<usize>, String);

impl Target {
    pub fn new(from: &str, to: &Record) -> Self {
        let title = markdown::escape_around_code(&to.title).replace("\\|", "|");
        let marked = |_| match to.name.prefix().contains(char::is_alphabetic) && !to.name.series().is_empty() {
            true => markdown::escape(&[to.name.prefix(), to.name.digits()].concat()),
            false => format!("ADR-{}", to.name.digits()),
        };
        // This one may stand in YAML, with or without quotes.
        let name =
            || to.name.text.replace(|character: char| !character.is_alphanumeric() && !"-_.".contains(character), " ");
        Self {
            href: markdown::href(from, &to.file).replace('\'', "%27"),
            short: to.number.map_or_else(name, marked),
            long: to.number.map_or(title.clone(), |number| format!("{number}. {title}")),
        }
    }

    fn link(&self, form: Option<Form>) -> String {
        format!("[{}]({})", if form == Some(Form::Section) { &self.long } else { &self.short }, self.href)
    }
}

/// `today` is `None` for a new record, which has no history to keep.
pub fn set_status(text: &str, wording: &Wording, habits: &Habits<'_>, today: Option<Date>) -> String {
    let outline = Outline::parse(text);
    let edits = match status::read(&outline) {
        Some(stated) => {
            let is_repeat = |other: &Stated<'_>| {
                other.field.line != stated.field.line
                    && other.status == stated.status
                    && other.phrase.is_some()
                    && (other.field.form != Form::Column
                        || (today.is_some() && history::day(&outline, other).is_some()))
            };
            let repeats: Vec<Stated<'_>> = status::in_header(&outline).into_iter().filter(is_repeat).collect();
            let restated = |stated: &Stated<'_>| {
                restate(&outline, stated, wording, &spell(text, stated, wording, habits).text(), today)
            };
            repeats.iter().chain([&stated]).flat_map(restated).collect()
        }
        None => vec![new_field(&outline, Key::Status, &habits.spell(wording, None).text(), habits)],
    };
    spliced(text, edits)
}

/// Says "Superseded by" and the link: in the place of the status if that is new or stands alone, or else as a link of its own.
pub fn set_successor(text: &str, successor: &Target, habits: &Habits<'_>, today: Date) -> String {
    let wording = Wording::of(Status::Superseded);
    let was_stated = status::read(&Outline::parse(text)).is_some_and(|stated| stated.status == Status::Superseded);
    let text = if was_stated { text.to_owned() } else { set_status(text, &wording, habits, Some(today)) };
    let outline = Outline::parse(&text);
    let by = language(&outline, habits).name_of(Key::SupersededBy);
    if let Some(Stated { field, value: Some(value), phrase: Some(phrase), .. }) = status::read(&outline) {
        let (spelling, range) = Spelling::at(&text, &phrase.range);
        let around =
            [&text[value.range.start.min(range.start)..range.start], &text[range.end..value.range.end.max(range.end)]];
        let line = &outline.document.lines[value.line];
        let is_in_html = text[line.block.clone()].starts_with('<');
        let is_alone = around.concat().chars().all(|character| "*_\"'. ".contains(character));
        let is_new = !was_stated && !around[0].ends_with(['`', '[', '>']);
        if !is_in_html && (is_alone || is_new) {
            let form = if line.kind == Kind::Row { Form::Row } else { field.form };
            return spliced(&text, vec![(range, spelling.with_successor(by, &successor.link(Some(form))).text())]);
        }
    }
    add_link(&text, by, successor)
}

pub fn add_link(text: &str, label: &str, target: &Target) -> String {
    let outline = Outline::parse(text);
    let lines = &outline.document.lines;
    let stated = status::read(&outline);
    let form = stated.as_ref().map(|stated| stated.field.form);
    let (label, link) = (markdown::escape(label), target.link(form));
    let sentence = format!("{label} {link}");
    let is_section = |field: &&Field| field.form == Form::Section && matches!(lines[field.line].kind, Kind::Heading(_));
    let links_section =
        outline.with_key(Key::Links).find(is_section).filter(|section| outline.is_about_record(section));
    // As in `superseded by: -`.
    let is_waiting = |field: &&Field| {
        let is_alike =
            field.key == vocabulary::key(&label) && matches!(field.key, Some(Key::Supersedes | Key::SupersededBy));
        let is_empty =
            |value: &str| value.starts_with('{') || ["", "n a", "none"].contains(&vocabulary::fold(value).as_str());
        is_alike
            && outline.is_in_header(field)
            && matches!(field.form, Form::Line | Form::Row)
            && is_empty(&text[field.values[0].range.clone()])
    };
    if let Some(field) = outline.fields.iter().find(is_waiting) {
        return spliced(text, vec![fill_value(text, &field.values[0].range, &target.link(Some(field.form)))]);
    }
    let edit = match (stated.as_ref(), links_section) {
        (Some(Stated { field, .. }), _) if field.form == Form::Section => append_to(&outline, field, &sentence),
        (_, Some(section)) => append_to(&outline, section, &sentence),
        (Some(Stated { field, value: Some(value), .. }), _) if matches!(field.form, Form::Line | Form::Row) => {
            let line = &lines[field.line];
            let start = line_around(text, field.name.start).start;
            let lead = text[start..field.name.start].trim_start_matches(BOM);
            let like_status = format!("{lead}{label}{}{link}", &text[field.name.end..value.range.start]);
            match line.kind {
                _ if lead.contains(char::is_alphanumeric) || lead.contains(['#', '<']) => {
                    paragraph_after(text, &line.block, &sentence)
                }
                Kind::Row | Kind::TableHead => {
                    line_after(text, &line.block, &row_like(&outline, line, [&label, &link]))
                }
                Kind::Item => line_after(text, &line.block, &like_status),
                _ => paragraph_after(text, &line.block, &like_status),
            }
        }
        (Some(Stated { field, .. }), _) if field.form != Form::FrontMatter => {
            paragraph_after(text, &lines[field.line].block, &sentence)
        }
        _ => {
            // Below the links that are there, so that they read in order.
            let offsets = relations::read(&outline, stated.as_ref()).into_iter().map(|relation| relation.offset);
            let is_linked = |line: &&Line| offsets.clone().any(|offset| line.range.contains(&offset));
            let below_title =
                lines[..outline.body].get(outline.title.map_or(outline.body, |title| title + 1)..).unwrap_or_default();
            match below_title.iter().rfind(is_linked) {
                Some(line) => paragraph_after(text, &line.block, &sentence),
                None => below_title_or_on_top(&outline, &sentence),
            }
        }
    };
    spliced(text, vec![edit])
}

/// The language of the record's status, or else the log's.
pub fn language(outline: &Outline<'_>, habits: &Habits<'_>) -> &'static Language {
    status::read(outline).and_then(|stated| stated.phrase).map_or(habits.language, |phrase| phrase.language)
}

/// A field that the record lacks, in the form that its header or its log has.
pub fn new_field(outline: &Outline<'_>, key: Key, value: &str, habits: &Habits<'_>) -> Edit {
    let (text, lines) = (outline.document.source, &outline.document.lines);
    let name = habits.language.name_of(key);
    let neighbour = outline.fields.iter().find(|field| {
        outline.is_in_header(field) && field.key.is_some() && matches!(field.form, Form::Line | Form::Row)
    });
    match (&outline.document.front_matter, neighbour.map(|field| &lines[field.line])) {
        (_, _) if key == Key::Status && habits.form == Some(Form::Section) && outline.body < lines.len() => {
            let start = line_around(text, lines[outline.body].range.start).start.max(first_byte(text));
            let heading = "#".repeat(usize::from(outline.section_level));
            (start..start, format!("{heading} {name}\n\n{value}\n\n").replace('\n', line_ending(text)))
        }
        (_, Some(line)) if matches!(line.kind, Kind::Row | Kind::TableHead) => {
            line_after(text, &line.block, &row_like(outline, line, [name, value]))
        }
        (_, Some(line)) if line.kind == Kind::Item => {
            line_after(text, &line.block, &format!("{}{name}: {value}", marker(text, line)))
        }
        (Some(block), None) => {
            let (name, value) = (ENGLISH.name_of(key).to_lowercase(), value.to_lowercase());
            let entry = if text[block.clone()].starts_with('+') {
                format!("{name} = \"{value}\"")
            } else {
                format!("{name}: {value}")
            };
            (block.end - 3..block.end - 3, entry + line_ending(text))
        }
        _ => below_title_or_on_top(outline, &format!("{name}: {value}")),
    }
}

/// Puts `words` where `value` is, which may be empty.
pub fn fill_value(text: &str, value: &Range<usize>, words: &str) -> Edit {
    let written = &text[value.clone()];
    let is_quoted = written.len() > 1
        && ['"', '\''].into_iter().any(|quote| written.starts_with(quote) && written.ends_with(quote));
    match is_quoted {
        true => (value.start + 1..value.end - 1, words.to_owned()),
        false if written.is_empty() && !text[..value.start].ends_with(' ') => (value.clone(), format!(" {words}")),
        false => (value.clone(), words.to_owned()),
    }
}

fn spell(text: &str, stated: &Stated<'_>, wording: &Wording, habits: &Habits<'_>) -> Spelling {
    habits.spell(wording, stated.phrase.as_ref().map(|phrase| (&text[phrase.range.clone()], phrase.language)))
}

fn restate(
    outline: &Outline<'_>,
    stated: &Stated<'_>,
    wording: &Wording,
    words: &str,
    today: Option<Date>,
) -> Vec<Edit> {
    const MAX_REPLACED_WORDS: usize = 3;
    let document = &outline.document;
    let text = document.source;
    let tick = |line: usize, mark: &str| {
        let at = text[..document.lines[line].range.start].rfind(']').unwrap_or(1) - 1;
        (at..at + 1, mark.to_owned())
    };
    let is_wanted = |range: &Range<usize>| {
        vocabulary::phrases(document.words(range)).first().is_some_and(|phrase| phrase.status == wording.status)
    };
    if let Some(choice) = stated
        .field
        .values
        .iter()
        .find(|value| document.lines[value.line].ticked == Some(false) && is_wanted(&value.range))
    {
        let steps = status::steps(outline, stated.field);
        // Ticks that tell a history stay.
        let is_history = steps.len() > 1 || history::day(outline, stated).is_some();
        let stay = is_history && today.is_some() && wording.status.stage() > stated.status.stage();
        let ticked =
            stated.field.values.iter().filter(|value| !stay && document.lines[value.line].ticked == Some(true));
        return ticked.map(|value| tick(value.line, " ")).chain([tick(choice.line, "x")]).collect();
    }
    if let Some(edit) = today.and_then(|day| step::add(outline, stated, &Step { status: wording.status, words, day })) {
        return vec![edit];
    }
    let edit = match (stated.value, &stated.phrase) {
        (Some(value), Some(phrase))
            if stated.status == phrase.status
                || document.words(&value.range).split_whitespace().count() > MAX_REPLACED_WORDS =>
        {
            (Spelling::at(text, &phrase.range).1, words.to_owned())
        }
        (Some(value), _)
            if stated.status == Status::None
                || (document.words(&value.range).split_whitespace().count() <= MAX_REPLACED_WORDS
                    && document.links_in(&value.range).is_empty()) =>
        {
            fill_value(text, &value.range, words)
        }
        // Someone's sentence stays.
        (Some(value), _) if stated.field.form != Form::Section => fill_value(
            text,
            &value.range,
            &format!("{words} ({})", text[value.range.clone()].trim_matches(['"', '\''])),
        ),
        _ => paragraph_after_name(outline, stated.field, words),
    };
    vec![edit]
}

fn paragraph_after_name(outline: &Outline<'_>, section: &Field, words: &str) -> Edit {
    let line = &outline.document.lines[section.line];
    match line.kind {
        Kind::Heading(_) => paragraph_after(outline.document.source, &line.block, words),
        _ if outline.document.words(&line.range).ends_with(':') => {
            (line.range.end..line.range.end, format!(" {words}"))
        }
        _ => line_after(outline.document.source, &line.range, words),
    }
}

/// As the last item of the section's list, or as its last paragraph.
fn append_to(outline: &Outline<'_>, section: &Field, sentence: &str) -> Edit {
    let text = outline.document.source;
    let last = &outline.document.lines[section.values.last().map_or(section.line, |value| value.line)];
    match last.kind {
        Kind::Item if last.ticked.is_none() => {
            line_after(text, &last.block, &format!("{}{sentence}", marker(text, last)))
        }
        _ => paragraph_after(text, &last.block, sentence),
    }
}

/// `- `, as the list around `item` has it.
fn marker<'a>(text: &'a str, item: &Line) -> &'a str {
    let first = text[line_around(text, item.block.start).start..item.block.end].trim_start_matches(BOM);
    let after_mark = first.trim_start().trim_start_matches(|character: char| !character.is_whitespace());
    &first[..first.len() - after_mark.trim_start_matches([' ', '\t']).len()]
}

/// A row with the spacing and the bold name of `model`.
fn row_like(outline: &Outline<'_>, model: &Line, [name, value]: [&str; 2]) -> String {
    let text = outline.document.source;
    let cell = |index: usize, content: &str| {
        let model = model.cells.get(index).map_or("", |cell| &text[cell.clone()]);
        let bold = if index == 0 && model.contains("**") { "**" } else { "" };
        cell_like(model, &format!("{bold}{content}{bold}"))
    };
    format!("|{}|{}|", cell(0, name), cell(1, value))
}

/// A cell with the spacing of `model`.
pub fn cell_like(model: &str, content: &str) -> String {
    let [left, right] =
        [model.starts_with(' '), model.ends_with(' ')].map(|is_spaced| if is_spaced { " " } else { "" });
    let width = if model.ends_with("  ") { model.chars().count() } else { 0 };
    format!("{:width$}", format!("{left}{content}{right}"))
}

fn below_title_or_on_top(outline: &Outline<'_>, paragraph: &str) -> Edit {
    let document = &outline.document;
    match outline.title.map(|title| &document.lines[title].block).or(document.front_matter.as_ref()) {
        Some(block) => paragraph_after(document.source, block, paragraph),
        None => {
            let start = first_byte(document.source);
            (start..start, format!("{paragraph}{}", line_ending(document.source).repeat(2)))
        }
    }
}

fn first_byte(text: &str) -> usize {
    text.len() - text.trim_start_matches(BOM).len()
}

pub fn line_after(text: &str, block: &Range<usize>, line: &str) -> Edit {
    let end = line_around(text, text[..block.end].trim_end().len()).end;
    (end..end, format!("{}{line}", line_ending(text)))
}

pub fn paragraph_after(text: &str, block: &Range<usize>, paragraph: &str) -> Edit {
    let ending = line_ending(text);
    let (at, line) = line_after(text, block, &format!("{ending}{paragraph}"));
    let is_followed_closely = text[at.end..].lines().nth(1).is_some_and(|next| !next.trim().is_empty());
    (at, if is_followed_closely { line + ending } else { line })
}
