//! The decision log as an index and as a diagram.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use serde::Serialize;

use crate::adr::{self, Log, Record, RelationKind, Status};
use crate::config::Config;
use crate::model::words;
use crate::model::{markdown, path};
use crate::render::diagram::{Arrow, Diagram};
use crate::render::templates::Templates;

/// The body of the `decisions` region on `page`. There is none while a record cannot be read.
pub fn region(log: &Log, config: &Config, page: &str, templates: &Templates) -> Result<String> {
    if let Some(fault) = adr::unreadable(log).first() {
        bail!("{}:{}: {}; {}", fault.path, fault.line, fault.message, fault.help.as_deref().unwrap_or_default());
    }
    let link = |record: &Record| {
        format!("[{}]({})", markdown::escape_around_code(&record.label()), markdown::href(page, &record.file))
    };
    let mut rows: Vec<Row> = log.records.iter().map(|record| Row::of(record, log, page)).collect();
    for (index, record) in log.records.iter().enumerate() {
        for successor in log.successors(record) {
            rows[index].superseded_by.push(link(successor));
            log.position(&successor.file).into_iter().for_each(|new| rows[new].supersedes.push(link(record)));
        }
        if matches!(record.status, Status::Proposed | Status::Draft) {
            let is_pending = |old: &&Record| log.successors(old).iter().all(|new| new.file != record.file);
            rows[index].would_supersede =
                log.related(record, RelationKind::Supersedes).filter(is_pending).map(link).collect();
        }
    }
    let rings = config.rings.iter().map(|ring| (&ring.name, &ring.adr));
    let rules = config.rules.iter().filter(|rule| !rule.target).map(|rule| (&rule.name, &rule.adr));
    for (name, cited) in rings.chain(rules) {
        let accepted = cited
            .iter()
            .filter_map(|cited| log.find(cited).ok())
            .filter(|record| log.standing(record) == Status::Accepted);
        for index in accepted.filter_map(|record| log.position(&record.file)).collect::<BTreeSet<_>>() {
            rows[index].enforced_by.push(markdown::cell_code(name));
        }
    }
    let index = Index {
        has_numbers: log.records.iter().any(|record| record.number.is_some()),
        has_enforcement: rows.iter().any(|row| !row.enforced_by.is_empty()),
        records: rows,
    };
    templates.render("decisions.md", &index)
}

/// A box for each record, at its index in the log, and an arrow for each link. Supersession is solid, the rest dashed.
pub fn diagram(log: &Log) -> Diagram {
    let mut diagram = Diagram { left_to_right: true, ..Diagram::default() };
    let caption = |record: &Record| {
        let number = record.number.map(|number| format!("{number}. ")).unwrap_or_default();
        let is_plain = matches!(record.status, Status::Accepted | Status::None | Status::Other);
        let status = if is_plain { String::new() } else { format!(" ({})", record.status.name()) };
        format!("{number}{}{status}", record.title.replace('`', ""))
    };
    let mut captions = BTreeSet::new();
    for record in &log.records {
        // Two boxes with one caption would be drawn as one.
        let is_new = captions.insert(caption(record));
        diagram.add(&if is_new { caption(record) } else { format!("{} [{}]", caption(record), record.file) });
    }
    // A link is stated from both ends, but drawn once: in the words of the later record.
    let mut arrows = BTreeMap::new();
    for (from, record) in log.records.iter().enumerate() {
        for (to, relation) in record.relations.iter().filter_map(|relation| Some((relation.target?, relation))) {
            let pair = (from.max(to), from.min(to));
            let label = Some(relation.label.to_lowercase());
            let is_passive = relation.label.ends_with(" by");
            if from != to && !(is_passive && arrows.contains_key(&pair)) {
                arrows.insert(pair, Arrow { from, to, label, dashed: true });
            }
        }
    }
    for (to, record) in log.records.iter().enumerate() {
        for from in log.successors(record).iter().filter_map(|new| log.position(&new.file)) {
            arrows.insert(
                (from.max(to), from.min(to)),
                Arrow { from, to, label: Some("supersedes".to_owned()), dashed: false },
            );
        }
    }
    diagram.arrows = arrows.into_values().collect();
    diagram
}

#[derive(Serialize)]
struct Index {
    records: Vec<Row>,
    has_numbers: bool,
    has_enforcement: bool,
}

/// Every text is Markdown that is ready for a table cell.
#[derive(Default, Serialize)]
struct Row {
    number: String,
    title: String,
    href: String,
    folder: String,
    status: String,
    date: String,
    supersedes: Vec<String>,
    would_supersede: Vec<String>,
    superseded_by: Vec<String>,
    enforced_by: Vec<String>,
}

impl Row {
    fn of(record: &Record, log: &Log, page: &str) -> Self {
        const MAX_STATUS_WORDS: usize = 4;
        let name = record.status.name();
        let status = match (record.status, &record.status_text) {
            (Status::Other, Some(text)) if text.split(' ').count() <= MAX_STATUS_WORDS => markdown::escape(text),
            (Status::None, _) => "Not stated".to_owned(),
            _ => words::capitalised(name),
        };
        Self {
            number: record.number.map(|number| number.to_string()).unwrap_or_default(),
            title: markdown::escape_around_code(&record.title),
            href: markdown::href(page, &record.file),
            folder: markdown::escape(path::below(record.folder(), &log.dir).unwrap_or_default()),
            status,
            date: record.date.map(|date| date.to_string()).unwrap_or_default(),
            ..Self::default()
        }
    }
}
