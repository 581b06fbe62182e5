//! Reads paths and `use` trees from tokens.
//!
//! syn is no help here: it rejects `$crate`, and names that became keywords after the 2015 edition.

use std::ops::Range;

use super::outline::UseKind;
use super::tokens::{Kind, Tokens};
use crate::model::lines::line_at;
use crate::model::tree::Unreadable;

/// A prefix is copied for each path that extends it.
pub const MAX_PATH_BYTES: usize = 2048;

pub struct Leaf<'a> {
    pub path: String,
    pub name: &'a str,
    pub kind: UseKind,
    pub tokens: Range<usize>,
}

/// The index after the path that starts at `start`, with a word or with `::`.
pub fn path_end(tokens: &Tokens<'_>, start: usize) -> usize {
    let mut end = start + usize::from(tokens.kind(start) == Kind::Word);
    while tokens.kind(end) == Kind::Separator && tokens.kind(end + 1) == Kind::Word {
        end += 2;
    }
    end
}

/// Whether the word or `::` at `at` starts a path, and is no field, method, macro variable or associated item.
pub fn starts_path(tokens: &Tokens<'_>, at: usize) -> bool {
    let before = at.wrapping_sub(1);
    match (tokens.kind(before), tokens.kind(at)) {
        (Kind::Punct(b'$'), _) => tokens.word(at) == "crate",
        (Kind::Punct(b'.'), _) => false,
        (Kind::Punct(b'>') | Kind::Close, Kind::Separator) if tokens.touches_next(before) => false,
        (_, Kind::Separator) => tokens.kind(at + 1) == Kind::Word,
        (_, kind) => kind == Kind::Word,
    }
}

/// Whether the word at `at` is a keyword that no path starts with.
pub fn is_keyword(tokens: &Tokens<'_>, at: usize) -> bool {
    match tokens.word(at) {
        "as" | "break" | "const" | "continue" | "else" | "enum" | "extern" | "false" | "fn" | "for" | "if" | "impl"
        | "in" | "let" | "loop" | "match" | "mod" | "move" | "mut" | "pub" | "ref" | "return" | "static" | "struct"
        | "trait" | "true" | "type" | "unsafe" | "use" | "where" | "while" | "yield" | "_" => true,
        // Ordinary names in the 2015 edition.
        "async" | "dyn" => !(tokens.kind(at + 1) == Kind::Separator && tokens.touches_next(at)),
        _ => false,
    }
}

pub fn spelled(tokens: &Tokens<'_>, range: Range<usize>) -> String {
    range.map(|at| if tokens.kind(at) == Kind::Separator { "::" } else { tokens.name(at) }).collect()
}

/// The leaves of the `use` tree that starts at `start`, and the index after it.
pub fn use_tree<'a>(tokens: &Tokens<'a>, start: usize) -> Result<(Vec<Leaf<'a>>, usize), Unreadable> {
    let (mut leaves, mut path, mut at) = (Vec::new(), String::new(), start);
    // For each open brace: the length of the path before it, and the index of its closing brace.
    let mut groups: Vec<(usize, usize)> = Vec::new();
    loop {
        path.truncate(groups.last().map_or(0, |&(length, _)| length));
        let first = at;
        at += usize::from(tokens.is(at, b'$') && tokens.word(at + 1) == "crate");
        let end = path_end(tokens, at);
        let has_more = tokens.kind(end) == Kind::Separator;
        let next = end + usize::from(has_more);
        path += &spelled(tokens, at..next);
        if path.len() > MAX_PATH_BYTES {
            let line = line_at(tokens.text, tokens.span(start..start + 1).start as usize);
            return Err(Unreadable::at(line, format!("a `use` path is longer than {MAX_PATH_BYTES} bytes")));
        }
        let leaf = |path: &str, name, kind, end| Leaf { path: path.to_owned(), name, kind, tokens: first..end };
        if has_more || end == at {
            let prefix = path.trim_end_matches(':');
            if tokens.kind(next) == Kind::Open(b'{') {
                groups.push((path.len(), tokens.inside(next).end));
                at = next + 1;
                continue;
            } else if tokens.is(next, b'*') {
                leaves.push(leaf(if prefix.is_empty() { "crate" } else { prefix }, "", UseKind::Glob, next + 1));
            } else if end > at {
                // A macro fills in the rest.
                leaves.push(leaf(prefix, "_", UseKind::Itself, end));
            }
        } else {
            let alias = (tokens.word(end) == "as").then(|| tokens.name(end + 1));
            leaves.push(match path.strip_suffix("::self") {
                Some(module) => leaf(module, alias.unwrap_or(""), UseKind::Itself, end),
                None => leaf(&path, alias.unwrap_or(tokens.name(end - 1)), UseKind::Name, end),
            });
        }
        at = next;
        loop {
            let Some(&(_, close)) = groups.last() else { return Ok((leaves, at)) };
            if let Some(comma) = tokens.level(at..close).find(|&at| tokens.is(at, b',')) {
                at = comma + 1;
                break;
            }
            groups.pop();
            at = close + 1;
        }
    }
}
