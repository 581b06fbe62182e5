//! How a status is worded: the word, its letter case, and any emoji beside it.

use std::ops::Range;

use crate::adr::vocabulary::{self, Key};
use crate::adr::{Log, Status};
use crate::model::{markdown, words};

/// A status that the user asked for.
#[derive(Clone)]
pub struct Wording {
    pub status: Status,
    /// The user's word, unless it is just the name of the status, which the log may spell its own way.
    pub(super) typed: Option<String>,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Spelling {
    pub before: String,
    pub word: String,
    pub after: String,
}

impl Wording {
    pub fn of(status: Status) -> Self {
        Self { status, typed: None }
    }

    /// Takes a word of any language, or one that the log already uses. Anything else is more likely a slip.
    pub fn parse(typed: &str, log: &Log) -> Result<Self, String> {
        let (typed, folded) = (markdown::one_line(typed), vocabulary::fold(typed));
        let whole = vocabulary::phrases(&typed)
            .into_iter()
            .find(|phrase| vocabulary::fold(&typed[phrase.range.clone()]) == folded);
        if let Some(phrase) = whole {
            return Ok(Self {
                status: phrase.status,
                typed: (folded != phrase.status.name()).then(|| typed[phrase.range].to_owned()),
            });
        }
        let mut own = log
            .records
            .iter()
            .filter(|record| record.status == Status::Other)
            .filter_map(|record| record.status_text.as_ref());
        match own.find(|text| vocabulary::fold(text) == folded) {
            Some(text) => Ok(Self { status: Status::Other, typed: Some(text.clone()) }),
            None => {
                let names = Status::ALL.into_iter().filter(|status| !matches!(status, Status::Other | Status::None));
                Err(format!(
                    "`{typed}` is not a status; {}",
                    words::suggestion(&typed, &names.map(Status::name).collect::<Vec<_>>())
                ))
            }
        }
    }
}

impl Spelling {
    /// The word at `word` in `text` with the emoji around it, and the range of them all.
    pub fn at(text: &str, word: &Range<usize>) -> (Self, Range<usize>) {
        let is_emoji = |character: char| matches!(character, '\u{200d}' | '\u{2139}' | '\u{2300}'..='\u{2bff}' | '\u{fe0f}' | '\u{1f000}'..);
        let (left, right) = (text[..word.start].trim_end_matches(' '), text[word.end..].trim_start_matches(' '));
        let last = left.rsplit(char::is_whitespace).next().unwrap_or_default();
        let start = match left.ends_with(is_emoji) {
            true => left.trim_end_matches(is_emoji).len(),
            // As in `:white_check_mark:`.
            false if last.len() > 2 && last.starts_with(':') && last.ends_with(':') => left.len() - last.len(),
            false => word.start,
        };
        let end =
            if right.starts_with(is_emoji) { text.len() - right.trim_start_matches(is_emoji).len() } else { word.end };
        let [before, word, after] = [start..word.start, word.clone(), word.end..end].map(|part| text[part].to_owned());
        (Self { before, word, after }, start..end)
    }

    /// "Superseded by" and the link, in the place of "Superseded".
    pub fn with_successor(self, by: &str, link: &str) -> Self {
        let own = format!("{} by", self.word);
        let label = if vocabulary::key(&own) == Some(Key::SupersededBy) { own } else { by.to_owned() };
        Self { word: format!("{} {link}", cased_like(&label, &self.word)), ..self }
    }

    pub fn text(&self) -> String {
        [&self.before, &self.word, &self.after].map(String::as_str).concat()
    }
}

/// `word` in lower case, in capitals or with one capital, as `model` is.
pub fn cased_like(word: &str, model: &str) -> String {
    match (model.contains(char::is_uppercase), model.contains(char::is_lowercase)) {
        (false, true) => word.to_lowercase(),
        (true, false) => word.to_uppercase(),
        _ => {
            let lower = word.to_lowercase();
            let (first, rest) = lower.split_at(lower.ceil_char_boundary(1));
            first.to_uppercase() + rest
        }
    }
}
