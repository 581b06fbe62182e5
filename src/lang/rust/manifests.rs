//! Cargo's manifests: each package with its edition and its dependencies.

use globset::GlobBuilder;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use toml::{Table, Value};

use super::targets::{Target, is_fixture_folder, targets};
use crate::lang::Sources;
use crate::model::lines::line_at;
use crate::model::path::{self, RepoPath};
use crate::model::tree::{FileId, Tree, Unreadable};

pub struct Package {
    pub folder: RepoPath,
    pub is_2015: bool,
    /// The name by which code refers to its library.
    pub library_name: String,
    pub targets: Vec<Target>,
    pub dependencies: Vec<Dependency>,
    /// A project that tests work on, and no part of the product.
    pub is_fixture: bool,
    /// Its manifest is broken, so a name that is no dependency may still be a crate.
    pub is_broken: bool,
}

pub struct Dependency {
    /// As code spells it.
    pub name: String,
    pub section: Section,
    pub source: Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Normal,
    Development,
    Build,
}

pub enum Source {
    /// An index into the packages.
    Package(usize),
    /// The package's own name, as code would spell it.
    Outside(String),
    Absent(RepoPath),
}

/// Every package of the project. Broken manifests that production code depends on are reported.
pub fn packages(sources: &Sources<'_>) -> Vec<Package> {
    let tree = sources.tree;
    let files: Vec<(FileId, &RepoPath)> = sources.named("Cargo.toml").collect();
    let read = |&(file, path): &(FileId, &RepoPath)| (file, RepoPath::new(path::parent(path)), read(tree, file));
    let read: Vec<(FileId, RepoPath, Result<Table, Unreadable>)> = files.par_iter().map(read).collect();
    let empty = Table::new();
    let all = read.iter().map(|(_, folder, table)| Manifest { folder, table: table.as_ref().unwrap_or(&empty) });
    let with_package = || all.clone().filter(|manifest| manifest.is_package());
    let project = Project {
        tree,
        by_folder: all.clone().map(|manifest| (manifest.folder, manifest)).collect(),
        package_at: with_package().zip(0..).map(|(manifest, index)| (manifest.folder, (index, manifest))).collect(),
    };
    let mut packages: Vec<Package> = with_package().map(|manifest| project.package(manifest)).collect();
    promote_needed_fixtures(&mut packages);
    for (file, folder, table) in &read {
        if let Err(problem) = table
            && !packages[project.package_at[folder.as_str()].0].is_fixture
        {
            sources.report(*file, problem.clone());
        }
    }
    packages
}

/// The description in the manifest of `folder`, which may inherit it.
pub fn description(tree: &Tree, folder: &str) -> Option<String> {
    let manifest_in = |folder| read(tree, tree.file(&path::child(folder, "Cargo.toml"))?).ok();
    let own = manifest_in(folder)?;
    let description = own.get("package")?.get("description")?;
    if !is_inherited(description) {
        return description.as_str().map(str::to_owned);
    }
    let mut manifests = path::upward(folder).filter_map(manifest_in);
    let workspace = manifests.find_map(|mut manifest| manifest.remove("workspace"))?;
    workspace.get("package")?.get("description")?.as_str().map(str::to_owned)
}

fn read(tree: &Tree, file: FileId) -> Result<Table, Unreadable> {
    let table = tree.with_text(file, |text| {
        text.parse::<Table>().map_err(|error| {
            let line = error.span().map_or(1, |span| line_at(text, span.start));
            Unreadable::at(line, format!("it is not valid TOML: {}", error.message()))
        })
    })??;
    if !["package", "project", "workspace"].iter().any(|&key| table.get(key).is_some_and(Value::is_table)) {
        return Err(Unreadable::at(1, "it has neither a [package] nor a [workspace] table"));
    }
    Ok(table)
}

#[derive(Clone, Copy)]
struct Manifest<'a> {
    folder: &'a str,
    /// Empty if the file is broken.
    table: &'a Table,
}

