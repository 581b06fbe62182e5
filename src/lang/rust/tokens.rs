//! A file's tokens, as one flat list that is walked without recursion. Paths are found in these, since a syntax tree
//! does not look inside macros.
//!
//! Invariant: brackets are balanced, and every offset is a character boundary of the file's text.

use std::ops::Range;

use super::comments::{Piece, is_word_byte, pieces};
use crate::model::lines::line_at;
use crate::model::tree::Unreadable;

/// Bounds the memory that one file can take.
const MAX_TOKENS: usize = 16_000_000;
const CONFLICT: &str = "<<<<<<<";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// An identifier or a keyword.
    Word,
    Quoted,
    Number,
    Lifetime,
    Open(u8),
    Close,
    Punct(u8),
    /// `::`
    Separator,
    /// `->`
    Arrow,
    /// `=>`
    FatArrow,
    /// `..`
    Dots,
    /// What lies before the first token and after the last.
    Nothing,
}

pub struct Tokens<'a> {
    pub text: &'a str,
    tokens: Vec<Token>,
}

struct Token {
    kind: Kind,
    start: u32,
    end: u32,
    /// The index after this token, or after the group that it opens.
    next: u32,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Result<Self, Unreadable> {
        let mut lexer = Lexer { text, tokens: Vec::with_capacity(text.len() / 8), open: Vec::new() };
        let mut from = 0;
        for piece in pieces(text) {
            // A conflict is the likelier cause of a string that is never closed.
            let (piece, range) = piece.map_err(|unclosed| conflict(text, from).unwrap_or(unclosed))?;
            lexer.read_code(from..range.start)?;
            from = range.end;
            if piece == Piece::Quoted {
                lexer.push(Kind::Quoted, range)?;
            }
        }
        lexer.read_code(from..text.len())?;
        match lexer.open.pop() {
            Some(open) => Err(lexer.fault(lexer.tokens[open].start as usize, "a bracket is never closed")),
            None => Ok(Self { text, tokens: lexer.tokens }),
        }
    }

    pub fn len(&self) -> usize {
        self.tokens.len()
    }

    pub fn kind(&self, at: usize) -> Kind {
        self.tokens.get(at).map_or(Kind::Nothing, |token| token.kind)
    }

    pub fn is(&self, at: usize, punct: u8) -> bool {
        self.kind(at) == Kind::Punct(punct)
    }

    pub fn opens(&self, at: usize) -> bool {
        matches!(self.kind(at), Kind::Open(_))
    }

    /// The word at `at` as it is written, or the empty string.
    pub fn word(&self, at: usize) -> &'a str {
        if self.kind(at) == Kind::Word { self.source(at..at + 1) } else { "" }
    }

    /// The word at `at` without `r#`.
    pub fn name(&self, at: usize) -> &'a str {
        let word = self.word(at);
        word.strip_prefix("r#").unwrap_or(word)
    }

    /// The value of the string literal at `at`.
    pub fn string(&self, at: usize) -> Option<String> {
        let literal = (self.kind(at) == Kind::Quoted).then(|| self.source(at..at + 1))?;
        Some(syn::parse_str::<syn::LitStr>(literal).ok()?.value())
    }

    /// The index after the token at `at`, or after the group that it opens.
    pub fn after(&self, at: usize) -> usize {
        self.tokens.get(at).map_or(at + 1, |token| token.next as usize)
    }

    /// What the group that opens at `at` holds. Empty if none does.
    pub fn inside(&self, at: usize) -> Range<usize> {
        at + 1..(self.after(at) - 1).max(at + 1)
    }

    /// The tokens of `range` that are in no group of it.
    pub fn level(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), |&at| Some(self.after(at))).take_while(move |&at| at < range.end)
    }

    /// The parts of `range` between its commas.
    pub fn list(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut start = range.start;
        let ends = self.level(range.clone()).filter(|&at| self.is(at, b',')).chain([range.end]);
        ends.map(move |end| std::mem::replace(&mut start, end + 1)..end).filter(|part| !part.is_empty())
    }

    /// The bytes of `range`, which is not empty.
    pub fn span(&self, range: Range<usize>) -> Range<u32> {
        self.tokens[range.start].start..self.tokens[range.end - 1].end
    }

    pub fn source(&self, range: Range<usize>) -> &'a str {
        let span = self.span(range);
        &self.text[span.start as usize..span.end as usize]
    }

    /// No space lies between the token at `at` and the next.
    pub fn touches_next(&self, at: usize) -> bool {
        matches!(self.tokens.get(at..at.saturating_add(2)), Some([first, second]) if first.end == second.start)
    }
}

struct Lexer<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    /// The brackets that are not closed yet, as indexes into `tokens`.
    open: Vec<usize>,
}

