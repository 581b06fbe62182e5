//! A log: its records, and how they refer to each other.
//!
//! Invariant: records are in the order of their series, number, date and path.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::adr::name::{Id, Name};
use crate::adr::relations::Reference;
use crate::adr::{Record, Status, date, destination, lineage, locate, numbering, vocabulary};
use crate::config::Config;
use crate::model::path::{self, RepoPath};
use crate::model::pattern::PathPattern;
use crate::model::selector::RecordName;
use crate::model::tree::{Tree, Unreadable};
use crate::model::words;

pub struct Log {
    /// Where the records are, or where the first would go.
    pub dir: RepoPath,
    pub records: Vec<Record>,
    pub(super) templates: Vec<RepoPath>,
    /// Records in AsciiDoc or reStructuredText, which are not read.
    pub(super) foreign: Vec<Name>,
    /// Records that `exclude` names, which are not read either.
    pub(super) excluded: Vec<Name>,
    exclusions: Vec<PathPattern>,
    /// Each folder counts from 1.
    pub(super) numbers_by_folder: bool,
    index_page: RepoPath,
    by_file: FxHashMap<RepoPath, usize>,
    by_number: FxHashMap<u64, Vec<usize>>,
    by_name: FxHashMap<String, usize>,
    /// For each record, those that supersede it.
    pub(super) successors: Vec<BTreeSet<usize>>,
}

/// Files as a command is about to leave them; `None` for one that it removes.
pub type Drafts = BTreeMap<RepoPath, Option<String>>;

impl Log {
    pub fn read(tree: &Tree, config: &Config) -> Result<Self> {
        let dir = locate::folder(tree, config)?;
        // One that takes in the whole log, as `docs` or `**/*.md` does, is about code and must not switch the log off.
        let is_selective = |pattern: &&PathPattern| !pattern.matches(&path::child(&dir, "any.md"));
        let exclusions = config.exclude.iter().map(|pattern| &pattern.0).filter(is_selective).cloned().collect();
        Self::read_in(dir, exclusions, tree, &Drafts::new())
    }

    /// The log as it will be once `drafts` are written.
    pub fn after(&self, tree: &Tree, drafts: &Drafts) -> Result<Self> {
        Self::read_in(self.dir.clone(), self.exclusions.clone(), tree, drafts)
    }

    /// The one record with this name, or in plain words why there is not exactly one.
    pub fn find(&self, name: &RecordName) -> Result<&Record, String> {
        let found: Vec<&Record> = match name {
            RecordName::Number(number) if self.by_number.contains_key(number) => self.numbered(*number).collect(),
            RecordName::Number(number) => {
                self.records.iter().filter(|record| record.name.digits() == number.to_string()).collect()
            }
            RecordName::File(written) => self.with_path(written),
        };
        match found.as_slice() {
            [record] => Ok(record),
            [] => {
                let is_meant = |other: &&Name| match name {
                    RecordName::Number(number) => other.number() == Some(*number),
                    RecordName::File(written) => other.path().ends_with(written.as_str()),
                };
                Err(match (self.foreign.iter().find(is_meant), self.excluded.iter().find(is_meant)) {
                    (Some(foreign), _) => format!("{name} is {}, and only Markdown records are read", foreign.path()),
                    (_, Some(excluded)) => format!("{name} is {}, which `exclude` leaves out", excluded.path()),
                    _ => format!("there is no {name} in {}", self.dir),
                })
            }
            several => {
                let files =
                    several.iter().take(5).map(|record| path::below(&record.file, &self.dir).unwrap_or_default());
                Err(format!("{name} may be {}; name its file instead", words::list(files, "or")))
            }
        }
    }

    /// The page that holds the index by default.
    pub fn index_page(&self) -> RepoPath {
        self.index_page.clone()
    }

    /// The index in `records` of the record in `file`.
    pub fn position(&self, file: &str) -> Option<usize> {
        self.by_file.get(file).copied()
    }

    pub fn numbered(&self, number: u64) -> impl Iterator<Item = &Record> {
        self.by_number.get(&number).into_iter().flatten().map(|&index| &self.records[index])
    }

