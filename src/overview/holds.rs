//! What a package holds, in the words of its own documentation or else by a few of its public names.

use crate::config::Config;
use crate::lang::{self, Symbol};
use crate::model::language::Language;
use crate::model::path;
use crate::model::tree::{FileId, Tree};
use crate::overview::{Package, summary};

const SHOWN_NAMES: usize = 3;
/// The names come from the first files that have any, so that a large package costs no more than a small one.
const MOST_FILES_TRIED: usize = 8;

pub enum Holds {
    /// Plain text, with backticks around code.
    Sentence(String),
    Names(Vec<String>),
}

/// `shown` are the names that a page gives today. They stay for as long as they exist, so that
/// adding a type changes no page.
pub fn holds(tree: &Tree, config: &Config, package: &Package, shown: Option<&[String]>) -> Holds {
    let configured = config.map.holds.iter().find(|(key, _)| path::join("", key).as_ref() == Some(&package.path));
    if let Some(sentence) = configured.map(|(_, text)| text.clone()).or_else(|| documentation(tree, package)) {
        return Holds::Sentence(sentence);
    }
    let files = by_prominence(tree, package);
    match shown.filter(|names| all_exist(tree, &files, names)) {
        Some(names) => Holds::Names(names.to_vec()),
        None => Holds::Names(public_names(tree, &files)),
    }
}

fn documentation(tree: &Tree, package: &Package) -> Option<String> {
    let is_own = |file: &str| {
        let folder = path::parent(file);
        file == package.path.as_str()
            || file.strip_suffix(".rs") == Some(&package.path)
            || matches!(path::below(folder, &package.path), Some("" | "src"))
    };
    let of_language = |language: Language| {
        let files = package.files.iter().copied().filter(|&file| Language::of(tree.path(file)) == Some(language));
        let files: Vec<FileId> = files.collect();
        let own: Vec<FileId> = files.iter().copied().filter(|&file| is_own(tree.path(file))).collect();
        if files.is_empty() { Vec::new() } else { lang::support(language).package_docs(tree, &package.path, &own) }
    };
    let readmes = tree.files_in(&package.path).filter(|(_, file)| path::stem(file).eq_ignore_ascii_case("readme"));
    // The README at the root is about the whole project, not about the few files beside it.
    let readmes = readmes.filter(|_| !package.path.is_empty()).filter_map(|(file, _)| tree.text(file).ok());
    Language::ALL.into_iter().flat_map(of_language).chain(readmes).find_map(|text| summary::first_sentence(&text))
}

/// The file that stands for the package comes first, then one named like it, then the shallowest.
fn by_prominence(tree: &Tree, package: &Package) -> Vec<FileId> {
    let mut files = package.files.clone();
    files.sort_by_cached_key(|&file| {
        let file = tree.path(file);
        (path::depth(file), !path::is_folder_entry(file), path::stem(file) != path::file_name(&package.path))
    });
    files
}

fn public_symbols(tree: &Tree, file: FileId) -> impl Iterator<Item = Symbol> {
    lang::symbols(tree, file)
        .unwrap_or_default()
        .into_iter()
        .filter(|symbol| symbol.is_public && symbol.owner.is_none())
}

fn all_exist(tree: &Tree, files: &[FileId], names: &[String]) -> bool {
    let mut missing: Vec<&str> = names.iter().map(String::as_str).collect();
    for &file in files {
        if missing.is_empty() {
            break;
        }
        if tree.with_text(file, |text| missing.iter().any(|name| text.contains(name))).unwrap_or(false) {
            public_symbols(tree, file).for_each(|symbol| missing.retain(|name| *name != symbol.name));
        }
    }
    missing.is_empty()
}

fn public_names(tree: &Tree, files: &[FileId]) -> Vec<String> {
    let per_file =
        files.iter().take(MOST_FILES_TRIED).map(|&file| (file, public_symbols(tree, file).collect::<Vec<_>>()));
    let mut ranked = Vec::new();
    for (file, mut symbols) in per_file.filter(|(_, symbols)| !symbols.is_empty()).take(SHOWN_NAMES) {
        let letters = |name: &str| name.replace(['_', '-'], "").to_lowercase();
        let stem = letters(path::stem(tree.path(file)));
        symbols.sort_by_cached_key(|symbol| (letters(&symbol.name) != stem, !symbol.is_type));
        ranked.extend(symbols.into_iter().enumerate());
    }
    // Types first, and the best of each file before the second best of any.
    ranked.sort_by_key(|(rank, symbol)| (!symbol.is_type, *rank));
    let names: indexmap::IndexSet<String> = ranked.into_iter().map(|(_, symbol)| symbol.name).collect();
    names.into_iter().take(SHOWN_NAMES).collect()
}
