//! `archdoc graph`.

use anyhow::Result;

use crate::commands::{Outcome, Project};
use crate::host::console;
use crate::host::root::Root;
use crate::model::graph::Node;

/// Print the import graph
#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long)]
    format: Option<String>,
    #[arg(long)]
    tests: bool,
    #[arg(long)]
    external: bool,
}

pub fn run(start: &Root, arguments: &Arguments) -> Result<Outcome> {
    let project = Project::open(start.find()?)?;
    let graph = project.graph(arguments.tests);
    let mut lines = std::collections::BTreeSet::new();
    for source in &graph.sources {
        for edge in source.imports(arguments.tests).filter(|edge| edge.to() != graph.unit(source)) {
            match &graph.nodes[edge.to()] {
                node @ (Node::Absent(_) | Node::Unresolved(_)) => {
                    console::hint(&format!(
                        "warning: {}:{}: `{}` resolves to nothing",
                        source.path,
                        edge.line,
                        node.name()
                    ));
                }
                Node::External(_) if !arguments.external => {}
                node => drop(lines.insert(format!("{}\t{}\n", source.path, node.name()))),
            }
        }
    }
    console::print(&lines.into_iter().collect::<String>())?;
    for (path, problem) in &graph.unreadable {
        console::hint(&format!("error: {path}:{}: {problem}", problem.line));
    }
    Ok(if graph.unreadable.is_empty() { Outcome::Clean } else { Outcome::Findings })
}
