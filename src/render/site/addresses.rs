//! Which pages the site has, and where each is.
//!
//! The docs folder is the root of the site. A document outside it keeps its path in the repository.

use indexmap::IndexMap;

use crate::model::path;
use crate::render::publish::outline::Entry;
use crate::render::publish::{Document, Library, Names};
use crate::render::site::code::Code;
use crate::render::site::decision_graph;

pub const OPENING: &str = "index.md";
/// The pages that mdBook writes itself.
const RESERVED: [&str; 3] = ["print", "toc", "404"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    /// At this index in the library.
    Document(usize),
    DecisionGraph,
    Rings,
    Ring(usize),
    Packages,
    Package(usize),
    Matrix,
    Debt,
}

pub struct Addresses {
    /// The documents come first, in order.
    pages: IndexMap<Subject, String>,
    names: Names,
}

impl Addresses {
    pub fn new(library: &Library<'_>, code: &Code) -> Self {
        let mut names = Names::default();
        RESERVED.into_iter().for_each(|name| names.reserve(name));
        let mut addresses = vec![String::new(); library.documents.len()];
        // The team's own chapters keep their addresses. After them, the docs have first pick.
        let mut order: Vec<(usize, &Document)> = library.documents.iter().enumerate().collect();
        order.sort_by_key(|(_, document)| {
            (!document.is_own_chapter, !path::is_within(&document.path, &library.sources.docs))
        });
        for (index, document) in order {
            let inside = path::below(&document.path, &library.sources.docs).unwrap_or(&document.path);
            let wanted =
                path::child(path::parent(inside), if document.is_readme() { "index" } else { path::stem(inside) });
            addresses[index] = match document.is_own_chapter && !names.is_taken(&wanted) {
                true => {
                    names.reserve(&wanted);
                    wanted + ".md"
                }
                false => names.claim(&wanted) + ".md",
            };
        }
        let mut pages: IndexMap<Subject, String> = (0..).map(Subject::Document).zip(addresses).collect();
        let generated = generated(library, code).into_iter();
        pages.extend(generated.map(|(subject, wanted)| (subject, names.claim(&wanted) + ".md")));
        Self { pages, names }
    }

    /// mdBook copies the first page to `index.html` as it is, which breaks the links of one that lies in a folder.
    pub fn open_with(&mut self, library: &Library<'_>, page: usize) {
        let is_own = library.documents.get(page).is_some_and(|document| document.is_own_chapter);
        if self.pages[page].contains('/') && !self.names.is_taken("index") && !is_own {
            self.pages[page] = OPENING.to_owned();
        }
    }

    pub fn all(&self) -> impl Iterator<Item = (&Subject, &String)> {
        self.pages.iter()
    }

    pub fn has(&self, subject: Subject) -> bool {
        self.pages.contains_key(&subject)
    }

    /// The site must have that page.
    pub fn of(&self, subject: Subject) -> &str {
        &self.pages[&subject]
    }

    pub fn entry(&self, name: &str, subject: Subject) -> Option<Entry> {
        self.pages.get_index_of(&subject).map(|page| Entry::new(name, page))
    }
}

/// The generated pages that have something to say, each with the address that it would like.
fn generated(library: &Library<'_>, code: &Code) -> Vec<(Subject, String)> {
    let (config, packages) = (library.architecture.config, &code.packages.all);
    let single = [
        (Subject::DecisionGraph, "decision-graph", decision_graph::has_links(library.architecture.log)),
        (Subject::Rings, "rings/index", !config.rings.is_empty()),
        (Subject::Packages, "packages/index", !packages.is_empty()),
        (Subject::Matrix, "dependencies", !packages.is_empty()),
        (Subject::Debt, "exceptions", !config.rings.is_empty() || !config.rules.is_empty()),
    ];
    let single =
        single.into_iter().filter(|(.., is_there)| *is_there).map(|(subject, name, _)| (subject, name.to_owned()));
    let rings =
        config.rings.iter().enumerate().map(|(index, ring)| (Subject::Ring(index), format!("rings/{}", ring.name)));
    let packages = packages.iter().enumerate().map(|(index, package)| {
        let name = match path::file_name(&package.path) {
            "" => "root".to_owned(),
            // mdBook would rename it to `index`.
            name if name.eq_ignore_ascii_case("readme") => format!("{}-package", package.path),
            _ => package.path.to_string(),
        };
        (Subject::Package(index), format!("packages/{name}"))
    });
    single.chain(rings).chain(packages).collect()
}
