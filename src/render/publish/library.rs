//! The documents to publish, and the one place that decides which other files may go with them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use rayon::prelude::*;

use crate::config::RegionKind;
use crate::model::language::Language;
use crate::model::markdown::escape;
use crate::model::path::{self, RepoPath};
use crate::model::tree::FileId;
use crate::render::book_files::SUMMARY_FILE;
use crate::render::pages::Architecture;
use crate::render::publish::{Document, Repository, Role, includes};

const IMAGES: [(&str, &str); 9] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("svg", "image/svg+xml"),
    ("webp", "image/webp"),
    ("avif", "image/avif"),
    ("bmp", "image/bmp"),
    ("ico", "image/x-icon"),
];

/// What a library is gathered from.
pub struct Sources<'a> {
    /// The folder of the team's docs. Never the root.
    pub docs: RepoPath,
    /// Each page that `generate` would create or change, with its new text.
    pub fresh: BTreeMap<RepoPath, String>,
    /// Sorted by path.
    pub listed: Vec<Listed>,
    /// Whether docs that are not `listed` are published too.
    pub takes_unlisted: bool,
    pub repository: Option<Repository>,
    /// Where a path really is, after following links. `None` outside the project.
    pub real_path: &'a (dyn Fn(&str) -> Option<RepoPath> + Sync),
}

/// A chapter of the team's `SUMMARY.md`.
pub struct Listed {
    pub path: RepoPath,
    /// What mdBook has loaded, if it is mdBook that runs archdoc.
    pub text: Option<String>,
}

pub struct Library<'a> {
    pub architecture: &'a Architecture<'a>,
    pub sources: Sources<'a>,
    /// Sorted by path.
    pub documents: Vec<Document>,
    warnings: Mutex<BTreeSet<String>>,
}

impl<'a> Library<'a> {
    pub fn gather(architecture: &'a Architecture<'a>, sources: Sources<'a>) -> Result<Self> {
        let mut library = Self { architecture, sources, documents: Vec::new(), warnings: Mutex::default() };
        let read = library.candidates().into_par_iter().map(|(path, role)| library.read(path, role));
        let read: Vec<_> = read.collect::<Vec<_>>().into_iter().collect::<Result<_>>()?;
        let (documents, included): (Vec<Document>, Vec<Vec<RepoPath>>) = read.into_iter().flatten().unzip();
        let mut fragments: BTreeSet<RepoPath> = included.into_iter().flatten().collect();
        for listed in &library.sources.listed {
            fragments.remove(&listed.path);
        }
        library.documents = documents;
        library.documents.retain(|document| document.role != Role::Doc || !fragments.contains(&document.path));
        Ok(library)
    }

    /// The index in `documents` of the one at `path`.
    pub fn position(&self, path: &str) -> Option<usize> {
        self.documents.binary_search_by(|document| document.path.as_str().cmp(path)).ok()
    }

    /// The project's name, as plain text.
    pub fn title(&self) -> &str {
        self.architecture.config.title.as_deref().unwrap_or("Architecture")
    }

