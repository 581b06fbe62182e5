//! The words that records use, in each human language, and how text is matched against them.
//!
//! Invariant: matching ignores letter case, accents, punctuation and spacing.

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::adr::Status;
use crate::adr::languages::{LANGUAGES, Language};

/// What the name of a field or a section stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Status,
    /// The kinds of date, from the one that says most about the decision to the one that says least.
    Date,
    Created,
    Changelog,
    Updated,
    Title,
    Number,
    Governs,
    Links,
    Supersedes,
    SupersededBy,
    /// Any other link between records, such as "Amends".
    Relates,
    /// More of the header, such as the authors.
    Metadata,
    Context,
    Decision,
    Consequences,
}

/// A status word that was found in a text.
#[derive(Clone, Debug)]
pub struct Phrase {
    pub status: Status,
    pub range: Range<usize>,
    pub language: &'static Language,
    /// It says no more than the status does, unlike "implemented", so archdoc may write it.
    pub is_plain: bool,
}

struct Word {
    folded: String,
    status: Status,
    language: &'static Language,
    is_plain: bool,
}

/// No name of a field is longer.
pub const MAX_KEY_BYTES: usize = 64;
/// A status is stated this near to the start of its line.
const MAX_STATUS_BYTES: usize = 300;

const NEGATIONS: &str = "not|no|never|yet|be|until|if|once|when|nicht|non|pas|nao|niet|nie|не|inte|ikke";
const PARTS: &str = "partly|partially|partial|teilweise|partiellement|parcialmente|parzialmente|частично";

pub fn key(name: &str) -> Option<Key> {
    key_and_language(name).map(|(key, _)| key)
}

pub fn key_and_language(name: &str) -> Option<(Key, &'static Language)> {
    static KEYS: LazyLock<FxHashMap<String, (Key, &Language)>> = LazyLock::new(|| {
        let mut keys = FxHashMap::default();
        for language in LANGUAGES {
            for (key, names) in language.keys {
                for name in names.split('|') {
                    keys.entry(fold(name)).or_insert((*key, language));
                }
            }
        }
        keys
    });
    let name = name.trim();
    if name.len() > MAX_KEY_BYTES {
        return None;
    }
    // Sections may be numbered, or named in two languages as in "Statut (Status)".
    let known =
        |name: &str| KEYS.get(fold(name).trim_start_matches(|first: char| first.is_ascii_digit() || first == ' '));
    known(name).or_else(|| known(name.split_once(['(', '/', '（'])?.0)).copied()
}

/// The status words in `text`, in order.
pub fn phrases(text: &str) -> Vec<Phrase> {
    static WORDS: LazyLock<Vec<Word>> = LazyLock::new(|| {
        let mut words = Vec::new();
        for language in LANGUAGES {
            for (status, spellings) in language.statuses {
                for (index, group) in spellings.split(';').enumerate() {
                    let word = |text| Word { folded: fold(text), status: *status, language, is_plain: index == 0 };
                    words.extend(group.split('|').map(word));
                }
            }
        }
        words.sort_by_key(|word| std::cmp::Reverse(word.folded.len()));
        words
    });
    let (folded, origins) = fold_with_origins(&text[..text.floor_char_boundary(MAX_STATUS_BYTES)]);
    let is_edge = |at: usize| {
        let sides = [folded[..at].chars().next_back(), folded[at..].chars().next()];
        sides.into_iter().any(|side| side.is_none_or(|side| side == ' ' || is_unspaced(side)))
    };
    let mut found = Vec::new();
    let mut next = 0;
    for (start, _) in folded.char_indices() {
        if start < next || !is_edge(start) {
            continue;
        }
        let fits = |word: &&Word| folded[start..].starts_with(&word.folded) && is_edge(start + word.folded.len());
        if let Some(&Word { folded: ref word, status, language, is_plain }) = WORDS.iter().find(fits) {
            next = start + word.len();
            found.push(Phrase { status, range: origins[start].start..origins[next - 1].end, language, is_plain });
        }
    }
    found
}

