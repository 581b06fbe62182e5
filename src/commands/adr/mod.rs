//! The decision log's commands.

mod graph;
mod link;
mod list;
mod renumber;
mod status;
pub mod writer;

use anyhow::Result;

use crate::commands::Outcome;
use crate::host::root::Root;

/// List, link, renumber and draw the decision records
#[derive(clap::Args)]
#[command(after_help = "Example:\n  archdoc adr status 7 accepted")]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    List(list::Arguments),
    Status(status::Arguments),
    Link(link::Arguments),
    Renumber(renumber::Arguments),
    Graph(graph::Arguments),
}

pub fn run(start: &Root, arguments: &Arguments) -> Result<Outcome> {
    match &arguments.command {
        Command::List(arguments) => list::run(start, arguments),
        Command::Status(arguments) => status::run(start, arguments),
        Command::Link(arguments) => link::run(start, arguments),
        Command::Renumber(arguments) => renumber::run(start, arguments),
        Command::Graph(arguments) => graph::run(start, arguments),
    }
}
