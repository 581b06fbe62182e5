//! Finds the package that an import path names, as the go command would with nothing downloaded.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::lang::Sources;
use crate::lang::go::manifests::{self, Manifest};
use crate::lang::go::standard;
use crate::model::import::{External, Origin, Target};
use crate::model::language::Language;
use crate::model::path::{self, RepoPath};
use crate::model::tree::{FileId, Unreadable};

pub struct Modules<'a> {
    sources: &'a Sources<'a>,
    /// By the folder of their go.mod.
    modules: FxHashMap<&'a str, Module>,
    /// One for each workspace, and for each module outside of one.
    builds: Vec<Build>,
    /// The folders of all modules with a given path. They stand in where a build does not mention the path,
    /// since go.work is often not committed.
    folders_of_path: FxHashMap<String, Vec<&'a str>>,
    packages: FxHashSet<&'a str>,
}

struct Module {
    manifest: Manifest,
    build: usize,
    /// A go.work names it.
    is_member: bool,
    /// Its go.mod or go.work, if that is broken.
    problem: Option<(FileId, Unreadable)>,
}

/// Where the code of each module path comes from: a folder of the project, or with `None` somewhere else.
type Build = FxHashMap<String, Option<RepoPath>>;

impl<'a> Modules<'a> {
    pub fn read(sources: &'a Sources<'a>, files: &[FileId]) -> Self {
        let importable = files.iter().map(|&file| sources.tree.path(file)).filter(|file| !file.ends_with("_test.go"));
        let mut all = Self {
            sources,
            modules: read_manifests(sources, "go.mod"),
            builds: Vec::new(),
            folders_of_path: FxHashMap::default(),
            packages: importable.map(|file| path::parent(file)).collect(),
        };
        let mut workspaces = read_manifests(sources, "go.work");
        let mut members = FxHashSet::default();
        for (&folder, workspace) in &mut workspaces {
            let used =
                workspace.manifest.uses.iter().filter_map(|used| sources.tree.folder(&path::join(folder, used)?));
            let used: Vec<&str> = used.map(RepoPath::as_str).collect();
            workspace.build = all.add_build(&used, Some((folder, &workspace.manifest)));
            members.extend(used.into_iter().map(|member| (folder, member)));
        }
        for (_, manifest) in sources.named("go.mod") {
            let folder = path::parent(manifest);
            let nearest = path::ancestors(manifest).find_map(|above| workspaces.get_key_value(above));
            let build = match nearest {
                Some((&above, workspace)) if members.contains(&(above, folder)) => workspace.build,
                _ => all.add_build(&[folder], None),
            };
            let is_candidate = !all.is_skipped(folder);
            let Some(module) = all.modules.get_mut(folder) else { continue };
            module.build = build;
            module.is_member = nearest.is_some_and(|(&above, _)| members.contains(&(above, folder)));
            module.problem = module.problem.take().or_else(|| nearest?.1.problem.clone());
            if let (Some(module_path), true) = (&module.manifest.module, is_candidate) {
                all.folders_of_path.entry(module_path.clone()).or_default().push(folder);
            }
        }
        all
    }

    /// Whether `./...` passes over `folder`.
    pub fn is_skipped(&self, folder: &str) -> bool {
        let is_ignored = |(home, module): (&str, &Module)| {
            let inside = path::below(folder, home).unwrap_or_default();
            module.manifest.ignores.iter().any(|ignored| match ignored.strip_prefix("./") {
                Some(ignored) => path::is_within(inside, ignored.trim_end_matches('/')),
                None => format!("/{inside}/").contains(&format!("/{}/", ignored.trim_end_matches('/'))),
            })
        };
        let member = self.module_of(folder).filter(|(_, module)| module.is_member);
        let inside = member.and_then(|(home, _)| path::below(folder, home)).unwrap_or(folder);
        folder.split('/').any(|name| name == "testdata")
            || inside.split('/').any(|name| name.starts_with(['_', '.']))
            || self.module_of(folder).is_some_and(is_ignored)
    }

    /// The broken go.mod or go.work that the code in `folder` is built with.
    pub fn problem(&self, folder: &str) -> Option<&(FileId, Unreadable)> {
        self.module_of(folder)?.1.problem.as_ref()
    }

    /// What `import` means in `folder`. An error says why there is no telling.
    pub fn resolve(&self, folder: &str, import: &str) -> Result<Target, String> {
        if import.starts_with('.') {
            return Ok(path::join(folder, import).map_or_else(
                || Target::Unresolved(import.to_owned()),
                |named| self.package(&named).unwrap_or(Target::Absent(named)),
            ));
        }
        let module = self.module_of(folder);
        let own_path = module.and_then(|(_, module)| module.manifest.module.as_deref());
        // The standard library's own module leaves its name out of import paths.
        if let (Some("std"), Some((home, _))) = (own_path, module)
            && let Some(package) = self.package(&path::child(home, import))
        {
            return Ok(package);
        }
        let is_toolchain = matches!(own_path, Some("std" | "cmd"));
        if standard::is_package(import) || (is_toolchain && import.starts_with("internal/")) {
            return Ok(external(import, import.len(), standard::origin(import)));
        }
        if let Some(target) = self.through_modules(folder, module.map(|(_, module)| &self.builds[module.build]), import)
        {
            return Ok(target);
        }
        if standard::may_be_package(import) {
            return Ok(external(import, import.len(), standard::origin(import)));
        }
        let lacks_module = own_path.is_none() && self.problem(folder).is_none();
        if lacks_module && let Some(package) = self.package_without_module(import) {
            return Err(format!(
                "no go.mod above it names a module, so there is no telling whether `{import}` is `{package}`"
            ));
        }
        let has_host = import.split('/').next().is_some_and(|first| first.contains('.'));
        Ok(match has_host {
            true => external(import, likely_module_length(import), Origin::ThirdParty),
            false => Target::Unresolved(import.to_owned()),
        })
    }

