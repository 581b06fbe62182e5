//! `archdoc init`.

use anyhow::{Result, bail};

use crate::commands::Outcome;
use crate::host::root::Root;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_start: &Root, _arguments: &Arguments) -> Result<Outcome> {
    bail!("not supported")
}
