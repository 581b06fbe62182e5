//! The pages that people wrote: docs, and records with their badge and links.

use std::collections::BTreeSet;
use std::sync::PoisonError;

use anyhow::Result;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use indexmap::IndexMap;
use serde_json::json;

use crate::adr::{Log, RelationKind};
use crate::model::markdown::{self, escape, one_line};
use crate::model::path;
use crate::model::tree::FileId;
use crate::render::pages::{Architecture, ring_diagram};
use crate::render::publish::{self, Document, Library, Link, Medium, Role, html};
use crate::render::site::addresses::Subject;
use crate::render::site::{Builder, Context, code_pages, figure, marks, neighbours};
use crate::rules::Owner;

/// Where the site keeps images and downloads, each at its path in the repository.
const FILES_FOLDER: &str = "files";
/// Front matter that the header shows in its own way, or that only steers some site generator.
const UNSHOWN_FIELDS: &str =
    "title status date governs id slug parent layout nav_order weight permalink sidebar_position sidebar_label";
const MOST_GOVERNED: usize = 12;

/// The site as seen from one document.
struct View<'a> {
    context: &'a Context<'a>,
    document: &'a Document,
    here: &'a str,
}

pub fn page(context: &Context<'_>, index: usize, here: &str) -> Result<String> {
    let (library, document) = (context.library, &context.library.documents[index]);
    let header = match document.role {
        Role::Record(record) => record_header(context, document, record, here)?,
        _ => String::new(),
    };
    let text = publish::rewrite(library, document, &View { context, document, here }, &header);
    let ring_link = |name: &str| Some(context.ring_link(here, library.architecture.config.ring_named(name)?));
    Ok(if matches!(document.role, Role::Page | Role::Index) { marks::decorate(&text, ring_link) } else { text })
}

/// For each record, those that it supersedes, whichever of the two says so.
pub fn predecessors(log: &Log) -> Vec<BTreeSet<usize>> {
    let mut predecessors = vec![BTreeSet::new(); log.records.len()];
    for (old, record) in log.records.iter().enumerate() {
        for new in log.successors(record).iter().filter_map(|new| log.position(&new.file)) {
            predecessors[new].insert(old);
        }
    }
    predecessors
}

/// Links to records are written as in the repository, since the header is rewritten with the record. Links to
/// generated pages are HTML, which is left alone.
fn record_header(context: &Context<'_>, document: &Document, index: usize, here: &str) -> Result<String> {
    let library = context.library;
    let architecture @ Architecture { config, log, .. } = library.architecture;
    let record = &log.records[index];
    let mut related: IndexMap<String, BTreeSet<usize>> = IndexMap::new();
    related.insert("Supersedes".to_owned(), context.predecessors[index].clone());
    for (target, relation) in record.relations.iter().filter_map(|relation| Some((relation.target?, relation))) {
        let label = match relation.kind {
            RelationKind::Supersedes if !context.predecessors[index].contains(&target) => "Would supersede".to_owned(),
            RelationKind::Other if target != index => crate::model::words::capitalised(&relation.label),
            _ => continue,
        };
        related.entry(label).or_default().insert(target);
    }
    let link = |&other: &usize| library.record_link(&record.file, &log.records[other].file);
    let mut facts: Vec<(String, Vec<String>)> =
        related.into_iter().map(|(label, others)| (label, others.iter().map(link).collect())).collect();

    let generated = |subject, label: &str| html::link_to(&context.href(here, subject), label);
    let owners = Owner::all(config).filter(|&owner| code_pages::cited(architecture, owner).contains(&index));
    let owner = |owner: Owner| match owner {
        Owner::Ring(ring) => format!("ring {}", generated(Subject::Ring(ring), &escape(owner.name(config)))),
        Owner::Rule(_) => format!("rule {}", escape(owner.name(config))),
    };
    facts.push(("Cited by".to_owned(), owners.map(owner).collect()));
    let governed = &context.code.governed[index];
    let package = |&package: &usize| generated(Subject::Package(package), &markdown::code(context.code.name(package)));
    let more = (governed.len() > MOST_GOVERNED).then(|| format!("and {} more", governed.len() - MOST_GOVERNED));
    facts.push(("Governs".to_owned(), governed.iter().take(MOST_GOVERNED).map(package).chain(more).collect()));
    let fields = document
        .fields
        .iter()
        .filter(|(key, _)| !UNSHOWN_FIELDS.split(' ').any(|unshown| key.eq_ignore_ascii_case(unshown)));
    facts.extend(
        fields.map(|(key, value)| (crate::model::words::capitalised(&key.replace('_', " ")), vec![escape(value)])),
    );

    let facts = facts.iter().filter(|(_, values)| !values.is_empty());
    let values = json!({
        "caution": publish::caution(library, record),
        "badge": marks::record_badge(log, record),
        "date": record.date.map(|date| date.to_string()),
        "source": library.source_url(&record.file),
        "facts": facts.map(|(label, values)| json!({ "label": escape(label), "values": values })).collect::<Vec<_>>(),
    });
    context.fill("record.md", &values)
}

