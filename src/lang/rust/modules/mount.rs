//! Puts a file into a module tree, and then the files that its `mod` and `include!` name.

use std::collections::VecDeque;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{Bound, ConditionId, Crate, Forest, Mount, Outlines, Scope, ScopeId};
use crate::lang::rust::cfg::Fact;
use crate::lang::rust::manifests::Package;
use crate::lang::rust::outline::{Block, Condition, Context, Module, Outline, Site, Visibility};
use crate::lang::rust::targets::TargetKind;
use crate::model::path::{self, RepoPath};
use crate::model::tree::FileId;

/// `#[path]` can make a file its own child, or double a tree at each level.
const MAX_MOUNTS_IN_A_CRATE: usize = 16;

/// Stands in for a file that cannot be read, which may define anything.
static UNKNOWN: LazyLock<Outline> = LazyLock::new(|| Outline {
    blocks: vec![Block { is_open: true, ..Block::default() }],
    conditions: vec![Default::default()],
    ..Outline::default()
});

pub struct Builder<'a> {
    pub outlines: &'a Outlines<'a>,
    pub packages: &'a [Package],
    pub forest: Forest<'a>,
    /// The first module whose children lie in each folder.
    pub module_of_folder: FxHashMap<String, ScopeId>,
    /// Each with its parent and its crate.
    pub conditions: Vec<(&'a Condition, Option<ConditionId>, usize)>,
    /// By crate and macro: what holds for the items that the macro is given.
    pub wrappers: FxHashMap<(usize, &'a str), &'a [Fact]>,
    mounts_in_crate: FxHashMap<(usize, FileId), Vec<ScopeId>>,
    /// Each with the mount and the place that asks for it.
    waiting: VecDeque<(Request<'a>, usize, &'a Site)>,
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub file: FileId,
    pub place: Place<'a>,
    /// Its children lie beside it, as those of `mod.rs` do.
    pub owns_folder: bool,
    pub is_test: bool,
    pub is_stray: bool,
    pub condition: Option<ConditionId>,
}

#[derive(Clone, Copy)]
pub enum Place<'a> {
    Root { package: Option<usize>, kind: TargetKind },
    Module { parent: ScopeId, name: &'a str, visibility: Visibility, shares_macros: bool },
    Included(ScopeId),
}

/// Where the files of a block's modules are looked for.
#[derive(Clone)]
struct Folders {
    by_name: String,
    by_path_attribute: String,
}

impl<'a> Builder<'a> {
    pub fn new(outlines: &'a Outlines<'a>, packages: &'a [Package]) -> Self {
        let (forest, module_of_folder, conditions, wrappers, mounts_in_crate, waiting) = Default::default();
        Self { outlines, packages, forest, module_of_folder, conditions, wrappers, mounts_in_crate, waiting }
    }

    pub fn mount(&mut self, request: Request<'a>) {
        self.mount_one(request);
        while let Some((request, parent, site)) = self.waiting.pop_front() {
            let is_source = self.outlines.sources.tree.path(request.file).ends_with(".rs");
            if let Some(mount) = self.mount_one(request).filter(|_| !is_source) {
                self.forest.mounts[parent].spliced.push((mount, site));
            }
        }
    }

    fn mount_one(&mut self, request: Request<'a>) -> Option<usize> {
        let Request { file, is_stray, .. } = request;
        let outline = self.outlines.get(file).as_ref().unwrap_or(&UNKNOWN);
        let top = self.top_scope(request, outline)?;
        let is_test = request.is_test || outline.is_test || self.forest.scopes[top].is_test;
        self.forest.scopes[top].is_open |= outline.blocks[0].is_open;

        let (first_condition, krate) = (self.conditions.len(), self.forest.scopes[top].krate);
        self.conditions.push((&outline.conditions[0], request.condition, krate));
        self.conditions.extend(outline.conditions[1..].iter().map(|it| (it, Some(first_condition + it.parent), krate)));

        let path = self.outlines.sources.tree.path(file);
        let beside = path::parent(path).to_owned();
        let by_name = if request.owns_folder { beside.clone() } else { path::child(&beside, path::stem(path)) };
        self.module_of_folder.entry(by_name.clone()).or_insert(top);
        let (mut scopes, mut folders) = (vec![top], vec![Folders { by_name, by_path_attribute: beside }]);
        for block in &outline.blocks[1..] {
            let (parent, mut inner) = (scopes[block.parent], folders[block.parent].clone());
            let module = block.module.map(|index| &outline.modules[index]);
            let scope = self.new_scope(Some(parent), file, is_test || module.is_some_and(|module| module.site.is_test));
            self.forest.scopes[scope].is_open = block.is_open;
            if let Some(module) = module {
                self.attach(scope, place_of(module, parent), false, first_condition + module.site.condition);
                let moved = module.paths.first().and_then(|moved| path::join(&inner.by_path_attribute, &moved.path));
                let folder = moved.map_or_else(|| path::child(&inner.by_name, &module.name), |path| (*path).to_owned());
                self.module_of_folder.entry(folder.clone()).or_insert(scope);
                inner = Folders { by_name: folder.clone(), by_path_attribute: folder };
            } else {
                self.forest.scopes[scope].module = self.forest.scopes[parent].module;
            }
            self.forest.scopes[scope].file_module = self.forest.scopes[top].file_module;
            scopes.push(scope);
            folders.push(inner);
        }

        let (index, first_use) = (self.forest.mounts.len(), self.forest.uses.len());

        let (missing, spliced) = Default::default();
        self.forest.mounts.push(Mount {
            file,
            outline,
            scopes,
            first_use,
            first_condition,
            is_test,
            is_stray,
            missing,
            spliced,
        });
        self.bind_names(index);
        self.forest.mounts_of_file.entry(file).or_default().push(index);
        for module in outline.modules.iter().filter(|module| !module.is_inline) {
            self.request_module(index, module, &folders[module.site.block]);
        }
        for (path, site) in &outline.includes {
            self.request_include(index, path, site);
        }
        Some(index)
    }

    /// `None` if the file has all the mounts that it may have.
    fn top_scope(
        &mut self,
        Request { file, place, is_test, condition, .. }: Request<'a>,
        outline: &Outline,
    ) -> Option<ScopeId> {
        let (parent, krate) = match place {
            Place::Root { package, kind } => {
                let root = self.forest.scopes.len();
                self.forest.crates.push(Crate { root, package, kind, extern_crates: Vec::new() });
                (None, self.forest.crates.len() - 1)
            }
            Place::Module { parent, .. } | Place::Included(parent) => (Some(parent), self.forest.scopes[parent].krate),
        };
        let next_scope = self.forest.scopes.len();
        let earlier = self.mounts_in_crate.entry((krate, file)).or_default();
        if let Some(&first) = earlier.first().filter(|_| earlier.len() >= MAX_MOUNTS_IN_A_CRATE) {
            if let Place::Module { parent, name, visibility, .. } = place {
                self.bind_module(
                    parent,
                    name,
                    Bound::Module(first),
                    visibility,
                    is_test,
                    condition.unwrap_or_default(),
                );
            }
            return None;
        }
        if let Place::Included(scope) = place {
            earlier.push(scope);
            return Some(scope);
        }
        earlier.push(next_scope);
        let scope = self.new_scope(parent, file, is_test || outline.is_test);
        // The file's own condition is the next to be added.
        self.attach(scope, place, outline.shares_macros, self.conditions.len());
        Some(scope)
    }

    fn new_scope(&mut self, parent: Option<ScopeId>, file: FileId, is_test: bool) -> ScopeId {
        let (scope, above) = (self.forest.scopes.len(), parent.map(|parent| &self.forest.scopes[parent]));
        let krate = above.map_or(self.forest.crates.len() - 1, |above| above.krate);
        let is_test = is_test || above.is_some_and(|above| above.is_test);
        let (module, file_module, macro_scope, is_open, order) = (scope, scope, scope, false, 0..0);
        self.forest.scopes.push(Scope {
            parent,
            module,
            file_module,
            krate,
            file,
            is_test,
            is_open,
            macro_scope,
            order,
        });
        scope
    }

    /// Makes a module known to its parent.
    fn attach(&mut self, module: ScopeId, place: Place<'a>, says_macro_use: bool, condition: ConditionId) {
        let Place::Module { parent, name, visibility, shares_macros } = place else { return };
        self.bind_module(
            parent,
            name,
            Bound::Module(module),
            visibility,
            self.forest.scopes[module].is_test,
            condition,
        );
        if shares_macros || says_macro_use {
            self.forest.scopes[module].macro_scope = self.forest.scopes[parent].macro_scope;
        }
    }

    fn request_module(&mut self, mount: usize, module: &'a Module, folders: &Folders) {
        let (tree, site) = (self.outlines.sources.tree, &module.site);
        let Mount { file: own_file, ref scopes, first_condition, is_test, is_stray, .. } = self.forest.mounts[mount];
        let condition = first_condition + site.condition;
        let (is_test, mut parent) = (is_test || site.is_test, scopes[site.block]);
        if site.context == Context::Template {
            parent = self.forest.scopes[parent].module;
        }
        let moved = |relative: &str| path::join(&folders.by_path_attribute, relative);
        let mut candidates: Vec<(Option<RepoPath>, bool, bool)> =
            module.paths.iter().map(|attribute| (moved(&attribute.path), true, attribute.is_test)).collect();
        if module.paths.iter().all(|attribute| attribute.is_conditional) {
            for (ending, owns_folder) in [(".rs", false), ("/mod.rs", true)] {
                candidates.push((path::join(&folders.by_name, &[&module.name, ending].concat()), owns_folder, false));
            }
        }
        let (place, waiting) = (place_of(module, parent), self.waiting.len());
        for (path, owns_folder, is_for_tests) in &candidates {
            if let Some(file) = path.as_ref().and_then(|path| tree.file(path)) {
                let request = Request {
                    file,
                    place,
                    owns_folder: *owns_folder,
                    is_test: is_test || *is_for_tests,
                    is_stray,
                    condition: Some(condition),
                };
                self.waiting.push_back((request, mount, site));
            }
        }
        if self.waiting.len() == waiting && site.context != Context::Template {
            let path = self.note_missing(mount, candidates.swap_remove(0).0, site);
            let to = path.map_or(Bound::Item(own_file), Bound::Absent);
            self.bind_module(parent, &module.name, to, module.visibility, site.is_test, condition);
        }
    }

    fn request_include(&mut self, mount: usize, relative: &str, site: &'a Site) {
        let tree = self.outlines.sources.tree;
        let Mount { file, ref scopes, first_condition, is_test, is_stray, .. } = self.forest.mounts[mount];
        let (scope, condition) = (scopes[site.block], Some(first_condition + site.condition));
        let path = match (relative.strip_prefix('/'), self.forest.crate_of(scope).package) {
            (Some(relative), Some(package)) => path::join(&self.packages[package].folder, relative),
            _ => path::join(path::parent(tree.path(file)), relative),
        };
        if let Some(file) = path.as_ref().and_then(|path| tree.file(path)) {
            let (place, is_test) = (Place::Included(scope), is_test || site.is_test);
            self.waiting.push_back((
                Request { file, place, owns_folder: true, is_test, is_stray, condition },
                mount,
                site,
            ));
        } else {
            self.forest.scopes[scope].is_open = true;
            self.note_missing(mount, path, site);
        }
    }

    /// Gives `path` back if the file should be in the project. One that git ignores is generated, and no fault.
    fn note_missing(&mut self, mount: usize, path: Option<RepoPath>, site: &'a Site) -> Option<RepoPath> {
        let tree = self.outlines.sources.tree;
        let path = path.filter(|path| !tree.is_foreign(path))?;
        if tree.is_ignored(&path, false) {
            return Some(path);
        }
        let mount = &mut self.forest.mounts[mount];
        // A macro may take `mod x;` to mean something else.
        (site.context == Context::Code && !mount.is_stray).then(|| {
            mount.missing.push((path.clone(), site));
            path
        })
    }
}

fn place_of(module: &Module, parent: ScopeId) -> Place<'_> {
    Place::Module { parent, name: &module.name, visibility: module.visibility, shares_macros: module.shares_macros }
}
