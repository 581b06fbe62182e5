//! The packages that were added, moved and removed.

use serde::Serialize;

use crate::config::Config;
use crate::model::path;
use crate::overview::{Package, Packages};
use crate::review::{Comparison, Side};
use crate::rules::Membership;

#[derive(Default, Serialize)]
pub struct PackageChanges {
    pub added: Vec<Placed>,
    pub moved: Vec<PackageMove>,
    pub removed: Vec<Placed>,
}

#[derive(Serialize)]
pub struct Placed {
    pub path: String,
    /// The rings of its files, innermost first.
    pub rings: Vec<String>,
}

#[derive(Serialize)]
pub struct PackageMove {
    pub from: Placed,
    pub to: Placed,
}

/// Packages as folders alone make them, so that a change to the config makes none appear or vanish.
pub(super) fn folders(side: &Side<'_>) -> Packages {
    let config = Config::default();
    Packages::new(side.tree, &config, side.graph, &Membership::new(&config, side.graph).0, usize::MAX)
}

pub(super) fn changes(comparison: &Comparison<'_>) -> PackageChanges {
    let Comparison { old, new, old_packages, new_packages, moves, .. } = comparison;
    let mut changes = PackageChanges::default();
    let mut is_new = vec![true; new_packages.all.len()];
    for (index, package) in old_packages.all.iter().enumerate() {
        if let Some(successor) = moves.successor(index) {
            is_new[successor] = false;
            let now = &new_packages.all[successor];
            if now.path != package.path {
                changes.moved.push(PackageMove { from: place(old, package), to: place(new, now) });
            }
        } else if !package.files.iter().any(|&file| comparison.is_unknown(old.tree.path(file))) {
            changes.removed.push(place(old, package));
        }
    }
    let added = new_packages.all.iter().zip(is_new).filter(|(_, is_new)| *is_new);
    changes.added = added.map(|(package, _)| place(new, package)).collect();
    changes
}

impl PackageChanges {
    pub fn is_empty(&self) -> bool {
        self.added.is_empty() && self.moved.is_empty() && self.removed.is_empty()
    }
}

fn place(side: &Side<'_>, package: &Package) -> Placed {
    let rings = package.files.iter().filter_map(|file| side.membership.ring(file.0 as usize));
    let rings = rings.collect::<std::collections::BTreeSet<_>>().into_iter().map(|ring| side.ring_name(ring));
    Placed { path: path::shown(&package.path).to_owned(), rings: rings.collect() }
}
