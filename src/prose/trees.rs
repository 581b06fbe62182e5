//! Verifies the folder trees in code blocks.
//!
//! Invariant: a tree describes the project only if half of its entries, or many, are found under one folder.
//! Its faults are warnings, since a drawing may leave out or simplify.

use std::ops::Range;

use crate::model::language::Language;
use crate::model::path::{self, RepoPath};
use crate::prose::checker::{Checker, Verdict};
use crate::prose::listings::{self, Entry};
use crate::prose::page::{Listing, Page};
use crate::prose::wording::{self, Place};
use crate::prose::{mentions, silence};

/// A tree's folder is looked for around this many of its entries, and this many namesakes of each.
const MAX_PROBES: usize = 6;

/// With this many entries found, a tree is the project's however many are missing.
const CONVINCING: usize = 6;

type Verdicts = Vec<(Range<usize>, Verdict)>;

pub fn verify(checker: &Checker<'_>, page: &Page<'_>, listing: &Listing, place: Place) -> Verdicts {
    let is_drawn = |line: &Range<usize>| page.text[line.clone()].contains(['├', '└']);
    if !listing.is_plain && !listing.lines.iter().any(is_drawn) {
        return Vec::new();
    }
    let entries = listings::entries(page.text, &listing.lines);
    // Entries with a branch and no root are one tree. So are those of a listing with several folders at its top.
    let mut verdicts = Drawing { checker, page, entries: &entries, first: 0 }.verify().unwrap_or_else(|| {
        let mut first = 0;
        let trees = entries.chunk_by(|_, next| next.parent.is_some() || next.has_branch).flat_map(|entries| {
            let drawing = Drawing { checker, page, entries, first };
            first += entries.len();
            drawing.verify().unwrap_or_else(|| if listing.is_plain { drawing.loose_paths() } else { Vec::new() })
        });
        trees.collect()
    });
    let is_dead = |(_, verdict): &(Range<usize>, Verdict)| matches!(verdict, Verdict::Dead(_));
    if verdicts.iter().any(is_dead) && page.wording.hedges_block(place) {
        verdicts.clear();
    }
    verdicts
}

struct Drawing<'a, 'tree> {
    checker: &'a Checker<'tree>,
    page: &'a Page<'a>,
    entries: &'a [Entry<'a>],
    /// The index of the first entry within its code block.
    first: usize,
}

/// A drawing laid over one folder.
struct Reading {
    /// Each entry that makes a claim, with its path and whether that exists. Nothing below a missing folder does.
    claims: Vec<(usize, RepoPath, bool)>,
    alive: usize,
    /// The folder that the drawing's root stands for, whatever its name.
    base: Option<RepoPath>,
}

impl Drawing<'_, '_> {
    /// `None` if this is no tree of the project.
    fn verify(&self) -> Option<Verdicts> {
        let tops = self.entries.iter().filter(|entry| entry.parent.is_none());
        let has_root = tops.clone().count() == 1 && self.entries.first()?.has_children;
        let is_tree =
            self.entries.iter().any(|entry| entry.has_branch || (entry.has_children && entry.name.ends_with('/')));
        if !is_tree || self.entries.iter().filter(|entry| is_path(entry)).count() < 2 {
            return None;
        }
        let reading = self.best_reading(has_root)?;
        // Several trees, each with a folder of its own, are better read one by one.
        let lost_root = |(entry, _, exists): &(usize, RepoPath, bool)| {
            let entry = &self.entries[*entry];
            !exists
                && entry.parent.is_none()
                && !entry.has_branch
                && self.checker.index.ending_in(entry.name.trim_end_matches('/')).next().is_some()
        };
        let root = &self.entries[0];
        let root_name = root.name.trim_start_matches("./").trim_matches('/');
        // A README and a manifest are in every folder, so it takes more to tell that the root was renamed.
        let is_renamed = reading.base.as_ref().is_some_and(|base| {
            ![root_name, self.page.folder(), ""].contains(&base.as_str())
                && root_name != "."
                && !base.ends_with(&format!("/{root_name}"))
        });
        let is_ours = reading.alive >= CONVINCING
            || (!is_renamed && reading.alive >= 2 && reading.alive * 2 >= reading.claims.len());
        let is_example = reading.base.is_some() && mentions::has_placeholder(self.checker, root_name);
        if !is_ours || is_example || reading.claims.iter().any(lost_root) {
            return None;
        }
        let verdict = |(entry, target, exists): (usize, RepoPath, bool)| {
            let entry = &self.entries[entry];
            (entry.span.clone(), if exists { Verdict::Alive } else { self.missing(entry, &target) })
        };
        let stale_root = is_renamed
            .then(|| (0, RepoPath::new(root_name), false))
            .filter(|_| root_name.contains('/') && is_path(root));
        Some(stale_root.into_iter().chain(reading.claims).map(verdict).collect())
    }

