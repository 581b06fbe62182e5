//! What every command starts from: the project's folder, config and files.

use anyhow::{Context, Result, bail};

use crate::adr::Log;
use crate::config::{self, Config};
use crate::host::root::Root;
use crate::host::{console, walk};
use crate::lang::{self, ScanOptions};
use crate::model::graph::Graph;
use crate::model::path;
use crate::model::tree::{FileId, Tree};
use crate::render::templates::Templates;

pub struct Project {
    pub root: Root,
    pub config: Config,
    /// There is an `archdoc.yaml`. Without one, `config` holds the defaults.
    pub is_configured: bool,
    pub tree: Tree,
}

impl Project {
    /// For commands that work without a config. `root` comes from [`Root::find`].
    pub fn open(root: Root) -> Result<Self> {
        let text = root.read_text(config::FILE_NAME)?;
        let misnamed = ["archdoc.yml", ".archdoc.yaml", ".archdoc.yml"]
            .into_iter()
            .find(|name| root.directory().join(name).is_file());
        if let (None, Some(name)) = (&text, misnamed) {
            bail!("{name} is not read; rename it to {}", config::FILE_NAME);
        }
        let config = Config::parse(text.as_deref().unwrap_or_default())?;
        console::progress("Listing files");
        Ok(Self { tree: walk::walk(&root)?, root, config, is_configured: text.is_some() })
    }

    pub fn open_configured(root: Root) -> Result<Self> {
        let project = Self::open(root)?;
        if !project.is_configured {
            bail!("there is no {} here or in a folder above; `archdoc init` writes one", config::FILE_NAME);
        }
        Ok(project)
    }

    pub fn graph(&self, with_tests: bool) -> Graph {
        self.graph_watched(with_tests, &|_, _| {})
    }

    /// Shows `watcher` the text of each source file as it is read.
    pub fn graph_watched(&self, with_tests: bool, watcher: &(dyn Fn(FileId, &str) + Sync)) -> Graph {
        console::progress("Reading imports");
        // On a thread of the pool, which has the large stack.
        rayon::scope(|_| lang::scan(&self.tree, &self.config, ScanOptions { with_tests, watcher }))
    }

    pub fn log(&self) -> Result<Log> {
        Log::read(&self.tree, &self.config)
    }

    pub fn templates(&self) -> Result<Templates> {
        let mut templates = Templates::default();
        let Some(folder) = &self.config.templates else {
            return Ok(templates);
        };
        let Some(real) = self.tree.folder(folder.as_str()) else {
            if self
                .root
                .locate(folder.as_str())
                .and_then(std::fs::read_dir)
                .is_ok_and(|mut entries| entries.next().is_none())
            {
                return Ok(templates);
            }
            return Err(self
                .config
                .error_at("templates", format!("there is no folder `{folder}` with templates"))
                .into());
        };
        for (file, file_path) in self.tree.files_below(real) {
            let text = self.tree.text(file).with_context(|| format!("cannot read {file_path}"))?;
            let name = path::below(file_path, real).unwrap_or_default();
            templates.add_own(name.strip_suffix(".tera").unwrap_or(name), file_path.clone(), &text)?;
        }
        Ok(templates)
    }
}
