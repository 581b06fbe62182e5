//! Adds a step to a status that tells when or by whom it was reached, since a new word in its place would be false.
//!
//! Invariant: each edit here only inserts.

use std::ops::Range;

use jiff::civil::Date;

use crate::adr::document::{Kind, Line};
use crate::adr::fields::{Form, Outline, Value};
use crate::adr::languages::ENGLISH;
use crate::adr::status::{self, ARROWS, Stated};
use crate::adr::vocabulary::{self, Key, Phrase};
use crate::adr::write::edit::{Edit, cell_like, line_after, paragraph_after};
use crate::adr::write::spelling::Spelling;
use crate::adr::{Status, date, history};
use crate::model::lines::{line_around, line_ending};

/// The status that a record reaches.
pub struct Step<'a> {
    pub status: Status,
    pub words: &'a str,
    pub day: Date,
}

/// What may stand between a status and its date, in a step that is copied.
const DATE_WORDS: &str = "on|at|since|as of|am|seit|le|el|em|il|op|den";

/// `None` if `stated` is a bare word, which may simply be replaced.
pub fn add(outline: &Outline<'_>, stated: &Stated<'_>, new: &Step<'_>) -> Option<Edit> {
    let (document, value) = (&outline.document, stated.value?);
    let phrase = stated.phrase.as_ref().filter(|phrase| phrase.status == stated.status)?;
    let mut steps = status::steps(outline, stated.field);
    steps.retain(|step| step.phrase.is_some());
    let model = if history::day(outline, stated).is_some() {
        Some(stated)
    } else {
        steps.iter().rfind(|step| history::day(outline, step).is_some())
    };
    let day = model.and_then(|model| history::day(outline, model)).map(|(written, at)| {
        date::spelled_like(new.day, &document.source[at], written, history::order(outline, &steps))
    });
    let is_same = vocabulary::fold(document.words(&phrase.range)) == vocabulary::fold(new.words);
    if is_same || (day.is_none() && new.status == stated.status) {
        return None;
    }
    let history = History { outline, stated, value, steps: &steps };
    let words = match (model, &day) {
        (Some(model), Some(day)) => history.dated_like(model, new.words, day)?,
        _ => new.words.to_owned(),
    };
    // Without dates, the furthest step is read as the latest.
    let may_follow = day.is_some() || new.status.stage() > stated.status.stage();
    let has_steps = steps.iter().any(|step| step.status != stated.status);
    let has_remark = document.words(&(phrase.range.end..value.range.end)).contains(char::is_alphanumeric);
    let line = &document.lines[value.line];
    let has_own_line = stated.field.form == Form::Section
        || (line.kind == Kind::FrontMatter && document.source[value.range.clone()].starts_with("- "));

    if line.kind == Kind::Row && stated.field.form != Form::Row && history.is_table() {
        // A step back that has no date is not read as the status, so the command refuses it.
        Some(history.row(line, phrase, new.words, day.as_deref()))
    } else if let Some(arrow) =
        ARROWS.iter().find(|arrow| document.plain[value.range.start..phrase.range.start].contains(**arrow))
    {
        let end = history.unquoted().end;
        Some((end..end, format!(" {arrow} {words}")))
    } else if has_own_line && line.kind != Kind::Row && may_follow && (day.is_some() || has_steps || has_remark) {
        Some(history.line(&words))
    } else if has_remark
        || vocabulary::phrases(document.words(&value.range)).len() > 1
        || date::find(document.words(&value.range)).is_some()
    {
        let start = history.unquoted().start;
        let joint = history::EARLIER[usize::from(phrase.language.name != ENGLISH.name)];
        Some((start..start, format!("{words}{joint}")))
    } else {
        None
    }
}

struct History<'a> {
    outline: &'a Outline<'a>,
    /// The step that counts, and its value.
    stated: &'a Stated<'a>,
    value: &'a Value,
    steps: &'a [Stated<'a>],
}

