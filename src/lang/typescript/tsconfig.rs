//! tsconfig.json and jsconfig.json, as far as they bear on what an import means. Each is read when first needed.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::outside;
use super::packages::{Named, Packages, read_json, strings};
use super::subpaths::{self, Patterns};
use crate::lang::Sources;
use crate::model::path::{self, RepoPath};
use crate::model::pattern::PathPattern;
use crate::model::tree::{FileId, Tree, Unreadable};

/// More files than this behind one `extends` are taken for a loop.
const MAX_EXTENDED: usize = 64;

pub struct Tsconfigs<'a> {
    sources: &'a Sources<'a>,
    /// Any JSON file may be referenced as a project.
    projects: FxHashMap<FileId, OnceLock<Box<Tsconfig>>>,
    /// The project of each folder that has one, with its [`Self::rivals`].
    by_folder: FxHashMap<&'a str, (FileId, OnceLock<Vec<FileId>>)>,
}

/// One project, with all that it extends. Paths start at the root of the repository.
#[derive(Default)]
pub struct Tsconfig {
    pub base_url: Option<RepoPath>,
    pub paths: Patterns<Vec<RepoPath>>,
    pub root_dirs: Vec<RepoPath>,
    pub module_suffixes: Vec<String>,
    pub root_dir: Option<RepoPath>,
    pub out_dirs: Vec<RepoPath>,
    pub include: Vec<RepoPath>,
    /// The files of the chain that are broken.
    problems: Vec<(FileId, Unreadable)>,
    exclude: Vec<RepoPath>,
    references: Vec<FileId>,
    /// `include` and `exclude`, compiled.
    patterns: OnceLock<[Vec<PathPattern>; 2]>,
}

impl<'a> Tsconfigs<'a> {
    pub fn new(sources: &'a Sources<'a>) -> Self {
        let (mut projects, mut by_folder) = (FxHashMap::default(), FxHashMap::default());
        // In sorted order, tsconfig.json comes after jsconfig.json and replaces it.
        for (file, path) in sources.files().filter(|(_, path)| path.ends_with(".json")) {
            projects.insert(file, OnceLock::new());
            if matches!(path::file_name(path), "tsconfig.json" | "jsconfig.json") {
                by_folder.insert(path::parent(path), (file, OnceLock::new()));
            }
        }
        Self { sources, projects, by_folder }
    }

    /// The nearest project, or the one among its references that includes `file`.
    pub fn governing(&self, packages: &Packages<'_>, file: &str) -> Option<&Tsconfig> {
        let (nearest, rivals) = path::ancestors(file).find_map(|folder| self.by_folder.get(folder))?;
        let rivals = rivals.get_or_init(|| self.rivals(packages, *nearest));
        let rivals = || rivals.iter().filter_map(|&rival| self.get(packages, rival));
        let own = self.get(packages, *nearest);
        // A file that no project lists still belongs to the one that imports it.
        let has_names = |project: &&Tsconfig| project.base_url.is_some() || project.paths != Patterns::default();
        let mut outer = path::ancestors(file).filter_map(|folder| self.get(packages, self.by_folder.get(folder)?.0));
        (rivals().find(|rival| rival.includes(file)))
            .or_else(|| own.filter(|own| has_names(own) || own.includes(file)))
            .or_else(|| rivals().find(has_names))
            .or_else(|| outer.find(|project| project.includes(file)))
            .or(own)
    }

    pub fn get(&self, packages: &Packages<'_>, file: FileId) -> Option<&Tsconfig> {
        Some(self.projects.get(&file)?.get_or_init(|| Box::new(Tsconfig::read(self.sources.tree, packages, file))))
    }

    /// The projects in its own folder that `nearest` references, unless they all resolve as it does.
    /// Code depends on them now, so this also reports those that are broken.
    fn rivals(&self, packages: &Packages<'_>, nearest: FileId) -> Vec<FileId> {
        let tree = self.sources.tree;
        let folder = path::parent(tree.path(nearest));
        let (mut files, mut seen) = (vec![nearest], FxHashSet::from_iter([nearest]));
        let (mut next, mut projects) = (0, Vec::new());
        while let Some(&file) = files.get(next) {
            next += 1;
            let Some(project) = self.get(packages, file) else { continue };
            project.problems.iter().for_each(|(file, problem)| self.sources.report(*file, problem.clone()));
            let near = project.references.iter().filter(|&&other| path::is_within(tree.path(other), folder));
            files.extend(near.filter(|&&other| seen.insert(other)));
            projects.push(project);
        }
        if projects.iter().all(|project| project.resolves_like(projects[0])) { Vec::new() } else { files.split_off(1) }
    }
}

