//! `archdoc adr link`.

use anyhow::Result;

use crate::adr::Drafts;
use crate::commands::Outcome;
use crate::commands::adr::writer::{self, Writer};
use crate::host::root::Root;

/// Link two records both ways. `Supersedes` also sets the old record's status
#[derive(clap::Args)]
#[command(after_help = "Example:\n  archdoc adr link 12 Amends 10 'Amended by'")]
pub struct Arguments {
    /// A record's number, or its file
    source: String,
    /// What SOURCE says before its link to TARGET
    link: String,
    /// A record's number, or its file
    target: String,
    /// What TARGET says before its link to SOURCE
    reverse: String,
}

pub fn run(start: &Root, arguments: &Arguments) -> Result<Outcome> {
    let writer = Writer::open(start)?;
    let (source, target) =
        (writer::find(&writer.log, &arguments.source)?, writer::find(&writer.log, &arguments.target)?);
    let changes = writer.revise(&writer.log, Drafts::new(), |revision| {
        revision.link(source, &arguments.link, target, &arguments.reverse)
    })?;
    writer::report(&changes)?;
    Ok(Outcome::Clean)
}
