//! Finds the code around the product: examples, scripts, benchmarks, build configuration.

use crate::proposal::outline::{EntryId, Kind, Outline, ROOT};
use crate::proposal::vocabulary::{self, Fringe};

/// For each entry, what it is if it is the top of a piece of the fringe.
///
/// It takes both a telling name and that the product does not import it: an agent's `tools` are no tooling.
pub fn find(outline: &Outline<'_>) -> Vec<Option<Fringe>> {
    let mut fringe: Vec<Option<Fringe>> = (0..outline.entries.len()).map(|id| by_name(outline, id)).collect();
    loop {
        let around = outline.nearest(|id| fringe[id].is_some());
        let from_product = outline.imports.iter().filter(|(from, _)| around[*from].is_none());
        let imported: Vec<EntryId> = from_product.filter_map(|(_, to)| around[*to]).collect();
        if !imported.is_empty() {
            imported.into_iter().for_each(|id| fringe[id] = None);
            continue;
        }
        let mut entries = outline.entries.iter().zip(&around);
        let has_product =
            entries.any(|(entry, around)| entry.kind != Kind::Folder && entry.files.total() > 0 && around.is_none());
        let is_top = |id: EntryId| has_product && around[outline.entries[id].parent].is_none();
        return fringe.iter().enumerate().map(|(id, kind)| kind.filter(|_| is_top(id))).collect();
    }
}

fn by_name(outline: &Outline<'_>, id: EntryId) -> Option<Fringe> {
    let entry = &outline.entries[id];
    let parent = &outline.entries[entry.parent];
    let is_at_top = entry.parent == ROOT || parent.is_member;
    let is_in_container = parent.parent == ROOT && vocabulary::is_container(parent.name());
    match entry.kind {
        _ if entry.files.total() == 0 => None,
        Kind::File if is_at_top => Fringe::of_file(crate::model::path::file_name(entry.path)),
        Kind::Folder if is_at_top => Fringe::of_folder(entry.name()),
        // Among the product's packages, `build`, `tools` or `testing` may well be one of them.
        Kind::Folder if entry.is_member || is_in_container => Fringe::of_folder(entry.name()).filter(|kind| {
            matches!(kind, Fringe::Examples | Fringe::Benchmarks | Fringe::Documentation) || entry.name() == "xtask"
        }),
        _ => None,
    }
}