/// Whether the words before a status take it back: "not yet", "to be".
pub fn negates(before: &str) -> bool {
    has_any(before, NEGATIONS) || before.trim_end().ends_with(['未', '不', '非', '미'])
}

/// Whether `text` limits a supersession to a part of the record.
pub fn is_partial(text: &str) -> bool {
    has_any(text, PARTS)
        || format!(" {} ", fold(text)).contains(" in part ")
        || text.contains("一部")
        || text.contains("部分")
}

/// The month that `word` names or abbreviates.
pub fn month(word: &str) -> Option<i8> {
    let word = fold(word);
    let months = LANGUAGES.iter().flat_map(|language| language.months.split(' ').zip(1..));
    let mut named = months.filter(|(name, _)| word.chars().count() >= 3 && fold(name).starts_with(&word));
    named.next().map(|(_, month)| month)
}

/// Whether one of `words`, which are separated by `|`, is a word of `text`.
pub fn has_any(text: &str, words: &str) -> bool {
    fold(text).split(' ').any(|word| is_one_of(word, words))
}

pub fn is_one_of(folded: &str, words: &str) -> bool {
    words.split('|').any(|word| word == folded)
}

/// For searching, where `C++` is not `C`.
pub fn without_case_and_accents(text: &str) -> String {
    text.to_lowercase().nfkd().filter(|&character| !is_combining_mark(character)).collect()
}

/// The words of `text` in lower case and without accents, one space apart.
pub fn fold(text: &str) -> String {
    fold_noting(text, |_, _| {})
}

/// Also gives, for each byte of the result, the bytes of `text` that it came from.
fn fold_with_origins(text: &str) -> (String, Vec<Range<usize>>) {
    let mut origins: Vec<Range<usize>> = Vec::new();
    let folded = fold_noting(text, |length, origin| match origins.len() < length {
        true => origins.resize(length, origin),
        // An accent belongs to its letter.
        false => origins.last_mut().into_iter().for_each(|letter| letter.end = origin.end),
    });
    (folded, origins)
}

/// Tells `note` of each letter and accent: how long the result now is, and where it was in `text`.
fn fold_noting(text: &str, mut note: impl FnMut(usize, Range<usize>)) -> String {
    let mut folded = String::with_capacity(text.len());
    let mut after_gap = false;
    for (start, character) in text.char_indices() {
        let is_accent = !character.is_ascii() && is_combining_mark(character);
        let is_gap = if is_accent { after_gap } else { !character.is_alphanumeric() || character == 'ℹ' };
        if is_gap {
            after_gap = true;
            continue;
        }
        if std::mem::take(&mut after_gap) && !folded.is_empty() {
            folded.push(' ');
        }
        match character.is_ascii() {
            true => folded.push(character.to_ascii_lowercase()),
            false => decompose_compatible(character, |part| {
                folded.extend(part.to_lowercase().filter(|&part| !is_combining_mark(part)))
            }),
        }
        note(folded.len(), start..start + character.len_utf8());
    }
    folded
}

/// Chinese, Japanese and Korean words need no space around them.
fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{1100}'..='\u{11ff}' | '\u{2e80}'..='\u{9fff}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_found_however_it_is_spelled() {
        for (text, status, word) in [
            ("✅ ACCEPTÉE le 3", Status::Accepted, "ACCEPTÉE"),
            ("Accepte\u{301}.", Status::Accepted, "Accepte\u{301}"),
            ("under  review", Status::Proposed, "under  review"),
            ("本件は承認済みです", Status::Accepted, "承認済み"),
        ] {
            let phrase = &phrases(text)[0];
            assert_eq!((phrase.status, &text[phrase.range.clone()]), (status, word));
        }
        assert!(phrases("unaccepted drafts").is_empty());
    }

    #[test]
    fn every_word_has_one_meaning() {
        for language in LANGUAGES {
            for (status, spellings) in language.statuses {
                for word in spellings.split(['|', ';']) {
                    assert_eq!(phrases(word)[0].status, *status, "{word}");
                }
            }
            for (wanted, names) in language.keys {
                names.split('|').for_each(|name| assert_eq!(key(name), Some(*wanted), "{name}"));
            }
        }
    }
}