    /// The media type of an image, by its name.
    pub fn image_type(file: &str) -> Option<&'static str> {
        IMAGES
            .iter()
            .find(|(extension, _)| path::extension(file).eq_ignore_ascii_case(extension))
            .map(|(_, kind)| *kind)
    }

    /// The file at `path`, if a document that refers to it may take it along: an image, or a download among the docs.
    pub fn attachable(&self, path: &str) -> Option<FileId> {
        self.admitted(path, |file| {
            let is_download = self.is_among_docs(file) && Language::of(file).is_none() && !is_plain_markdown(file);
            (Self::image_type(file).is_some() || is_download) && !file.contains(char::is_control)
        })
    }

    /// The text of a file that a doc may include.
    pub fn includable(&self, path: &str) -> Option<String> {
        self.architecture.tree.text(self.admitted(path, |file| self.is_among_docs(file))?).ok()
    }

    pub fn bytes(&self, file: FileId) -> Result<Vec<u8>> {
        let tree = self.architecture.tree;
        tree.with_bytes(file, <[u8]>::to_vec).with_context(|| format!("cannot read {}", tree.path(file)))
    }

    /// Where the repository shows a file or folder of the project.
    pub fn source_url(&self, path: &str) -> Option<String> {
        let (tree, repository) = (self.architecture.tree, self.sources.repository.as_ref()?);
        let is_file = tree.file(path).is_some() || self.sources.fresh.contains_key(path);
        Some(if is_file { repository.file(path) } else { repository.folder(path) })
    }

    /// A link from the document `from` to the file of a record, as an author would write it.
    pub fn record_link(&self, from: &str, file: &str) -> String {
        let title = self.position(file).map_or(file, |index| &self.documents[index].title);
        format!("[{}]({})", escape(title), crate::model::markdown::href(from, file))
    }

    pub fn warn(&self, place: impl Display, message: impl Display) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).insert(format!("{place}: {message}"));
    }

    pub fn into_warnings(self) -> BTreeSet<String> {
        self.warnings.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// A link stands in for nothing that could not be published under its own name.
    fn admitted(&self, path: &str, is_fit: impl Fn(&str) -> bool) -> Option<FileId> {
        let real = (self.sources.real_path)(path)?;
        self.architecture.tree.file(&real).filter(|_| is_fit(path) && is_fit(&real))
    }

    fn is_among_docs(&self, file: &str) -> bool {
        let folders = [&self.sources.docs, &self.architecture.log.dir];
        let inside =
            folders.into_iter().filter(|folder| !folder.is_empty()).filter_map(|folder| path::below(file, folder));
        inside.into_iter().any(|rest| !rest.split('/').any(|segment| segment.starts_with('.')))
    }

    fn candidates(&self) -> BTreeMap<RepoPath, Role> {
        let Architecture { tree, config, graph, log, .. } = self.architecture;
        let is_doc = |file: &&RepoPath| {
            let is_prose =
                || config.prose.iter().flat_map(|patterns| patterns.iter()).any(|pattern| pattern.matches(file));
            let is_mdbooks = [SUMMARY_FILE, "404.md"].contains(&path::file_name(file));
            is_plain_markdown(file)
                && (self.is_among_docs(file) || file.eq_ignore_ascii_case("architecture.md") || is_prose())
                && (self.sources.takes_unlisted && !is_mdbooks && !config.excludes(file))
        };
        let docs = tree.paths().iter().filter(is_doc).chain(self.sources.listed.iter().map(|listed| &listed.path));
        let mut roles: BTreeMap<RepoPath, Role> = docs.map(|file| (file.clone(), Role::Doc)).collect();
        if tree.file(&log.index_page()).is_some() {
            roles.insert(log.index_page(), Role::Index);
        }
        for (page, regions) in config.pages(&log.index_page()) {
            let is_index = regions == [RegionKind::Decisions];
            let has_subject =
                if is_index { !log.records.is_empty() } else { !graph.sources.is_empty() || !config.rings.is_empty() };
            if has_subject || tree.file(&page).is_some() {
                roles.insert(page, if is_index { Role::Index } else { Role::Page });
            }
        }
        roles.extend(log.records.iter().enumerate().map(|(index, record)| (record.file.clone(), Role::Record(index))));
        roles
    }

    /// With the files that it includes. `None` if it may not be published.
    fn read(&self, path: RepoPath, role: Role) -> Result<Option<(Document, Vec<RepoPath>)>> {
        let Architecture { tree, log, .. } = self.architecture;
        let listed = self.sources.listed.binary_search_by(|listed| listed.path.cmp(&path)).ok();
        let is_in_book = path::is_within(&path, &self.sources.docs) && !matches!(role, Role::Record(_));
        let loaded = listed.and_then(|index| self.sources.listed[index].text.as_ref()).filter(|_| is_in_book);
        let admitted = self.admitted(&path, |file| is_plain_markdown(file) || log.position(file).is_some());
        // A page that is still to be generated is not in the tree, and neither is a chapter that git ignores.
        let is_new = || tree.file(&path).is_none() && (self.sources.real_path)(&path).is_some();
        let given = self.sources.fresh.get(&path).or(loaded).filter(|_| admitted.is_some() || is_new());
        let text = match (given, admitted) {
            (Some(text), _) => text.clone(),
            (None, Some(file)) => tree.text(file).with_context(|| format!("cannot read {path}"))?,
            (None, None) => {
                self.warn(&path, "left out, because it is missing or is not a Markdown file of the project");
                return Ok(None);
            }
        };
        let mut document = Document { is_own_chapter: loaded.is_some(), ..Document::new(path, role, &text, log) };
        if matches!(role, Role::Record(_)) || !document.text.contains("{{") {
            return Ok(Some((document, Vec::new())));
        }
        let included = includes::expand(self, &document.path, &document.text);
        if !document.is_own_chapter {
            for file in &included.refused {
                self.warn(
                    &document.path,
                    format!("`{file}` is not included: it is missing, is not among the docs, or includes itself"),
                );
            }
            let expanded = Document::new(document.path, role, &included.text, log);
            let title = if document.fields.is_empty() { expanded.title } else { document.title };
            document = Document { title, fields: document.fields, ..expanded };
        }
        Ok(Some((document, included.files)))
    }
}

/// MDX is a program, which only its own generator can publish.
fn is_plain_markdown(file: &str) -> bool {
    path::has_extension(file, &["md", "markdown"])
}