impl<'a> Manifest<'a> {
    fn is_package(self) -> bool {
        self.table.is_empty() || self.package().is_some()
    }

    fn package(self) -> Option<&'a Value> {
        self.table.get("package").or(self.table.get("project"))
    }

    fn get(self, keys: &[&str]) -> Option<&'a Value> {
        keys[1..].iter().try_fold(self.table.get(keys[0])?, |value, key| value.get(key))
    }

    fn name(self) -> &'a str {
        self.package().and_then(|package| package.get("name")?.as_str()).unwrap_or(path::file_name(self.folder))
    }

    fn library_name(self) -> String {
        in_code(self.get(&["lib", "name"]).and_then(Value::as_str).unwrap_or(self.name()))
    }

    fn lists_member(self, folder: &str) -> bool {
        let members = self.get(&["workspace", "members"]).and_then(Value::as_array).into_iter().flatten();
        let mut patterns = members.filter_map(|member| path::join(self.folder, member.as_str()?));
        patterns.any(|pattern| match pattern.contains(['*', '?', '[']) {
            true => (GlobBuilder::new(&pattern).literal_separator(true).build())
                .is_ok_and(|glob| glob.compile_matcher().is_match(folder)),
            false => *pattern == *folder,
        })
    }
}

struct Project<'a> {
    tree: &'a Tree,
    by_folder: FxHashMap<&'a str, Manifest<'a>>,
    package_at: FxHashMap<&'a str, (usize, Manifest<'a>)>,
}

impl<'a> Project<'a> {
    fn package(&self, manifest: Manifest<'a>) -> Package {
        let workspace = self.workspace_of(manifest);
        let is_2015 = match manifest.package().map(|package| package.get("edition")) {
            Some(Some(edition)) if is_inherited(edition) => {
                workspace.get(&["workspace", "package", "edition"]).and_then(Value::as_str) == Some("2015")
            }
            Some(Some(edition)) => edition.as_str() == Some("2015"),
            Some(None) => true,
            None => false,
        };
        let is_member = || !is_fixture_folder(workspace.folder) && workspace.lists_member(manifest.folder);
        Package {
            folder: RepoPath::new(manifest.folder),
            is_2015,
            library_name: manifest.library_name(),
            targets: targets(self.tree, manifest.folder, manifest.table, manifest.name()),
            dependencies: self.dependencies(manifest, workspace),
            is_fixture: is_fixture_folder(manifest.folder) && !is_member(),
            is_broken: manifest.table.is_empty(),
        }
    }

    /// The root of the workspace, or the manifest itself.
    fn workspace_of(&self, manifest: Manifest<'a>) -> Manifest<'a> {
        let stated =
            manifest.get(&["package", "workspace"]).and_then(|root| path::join(manifest.folder, root.as_str()?));
        let folders = stated.as_deref().into_iter().chain([manifest.folder]).chain(path::ancestors(manifest.folder));
        let mut manifests = folders.filter_map(|folder| self.by_folder.get(folder).copied());
        let excludes_it = |root: &Manifest<'_>| {
            let excluded = root.get(&["workspace", "exclude"]).and_then(Value::as_array).into_iter().flatten();
            let mut excluded = excluded.filter_map(|folder| path::join(root.folder, folder.as_str()?));
            excluded.any(|folder| path::is_within(manifest.folder, &folder)) && !root.lists_member(manifest.folder)
        };
        manifests.find(|root| root.table.contains_key("workspace") && !excludes_it(root)).unwrap_or(manifest)
    }

