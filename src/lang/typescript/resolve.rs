//! From a specifier to what it means.
//!
//! Invariant: only the tree is asked, so nothing that is installed or built changes an answer.
//! A specifier that is no file is still answered: as a package, an absent path, or unresolved.

use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use super::entry_points::EntryPoints;
use super::extract::{Form, Written};
use super::outside::{self, FRAMEWORKS};
use super::packages::{Named, Package, Packages};
use super::tsconfig::{Tsconfig, Tsconfigs};
use super::{probe, subpaths};
use crate::lang::Sources;
use crate::model::import::Target;
use crate::model::language::Language;
use crate::model::path::{self, RepoPath};
use crate::model::tree::{FileId, Tree};

/// React Native's bundler tries these before a file's extension.
const PLATFORM_SUFFIXES: [&str; 4] = [".ios", ".android", ".native", ".web"];

pub struct Resolver<'a> {
    sources: &'a Sources<'a>,
    packages: Packages<'a>,
    tsconfigs: Tsconfigs<'a>,
    /// For each package's folder, the projects directly in it.
    projects_beside: FxHashMap<&'a str, OnceLock<Vec<FileId>>>,
    /// What a package's manifest, a subpath and `is_require` came to. Finding that out may list folders.
    entry_points: Mutex<FxHashMap<Entry, Vec<Target>>>,
}

type Entry = (FileId, String, bool);

/// The resolver as one file sees it.
pub struct Importer<'r> {
    resolver: &'r Resolver<'r>,
    tree: &'r Tree,
    path: &'r str,
    tsconfig: Option<&'r Tsconfig>,
    has_platforms: bool,
}

/// What looking in some places gave.
enum Lookup {
    Found(Vec<Target>),
    /// The first place that was tried, if there was any.
    Missed(Option<RepoPath>),
}

impl<'a> Resolver<'a> {
    pub fn new(sources: &'a Sources<'a>) -> Self {
        let packages = Packages::read(sources);
        let projects_beside = packages.folders().map(|folder| (folder, OnceLock::new())).collect();
        Self { sources, packages, tsconfigs: Tsconfigs::new(sources), projects_beside, entry_points: Mutex::default() }
    }

    /// Also reports the broken manifests on which the file's imports depend.
    pub fn importer(&self, file: FileId) -> Importer<'_> {
        let path = self.sources.tree.path(file);
        let mut has_platforms = false;
        for package in self.packages.above(path) {
            package.problem.iter().for_each(|problem| self.sources.report(package.file, problem.clone()));
            has_platforms |= package.dependency("react-native").is_some();
        }
        let tsconfig = self.tsconfigs.governing(&self.packages, path);
        Importer { resolver: self, tree: self.sources.tree, path, tsconfig, has_platforms }
    }

    fn entry_point(&self, package: &Package<'_>, subpath: &str, is_require: bool) -> Vec<Target> {
        let known = || self.entry_points.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (package.file, subpath.to_owned(), is_require);
        if let Some(targets) = known().get(&key) {
            return targets.clone();
        }
        // Without `exports`, a subfolder's own package.json says where its name leads.
        let inner = path::join(package.folder, subpath)
            .filter(|_| !subpath.is_empty() && package.manifest.get("exports").is_none());
        let inner =
            inner.and_then(|folder| self.with_entry_points(self.packages.at(&folder)?, |entry| entry.resolve_folder()));
        let targets =
            inner.unwrap_or_else(|| self.with_entry_points(package, |entry| entry.resolve(subpath, is_require)));
        known().insert(key, targets.clone());
        targets
    }

    fn with_entry_points<T>(&self, package: &Package<'_>, visit: impl FnOnce(EntryPoints<'_>) -> T) -> T {
        let tree = self.sources.tree;
        package.problem.iter().for_each(|problem| self.sources.report(package.file, problem.clone()));
        let files = self.projects_beside[package.folder].get_or_init(|| {
            let projects =
                tree.files_in(package.folder).filter(|(_, path)| path::file_name(path).starts_with("tsconfig"));
            projects.map(|(file, _)| file).collect()
        });
        let projects: Vec<&Tsconfig> =
            files.iter().filter_map(|&file| self.tsconfigs.get(&self.packages, file)).collect();
        visit(EntryPoints { tree, package, projects: &projects })
    }
}

