//! The command line. Each command declares its own arguments.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{self, Outcome};
use crate::host::console;
use crate::host::root::Root;

/// Parsers recurse. With this much stack, only unusual files need one of their own.
const THREAD_STACK_BYTES: usize = 64 << 20;
/// More would only wait for the file system, and their stacks would fill a limited address space.
const MAX_THREADS: usize = 16;

/// Keeps architecture docs true: generates them from the import graph, and fails CI when docs and code diverge.
#[derive(Parser)]
#[command(name = "archdoc", version, after_help = format!("Example:\n  archdoc init && archdoc check\n\nExit status: {}", commands::EXIT_STATUS))]
struct Cli {
    /// Run as if started in DIR
    #[arg(short = 'C', value_name = "DIR", global = true, default_value = ".", hide_default_value = true)]
    directory: PathBuf,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Init(commands::init::Arguments),
    Generate(commands::generate::Arguments),
    Check(commands::check::Arguments),
    NewAdr(commands::new_adr::Arguments),
    Adr(commands::adr::Arguments),
    Graph(commands::graph::Arguments),
    Baseline(commands::baseline::Arguments),
    Explain(commands::explain::Arguments),
    Why(commands::why::Arguments),
    Diff(commands::diff::Arguments),
    #[cfg(feature = "site")]
    Site(commands::site::Arguments),
    #[cfg(feature = "site")]
    Mdbook(commands::mdbook::Arguments),
    Wiki(commands::wiki::Arguments),
    Schema(commands::schema::Arguments),
    Completions(commands::completions::Arguments),
    Man(commands::man::Arguments),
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
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    // With 0, rayon takes the number from its variable.
    let threads = if std::env::var_os("RAYON_NUM_THREADS").is_some() { 0 } else { cores.min(MAX_THREADS) };
    rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(THREAD_STACK_BYTES).build_global()?;
    let start = Root::at(&cli.directory)?;
    match cli.command {
        Command::NewAdr(arguments) => commands::new_adr::run(&start, &arguments),
        Command::Adr(arguments) => commands::adr::run(&start, &arguments),
        Command::Init(arguments) => commands::init::run(&start, &arguments),
        Command::Generate(arguments) => commands::generate::run(&start, &arguments),
        Command::Check(arguments) => commands::check::run(&start, &arguments),
        Command::Baseline(arguments) => commands::baseline::run(&start, &arguments),
        Command::Explain(arguments) => commands::explain::run(&start, &arguments),
        Command::Why(arguments) => commands::why::run(&start, &arguments),
        Command::Diff(arguments) => commands::diff::run(&start, &arguments),
        #[cfg(feature = "site")]
        Command::Site(arguments) => commands::site::run(&start, &arguments),
        #[cfg(feature = "site")]
        Command::Mdbook(arguments) => commands::mdbook::run(&start, &arguments),
        Command::Wiki(arguments) => commands::wiki::run(&start, &arguments),
        Command::Completions(arguments) => commands::completions::run(Cli::command(), &arguments),
        Command::Man(_) => commands::man::run(Cli::command()),
        Command::Schema(arguments) => commands::schema::run(&arguments),
        Command::Graph(arguments) => commands::graph::run(&start, &arguments),
    }
}
