//! proc-macro2's token trees, as one flat list that is walked without recursion.
//!
//! Invariant: brackets are balanced, and every offset is a character boundary of the file's text.

use std::ops::Range;

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use super::comments::{Piece, is_word_byte, pieces};
use crate::model::lines::line_at;
use crate::model::tree::Unreadable;

/// A token tree takes up to a hundred times the memory of its text.
const MAX_CODE_BYTES: usize = 16 << 20;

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
        let mut code = Code::new(text)?;
        let tokens = match code.text.parse() {
            Ok(stream) => Ok(flatten(stream, &mut code)),
            Err(error) => {
                let offset = code.original(error.span().start().column) as usize;
                let reason = match text.as_bytes().get(offset) {
                    Some(b'(' | b'[' | b'{') => "a bracket is never closed",
                    Some(b')' | b']' | b'}') => "a closing bracket matches no opening one",
                    _ => "it holds a character that Rust does not allow there",
                };
                Err(Unreadable::at(line_at(text, offset), reason))
            }
        };
        // proc-macro2 keeps a copy of every text until it is told to forget them.
        proc_macro2::extra::invalidate_current_thread_spans();
        Ok(Self { text, tokens: tokens? })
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

/// What proc-macro2 is given: no comments or indentation, empty literals, one line of ASCII.
///
/// Doc comments would cost it more than all the code, and on such a line a column is a byte offset.
struct Code {
    text: String,
    /// Where each line or other stretch of code starts, here and in the file.
    stretches: Vec<(usize, usize)>,
    current: usize,
    quoted: Vec<Range<u32>>,
}

impl Code {
    fn new(text: &str) -> Result<Self, Unreadable> {
        let mut bytes = Vec::with_capacity(text.len().min(MAX_CODE_BYTES));
        let (mut stretches, mut quoted, mut from) = (Vec::new(), Vec::new(), 0);
        let conflict = memchr::memmem::Finder::new("<<<<<<<");
        for piece in pieces(text).chain([Ok((Piece::Comment, text.len()..text.len()))]) {
            // A conflict is the likelier cause of whatever fails after it.
            let stretch = &text[from..piece.as_ref().map_or(text.len(), |(_, range)| range.start)];
            let starts_line = |&at: &usize| at == 0 || text.as_bytes()[at - 1] == b'\n';
            if let Some(at) = conflict.find_iter(stretch.as_bytes()).map(|at| from + at).find(starts_line) {
                return Err(Unreadable::at(line_at(text, at), "it holds merge-conflict markers"));
            }
            let (piece, range) = piece?;

            let mut start = 0;
            for end in memchr::memchr_iter(b'\n', stretch.as_bytes()).chain([stretch.len()]) {
                let line = stretch[start..end].trim_ascii_start();
                if !line.is_empty() {
                    stretches.push((bytes.len(), from + end - line.len()));
                    push_as_ascii(&mut bytes, line);
                    bytes.push(b' ');
                }
                start = end + 1;
            }
            if piece == Piece::Quoted {
                bytes.extend(b"\"\" ");
                quoted.push(range.start as u32..range.end as u32);
            }
            if bytes.len() > MAX_CODE_BYTES {
                let reason = format!("it holds more than {} MiB of code", MAX_CODE_BYTES >> 20);
                return Err(Unreadable::at(1, reason));
            }
            from = range.end;
        }
        quoted.reverse();
        Ok(Self { text: String::from_utf8(bytes).expect("only ASCII was pushed"), stretches, current: 0, quoted })
    }

    /// The file's offset for one in this text. Offsets must come in order.
    fn original(&mut self, offset: usize) -> u32 {
        while self.stretches.get(self.current + 1).is_some_and(|&(start, _)| start <= offset) {
            self.current += 1;
        }
        self.stretches.get(self.current).map_or(0, |&(start, original)| (original + offset - start) as u32)
    }
}