impl Importer<'_> {
    /// One target for each platform. `source` is the specifier's text in the file.
    pub fn resolve(&self, written: &Written, source: &str) -> Vec<Target> {
        let specifier = without_decoration(&written.specifier);
        let unresolved = || vec![Target::Unresolved(written.specifier.clone())];
        match written.form {
            Form::Import | Form::Require => {
                self.module(specifier, written.form == Form::Require).unwrap_or_else(unresolved)
            }
            Form::ReferencePath => self.relative(specifier).unwrap_or_else(unresolved),
            // These name packages of global types, such as `node`, which are no dependency of the code.
            Form::ReferenceTypes => {
                let mut targets = self.module(specifier, false).unwrap_or_default();
                targets.retain(|target| !matches!(target, Target::External(_)));
                targets
            }
            Form::Computed => self.computed(specifier, source).into_iter().collect(),
        }
    }

    /// `start` is the part before the first variable. If it names a package in full, the rest does not matter.
    fn computed(&self, start: &str, source: &str) -> Option<Target> {
        let (folder, _) = start.rsplit_once('/')?;
        if folder.is_empty() || outside::with_scheme(start).is_some() {
            return None;
        }
        match self.module(&format!("{folder}/-"), false).and_then(|mut targets| targets.pop()) {
            Some(Target::External(external)) => {
                (external.package_length <= folder.len()).then(|| outside::third_party(external.package()))
            }
            _ => Some(Target::Unresolved(source.trim_matches('`').split_whitespace().collect::<Vec<_>>().join(" "))),
        }
    }

    fn module(&self, specifier: &str, is_require: bool) -> Option<Vec<Target>> {
        if outside::is_relative(specifier) {
            return self.relative(specifier);
        }
        let mut missed = None;
        for lookup in [Self::by_config_alias, Self::by_paths, Self::by_base_url] {
            match lookup(self, specifier) {
                Lookup::Found(targets) => return Some(targets),
                Lookup::Missed(path) => missed = missed.or(path),
            }
        }
        // Teams call their own packages `domain` and `events`, and bundlers follow them.
        let is_own = || self.resolver.packages.is_declared_local(self.path, outside::split_package(specifier).0);
        if let Some(target) =
            outside::with_scheme(specifier).or_else(|| outside::standard(specifier).filter(|_| !is_own()))
        {
            return Some(vec![target]);
        }
        if let Some(targets) =
            self.by_package_imports(specifier, is_require).or_else(|| self.package(specifier, is_require))
        {
            return Some(targets);
        }
        match self.by_framework(specifier) {
            Lookup::Found(targets) => return Some(targets),
            Lookup::Missed(path) => missed = missed.or(path),
        }
        if let Some(rest) = specifier.strip_prefix('/') {
            return self.served(rest);
        }
        match missed.or_else(|| self.own_path(specifier)) {
            Some(path) => Some(vec![Target::Absent(path)]),
            None => outside::is_package_name(outside::split_package(specifier).0)
                .then(|| vec![outside::third_party(specifier)]),
        }
    }

    fn relative(&self, specifier: &str) -> Option<Vec<Target>> {
        if let Some(target) = outside::installed(specifier) {
            return Some(vec![target]);
        }
        let path = path::join(path::parent(self.path), specifier)?;
        let names_folder = matches!(path::file_name(specifier), "" | "." | "..");
        let found = self.at(&path, names_folder).or_else(|| {
            let roots = &self.tsconfig?.root_dirs;
            let rest = roots.iter().filter_map(|root| path::below(&path, root)).min_by_key(|rest| rest.len())?;
            roots.iter().find_map(|root| self.at(&path::join(root, rest)?, names_folder))
        });
        Some(found.unwrap_or_else(|| vec![outside::route_types(specifier).unwrap_or(Target::Absent(path))]))
    }

    /// The module at a path of the project.
    fn at(&self, path: &str, names_folder: bool) -> Option<Vec<Target>> {
        let as_file =
            |probe: fn(&Tree, &str) -> Option<FileId>| if names_folder { None } else { probe(self.tree, path) };
        let file = as_file(probe::file);
        if let (None, Some(package)) = (file, self.resolver.packages.at(path)) {
            return self.resolver.with_entry_points(package, |entry| entry.resolve_folder());
        }
        let file = file.or_else(|| probe::index(self.tree, path)).or_else(|| as_file(probe::other_file));
        let mut targets = Vec::from_iter(file.map(Target::File));
        targets
            .extend(probe::types_of_asset(self.tree, file.map_or(path, |file| self.tree.path(file))).map(Target::File));
        let suffixes = self.tsconfig.iter().flat_map(|tsconfig| &tsconfig.module_suffixes).map(String::as_str);
        let platforms = PLATFORM_SUFFIXES.into_iter().filter(|_| self.has_platforms || file.is_none());
        for suffix in suffixes.chain(platforms) {
            let variant = probe::file(self.tree, &format!("{path}{suffix}"))
                .or_else(|| probe::file(self.tree, &path::child(path, &format!("index{suffix}"))));
            targets.extend(variant.map(Target::File).filter(|variant| !targets.contains(variant)));
        }
        (!targets.is_empty()).then_some(targets)
    }

    fn first_of(&self, paths: impl IntoIterator<Item = RepoPath>) -> Lookup {
        let mut first = None;
        for path in paths.into_iter().filter(|path| outside::installed(path).is_none()) {
            if let Some(targets) = self.at(&path, false) {
                return Lookup::Found(targets);
            }
            first = first.or(Some(path));
        }
        Lookup::Missed(first)
    }

    /// The longest prefix wins. It covers whole segments, and may be written `@`, `@/` or `@/*`.
    fn by_config_alias(&self, specifier: &str) -> Lookup {
        let aliases = self.resolver.sources.config.aliases.iter().filter_map(|(prefix, folders)| {
            Some((path::below(specifier, prefix.trim_end_matches('*').trim_end_matches('/'))?, folders))
        });
        let Some((rest, folders)) = aliases.min_by_key(|(rest, _)| rest.len()) else { return Lookup::Missed(None) };
        // Where several apps use one prefix, each means the folder nearest to it.
        let mut folders: Vec<&str> = folders.iter().map(|folder| folder.base()).collect();
        let home = self.resolver.packages.above(self.path).next().map_or("", |package| package.folder);
        folders.sort_by_key(|folder| !path::is_within(folder, home));
        self.first_of(folders.into_iter().filter_map(|folder| path::join(folder, rest)))
    }

    fn by_paths(&self, specifier: &str) -> Lookup {
        let Some(found) = self.tsconfig.and_then(|tsconfig| tsconfig.paths.find(specifier)) else {
            return Lookup::Missed(None);
        };
        let paths = found.value.iter().filter_map(|target| path::join("", &target.replacen('*', found.star, 1)));
        let lookup = self.first_of(paths);
        if matches!(found.key, "*" | "@*") { self.beside_packages(found.star, lookup) } else { lookup }
    }

    fn by_base_url(&self, specifier: &str) -> Lookup {
        let path = self.tsconfig.and_then(|tsconfig| path::join(tsconfig.base_url.as_deref()?, specifier));
        self.beside_packages(specifier, self.first_of(path))
    }

    /// Tempers a lookup that the name of any package goes through too.
    fn beside_packages(&self, name: &str, lookup: Lookup) -> Lookup {
        // `firebase` is not firebase.json, and `redis` in redis.ts is not that file.
        let is_lookalike =
            |file: &str| file == self.path || (Language::of(file).is_none() && !name.contains(['/', '.']));
        match lookup {
            Lookup::Found(targets) if matches!(targets[0], Target::File(file) if is_lookalike(self.tree.path(file))) => {
                Lookup::Missed(None)
            }
            // A miss says nothing unless the first folder of the name is there.
            Lookup::Missed(path) => Lookup::Missed(path.filter(|path| {
                let folder = name.split_once('/').and_then(|(_, rest)| path.strip_suffix(rest)?.strip_suffix('/'));
                folder.is_some_and(|folder| self.tree.folder(folder).is_some())
            })),
            found => found,
        }
    }

    fn by_package_imports(&self, specifier: &str, is_require: bool) -> Option<Vec<Target>> {
        let packages = self.resolver.packages.above(self.path).take_while(|_| specifier.starts_with('#'));
        let mut declaring = packages.filter_map(|package| Some((package, package.manifest["imports"].as_object()?)));
        let (package, imports) = declaring.next()?;
        let (paths, names): (Vec<String>, Vec<String>) = subpaths::mapped(imports, specifier, is_require)
            .into_iter()
            .partition(|target| outside::is_relative(target));
        let files = self.resolver.with_entry_points(package, |entry| entry.files(&paths));
        let mut targets: Vec<Target> = files.into_iter().map(Target::File).collect();
        if targets.is_empty() {
            targets.extend(paths.first().and_then(|target| path::join(package.folder, target)).map(Target::Absent));
        }
        for name in names {
            let of_runtime =
                outside::with_scheme(&name).or_else(|| outside::standard(&name)).map(|target| vec![target]);
            targets.extend(
                of_runtime
                    .or_else(|| self.package(&name, is_require))
                    .unwrap_or_else(|| vec![outside::third_party(&name)]),
            );
        }
        (!targets.is_empty()).then_some(targets)
    }

    /// `None` if no manifest knows the name.
    fn package(&self, specifier: &str, is_require: bool) -> Option<Vec<Target>> {
        let (name, subpath) = outside::split_package(specifier);
        Some(match self.resolver.packages.named(self.path, name) {
            Named::Local(package) => self.resolver.entry_point(package, subpath, is_require),
            Named::Folder(folder) => {
                let path = path::join(&folder, subpath)?;
                let installed = outside::installed(&path).map(|target| vec![target]);
                installed.or_else(|| self.at(&path, false)).unwrap_or_else(|| vec![Target::Absent(path)])
            }
            Named::Missing => vec![Target::Unresolved(specifier.to_owned())],
            Named::Declared => vec![outside::third_party(specifier)],
            Named::Undeclared => return None,
        })
    }

    fn by_framework(&self, specifier: &str) -> Lookup {
        let above = || self.resolver.packages.above(self.path);
        let is_declared = |name: &&str| {
            above().any(|package| package.dependency(name).is_some() || package.text("name") == Some(name))
        };
        for framework in FRAMEWORKS.iter().filter(|framework| framework.packages.iter().any(is_declared)) {
            for (prefix, folders) in framework.aliases {
                let Some(rest) = path::below(specifier, prefix) else { continue };
                let homes = path::ancestors(self.path).filter(|folder| {
                    let has_config = |name: &&str| probe::file(self.tree, &path::child(folder, name)).is_some();
                    self.resolver.packages.at(folder).is_some()
                        || ["svelte.config", "nuxt.config"].iter().any(has_config)
                });
                let roots = homes.flat_map(|home| folders.iter().filter_map(move |folder| path::join(home, folder)));
                return self.first_of(
                    roots.filter(|root| self.tree.folder(root).is_some()).filter_map(|root| path::join(&root, rest)),
                );
            }
            if framework.virtual_prefixes.iter().any(|prefix| specifier.starts_with(prefix)) {
                return Lookup::Found(vec![outside::third_party(specifier)]);
            }
        }
        Lookup::Missed(None)
    }

    /// `/src/main.ts`, as a development server would find it.
    fn served(&self, rest: &str) -> Option<Vec<Target>> {
        if let Some(target) = outside::installed(rest) {
            return Some(vec![target]);
        }
        let roots = self.resolver.packages.above(self.path).map(|package| package.folder).chain([""]);
        let mut folders =
            roots.flat_map(|root| [root.to_owned(), path::child(root, "public"), path::child(root, "static")]);
        folders.find_map(|folder| self.at(&path::join(&folder, rest)?, false))
    }

    /// The path of the importer's own package that an undeclared name spells. No setting makes it resolve.
    fn own_path(&self, specifier: &str) -> Option<RepoPath> {
        let home = self.resolver.packages.above(self.path).next().map_or("", |package| package.folder);
        let rest = Some(specifier.trim_start_matches('@')).filter(|rest| rest.contains('/'))?;
        let is_there = |path: &RepoPath| {
            probe::module(self.tree, path).is_some_and(|file| self.tree.path(file).as_str() != self.path)
        };
        let found =
            [home, &path::child(home, "src")].into_iter().filter_map(|root| path::join(root, rest)).find(is_there);
        found.or_else(|| path::join(home, specifier).filter(|_| specifier.starts_with("src/")))
    }
}

/// Without webpack's loaders before it, and a query or fragment after it.
fn without_decoration(specifier: &str) -> &str {
    let specifier = specifier.rsplit('!').next().unwrap_or(specifier);
    let specifier = specifier.split('?').next().unwrap_or(specifier);
    specifier
        .rsplit_once('#')
        .filter(|(path, fragment)| !path::extension(path).is_empty() && !fragment.contains(['/', '.']))
        .map_or(specifier, |(path, _)| path)
}
