//! Builds the graph: reads production code, then whatever it imports, then, if asked, the tests.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::config::Config;
use crate::lang::sources::Watcher;
use crate::lang::{FrontEnd, Role, Sources, support};
use crate::model::graph::{Graph, Scanned};
use crate::model::import::Target;
use crate::model::language::Language;
use crate::model::path;
use crate::model::tree::{FileId, Tree};

#[derive(Clone, Copy)]
pub struct ScanOptions<'a> {
    pub with_tests: bool,
    pub watcher: Watcher<'a>,
}

pub fn scan(tree: &Tree, config: &Config, options: ScanOptions<'_>) -> Graph {
    let sources = Sources::new(tree, config, options.with_tests, options.watcher);
    let mut files = Language::ALL.map(|_| Vec::new());
    for (file, path) in sources.files() {
        if let Some(language) = Language::of(path) {
            files[language as usize].push(file);
        }
    }
    let (mut scanned, mut tests) = (Vec::new(), Vec::new());
    for (language, files) in Language::ALL.into_iter().zip(&files) {
        let included: Vec<FileId> = files.iter().copied().filter(|&file| !config.excludes(tree.path(file))).collect();
        if included.is_empty() {
            continue;
        }
        let front_end = support(language).front_end(&sources, files);
        let mut reader = Reader::new(&sources, language, &*front_end, &included);
        scanned.extend(reader.read_outward(&[Role::Production], false));
        let test_roles = [Role::Test, Role::OnlyTest];
        tests.extend(reader.unread.iter().filter(|(_, role)| test_roles.contains(role)).map(|(file, _)| *file));
        if options.with_tests {
            scanned.extend(reader.read_outward(&test_roles, true));
        }
    }
    Graph::new(tree, scanned, tests, sources.into_unreadable())
}

struct Reader<'a> {
    sources: &'a Sources<'a>,
    language: Language,
    front_end: &'a dyn FrontEnd,
    unread: FxHashMap<FileId, Role>,
}

impl<'a> Reader<'a> {
    fn new(sources: &'a Sources<'a>, language: Language, front_end: &'a dyn FrontEnd, files: &[FileId]) -> Self {
        let is_declared_test = |file| sources.config.lists_as_test(sources.tree.path(file));
        let role = |file| match front_end.role(file) {
            Role::Production if is_declared_test(file) => Role::Test,
            role => role,
        };
        Self { sources, language, front_end, unread: files.iter().map(|&file| (file, role(file))).collect() }
    }

    /// Reads the files that have one of `roles`, and all that they bring in.
    fn read_outward(&mut self, roles: &[Role], is_test: bool) -> Vec<Scanned> {
        let mut wave: Vec<FileId> =
            self.unread.extract_if(|_, role| roles.contains(role)).map(|(file, _)| file).collect();
        wave.sort_unstable();
        let mut scanned = Vec::with_capacity(wave.len());
        while !wave.is_empty() {
            let start = scanned.len();
            // File sizes vary by orders of magnitude, so each file is a task that another thread can take.
            scanned.par_extend(wave.par_iter().with_max_len(1).map(|&file| self.read(file, is_test)));
            wave = self.take_imported(&scanned[start..]);
        }
        scanned
    }

    fn read(&self, file: FileId, is_test: bool) -> Scanned {
        let imports = self.front_end.imports(file).unwrap_or_else(|problem| {
            self.sources.report(file, problem);
            Vec::new()
        });
        Scanned { file, language: self.language, is_test, imports }
    }

    fn take_imported(&mut self, importers: &[Scanned]) -> Vec<FileId> {
        let mut imported = Vec::new();
        if self.unread.is_empty() {
            return imported;
        }
        let mut packages: FxHashSet<&str> = FxHashSet::default();
        let mut files = Vec::new();
        for source in importers {
            for import in source.imports.iter().filter(|import| source.is_test || !import.test_only) {
                files.extend(import.via.map(|via| via.file));
                match &import.target {
                    Target::File(file) => files.push(*file),
                    Target::Package(folder) => drop(packages.insert(folder)),
                    _ => {}
                }
            }
        }
        if !packages.is_empty() {
            let in_package = |file: &&FileId| packages.contains(path::parent(self.sources.tree.path(**file)));
            files.extend(self.unread.keys().filter(in_package));
        }
        for file in files {
            if matches!(self.unread.get(&file), Some(Role::Test | Role::Dormant)) {
                self.unread.remove(&file);
                imported.push(file);
            }
        }
        imported
    }
}
