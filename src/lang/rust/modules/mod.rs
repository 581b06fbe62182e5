//! The module trees of all crates, with the names that each scope binds.
//!
//! Invariant: a scope comes after its parent.

mod bind;
mod grow;
mod mount;

use std::ops::Range;
use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub use grow::grow;

use super::cfg::Fact;
use super::extract;
use super::outline::{Namespaces, Outline, Site, Use, Visibility};
use super::targets::{TargetKind, is_test_place};
use crate::lang::Sources;
use crate::model::path::RepoPath;
use crate::model::tree::{FileId, Unreadable};

pub type ScopeId = usize;
pub type UseId = usize;
pub type ConditionId = usize;

/// Reads each file once, when it is first asked for.
pub struct Outlines<'a> {
    pub sources: &'a Sources<'a>,
    cells: Vec<OnceLock<Box<Result<Outline, Unreadable>>>>,
}

#[derive(Default)]
pub struct Forest<'a> {
    pub crates: Vec<Crate>,
    pub scopes: Vec<Scope>,
    pub mounts: Vec<Mount<'a>>,
    pub mounts_of_file: FxHashMap<FileId, Vec<usize>>,
    /// Each with the index of its mount.
    pub uses: Vec<(&'a Use, usize)>,
    /// All that holds under each condition.
    pub facts: Vec<Vec<Fact>>,
    pub bindings: FxHashMap<(ScopeId, &'a str), Vec<Binding>>,
    /// `macro_rules!` by crate and name. Such a macro is seen by its place in the text, not by a path.
    pub textual_macros: FxHashMap<(usize, &'a str), Vec<Binding>>,
    /// Libraries without a manifest, by the name of their folder.
    pub loose_libraries: FxHashMap<String, ScopeId>,
}

pub struct Crate {
    pub root: ScopeId,
    pub package: Option<usize>,
    pub kind: TargetKind,
    /// Its `extern crate` items at the root, which every module sees.
    pub extern_crates: Vec<UseId>,
}

/// A module, or braces that hold items.
pub struct Scope {
    pub parent: Option<ScopeId>,
    /// Itself, or the module that it lies in.
    pub module: ScopeId,
    /// The module that its file is, or is included in.
    pub file_module: ScopeId,
    pub krate: usize,
    pub file: FileId,
    pub is_test: bool,
    /// It may hold items that cannot be seen.
    pub is_open: bool,
    /// `macro_rules!` in it are seen in this scope and below.
    macro_scope: ScopeId,
    /// Its number in a depth-first order, and those of all that it holds.
    order: Range<usize>,
}

/// A file at one place of a module tree. A file can have several.
pub struct Mount<'a> {
    pub file: FileId,
    pub outline: &'a Outline,
    /// The scope of each of the outline's blocks.
    pub scopes: Vec<ScopeId>,
    pub first_use: UseId,
    pub first_condition: ConditionId,
    pub is_test: bool,
    /// No `mod` leads to it, so its place is a guess.
    pub is_stray: bool,
    /// Each `mod x;` and `include!` whose file is missing.
    pub missing: Vec<(RepoPath, &'a Site)>,
    /// The mounts of files that it brings in and that do not end in `.rs`.
    pub spliced: Vec<(usize, &'a Site)>,
}

pub struct Binding {
    pub to: Bound,
    pub namespaces: Namespaces,
    /// The scope in and below which it is visible. `None` is everywhere.
    pub visible_in: Option<ScopeId>,
    pub is_test: bool,
    pub condition: ConditionId,
}

pub enum Bound {
    Module(ScopeId),
    Item(FileId),
    Absent(RepoPath),
    Use(UseId),
}

impl<'a> Outlines<'a> {
    pub fn new(sources: &'a Sources<'a>) -> Self {
        Self { sources, cells: sources.tree.paths().iter().map(|_| OnceLock::new()).collect() }
    }

    /// Reads in parallel the files that are likely to be asked for.
    pub fn read_ahead(&self, files: &[FileId]) {
        let Sources { tree, config, with_tests, .. } = self.sources;
        let is_likely = |path: &str| (*with_tests || !is_test_place(path)) && !config.excludes(path);
        files.par_iter().with_max_len(1).filter(|&&file| is_likely(tree.path(file))).for_each(|&file| {
            self.get(file);
        });
    }

    pub fn get(&self, file: FileId) -> &Result<Outline, Unreadable> {
        let read = || Box::new(self.sources.read(file, |text| extract::outline(text, self.sources.with_tests)));
        self.cells[file.0 as usize].get_or_init(read)
    }
}

impl Forest<'_> {
    /// Whether `inner` is `outer` or lies below it.
    pub fn is_within(&self, inner: ScopeId, outer: ScopeId) -> bool {
        self.scopes[outer].order.contains(&self.scopes[inner].order.start)
    }

    pub fn is_visible(&self, visible_in: Option<ScopeId>, from: ScopeId) -> bool {
        visible_in.is_none_or(|scope| self.is_within(from, scope))
    }

    pub fn crate_of(&self, scope: ScopeId) -> &Crate {
        &self.crates[self.scopes[scope].krate]
    }

    /// The module that `super` names in `scope`.
    pub fn parent_module(&self, scope: ScopeId) -> Option<ScopeId> {
        Some(self.scopes[self.scopes[self.scopes[scope].module].parent?].module)
    }

    pub fn visible_in(&self, scope: ScopeId, visibility: Visibility) -> Option<ScopeId> {
        match visibility {
            Visibility::Private => Some(self.scopes[scope].module),
            Visibility::Super => self.parent_module(scope),
            Visibility::Crate => Some(self.crate_of(scope).root),
            Visibility::Public => None,
        }
    }

    fn number_scopes(&mut self) {
        let mut sizes = vec![1; self.scopes.len()];
        for (index, scope) in self.scopes.iter().enumerate().rev() {
            if let Some(parent) = scope.parent {
                sizes[parent] += sizes[index];
            }
        }
        let (mut next_root, mut next_child) = (0, vec![0; self.scopes.len()]);
        for (index, scope) in self.scopes.iter_mut().enumerate() {
            let next = scope.parent.map_or(&mut next_root, |parent| &mut next_child[parent]);
            scope.order = *next..*next + sizes[index];
            *next = scope.order.end;
            next_child[index] = scope.order.start + 1;
        }
    }
}
