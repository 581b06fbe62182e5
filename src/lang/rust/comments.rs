//! Finds comments, and the quoted literals in which they cannot begin.

use std::ops::Range;

use memchr::{memchr, memchr2, memchr3};

use crate::model::lines::line_at;
use crate::model::tree::Unreadable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Comment,
    /// A string or character literal, with its prefix.
    Quoted,
}

/// The comments and quoted literals of `text`, in order. An error is the last item.
pub fn pieces(text: &str) -> impl Iterator<Item = Result<(Piece, Range<usize>), Unreadable>> {
    let bytes = text.as_bytes();
    let has_shebang = text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('['));
    let shebang = has_shebang.then(|| 0..line_end(bytes, 0));
    let mut code_start = shebang.as_ref().map_or(0, |line| line.end);
    let rest = std::iter::from_fn(move || {
        let mut from = code_start;
        loop {
            let at = from + memchr3(b'/', b'"', b'\'', &bytes[from..])?;
            let before = &bytes[code_start..at];
            let (piece, start, end) = match (bytes[at], bytes.get(at + 1)) {
                (b'/', Some(b'/')) => (Piece::Comment, at, Some(line_end(bytes, at))),
                (b'/', Some(b'*')) => (Piece::Comment, at, block_comment_end(bytes, at)),
                (b'"', _) => {
                    let hashes = before.iter().rev().take_while(|&&byte| byte == b'#').count();
                    match prefix_length(&before[..before.len() - hashes], &[b"r", b"br", b"cr"]) {
                        0 => (Piece::Quoted, at - prefix_length(before, &[b"b", b"c"]), string_end(bytes, at)),
                        length => (Piece::Quoted, at - hashes - length, raw_string_end(bytes, at, hashes)),
                    }
                }
                (b'\'', _) if let Some(end) = character_end(text, at) => {
                    (Piece::Quoted, at - prefix_length(before, &[b"b"]), Some(end))
                }
                _ => {
                    from = at + 1;
                    continue;
                }
            };
            code_start = end.unwrap_or(bytes.len());
            let what = if piece == Piece::Comment { "comment" } else { "string" };
            let unclosed = || Unreadable::at(line_at(text, start), format!("a {what} is never closed"));
            return Some(end.map(|end| (piece, start..end)).ok_or_else(unclosed));
        }
    });
    shebang.map(|line| Ok((Piece::Comment, line))).into_iter().chain(rest)
}

pub fn comments(text: &str) -> Result<Vec<Range<usize>>, Unreadable> {
    let is_wanted = |piece: &Result<_, _>| !matches!(piece, Ok((Piece::Quoted, _)));
    pieces(text).filter(is_wanted).map(|piece| Ok(piece?.1)).collect()
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// The length of the word that ends `code`, if it is one of `prefixes`.
fn prefix_length(code: &[u8], prefixes: &[&[u8]]) -> usize {
    let length = code.iter().rev().take(3).take_while(|&&byte| is_word_byte(byte)).count();
    if prefixes.contains(&&code[code.len() - length..]) { length } else { 0 }
}

fn line_end(bytes: &[u8], at: usize) -> usize {
    let end = memchr(b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length);
    end - usize::from(bytes[end - 1] == b'\r')
}

fn block_comment_end(bytes: &[u8], start: usize) -> Option<usize> {
    let (mut at, mut depth) = (start + 2, 1_usize);
    while depth > 0 {
        at += memchr2(b'/', b'*', &bytes[at..])?;
        (at, depth) = match bytes.get(at..at + 2)? {
            b"/*" => (at + 2, depth + 1),
            b"*/" => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    Some(at)
}

fn string_end(bytes: &[u8], quote: usize) -> Option<usize> {
    let mut at = quote + 1;
    loop {
        at += memchr2(b'"', b'\\', bytes.get(at..)?)?;
        if bytes[at] == b'"' {
            return Some(at + 1);
        }
        at += 2;
    }
}

fn raw_string_end(bytes: &[u8], quote: usize, hashes: usize) -> Option<usize> {
    let mut at = quote + 1;
    loop {
        at += memchr(b'"', &bytes[at..])? + 1;
        if bytes.get(at..at + hashes)?.iter().all(|&byte| byte == b'#') {
            return Some(at + hashes);
        }
    }
}

/// `None` where the quote starts a lifetime.
fn character_end(text: &str, quote: usize) -> Option<usize> {
    const LONGEST_ESCAPE: usize = 24;
    let bytes = text.as_bytes();
    let close = match text[quote + 1..].chars().next()? {
        '\\' => quote + 3 + bytes.get(quote + 3..)?.iter().take(LONGEST_ESCAPE).position(|&byte| byte == b'\'')?,
        character => quote + 1 + character.len_utf8(),
    };
    (bytes.get(close) == Some(&b'\'')).then_some(close + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn literals_and_lifetimes_hide_no_comment_and_make_none() {
        let text =
            "#!/bin/run\nf::<'a>('\"', b'\\'', \"//\\\"\", br#\"\"/*\"#); // one\r\n/* a /* b */ c */ 'é' /// two";
        let found: Vec<&str> = comments(text).unwrap().into_iter().map(|range| &text[range]).collect();
        assert_eq!(found, ["#!/bin/run", "// one", "/* a /* b */ c */", "/// two"]);
        assert_eq!(comments("\n/* /* */"), Err(Unreadable::at(2, "a comment is never closed")));
    }
}
