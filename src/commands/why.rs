//! `archdoc why`.

use std::fmt::Write;

use anyhow::{Result, bail};
use fixedbitset::FixedBitSet;

use crate::commands::{Outcome, Project};
use crate::host::console;
use crate::host::root::Root;
use crate::model::graph::{Edge, Source};
use crate::model::selector::Selector;
use crate::model::tree::Tree;
use crate::model::words::count;
use crate::model::{lines, markdown};
use crate::render::terminal::safe;
use crate::rules::reach::{Importers, Reach, Route};
use crate::rules::{Membership, Selection};

const SHOWN_CHAINS: usize = 10;
const SHOWN_STEPS: usize = 50;
const LONGEST_QUOTE: usize = 120;

/// Show the shortest import chains from one part of the code to another
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  archdoc why domain adapters\n  archdoc why src/cart ext:io")]
pub struct Arguments {
    /// A ring, path or glob
    from: Selector,
    /// A ring, path, glob or ext:PACKAGE
    to: Selector,
    /// Show a chain for every file that has one, not only the shortest few
    #[arg(long)]
    all: bool,
    /// Include the imports of test code
    #[arg(long)]
    tests: bool,
}

pub fn run(start: &Root, arguments: &Arguments) -> Result<Outcome> {
    let Arguments { from, to, all, tests } = arguments;
    let project = Project::open(start.find()?)?;
    let graph = project.graph(*tests);
    let (membership, _) = Membership::new(&project.config, &graph);
    let selection = Selection::new(&project.tree, &project.config, &graph, &membership);
    let (starts, ends) = (select(&selection, from)?, select(&selection, to)?);
    let sources: Vec<&Source> = starts.ones().filter_map(|node| graph.source(node)).collect();
    if sources.is_empty() {
        bail!("`{from}` holds no {}source file", if *tests { "" } else { "production " });
    }

    let follows = |source: &Source, edge: &Edge| source.is_test || !edge.test_only;
    let reach = Reach::new(&graph, &Importers::new(&graph), ends.ones().map(|node| (node, 0)), follows);
    // Where TO lies inside FROM, its own imports are not what was asked about.
    let is_inside = sources.iter().all(|source| ends.contains(source.node()));
    let sources = sources.into_iter().filter(|source| is_inside || !ends.contains(source.node()));
    let mut routes: Vec<Route<'_>> =
        sources.filter_map(|source| reach.shortest(source, source.imports(*tests), None)).collect();
    routes.sort_by_key(|route| route.mark.distance);
    let shortest = routes.iter().take_while(|route| route.mark.distance == routes[0].mark.distance).count();
    let shown = if *all { routes.len() } else { shortest.min(SHOWN_CHAINS) };

    let mut text = String::new();
    for route in &routes[..shown] {
        for (source, edge) in reach.imports(route).take(SHOWN_STEPS) {
            let _ = writeln!(
                text,
                "{}:{}: {}",
                safe(&source.path),
                edge.line,
                safe(&source_line(&project.tree, source, edge))
            );
        }
        if let Some(more) = (route.mark.distance as usize + 1).checked_sub(SHOWN_STEPS).filter(|&more| more > 0) {
            let _ = writeln!(text, "... {} more", count(more, "import"));
        }
        let _ = writeln!(text, "  -> {}\n", safe(&graph.nodes[route.end()].name()));
    }
    console::print(&text)?;
    if routes.is_empty() {
        console::hint(&format!("No chain of imports leads from `{from}` to `{to}`."));
    } else if shown < routes.len() {
        console::hint(&format!(
            "{} in `{from}` reach `{to}`; --all shows a chain for each.",
            count(routes.len(), "file")
        ));
    }
    Ok(Outcome::of_reading(&graph))
}

fn select(selection: &Selection<'_>, selector: &Selector) -> Result<FixedBitSet> {
    let nodes = selection.nodes(selector);
    if nodes.is_clear() && !selection.may_be_empty(selector) {
        let nearest = selection.nearest(&selector.to_string()).map(|name| format!("; did you mean `{name}`?"));
        bail!("`{selector}` is no ring, and matches no path from the project root{}", nearest.unwrap_or_default());
    }
    Ok(nodes)
}

fn source_line(tree: &Tree, source: &Source, edge: &Edge) -> String {
    let line = |text: &str| {
        text[lines::line_around(text, edge.span.start as usize)].trim().chars().take(LONGEST_QUOTE).collect::<String>()
    };
    markdown::one_line(&tree.with_text(source.file, line).unwrap_or_default())
}
