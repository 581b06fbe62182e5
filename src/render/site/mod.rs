//! The chapters of the site, as Markdown for mdBook. `archdoc site` and the preprocessor share them.
//!
//! Invariant: every link is relative and every diagram is drawn here, so a page needs no server and no other host.

mod addresses;
mod code;
mod code_pages;
mod debt;
mod decision_graph;
mod documents;
mod figure;
mod marks;
mod matrix;
mod neighbours;
mod preprocessed;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use crate::model::markdown::{self, one_line};
use crate::model::tree::FileId;
use crate::render::publish::outline::{self, Entry};
use crate::render::publish::{Library, Role};
use addresses::{Addresses, Subject};
use code::Code;
pub use preprocessed::chapter_name;

/// Who turns the chapters into HTML.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Builder {
    Archdoc,
    /// It runs archdoc as a preprocessor, which cannot add files to its output.
    MdBook,
}

pub struct Site {
    /// The library's documents, each at its index, and then the generated pages.
    pub pages: Vec<Page>,
    /// The sidebar's entries for what the team's summary does not list: docs, decisions and code.
    pub docs: Vec<Entry>,
    pub decisions: Option<Entry>,
    pub code: Vec<Entry>,
    /// The images and downloads to copy, by their path in the site.
    pub files: BTreeMap<String, FileId>,
}

pub struct Page {
    /// From the root of the site, ending in `.md`.
    pub address: String,
    pub markdown: String,
}

/// All that pages are made from.
struct Context<'a> {
    library: &'a Library<'a>,
    builder: Builder,
    code: Code,
    /// For each record, those that it supersedes.
    predecessors: Vec<BTreeSet<usize>>,
    addresses: Addresses,
    files: Mutex<BTreeMap<String, FileId>>,
}

/// `listed` are the documents of the team's summary, in its order.
pub fn render(library: &Library<'_>, listed: &[usize], builder: Builder) -> Result<Site> {
    let code = Code::new(library.architecture);
    let mut addresses = Addresses::new(library, &code);
    let is_listed: BTreeSet<usize> = listed.iter().copied().collect();
    let is_unlisted = |index| !is_listed.contains(&index);
    let docs = outline::docs(library, is_unlisted);
    let decisions = decision_entries(library, &addresses, is_unlisted);
    let code_entries = code_entries(library, &code, &addresses);
    let entries = docs.iter().chain(&decisions).chain(&code_entries);
    if let Some(first) = listed.first().copied().or_else(|| entries.into_iter().find_map(first_page)) {
        addresses.open_with(library, first);
    }

    let predecessors = documents::predecessors(library.architecture.log);
    let context = Context { library, builder, code, predecessors, addresses, files: Mutex::default() };
    let style = format!("<style>{}</style>\n\n", one_line(&context.fill("style.css", &serde_json::json!({}))?));
    let page = |(subject, address): (&Subject, &String)| {
        let markdown = context.page(*subject, address)?;
        let document = if let Subject::Document(index) = subject { Some(&library.documents[*index]) } else { None };
        let is_own = document.is_some_and(|document| document.is_own_chapter);
        let markdown = if builder == Builder::MdBook { preprocessed::defused(&markdown, is_own) } else { markdown };
        let is_plain = is_own && document.is_some_and(|own| own.role == Role::Doc) && !markdown.contains(figure::CLASS);
        Ok(Page { address: address.clone(), markdown: if is_plain { markdown } else { style.clone() + &markdown } })
    };
    let all: Vec<_> = context.addresses.all().collect();
    let pages = all.into_par_iter().map(page).collect::<Vec<_>>().into_iter().collect::<Result<_>>()?;
    let files = context.files.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(Site { pages, docs, decisions, code: code_entries, files })
}

impl Site {
    /// Whether `entry` is the page at the site's own address, and nothing more.
    pub fn opens_with(&self, entry: &Entry) -> bool {
        entry.children.is_empty() && entry.page.is_some_and(|page| self.pages[page].address == addresses::OPENING)
    }
}

