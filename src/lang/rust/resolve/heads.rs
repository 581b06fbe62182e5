//! The first segment of a path: a name in an enclosing scope, a macro, or a crate.

use super::names::below;
use super::{Asker, Meaning, Place, Resolver};
use crate::lang::rust::external::{is_built_in, is_standard, may_be_library_of, origin};
use crate::lang::rust::manifests::{Dependency, Package, Section, Source};
use crate::lang::rust::modules::{Binding, ScopeId};
use crate::lang::rust::outline::{ANY, ATTRIBUTE, GUESS, MACRO, MODULE, Namespaces, UseKind, is_capitalized};
use crate::lang::rust::targets::TargetKind;
use crate::model::import::Origin;

impl Resolver<'_> {
    pub(super) fn head(&self, path: &str, name: &str, wanted: Namespaces, asker: Asker) -> Vec<Meaning> {
        let root = self.forest.crate_of(asker.scope).root;
        let module = |module| vec![Meaning::new(Place::Module(module), MODULE)];
        match name {
            "crate" => return module(root),
            "self" => return module(self.forest.scopes[asker.scope].module),
            "super" => return self.forest.parent_module(asker.scope).map_or(Vec::new(), module),
            _ => {}
        }
        let is_absolute = path.starts_with(':');
        let is_2015 = self.package(asker).is_some_and(|package| package.is_2015);
        let mut found = Vec::new();
        if is_2015 && (is_absolute || asker.is_use) {
            found = self.in_scope(root, name, wanted, asker);
            // Naming a crate through the root's `extern crate` is naming the crate.
            let is_crate = |place: &Place| match *place {
                Place::Module(module) => self.forest.parent_module(module).is_none_or(|parent| parent == root),
                Place::Outside(ref path) => !path.contains(':'),
                _ => false,
            };
            found.iter_mut().for_each(|meaning| meaning.via = Some(root).filter(|_| !is_crate(&meaning.place)));
        }
        if found.is_empty() && !is_absolute {
            found = self
                .scopes_around(asker)
                .map(|scope| self.in_scope(scope, name, wanted, asker))
                .find(|found| !found.is_empty())
                .unwrap_or_default();
        }
        if wanted & (MACRO | ATTRIBUTE) != 0 && found.iter().all(|meaning| meaning.namespaces & wanted & !MODULE == 0) {
            found.extend(self.macro_without_path(name, wanted, asker));
        }
        if found.is_empty() && wanted & MODULE != 0 {
            found = self.known_crate(name, asker);
        }
        if found.is_empty() { self.unknown_head(path, name, wanted, asker) } else { found }
    }

    pub(super) fn extern_crate(&self, name: &str, asker: Asker) -> Vec<Meaning> {
        if name == "self" {
            return self.head(name, "crate", MODULE, asker);
        }
        let found = self.dependencies(name, asker);
        if found.is_empty() { vec![self.renamed_library(name, asker).unwrap_or_else(|| outside(name))] } else { found }
    }

    /// Whether the first segment of a path can be something that no scope is seen to bind.
    pub fn may_be_unseen(&self, name: &str, asker: Asker) -> bool {
        let is_hidden = |scope| self.forest.bindings.contains_key(&(scope, name));
        let may_bind = |scope| is_hidden(scope) || !self.unseen_sources(scope, asker).is_empty();
        is_capitalized(name) || self.scopes_around(asker).any(may_bind)
    }

    /// From the asker's own scope out to its module.
    pub(super) fn scopes_around(&self, asker: Asker) -> impl Iterator<Item = ScopeId> {
        let outward = |&scope: &ScopeId| Some(&self.forest.scopes[scope]).filter(|it| it.module != scope)?.parent;
        std::iter::successors(Some(asker.scope), outward)
    }

    /// A `macro_rules!` in the nearest scope that has one, else a macro from `#[macro_use] extern crate`.
    fn macro_without_path(&self, name: &str, wanted: Namespaces, asker: Asker) -> Vec<Meaning> {
        let forest = self.forest;
        let all = forest.textual_macros.get(&(forest.scopes[asker.scope].krate, name)).into_iter().flatten();
        let is_seen = |it: &&Binding| forest.is_visible(it.visible_in, asker.scope) && (asker.is_test || !it.is_test);
        let nearest = all.clone().filter(is_seen).map(|binding| binding.visible_in).max();
        let mut found = self.meanings(all.filter(|binding| Some(binding.visible_in) == nearest), wanted, asker);
        if found.iter().any(|meaning| meaning.place == Place::Item(asker.file)) {
            found.retain(|meaning| meaning.place == Place::Item(asker.file));
        }
        if found.is_empty() {
            let has_macros = |&&id: &&usize| forest.uses[id].0.kind == UseKind::Crate { with_macros: true };
            for meaning in self.extern_crates(asker).filter(has_macros).flat_map(|&id| self.of_use(id)) {
                if let Place::Module(root) = meaning.place {
                    let macros = self.in_scope(root, name, wanted & (MACRO | ATTRIBUTE), asker);
                    found.extend(macros.into_iter().map(|meaning| Meaning { via: Some(root), ..meaning }));
                }
            }
        }
        found
    }

    pub(super) fn extern_crates(&self, asker: Asker) -> impl Iterator<Item = &usize> + Clone {
        let is_seen = move |&&id: &&usize| asker.is_test || !self.forest.uses[id].0.site.is_test;
        self.forest.crate_of(asker.scope).extern_crates.iter().filter(is_seen)
    }

    fn known_crate(&self, name: &str, asker: Asker) -> Vec<Meaning> {
        let declared = self.extern_crates(asker).filter(|&&id| *self.forest.uses[id].0.name == *name);
        let mut found: Vec<Meaning> = declared.flat_map(|&id| self.of_use(id)).cloned().collect();
        if found.is_empty() {
            found = self.dependencies(name, asker);
        }
        if found.is_empty() && is_standard(name) && name != "test" {
            found.push(outside(name));
        }
        found
    }

    /// The dependencies of that name, or the package's own library.
    fn dependencies(&self, name: &str, asker: Asker) -> Vec<Meaning> {
        let krate = self.forest.crate_of(asker.scope);
        let (Some(index), Some(package)) = (krate.package, self.package(asker)) else { return Vec::new() };
        let applies = |dependency: &&Dependency| match dependency.section {
            Section::Build => krate.kind == TargetKind::BuildScript,
            Section::Normal => krate.kind != TargetKind::BuildScript,
            Section::Development => asker.is_test,
        };
        let named = package.dependencies.iter().filter(|dependency| dependency.name == name);
        let has_one_that_applies = named.clone().any(|dependency| applies(&dependency));
        let named = named.filter(|dependency| !has_one_that_applies || applies(dependency));
        let mut found: Vec<Meaning> = named.map(|dependency| self.meaning_of(dependency)).collect();
        if found.is_empty() && package.library_name == name && krate.kind != TargetKind::Library {
            found.extend(self.library(index));
        }
        found
    }

    fn meaning_of(&self, dependency: &Dependency) -> Meaning {
        match &dependency.source {
            Source::Outside(package) => outside(package),
            Source::Absent(folder) => Meaning::new(Place::Absent(folder.clone()), MODULE),
            // Unless tests are read, a package that only they use has no module tree.
            Source::Package(index) => self.library(*index).unwrap_or_else(|| outside(&dependency.name)),
        }
    }

    fn library(&self, package: usize) -> Option<Meaning> {
        Some(Meaning::new(Place::Module(*self.library_of_package.get(&package)?), MODULE))
    }

    /// Only a package's own manifest says what its library is called, and that of an outside package is not here.
    fn renamed_library(&self, name: &str, asker: Asker) -> Option<Meaning> {
        let mut dependencies = self.package(asker)?.dependencies.iter();
        let fits = |it: &&Dependency| matches!(it.source, Source::Outside(_)) && may_be_library_of(&it.name, name);
        Some(self.meaning_of(dependencies.find(fits)?))
    }

    fn unknown_head(&self, path: &str, name: &str, wanted: Namespaces, asker: Asker) -> Vec<Meaning> {
        let may_be_module = wanted & MODULE != 0 && !is_capitalized(name) && !is_built_in(name);
        if let Some(library) = may_be_module.then(|| self.renamed_library(name, asker)).flatten() {
            return vec![library];
        }
        let mut found = Vec::new();
        for scope in self.scopes_around(asker).filter(|_| !path.starts_with(':')) {
            if asker.is_use {
                let guessed = self.own(scope, name, GUESS, asker);
                found.extend(guessed.into_iter().map(|meaning| Meaning { namespaces: ANY, ..meaning }));
            }
            for glob in self.globs.of(self.forest, scope, asker) {
                let Place::Outside(outer) = &glob.target else { continue };
                let is_io = |path: &str| origin(path) == Origin::StandardIo;
                let place = below(outer, name);
                // As `fs::read` after `use std::*`, and `stdin()` after `use std::io::*`.
                let is_inside = match place {
                    _ if may_be_module && !outer.contains(':') => true,
                    Place::Outside(ref path) => wanted & MACRO == 0 && is_io(path) && !is_io(outer),
                    _ => false,
                };
                found.extend(is_inside.then(|| Meaning::new(place, ANY)));
            }
        }
        if found.is_empty() && !path.starts_with(':') {
            found = self.unlisted(path, name, wanted, asker);
        }
        let has_no_manifest = self.has_no_manifest(asker);
        if found.is_empty() && may_be_module && has_no_manifest && (asker.is_use || !self.may_be_unseen(name, asker)) {
            let library = self.forest.loose_libraries.get(name).map(|&root| Meaning::new(Place::Module(root), MODULE));
            found.push(library.unwrap_or_else(|| outside(name)));
        }
        found
    }

    pub(super) fn has_no_manifest(&self, asker: Asker) -> bool {
        self.package(asker).is_none_or(|package| package.is_broken)
    }

    fn package(&self, asker: Asker) -> Option<&Package> {
        Some(&self.packages[self.forest.crate_of(asker.scope).package?])
    }
}

fn outside(name: &str) -> Meaning {
    Meaning::new(Place::Outside(name.into()), ANY)
}
