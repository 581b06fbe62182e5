//! Records the names that a mounted file binds, and what holds under its conditions.

use super::mount::Builder;
use super::{Binding, Bound, ConditionId, Mount, ScopeId};
use crate::lang::rust::cfg::MAX_FACTS;
use crate::lang::rust::outline::{ANY, Context, GUESS, MACRO, MODULE, TYPE, UseKind, Visibility};

impl<'a> Builder<'a> {
    pub fn bind_names(&mut self, mount: usize) {
        let Mount { file, outline, first_condition, ref scopes, .. } = self.forest.mounts[mount];
        let scopes = scopes.clone();
        let krate = self.forest.scopes[scopes[0]].krate;
        let root = self.forest.crates[krate].root;
        let binding = |to, namespaces, visible_in, is_test, condition| Binding {
            to,
            namespaces,
            visible_in,
            is_test: is_test || outline.is_test,
            condition: first_condition + condition,
        };
        for item in &outline.items {
            let scope = scopes[item.block];
            let visible_in = self.forest.visible_in(scope, item.visibility);
            self.bind(
                scope,
                &item.name,
                binding(Bound::Item(file), item.namespaces, visible_in, item.is_test, item.condition),
            );
        }
        for rules in &outline.macros {
            let scope = &self.forest.scopes[scopes[rules.site.block]];
            let (macro_scope, is_test) = (scope.macro_scope, scope.is_test || rules.site.is_test);
            let seen_in = |visible_in| binding(Bound::Item(file), MACRO, visible_in, is_test, rules.site.condition);
            self.forest.textual_macros.entry((krate, &rules.name)).or_default().push(seen_in(Some(macro_scope)));
            // A macro that is given the definition may export it.
            if rules.is_exported || rules.site.context == Context::MacroArguments {
                let namespaces = if rules.is_exported { MACRO } else { GUESS };
                self.bind(root, &rules.name, Binding { namespaces, ..seen_in(None) });
            }
            // Of two macros with one name, either may be meant.
            self.wrappers.entry((krate, &rules.name)).and_modify(|facts| *facts = &[]).or_insert(&rules.facts);
        }
        for leaf in &outline.uses {
            let (id, scope) = (self.forest.uses.len(), scopes[leaf.site.block]);
            self.forest.uses.push((leaf, mount));
            let namespaces = match leaf.kind {
                UseKind::Glob => continue,
                UseKind::Crate { .. } => {
                    self.forest.crates[krate].extern_crates.extend((scope == root).then_some(id));
                    MODULE
                }
                UseKind::Itself => MODULE | TYPE,
                // After `use anyhow::anyhow`, a path that starts with `anyhow` still means the crate.
                UseKind::Name if leaf.path.split_once(':').is_some_and(|(head, _)| *head == *leaf.name) => {
                    ANY & !(MODULE | TYPE)
                }
                UseKind::Name => ANY,
            };
            let visible_in = self.forest.visible_in(scope, leaf.visibility);
            self.bind(
                scope,
                &leaf.name,
                binding(Bound::Use(id), namespaces, visible_in, leaf.site.is_test, leaf.site.condition),
            );
        }
    }

    pub fn bind_module(
        &mut self,
        scope: ScopeId,
        name: &'a str,
        to: Bound,
        visibility: Visibility,
        is_test: bool,
        condition: ConditionId,
    ) {
        let visible_in = self.forest.visible_in(scope, visibility);
        self.bind(scope, name, Binding { to, namespaces: MODULE, visible_in, is_test, condition });
    }

    /// Needs every macro of a crate, so it comes last.
    pub fn gather_facts(&mut self) {
        for &(condition, parent, krate) in &self.conditions {
            let wrapped = condition.wrapper.as_deref().and_then(|name| self.wrappers.get(&(krate, name)).copied());
            let inherited = parent.map_or(&[][..], |parent| &self.forest.facts[parent]);
            let facts = condition.facts.iter().chain(wrapped.unwrap_or_default()).chain(inherited);
            let facts = facts.take(MAX_FACTS).copied().collect();
            self.forest.facts.push(facts);
        }
    }

    fn bind(&mut self, scope: ScopeId, name: &'a str, binding: Binding) {
        if name == "_" {
            return;
        }
        let bindings = self.forest.bindings.entry((scope, name)).or_insert_with(|| Vec::with_capacity(1));
        // Twins in one file lead to the same place, and a generated file can have thousands.
        let item = |it: &Binding| {
            if let Bound::Item(file) = it.to { Some((file, it.namespaces, it.visible_in, it.is_test)) } else { None }
        };
        let mut recent = bindings.iter_mut().rev().take(8);
        match recent.find(|earlier| item(earlier).is_some() && item(earlier) == item(&binding)) {
            Some(earlier) => earlier.condition = self.forest.mounts.last().map_or(0, |mount| mount.first_condition),
            None => bindings.push(binding),
        }
    }
}
