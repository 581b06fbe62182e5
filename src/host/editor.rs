//! Opens a file in the user's editor.

use std::env;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Waits for VISUAL, or else EDITOR. Does nothing without one, or without a terminal.
pub fn open(file: &Path) -> Result<()> {
    let editor = ["VISUAL", "EDITOR"]
        .into_iter()
        .filter_map(|name| env::var(name).ok())
        .find(|editor| !editor.trim().is_empty());
    let Some(editor) = editor.filter(|_| io::stdin().is_terminal() && io::stdout().is_terminal()) else {
        return Ok(());
    };
    let status = command(&editor, file).status().with_context(|| format!("cannot start `{editor}`"))?;
    ensure!(status.success(), "`{editor}` ended with {status}");
    Ok(())
}

/// As in git, the variable is a piece of shell, such as `code --wait`. The file's name never is.
#[cfg(unix)]
fn command(editor: &str, file: &Path) -> Command {
    let mut command = Command::new("sh");
    command.arg("-c").arg(format!("{editor} \"$1\"")).arg("sh").arg(file);
    command
}

#[cfg(windows)]
fn command(editor: &str, file: &Path) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new("cmd");
    command.raw_arg(format!("/S /C \"{editor} \"%ARCHDOC_FILE%\"\"")).env("ARCHDOC_FILE", file);
    command
}