impl History<'_> {
    /// Whether the table has a row for each step, rather than one for the record.
    fn is_table(&self) -> bool {
        let field = self.stated.field;
        let starts_with_date = || {
            let first = self.outline.document.lines[self.value.line].cells.first();
            first.is_some_and(|cell| date::find(self.outline.document.words(cell)).is_some())
        };
        let is_headed_so = || {
            let mut sections = self.outline.with_key(Key::Changelog).chain(self.outline.with_key(Key::Status));
            sections.any(|section| {
                section.form == Form::Section && section.values.iter().any(|it| it.line == self.value.line)
            })
        };
        field.is_history()
            || starts_with_date()
            || (history::day(self.outline, self.stated).is_some() && is_headed_so())
    }

    fn is_newest_first(&self) -> bool {
        let stages = [self.steps.first(), self.steps.last()].map(|step| step.map(|step| step.status.stage()));
        history::is_newest_first(self.outline, self.steps).unwrap_or(stages[0] > stages[1])
    }

    /// The value of the step beside which the new one goes.
    fn neighbour(&self) -> &Value {
        let step = if self.is_newest_first() { self.steps.first() } else { self.steps.last() };
        step.and_then(|step| step.value).unwrap_or(self.value)
    }

    fn unquoted(&self) -> Range<usize> {
        let range = &self.value.range;
        let written = &self.outline.document.source[range.clone()];
        let is_quoted = ['"', '\''].into_iter().any(|quote| written.starts_with(quote) && written.ends_with(quote));
        range.start + usize::from(is_quoted)..range.end - usize::from(is_quoted)
    }

    /// `words` and `day` in the order and with the marks of `model`, but without its other words.
    fn dated_like(&self, model: &Stated<'_>, words: &str, day: &str) -> Option<String> {
        let text = self.outline.document.source;
        let (value, at) = (&model.value?.range, history::day(self.outline, model)?.1);
        let word = Spelling::at(text, &model.phrase.as_ref()?.range).1;
        let is_day_first = at.start < word.start;
        let plain = if is_day_first { format!("{day} {words}") } else { format!("{words} ({day})") };
        let [(first, one), (second, other)] =
            if is_day_first { [(at, day), (word, words)] } else { [(word, words), (at, day)] };
        let (Some(lead), Some(gap), Some(tail)) =
            (text.get(value.start..first.start), text.get(first.end..second.start), text.get(second.end..value.end))
        else {
            return Some(plain);
        };
        let lead = &lead[lead.trim_end_matches(['*', '_', '`', '(', '[']).len()..];
        let tail = &tail[..tail.len() - tail.trim_start_matches(['*', '_', '`', ')', ']']).len()];
        let marks = [lead, gap, tail].concat();
        let count = |mark: &str| marks.matches(mark).count();
        let is_closed = count("(") == count(")")
            && count("[") == count("]")
            && ["**", "*", "_", "`"].iter().all(|mark| count(mark).is_multiple_of(2));
        let is_bare = !gap.contains(char::is_alphanumeric) || vocabulary::is_one_of(&vocabulary::fold(gap), DATE_WORDS);
        Some(if is_closed && is_bare { [lead, one, gap, other, tail].concat() } else { plain })
    }

    /// The other cells stay empty, since nothing is known of who took the step or why.
    fn row(&self, model: &Line, phrase: &Phrase, words: &str, day: Option<&str>) -> Edit {
        let text = self.outline.document.source;
        let dated = history::day(self.outline, self.stated).map(|(_, at)| at.start);
        let cell = |cell: &Range<usize>| {
            let day = day.filter(|_| dated.is_some_and(|at| cell.contains(&at)));
            let content = match (cell.contains(&phrase.range.start), day) {
                (true, Some(day)) => self.dated_like(self.stated, words, day).unwrap_or_default(),
                (true, None) => words.to_owned(),
                (false, day) => day.unwrap_or_default().to_owned(),
            };
            cell_like(&text[cell.clone()], &content)
        };
        let row = format!("|{}|", model.cells.iter().map(cell).collect::<Vec<_>>().join("|"));
        if self.is_newest_first() {
            let start = line_around(text, self.neighbour().range.start).start;
            (start..start, row + line_ending(text))
        } else {
            line_after(text, &model.block, &row)
        }
    }

    fn line(&self, words: &str) -> Edit {
        let (text, lines) = (self.outline.document.source, &self.outline.document.lines);
        let neighbour = self.neighbour();
        let line = &lines[neighbour.line];
        let start = line_around(text, neighbour.range.start).start;
        let lead = &text[start..neighbour.range.start];
        let lead = if line.kind == Kind::FrontMatter { format!("{lead}- ") } else { lead.to_owned() };
        let ending = line_ending(text);
        // The lines of one paragraph are parted by a line break, which may be a hard one.
        let parting = self.steps.windows(2).find_map(|pair| {
            let (one, next) = (pair[0].value?, pair[1].value?);
            let is_run = one.line + 1 == next.line && lines[one.line].block == lines[next.line].block;
            is_run.then(|| &text[one.range.end..next.range.start])
        });
        let is_headed = matches!(lines[self.stated.field.line].kind, Kind::Heading(_));
        let last = self.stated.field.values.iter().rfind(|value| lines[value.line].block == line.block);
        let end = last.unwrap_or(neighbour).range.end;
        match (line.kind, parting.or((!is_headed).then_some(ending)), self.is_newest_first()) {
            (Kind::Text, parting, true) => {
                let at = neighbour.range.start;
                (at..at, format!("{words}{}", parting.unwrap_or(&ending.repeat(2))))
            }
            (Kind::Text, Some(parting), false) => (end..end, format!("{parting}{words}")),
            (Kind::Text, None, false) => paragraph_after(text, &line.block, words),
            (_, _, true) => (start..start, format!("{lead}{words}{ending}")),
            (Kind::FrontMatter, _, false) => line_after(text, &(end..end), &format!("{lead}{words}")),
            (_, _, false) => line_after(text, &line.block, &format!("{}{words}", counted_on(&lead))),
        }
    }
}

/// `3. ` after `2. `, and any other mark as it is.
fn counted_on(mark: &str) -> String {
    let digits = mark.trim_matches(|edge: char| !edge.is_ascii_digit());
    digits.parse::<u32>().map_or(mark.to_owned(), |number| mark.replacen(digits, &(number + 1).to_string(), 1))
}
