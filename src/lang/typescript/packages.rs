//! Every package.json, the workspaces that list them, and which package a name means.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::is_test_path;
use crate::lang::Sources;
use crate::model::path;
use crate::model::pattern::PathPattern;
use crate::model::tree::{FileId, Tree, Unreadable};

const DEPENDENCY_KEYS: [&str; 4] = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

pub struct Packages<'a> {
    by_folder: FxHashMap<&'a str, Package<'a>>,
    folders_by_name: FxHashMap<String, Vec<&'a str>>,
    /// The folders that a workspace lists.
    members: FxHashSet<&'a str>,
}

pub struct Package<'a> {
    pub file: FileId,
    pub folder: &'a str,
    /// Null if the file is broken.
    pub manifest: Value,
    pub problem: Option<Unreadable>,
}

/// What a package name means to one importer.
pub enum Named<'p, 'a> {
    Local(&'p Package<'a>),
    /// A `file:` or `link:` dependency on a folder that has no manifest.
    Folder(path::RepoPath),
    /// A `workspace:` dependency that no package answers.
    Missing,
    Declared,
    Undeclared,
}

impl<'a> Packages<'a> {
    pub fn read(sources: &'a Sources<'a>) -> Self {
        let tree = sources.tree;
        let files: Vec<FileId> = sources.named("package.json").map(|(file, _)| file).collect();
        let packages: Vec<Package<'a>> = files.par_iter().map(|&file| Package::read(tree, file)).collect();
        let mut folders_by_name: FxHashMap<String, Vec<&str>> = FxHashMap::default();
        for package in &packages {
            if let Some(name) = package.text("name") {
                folders_by_name.entry(name.to_owned()).or_default().push(package.folder);
            }
        }
        let members = members(sources, &packages);
        let by_folder = packages.into_iter().map(|package| (package.folder, package)).collect();
        Self { by_folder, folders_by_name, members }
    }

    pub fn folders(&self) -> impl Iterator<Item = &'a str> {
        self.by_folder.keys().copied()
    }

    pub fn at(&self, folder: &str) -> Option<&Package<'a>> {
        self.by_folder.get(folder)
    }

    /// The packages that hold `path`, nearest first.
    pub fn above(&self, path: &str) -> impl Iterator<Item = &Package<'a>> {
        path::ancestors(path).filter_map(|folder| self.at(folder))
    }

    /// Whether the importer depends on a package of the project by this name.
    pub fn is_declared_local(&self, importer: &str, name: &str) -> bool {
        self.above(importer).any(|package| package.dependency(name).is_some())
            && matches!(self.named(importer, name), Named::Local(_))
    }

    pub fn named(&self, importer: &str, name: &str) -> Named<'_, 'a> {
        let mut declared = None;
        for package in self.above(importer) {
            declared = package.dependency(name).map(|range| (package.folder, range));
            let is_itself = package.text("name") == Some(name);
            if is_itself && (declared.is_none() || package.manifest.get("exports").is_some()) {
                return Named::Local(package);
            }
            if declared.is_some() {
                break;
            }
        }
        let Some((folder, range)) = declared else {
            let is_fixture =
                |package: &Package<'_>| is_test_path(&path::child(package.folder, "")) && !is_test_path(importer);
            let is_candidate = |package: &Package<'_>| self.members.contains(package.folder) || !is_fixture(package);
            let has_types = || self.above(importer).any(|package| package.dependency(&types_package(name)).is_some());
            return match self.nearest(importer, name, is_candidate) {
                Some(package) => Named::Local(package),
                None if has_types() => Named::Declared,
                None => Named::Undeclared,
            };
        };
        let linked = |relative: &str| match path::join(folder, relative) {
            Some(target) if !matches!(path::extension(&target), "tgz" | "gz" | "tar") => {
                self.at(&target).map_or(Named::Folder(target), Named::Local)
            }
            _ => Named::Declared,
        };
        match range.split_once(':') {
            Some(("file" | "link" | "portal", relative)) => linked(relative),
            Some(("workspace", relative)) if relative.starts_with('.') => linked(relative),
            Some(("workspace", range)) => {
                let name = range.rsplit_once('@').map_or(name, |(alias, _)| alias);
                self.nearest(importer, name, |_| true).map_or(Named::Missing, Named::Local)
            }
            Some(("catalog", _)) => self
                .nearest(importer, name, |package| self.members.contains(package.folder))
                .map_or(Named::Declared, Named::Local),
            Some(_) => Named::Declared,
            None if range.starts_with('.') => linked(range),
            None => {
                let is_listed = |package: &Package<'_>| self.members.contains(package.folder);
                let fits = |package: &Package<'_>| {
                    range == "*" || (is_listed(package) && may_satisfy(package.text("version"), range))
                };
                self.nearest(importer, name, fits).map_or(Named::Declared, Named::Local)
            }
        }
    }

    /// Of the packages with one name, a workspace's member wins, and then the one closest to the importer.
    fn nearest(&self, importer: &str, name: &str, fits: impl Fn(&Package<'_>) -> bool) -> Option<&Package<'a>> {
        let packages = self.folders_by_name.get(name)?.iter().rev().filter_map(|folder| self.at(folder));
        packages.filter(|package| fits(package)).max_by_key(|package| {
            let shared = package.folder.split('/').zip(importer.split('/')).take_while(|(a, b)| a == b).count();
            (self.members.contains(package.folder), shared, std::cmp::Reverse(path::depth(package.folder)))
        })
    }
}

impl<'a> Package<'a> {
    fn read(tree: &'a Tree, file: FileId) -> Self {
        let (manifest, problem) =
            read_json(tree, file).map_or_else(|problem| (Value::Null, Some(problem)), |json| (json, None));
        Self { file, folder: path::parent(tree.path(file)), manifest, problem }
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.manifest.get(key)?.as_str().filter(|text| !text.is_empty())
    }

    /// The version range or protocol with which the package depends on `name`.
    pub fn dependency(&self, name: &str) -> Option<&str> {
        DEPENDENCY_KEYS.iter().find_map(|key| self.manifest.get(key)?.get(name)?.as_str())
    }
}

/// Reads an object, with the comments and trailing commas that a tsconfig may have. An empty file has no keys.
pub fn read_json(tree: &Tree, file: FileId) -> Result<Value, Unreadable> {
    let mut text = tree.text(file)?;
    // Blanking a comment also blanks its line breaks.
    let original = text.clone();
    // What is left of a broken comment is reported below, with its line.
    let _ = json_strip_comments::strip(&mut text);
    if text.trim().is_empty() {
        return Ok(Value::Null);
    }
    let bytes: Vec<u8> =
        text.bytes().zip(original.bytes()).map(|(new, old)| if old == b'\n' { old } else { new }).collect();
    match serde_json::from_slice(&bytes) {
        Ok(object @ Value::Object(_)) => Ok(object),
        Ok(_) => Err(Unreadable::at(1, "it is not a JSON object")),
        Err(error) => Err(Unreadable::at(error.line().max(1) as u32, format!("it is not valid JSON: {error}"))),
    }
}

/// The strings of a list, or one string.
pub fn strings(value: &Value) -> impl DoubleEndedIterator<Item = &str> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().filter_map(Value::as_str)
}