    /// The records in AsciiDoc or reStructuredText, each with its number.
    pub fn unread_files(&self) -> impl Iterator<Item = (String, Option<u64>)> {
        self.foreign.iter().map(|name| (name.path(), name.number()))
    }

    /// Whether a record that is in another format, or excluded, has this number.
    pub fn has_unread(&self, number: u64) -> bool {
        self.foreign.iter().chain(&self.excluded).any(|name| name.number() == Some(number))
    }

    /// There is no record, not even one that is not read.
    pub fn is_empty(&self) -> bool {
        self.names().next().is_none()
    }

    /// The record that a link in `file` leads to.
    pub(super) fn linked(&self, file: &str, link: &str) -> Option<usize> {
        destination::candidates(&destination::resolve(file, link)?).find_map(|file| self.position(&file))
    }

    fn read_in(dir: RepoPath, exclusions: Vec<PathPattern>, tree: &Tree, drafts: &Drafts) -> Result<Self> {
        let is_in_the_way = |folder: &str| path::is_within(folder, &dir) || path::is_within(&dir, folder);
        if let Some((folder, problem)) = tree.unlisted().iter().find(|(folder, _)| is_in_the_way(folder)) {
            bail!("cannot read the decision log: {folder}: {problem}");
        }
        let kept = tree.files_below(&dir).map(|(_, file)| file).filter(|file| !drafts.contains_key(*file));
        let drafted =
            drafts.iter().filter(|(file, text)| text.is_some() && path::is_within(file, &dir)).map(|(file, _)| file);
        let mut paths: Vec<&str> = kept.chain(drafted).map(RepoPath::as_str).collect();
        paths.sort_unstable();
        let files = locate::files(&dir, &paths);
        let is_excluded = |file: &str| exclusions.iter().any(|pattern| pattern.matches(file));
        let text = |file: &str| match drafts.get(file) {
            _ if is_excluded(file) => Err(Unreadable::at(1, "it is excluded")),
            Some(text) => Ok(text.clone().unwrap_or_default()),
            None => tree.file(file).map_or(Err(Unreadable::at(1, "it is gone")), |file| tree.text(file)),
        };
        let read = |name: Name| {
            let text = text(&name.path());
            Record::read(name, text)
        };
        let (mut records, more_templates) = sort_out(&dir, files.candidates.into_par_iter().map(read).collect());
        let numbers_by_folder = numbering::is_by_folder(&records);
        let excluded = records.extract_if(.., |record| is_excluded(&record.file)).map(|record| record.name).collect();
        let order = date::common_order(records.iter().flat_map(|record| &record.dates).map(|(written, _)| *written));
        records.iter_mut().for_each(|record| record.settle_date(order));

        let is_index = |file: &&&str| {
            path::parent(file) == dir.as_str() && locate::is_index(path::stem(file)) && path::is_markdown(file)
        };
        let index_page =
            paths.iter().filter(is_index).min_by_key(|file| !path::stem(file).eq_ignore_ascii_case("readme"));
        let mut log = Self {
            index_page: RepoPath::new(
                &index_page.map_or_else(|| path::child(&dir, "README.md"), |page| page.to_string()),
            ),
            numbers_by_folder,
            templates: [files.templates, more_templates].concat(),
            foreign: files.foreign,
            excluded,
            exclusions,
            dir,
            records: Vec::new(),
            by_file: FxHashMap::default(),
            by_number: FxHashMap::default(),
            by_name: FxHashMap::default(),
            successors: Vec::new(),
        };
        records.sort_by_cached_key(|record| {
            let (folder, prefix) = log.series(&record.name);
            let series = record.number.map(|number| (folder.to_owned(), prefix, number));
            (series.is_none(), series, record.date.filter(|_| record.number.is_none()), record.file.clone())
        });
        log.index(records);
        Ok(log)
    }

    fn index(&mut self, records: Vec<Record>) {
        for (index, record) in records.iter().enumerate() {
            self.by_file.insert(record.file.clone(), index);
            self.by_name.insert(record.name.text.clone(), index);
            if let Some(number) = record.number {
                self.by_number.entry(number).or_default().push(index);
            }
        }
        self.records = records;
        for index in 0..self.records.len() {
            let mut relations = std::mem::take(&mut self.records[index].relations);
            for relation in &mut relations {
                relation.target = self.resolve(&self.records[index], &relation.reference);
            }
            self.records[index].relations = relations;
        }
        self.successors = lineage::successors(&self.records);
    }

