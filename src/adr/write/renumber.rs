//! Gives a record another number, and follows it in the text of other pages.

use std::ops::Range;

use anyhow::{Result, bail};

use crate::adr::document::Document;
use crate::adr::fields::Outline;
use crate::adr::name::{Id, Name, padded_like};
use crate::adr::vocabulary::Key;
use crate::adr::write::spliced;
use crate::adr::{Log, Record, citation, destination, title};
use crate::model::lines::Lines;
use crate::model::{markdown, path};

pub struct Move<'a> {
    log: &'a Log,
    pub record: &'a Record,
    pub from: u64,
    pub to: u64,
    name: Name,
}

impl<'a> Move<'a> {
    /// To `number`, or else to the next that is free.
    pub fn of(log: &'a Log, record: &'a Record, number: Option<u64>) -> Result<Self> {
        let Some(from) = record.number else {
            bail!("{} has no number", record.file);
        };
        let to = number.unwrap_or_else(|| log.next_number(&record.name));
        let is_in_the_way = |other: &&Name| other.number() == Some(to) && log.series(other) == log.series(&record.name);
        if let Some(other) = log.names().find(is_in_the_way).filter(|other| other.path() != record.file.as_str()) {
            bail!("the number {to} is taken by {}", other.path());
        }
        let name = record.name.with_id(Id::Number(to), &padded_like(to, record.name.digits()));
        Ok(Self { log, record, from, to, name })
    }

    /// For each number that is used twice, moves all but the oldest record.
    pub fn of_duplicates(log: &'a Log) -> Result<Vec<Self>> {
        let mut moves: Vec<Self> = Vec::new();
        for record in log.duplicates().into_iter().flat_map(|group| group.into_iter().skip(1)) {
            let last = moves.iter().rfind(|earlier| log.series(&earlier.name) == log.series(&record.name));
            moves.push(Self::of(log, record, last.map(|earlier| earlier.to + 1))?);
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

    /// The Markdown of `file` with its links to the record mended, and in the record itself the heading too.
    pub fn follow(&self, file: &str, text: &str) -> String {
        let mut digits = self.in_links(file, text);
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
        let links = if crate::adr::locate::is_markdown(file) { Document::parse(text).links } else { Vec::new() };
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

    /// The digits to change: in each path that leads to the record, and in the text of each link to it.
    fn in_links(&self, file: &str, text: &str) -> Vec<Range<usize>> {
        let name = &self.record.name;
        let leads_here = |written: &str| {
            let targets =
                destination::resolve(file, written).into_iter().flat_map(|target| destination::candidates(&target));
            targets.into_iter().any(|target| self.new_path(&target).is_some())
        };
        let is_unique = !name.rest().is_empty()
            && self.log.numbered(self.from).filter(|other| other.name.text == name.text).count() == 1;
        let is_outside_path = |character: char| character.is_whitespace() || "()[]<>\"'`|,".contains(character);
        let is_in_name = |character: char| character.is_alphanumeric() || "-_".contains(character);
        let mut digits = Vec::new();
        for (at, found) in self.spellings().iter().flat_map(|spelling| {
            text.match_indices(spelling.clone().as_str()).map(|(at, found)| (at, found.len())).collect::<Vec<_>>()
        }) {
            let end = at + found;
            let lead = text[..at].rsplit(is_outside_path).next().unwrap_or_default();
            let tail = text[end..].split(is_outside_path).next().unwrap_or_default();
            let is_whole = !lead.ends_with(is_in_name) && !tail.starts_with(is_in_name);
            let written = &text[at - lead.len()..end + tail.len()];
            let is_from_root = leads_here(&format!("/{written}"));
            // `0007-x.png` is another file, which stays.
            let is_bare = lead.is_empty() && ["", ".", ".md"].contains(&tail);
            if is_whole && !lead.contains("://") && (leads_here(written) || is_from_root || (is_unique && is_bare)) {
                let start = at + text[at..end].find(name.digits()).unwrap_or(0);
                digits.push(start..start + name.digits().len());
            }
        }
        for link in Document::parse(text).links.iter().filter(|link| leads_here(&link.destination)) {
            // In `[ADR-7]` alone the text is also the key of the definition.
            let label = text[link.range.clone()]
                .rfind("](")
                .or_else(|| text[link.range.clone()].rfind("][").filter(|_| !text[link.range.clone()].ends_with("[]")));
            digits.extend(label.and_then(|end| self.leading_number(text, &(link.range.start..link.range.start + end))));
        }
        digits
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