impl Lexer<'_> {
    /// `code` holds no comment and no quoted literal.
    fn read_code(&mut self, code: Range<usize>) -> Result<(), Unreadable> {
        let text = &self.text[..code.end];
        let bytes = text.as_bytes();
        let mut at = code.start;
        while let Some(&byte) = bytes.get(at) {
            if byte.is_ascii_whitespace() || byte == b'\x0b' {
                at += 1;
                continue;
            }
            let (kind, end) = match (byte, bytes.get(at + 1)) {
                (b'0'..=b'9', _) => (Kind::Number, word_end(text, at)),
                (b'r', Some(b'#')) if word_end(text, at + 2) > at + 2 => (Kind::Word, word_end(text, at + 2)),
                _ if is_word_byte(byte) => match word_end(text, at) {
                    end if end > at => (Kind::Word, end),
                    _ => {
                        at = text.ceil_char_boundary(at + 1);
                        continue;
                    }
                },
                (b'\'', Some(&next)) if is_word_byte(next) => (Kind::Lifetime, word_end(text, at + 1)),
                (b'(' | b'[' | b'{', _) => {
                    self.open.push(self.tokens.len());
                    (Kind::Open(byte), at + 1)
                }
                (b')' | b']' | b'}', _) => (self.close(byte, at)?, at + 1),
                (b':', Some(b':')) => (Kind::Separator, at + 2),
                (b'-', Some(b'>')) => (Kind::Arrow, at + 2),
                (b'=', Some(b'>')) => (Kind::FatArrow, at + 2),
                (b'.', Some(b'.')) => (Kind::Dots, at + 2),
                (b'<', Some(b'<')) if is_conflict(self.text, at) => return Err(conflict_at(self.text, at)),
                _ if byte.is_ascii_punctuation() && !matches!(byte, b'\\' | b'`' | b'\'') => {
                    (Kind::Punct(byte), at + 1)
                }
                _ => return Err(self.fault(at, "it holds a character that Rust does not allow there")),
            };
            self.push(kind, at..end)?;
            at = end;
        }
        Ok(())
    }

    fn close(&mut self, bracket: u8, at: usize) -> Result<Kind, Unreadable> {
        let fits = |&open: &usize| {
            matches!(
                (self.tokens[open].kind, bracket),
                (Kind::Open(b'('), b')') | (Kind::Open(b'['), b']') | (Kind::Open(b'{'), b'}')
            )
        };
        let open =
            self.open.pop().filter(fits).ok_or_else(|| self.fault(at, "a closing bracket matches no opening one"))?;
        self.tokens[open].next = self.tokens.len() as u32 + 1;
        Ok(Kind::Close)
    }

    fn push(&mut self, kind: Kind, bytes: Range<usize>) -> Result<(), Unreadable> {
        if self.tokens.len() == MAX_TOKENS {
            return Err(Unreadable::at(1, format!("it holds more than {MAX_TOKENS} tokens")));
        }
        self.tokens.push(Token {
            kind,
            start: bytes.start as u32,
            end: bytes.end as u32,
            next: self.tokens.len() as u32 + 1,
        });
        Ok(())
    }

    fn fault(&self, at: usize, reason: &str) -> Unreadable {
        Unreadable::at(line_at(self.text, at), reason)
    }
}

/// Beyond ASCII, all but white space is taken for a letter.
fn word_end(text: &str, start: usize) -> usize {
    let rest = &text.as_bytes()[start..];
    let end =
        start + rest.iter().position(|&byte| !(byte.is_ascii_alphanumeric() || byte == b'_')).unwrap_or(rest.len());
    if text.as_bytes().get(end).is_none_or(u8::is_ascii) {
        return end;
    }
    let is_space =
        |character: char| character.is_whitespace() || matches!(character, '\u{200e}' | '\u{200f}' | '\u{feff}');
    let ends_word = |character: char| is_space(character) || (character.is_ascii() && !is_word_byte(character as u8));
    text[end..].find(ends_word).map_or(text.len(), |length| end + length)
}

fn is_conflict(text: &str, at: usize) -> bool {
    text[at..].starts_with(CONFLICT) && (at == 0 || text.as_bytes()[at - 1] == b'\n')
}

/// The first conflict at or after `from`.
fn conflict(text: &str, from: usize) -> Option<Unreadable> {
    let mut starts = text[from..].match_indices(CONFLICT).map(|(at, _)| from + at);
    starts.find(|&at| is_conflict(text, at)).map(|at| conflict_at(text, at))
}

fn conflict_at(text: &str, at: usize) -> Unreadable {
    Unreadable::at(line_at(text, at), "it holds merge-conflict markers")
}
