//! Reads an old revision through the `git` program.
//!
//! Invariant: only plumbing that reads refs and objects is run. It writes nothing, applies no filter, starts no
//! hook or monitor, and fetches nothing.

mod base;
mod links;
mod objects;
mod snapshot;

use std::io;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Result, anyhow, bail};

pub use base::Base;
pub use snapshot::Snapshot;

use crate::host::root::Root;

/// A hook sets these for its own repository and folder. The project's is found from its root, as the walk finds it.
const PLACE_VARIABLES: [&str; 4] = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"];

#[derive(Clone)]
pub struct Git {
    directory: PathBuf,
}

impl Git {
    pub fn open(root: &Root) -> Result<Self> {
        let directory = root.directory();
        if !directory.ancestors().any(|folder| folder.join(".git").exists()) {
            bail!("{} is not in a git repository, so there is no revision to compare with", directory.display());
        }
        Ok(Self { directory: directory.to_owned() })
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.args(["--no-pager", "-c", "core.fsmonitor=", "-c", "protocol.allow=never"]).args(arguments);
        // A git too old to know the first variable finds no protocol to fetch with.
        command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "").env("GIT_OPTIONAL_LOCKS", "0");
        for variable in PLACE_VARIABLES {
            command.env_remove(variable);
        }
        command.current_dir(&self.directory).stdin(Stdio::null());
        command
    }

    /// Standard output, or `None` if git answers "no".
    fn output(&self, arguments: &[&str]) -> Result<Option<Vec<u8>>> {
        let output = self.command(arguments).output().map_err(cannot_start)?;
        match output.status.code() {
            Some(0) => Ok(Some(output.stdout)),
            Some(1) => Ok(None),
            // As for a place in the reflog that does not exist.
            Some(128) if output.stderr.is_empty() => Ok(None),
            _ => bail!("`git {}` failed: {}", arguments[0], String::from_utf8_lossy(&output.stderr).trim()),
        }
    }

    /// The first line of [`Self::output`].
    fn line(&self, arguments: &[&str]) -> Result<Option<String>> {
        let output = self.output(arguments)?;
        Ok(output.and_then(|bytes| String::from_utf8_lossy(&bytes).lines().next().map(str::to_owned)))
    }
}

fn cannot_start(error: io::Error) -> anyhow::Error {
    match error.kind() {
        io::ErrorKind::NotFound => anyhow!("`diff` needs git, and there is no `git` on the PATH"),
        _ => anyhow!("cannot run git: {error}"),
    }
}
