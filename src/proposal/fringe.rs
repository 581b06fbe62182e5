//! Finds the code around the product: examples, scripts, benchmarks, build configuration.

use crate::model::language::Language;
use crate::model::path;
use crate::proposal::outline::{EntryId, Kind, Outline, ROOT};
use crate::proposal::vocabulary::{self, Fringe, Layer};

/// This many imports of a folder of tests or examples are slips for the baseline, and do not make it the product.
const MOST_SLIPS: usize = 2;
const MOST_STANDALONE_FILES: usize = 5;

/// For each entry, what it is if it is the top of a piece of the fringe.
///
/// It takes both a telling name and that the product does not import it: an agent's `tools` are no tooling.
pub fn find(outline: &Outline<'_>) -> Vec<Option<Fringe>> {
    let mut fringe: Vec<Option<Fringe>> = (0..outline.entries.len()).map(|id| by_name(outline, id)).collect();
    mark_standalone(outline, &mut fringe);
    loop {
        let around = outline.nearest(|id| fringe[id].is_some());
        let from_product = outline.imports.iter().filter(|link| around[link.from].is_none());
        let mut imported: Vec<EntryId> = from_product.filter_map(|link| around[link.to]).collect();
        imported.sort_unstable();
        let is_slip = |run: &[EntryId]| {
            let entry = &outline.entries[run[0]];
            run.len() <= MOST_SLIPS && ["test", "tests", "examples"].contains(&entry.path)
        };
        let needed: Vec<EntryId> =
            imported.chunk_by(PartialEq::eq).filter(|run| !is_slip(run)).map(|run| run[0]).collect();
        if !needed.is_empty() {
            needed.into_iter().for_each(|id| fringe[id] = None);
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
    let is_in_container = parent.parent == ROOT && vocabulary::is_container(parent.name());
    match entry.kind {
        _ if entry.files.total() == 0 => None,
        Kind::File if is_at_top(outline, id) => Fringe::of_file(path::file_name(entry.path)),
        Kind::Folder if is_at_top(outline, id) => Fringe::of_folder(entry.name()),
        // Among the product's packages, `build` or `tools` may well be one of them, and `test` may be published.
        Kind::Folder if entry.is_member || is_in_container => match Fringe::of_folder(entry.name())? {
            Fringe::Scripts if !entry.name().starts_with("xtask") => None,
            Fringe::Tests => Some(Fringe::TestSupport),
            kind => Some(kind),
        },
        _ => None,
    }
}

/// Marks small folders of scripts under any name. In Rust and Go, such a folder would be a package of the product.
fn mark_standalone(outline: &Outline<'_>, fringe: &mut [Option<Fringe>]) {
    let is_candidate = |id: EntryId| {
        let entry = &outline.entries[id];
        let is_package = entry.children.iter().any(|&child| outline.entries[child].name() == "__init__");
        (entry.kind == Kind::Folder && is_at_top(outline, id) && fringe[id].is_none())
            && matches!(entry.files.language(), Some(Language::Python | Language::TypeScript))
            && entry.files.total() <= MOST_STANDALONE_FILES.min(outline.entries[entry.parent].files.total() / 20)
            && !(is_package || vocabulary::is_container(entry.name()) || Layer::of(entry.name()).is_some())
    };
    let around = outline.nearest(is_candidate);
    let mut is_alone: Vec<bool> = around.iter().enumerate().map(|(id, around)| *around == Some(id)).collect();
    for link in outline.imports.iter().filter(|link| around[link.from] != around[link.to]) {
        around[link.from].into_iter().chain(around[link.to]).for_each(|id| is_alone[id] = false);
    }
    fringe.iter_mut().zip(is_alone).filter(|(_, is_alone)| *is_alone).for_each(|it| *it.0 = Some(Fringe::Standalone));
}

/// Whether it lies directly in the project or in a workspace member.
fn is_at_top(outline: &Outline<'_>, id: EntryId) -> bool {
    let parent = outline.entries[id].parent;
    id != ROOT && (parent == ROOT || outline.entries[parent].is_member)
}
