//! Pairs the packages that vanished with those that appeared, by what their files say.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::hash::BuildHasher;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::model::path;
use crate::model::tree::Tree;
use crate::overview::{Package, Packages};
use crate::review::Side;

/// A trait that more new packages share singles out none of them. This also keeps the pairing linear.
const MAX_HOLDERS: usize = 8;
/// In percent, as in git's detection of renames.
const MIN_LIKENESS: usize = 50;
/// Licence headers would make all small packages alike, and a Go package's name changes with its folder.
const IGNORED_STARTS: [&str; 5] = ["//", "/*", "*", "# ", "package "];

pub struct Moves<'a> {
    trees: (&'a Tree, &'a Tree),
    packages: (&'a Packages, &'a Packages),
    /// For each old package, the package that it is now.
    successors: Vec<Option<usize>>,
}

/// Hashes of what tells a package from others.
struct Traits {
    package: usize,
    lines: FxHashSet<u64>,
    file_names: FxHashSet<u64>,
    /// Each ending of its path: `cart`, `domain/cart` and so on.
    endings: FxHashSet<u64>,
}

impl<'a> Moves<'a> {
    pub fn find(old: &Side<'a>, before: &'a Packages, new: &Side<'a>, after: &'a Packages) -> Self {
        let mut successors: Vec<Option<usize>> = before.all.iter().map(|package| after.at(&package.path)).collect();
        let gone: Vec<usize> = (0..before.all.len()).filter(|&package| successors[package].is_none()).collect();
        let come: Vec<usize> =
            (0..after.all.len()).filter(|&index| before.at(&after.all[index].path).is_none()).collect();
        if !gone.is_empty() && !come.is_empty() {
            let describe = |tree: &Tree, packages: &Packages, indices: &[usize]| -> Vec<Traits> {
                indices.par_iter().map(|&index| Traits::of(tree, index, &packages.all[index])).collect()
            };
            let mut taken = FxHashSet::default();
            for (from, to) in likely_pairs(&describe(old.tree, before, &gone), &describe(new.tree, after, &come)) {
                if successors[from].is_none() && taken.insert(to) {
                    successors[from] = Some(to);
                }
            }
        }
        Self { trees: (old.tree, new.tree), packages: (before, after), successors }
    }

    pub fn successor(&self, package: usize) -> Option<usize> {
        self.successors[package]
    }

    /// Today's path for a package that has moved, or for something in it. Any other path stays as it is.
    pub fn follow<'p>(&self, old: &'p str) -> Cow<'p, str> {
        let (before, after) = self.packages;
        let moved = || {
            let package = path::upward(old).find_map(|folder| before.at(folder))?;
            let (from, to) = (&before.all[package].path, &after.all[self.successors[package]?].path);
            let new = path::below(old, from).map_or(Some(to.clone()), |rest| path::join(to, rest))?;
            (!self.trees.1.exists(old) && !self.trees.0.exists(&new)).then(|| new.to_string())
        };
        moved().map_or(old.into(), Cow::from)
    }
}

impl Traits {
    fn of(tree: &Tree, index: usize, package: &Package) -> Self {
        let hash = |text: &str| FxBuildHasher.hash_one(text);
        let tells = |line: &&str| {
            line.contains(char::is_alphanumeric) && !IGNORED_STARTS.iter().any(|start| line.starts_with(start))
        };
        let mut lines = FxHashSet::default();
        for &file in &package.files {
            // The scan reports a file that cannot be read.
            let _ = tree.with_text(file, |text| lines.extend(text.lines().map(str::trim).filter(tells).map(hash)));
        }
        let endings = path::ancestors(&package.path).filter_map(|folder| path::below(&package.path, folder));
        Self {
            package: index,
            lines,
            file_names: package.files.iter().map(|&file| hash(path::file_name(tree.path(file)))).collect(),
            endings: endings.map(hash).collect(),
        }
    }

    fn all(&self) -> impl Iterator<Item = u64> {
        self.lines.iter().chain(&self.file_names).chain(&self.endings).copied()
    }

    /// `None` unless it says much the same, or has the same name and much the same files.
    fn likeness(&self, other: &Self) -> Option<usize> {
        let (lines, names) = (overlap(&self.lines, &other.lines), overlap(&self.file_names, &other.file_names));
        let endings = self.endings.intersection(&other.endings).count();
        (lines >= MIN_LIKENESS || (endings > 0 && names >= MIN_LIKENESS)).then_some(2 * lines + names + 50 * endings)
    }
}

/// Old and new packages that are alike, the most alike first.
fn likely_pairs(gone: &[Traits], come: &[Traits]) -> impl Iterator<Item = (usize, usize)> + use<> {
    let mut holders: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    for (index, traits) in come.iter().enumerate() {
        traits.all().for_each(|hash| holders.entry(hash).or_default().push(index));
    }
    let pairs_of = |old: &Traits| {
        let mut votes: FxHashMap<usize, usize> = FxHashMap::default();
        for holders in old.all().filter_map(|hash| holders.get(&hash)).filter(|all| all.len() <= MAX_HOLDERS) {
            holders.iter().for_each(|&index| *votes.entry(index).or_default() += 1);
        }
        let mut candidates: Vec<_> = votes.into_iter().map(|(index, votes)| (Reverse(votes), index)).collect();
        candidates.sort_unstable();
        let candidates = candidates.into_iter().take(MAX_HOLDERS).map(|(_, index)| &come[index]);
        candidates.filter_map(|new| Some((Reverse(old.likeness(new)?), old.package, new.package))).collect::<Vec<_>>()
    };
    let mut pairs: Vec<_> = gone.par_iter().flat_map_iter(pairs_of).collect();
    pairs.sort_unstable();
    pairs.into_iter().map(|(_, from, to)| (from, to))
}

/// How much of the larger set both hold, in percent.
fn overlap(one: &FxHashSet<u64>, other: &FxHashSet<u64>) -> usize {
    100 * one.intersection(other).count() / one.len().max(other.len()).max(1)
}