impl Tsconfig {
    fn read(tree: &Tree, packages: &Packages<'_>, file: FileId) -> Self {
        let mut problems = Vec::new();
        let chain = chain(tree, packages, file, &mut problems);
        let own_folder = path::parent(tree.path(file));
        let locate = |folder: &str, written: &str| match written.strip_prefix("${configDir}") {
            Some(rest) => path::join(own_folder, rest.trim_start_matches('/')),
            None => path::join(folder, written),
        };
        let setting = |pointer: &str| chain.iter().find_map(|(folder, json)| Some((*folder, json.pointer(pointer)?)));
        let located = |pointer: &str| -> Vec<RepoPath> {
            let all = |(folder, value)| strings(value).filter_map(move |written| locate(folder, written));
            setting(pointer).into_iter().flat_map(all).collect()
        };

        let base_url = located("/compilerOptions/baseUrl").pop();
        let mut paths = Patterns::default();
        if let Some((folder, Value::Object(entries))) = setting("/compilerOptions/paths") {
            let base = base_url.as_deref().unwrap_or(folder);
            for (key, targets) in entries {
                paths.insert(key, strings(targets).filter_map(|target| locate(base, target)).collect());
            }
        }
        let mut include = [located("/include"), located("/files")].concat();
        if setting("/include").or(setting("/files")).is_none() {
            include.push(RepoPath::new(own_folder));
        }
        let references = chain.first().and_then(|(_, json)| json["references"].as_array()).into_iter().flatten();
        let references = references.filter_map(|reference| path::join(own_folder, reference["path"].as_str()?));
        let suffixes = setting("/compilerOptions/moduleSuffixes").into_iter().flat_map(|(_, list)| strings(list));
        Self {
            paths,
            base_url,
            root_dirs: located("/compilerOptions/rootDirs"),
            module_suffixes: suffixes.filter(|suffix| !suffix.is_empty()).map(str::to_owned).collect(),
            root_dir: located("/compilerOptions/rootDir").pop(),
            out_dirs: [located("/compilerOptions/declarationDir"), located("/compilerOptions/outDir")].concat(),
            include,
            exclude: located("/exclude"),
            references: references.filter_map(|reference| config_at(tree, &reference)).collect(),
            problems,
            patterns: OnceLock::new(),
        }
    }

    fn resolves_like(&self, other: &Self) -> bool {
        (&self.base_url, &self.paths, &self.root_dirs, &self.module_suffixes)
            == (&other.base_url, &other.paths, &other.root_dirs, &other.module_suffixes)
    }

    fn includes(&self, file: &str) -> bool {
        let compile = |globs: &Vec<RepoPath>| globs.iter().filter_map(|glob| path::shown(glob).parse().ok()).collect();
        let [include, exclude] = self.patterns.get_or_init(|| [&self.include, &self.exclude].map(compile));
        let covers = |patterns: &[PathPattern]| patterns.iter().any(|pattern| pattern.matches(file));
        covers(include) && !covers(exclude)
    }
}

/// The file and all that it extends, each with its folder. An earlier one overrides a later one.
fn chain<'t>(
    tree: &'t Tree,
    packages: &Packages<'_>,
    file: FileId,
    problems: &mut Vec<(FileId, Unreadable)>,
) -> Vec<(&'t str, Value)> {
    let (mut chain, mut waiting) = (Vec::new(), vec![file]);
    while let Some(next) = waiting.pop() {
        if chain.len() == MAX_EXTENDED {
            problems.push((file, Unreadable::at(1, "its `extends` leads in a circle")));
            break;
        }
        match read_json(tree, next) {
            Ok(json) => {
                for base in strings(&json["extends"]) {
                    match extended(tree, packages, tree.path(next), base) {
                        Ok(found) => waiting.extend(found),
                        Err(problem) => problems.push((next, problem)),
                    }
                }
                chain.push((path::parent(tree.path(next)), json));
            }
            Err(problem) => problems.push((next, problem)),
        }
    }
    chain
}

/// `None` for what is installed or generated, which is never read.
fn extended(tree: &Tree, packages: &Packages<'_>, config: &str, base: &str) -> Result<Option<FileId>, Unreadable> {
    if outside::is_relative(base) {
        let Some(target) = path::join(path::parent(config), base) else { return Ok(None) };
        if outside::installed(&target).is_some() {
            return Ok(None);
        }
        let is_generated = path::ancestors(&target).any(|folder| path::file_name(folder).starts_with('.'));
        let is_elsewhere = || is_generated || tree.is_ignored(&target, false) || tree.is_foreign(&target);
        return match config_at(tree, &target) {
            None if !is_elsewhere() => Err(Unreadable::at(1, format!("it extends `{base}`, which does not exist"))),
            found => Ok(found),
        };
    }
    let (name, subpath) = outside::split_package(base);
    let Named::Local(package) = packages.named(config, name) else { return Ok(None) };
    let exported = subpaths::exported(&package.manifest["exports"], subpath, true);
    let plain = if subpath.is_empty() { package.text("tsconfig").unwrap_or_default() } else { subpath };
    let candidates = exported.iter().map(String::as_str).chain([plain]);
    Ok(candidates.filter_map(|candidate| config_at(tree, &path::join(package.folder, candidate)?)).next())
}

fn config_at(tree: &Tree, path: &str) -> Option<FileId> {
    let exact = tree.file(path).filter(|_| path::extension(path).starts_with("json"));
    exact.or_else(|| tree.file(&format!("{path}.json"))).or_else(|| tree.file(&path::child(path, "tsconfig.json")))
}
