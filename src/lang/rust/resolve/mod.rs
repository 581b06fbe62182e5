//! Follows a path to what it names, as rustc would with every `cfg` but `test` left open.
//!
//! Invariant: every `use` is resolved on one thread and in one order, since in a cycle the order matters.
//! After that the resolver is only read.

mod globs;
mod heads;
mod names;
mod reach;
mod unlisted;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use self::globs::{Glob, Globs};
use super::cfg::contradict;
use super::manifests::Package;
use super::modules::{ConditionId, Forest, Mount, ScopeId, UseId};
use super::outline::{ANY, MODULE, Namespaces, Site, TYPE, UseKind, segments};
use super::targets::TargetKind;
use crate::model::path::RepoPath;
use crate::model::tree::FileId;

/// Each round finds the globs whose own path goes through a glob of the round before.
const MAX_GLOB_ROUNDS: usize = 32;

pub struct Resolver<'a> {
    pub forest: &'a Forest<'a>,
    packages: &'a [Package],
    library_of_package: FxHashMap<usize, ScopeId>,
    globs: Globs<'a>,
    uses: Vec<Memo>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Module(ScopeId),
    Item(FileId),
    Absent(RepoPath),
    Outside(Arc<str>),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Meaning {
    pub place: Place,
    /// The last module on the path that only re-exports what comes next.
    pub via: Option<ScopeId>,
    /// The path adds nothing to a `use` in its own file.
    pub is_repeat: bool,
    /// Two conditions that a build must meet to have this meaning: that of the last choice between twins,
    /// and that of the last binding.
    condition: Option<ConditionId>,
    bound_under: Option<ConditionId>,
    namespaces: Namespaces,
}

/// Where a path is written.
#[derive(Clone, Copy)]
pub struct Asker {
    pub scope: ScopeId,
    pub file: FileId,
    pub is_test: bool,
    pub is_use: bool,
    pub condition: ConditionId,
}

#[derive(Default)]
struct Memo {
    is_started: AtomicBool,
    meanings: OnceLock<Vec<Meaning>>,
}

impl<'a> Resolver<'a> {
    pub fn new(forest: &'a Forest<'a>, packages: &'a [Package]) -> Self {
        let libraries = forest.crates.iter().filter(|krate| krate.kind == TargetKind::Library);
        let library_of_package = libraries.filter_map(|krate| Some((krate.package?, krate.root))).collect();
        let uses = forest.uses.iter().map(|_| Memo::default()).collect();
        let mut resolver = Self { forest, packages, library_of_package, globs: Globs::default(), uses };
        let mut known = Vec::new();
        for _ in 0..MAX_GLOB_ROUNDS {
            let globs = resolver.resolve_globs();
            if globs == known {
                break;
            }
            resolver.globs = Globs::new(forest, &globs);
            resolver.uses.fill_with(Memo::default);
            known = globs;
        }
        for id in 0..forest.uses.len() {
            resolver.of_use(id);
        }
        resolver
    }

    /// Empty if it resolves to nothing, or is being resolved further up the stack.
    pub fn of_use(&self, id: UseId) -> &[Meaning] {
        let memo = &self.uses[id];
        if memo.meanings.get().is_none() && !memo.is_started.swap(true, Ordering::Relaxed) {
            // A chain of re-exports is as long as the input makes it.
            let meanings = stacker::maybe_grow(128 << 10, 4 << 20, || self.resolve_use(id));
            return memo.meanings.get_or_init(|| meanings);
        }
        memo.meanings.get().map_or(&[], Vec::as_slice)
    }

    /// What `path` means, with its last segment in one of `namespaces`. There can be one meaning for each `cfg`.
    pub fn resolve(&self, path: &str, namespaces: Namespaces, asker: Asker) -> Vec<Meaning> {
        let mut rest = segments(path).peekable();
        let Some(head) = rest.next() else { return Vec::new() };
        let wanted = |is_last: bool| if is_last { namespaces } else { MODULE | TYPE };
        let mut meanings = self.head(path, head, wanted(rest.peek().is_none()), asker);
        while let Some(segment) = rest.next() {
            let namespaces = wanted(rest.peek().is_none());
            for meaning in std::mem::take(&mut meanings) {
                self.step(meaning, segment, namespaces, asker, &mut meanings);
            }
            settle(&mut meanings);
        }
        settle(&mut meanings);
        let is_possible = |meaning: &Meaning| self.is_possible(meaning, asker);
        if meanings.len() > 1 && meanings.iter().any(is_possible) {
            meanings.retain(is_possible);
        }
        meanings
    }

    /// Whether some build may have both the path and this meaning of it.
    pub fn is_possible(&self, meaning: &Meaning, asker: Asker) -> bool {
        let facts = |condition: ConditionId| &self.forest.facts[condition];
        !contradict(facts(meaning.condition.unwrap_or(asker.condition)), facts(asker.condition))
    }

    fn resolve_use(&self, id: UseId) -> Vec<Meaning> {
        let (leaf, asker) = (self.forest.uses[id].0, self.asker_of(id));
        match leaf.kind {
            UseKind::Name => self.resolve(&leaf.path, ANY, asker),
            UseKind::Itself | UseKind::Glob => self.resolve(&leaf.path, MODULE | TYPE, asker),
            UseKind::Crate { .. } => self.extern_crate(&leaf.path, asker),
        }
    }

    fn asker_of(&self, id: UseId) -> Asker {
        let (leaf, mount) = self.forest.uses[id];
        let mount = &self.forest.mounts[mount];
        Asker::new(mount, &leaf.site, true)
    }

    fn resolve_globs(&self) -> Vec<Glob> {
        let mut globs = Vec::new();
        for (id, (leaf, _)) in self.forest.uses.iter().enumerate().filter(|(_, (leaf, _))| leaf.kind == UseKind::Glob) {
            let Asker { scope, file, condition, .. } = self.asker_of(id);
            let (visible_in, is_test) = (self.forest.visible_in(scope, leaf.visibility), leaf.site.is_test);
            let mut targets: Vec<Place> = self.of_use(id).iter().map(|meaning| meaning.place.clone()).collect();
            targets.dedup();
            if targets.is_empty() {
                targets.push(Place::Item(file));
            }
            globs.extend(targets.into_iter().map(|target| Glob { scope, target, visible_in, is_test, condition }));
        }
        globs
    }

    /// The file that stands for a place of the project.
    pub fn file_of(&self, place: &Place) -> Option<FileId> {
        match *place {
            Place::Module(module) => Some(self.forest.scopes[module].file),
            Place::Item(file) => Some(file),
            Place::Absent(_) | Place::Outside(_) => None,
        }
    }
}

impl Asker {
    pub fn new(mount: &Mount<'_>, site: &Site, is_use: bool) -> Self {
        let (is_test, condition) = (mount.is_test || site.is_test, mount.first_condition + site.condition);
        Self { scope: mount.scopes[site.block], file: mount.file, is_test, is_use, condition }
    }
}

impl Meaning {
    fn new(place: Place, namespaces: Namespaces) -> Self {
        Self { place, via: None, namespaces, is_repeat: false, condition: None, bound_under: None }
    }
}

/// Sorts, and merges those that differ only in their namespaces.
fn settle(meanings: &mut Vec<Meaning>) {
    meanings.sort_unstable();
    meanings.dedup_by(|later, kept| {
        let is_same = Meaning { namespaces: kept.namespaces, ..later.clone() } == *kept;
        kept.namespaces |= if is_same { later.namespaces } else { 0 };
        is_same
    });
}
