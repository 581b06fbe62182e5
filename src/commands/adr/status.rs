//! `archdoc adr status`.

use anyhow::{Result, anyhow};

use crate::adr::Drafts;
use crate::adr::write::Wording;
use crate::commands::Outcome;
use crate::commands::adr::writer::{self, Writer};
use crate::host::root::Root;

/// Set a record's status. Accepting it also supersedes the records that it says it supersedes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  archdoc adr status 7 accepted")]
pub struct Arguments {
    /// Its number, or its file
    record: String,
    /// proposed, accepted, rejected, deprecated, superseded, draft, or the team's own word
    #[arg(required = true)]
    status: Vec<String>,
}

pub fn run(start: &Root, arguments: &Arguments) -> Result<Outcome> {
    let writer = Writer::open(start)?;
    let record = writer::find(&writer.log, &arguments.record)?;
    let wording = Wording::parse(&arguments.status.join(" "), &writer.log).map_err(|cause| anyhow!(cause))?;
    writer::report(&writer.revise(&writer.log, Drafts::new(), |revision| revision.set_status(record, &wording))?)?;
    Ok(Outcome::Clean)
}