    fn dependencies(&self, manifest: Manifest<'a>, workspace: Manifest<'a>) -> Vec<Dependency> {
        let settings = self.tree.file(&path::child(workspace.folder, ".cargo/config.toml"));
        let settings: Table = settings.and_then(|file| self.tree.text(file).ok()?.parse().ok()).unwrap_or_default();
        let patchers = [Manifest { folder: workspace.folder, table: &settings }, workspace];
        let platforms = manifest.get(&["target"]).and_then(Value::as_table).into_iter().flat_map(Table::values);
        let mut dependencies = Vec::new();
        for (heading, entries) in std::iter::once(manifest.table).chain(platforms.filter_map(Value::as_table)).flatten()
        {
            let section = match heading.as_str() {
                "dependencies" => Section::Normal,
                "dev-dependencies" | "dev_dependencies" => Section::Development,
                "build-dependencies" | "build_dependencies" => Section::Build,
                _ => continue,
            };
            for (key, entry) in entries.as_table().into_iter().flatten() {
                let (entry, base) = match workspace.get(&["workspace", "dependencies", key]) {
                    Some(inherited) if is_inherited(entry) => (inherited, workspace.folder),
                    _ => (entry, manifest.folder),
                };
                let renamed = entry.get("package").and_then(Value::as_str);
                let package = renamed.unwrap_or(key);
                let (folder, base) = match entry.get("path") {
                    None => {
                        (patchers.iter().find_map(|&patcher| patched_path(patcher, package, entry)), workspace.folder)
                    }
                    folder => (folder, base),
                };
                let folder = folder.and_then(|folder| path::join(base, folder.as_str()?));
                let real_folder = folder.as_ref().and_then(|folder| self.tree.folder(folder));
                let (name, source) = match (real_folder.and_then(|real| self.package_at.get(real.as_str())), folder) {
                    (Some(&(index, found)), _) => {
                        let keeps_key = renamed.is_some() || found.table.is_empty();
                        (if keeps_key { in_code(key) } else { found.library_name() }, Source::Package(index))
                    }
                    (None, Some(folder)) if real_folder.is_none() && !self.tree.is_foreign(&folder) => {
                        (in_code(key), Source::Absent(folder))
                    }
                    _ => (in_code(key), Source::Outside(in_code(package))),
                };
                dependencies.push(Dependency { name, section, source });
            }
        }
        dependencies
    }
}

/// The folder that the workspace's `[patch]` or `[replace]` puts in place of a dependency.
fn patched_path<'a>(workspace: Manifest<'a>, package: &str, entry: &Value) -> Option<&'a Value> {
    fn plain(source: &str) -> &str {
        source.trim_end_matches('/').trim_end_matches(".git")
    }
    let source = entry.get("git").or(entry.get("registry")).and_then(Value::as_str).unwrap_or("crates-io");
    let patches = workspace.get(&["patch"]).and_then(Value::as_table).into_iter().flatten();
    let patches = patches
        .filter(|(key, _)| plain(key).eq_ignore_ascii_case(plain(source)))
        .filter_map(|(_, table)| table.as_table());
    let mut entries = patches.chain(workspace.get(&["replace"]).and_then(Value::as_table)).flatten();
    entries.find_map(|(key, patch)| {
        let name = patch.get("package").and_then(Value::as_str).or(key.rsplit('#').next()?.split([':', '@']).next());
        patch.get("path").filter(|_| name == Some(package))
    })
}

/// A package that production code depends on is production code, wherever it lies.
fn promote_needed_fixtures(packages: &mut [Package]) {
    let mut waiting: Vec<usize> = (0..packages.len()).filter(|&index| !packages[index].is_fixture).collect();
    while let Some(user) = waiting.pop() {
        for position in 0..packages[user].dependencies.len() {
            let dependency = &packages[user].dependencies[position];
            if let Source::Package(index) = dependency.source
                && dependency.section != Section::Development
                && std::mem::take(&mut packages[index].is_fixture)
            {
                waiting.push(index);
            }
        }
    }
}

fn is_inherited(value: &Value) -> bool {
    value.get("workspace").and_then(Value::as_bool) == Some(true)
}

fn in_code(name: &str) -> String {
    name.replace('-', "_")
}