    fn resolve(&self, from: &Record, reference: &Reference) -> Option<usize> {
        match reference {
            Reference::Link(link) => self.linked(&from.file, link).or_else(|| {
                // A web address of a record in this very log.
                let file = link.split(['#', '?']).next().filter(|_| link.contains("://"))?;
                self.by_name
                    .get(path::stem(file))
                    .copied()
                    .filter(|&index| file.ends_with(self.records[index].file.as_str()))
            }),
            Reference::Name(name) => self.by_name.get(path::file_name(name).trim_end_matches(".md")).copied(),
            Reference::Number(number) => match self.by_number.get(number)?.as_slice() {
                [only] => Some(*only),
                several => {
                    let mut near = several
                        .iter()
                        .filter(|&&index| self.series(&self.records[index].name) == self.series(&from.name));
                    near.next().filter(|_| near.next().is_none()).copied()
                }
            },
        }
    }

    /// Those whose path ends as written, or failing that, whose name holds it.
    fn with_path(&self, written: &str) -> Vec<&Record> {
        let written = written.replace('\\', "/");
        let written = written.trim_start_matches("./").trim_end_matches('/');
        let ends_so =
            |whole: &str| whole.strip_suffix(written).is_some_and(|start| start.is_empty() || start.ends_with('/'));
        let is_named =
            |record: &&Record| ends_so(&record.file) || ends_so(&path::child(&record.name.folder, &record.name.text));
        let named: Vec<&Record> = self.records.iter().filter(is_named).collect();
        let holds_it =
            |record: &&Record| path::below(&record.file, &self.dir).is_some_and(|file| file.contains(written));
        if named.is_empty() && !written.is_empty() { self.records.iter().filter(holds_it).collect() } else { named }
    }
}

/// Keeps the candidates that are records, and names those that are templates after all.
fn sort_out(dir: &str, candidates: Vec<Record>) -> (Vec<Record>, Vec<RepoPath>) {
    let is_template = |record: &Record| {
        let is_blank =
            record.status == Status::None && record.status_text.is_some() || record.title.starts_with(['{', '[', '<']);
        is_blank && (locate::has_template_name(&record.name) || record.number == Some(0))
    };
    let (templates, mut records): (Vec<Record>, Vec<Record>) = candidates.into_iter().partition(is_template);
    let marked = records.iter().filter(|record| record.name.is_marked());
    let marked_count = marked.clone().count();
    let record_folders: FxHashSet<String> = marked.map(|record| record.name.folder.clone()).collect();
    let mut prefixes: FxHashMap<String, usize> = FxHashMap::default();
    for record in records.iter().filter(|record| record.name.id != Id::None) {
        *prefixes.entry(record.name.prefix().to_owned()).or_default() += 1;
    }
    let is_named_freely = marked_count * 2 < records.len();
    records.retain_mut(|record| {
        if record.name.is_marked() {
            return true;
        }
        let has_status = !matches!(record.status, Status::None | Status::Other);
        // The team's own prefix, as in `SHOP-0007`, rather than a number in a title, as in `use-java-17`.
        let has_series = record.name.id != Id::None
            && (record.name.digits().starts_with('0')
                || record.name.digits().len() >= 8
                || prefixes[record.name.prefix()] * 2 > prefixes.len().max(3));
        if !has_series {
            (record.number, record.name.id, record.name.id_range) = (None, Id::None, 0..0);
        }
        match is_named_freely || has_series {
            true => has_status || record.has_decision || record.unreadable.is_some() || (has_series && is_named_freely),
            false if record_folders.contains(&record.name.folder) => has_status && record.has_decision,
            // Some teams give a record its number only once it is accepted.
            false => {
                let category = path::below(&record.name.folder, dir).unwrap_or_default();
                has_status && vocabulary::has_any(category, "adr|adrs|proposed|proposals|draft|drafts")
            }
        }
    });
    (records, templates.into_iter().map(|template| template.file).collect())
}
