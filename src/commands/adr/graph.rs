//! `archdoc adr graph`.

use anyhow::Result;

use crate::commands::{Outcome, Project};
use crate::host::console;
use crate::host::root::Root;
use crate::render::{decisions, terminal};

/// Draw the records and the links between them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  archdoc adr graph --format dot | dot -Tsvg > decisions.svg")]
pub struct Arguments {
    /// The language of the drawing
    #[arg(long, value_enum, default_value_t = Format::Mermaid)]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Mermaid,
    Dot,
}

pub fn run(start: &Root, arguments: &Arguments) -> Result<Outcome> {
    let diagram = decisions::diagram(&Project::open(start.find()?)?.log()?);
    console::print(&terminal::safe_lines(&match arguments.format {
        Format::Mermaid => diagram.mermaid(),
        Format::Dot => diagram.dot(),
    }))?;
    Ok(Outcome::Clean)
}
