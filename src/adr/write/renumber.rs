//! Gives a record another number, and follows it in the text of other pages.

use std::ops::Range;

use anyhow::{Result, bail};

use crate::adr::document::{Document, Link};
use crate::adr::fields::Outline;
use crate::adr::name::{Id, Name, padded_like};
use crate::adr::vocabulary::Key;
use crate::adr::write::spliced;
use crate::adr::{Log, Record, citation, destination, title};
use crate::model::lines::Lines;
use crate::model::path::is_markdown;
use crate::model::{markdown, path};

pub struct Move<'a> {
    log: &'a Log,
    pub record: &'a Record,
    pub from: u64,
    pub to: u64,
    name: Name,
    own_path: OwnPath<'a>,
}

/// The path in the project that a web address leads to, if it is one of the project's own.
pub type OwnPath<'a> = &'a (dyn Fn(&str) -> Option<String> + Sync);

impl<'a> Move<'a> {
    /// To `number`, or else to the next that is free.
    pub fn of(log: &'a Log, record: &'a Record, number: Option<u64>, own_path: OwnPath<'a>) -> Result<Self> {
        let Some(from) = record.number else {
            bail!("{} has no number", record.file);
        };
        let to = number.unwrap_or_else(|| log.next_number(&record.name));
        let is_in_the_way = |other: &&Name| other.number() == Some(to) && log.series(other) == log.series(&record.name);
        if let Some(other) = log.names().find(is_in_the_way).filter(|other| other.path() != record.file.as_str()) {
            bail!("the number {to} is taken by {}", other.path());
        }
        let name = record.name.with_id(Id::Number(to), &padded_like(to, record.name.digits()));
        Ok(Self { log, record, from, to, name, own_path })
    }

    /// For each number that is used twice, moves all but the oldest record.
    pub fn of_duplicates(log: &'a Log, own_path: OwnPath<'a>) -> Result<Vec<Self>> {
        let mut moves: Vec<Self> = Vec::new();
        for record in log.duplicates().into_iter().flat_map(|group| group.into_iter().skip(1)) {
            let last = moves.iter().rfind(|earlier| log.series(&earlier.name) == log.series(&record.name));
            moves.push(Self::of(log, record, last.map(|earlier| earlier.to + 1), own_path)?);
        }
        Ok(moves)
    }

    /// Where `file` goes, if it is the record or lies in the record's own folder.
    pub fn new_path(&self, file: &str) -> Option<String> {
        let [old, new] = [&self.record.name, &self.name].map(|name| path::child(&name.folder, &name.text));
        match self.name.ending.starts_with('/') {
            true => Some(path::child(&new, path::below(file, &old)?)),
            false => (file == self.record.file.as_str()).then(|| self.name.path()),
        }
    }

    /// Whether `text` may need [`Self::follow`], or may cite the old number.
    pub fn concerns(&self, text: &str) -> bool {
        self.spellings().iter().any(|name| text.contains(name))
            || citation::find(text).any(|cited| cited.number == self.from)
    }

    /// The text of `file`. If it is Markdown, with its links to the record mended, and the record's own heading.
    pub fn follow(&self, file: &str, text: &str) -> String {
        if !is_markdown(file) || (file != self.record.file.as_str() && !self.concerns(text)) {
            return text.to_owned();
        }
        let mut digits = [self.in_paths(file, text), self.in_labels(file, text)].concat();
        if file == self.record.file.as_str() {
            let outline = Outline::parse(text);
            // Whatever number the heading has, it was meant as the record's.
            digits.extend(title::heading(&outline, &self.record.name).and_then(|heading| Some(heading.number?.1)));
            let fields = outline
                .fields
                .iter()
                .filter(|field| outline.is_in_header(field) && matches!(field.key, Some(Key::Number | Key::Title)));
            digits.extend(
                fields
                    .flat_map(|field| field.values.first())
                    .filter_map(|value| self.leading_number(text, &value.range)),
            );
        }
        spliced(text, digits.into_iter().map(|range| (range.clone(), padded_like(self.to, &text[range]))).collect())
    }

