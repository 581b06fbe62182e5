//! The rings of a named style, in the layout of the project's language.

use std::collections::BTreeSet;

use crate::model::graph::Graph;
use crate::model::language::Language;
use crate::model::path;
use crate::model::pattern::PathPattern;
use crate::model::tree::Tree;
use crate::proposal::outline::{Outline, ROOT};
use crate::proposal::vocabulary::{Fringe, Layer};
use crate::proposal::{ProposedRing, paths};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Clean,
    Hexagonal,
}

/// A layer, its name, what it holds and what it never does.
type Template = (Layer, &'static str, &'static str, &'static str);

const DOMAIN: Template = (Layer::Domain, "domain", "The model and its rules.", "I/O of any kind.");
const CLEAN: [Template; 4] = [
    DOMAIN,
    (
        Layer::Application,
        "application",
        "The use cases, and the interfaces that they need from outside.",
        "SQL, HTTP or any framework.",
    ),
    (
        Layer::Adapters,
        "adapters",
        "Controllers, presenters and gateways, which translate between the use cases and the outside.",
        "Business rules.",
    ),
    (Layer::Infrastructure, "infrastructure", "Frameworks, drivers and their settings.", "Business rules."),
];
const HEXAGONAL: [Template; 4] = [
    DOMAIN,
    (Layer::Ports, "ports", "The interfaces through which the application is driven, and drives.", "Implementations."),
    (Layer::Application, "application", "The use cases, written against the ports.", "SQL, HTTP or any framework."),
    (Layer::Adapters, "adapters", "An implementation of a port for each technology.", "Business rules."),
];

impl Preset {
    pub const ALL: [Self; 2] = [Self::Clean, Self::Hexagonal];

    pub fn name(self) -> &'static str {
        match self {
            Self::Clean => "clean",
            Self::Hexagonal => "hexagonal",
        }
    }

    /// Innermost first. Code that lies outside the layout gets a ring of its own. `project` is the project's name.
    pub fn rings(self, tree: &Tree, graph: &Graph, project: &str) -> Vec<ProposedRing> {
        let (base, main) = layout(tree, graph, project);
        let ring = |name: &str, paths, holds: &str, never_holds: &str| ProposedRing {
            name: name.to_owned(),
            paths,
            holds: Some(holds.to_owned()),
            never_holds: Some(never_holds.to_owned()),
            optional: true,
            ..ProposedRing::default()
        };
        let of_layer = |(layer, name, holds, never_holds): Template| {
            // A folder that is there under another usual name, such as `usecases`, is taken as it is.
            let is_layer =
                |folder: &&str| path::parent(folder) == base && Layer::of(path::file_name(folder)) == Some(layer);
            let existing = tree.folders().map(|folder| folder.as_str()).filter(is_layer).min();
            let folder = existing.map_or_else(|| path::child(&base, name), str::to_owned);
            ring(name, vec![paths::literal(&folder)], holds, never_holds)
        };
        let mut rings = Vec::from(if self == Self::Clean { CLEAN } else { HEXAGONAL }.map(of_layer));
        rings.push(ring("main", main, "Start-up, which wires the other rings together.", "Business rules."));
        let paths = uncovered(graph, &rings);
        if !paths.is_empty() {
            let holds = Some("Code outside the layout.".to_owned());
            rings.push(ProposedRing { name: "other".to_owned(), paths, holds, ..ProposedRing::default() });
        }
        rings
    }
}

/// The folder that holds the layers, and the paths of the start-up code.
fn layout(tree: &Tree, graph: &Graph, project: &str) -> (String, Vec<String>) {
    let by_manifest = tree.files_in("").filter_map(|(_, file)| Language::of_manifest(file)).min();
    let language = by_manifest.or_else(|| Outline::new(tree, graph).entries[ROOT].files.language());
    // Where there is a `domain` already, the other layers go beside it.
    let folders = graph.production().flat_map(|source| path::ancestors(&source.path));
    let domain = folders.filter(|folder| Layer::of(path::file_name(folder)) == Some(Layer::Domain));
    let beside_domain = domain.min_by_key(|folder| path::depth(folder)).map(|folder| path::parent(folder).to_owned());
    let (base, main): (String, &[&str]) = match language {
        Some(Language::Go) => {
            return (beside_domain.unwrap_or_else(|| "internal".to_owned()), vec!["cmd".to_owned(), "*.go".to_owned()]);
        }
        Some(Language::Rust) if tree.exists("crates") && !tree.exists("src") => ("crates".to_owned(), &["cli"]),
        Some(Language::Rust) => ("src".to_owned(), &["main.rs", "lib.rs", "bin"]),
        Some(Language::Python) => (python_package(tree, project), &["__init__.py", "__main__.py", "main.py"]),
        Some(Language::TypeScript) | None => ("src".to_owned(), &["main.*", "index.*"]),
    };
    let base = beside_domain.unwrap_or(base);
    let main = main.iter().map(|name| paths::prefix(&base) + name).collect();
    (base, main)
}

fn python_package(tree: &Tree, project: &str) -> String {
    let packages = tree.paths().iter().filter_map(|file| file.strip_suffix("/__init__.py"));
    let mut packages = packages.filter(|folder| ["", "src"].contains(&path::parent(folder))).filter(|folder| {
        Fringe::of_folder(path::file_name(folder)).is_none() && Layer::of(path::file_name(folder)).is_none()
    });
    let named = || format!("src/{}", project.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "_"));
    packages.next().map_or_else(named, str::to_owned)
}

/// Paths for the production files that `rings` leave out: the outermost folder that holds no ring, or else the file.
fn uncovered(graph: &Graph, rings: &[ProposedRing]) -> Vec<String> {
    let patterns: Vec<PathPattern> = rings.iter().flat_map(|ring| &ring.paths).flat_map(|it| it.parse()).collect();
    let is_free = |folder: &&str| !patterns.iter().any(|pattern| path::is_within(pattern.base(), folder));
    let left = graph.production().filter(|source| !patterns.iter().any(|pattern| pattern.matches(&source.path)));
    let places = left.map(|source| path::ancestors(&source.path).take_while(is_free).last().unwrap_or(&source.path));
    places.collect::<BTreeSet<_>>().into_iter().map(paths::literal).collect()
}
