//! What a record's file name says: its number or its date, and how the team spells them.

use std::ops::Range;

use jiff::civil::Date;

use crate::adr::vocabulary;
use crate::model::path;

/// The name of a record's file without its extension, or of the folder that it has to itself.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    /// The folder that holds the named file or folder.
    pub folder: String,
    /// What follows the name in the path: `.md` or `/README.md`.
    pub ending: String,
    pub id: Id,
    /// Where the number or date is in `text`.
    pub id_range: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Id {
    Number(u64),
    Date(Date),
    /// A year with a month or a serial number, as in `2024-03-x`: a record, with neither a number nor a day.
    Year,
    None,
}

/// Words that mark a number in a file name as a record's.
const MARKS: &str = "adr|adrs|madr|adl|ad|dr|decision|decisions|rfc|record";
const MAX_SLUG_BYTES: usize = 80;

impl Name {
    /// `may_be_year` is false in a log so long that 2024 is a number like any other.
    pub fn of_file(file: &str, may_be_year: bool) -> Self {
        Self::new(path::parent(file), path::stem(file), file, may_be_year)
    }

    pub fn of_folder(file: &str, may_be_year: bool) -> Self {
        let folder = path::parent(file);
        Self::new(path::parent(folder), path::file_name(folder), file, may_be_year)
    }

