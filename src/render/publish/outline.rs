//! The order and nesting of pages in a sidebar.

use indexmap::IndexMap;

use crate::model::path;
use crate::render::publish::{Library, Role};

#[derive(Default)]
pub struct Entry {
    /// Plain text.
    pub name: String,
    /// For a document, its index in the library. `None` for a folder without a page.
    pub page: Option<usize>,
    pub children: Vec<Entry>,
}

/// An entry with its place in a tree of folders. One at a folder's own path stands for that folder.
pub type Placed = (String, Entry);

impl Entry {
    pub fn new(name: impl Into<String>, page: usize) -> Self {
        Self { name: name.into(), page: Some(page), children: Vec::new() }
    }
}

/// The pages with regions, then the other docs by folder. The docs' own README leads. Only those that are `wanted`.
pub fn docs(library: &Library<'_>, wanted: impl Fn(usize) -> bool) -> Vec<Entry> {
    let mut placed: Vec<(u8, Placed)> = Vec::new();
    for (index, document) in library.documents.iter().enumerate().filter(|(index, _)| wanted(*index)) {
        let inside = path::below(&document.path, &library.sources.docs).unwrap_or(&document.path);
        let place = if document.is_readme() { path::parent(inside) } else { inside };
        let rank = match document.role {
            Role::Doc if is_beside_records(library, index) => continue,
            Role::Index | Role::Record(_) => continue,
            _ if place.is_empty() => 0,
            Role::Page => 1,
            Role::Doc => 2,
        };
        let place = if rank < 2 { document.path.replace('/', "\0") } else { place.to_owned() };
        placed.push((rank, (place, Entry::new(&document.title, index))));
    }
    placed.sort_by_key(|(rank, _)| *rank);
    nest(placed.into_iter().map(|(_, placed)| placed).collect())
}

/// The page that lists the decisions, if there is one.
pub fn index_of_decisions(library: &Library<'_>) -> Option<usize> {
    library.documents.iter().position(|document| document.role == Role::Index)
}

/// The `wanted` records in the order of the log, by category, and then the other pages in the log's folder.
pub fn records(library: &Library<'_>, wanted: impl Fn(usize) -> bool) -> Vec<Entry> {
    let log = library.architecture.log;
    let record = |record: &crate::adr::Record| {
        let index = library.position(&record.file).filter(|&index| wanted(index))?;
        let status = log.standing(record);
        let note =
            if status.is_dead() || status.is_untaken() { format!(" ({})", status.name()) } else { String::new() };
        let place = path::child(path::below(record.folder(), &log.dir).unwrap_or_default(), &index.to_string());
        Some((format!("{place}\0"), Entry::new(format!("{}{note}", library.documents[index].title), index)))
    };
    let main_index = index_of_decisions(library);
    let other = |index: usize| {
        let document = &library.documents[index];
        let is_other_index = document.role == Role::Index && Some(index) != main_index;
        let inside = path::below(&document.path, &log.dir).unwrap_or(path::file_name(&document.path));
        let place = Some(path::parent(inside)).filter(|folder| document.is_readme() && !folder.is_empty());
        (is_other_index || document.role == Role::Doc && is_beside_records(library, index))
            .then(|| (place.unwrap_or(inside).to_owned(), Entry::new(&document.title, index)))
    };
    let others = (0..library.documents.len()).filter(|&index| wanted(index)).filter_map(other);
    nest(log.records.iter().filter_map(record).chain(others).collect())
}

/// Nests entries by their places, in the order in which each folder first appears. An entry without a name is named
/// after its place. A folder that holds just one entry is skipped.
pub fn nest(placed: Vec<Placed>) -> Vec<Entry> {
    let mut folders: IndexMap<String, (Vec<Entry>, Vec<Placed>)> = IndexMap::new();
    for (place, entry) in placed {
        match place.split_once('/') {
            Some((first, rest)) => folders.entry(first.to_owned()).or_default().1.push((rest.to_owned(), entry)),
            None => folders.entry(place).or_default().0.push(entry),
        }
    }
    let mut entries = Vec::new();
    for (folder, (mut own, mut inside)) in folders {
        if own.is_empty() && inside.len() == 1 {
            let (place, entry) = inside.remove(0);
            own.push(Entry {
                name: if entry.name.is_empty() { format!("{folder}/{place}") } else { entry.name },
                ..entry
            });
        } else if own.is_empty() {
            own.push(Entry::default());
        }
        own[0].children = nest(inside);
        own.iter_mut().filter(|entry| entry.name.is_empty()).for_each(|entry| entry.name.clone_from(&folder));
        entries.append(&mut own);
    }
    entries
}

fn is_beside_records(library: &Library<'_>, index: usize) -> bool {
    let folder = &library.architecture.log.dir;
    path::is_within(&library.documents[index].path, folder) && !path::is_within(&library.sources.docs, folder)
}
