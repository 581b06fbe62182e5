//! Picks out the few pieces of a script that can hold an import, so that the parser reads only those.
//!
//! Invariant: on valid code, the pieces hold exactly the imports of the whole. Where the words around an import
//! do not settle what it is, the answer is [`Doubt`] and the whole script is parsed.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::lexer::{self, Doubt, Lexer, is_word_byte};
use super::parse::Script;

/// How far a look around a word goes, which keeps the whole pass linear.
const REACH: usize = 2048;

#[derive(Default)]
pub struct Pieces {
    /// Import statements, re-exports, and calls of `import` and `require`.
    pub code: Vec<Range<usize>>,
    /// The comments that mention an import.
    pub comments: Vec<Range<usize>>,
}

pub fn pieces(script: Script<'_>) -> Result<Pieces, Doubt> {
    let mut picker = Picker::new(script);
    let mut lexer = Lexer::new(script.text, script.has_jsx());
    for (start, word) in words(script.text.as_bytes()) {
        lexer.advance_to(start)?;
        if lexer.position() == start {
            let (code_before, is_nested) = (lexer.code_before(), lexer.depth() > 0);
            picker.take(start, word, Place { code_before, is_nested, is_in_parentheses: lexer.is_in_parentheses() })?;
        } else if word == Word::Import && lexer.last_comment().contains(&start) {
            picker.pieces.comments.push(lexer.last_comment());
        }
    }
    picker.pieces.comments.dedup();
    if picker.open_import.is_some() { Err(Doubt) } else { Ok(picker.pieces) }
}

/// For code that the parser does not know, such as Flow: all that looks like an import. Past the lexer's first
/// doubt, that is everything on a line that is no comment, so an import may be made up but none is lost.
/// An error is the offset of a merge conflict or of an import statement that does not end.
pub fn likely_pieces(script: Script<'_>) -> Result<Vec<Range<usize>>, usize> {
    let bytes = script.text.as_bytes();
    let mut picker = Picker::new(script);
    let mut lexer = Some(Lexer::new(script.text, script.has_jsx()));
    let unfinished = |picker: &Picker<'_>| picker.open_import.filter(|&start| starts_line(bytes, start));
    for (start, word) in words(bytes) {
        lexer.take_if(|lexer| lexer.advance_to(start).is_err());
        let near = &bytes[start.saturating_sub(REACH)..start];
        let line = near.rsplit(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii_start();
        let is_comment = line.starts_with(b"*") || line.starts_with(b"//");
        if lexer.as_ref().map_or(is_comment, |lexer| lexer.position() != start) {
            continue;
        }
        match (word, unfinished(&picker)) {
            (Word::Conflict, _) => return Err(start),
            (Word::Import | Word::Export, Some(unfinished)) if line.is_empty() => return Err(unfinished),
            (Word::From, _) | (_, None) => {}
            _ => continue,
        }
        picker.open_import.take_if(|_| word != Word::From);
        let code_before = line.trim_ascii_end();
        picker.may_shadow_require = false;
        // What is doubtful here is no plain import.
        let _ = picker.take(start, word, Place { code_before, is_nested: false, is_in_parentheses: false });
    }
    unfinished(&picker).map_or(Ok(picker.pieces.code), Err)
}

/// The end of a call whose only argument is a plain string, given the end of the name that is called.
pub fn literal_call_end(bytes: &[u8], name_end: usize) -> Result<Option<usize>, Doubt> {
    let (parenthesis, b'(') = next_token(bytes, name_end)? else { return Ok(None) };
    let (argument, b'"' | b'\'' | b'`') = next_token(bytes, parenthesis + 1)? else { return Ok(None) };
    let end = string_end(bytes, argument)?;
    let is_interpolated = bytes[argument] == b'`' && bytes[argument..end].contains(&b'$');
    match next_token(bytes, end)? {
        (closer, b')') if !is_interpolated => Ok(Some(closer + 1)),
        (comma, b',') if !is_interpolated => match next_token(bytes, comma + 1)? {
            (closer, b')') => Ok(Some(closer + 1)),
            _ => Err(Doubt),
        },
        _ => Err(Doubt),
    }
}

pub fn starts_line(bytes: &[u8], position: usize) -> bool {
    position == 0 || bytes[position - 1] == b'\n'
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Word {
    Import,
    Export,
    From,
    Require,
    Conflict,
}

struct Place<'a> {
    code_before: &'a [u8],
    is_nested: bool,
    is_in_parentheses: bool,
}

struct Picker<'a> {
    bytes: &'a [u8],
    has_types: bool,
    pieces: Pieces,
    /// An import statement whose `from` is still to come.
    open_import: Option<usize>,
    last_export: Option<usize>,
    may_shadow_require: bool,
}

impl<'a> Picker<'a> {
    fn new(script: Script<'a>) -> Self {
        Self {
            bytes: script.text.as_bytes(),
            has_types: script.has_types(),
            pieces: Pieces::default(),
            open_import: None,
            last_export: None,
            may_shadow_require: false,
        }
    }