impl Medium for View<'_> {
    const LOADS_FROM_ELSEWHERE: bool = false;

    fn document(&self, index: usize) -> String {
        self.context.href(self.here, Subject::Document(index))
    }

    fn code(&self, path: &str) -> Option<String> {
        // Someone who links to a file, or to the root, means the thing itself.
        let is_meant = !path.is_empty() && self.context.library.architecture.tree.file(path).is_none();
        let package = self.context.code.packages.at(path).filter(|_| is_meant || self.document.role == Role::Page)?;
        Some(self.context.href(self.here, Subject::Package(package)))
    }

    fn attach(&self, file: FileId, is_shown: bool) -> Option<String> {
        let Context { library, builder, files, .. } = self.context;
        let file_path = library.architecture.tree.path(file);
        let address = match (builder, path::below(file_path, &library.sources.docs)) {
            (Builder::Archdoc, _) => {
                // Hosts tend to leave out what starts with a dot.
                let address = format!("{FILES_FOLDER}/{file_path}").replace("/.", "/_.");
                files.lock().unwrap_or_else(PoisonError::into_inner).insert(address.clone(), file);
                address
            }
            (Builder::MdBook, Some(copied)) => copied.to_owned(),
            (Builder::MdBook, None) => {
                let media_type = Library::image_type(file_path).filter(|_| is_shown)?;
                return Some(format!("data:{media_type};base64,{}", STANDARD.encode(library.bytes(file).ok()?)));
            }
        };
        // mdBook would take any `.md` in a link for the end of a chapter's name.
        Some(markdown::href(self.here, &address).replace(".md", "%2Emd"))
    }

    fn code_block(&self, info: &str, code: &str, line: u32) -> Option<String> {
        let Self { context, document, here } = *self;
        let Architecture { config, graph, verdict, .. } = context.library.architecture;
        if !info.split([' ', ',', '{']).next().is_some_and(|language| language.eq_ignore_ascii_case("mermaid")) {
            // Such a block asks the Rust playground for its crates as the page loads.
            let is_runnable = info.contains("mdbook-runnable") && !document.is_own_chapter;
            return is_runnable.then(|| format!("<pre><code>{}</code></pre>", html::escape(code)));
        }
        if document.role == Role::Page && one_line(code) == one_line(&ring_diagram(config, graph, verdict).mermaid()) {
            return Some(neighbours::rings(context, here));
        }
        let resolve = |url: &str, used| Link::resolve(context.library, document, self, url, used);
        let place = format!("{}:{line}", document.path);
        let warn = |error| context.library.warn(place, format!("this diagram is shown as its source: {error}"));
        figure::draw(code, here, line).map(|svg| html::relinked(&svg, &resolve)).map_err(warn).ok()
    }
}