    fn best_reading(&self, has_root: bool) -> Option<Reading> {
        // The root may be a folder, or the name of the checkout.
        let near = ["", self.page.folder()].into_iter().flat_map(|base| [(base, false), (base, has_root)]);
        let children = self.entries.iter().filter(|entry| is_path(entry));
        let children = children.filter(|entry| entry.parent == has_root.then_some(self.first)).take(MAX_PROBES);
        let far = children.flat_map(|entry| {
            let name = entry.name.trim_end_matches('/');
            let found = self.checker.index.ending_in(name).take(MAX_PROBES);
            found.map(move |real| (real[..real.len() - name.len()].trim_end_matches('/'), has_root))
        });
        let root = self.entries.first().filter(|_| has_root).map(|root| root.name.trim_matches('/'));
        let named = root.into_iter().flat_map(|root| self.checker.index.ending_in(root).take(MAX_PROBES * MAX_PROBES));
        let mut best: Option<Reading> = None;
        for (base, skips_root) in near.chain(named.map(|folder| (folder, true))).chain(far) {
            let reading = self.read(base, skips_root);
            if reading.alive > 1 && reading.alive == reading.claims.len() {
                return Some(reading);
            }
            if best.as_ref().is_none_or(|best| reading.alive > best.alive) {
                best = Some(reading);
            }
        }
        best
    }

    fn read(&self, base: &str, skips_root: bool) -> Reading {
        let tree = self.checker.tree;
        let mut reading = Reading { claims: Vec::new(), alive: 0, base: skips_root.then(|| RepoPath::new(base)) };
        let mut folders: Vec<Option<RepoPath>> = Vec::with_capacity(self.entries.len());
        for (index, entry) in self.entries.iter().enumerate() {
            if skips_root && index == 0 {
                folders.push(Some(RepoPath::new(base)));
                continue;
            }
            let folder = entry.parent.map_or(Some(base), |parent| folders[parent - self.first].as_deref());
            let name = entry.name.trim_start_matches('/');
            let target = folder.filter(|_| mentions::is_literal(name)).and_then(|folder| path::join(folder, name));
            folders.push(target.as_ref().and_then(|target| tree.folder(target).cloned()));
            let Some(target) = target else { continue };
            let exists = tree.exists(&target);
            if exists || is_path(entry) {
                reading.alive += usize::from(exists);
                reading.claims.push((index, target, exists));
            }
        }
        reading
    }

    fn missing(&self, entry: &Entry<'_>, target: &str) -> Verdict {
        let checker = self.checker;
        // A name may go on after a space.
        let longer = || entry.remark.split("  ").next().map(|rest| format!("{target}{}", rest.trim_end_matches('/')));
        if is_excused(entry)
            || checker.is_ignored(target)
            || checker.tree.is_foreign(target)
            || mentions::is_module(checker, target)
            || mentions::has_placeholder(checker, entry.name)
            || longer().is_some_and(|longer| checker.tree.exists(&longer))
        {
            return Verdict::NoClaim;
        }
        let help = checker.index.guess(target).map(|guess| guess.help(str::to_owned));
        let message = format!("the tree shows `{target}`, which does not exist");
        Verdict::error("dead-tree-entry", target, message, help).softened()
    }

    /// The paths in a diagram or a list that is no tree.
    fn loose_paths(&self) -> Verdicts {
        let mut verdicts = Vec::new();
        for entry in self.entries.iter().filter(|entry| entry.name != "$") {
            let line = &self.page.text[entry.span.start..entry.span.end + entry.remark.len()];
            let mut start = entry.span.start;
            for piece in line.split_inclusive([' ', '(', ')', ',']) {
                let word = piece.trim_end_matches([' ', '(', ')', ',', '.', ':']);
                // Only what cannot be two words with a slash between them, or a file that a command is to write.
                if word.contains('/') && (Language::of(word).is_some() || word.matches('/').count() > 2) {
                    let verdict = mentions::verify_path(self.checker, self.page, word, &|| is_excused(entry));
                    verdicts.push((start..start + word.len(), verdict.softened()));
                }
                start += piece.len();
            }
        }
        verdicts
    }
}

fn is_excused(entry: &Entry<'_>) -> bool {
    entry.remark.contains(silence::MARKER) || wording::hedges_remark(entry.remark.get(..300).unwrap_or(entry.remark))
}

/// Whether an entry can only be meant as a file or a folder, rather than a step or a component.
fn is_path(entry: &Entry<'_>) -> bool {
    let extension = path::extension(entry.name);
    let is_file = (1..=6).contains(&extension.len())
        && extension.starts_with(|first: char| first.is_ascii_lowercase())
        && extension.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    let is_bare_folder = entry.has_children && entry.remark.is_empty() && !entry.name.starts_with(char::is_uppercase);
    (is_file || entry.name.ends_with('/') || is_bare_folder) && mentions::is_literal(entry.name.trim_start_matches('/'))
}