fn members<'a>(sources: &Sources<'a>, packages: &[Package<'a>]) -> FxHashSet<&'a str> {
    let tree = sources.tree;
    let mut members = FxHashSet::default();
    let mut add = |root: &str, list: &Value| {
        let patterns = |negated: bool| -> Vec<PathPattern> {
            let globs = strings(list).filter(|glob| glob.starts_with('!') == negated);
            // As a pattern covers all below its match, name the manifest.
            globs.filter_map(|glob| format!("{}/package.json", glob.trim_start_matches('!')).parse().ok()).collect()
        };
        let (listed, excluded) = (patterns(false), patterns(true));
        for package in packages.iter().filter(|_| !listed.is_empty()) {
            let Some(manifest) = path::below(tree.path(package.file), root) else { continue };
            let names = |patterns: &[PathPattern]| patterns.iter().any(|pattern| pattern.names(manifest));
            if names(&listed) && !names(&excluded) {
                members.insert(package.folder);
            }
        }
    };
    for package in packages {
        if let Some(workspaces) = package.manifest.get("workspaces") {
            add(package.folder, workspaces.get("packages").unwrap_or(workspaces));
        }
    }
    for (file, path) in sources.named("lerna.json") {
        let lerna = read_json(tree, file).unwrap_or_default();
        add(path::parent(path), lerna.get("packages").unwrap_or(&Value::from("packages/*")));
    }
    for (file, path) in sources.named("pnpm-workspace.yaml") {
        match read_yaml(tree, file) {
            // The root is always a member.
            Ok(workspace) => [&workspace["packages"], &Value::from(".")]
                .into_iter()
                .for_each(|listed| add(path::parent(path), listed)),
            Err(problem) if !is_test_path(path) => sources.report(file, problem),
            Err(_) => {}
        }
    }
    members
}

fn read_yaml(tree: &Tree, file: FileId) -> Result<Value, Unreadable> {
    /// The YAML parser is quadratic in the nesting of brackets.
    const MAX_BRACKETS: usize = 5_000;
    let text = tree.text(file)?;
    if text.matches(['[', '{']).count() > MAX_BRACKETS {
        return Err(Unreadable::at(1, format!("it has more than {MAX_BRACKETS} brackets")));
    }
    serde_yaml::from_str(&text).map_err(|error| {
        let line = error.location().map_or(1, |location| location.line() as u32);
        Unreadable::at(line, format!("it is not valid YAML: {error}"))
    })
}

/// False only where a plain range asks for another major version, which then comes from the registry.
/// A version such as `0.0.0-development` is a placeholder.
fn may_satisfy(version: Option<&str>, range: &str) -> bool {
    let major = |text: &str| text.split('.').next()?.parse::<u64>().ok();
    match (
        version.filter(|version| !version.starts_with("0.0.0-")).and_then(major),
        major(range.trim_start_matches(['^', '~', '='])),
    ) {
        (Some(have), Some(wanted)) => have == wanted || range.contains(' '),
        _ => true,
    }
}

fn types_package(name: &str) -> String {
    format!("@types/{}", name.trim_start_matches('@').replace('/', "__"))
}
