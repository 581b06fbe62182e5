//! What `archdoc site` takes from a `book.toml`.
//!
//! Invariant: nothing that names a program, a file to load or another host is passed on to mdBook.

use std::path::Path;

use anyhow::{Context, Result, bail};
use mdbook_driver::config::{Config, HtmlConfig};
use toml::{Table, Value};

use crate::host::root::Root;
use crate::model::path::{self, RepoPath};
use crate::render::book_files::{CONFIG_FILE, DOCS_FOLDER, SUMMARY_FILE};
use crate::render::publish::Repository;

const TAKEN_FROM_HTML: &str = "default-theme preferred-dark-theme smart-punctuation admonitions fold no-section-label \
    print code site-url cname git-repository-url sidebar-header-nav hash-files";
/// A sidebar of more pages starts folded.
const MOST_PAGES_UNFOLDED: usize = 40;
/// One page of more chapters is of no use, and takes as long to build as all the others.
const MOST_PAGES_PRINTED: usize = 200;

#[derive(Default)]
pub struct Settings {
    /// The folder of `SUMMARY.md`, if there is one.
    pub source: Option<RepoPath>,
    pub takes_unlisted: bool,
    /// The keys that only mdBook itself follows.
    pub ignored: Vec<String>,
    book: Config,
    html: Table,
}

impl Settings {
    /// From the `book.toml` in the root or in the docs. Without one, the defaults.
    pub fn read(root: &Root) -> Result<Self> {
        let mut settings = Self { takes_unlisted: true, ..Self::default() };
        let mut source = RepoPath::new(DOCS_FOLDER);
        for folder in ["", DOCS_FOLDER] {
            let file = path::child(folder, CONFIG_FILE);
            let Some(text) = root.read_text(&file)? else { continue };
            let config: Config = toml::from_str(&text).with_context(|| format!("cannot read {file}"))?;
            let written = config.book.src.to_string_lossy();
            source = path::join(folder, &written).with_context(|| format!("{file}: `src` lies outside the project"))?;
            settings.take(config).with_context(|| format!("cannot read {file}"))?;
            break;
        }
        settings.source = root.read_bytes(&path::child(&source, SUMMARY_FILE))?.map(|_| source);
        Ok(settings)
    }

    /// Whether docs that `SUMMARY.md` does not list are added to the book.
    pub fn takes_unlisted(config: &Config) -> Result<bool> {
        Ok(config.get("preprocessor.archdoc.unlisted-docs")?.unwrap_or(true))
    }

    pub(super) fn config(&self, title: &str, pages: usize) -> Result<Config> {
        let mut config = Config::default();
        config.book = self.book.book.clone();
        config.book.src = DOCS_FOLDER.into();
        config.book.title.get_or_insert_with(|| title.to_owned());
        config.build.use_default_preprocessors = false;
        let (level, prints) = (u8::from(pages <= MOST_PAGES_UNFOLDED), pages <= MOST_PAGES_PRINTED);
        let mut html = toml::toml! {
            no-section-label = true
            smart-punctuation = false
            definition-lists = false
            fold = { enable = true, level = level }
            print = { enable = prints }
            playground = { runnable = false }
            search = { use-boolean-and = true }
        };
        html.extend(self.html.clone());
        // The page for a missing address finds its styles only if it knows where the site is.
        if !html.contains_key("site-url") {
            html.insert("input-404".to_owned(), "".into());
        }
        config.set("output.html", html)?;
        Ok(config)
    }

    fn take(&mut self, config: Config) -> Result<()> {
        self.takes_unlisted = Self::takes_unlisted(&config)?;
        config.get::<HtmlConfig>("output.html")?;
        for (key, value) in config.get::<Table>("output.html")?.unwrap_or_default() {
            match (key.as_str(), value.as_str()) {
                ("git-repository-url", Some(url)) => {
                    drop(self.html.insert(key, Repository::without_credentials(url).into()))
                }
                ("playground" | "definition-lists", _) => {}
                _ if TAKEN_FROM_HTML.split_whitespace().any(|taken| taken == key) => drop(self.html.insert(key, value)),
                _ => self.ignored.push(format!("output.html.{key}")),
            }
        }
        let preprocessors = config.preprocessors::<Value>()?.into_keys().map(|name| format!("preprocessor.{name}"));
        let outputs = config.outputs::<Value>()?.into_keys().map(|name| format!("output.{name}"));
        let built_in = ["preprocessor.archdoc", "preprocessor.links", "preprocessor.index", "output.html"];
        self.ignored.extend(preprocessors.chain(outputs).filter(|key| !built_in.contains(&key.as_str())));
        self.book = config;
        Ok(())
    }
}

/// The project's name for the source folder of a book that mdBook builds. mdBook copies all that the folder holds
/// or links to, so this fails if that would publish the repository, secrets or something from outside.
pub fn refuse_exposure(root: &Root, folder: &Path) -> Result<RepoPath> {
    let source = root.relative(Root::at(folder)?.directory()).filter(|source| !source.is_empty());
    let source =
        source.context("mdBook publishes all that lies in `src`; set it to a folder of the project, such as `docs`")?;
    for entry in walkdir::WalkDir::new(root.directory().join(source.as_str())).sort_by_file_name() {
        let entry = entry?;
        let file = root.relative(entry.path()).unwrap_or_default();
        let real = if entry.path_is_symlink() {
            root.locate(&file).ok().and_then(|real| root.relative(&real))
        } else {
            Some(file.clone())
        };
        let is_secret = |name: &str| name == ".git" || name == ".env" || name.starts_with(".env.");
        // A link to a folder above would bring the whole project in.
        let is_safe =
            |real: &RepoPath| !is_secret(path::file_name(real)) && (*real == file || !path::is_within(&source, real));
        if !real.as_ref().is_some_and(is_safe) {
            bail!("mdBook would publish what {file} holds; move it out of {source}, or build with `archdoc site`");
        }
    }
    Ok(source)
}
