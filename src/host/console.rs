//! The terminal: results to standard output, progress and hints to standard error.

use std::io::{self, IsTerminal, Write};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget};

use crate::render::terminal;

const PROGRESS_DELAY: Duration = Duration::from_millis(800);

static PROGRESS: OnceLock<ProgressBar> = OnceLock::new();

/// Prints a result. Its colours are dropped unless a terminal wants them. A closed pipe is no error.
pub fn print(text: &str) -> Result<()> {
    end_progress();
    // Stripping costs a pass over the text, and a graph can be many megabytes.
    let written = match text.contains('\u{1b}') {
        true => write_whole(anstream::stdout().lock(), text),
        false => write_whole(io::stdout().lock(), text),
    };
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(&terminal::json(value)?)
}

/// Prints a hint or a warning as a line of standard error.
pub fn hint(text: &str) {
    end_progress();
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", terminal::safe_lines(text));
}

/// Names the step that is running. A terminal shows it once the command has taken most of a second.
pub fn progress(step: &'static str) {
    if !io::stderr().is_terminal() {
        return;
    }
    let bar = PROGRESS.get_or_init(|| {
        let bar = ProgressBar::new_spinner();
        bar.set_draw_target(ProgressDrawTarget::hidden());
        let shown = bar.clone();
        std::thread::spawn(move || {
            std::thread::sleep(PROGRESS_DELAY);
            if !shown.is_finished() {
                shown.set_draw_target(ProgressDrawTarget::stderr());
                shown.enable_steady_tick(Duration::from_millis(100));
            }
        });
        bar
    });
    bar.set_message(step);
}

pub fn end_progress() {
    if let Some(bar) = PROGRESS.get() {
        bar.finish_and_clear();
    }
}

fn write_whole(mut stream: impl Write, text: &str) -> io::Result<()> {
    stream.write_all(text.as_bytes())?;
    stream.flush()
}
