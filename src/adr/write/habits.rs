//! How a team writes its records, judged by the latest ones.

use crate::adr::fields::{Form, Outline};
use crate::adr::languages::{ENGLISH, Language};
use crate::adr::name::Id;
use crate::adr::vocabulary::{self, Phrase};
use crate::adr::write::spelling::{Spelling, Wording, cased_like};
use crate::adr::{Log, Record, Status, locate, status};
use crate::model::path::{self, RepoPath};

pub struct Habits<'a> {
    pub(super) log: &'a Log,
    pub(super) folder: String,
    /// The latest records, from `folder` if it has any. The latest comes last.
    pub(super) recent: Vec<&'a Record>,
    pub(super) language: &'static Language,
    pub(super) form: Option<Form>,
    /// A status word as they write it, for its letter case.
    word: Option<String>,
}

const RECENT_RECORDS: usize = 12;

impl<'a> Habits<'a> {
    pub fn of(log: &'a Log, folder: &str) -> Self {
        let readable = || log.records.iter().rev().filter(|record| record.unreadable.is_none());
        let mut recent: Vec<&Record> =
            readable().filter(|record| record.folder() == folder).take(RECENT_RECORDS).collect();
        if recent.is_empty() {
            recent.extend(readable().take(RECENT_RECORDS));
        }
        recent.reverse();
        let stated: Vec<(Spelling, Phrase)> = recent.iter().filter_map(|record| stated_word(record)).collect();
        let of_headings = || recent.last().and_then(|record| language_of_headings(&Outline::parse(&record.text)));
        Self {
            language: commonest(&stated, |(_, phrase)| Some(phrase.language.name))
                .map(|(_, phrase)| phrase.language)
                .or_else(of_headings)
                .unwrap_or(ENGLISH),
            form: commonest(&recent, |record| record.status_form).and_then(|record| record.status_form),
            word: commonest(&stated, |(spelling, _)| Some(cased_like("aa", &spelling.word)))
                .map(|(spelling, _)| spelling.word.clone()),
            log,
            folder: folder.to_owned(),
            recent,
        }
    }

    /// The folder of the latest record, for a log in categories.
    pub fn usual_folder(log: &Log) -> &str {
        let top = log.records.iter().find(|record| record.folder() == log.dir.as_str());
        let latest = || log.records.iter().max_by_key(|record| (record.date, record.number));
        top.or_else(latest).map_or(&log.dir, Record::folder)
    }

    /// The team's own template in the log's folder.
    pub fn template(&self) -> Option<&'a RepoPath> {
        const USUAL_WORDS: &str = "adr|madr|template|decision|record|architecture";
        let rank = |file: &&RepoPath| {
            let name = vocabulary::fold(path::stem(file));
            let unusual = name
                .split(' ')
                .filter(|word| word.contains(char::is_alphabetic) && !vocabulary::has_any(word, USUAL_WORDS));
            let is_adr_tools = path::below(file, &self.log.dir) == Some("templates/template.md");
            (!is_adr_tools, unusual.count(), path::parent(file) != self.folder, file.len())
        };
        self.log.templates.iter().filter(|file| !locate::is_index(path::stem(file))).min_by_key(rank)
    }

    /// A recent record that is named in the commonest way.
    pub(super) fn name_model(&self) -> Option<&'a Record> {
        let pattern = |record: &&Record| {
            let name = &record.name;
            let padding = if matches!(name.id, Id::Number(_)) && !name.digits().starts_with('0') {
                0
            } else {
                name.digits().len()
            };
            Some((
                std::mem::discriminant(&name.id),
                name.prefix().to_owned(),
                padding,
                name.rest().chars().next().filter(|first| !first.is_alphanumeric()),
                name.ending.clone(),
            ))
        };
        commonest(&self.recent, pattern).copied()
    }

    /// The words for a status in a record whose own status is `current`.
    pub(super) fn spell(&self, wording: &Wording, current: Option<(&str, &'static Language)>) -> Spelling {
        let language = current.map_or(self.language, |(_, language)| language);
        let alike =
            self.log.records.iter().rev().filter(|record| record.status == wording.status).take(RECENT_RECORDS * 4);
        let is_usable = |(spelling, phrase): &(Spelling, Phrase)| match &wording.typed {
            Some(typed) => vocabulary::fold(typed) == vocabulary::fold(&spelling.word),
            None => phrase.is_plain && phrase.language.name == language.name,
        };
        let used: Vec<(Spelling, Phrase)> = alike.filter_map(stated_word).filter(is_usable).collect();
        let mut spelling = commonest(&used, |(spelling, _)| Some(spelling.text())).map_or_else(
            || Spelling {
                word: wording.typed.clone().unwrap_or_else(|| language.word_for(wording.status).to_owned()),
                ..Spelling::default()
            },
            |(spelling, _)| spelling.clone(),
        );
        spelling.word =
            cased_like(&spelling.word, current.map(|(word, _)| word).or(self.word.as_deref()).unwrap_or_default());
        spelling
    }
}

/// The last of the items whose key is the commonest. For short lists.
pub fn commonest<T, K: PartialEq>(items: &[T], key: impl Fn(&T) -> Option<K>) -> Option<&T> {
    let keys: Vec<Option<K>> = items.iter().map(key).collect();
    let keyed = items.iter().zip(&keys).filter(|(_, key)| key.is_some());
    keyed.max_by_key(|(_, key)| keys.iter().filter(|other| other == key).count()).map(|(item, _)| item)
}

fn stated_word(record: &Record) -> Option<(Spelling, Phrase)> {
    let phrase = status::read(&Outline::parse(&record.text))?.phrase.filter(|_| record.status != Status::None)?;
    Some((Spelling::at(&record.text, &phrase.range).0, phrase))
}

fn language_of_headings(outline: &Outline<'_>) -> Option<&'static Language> {
    let named =
        outline.fields.iter().filter_map(|field| vocabulary::key_and_language(outline.document.words(&field.name)));
    commonest(&named.collect::<Vec<_>>(), |(_, language)| Some(language.name)).map(|(_, language)| *language)
}