/// Keeps the length of `code` in bytes.
fn push_as_ascii(bytes: &mut Vec<u8>, code: &str) {
    let start = bytes.len();
    if code.is_ascii() {
        bytes.extend_from_slice(code.as_bytes());
    } else {
        for character in code.chars() {
            let byte = match character {
                _ if character.is_whitespace() || matches!(character, '\u{200e}' | '\u{200f}' | '\u{feff}') => b' ',
                _ if character.is_ascii() => character as u8,
                _ => b'z',
            };
            bytes.extend(std::iter::repeat_n(byte, character.len_utf8()));
        }
    }
    // proc-macro2 rejects `a#b`, which editions before 2021 allow in macros.
    for at in memchr::memchr_iter(b'#', code.as_bytes()).map(|at| start + at) {
        let word = bytes[..at].iter().rev().take(2).take_while(|&&byte| is_word_byte(byte)).count();
        let is_raw_name = word == 1 && bytes[at - 1] == b'r' && bytes.get(at + 1).copied().is_some_and(is_word_byte);
        if word > 0 && !is_raw_name {
            bytes[at] = b'@';
        }
    }
}

fn flatten(stream: TokenStream, code: &mut Code) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::with_capacity(code.text.len() / 4);
    let mut trees = stream.into_iter();
    let mut enclosing = Vec::new();
    let mut joins_last = false;
    loop {
        let is_joined = std::mem::take(&mut joins_last);
        let (kind, columns) = match trees.next() {
            Some(TokenTree::Ident(word)) => (Kind::Word, word.span().start().column..word.span().end().column),
            Some(TokenTree::Punct(punct)) => {
                joins_last = punct.spacing() == Spacing::Joint;
                let start = punct.span().start().column;
                (Kind::Punct(punct.as_char() as u8), start..start + 1)
            }
            Some(TokenTree::Literal(literal)) => {
                let start = literal.span().start().column;
                if let Some(Range { start, end }) = code.quoted.pop_if(|_| code.text.as_bytes()[start] == b'"') {
                    tokens.push(Token { kind: Kind::Quoted, start, end, next: tokens.len() as u32 + 1 });
                    continue;
                }
                (Kind::Number, start..literal.span().end().column)
            }
            Some(TokenTree::Group(group)) => {
                let (span, inner) = (group.span(), group.stream());
                let bracket = match group.delimiter() {
                    Delimiter::Brace => b'{',
                    Delimiter::Bracket => b'[',
                    Delimiter::Parenthesis | Delimiter::None => b'(',
                };
                // While the group lives it shares the stream, which would then be copied.
                drop(group);
                enclosing.push((std::mem::replace(&mut trees, inner.into_iter()), tokens.len(), span.end().column));
                let start = span.start().column;
                (Kind::Open(bracket), start..start + 1)
            }
            None => {
                let Some((outer, open, end)) = enclosing.pop() else { return tokens };
                trees = outer;
                tokens[open].next = tokens.len() as u32 + 1;
                (Kind::Close, end - 1..end)
            }
        };
        let start = code.original(columns.start);
        let end = start + columns.len() as u32;
        match tokens.last_mut().filter(|_| is_joined).and_then(|last| Some((joined(last.kind, kind)?, last))) {
            Some((kind, last)) => (last.kind, last.end) = (kind, end),
            None => tokens.push(Token { kind, start, end, next: tokens.len() as u32 + 1 }),
        }
    }
}

fn joined(first: Kind, second: Kind) -> Option<Kind> {
    match (first, second) {
        (Kind::Punct(b':'), Kind::Punct(b':')) => Some(Kind::Separator),
        (Kind::Punct(b'-'), Kind::Punct(b'>')) => Some(Kind::Arrow),
        (Kind::Punct(b'='), Kind::Punct(b'>')) => Some(Kind::FatArrow),
        (Kind::Punct(b'.'), Kind::Punct(b'.')) => Some(Kind::Dots),
        (Kind::Punct(b'\''), Kind::Word) => Some(Kind::Lifetime),
        _ => None,
    }
}