    pub fn number(&self) -> Option<u64> {
        match self.id {
            Id::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn prefix(&self) -> &str {
        &self.text[..self.id_range.start]
    }

    pub fn digits(&self) -> &str {
        &self.text[self.id_range.clone()]
    }

    /// What follows the number or date, with the separator.
    pub fn rest(&self) -> &str {
        &self.text[self.id_range.end..]
    }

    /// The name alone shows that this is a record: `0007-x` and `TEAM-ADR-7` do, `phase-2` does not.
    pub fn is_marked(&self) -> bool {
        self.id != Id::None
            && (!self.prefix().contains(char::is_alphabetic) || vocabulary::has_any(self.prefix(), MARKS))
    }

    /// The part of the prefix that names a series of numbers: `team area` in `TEAM-ADR-Area-0007`.
    pub fn series(&self) -> String {
        let prefix = vocabulary::fold(self.prefix());
        prefix.split(' ').filter(|word| !vocabulary::is_one_of(word, MARKS)).collect::<Vec<_>>().join(" ")
    }

    /// What tells `7a` and `7.1` from 7.
    pub fn variant(&self) -> &str {
        let variant = self.rest().split(['-', '_', ' ']).next().unwrap_or_default();
        if variant.len() == 1 && variant != "."
            || variant.strip_prefix('.').is_some_and(|minor| minor.parse::<u8>().is_ok())
        {
            variant
        } else {
            ""
        }
    }

    pub fn path(&self) -> String {
        path::child(&self.folder, &self.text) + &self.ending
    }

    /// The same name with other digits.
    pub fn with_id(&self, id: Id, digits: &str) -> Self {
        let id_range = self.id_range.start..self.id_range.start + digits.len();
        Self { text: [self.prefix(), digits, self.rest()].concat(), id, id_range, ..self.clone() }
    }

    pub fn without_id(self) -> Self {
        Self { id: Id::None, id_range: 0..0, ..self }
    }

    fn new(folder: &str, text: &str, file: &str, may_be_year: bool) -> Self {
        let (id, id_range) = find_id(text, may_be_year).unwrap_or((Id::None, 0..0));
        let ending = file[path::child(folder, text).len()..].to_owned();
        Self { text: text.to_owned(), folder: folder.to_owned(), ending, id, id_range }
    }
}

/// `number` with as many leading zeros as `model` has room for.
pub fn padded_like(number: u64, model: &str) -> String {
    format!("{number:0width$}", width = if model.starts_with('0') { model.len() } else { 0 })
}

/// The words of `title` for a file name.
pub fn slug(title: &str, separator: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    let lower: String = title.to_lowercase().nfc().collect();
    let is_kept =
        |character: char| character.is_alphanumeric() || unicode_normalization::char::is_combining_mark(character);
    let words = lower.split(|character| !is_kept(character)).filter(|word| word.contains(char::is_alphanumeric));
    let slug = words.collect::<Vec<_>>().join(separator);
    let short = &slug[..slug.floor_char_boundary(MAX_SLUG_BYTES)];
    match short.rsplit_once(separator) {
        _ if slug.is_empty() => "decision".to_owned(),
        Some((whole_words, _)) if short.len() < slug.len() => whole_words.to_owned(),
        _ => short.to_owned(),
    }
}

fn find_id(text: &str, may_be_year: bool) -> Option<(Id, Range<usize>)> {
    let is_digit = |character: char| character.is_ascii_digit();
    // The digits in `k8s-0007` and `oauth2` are part of a word; those in `adr007` are not.
    let starts_id = |start: &usize| {
        let word = text[..*start].rsplit(|character: char| !character.is_alphanumeric()).next().unwrap_or_default();
        word.is_empty()
            || (!word.ends_with(is_digit) && (vocabulary::has_any(word, MARKS) || text[*start..].starts_with('0')))
    };
    let start = text.match_indices(is_digit).map(|(start, _)| start).find(starts_id)?;
    let rest = &text[start..];
    let runs: Vec<&str> = rest
        .split(['-', '_', '.'])
        .map(|part| &part[..part.find(|next| !is_digit(next)).unwrap_or(part.len())])
        .take(3)
        .collect();
    let day = |year: &str, month: &str, day: &str| {
        let year = year.parse().ok().filter(|year| (1970..2200).contains(year))?;
        Date::new(year, month.parse().ok()?, day.parse().ok()?).ok().map(Id::Date)
    };
    let is_joined =
        |count: usize| runs.len() >= count && rest.replace(['_', '.'], "-").starts_with(&runs[..count].join("-"));
    let (id, length) = match *runs.as_slice() {
        [year, month, date]
            if may_be_year
                && year.len() == 4
                && is_joined(3)
                && let Some(id) = day(year, month, date) =>
        {
            (id, year.len() + month.len() + date.len() + 2)
        }
        [digits, ..]
            if digits.len() >= 8
                && let Some(id) = day(&digits[..4], &digits[4..6], &digits[6..8]) =>
        {
            (id, digits.len())
        }
        [year, serial, ..] if may_be_year && serial.len() >= 2 && is_joined(2) && day(year, "1", "1").is_some() => {
            (Id::Year, year.len() + serial.len() + 1)
        }
        _ => (Id::Number(runs[0].parse().ok().filter(|number| *number < 1 << 53)?), runs[0].len()),
    };
    Some((id, start..start + length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_number_or_date_is_found_in_every_pattern() {
        let day = Id::Date(jiff::civil::date(2024, 1, 31));
        for (file, id) in [
            ("0007-x-2.0.md", Id::Number(7)),
            ("adr007-x.md", Id::Number(7)),
            ("K8S-ADR-Area-0007-x.md", Id::Number(7)),
            ("7-10-things.md", Id::Number(7)),
            ("20240131-x.md", day),
            ("adr-2024_01_31.md", day),
            ("2024-03-x.md", Id::Year),
            ("oauth2.md", Id::None),
        ] {
            let name = Name::of_file(file, true);
            assert_eq!((name.id, name.path().as_str()), (id, file));
        }
    }

    #[test]
    fn a_slug_is_short_and_safe() {
        assert_eq!(slug("R&D | ../cost: \"why\"", "-"), "r-d-cost-why");
        assert_eq!(slug("日本語 Été", "_"), "日本語_été");
        assert_eq!(slug("???", "-"), "decision");
        assert_eq!(slug(&"word ".repeat(99), "-").len(), 79);
    }
}
