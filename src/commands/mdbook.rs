//! `archdoc mdbook`, the preprocessor.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result, ensure};

use crate::commands::publication::{Docs, with_library};
use crate::commands::{Outcome, Project};
use crate::host::book::{self, Contents, Settings};
use crate::host::console;
use crate::host::root::Root;

/// Add the site's chapters to a book that mdBook builds. mdBook runs this itself
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  archdoc mdbook supports html\n\nIn book.toml:\n  [preprocessor.archdoc]\n  command = \"archdoc mdbook\""
)]
pub struct Arguments {
    #[command(subcommand)]
    question: Option<Question>,
}

#[derive(clap::Subcommand)]
enum Question {
    /// Exit with 0 if the chapters suit this renderer, which only `html` does
    #[command(after_help = "Example:\n  archdoc mdbook supports html")]
    Supports { renderer: String },
}

pub fn run(start: &Root, arguments: &Arguments) -> Result<Outcome> {
    if let Some(Question::Supports { renderer }) = &arguments.question {
        return Ok(if renderer == "html" { Outcome::Clean } else { Outcome::Findings });
    }
    ensure!(!io::stdin().is_terminal(), "mdBook runs this command; `archdoc site` builds the site without mdBook");
    let (context, book) = mdbook_preprocessor::parse_input(io::stdin().lock())
        .context("standard input is not a book from mdBook 0.5; with an older mdBook, use `archdoc site`")?;
    let book_root = Root::at(&start.directory().join(&context.root)).or_else(|_| Root::at(start.directory()))?;
    let project = Project::open_configured(book_root.find()?)?;
    let source = book::refuse_exposure(&project.root, &book_root.directory().join(&context.config.book.src))?;
    let contents = Contents::loaded(book, source.clone());
    let docs =
        Docs { folder: source, listed: contents.listed(), takes_unlisted: Settings::takes_unlisted(&context.config)? };
    let (book, _) = with_library(&project, docs, |library| contents.fill(library))?;
    console::print(&serde_json::to_string(&book)?)?;
    Ok(Outcome::Clean)
}
