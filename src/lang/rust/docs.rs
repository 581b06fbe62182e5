//! What a crate or module says about itself.

use super::comments::{Piece, pieces};
use super::manifests;
use crate::model::path;
use crate::model::tree::{FileId, Tree};

/// The inner documentation of the module that `package` is, then its manifest's description.
pub fn package_docs(tree: &Tree, package: &str) -> Vec<String> {
    let inside = ["lib.rs", "mod.rs", "main.rs", "src/lib.rs", "src/main.rs"].map(|name| path::child(package, name));
    let candidates = [package.to_owned(), format!("{package}.rs")].into_iter().chain(inside);
    let mut docs: Vec<String> = candidates.filter_map(|path| inner_docs(tree, tree.file(&path)?)).collect();
    let is_source_folder = path::file_name(package) == "src";
    docs.extend(manifests::description(tree, if is_source_folder { path::parent(package) } else { package }));
    docs
}

/// `//!`, `/*! */` and `#![doc = ...]`, read no further than the first item.
fn inner_docs(tree: &Tree, file: FileId) -> Option<String> {
    let read = |text: &str| {
        let (mut lines, mut from, mut depth) = (Vec::new(), 0, 0_usize);
        for (piece, range) in pieces(text).map_while(Result::ok) {
            let code = &text[from..range.start];
            if !holds_only_inner_attributes(code, &mut depth) {
                break;
            }
            from = range.end;
            let written = &text[range];
            if piece == Piece::Quoted {
                lines.extend(doc_attribute(tree, file, code, written));
            } else if let Some(line) = written.strip_prefix("//!") {
                lines.push(line.strip_prefix(' ').unwrap_or(line).to_owned());
            } else if let Some(block) = written.strip_prefix("/*!").and_then(|block| block.strip_suffix("*/")) {
                let undecorated = block.lines().map(|line| line.strip_prefix(" *").unwrap_or(line));
                lines.extend(undecorated.map(|line| line.strip_prefix(' ').unwrap_or(line).to_owned()));
            }
        }
        lines.join("\n").trim().to_owned()
    };
    tree.with_text(file, read).ok().filter(|docs| !docs.is_empty())
}

/// `depth` counts the square brackets that earlier code left open.
fn holds_only_inner_attributes(code: &str, depth: &mut usize) -> bool {
    let mut previous = ' ';
    code.chars().filter(|character| !character.is_whitespace()).all(|character| {
        let follows_bang = std::mem::replace(&mut previous, character) == '!';
        match character {
            '[' if *depth > 0 || follows_bang => *depth += 1,
            ']' if *depth > 0 => *depth -= 1,
            _ => return *depth > 0 || matches!(character, '#' | '!'),
        }
        true
    })
}

/// The text that `literal` stands for, if `code` before it starts a `doc` attribute.
fn doc_attribute(tree: &Tree, file: FileId, code: &str, literal: &str) -> Option<String> {
    let code: String = code.split_whitespace().collect();
    let value = || Some(syn::parse_str::<syn::LitStr>(literal).ok()?.value());
    match code.rsplit_once("#![doc=")?.1 {
        "" => value(),
        "include_str!(" => tree.text(tree.file(&path::join(path::parent(tree.path(file)), &value()?)?)?).ok(),
        _ => None,
    }
}
