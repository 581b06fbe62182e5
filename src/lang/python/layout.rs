//! Where absolute imports start. No file states Python's search path, so it is read from the project's shape.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::lang::Sources;
use crate::lang::python::manifests::{self, Manifest, normalized};
use crate::lang::python::modules::Modules;
use crate::model::language::Language;
use crate::model::path;
use crate::model::tree::{self, FileId, Unreadable};

/// A package that holds one of these is often run from inside, as if it were a plain folder.
const ENTRY_SCRIPTS: [&str; 4] = ["main", "app", "manage", "lambda_function"];

pub struct Layout<'a> {
    pub modules: Modules<'a>,
    /// The roots that belong to a folder: a project's own, its `src`, and those that its manifest names.
    roots_of_folder: FxHashMap<&'a str, Vec<Root<'a>>>,
    /// The roots that any file may import from, by the top-level names that they hold. Sorted.
    shared: FxHashMap<String, Vec<Root<'a>>>,
    /// The distributions that are built here, and those that are required and are not.
    own: FxHashSet<String>,
    required: BTreeSet<String>,
    broken: FxHashMap<&'a str, (FileId, Unreadable)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Root<'a> {
    pub folder: &'a str,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// `src` or the like: all below it is importable.
    Source,
    /// A project's own folder.
    Project,
    /// A folder that may be on the search path, such as a script's own.
    Guess,
}

impl<'a> Layout<'a> {
    pub fn read(sources: &'a Sources<'a>, files: &[FileId]) -> Self {
        let mut layout = Self {
            modules: Modules::new(sources, files),
            roots_of_folder: FxHashMap::default(),
            shared: FxHashMap::default(),
            own: FxHashSet::default(),
            required: BTreeSet::new(),
            broken: FxHashMap::default(),
        };
        let readers: Vec<_> = sources
            .files()
            .filter_map(|(file, location)| Some((file, location.as_str(), manifests::reader(location)?)))
            // Inside a package, `setup.py` is a module like any other.
            .filter(|(_, location, _)| {
                !location.ends_with(".py") || !layout.modules.is_in_package(path::parent(location))
            })
            .collect();
        let read: Vec<_> =
            readers.par_iter().map(|(file, _, reader)| sources.tree.with_text(*file, reader).flatten()).collect();
        for ((file, location, _), manifest) in readers.into_iter().zip(read) {
            let is_project = Language::of_manifest(path::file_name(location)).is_some();
            match manifest {
                Ok(manifest) => layout.add_manifest(sources, path::parent(location), manifest, is_project),
                Err(problem) if is_project => drop(layout.broken.insert(path::parent(location), (file, problem))),
                Err(_) => {}
            }
        }
        layout.required.retain(|name| !layout.own.contains(name));
        layout.add_root("", "", Kind::Project);
        let plain: Vec<&str> =
            layout.modules.names().filter(|(_, name)| *name == "src").map(|(folder, _)| folder).collect();
        for owner in plain {
            if let Some(src) =
                sources.tree.folder(&path::child(owner, "src")).filter(|_| !layout.modules.is_in_package(owner))
            {
                layout.add_root(owner, src, Kind::Source);
            }
        }
        layout.roots_of_folder.values_mut().for_each(|roots| roots.sort_by_key(|root| (root.kind, root.folder)));
        layout.share_roots();
        layout
    }

    /// The roots of a file in `folder`, in the order in which they are searched.
    pub fn roots_near(&self, folder: &'a str) -> Vec<Root<'a>> {
        let owned = |folder| self.roots_of_folder.get(folder).into_iter().flatten().copied();
        let is_root = |folder| owned(folder).any(|root| root.folder == folder);
        // Between a file and its source root, folders are packages even without an `__init__.py`.
        let holds_file = |root: &Root<'_>| root.kind == Kind::Source && path::is_within(folder, root.folder);
        let mut source = path::upward(folder).flat_map(owned).find(holds_file);
        source.take_if(|root| path::upward(folder).take_while(|above| *above != root.folder).any(is_root));
        let (mut roots, mut last_resorts) = (Vec::new(), Vec::new());
        for above in path::upward(folder) {
            roots.extend(owned(above));
            let is_plain = !self.modules.is_in_package(above);
            let guess = Root { folder: above, kind: Kind::Guess };
            if is_root(above) {
                continue;
            } else if is_plain && source.is_none_or(|root| !path::is_within(above, root.folder)) {
                roots.push(guess);
            } else if (is_plain && above == folder) || self.is_run_from_inside(above) {
                last_resorts.push(guess);
            }
        }
        roots.append(&mut last_resorts);
        roots
    }

    /// The roots anywhere in the repository that hold `name`, those nearest to `folder` first.
    pub fn roots_with(&self, name: &str, folder: &str) -> impl Iterator<Item = Root<'a>> {
        let roots = self.shared.get(name).map_or(&[][..], Vec::as_slice);
        // Each step outward adds the roots on both sides of those already seen.
        let mut seen: Option<std::ops::Range<usize>> = None;
        let rings = path::upward(folder).take_while(|_| !roots.is_empty());
        rings.flat_map(move |above| {
            let range = tree::range_below(roots, above, |root| root.folder);
            let inner = seen.replace(range.clone()).unwrap_or(range.end..range.end);
            roots[range.start..inner.start].iter().chain(&roots[inner.end..range.end]).copied()
        })
    }

