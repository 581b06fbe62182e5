//! `archdoc site`.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::commands::publication::{Docs, with_library};
use crate::commands::{Outcome, Project};
use crate::host::book::{self, Contents, Settings};
use crate::host::console;
use crate::host::root::Root;
use crate::model::path::RepoPath;
use crate::model::words;
use crate::render::terminal::safe;

const DEFAULT_OUTPUT: &str = "book";

/// Build a static site of the docs, the decisions, the rings and the packages
#[derive(clap::Args)]
#[command(after_help = "Example:\n  archdoc site --out public")]
pub struct Arguments {
    /// A folder that is new or empty, or that holds an earlier site [default: book, in the project's root]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

pub fn run(start: &Root, arguments: &Arguments) -> Result<Outcome> {
    let project = Project::open_configured(start.find()?)?;
    let settings = Settings::read(&project.root)?;
    let contents = Contents::read(&project.root, settings.source.as_ref())?;
    let directory = match &arguments.out {
        Some(out) => start.directory().join(out),
        None => project.root.locate(DEFAULT_OUTPUT).with_context(|| format!("cannot write to {DEFAULT_OUTPUT}"))?,
    };
    let folder = settings.source.clone().filter(|source| !source.is_empty()).unwrap_or(Docs::of(&project).folder);
    let docs = Docs { folder, listed: contents.listed(), takes_unlisted: settings.takes_unlisted };
    let (output, pages, files) = with_library(&project, docs, |library| {
        let (book, site) = contents.fill(library)?;
        ensure!(!site.pages.is_empty(), "there is nothing to publish: no docs, no decisions and no source code");
        let output = book::open_output(&directory)?;
        console::progress("Building the site");
        let mut files = book::build(book, &settings, library.title())?;
        for (address, file) in site.files {
            files.insert(RepoPath::new(&address), library.bytes(file)?);
        }
        Ok((output, site.pages.len(), files))
    })?;
    let _lock = output.root.lock()?;
    output.write(&output.changes(files)?)?;

    if !settings.ignored.is_empty() {
        let keys = words::list(settings.ignored.iter().map(|key| format!("`{key}`")), "and");
        console::hint(&format!("Only `mdbook build` follows {keys} in book.toml."));
    }
    console::hint(&format!("Built {}.", words::count(pages, "page")));
    let index = output.root.directory().join("index.html");
    let shown = index.strip_prefix(start.directory()).unwrap_or(&index);
    console::print(&format!("{}\n", safe(&shown.to_string_lossy())))?;
    Ok(Outcome::Clean)
}
