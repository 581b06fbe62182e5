//! Finds a name among what glob imports bring in.
//!
//! Names are never copied along globs, which is quadratic. An index says which scopes bind the name
//! and can be reached at all; the globs themselves are followed only while visibility or shadowing could matter.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::reach::{Reach, Rough};
use super::{Asker, Meaning, Place};
use crate::lang::rust::cfg::contradict;
use crate::lang::rust::modules::{ConditionId, Forest, ScopeId};
use crate::lang::rust::outline::{ANY, Namespaces, is_capitalized};

/// The name under which a scope is found that may bind any name.
pub const UNSEEN: &str = "*";
/// The name under which a scope is found that has a glob of an outside module.
pub const OUTSIDE: &str = "::*";

/// With more, one of them is likely near, and following the globs is quick.
const FEW_BINDERS: usize = 8;

/// One glob import, with one of the things that its path means.
#[derive(Clone, PartialEq)]
pub struct Glob {
    pub scope: ScopeId,
    pub target: Place,
    pub visible_in: Option<ScopeId>,
    pub is_test: bool,
    pub condition: ConditionId,
}

#[derive(Default)]
pub struct Globs<'a> {
    of_scope: FxHashMap<ScopeId, Vec<Glob>>,
    /// Along every glob, along those that a whole crate sees, and along public ones.
    any: Reach,
    in_crate: Reach,
    public: Reach,
    /// For each name, the targets of globs that bind it, by their number in `any`.
    binders: FxHashMap<&'a str, Vec<Binder>>,
}

pub struct Query<'q> {
    pub scope: ScopeId,
    pub name: &'q str,
    pub namespaces: Namespaces,
    pub asker: Asker,
}

struct Binder {
    number: u32,
    scope: ScopeId,
    namespaces: Namespaces,
    visible_in: Option<ScopeId>,
}

impl<'a> Globs<'a> {
    pub fn new(forest: &Forest<'a>, globs: &[Glob]) -> Self {
        let reach = |rough, is_wanted: &dyn Fn(&Glob) -> bool| {
            let wanted = globs.iter().filter(|glob| is_wanted(glob));
            let arrows: Vec<_> = wanted.filter_map(|glob| Some((glob.scope, glob.module()?))).collect();
            Reach::new(forest.scopes.len(), &arrows, rough)
        };
        let any = reach(Rough::MayReachMore, &|_| true);
        let in_crate = reach(Rough::MayReachLess, &|glob| {
            !glob.is_test && forest.is_visible(glob.visible_in, forest.crate_of(glob.scope).root)
        });
        let public = reach(Rough::MayReachLess, &|glob| !glob.is_test && glob.visible_in.is_none());

        let targets: FxHashSet<ScopeId> = globs.iter().filter_map(Glob::module).collect();
        let mut binders: FxHashMap<&str, Vec<Binder>> = FxHashMap::default();
        let mut add = |name, scope, namespaces, visible_in| {
            binders.entry(name).or_default().push(Binder { number: any.number(scope), scope, namespaces, visible_in });
        };
        for (&(scope, name), bindings) in forest.bindings.iter().filter(|((scope, _), _)| targets.contains(scope)) {
            bindings.iter().for_each(|binding| add(name, scope, binding.namespaces, binding.visible_in));
        }
        for &scope in targets.iter().filter(|&&scope| forest.scopes[scope].is_open) {
            add(UNSEEN, scope, ANY, None);
        }
        let mut of_scope: FxHashMap<ScopeId, Vec<Glob>> = FxHashMap::default();
        for glob in globs {
            if glob.module().is_none() && targets.contains(&glob.scope) {
                add(UNSEEN, glob.scope, ANY, glob.visible_in);
                if glob.is_outside() {
                    add(OUTSIDE, glob.scope, ANY, glob.visible_in);
                }
            }
            of_scope.entry(glob.scope).or_default().push(glob.clone());
        }
        binders.values_mut().for_each(|binders| binders.sort_unstable_by_key(|binder| (binder.number, binder.scope)));
        Self { of_scope, any, in_crate, public, binders }
    }

    /// The globs of `scope` that `asker` sees.
    pub fn of(&self, forest: &Forest<'_>, scope: ScopeId, asker: Asker) -> impl Iterator<Item = &Glob> {
        let is_seen =
            move |glob: &&Glob| (asker.is_test || !glob.is_test) && forest.is_visible(glob.visible_in, asker.scope);
        self.of_scope.get(&scope).into_iter().flatten().filter(is_seen)
    }

