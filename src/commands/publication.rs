//! The steps that `site`, `mdbook` and `wiki` share.

use std::collections::BTreeMap;

use anyhow::Result;

use crate::commands::{Project, Survey, pages};
use crate::host::console;
use crate::model::path::RepoPath;
use crate::model::words;
use crate::render::book_files::{DOCS_FOLDER, DOCS_FOLDERS};
use crate::render::publish::{Library, Listed, Repository, Sources};

const MOST_WARNINGS: usize = 30;

/// Which docs are published.
pub struct Docs {
    pub folder: RepoPath,
    pub listed: Vec<Listed>,
    pub takes_unlisted: bool,
}

impl Docs {
    /// All of the project's usual folder.
    pub fn of(project: &Project) -> Self {
        let folder = DOCS_FOLDERS.into_iter().find(|folder| project.tree.folder(folder).is_some());
        Self { folder: RepoPath::new(folder.unwrap_or(DOCS_FOLDER)), listed: Vec::new(), takes_unlisted: true }
    }
}

/// Lends `publish` the documents, with the pages as `generate` would write them. Then prints the warnings.
pub fn with_library<T>(project: &Project, docs: Docs, publish: impl FnOnce(&Library<'_>) -> Result<T>) -> Result<T> {
    let (survey, log, templates) = (Survey::of(project)?, project.log()?, project.templates()?);
    let architecture = survey.architecture(project, &log, &templates);
    let mut fresh = BTreeMap::new();
    for page in pages::plan(project, &architecture)? {
        let text = page.updated.map_err(|fault| pages::refusal(&fault))?.text;
        if page.current.as_ref() != Some(&text) {
            fresh.insert(page.path, text);
        }
    }
    let root = &project.root;
    let real_path = |path: &str| root.relative(&root.locate(path).ok()?);
    let repository = project.config.repository.as_ref().map(|url| Repository::new(url, &root.prefix_in_repository()));
    let Docs { folder, listed, takes_unlisted } = docs;
    let sources = Sources { docs: folder, fresh, listed, takes_unlisted, repository, real_path: &real_path };
    let library = Library::gather(&architecture, sources)?;
    for (file, problem) in &survey.graph.unreadable {
        library
            .warn(format!("{file}:{}", problem.line), format!("its imports may be missing from the pages: {problem}"));
    }
    console::progress("Writing the pages");
    let published = publish(&library)?;

    let warnings = library.into_warnings();
    warnings.iter().take(MOST_WARNINGS).for_each(|warning| console::hint(&format!("warning: {warning}")));
    if warnings.len() > MOST_WARNINGS {
        console::hint(&format!("... and {}.", words::count(warnings.len() - MOST_WARNINGS, "more warning")));
    }
    Ok(published)
}