    fn take(&mut self, start: usize, word: Word, place: Place<'_>) -> Result<(), Doubt> {
        if lexer::ends_with_dot(place.code_before) {
            // The dot may also end a number: `1.` and a line break.
            return if place.code_before.iter().nth_back(1).is_some_and(u8::is_ascii_digit) {
                Err(Doubt)
            } else {
                Ok(())
            };
        }
        let last_export = self.last_export.take();
        if !self.bytes[..start].last().is_none_or(u8::is_ascii) || (self.open_import.is_some() && word != Word::From) {
            return Err(Doubt);
        }
        match word {
            Word::Import => self.import(start, &place)?,
            Word::Export => self.last_export = Some(start),
            Word::From => match next_token(self.bytes, start + "from".len())? {
                (specifier, b'"' | b'\'') if !place.is_nested => {
                    let statement = self.open_import.take().or(last_export).ok_or(Doubt)?;
                    self.pieces.code.push(statement..string_end(self.bytes, specifier)?);
                }
                (_, b'"' | b'\'') => return Err(Doubt),
                _ => self.last_export = last_export,
            },
            Word::Require => self.require(start, &place)?,
            Word::Conflict => return Err(Doubt),
        }
        Ok(())
    }

    fn import(&mut self, start: usize, place: &Place<'_>) -> Result<(), Doubt> {
        let name_end = start + "import".len();
        match next_token(self.bytes, name_end)? {
            (_, b'(') => {
                let Some(end) = literal_call_end(self.bytes, name_end)? else { return Ok(()) };
                let is_value = lexer::last_keyword(place.code_before) == Some(b"await")
                    || self.bytes[end..].starts_with(b".then(");
                if self.has_types && !is_value {
                    return Err(Doubt);
                }
                self.pieces.code.push(start..end);
            }
            (specifier, b'"' | b'\'') if !place.is_nested => {
                self.pieces.code.push(start..string_end(self.bytes, specifier)?);
            }
            // The name of a property.
            (_, b':' | b'?' | b',' | b'}') if place.is_nested => {}
            (_, b'.') => return Err(Doubt),
            _ => self.open_import = Some(start),
        }
        Ok(())
    }

    fn require(&mut self, start: usize, place: &Place<'_>) -> Result<(), Doubt> {
        let name_end = start + "require".len();
        let (next, byte) = next_token(self.bytes, name_end)?;
        if let Some(end) = literal_call_end(self.bytes, name_end)? {
            if self.may_shadow_require {
                return Err(Doubt);
            }
            self.pieces.code.push(start..end);
        } else if byte == b'<' || self.bytes[next..].starts_with(b"?.") {
            return Err(Doubt);
        } else if !matches!(byte, b'(' | b'.') && lexer::last_keyword(place.code_before) != Some(b"typeof") {
            self.may_shadow_require |= place.is_in_parentheses || self.bytes[next..].starts_with(b"=>");
        }
        Ok(())
    }
}

/// Every word that may matter, in code or not, in order. Nothing after the last of them is read.
fn words(bytes: &[u8]) -> Vec<(usize, Word)> {
    static FINDERS: LazyLock<[Finder<'static>; 4]> =
        LazyLock::new(|| ["port", "from", "require", "<<<<<<<"].map(Finder::new));
    let [port, from, require, conflict] = &*FINDERS;
    // A byte above ASCII may be a space.
    let joins = |byte: Option<&u8>| byte.is_some_and(|&byte| byte.is_ascii() && is_word_byte(byte));
    let is_whole = |start: usize, end: usize| !joins(bytes[..start].last()) && !joins(bytes.get(end));
    let mut words = Vec::new();
    for found in port.find_iter(bytes).filter(|&found| found >= 2 && is_whole(found - 2, found + 4)) {
        match &bytes[found - 2..found] {
            b"im" if !bytes[found..].starts_with(b"port.meta") => words.push((found - 2, Word::Import)),
            b"ex" => words.push((found - 2, Word::Export)),
            _ => {}
        }
    }
    let may_lead_to_string =
        |end: usize| matches!(bytes[end..].trim_ascii_start().first(), Some(b'"' | b'\'' | b'/' | 0x0b | 0x80..));
    let froms = from.find_iter(bytes).filter(|&start| is_whole(start, start + 4) && may_lead_to_string(start + 4));
    words.extend(froms.map(|start| (start, Word::From)));
    let requires = require.find_iter(bytes).filter(|&start| is_whole(start, start + 7));
    words.extend(requires.map(|start| (start, Word::Require)));
    let conflicts = conflict.find_iter(bytes).filter(|&start| starts_line(bytes, start));
    words.extend(conflicts.map(|start| (start, Word::Conflict)));
    words.sort();
    words.truncate(words.iter().rposition(|(_, word)| *word != Word::Export).map_or(0, |last| last + 1));
    words
}

/// The position and first byte of the next token.
fn next_token(bytes: &[u8], mut at: usize) -> Result<(usize, u8), Doubt> {
    let near = &bytes[..bytes.len().min(at + REACH)];
    loop {
        at = near.len() - near[at..].trim_ascii_start().len();
        match lexer::comment_end(near, at) {
            Some(end) => at = end?,
            None if at + 1 >= near.len() && near.len() < bytes.len() => return Err(Doubt),
            None => return near.get(at).filter(|byte| byte.is_ascii_graphic()).map(|&byte| (at, byte)).ok_or(Doubt),
        }
    }
}

fn string_end(bytes: &[u8], start: usize) -> Result<usize, Doubt> {
    lexer::string_end(&bytes[..bytes.len().min(start + REACH)], start).map_err(|_| Doubt)
}