    /// What `probe` finds in the scopes that the globs of the query's scope lead to. What a scope binds itself, as
    /// `own` for the first, hides what lies behind its globs, in the builds that have both.
    /// Each result comes with the module that the first glob names, if the first scope is the asker's.
    pub fn search(
        &self,
        forest: &Forest<'_>,
        Query { scope: start, name, namespaces, asker }: Query<'_>,
        own: &[Meaning],
        probe: impl Fn(ScopeId) -> Vec<Meaning>,
    ) -> Vec<(Meaning, ScopeId)> {
        let mut found = Vec::new();
        let is_in_the_way = |meaning: &&Meaning| meaning.namespaces & namespaces != 0;
        let is_hidden = |glob: &Glob, by: &[Meaning]| {
            let is_of_other_builds =
                |condition: ConditionId| contradict(&forest.facts[condition], &forest.facts[glob.condition]);
            by.iter().filter(is_in_the_way).any(|meaning| !meaning.bound_under.is_some_and(is_of_other_builds))
        };
        let hides_all = |by: &[Meaning]| by.iter().filter(is_in_the_way).any(|meaning| meaning.bound_under.is_none());
        if hides_all(own) || !self.of_scope.contains_key(&start) {
            return found;
        }
        let all = self.binders.get(name).map_or(&[][..], Vec::as_slice);
        let position = |number| all.partition_point(|binder| binder.number < number);
        let reached = self.any.from(start).iter().flat_map(|range| &all[position(range.start)..position(range.end)]);
        let is_wanted =
            |binder: &&Binder| binder.namespaces & namespaces != 0 && forest.is_visible(binder.visible_in, asker.scope);
        let mut binders: Vec<ScopeId> = Vec::new();
        for binder in reached.filter(is_wanted).filter(|binder| binder.scope != start) {
            if binders.len() > FEW_BINDERS {
                break;
            }
            binders.extend(Some(binder.scope).filter(|scope| binders.last() != Some(scope)));
        }
        if binders.is_empty() {
            return found;
        }
        let has_all = binders.len() <= FEW_BINDERS;
        let none_hides_another =
            has_all && binders.iter().all(|&a| binders.iter().all(|&b| a == b || !self.any.leads_to(a, b)));

        let krate = |scope: ScopeId| forest.scopes[scope].krate;
        let surely_leads = |from, to| {
            let stays_in_crate = krate(from) == krate(asker.scope) && krate(to) == krate(asker.scope);
            if stays_in_crate { &self.in_crate } else { &self.public }.leads_to(from, to)
        };
        let is_askers = forest.scopes[start].module == forest.scopes[asker.scope].module;
        let (mut waiting, mut seen) = (VecDeque::from([(start, start)]), FxHashSet::from_iter([start]));
        while let Some((scope, first)) = waiting.pop_front() {
            let may_leap = none_hides_another && (scope != start || (!is_askers && own.is_empty()));
            if may_leap && binders.iter().all(|&binder| surely_leads(scope, binder)) && !binders.contains(&scope) {
                return binders.iter().flat_map(|&binder| probe(binder)).map(|meaning| (meaning, first)).collect();
            }
            let here = if scope == start { Vec::new() } else { probe(scope) };
            let bound = if scope == start { own } else { &here };
            if !hides_all(bound) {
                let next =
                    self.of(forest, scope, asker).filter(|glob| !is_hidden(glob, bound)).filter_map(Glob::module);
                let may_help =
                    |&next: &ScopeId| !has_all || binders.iter().any(|&to| next == to || self.any.leads_to(next, to));
                let next = next.filter(may_help).filter(|&next| seen.insert(next));
                waiting.extend(next.map(|next| (next, if scope == start { next } else { first })));
            }
            let is_last = binders == [scope];
            found.extend(here.into_iter().map(|meaning| (meaning, first)));
            if is_last {
                break;
            }
        }
        found
    }
}

impl Glob {
    /// Whether it names a module of an outside crate, and no enum.
    pub fn is_outside(&self) -> bool {
        matches!(&self.target, Place::Outside(path) if !path.rsplit(':').next().is_some_and(is_capitalized))
    }

    /// `None` for an enum, and for whatever else has names that cannot be listed.
    pub fn module(&self) -> Option<ScopeId> {
        if let Place::Module(module) = self.target { Some(module) } else { None }
    }
}
