//! Turns a file's resolved paths into its imports.

use rustc_hash::FxHashSet;

use super::external::{external, is_built_in};
use super::modules::{Mount, Outlines};
use super::outline::{Context, MODULE, Site, TYPE, segments};
use super::resolve::{Asker, Meaning, Place, Resolver};
use crate::lang::Role;
use crate::model::import::{Import, Target, Via};
use crate::model::tree::FileId;

/// A file that cannot be read is reported, and imports nothing.
pub fn of_file(outlines: &Outlines<'_>, resolver: &Resolver<'_>, file: FileId) -> (Role, Vec<Import>) {
    let forest = resolver.forest;
    let mounts = forest.mounts_of_file.get(&file).into_iter().flatten().map(|&index| &forest.mounts[index]);
    let role = if mounts.clone().all(|mount| mount.is_test) { Role::OnlyTest } else { Role::Production };
    let with_tests = outlines.sources.with_tests;
    let mut mounts: Vec<&Mount<'_>> = mounts.filter(|mount| with_tests || !mount.is_test).collect();
    // Production code goes first, since only the first of equal mentions is kept.
    mounts.sort_by_key(|mount| mount.is_test);
    let mut collector =
        Collector { resolver, with_tests, imports: Vec::new(), seen: Default::default(), placed: Default::default() };
    for mount in mounts {
        let mut waiting = vec![(mount, None)];
        while let Some((mount, shown_at)) = waiting.pop() {
            match outlines.get(mount.file) {
                // A fixture that no build reads need not be valid Rust.
                Err(_) if mount.is_test && mount.is_stray => {}
                Err(problem) => outlines.sources.report(mount.file, problem.clone()),
                Ok(_) => collector.add_mount(mount, shown_at),
            }
            waiting.extend(mount.spliced.iter().map(|&(index, site)| (&forest.mounts[index], shown_at.or(Some(site)))));
        }
    }
    (role, collector.imports)
}

struct Collector<'r, 'a> {
    resolver: &'r Resolver<'a>,
    with_tests: bool,
    imports: Vec<Import>,
    /// What the file is known to import, and whether only in tests.
    seen: FxHashSet<(Target, Option<FileId>, bool)>,
    /// A file with several mounts would repeat each `use`.
    placed: FxHashSet<(Target, u32)>,
}

/// One path at one mount.
struct Written<'w> {
    path: &'w str,
    asker: Asker,
    site: &'w Site,
    shown_at: &'w Site,
    is_stray: bool,
}

impl Collector<'_, '_> {
    /// A file that is no source file itself has its imports shown at the place that brings it in.
    fn add_mount(&mut self, mount: &Mount<'_>, shown_at: Option<&Site>) {
        let with_tests = self.with_tests;
        let written = |path, site, is_use| {
            let asker = Asker::new(mount, site, is_use);
            let written = Written { path, asker, site, shown_at: shown_at.unwrap_or(site), is_stray: mount.is_stray };
            (with_tests || !asker.is_test).then_some(written)
        };
        for (path, site) in &mount.missing {
            if let Some(written) = written(path, site, true) {
                self.add(Target::Absent(path.clone()), None, &written);
            }
        }
        for (leaf, id) in mount.outline.uses.iter().zip(mount.first_use..) {
            if let Some(written) = written(&leaf.path, &leaf.site, true) {
                self.add_path(self.resolver.of_use(id), &written);
            }
        }
        for mention in &mount.outline.mentions {
            if let Some(written) = written(&mention.path, &mention.site, false) {
                self.add_path(&self.resolver.resolve(&mention.path, mention.namespaces, written.asker), &written);
            }
        }
    }

    fn add_path(&mut self, meanings: &[Meaning], written: &Written<'_>) {
        if meanings.is_empty() && self.must_resolve(written) {
            self.add(Target::Unresolved(written.path.to_owned()), None, written);
        }
        let (forest, asker) = (self.resolver.forest, written.asker);
        // Where a file has two places in a tree, a `cfg` in it may suit only one of them.
        let has_other_places = !meanings.is_empty() && forest.mounts_of_file[&asker.file].len() > 1;
        let suits_place = |meaning: &&Meaning| !has_other_places || self.resolver.is_possible(meaning, asker);
        for meaning in meanings.iter().filter(|meaning| !meaning.is_repeat).filter(suits_place) {
            let defined_in = self.resolver.file_of(&meaning.place);
            let via = meaning.via.map(|module| &forest.scopes[module]);
            let via = via.filter(|module| module.file != asker.file && Some(module.file) != defined_in);
            let via = via.map(|it| Via { file: it.file, is_ancestor: forest.is_within(asker.scope, it.file_module) });
            let target = match &meaning.place {
                _ if defined_in == Some(asker.file) && via.is_none() => continue,
                Place::Module(module) => Target::File(forest.scopes[*module].file),
                Place::Item(file) => Target::File(*file),
                Place::Absent(path) => Target::Absent(path.clone()),
                Place::Outside(path) => Target::External(external(path)),
            };
            self.add(target, via, written);
        }
    }

    /// Whether finding nothing shows a fault in the code, and not only the limits of reading it unexpanded.
    fn must_resolve(&self, &Written { path, asker, site, is_stray, .. }: &Written<'_>) -> bool {
        let is_in_place = site.context == Context::Code && !is_stray;
        match segments(path).next() {
            Some("crate") => site.context != Context::Template && !is_stray,
            Some("self" | "super") => is_in_place,
            Some(head) if is_in_place && head != path && !is_built_in(head) => {
                let is_known = !self.resolver.resolve(head, MODULE | TYPE, asker).is_empty();
                (is_known && !path.starts_with(':')) || (asker.is_use && !self.resolver.may_be_unseen(head, asker))
            }
            _ => false,
        }
    }

    fn add(&mut self, target: Target, via: Option<Via>, &Written { asker, shown_at, .. }: &Written<'_>) {
        let key = |is_test| (target.clone(), via.map(|via| via.file), is_test);
        let is_new = self.seen.insert(key(asker.is_test)) && !(asker.is_test && self.seen.contains(&key(false)));
        if if asker.is_use { self.placed.insert((target.clone(), shown_at.span.start)) } else { is_new } {
            let import = Import::new(target, shown_at.line, shown_at.span.clone());
            self.imports.push(Import { via, test_only: asker.is_test, ..import });
        }
    }
}
