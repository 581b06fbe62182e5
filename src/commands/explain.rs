//! `archdoc explain`. It needs no graph, so it answers at once and for paths that do not exist yet.

use std::path::Path;

use anyhow::{Context, Result};
use clap::ValueEnum;

use crate::commands::{Outcome, Project};
use crate::host::console;
use crate::host::root::Root;
use crate::model::path::{self, RepoPath};
use crate::overview::Explanation;
use crate::render::explanation;

/// Say where a path belongs, what it may import, and which rules and decisions govern it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  archdoc explain src/domain/discount.rs")]
pub struct Arguments {
    /// A file or folder, which need not exist yet
    path: String,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Human,
    Json,
}

pub fn run(start: &Root, arguments: &Arguments) -> Result<Outcome> {
    let project = Project::open_configured(start.find()?)?;
    let path = locate(&project, start, &arguments.path)
        .with_context(|| format!("`{}` is outside the project", arguments.path))?;
    let (log, baseline) = (project.log()?, project.baseline()?);
    let explanation = Explanation::new(&project.tree, &project.config, &log, &baseline, path);
    match arguments.format {
        Format::Human => console::print(&explanation::print(&explanation))?,
        Format::Json => console::print_json(&explanation)?,
    }
    Ok(Outcome::Clean)
}

/// A path counts from the working folder, unless it only makes sense from the project root, as findings spell it.
fn locate(project: &Project, start: &Root, written: &str) -> Option<RepoPath> {
    if Path::new(written).is_absolute() {
        return project.root.relative(&project.root.locate(written).ok()?);
    }
    let known_depth = |candidate: &RepoPath| {
        let known = path::upward(candidate.as_str()).position(|part| project.tree.exists(part));
        known.unwrap_or(usize::MAX)
    };
    let candidates = [
        path::join(&project.root.relative(start.directory())?, written),
        path::join("", written).filter(|_| !written.starts_with('.')),
    ];
    candidates.into_iter().flatten().min_by_key(known_depth)
}
