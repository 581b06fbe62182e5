//! `archdoc completions`.

use anyhow::Result;
use clap_complete::Shell;

use crate::commands::Outcome;
use crate::host::console;

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  archdoc completions bash > ~/.local/share/bash-completion/completions/archdoc")]
pub struct Arguments {
    shell: Shell,
}

pub fn run(mut command: clap::Command, arguments: &Arguments) -> Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command, "archdoc", &mut script);
    console::print(&String::from_utf8(script)?)?;
    Ok(Outcome::Clean)
}