    /// The package, from any module of the project that has it. Failing that, the longest module path decides.
    fn through_modules(&self, folder: &str, build: Option<&Build>, import: &str) -> Option<Target> {
        let mut longest = None;
        for prefix in path::upward(import) {
            let home = match build.and_then(|build| build.get(prefix)) {
                Some(home) => home.as_deref(),
                None if self.folders_of_path.contains_key(prefix) => self.nearest_module(prefix, folder),
                None => continue,
            };
            let named = home.and_then(|home| path::join(home, path::below(import, prefix)?));
            if let Some(package) = named.as_ref().and_then(|named| self.package(named)) {
                // A nested module is no part of the one around it, and may have been required by version.
                let owner = named.as_ref().and_then(|named| self.module_of(named)).map(|(owner, _)| owner);
                if longest.is_none() || owner == home {
                    return Some(package);
                }
            }
            longest.get_or_insert((prefix, named));
        }
        Some(match longest? {
            (_, Some(named)) if !self.is_outside(&named) => Target::Absent(named),
            (prefix, _) => external(import, prefix.len(), Origin::ThirdParty),
        })
    }

    fn nearest_module(&self, module_path: &str, folder: &str) -> Option<&'a str> {
        let shared = |home: &&str| home.split('/').zip(folder.split('/')).take_while(|(a, b)| a == b).count();
        self.folders_of_path.get(module_path)?.iter().copied().rev().max_by_key(shared)
    }

    fn package(&self, named: &str) -> Option<Target> {
        let folder = self.sources.tree.folder(named)?;
        self.packages.contains(folder.as_str()).then(|| Target::Package(folder.clone()))
    }

    /// Whether `folder` lies in a submodule, in `vendor` or the like.
    fn is_outside(&self, folder: &str) -> bool {
        let first_file = self.sources.tree.files_below(folder).next();
        self.sources.tree.is_foreign(folder) || first_file.is_some_and(|(file, _)| !self.sources.in_scope(file))
    }

    /// A package in no module whose folder `import` ends with.
    fn package_without_module<'i>(&self, import: &'i str) -> Option<&'i str> {
        let mut endings =
            std::iter::once(import).chain(import.match_indices('/').map(|(slash, _)| &import[slash + 1..]));
        let has_module = |folder| self.module_of(folder).is_some_and(|(_, module)| module.manifest.module.is_some());
        endings.find(|&ending| self.packages.contains(ending) && !has_module(ending))
    }

    fn module_of(&self, folder: &str) -> Option<(&'a str, &Module)> {
        let mut folders = path::upward(folder);
        folders.find_map(|folder| self.modules.get_key_value(folder)).map(|(home, module)| (*home, module))
    }

    /// Adds the build whose main modules are in `folders`. What is inserted later wins.
    fn add_build(&mut self, folders: &[&str], workspace: Option<(&str, &Manifest)>) -> usize {
        let members = || folders.iter().filter_map(|&folder| Some((folder, &self.modules.get(folder)?.manifest)));
        let requires = || members().flat_map(|(_, manifest)| &manifest.requires);
        let versions: FxHashSet<(&str, &str)> = requires().map(|(module, version)| (&**module, &**version)).collect();
        let mut build: Build = requires().map(|(module, _)| (module.clone(), None)).collect();
        for (folder, manifest) in members().chain(workspace) {
            let for_all = manifest.replaces.iter().filter(|replace| replace.version.is_none());
            let for_required = manifest.replaces.iter().filter(|replace| {
                replace.version.as_ref().is_some_and(|version| versions.contains(&(&*replace.module, &**version)))
            });
            for replace in for_all.chain(for_required) {
                build.insert(replace.module.clone(), replace.folder.as_ref().and_then(|new| path::join(folder, new)));
            }
        }
        build.extend(
            members().filter_map(|(folder, member)| Some((member.module.clone()?, Some(RepoPath::new(folder))))),
        );
        self.builds.push(build);
        self.builds.len() - 1
    }
}

fn read_manifests<'a>(sources: &'a Sources<'a>, name: &str) -> FxHashMap<&'a str, Module> {
    let read = |(file, location): (FileId, &'a RepoPath)| {
        let (manifest, problem) = match sources.tree.with_text(file, manifests::parse).flatten() {
            Ok(manifest) => (manifest, None),
            Err(problem) => (Manifest::default(), Some((file, problem))),
        };
        (path::parent(location), Module { manifest, build: 0, is_member: false, problem })
    };
    sources.named(name).map(read).collect()
}

fn external(import: &str, package_length: usize, origin: Origin) -> Target {
    Target::External(External { name: import.to_owned(), package_length, origin, language: Language::Go })
}

/// For an import that go.mod does not require: on these hosts a module is `host/owner/name`.
fn likely_module_length(import: &str) -> usize {
    let is_forge =
        ["github.com/", "gitlab.com/", "bitbucket.org/", "golang.org/x/"].iter().any(|host| import.starts_with(host));
    import.match_indices('/').nth(2).filter(|_| is_forge).map_or(import.len(), |(slash, _)| slash)
}
