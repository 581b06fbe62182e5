//! The modules and packages in each folder, and how far a dotted name leads among them.

use std::borrow::Cow;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::lang::Sources;
use crate::model::path;
use crate::model::tree::{FileId, Tree};

/// What a module can be made from, best first. The last ones are compiled.
const EXTENSIONS: [&str; 5] = ["py", "pyi", "pyx", "c", "cpp"];

pub struct Modules<'a> {
    tree: &'a Tree,
    /// By folder and name. Only folders with Python code in or below them are here.
    entries: FxHashMap<&'a str, FxHashMap<Cow<'a, str>, Entry<'a>>>,
    packages: FxHashMap<&'a str, Package>,
    /// Folders that a manifest makes importable under a name of several parts.
    dotted: Vec<(Vec<String>, &'a str)>,
}

#[derive(Default)]
struct Entry<'a> {
    module: Option<FileId>,
    folder: Option<&'a str>,
}

/// A folder with an `__init__.py`.
struct Package {
    file: FileId,
    is_open: OnceLock<bool>,
}

/// Where a dotted name leads from a folder.
#[derive(Clone, Copy, Debug)]
pub struct Walk<'a> {
    /// The last folder on the way.
    pub folder: &'a str,
    /// How many parts of the name were found.
    pub matched: usize,
    /// The file that ended the walk. Parts after it are its attributes.
    pub module: Option<FileId>,
}

impl<'a> Modules<'a> {
    pub fn new(sources: &Sources<'a>, files: &[FileId]) -> Self {
        let tree = sources.tree;
        let mut all = Self { tree, entries: FxHashMap::default(), packages: FxHashMap::default(), dotted: Vec::new() };
        // `a.py` sorts before `a.pyi`, so the stub is used only when it stands alone.
        for &file in files {
            let location = tree.path(file).as_str();
            match (path::parent(location), path::stem(location)) {
                (folder, "__init__") => {
                    _ = all.packages.entry(folder).or_insert(Package { file, is_open: OnceLock::new() })
                }
                (folder, name) => _ = all.entry(folder, name.into()).module.get_or_insert(file),
            }
            for folder in path::ancestors(location).filter(|folder| !folder.is_empty()) {
                if all.entry(path::parent(folder), path::file_name(folder).into()).folder.replace(folder).is_some() {
                    break;
                }
            }
        }
        all
    }

    /// Makes `folder` importable from `root` as `name`.
    pub fn rename(&mut self, root: &'a str, name: String, folder: &'a str) {
        match name.contains('.') {
            true => self.dotted.push((name.split('.').map(str::to_owned).collect(), folder)),
            false => self.entry(root, name.into()).folder = Some(folder),
        }
    }

    /// Every module and folder, as its parent folder and name, in no particular order.
    pub fn names(&self) -> impl Iterator<Item = (&'a str, &str)> {
        self.entries.iter().flat_map(|(folder, names)| names.keys().map(|name| (*folder, &**name)))
    }

    pub fn has(&self, folder: &str, name: &str) -> bool {
        self.entries.get(folder).is_some_and(|names| names.contains_key(name))
    }

    /// The folders with an `__init__.py`, in no particular order.
    pub fn packages(&self) -> impl Iterator<Item = &'a str> {
        self.packages.keys().copied()
    }

    pub fn package_file(&self, folder: &str) -> Option<FileId> {
        self.packages.get(folder).map(|package| package.file)
    }

    /// Whether `folder`, or one above it other than the project's root, has an `__init__.py`.
    pub fn is_in_package(&self, folder: &str) -> bool {
        path::upward(folder).any(|folder| !folder.is_empty() && self.packages.contains_key(folder))
    }

    pub fn walk(&self, start: &'a str, parts: &[&str]) -> Walk<'a> {
        let named = self.dotted.iter().filter(|(name, _)| parts.get(..name.len()).is_some_and(|first| name == first));
        let (folder, matched) =
            named.map(|(name, folder)| (*folder, name.len())).max_by_key(|named| named.1).unwrap_or((start, 0));
        let mut walk = Walk { folder, matched, module: None };
        for part in &parts[matched..] {
            if walk.module.is_some() || !self.step(&mut walk, part) {
                break;
            }
        }
        walk
    }

    /// Goes on to `name`, if that is there. A package wins over a module, and that over a plain folder.
    pub fn step(&self, walk: &mut Walk<'a>, name: &str) -> bool {
        match self.entries.get(walk.folder).and_then(|names| names.get(name)) {
            Some(Entry { folder: Some(folder), module }) if module.is_none() || self.packages.contains_key(folder) => {
                walk.folder = folder;
            }
            Some(entry) => walk.module = entry.module,
            None => return false,
        }
        walk.matched += 1;
        true
    }

    /// Whether the walk passed a package that cannot have parts in other places.
    pub fn is_closed(&self, walk: &Walk<'_>) -> bool {
        let entered = walk.matched - usize::from(walk.module.is_some());
        path::upward(walk.folder)
            .take(entered)
            .filter_map(|folder| self.packages.get(folder))
            .any(|package| !self.is_open(package))
    }

    /// The file for the module at `stem`, where that is compiled or lies behind a link.
    pub fn unlisted(&self, stem: &str) -> Option<FileId> {
        let files = EXTENSIONS.iter().map(|extension| format!("{stem}.{extension}"));
        std::iter::once(format!("{stem}/__init__.py")).chain(files).find_map(|file| self.tree.file(&file))
    }

    /// The `__init__.py` of `folder`, if it makes up a submodule `name` at run time, as `six` does with `moves`.
    pub fn provider(&self, folder: &str, name: &str) -> Option<FileId> {
        let provides =
            |text: &str| (text.contains("sys.modules[") || text.contains("sys.meta_path")) && text.contains(name);
        self.package_file(folder).filter(|&file| self.tree.with_text(file, provides) == Ok(true))
    }

    fn entry(&mut self, folder: &'a str, name: Cow<'a, str>) -> &mut Entry<'a> {
        self.entries.entry(folder).or_default().entry(name).or_default()
    }

    /// A namespace package of the old kind, or one whose `__init__` is only a stub.
    fn is_open(&self, package: &Package) -> bool {
        let extends_path = |text: &str| text.contains("extend_path(") || text.contains("declare_namespace(");
        *package.is_open.get_or_init(|| {
            self.tree.path(package.file).ends_with(".pyi")
                || self.tree.with_text(package.file, extends_path) == Ok(true)
        })
    }
}
