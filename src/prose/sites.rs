//! Which pages a site generator publishes. Their links lead to the site's addresses, which need not be files.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::model::path::{self, RepoPath};
use crate::model::tree::{FileId, Tree};

pub struct Sites<'a> {
    tree: &'a Tree,
    /// By the folder that holds the pages.
    roots: OnceLock<FxHashMap<RepoPath, Generator>>,
}

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub root: &'a str,
    pub generator: Generator,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Generator {
    MdBook,
    MkDocs,
    /// Docusaurus, Hugo and the like, where front matter and plugins make addresses that no path shows.
    Routing,
}

impl<'a> Sites<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Self { tree, roots: OnceLock::new() }
    }

    pub fn publishing<'page>(&self, page: &'page str) -> Option<Site<'page>> {
        let roots = self.roots.get_or_init(|| {
            let sites = self.tree.files_below("").filter_map(|(file, settings)| self.configured_by(file, settings));
            sites.flat_map(|(roots, generator)| roots.into_iter().map(move |root| (root, generator))).collect()
        });
        let configured = path::ancestors(page).find_map(|root| Some(Site { root, generator: *roots.get(root)? }));
        // Only a site reads MDX, even if its settings lie in another repository.
        let docs = || path::ancestors(page).find(|folder| path::file_name(folder) == "docs").unwrap_or_default();
        configured.or_else(|| page.ends_with(".mdx").then(|| Site { root: docs(), generator: Generator::Routing }))
    }

    fn configured_by(&self, file: FileId, settings: &str) -> Option<(Vec<RepoPath>, Generator)> {
        let folder = path::parent(settings);
        let below = |roots: &[&str]| roots.iter().filter_map(|root| path::join(folder, root)).collect();
        let stated = |key: &str, default: &str, generator| {
            let root = self.tree.with_text(file, |text| setting(text, key).map(str::to_owned)).ok().flatten();
            Some((below(&[root.as_deref().unwrap_or(default)]), generator))
        };
        let roots: &[&str] = match (path::stem(settings), path::extension(settings)) {
            ("book", "toml") => return stated("src", "src", Generator::MdBook),
            ("mkdocs", "yml" | "yaml") | ("zensical", "toml") => return stated("docs_dir", "docs", Generator::MkDocs),
            ("docusaurus.config", _) if folder.is_empty() => &["docs", "blog", "versioned_docs", "src/pages", "i18n"],
            ("docusaurus.config", _) => &[".", "../docs"],
            ("config", _) if [".vitepress", ".vuepress"].contains(&path::file_name(folder)) => &[".."],
            ("astro.config", _) => &["src"],
            ("hugo", "toml" | "yaml") => &["content"],
            ("_config", "yml") | ("_sidebar" | "_index", "md") | ("mint" | "docs" | "_meta", "json") => &["."],
            ("conf", "py") if folder.starts_with("doc") => &["."],
            _ => return None,
        };
        Some((below(roots), Generator::Routing))
    }
}

/// The Markdown file that a site would publish at `address`.
pub fn page_at(tree: &Tree, address: &str) -> Option<FileId> {
    let address = address.strip_suffix(".html").unwrap_or(address);
    let is_index = ["index", "README"].contains(&path::stem(address));
    let folder = if is_index { path::parent(address) } else { address };
    let page = [".md", ".mdx", ".markdown"].iter().find_map(|extension| tree.file(&format!("{address}{extension}")));
    let names = ["README.md", "readme.md", "Readme.md", "index.md", "index.mdx", "_index.md"];
    page.or_else(|| names.iter().find_map(|name| tree.file(&path::child(folder, name))))
}

/// The value of a `key = "value"` or `key: value` line. MkDocs' YAML has tags that only Python can load.
fn setting<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let value =
        text.lines().find_map(|line| line.trim_start().strip_prefix(key)?.trim_start().strip_prefix([':', '=']));
    Some(value?.split('#').next()?.trim().trim_matches(['"', '\'']))
}
