//! Reads a file's header. Imports precede all declarations, so nothing after the first one is looked at.

use std::ops::Range;

use crate::lang::go::constraint;
use crate::lang::go::tokens::{Kind, Token, Tokens};
use crate::model::lines::Lines;
use crate::model::tree::Unreadable;

/// No real path is this long, and each of its prefixes is looked up.
const MAX_PATH_BYTES: usize = 1024;

pub struct Written<'a> {
    pub path: &'a str,
    pub line: u32,
    pub span: Range<u32>,
}

/// The imports of a file, or `None` if no build includes it.
pub fn imports(text: &str) -> Result<Option<Vec<Written<'_>>>, Unreadable> {
    let mut tokens = Tokens::new(text);
    let (comments, first) = leading_comments(&mut tokens);
    if first.kind == Kind::End || constraint::excludes_file(text, &comments, first.start) {
        return Ok(None);
    }
    if first.text != "package" || tokens.next_code().kind != Kind::Word {
        return Err(tokens.unexpected(first, "a package clause"));
    }
    let mut lines = Lines::new(text);
    let mut imports = Vec::new();
    let mut in_group = false;
    loop {
        let mut token = tokens.next_code();
        match (token.kind, token.text) {
            (Kind::Semicolon, _) => continue,
            (_, ")") if in_group => {
                in_group = false;
                continue;
            }
            _ if in_group => {}
            (Kind::End, _) | (_, "const" | "var" | "type" | "func") => return Ok(Some(imports)),
            (_, "import") => {
                token = tokens.next_code();
                if token.text == "(" {
                    in_group = true;
                    continue;
                }
            }
            _ => return Err(tokens.unexpected(token, "an import or a declaration")),
        }
        if token.kind == Kind::Word || token.text == "." {
            token = tokens.next_code();
        }
        let path = import_path(token).ok_or_else(|| tokens.unexpected(token, "an import path"))?;
        if path.len() > MAX_PATH_BYTES {
            let reason = format!("an import path is longer than {MAX_PATH_BYTES} bytes");
            return Err(Unreadable::at(lines.line_at(token.start), reason));
        }
        let span = token.start as u32..token.range().end as u32;
        imports.push(Written { path, line: lines.line_at(token.start), span });
    }
}

/// The comments at the top, and the token that follows them.
pub fn leading_comments<'a>(tokens: &mut Tokens<'a>) -> (Vec<Token<'a>>, Token<'a>) {
    let mut comments = Vec::new();
    loop {
        match tokens.next_token() {
            comment @ Token { kind: Kind::Comment, .. } => comments.push(comment),
            token => return (comments, token),
        }
    }
}

fn import_path(token: Token<'_>) -> Option<&str> {
    let is_string = token.kind == Kind::Literal && !token.text.starts_with('\'');
    let path = is_string.then(|| &token.text[1..token.text.len() - 1])?;
    let is_valid = !path.is_empty() && !path.bytes().any(|byte| byte == b'\\' || byte <= b' ');
    is_valid.then_some(path)
}
