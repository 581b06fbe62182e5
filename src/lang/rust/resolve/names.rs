//! Looks up one name in one scope.

use super::globs::{Query, UNSEEN};
use super::{Asker, Meaning, Place, Resolver};
use crate::lang::rust::modules::{Binding, Bound, ScopeId};
use crate::lang::rust::outline::{ANY, ATTRIBUTE, GUESS, MACRO, MODULE, Namespaces, TYPE, VALUE, is_capitalized};
use crate::lang::rust::paths::MAX_PATH_BYTES;

impl Resolver<'_> {
    /// Adds to `found` what `name` means inside `outer`.
    pub(super) fn step(&self, outer: Meaning, name: &str, wanted: Namespaces, asker: Asker, found: &mut Vec<Meaning>) {
        let module = match &outer.place {
            Place::Module(module) => *module,
            Place::Outside(path) if path.len() < MAX_PATH_BYTES => {
                let is_repeat = outer.is_repeat && path.rsplit(':').next().is_some_and(is_capitalized);
                return found.push(Meaning { place: below(path, name), is_repeat, ..outer });
            }
            // A variant or an associated item.
            Place::Item(_) | Place::Absent(_) | Place::Outside(_) => {
                return found.push(Meaning { namespaces: ANY, ..outer });
            }
        };
        if matches!(name, "self" | "super") {
            let module = if name == "self" { Some(module) } else { self.forest.parent_module(module) };
            return found.extend(module.map(|module| Meaning::new(Place::Module(module), MODULE)));
        }
        let mut inner = self.in_scope(module, name, wanted, asker);
        if inner.is_empty() {
            inner = self.not_found_in(module, name, wanted, asker);
        }
        let scope = &self.forest.scopes[module];
        found.extend(inner.into_iter().map(|meaning| {
            let is_defined_here = match meaning.place {
                Place::Module(child) => self.forest.parent_module(child) == Some(module),
                Place::Item(file) => file == scope.file,
                Place::Absent(_) | Place::Outside(_) => false,
            };
            match is_defined_here {
                true => Meaning { via: outer.via, is_repeat: false, ..meaning },
                false if scope.file == asker.file => meaning,
                false => Meaning { via: Some(module), is_repeat: false, ..meaning },
            }
        }));
    }

    /// What `scope` itself binds to `name`, and what its globs bring that this does not hide.
    pub(super) fn in_scope(&self, scope: ScopeId, name: &str, wanted: Namespaces, asker: Asker) -> Vec<Meaning> {
        let mut found = self.own(scope, name, wanted, asker);
        // Only a `use` takes a name in several namespaces at once.
        let groups: &[Namespaces] =
            if asker.is_use { &[MODULE | TYPE | GUESS, VALUE, MACRO | ATTRIBUTE] } else { &[wanted] };
        let own_count = found.len();
        for wanted in groups.iter().map(|group| group & wanted).filter(|&wanted| wanted != 0) {
            let query = Query { scope, name, namespaces: wanted, asker };
            let brought = self
                .globs
                .search(self.forest, query, &found[..own_count], |scope| self.own(scope, name, wanted, asker));
            found.extend(brought.into_iter().map(|(meaning, first)| Meaning {
                via: Some(first),
                is_repeat: false,
                ..meaning
            }));
        }
        found
    }

    /// The scope's own items and named imports.
    pub(super) fn own(&self, scope: ScopeId, name: &str, wanted: Namespaces, asker: Asker) -> Vec<Meaning> {
        let Some(bindings) = self.forest.bindings.get(&(scope, name)) else { return Vec::new() };
        self.meanings(bindings.iter().filter(|it| self.forest.is_visible(it.visible_in, asker.scope)), wanted, asker)
    }

    pub(super) fn meanings<'b>(
        &self,
        bindings: impl Iterator<Item = &'b Binding> + Clone,
        wanted: Namespaces,
        asker: Asker,
    ) -> Vec<Meaning> {
        let (mut found, mut outside) = (Vec::new(), Vec::new());
        let bindings =
            bindings.filter(|binding| binding.namespaces & wanted != 0 && (asker.is_test || !binding.is_test));
        let is_a_choice = bindings.clone().nth(1).is_some();
        for binding in bindings {
            let own_condition = Some(binding.condition).filter(|&condition| !self.forest.facts[condition].is_empty());
            let wanted = binding.namespaces & wanted;
            let place = match &binding.to {
                Bound::Module(module) => Place::Module(*module),
                Bound::Item(file) => Place::Item(*file),
                Bound::Absent(path) => Place::Absent(path.clone()),
                Bound::Use(id) => {
                    let (leaf, mount) = self.forest.uses[*id];
                    let is_repeat = !asker.is_use && self.forest.mounts[mount].file == asker.file;
                    for meaning in self.of_use(*id).iter().filter(|meaning| meaning.namespaces & wanted != 0) {
                        let is_outside = matches!(meaning.place, Place::Outside(_)) && !leaf.is_conditional;
                        let condition = if is_a_choice {
                            own_condition.or(meaning.condition)
                        } else {
                            meaning.condition.or(own_condition)
                        };
                        let meaning = Meaning {
                            namespaces: meaning.namespaces & wanted,
                            is_repeat,
                            condition,
                            bound_under: own_condition,
                            ..meaning.clone()
                        };
                        if is_outside { &mut outside } else { &mut found }.push(meaning);
                    }
                    continue;
                }
            };
            found.push(Meaning { condition: own_condition, bound_under: own_condition, ..Meaning::new(place, wanted) });
        }
        // `use log::error` beside `mod error` compiles, so what it imports is no module.
        if found.iter().all(|meaning| matches!(meaning.place, Place::Outside(_))) {
            found.append(&mut outside);
        }
        found
    }

    /// The best that can be said of a name that `module` does not seem to have. Empty if it surely has none.
    fn not_found_in(&self, module: ScopeId, name: &str, wanted: Namespaces, asker: Asker) -> Vec<Meaning> {
        let here = || vec![Meaning::new(Place::Item(self.forest.scopes[module].file), ANY)];
        // A macro that is called elsewhere sees what is private there, and may be given a module.
        let insider = Asker { scope: module, ..asker };
        let private = self.in_scope(module, name, wanted | MODULE, insider);
        if !private.is_empty() {
            return private;
        }
        if !self.in_scope(module, name, ANY, Asker { is_test: true, ..insider }).is_empty() {
            return here();
        }
        let mut sources = self.in_scope(module, name, GUESS, asker);
        sources.dedup_by(|later, first| later.place == first.place);
        if sources.is_empty() {
            sources = self.unseen_sources(module, asker);
        }
        match sources.as_slice() {
            [] if self.forest.bindings.get(&(module, name)).is_some_and(|bindings| !bindings.is_empty()) => here(),
            [] => sources,
            [Meaning { place: Place::Outside(path), .. }] => vec![Meaning::new(below(path, name), ANY)],
            [only] => vec![Meaning::new(only.place.clone(), ANY)],
            _ => here(),
        }
    }

    /// What may give `scope` names that cannot be seen: macros, and globs of enums or of other people's modules.
    pub(super) fn unseen_sources(&self, scope: ScopeId, asker: Asker) -> Vec<Meaning> {
        let probe = |scope: ScopeId| -> Vec<Meaning> {
            let unlisted = self.globs.of(self.forest, scope, asker).filter(|glob| glob.module().is_none());
            let macros = Some(&self.forest.scopes[scope]).filter(|scope| scope.is_open).map(|it| Place::Item(it.file));
            unlisted.map(|glob| glob.target.clone()).chain(macros).map(|place| Meaning::new(place, ANY)).collect()
        };
        let mut sources = probe(scope);
        if sources.is_empty() {
            let brought =
                self.globs.search(self.forest, Query { scope, name: UNSEEN, namespaces: ANY, asker }, &[], probe);
            sources.extend(brought.into_iter().map(|(meaning, _)| meaning));
        }
        super::settle(&mut sources);
        sources
    }
}

pub fn below(path: &str, name: &str) -> Place {
    Place::Outside([path, "::", name].concat().into())
}
