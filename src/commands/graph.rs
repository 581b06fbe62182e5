//! `archdoc graph`.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use indexmap::IndexSet;
use rayon::prelude::*;

use crate::commands::{Outcome, Project};
use crate::host::console;
use crate::host::root::Root;
use crate::model::graph::{Graph, Node, NodeId, Source};
use crate::model::path;
use crate::overview::Packages;
use crate::render::edges::{self, Edges, Link};
use crate::rules::{self, Membership};

/// Print the import graph
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  archdoc graph --external\n  archdoc graph --level package --format dot | dot -Tsvg > graph.svg"
)]
pub struct Arguments {
    /// What a node is
    #[arg(long, value_enum, default_value_t)]
    level: Level,
    /// How to print it
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Include the imports of test code
    #[arg(long)]
    tests: bool,
    /// Include outside packages, as ext:NAME
    #[arg(long)]
    external: bool,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Level {
    #[default]
    File,
    Package,
    Ring,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Tsv,
    Json,
    Dot,
    Mermaid,
}

pub fn run(start: &Root, arguments: &Arguments) -> Result<Outcome> {
    let project = Project::open(start.find()?)?;
    ensure!(
        arguments.level != Level::Ring || !project.config.rings.is_empty(),
        "no rings are declared; `archdoc init` proposes some"
    );
    let graph = project.graph(arguments.tests);
    let names = node_names(&project, &graph, arguments);
    let edges = collapse(&graph, &names, arguments.tests);
    match arguments.format {
        Format::Tsv => console::print(&edges::tsv(&edges))?,
        Format::Json => console::print_json(&edges::document(&edges))?,
        Format::Dot => console::print(&edges::diagram(&edges).dot())?,
        Format::Mermaid => console::print(&edges::diagram(&edges).mermaid())?,
    }
    for finding in
        rules::graph_findings(&project.tree, &project.config, &graph).iter().filter(|finding| !finding.is_error())
    {
        console::hint(&format!("warning: {}:{}: {}", finding.path, finding.line, finding.message));
    }
    Ok(Outcome::of_reading(&graph))
}

/// What each node is called at this level. Those without a name are left out.
fn node_names<'a>(project: &'a Project, graph: &'a Graph, arguments: &Arguments) -> Vec<Option<Cow<'a, str>>> {
    let Project { tree, config, .. } = project;
    let membership = (arguments.level != Level::File).then(|| Membership::new(config, graph).0);
    let packages = membership.as_ref().map(|membership| Packages::new(tree, config, graph, membership, usize::MAX));
    let name = |(node, kind): (NodeId, &'a Node)| match (kind, arguments.level) {
        (Node::Absent(_) | Node::Unresolved(_), _) => None,
        (Node::External(external), _) => arguments.external.then(|| format!("ext:{}", external.module()).into()),
        (_, Level::File) => Some(kind.name()),
        (_, Level::Package) => {
            let package =
                packages.as_ref().and_then(|packages| Some(packages.all[packages.of(node)?].path.to_string()));
            package.map(Cow::from).or_else(|| Some(path::shown(graph.folder(node)?).into()))
        }
        (_, Level::Ring) => Some(config.rings[membership.as_ref()?.ring(node)?].name.as_str().into()),
    };
    graph.nodes.iter().enumerate().map(name).collect()
}

/// Joins the nodes that share a name.
fn collapse<'a>(graph: &Graph, names: &'a [Option<Cow<'_, str>>], tests: bool) -> Edges<'a> {
    let mut is_used = vec![false; names.len()];
    for source in &graph.sources {
        is_used[source.node()] = true;
        source.imports(tests).for_each(|edge| is_used[edge.to()] = true);
    }
    let used = names.iter().zip(is_used).filter_map(|(name, is_used)| name.as_deref().filter(|_| is_used));
    let mut nodes: IndexSet<&str, rustc_hash::FxBuildHasher> = used.collect();
    nodes.sort_unstable();
    let index: Vec<Option<usize>> = names.iter().map(|name| nodes.get_index_of(name.as_deref()?)).collect();
    let of_file = |source: &'_ Source| {
        let edges = source.imports(tests).filter(|edge| edge.to() != graph.unit(source));
        let links = edges.filter_map(|edge| {
            let (from, to) = index[source.node()].zip(index[edge.to()]).filter(|(from, to)| from != to)?;
            Some(Link { from, to, test_only: edge.test_only, type_only: edge.type_only })
        });
        links.collect::<Vec<_>>()
    };
    let mut links: Vec<Link> = graph.sources.par_iter().flat_map_iter(of_file).collect();
    // Of equal links the first is the strongest, since `false` sorts first.
    links.par_sort_unstable();
    links.dedup_by_key(|link| (link.from, link.to));
    Edges { nodes: nodes.into_iter().collect(), links }
}
