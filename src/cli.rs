//! The command line. Each command declares its own arguments.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::commands::{self, Outcome};
use crate::host::console;
use crate::host::root::Root;

/// Parsers recurse. With this much stack, only unusual files need one of their own.
const THREAD_STACK_BYTES: usize = 64 << 20;

/// Keeps architecture docs true: generates them from the import graph, and fails CI when docs and code diverge.
#[derive(Parser)]
#[command(name = "archdoc", version, after_help = "Exit status: 0 clean, 1 findings, 2 could not run.")]
struct Cli {
    /// Run as if started in DIR
    #[arg(short = 'C', value_name = "DIR", global = true, default_value = ".", hide_default_value = true)]
    directory: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    NewAdr(commands::new_adr::Arguments),
    Adr(commands::adr::Arguments),
    Graph(commands::graph::Arguments),
}

pub fn run() -> ExitCode {
    let outcome = dispatch(Cli::parse());
    console::end_progress();
    match outcome {
        Ok(Outcome::Clean) => ExitCode::SUCCESS,
        Ok(Outcome::Findings) => ExitCode::from(1),
        Err(error) => {
            console::hint(&format!("error: {error:#}"));
            ExitCode::from(2)
        }
    }
}

fn dispatch(cli: Cli) -> Result<Outcome> {
    rayon::ThreadPoolBuilder::new().stack_size(THREAD_STACK_BYTES).build_global()?;
    let start = Root::at(&cli.directory)?;
    match cli.command {
        Command::NewAdr(arguments) => commands::new_adr::run(&start, &arguments),
        Command::Adr(arguments) => commands::adr::run(&start, &arguments),
        Command::Graph(arguments) => commands::graph::run(&start, &arguments),
    }
}
