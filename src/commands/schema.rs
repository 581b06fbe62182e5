//! `archdoc schema`.

use anyhow::Result;
use schemars::generate::SchemaSettings;

use crate::commands::Outcome;
use crate::config::Config;
use crate::host::console;

/// Print the JSON Schema of archdoc.yaml, for completion in editors
#[derive(clap::Args)]
#[command(after_help = "Example:\n  archdoc schema > archdoc.schema.json")]
pub struct Arguments {}

pub fn run(_: &Arguments) -> Result<Outcome> {
    // Editors know this draft best.
    console::print_json(&SchemaSettings::draft07().into_generator().into_root_schema_for::<Config>())?;
    Ok(Outcome::Clean)
}