    /// Whether a manifest requires a distribution of this name that is not built here.
    pub fn is_required(&self, name: &str) -> bool {
        self.required.contains(&name.to_ascii_lowercase())
    }

    /// Whether one that is required may add to the namespace `name`, as `acme-auth` does to `acme`.
    pub fn is_extended(&self, name: &str) -> bool {
        let prefix = name.to_ascii_lowercase() + "_";
        self.required.range(prefix.clone()..).next().is_some_and(|required| required.starts_with(&prefix))
    }

    /// The broken manifest of the project that `folder` is in.
    pub fn problem(&self, folder: &str) -> Option<&(FileId, Unreadable)> {
        let mut folders = path::upward(folder).take_while(|_| !self.broken.is_empty());
        folders.find_map(|folder| self.broken.get(folder))
    }

    fn is_run_from_inside(&self, package: &str) -> bool {
        !self.modules.is_in_package(path::parent(package))
            && ENTRY_SCRIPTS.iter().any(|script| self.modules.has(package, script))
            && !self.own.contains(&normalized(path::file_name(package)))
    }

    fn add_manifest(&mut self, sources: &'a Sources<'a>, folder: &'a str, manifest: Manifest, is_project: bool) {
        let from_elsewhere = manifest.dependencies.iter().filter(|dependency| !dependency.contains("file:"));
        self.required.extend(from_elsewhere.map(|dependency| normalized(dependency)));
        if !is_project {
            // A service may have nothing but a list of requirements.
            if !self.modules.is_in_package(path::parent(folder)) {
                self.add_root(folder, folder, Kind::Project);
            }
            return;
        }
        self.own.insert(normalized(manifest.name.as_deref().unwrap_or(path::file_name(folder))));
        self.add_root(folder, folder, Kind::Project);
        let existing = |written: &str| sources.tree.folder(&path::join(folder, written)?).map(|found| found.as_str());
        for root in manifest.roots.iter().filter_map(|root| existing(root)).filter(|root| *root != folder) {
            self.add_root(folder, root, Kind::Source);
        }
        for (name, written) in manifest.renamed {
            if let Some(package) = existing(&written) {
                self.modules.rename(folder, name, package);
            }
        }
    }

    fn add_root(&mut self, owner: &'a str, folder: &'a str, kind: Kind) {
        // With an `__init__.py`, it may as well be imported from outside.
        let kind = if self.modules.package_file(folder).is_some() { Kind::Guess } else { kind };
        let roots = self.roots_of_folder.entry(owner).or_default();
        if roots.iter().all(|root| root.folder != folder) {
            roots.push(Root { folder, kind });
        }
    }

    /// Every project may be installed beside the others, and so may a package in a folder such as `libs`.
    fn share_roots(&mut self) {
        let mut kinds = BTreeMap::new();
        for root in self.roots_of_folder.values().flatten().filter(|root| root.kind != Kind::Guess) {
            kinds.entry(root.folder).and_modify(|kind: &mut Kind| *kind = root.kind.min(*kind)).or_insert(root.kind);
        }
        let is_loose = |folder: &&str| {
            let nearest = path::ancestors(folder).take(2).find_map(|above| Some((above, *kinds.get(above)?)));
            let name = normalized(path::file_name(folder));
            let is_namespace = || self.own.iter().any(|own| own.split('_').next() == Some(&name));
            !kinds.contains_key(folder)
                && !self.modules.is_in_package(folder)
                && nearest.is_some_and(|(above, kind)| {
                    kind == Kind::Project && (above.is_empty() || above == path::parent(folder))
                })
                && !is_namespace()
        };
        let parents: FxHashSet<&str> = self.modules.packages().map(path::parent).collect();
        let loose: FxHashSet<&str> = parents.into_iter().filter(is_loose).collect();
        for (folder, name) in self.modules.names() {
            let is_package = || self.modules.package_file(&path::child(folder, name)).is_some();
            let kind =
                kinds.get(folder).copied().or_else(|| (loose.contains(folder) && is_package()).then_some(Kind::Guess));
            if let Some(kind) = kind.filter(|_| !super::is_in_tests(folder)) {
                self.shared.entry(name.to_owned()).or_default().push(Root { folder, kind });
            }
        }
        self.shared.values_mut().for_each(|roots| roots.sort_unstable());
    }
}