impl Context<'_> {
    fn page(&self, subject: Subject, here: &str) -> Result<String> {
        match subject {
            Subject::Document(index) => documents::page(self, index, here),
            Subject::DecisionGraph => decision_graph::page(self, here),
            Subject::Rings => code_pages::rings(self, here),
            Subject::Ring(index) => code_pages::ring(self, index, here),
            Subject::Packages => code_pages::packages(self, here),
            Subject::Package(index) => code_pages::package(self, index, here),
            Subject::Matrix => matrix::page(self, here),
            Subject::Debt => debt::page(self, here),
        }
    }

    fn fill(&self, template: &str, values: &impl Serialize) -> Result<String> {
        self.library.architecture.templates.render(&format!("site/{template}"), values)
    }

    fn href(&self, here: &str, subject: Subject) -> String {
        markdown::href(here, self.addresses.of(subject))
    }

    fn ring_link(&self, here: &str, ring: usize) -> String {
        let name = markdown::escape(&self.library.architecture.config.rings[ring].name);
        format!("[{name}]({})", self.href(here, Subject::Ring(ring)))
    }

    fn package_link(&self, here: &str, package: usize) -> String {
        format!("[{}]({})", markdown::cell_code(self.code.name(package)), self.href(here, Subject::Package(package)))
    }

    /// The document of the record at this index in the log.
    fn record(&self, record: usize) -> Option<usize> {
        self.library.position(&self.library.architecture.log.records[record].file)
    }

    /// `label` as code, with a link to `path` in the repository if that is known.
    fn source_link(&self, label: &str, path: &str, line: Option<u32>) -> String {
        let (label, line) = (markdown::cell_code(label), line.map(|line| format!("#L{line}")).unwrap_or_default());
        match self.library.source_url(path).filter(|_| self.library.architecture.tree.exists(path)) {
            Some(url) => format!("[{label}]({url}{line})"),
            None => label,
        }
    }
}

fn first_page(entry: &Entry) -> Option<usize> {
    entry.page.or_else(|| entry.children.iter().find_map(first_page))
}

fn decision_entries(
    library: &Library<'_>,
    addresses: &Addresses,
    is_unlisted: impl Fn(usize) -> bool,
) -> Option<Entry> {
    let graph = addresses.entry("Decision graph", Subject::DecisionGraph);
    let children: Vec<Entry> = graph.into_iter().chain(outline::records(library, is_unlisted)).collect();
    let page = outline::index_of_decisions(library);
    (page.is_some() || !children.is_empty()).then(|| Entry { name: "Decisions".to_owned(), page, children })
}

fn code_entries(library: &Library<'_>, code: &Code, addresses: &Addresses) -> Vec<Entry> {
    let rings = library.architecture.config.rings.iter().enumerate();
    let rings = rings.filter_map(|(index, ring)| addresses.entry(&ring.name, Subject::Ring(index)));
    let placed = |index| {
        Some((
            code.name(index).to_owned(),
            addresses.entry(if code.name(index) == "." { "(root)" } else { "" }, Subject::Package(index))?,
        ))
    };
    let mut packages = outline::nest((0..code.packages.all.len()).filter_map(placed).collect());
    // A folder such as `src` that holds them all says nothing.
    if let [Entry { page: None, children, .. }] = packages.as_mut_slice() {
        packages = std::mem::take(children);
    }
    let entries = [
        addresses.entry("Rings", Subject::Rings).map(|entry| Entry { children: rings.collect(), ..entry }),
        addresses.entry("Packages", Subject::Packages).map(|entry| Entry { children: packages, ..entry }),
        addresses.entry("Dependency matrix", Subject::Matrix),
        addresses.entry("Exceptions", Subject::Debt),
    ];
    entries.into_iter().flatten().collect()
}
