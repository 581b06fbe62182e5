//! "What is where".

use pulldown_cmark::{Event, Tag, TagEnd};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::model::markdown::{self, cell_code, escape};
use crate::model::path;
use crate::overview::{self, Holds, Package, Packages};
use crate::render::pages::{Architecture, sentence};

const NO_NAMES: &str = "—";

#[derive(Serialize)]
pub struct Values {
    packages: Vec<Row>,
    has_rings: bool,
    with_imports: bool,
}

#[derive(Serialize)]
struct Row {
    path: String,
    link: String,
    ring: String,
    holds: String,
    imports: String,
}

pub fn values(architecture: &Architecture<'_>, page: &str, current: &str) -> Values {
    let Architecture { tree, config, graph, verdict, .. } = architecture;
    let packages = Packages::new(tree, config, graph, &verdict.membership, config.map.depth);
    let shown = shown_names(&packages, current);
    let mut imports = vec![Vec::new(); packages.all.len()];
    if config.map.imports {
        for dependency in overview::dependencies(graph, |node| packages.of(node), std::iter::empty()) {
            imports[dependency.from].push(cell_code(path::shown(&packages.all[dependency.to].path)));
        }
    }
    let row = |(index, package): (usize, &Package)| Row {
        path: cell_code(path::shown(&package.path)),
        link: architecture.path_link(page, &package.path),
        ring: package.rings.iter().map(|&ring| escape(&config.rings[ring].name)).collect::<Vec<_>>().join(", "),
        holds: match overview::holds(tree, config, package, shown.get(&index).map(Vec::as_slice)) {
            Holds::Sentence(text) => sentence(&text),
            Holds::Names(names) if names.is_empty() => NO_NAMES.to_owned(),
            Holds::Names(names) => names.iter().map(|name| cell_code(name)).collect::<Vec<_>>().join(", "),
        },
        imports: imports[index].join(", "),
    };
    let ring = |package: &Package| package.rings.first().copied().unwrap_or(usize::MAX);
    let mut ordered: Vec<(usize, &Package)> = packages.all.iter().enumerate().collect();
    ordered.sort_by(|(_, a), (_, b)| ring(a).cmp(&ring(b)).then_with(|| a.path.split('/').cmp(b.path.split('/'))));
    Values {
        packages: ordered.into_par_iter().map(row).collect(),
        has_rings: !config.rings.is_empty(),
        with_imports: config.map.imports,
    }
}

/// The names that the region gives each package now: the code spans that follow its path in a row, item or paragraph.
fn shown_names(packages: &Packages, current: &str) -> FxHashMap<usize, Vec<String>> {
    let mut shown: FxHashMap<usize, Vec<String>> = FxHashMap::default();
    let (mut package, mut has_its_names) = (None, false);
    for (event, _) in markdown::events(current) {
        match (event, package) {
            (Event::Start(Tag::TableRow | Tag::Item | Tag::Paragraph | Tag::Heading { .. }), _) => {
                (package, has_its_names) = (None, false)
            }
            (Event::End(TagEnd::TableCell), Some(package)) => has_its_names = shown.contains_key(&package),
            (Event::Code(code), None) => package = packages.at(if &*code == "." { "" } else { &code }),
            (Event::Code(code), Some(package)) if !has_its_names && !code.contains('/') => {
                shown.entry(package).or_default().push(code.to_string())
            }
            (Event::Text(text), Some(package)) if &*text == NO_NAMES => drop(shown.entry(package).or_default()),
            _ => {}
        }
    }
    shown
}
