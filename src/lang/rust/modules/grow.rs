//! Decides where module trees start: at Cargo's targets, then at each file that none of them reaches.

use rustc_hash::{FxHashMap, FxHashSet};

use super::mount::{Builder, Place, Request};
use super::{Forest, Outlines, ScopeId};
use crate::lang::Sources;
use crate::lang::rust::manifests::Package;
use crate::lang::rust::outline::{Outline, Visibility};
use crate::lang::rust::targets::{TargetKind, is_test_place};
use crate::model::path;
use crate::model::tree::FileId;

/// Test code is left out where it is neither asked for nor needed to tell what is production code.
pub fn grow<'a>(outlines: &'a Outlines<'a>, packages: &'a [Package], files: &[FileId]) -> Forest<'a> {
    let &Sources { tree, config, with_tests, .. } = outlines.sources;
    let mut builder = Builder::new(outlines, packages);
    let package_at: FxHashMap<&str, usize> = packages.iter().map(|package| package.folder.as_str()).zip(0..).collect();
    let package_of = |file| path::ancestors(tree.path(file)).find_map(|folder| package_at.get(folder).copied());
    let is_test = |file| match package_of(file).map(|index| &packages[index]) {
        Some(package) => package.is_fixture || path::below(tree.path(file), &package.folder).is_some_and(is_test_place),
        None => is_test_place(tree.path(file)),
    };
    let unreached = |builder: &Builder<'_>| -> Vec<FileId> {
        let wanted = files.iter().copied().filter(|file| !builder.forest.mounts_of_file.contains_key(file));
        wanted.filter(|&file| (with_tests || !is_test(file)) && !config.excludes(tree.path(file))).collect()
    };

    builder.mount_targets(false, |_| true);
    let in_doubt: FxHashSet<Option<usize>> = unreached(&builder).into_iter().map(package_of).collect();
    builder.mount_targets(true, |package| with_tests || in_doubt.contains(&Some(package)) || in_doubt.contains(&None));
    let mut strays = unreached(&builder);
    // Whatever may declare another file goes before it.
    strays.sort_by_cached_key(|&file| {
        let path = tree.path(file);
        let rank = ["lib", "main", "mod"].iter().position(|&name| name == path::stem(path));
        let declares = |outline: &Outline| outline.modules.iter().any(|module| !module.is_inline);
        (path::depth(path), rank.unwrap_or(usize::MAX), !outlines.get(file).as_ref().is_ok_and(declares))
    });
    for file in strays {
        if !builder.forest.mounts_of_file.contains_key(&file) {
            builder.mount_stray(file, package_of(file), is_test(file));
        }
    }
    builder.gather_facts();
    builder.forest.number_scopes();
    builder.forest
}

impl Builder<'_> {
    fn mount_targets(&mut self, tests: bool, is_wanted: impl Fn(usize) -> bool) {
        for (index, package) in self.packages.iter().enumerate().filter(|&(index, _)| is_wanted(index)) {
            for target in &package.targets {
                if tests == (package.is_fixture || target.kind == TargetKind::Test) {
                    let place = Place::Root { package: Some(index), kind: target.kind };
                    self.mount(Request {
                        file: target.root,
                        place,
                        owns_folder: true,
                        is_test: tests,
                        is_stray: false,
                        condition: None,
                    });
                }
            }
        }
    }

    /// Puts the file where its path suggests. A macro may declare it there, and if not it still gets read.
    fn mount_stray(&mut self, file: FileId, package: Option<usize>, is_test: bool) {
        let path = self.outlines.sources.tree.path(file).as_str();
        let stem = path::stem(path);
        let module_path = if stem == "mod" { path::parent(path) } else { &path[..path.len() - ".rs".len()] };
        let is_root = matches!(stem, "lib" | "main");
        let place = match self.nearest_module(module_path, package).filter(|_| !is_root) {
            Some((parent, is_direct)) => {
                let name = path::file_name(module_path);
                let is_declared = is_direct && (self.forest.scopes[parent].is_open || package.is_none());
                let name = if is_declared && !self.forest.bindings.contains_key(&(parent, name)) { name } else { "_" };
                Place::Module { parent, name, visibility: Visibility::Public, shares_macros: true }
            }
            None => Place::Root { package, kind: if is_test { TargetKind::Test } else { TargetKind::Binary } },
        };
        let owns_folder = stem == "mod" || matches!(place, Place::Root { .. });
        if stem == "lib" && package.is_none() {
            let name = path::ancestors(path).map(path::file_name).find(|&name| name != "src").unwrap_or_default();
            self.forest.loose_libraries.entry(name.replace('-', "_")).or_insert(self.forest.scopes.len());
        }
        // Without a manifest, every file is where its path says.
        let is_stray = package.is_some() || is_test;
        self.mount(Request { file, place, owns_folder, is_test, is_stray, condition: None });
    }

    /// The module whose folder is nearest above `path`, and whether `path` lies directly in that folder.
    fn nearest_module(&self, path: &str, package: Option<usize>) -> Option<(ScopeId, bool)> {
        let (distance, &scope) = (path::ancestors(path).enumerate())
            .find_map(|(distance, folder)| Some((distance, self.module_of_folder.get(folder)?)))?;
        (self.forest.crate_of(scope).package == package).then_some((scope, distance == 0))
    }
}
