//! From a path as an import spells it to the file that it means.

use crate::model::language::Language;
use crate::model::path;
use crate::model::tree::{FileId, Tree};

/// Sources come before their declarations, so that a chain of imports goes on through them.
const CODE_ENDINGS: [&str; 9] = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts"];
const OTHER_ENDINGS: [&str; 7] = [".json", ".vue", ".svelte", ".node", ".d.mts", ".d.cts", ".js.flow"];

/// A script at `path`, or a file of any kind if `path` has its extension.
pub fn file(tree: &Tree, path: &str) -> Option<FileId> {
    let extension = path::extension(path);
    let sources: &[&str] = match extension {
        "js" => &[".ts", ".tsx", ".js", ".jsx", ".d.ts"],
        "jsx" => &[".tsx", ".ts", ".jsx", ".js", ".d.ts"],
        "mjs" => &[".mts", ".mjs", ".d.mts"],
        "cjs" => &[".cts", ".cjs", ".d.cts"],
        "ts" => &[".ts", ".tsx", ".d.ts"],
        _ => &[],
    };
    let named = match extension {
        "" => None,
        _ if sources.is_empty() => tree.file(path),
        _ => with_ending(tree, &path[..path.len() - extension.len() - 1], sources),
    };
    named.or_else(|| with_ending(tree, path, &CODE_ENDINGS))
}

pub fn index(tree: &Tree, folder: &str) -> Option<FileId> {
    let index = path::child(tree.folder(folder)?, "index");
    with_ending(tree, &index, &CODE_ENDINGS).or_else(|| with_ending(tree, &index, &OTHER_ENDINGS))
}

/// What only a bundler or Node finds without its extension.
pub fn other_file(tree: &Tree, path: &str) -> Option<FileId> {
    with_ending(tree, path, &OTHER_ENDINGS).or_else(|| tree.file(path))
}

/// A file or a folder's index, whatever the folder's package.json says.
pub fn module(tree: &Tree, path: &str) -> Option<FileId> {
    file(tree, path).or_else(|| index(tree, path)).or_else(|| other_file(tree, path))
}

/// `data.d.json.ts`, which gives the types of `data.json`.
pub fn types_of_asset(tree: &Tree, path: &str) -> Option<FileId> {
    let (stem, extension) = path.rsplit_once('.').filter(|_| Language::of(path).is_none())?;
    tree.file(&format!("{stem}.d.{extension}.ts"))
}

pub fn is_declaration(path: &str) -> bool {
    [".d.ts", ".d.mts", ".d.cts"].iter().any(|ending| path.ends_with(ending))
}

fn with_ending(tree: &Tree, stem: &str, endings: &[&str]) -> Option<FileId> {
    let mut candidate = String::with_capacity(stem.len() + 8);
    candidate.push_str(stem);
    endings.iter().find_map(|ending| {
        candidate.truncate(stem.len());
        candidate.push_str(ending);
        tree.file(&candidate)
    })
}
