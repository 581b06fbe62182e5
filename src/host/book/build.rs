//! Runs mdBook's HTML renderer in an empty folder, where it finds nothing else to publish.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use mdbook_driver::MDBook;
use mdbook_driver::book::Book;

use crate::host::book::Settings;
use crate::host::export::Export;
use crate::host::root::Root;
use crate::host::walk::SITE_MARKER;
use crate::model::path::RepoPath;

/// mdBook's search puts the titles of its results into the page as HTML.
const UNESCAPED_TITLE: &str = "result.doc.breadcrumbs";

/// A folder that is new or empty, or that holds an earlier site.
pub fn open_output(directory: &Path) -> Result<Export> {
    fs::create_dir_all(directory).with_context(|| format!("cannot create {}", directory.display()))?;
    let names: Vec<_> = fs::read_dir(directory)?.map(|entry| Ok(entry?.file_name())).collect::<Result<_>>()?;
    if !names.iter().any(|name| name == SITE_MARKER) && names.iter().any(|name| name != ".git") {
        bail!(
            "archdoc did not make {}, and it is not empty; remove it, or name another folder with --out",
            directory.display()
        );
    }
    Export::open(Root::at(directory)?, SITE_MARKER)
}

/// The files of the site.
pub fn build(book: Book, settings: &Settings, title: &str) -> Result<BTreeMap<RepoPath, Vec<u8>>> {
    let stage = tempfile::tempdir().context("cannot create a temporary folder")?;
    let config = settings.config(title, book.chapters().count())?;
    fs::create_dir(stage.path().join(&config.book.src))?;
    let mut mdbook = MDBook::load_with_config_and_summary(stage.path(), config, mdbook_summary::Summary::default())?;
    mdbook.book = book;
    mdbook.build()?;

    let built = Root::at(&mdbook.build_dir_for("html"))?;
    let mut files = BTreeMap::new();
    for entry in walkdir::WalkDir::new(built.directory()) {
        let entry = entry?;
        let Some(file) = built.relative(entry.path()).filter(|_| entry.file_type().is_file()) else { continue };
        let bytes = match file.starts_with("searcher") && file.ends_with(".js") {
            true => fs::read_to_string(entry.path())?
                .replace(UNESCAPED_TITLE, &format!("escapeHTML({UNESCAPED_TITLE})"))
                .into_bytes(),
            false => fs::read(entry.path())?,
        };
        files.insert(file, bytes);
    }
    Ok(files)
}