    /// The lines of `text` that still cite the old number or name, other than in a link to another record.
    pub fn unattributed(&self, file: &str, text: &str) -> Vec<u32> {
        let links = if is_markdown(file) { Document::parse(text).links } else { Vec::new() };
        let is_linked = |at: &usize| {
            links[..links.partition_point(|link| link.range.start <= *at)]
                .last()
                .is_some_and(|link| link.range.contains(at))
        };
        let others: Vec<&Record> =
            self.log.numbered(self.from).filter(|other| other.file != self.record.file).collect();
        let names_other = |digits: usize| {
            others.iter().any(|other| {
                !other.name.rest().is_empty()
                    && text[digits..].starts_with(&other.name.text[other.name.id_range.start..])
            })
        };
        let cited = citation::find(text)
            .filter(|cited| cited.number == self.from && !names_other(cited.digits.start))
            .map(|cited| cited.range.start);
        let named = text
            .match_indices(&self.record.name.text)
            .filter(|_| !self.record.name.rest().is_empty())
            .map(|(at, _)| at);
        let own_heading = self
            .log
            .position(file)
            .and_then(|index| self.log.records[index].heading.as_ref())
            .filter(|_| file != self.record.file.as_str());
        let is_own_heading = |at: &usize| own_heading.is_some_and(|heading| heading.range.contains(at));
        let mut lines = Lines::new(text);
        let mut found: Vec<u32> =
            cited.chain(named).filter(|at| !is_linked(at) && !is_own_heading(at)).map(|at| lines.line_at(at)).collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    fn spellings(&self) -> [String; 3] {
        let name = &self.record.name.text;
        let ascii =
            percent_encoding::utf8_percent_encode(&markdown::encode_path(name), percent_encoding::CONTROLS).to_string();
        [name.clone(), markdown::encode_path(name), ascii]
    }

    /// Whether `written`, as a link in `file`, leads to the record or into its own folder.
    fn is_destination(&self, file: &str, written: &str) -> bool {
        let by_address = || {
            // A bare address may end a sentence.
            let address = written.split(['#', '?']).next()?.trim_end_matches(['.', ';', ':', '!']);
            destination::resolve("", &(self.own_path)(address)?)
        };
        let target = destination::resolve(file, written).or_else(by_address);
        let mut targets = target.into_iter().flat_map(|target| destination::candidates(&target));
        targets.any(|target| self.new_path(&target).is_some())
    }

    /// The record's digits in each path that leads to it, whether in a link, a definition, HTML or front matter.
    fn in_paths(&self, file: &str, text: &str) -> Vec<Range<usize>> {
        let name = &self.record.name;
        let namesakes = self.log.numbered(self.from).filter(|other| other.name.text == name.text).count();
        let is_unique = !name.rest().is_empty() && namesakes == 1;
        let is_outside_path = |character: char| character.is_whitespace() || "()[]<>\"'`|,".contains(character);
        let is_in_name = |character: char| character.is_alphanumeric() || "-_".contains(character);
        let digits = |(at, found): (usize, &str)| {
            let end = at + found.len();
            let lead = text[..at].rsplit(is_outside_path).next()?;
            let tail = text[end..].split(is_outside_path).next()?;
            let written = &text[at - lead.len()..end + tail.len()];
            let is_whole = !lead.ends_with(is_in_name) && !tail.starts_with(is_in_name);
            // `0007-x.png` is another file, which stays.
            let is_bare_name = is_unique && lead.is_empty() && ["", ".", ".md"].contains(&tail);
            let is_meant = is_bare_name || self.is_destination(file, written) || self.is_destination("", written);
            let start = at + found.find(name.digits())?;
            (is_whole && is_meant).then(|| start..start + name.digits().len())
        };
        self.spellings().iter().flat_map(|spelling| text.match_indices(spelling.as_str())).filter_map(digits).collect()
    }

    /// The record's digits in the text of each link to it.
    fn in_labels(&self, file: &str, text: &str) -> Vec<Range<usize>> {
        let digits = |link: &Link| {
            let markup = &text[link.range.clone()];
            // In `[ADR-7]` and `[ADR-7][]` the text is also the key of the definition.
            let end = markup.rfind("](").or_else(|| markup.rfind("][").filter(|_| !markup.ends_with("[]")))?;
            self.leading_number(text, &(link.range.start..link.range.start + end))
        };
        let links = Document::parse(text).links;
        links.iter().filter(|link| self.is_destination(file, &link.destination)).filter_map(digits).collect()
    }

    /// The old number in `ADR-0007`, or at the start of `7. Title`.
    fn leading_number(&self, text: &str, range: &Range<usize>) -> Option<Range<usize>> {
        let part = &text[range.clone()];
        let bare = || {
            let start = part.find(char::is_alphanumeric)?;
            let start = start
                + part[start..].strip_prefix(self.record.name.prefix()).map_or(0, |_| self.record.name.prefix().len());
            let end =
                part[start..].find(|next: char| !next.is_ascii_digit()).map_or(part.len(), |length| start + length);
            (part[start..end].parse() == Ok(self.from)).then_some(start..end)
        };
        let digits =
            citation::find(part).find(|cited| cited.number == self.from).map(|cited| cited.digits).or_else(bare)?;
        Some(range.start + digits.start..range.start + digits.end)
    }
}
