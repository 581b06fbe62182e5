//! Splits Go source into the few kinds of token that imports, comments and declarations need.
//!
//! Invariant: every token starts and ends on a character boundary, whatever the input.

use std::ops::Range;

use memchr::{memchr, memmem};

use crate::model::lines;
use crate::model::tree::Unreadable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A name, keyword or number.
    Word,
    /// A string or rune, with its quotes.
    Literal,
    Comment,
    /// A `;`, or a line break that stands for one.
    Semicolon,
    Punctuation,
    /// A comment or literal that never ends.
    Unclosed,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

#[derive(Clone)]
pub struct Tokens<'a> {
    text: &'a str,
    offset: usize,
    /// A line break here ends a statement.
    may_end_statement: bool,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, may_end_statement: false }
    }

    pub fn next_token(&mut self) -> Token<'a> {
        let is_blank = |byte: &u8| matches!(byte, b' ' | b'\t' | b'\r') || (*byte == b'\n' && !self.may_end_statement);
        let start = self.offset + self.text.as_bytes()[self.offset..].iter().take_while(|byte| is_blank(byte)).count();
        let rest = &self.text.as_bytes()[start..];
        let (kind, length) = first_token(rest).unwrap_or((Kind::Unclosed, rest.len()));
        self.offset = start + length;
        let text = &self.text[start..self.offset];
        self.may_end_statement = match kind {
            Kind::Comment => self.may_end_statement,
            Kind::Word => {
                !matches!(text, "package" | "import" | "const" | "var" | "type" | "func" | "struct" | "interface")
            }
            Kind::Literal => true,
            _ => matches!(text, ")" | "]" | "}"),
        };
        Token { kind, text, start }
    }

    /// The next token that is no comment.
    pub fn next_code(&mut self) -> Token<'a> {
        loop {
            let token = self.next_token();
            if token.kind != Kind::Comment {
                return token;
            }
        }
    }

    pub fn peek_code(&self) -> Token<'a> {
        self.clone().next_code()
    }

    /// The error for `token`, which stands where `expected` should.
    pub fn unexpected(&self, token: Token<'_>, expected: &str) -> Unreadable {
        let line = &self.text[lines::line_around(self.text, token.start)];
        let reason = match token.kind {
            _ if ["<<<<<<<", "=======", ">>>>>>>"].iter().any(|marker| line.starts_with(marker)) => {
                "it has merge-conflict markers".to_owned()
            }
            Kind::Unclosed => "a comment or string is never closed".to_owned(),
            _ => format!("syntax error: expected {expected}"),
        };
        Unreadable::at(lines::line_at(self.text, token.start), reason)
    }
}

/// The kind and length of the token that `rest` starts with. `None` if it is never closed.
fn first_token(rest: &[u8]) -> Option<(Kind, usize)> {
    let is_in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_' || !byte.is_ascii();
    Some(match rest {
        [] => (Kind::End, 0),
        [b'\n' | b';', ..] => (Kind::Semicolon, 1),
        [b'/', b'/', ..] => {
            let line = &rest[..memchr(b'\n', rest).unwrap_or(rest.len())];
            (Kind::Comment, line.strip_suffix(b"\r").unwrap_or(line).len())
        }
        [b'/', b'*', inside @ ..] => (Kind::Comment, memmem::find(inside, b"*/")? + 4),
        [b'`', inside @ ..] => (Kind::Literal, memchr(b'`', inside)? + 2),
        [quote @ (b'"' | b'\''), ..] => (Kind::Literal, quoted_length(rest, *quote)?),
        [first, ..] if is_in_word(&first) => (Kind::Word, rest.iter().take_while(is_in_word).count()),
        _ => (Kind::Punctuation, 1),
    })
}

fn quoted_length(rest: &[u8], quote: u8) -> Option<usize> {
    let mut offset = 1;
    loop {
        offset += memchr::memchr3(quote, b'\\', b'\n', rest.get(offset..)?)?;
        match rest[offset] {
            b'\\' => offset += 2,
            b'\n' => return None,
            _ => return Some(offset + 1),
        }
    }
}
