//! Tells code from comments, strings, templates and regular expressions, without a tree.
//!
//! Invariant: until a step returns [`Doubt`], the lexer agrees with the parser on all valid code. After one it
//! goes on with its best guess. Every step makes progress, and a whole pass takes linear time.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use memchr::{memchr2, memchr3};

/// Only the parser can tell what this is: JSX, a `/` with two readings, or broken code.
#[derive(Clone, Copy, Debug)]
pub struct Doubt;

pub struct Lexer<'a> {
    bytes: &'a [u8],
    has_jsx: bool,
    position: usize,
    /// Where each open `(`, `{` and `${` starts.
    open: Vec<u32>,
    last_closed: usize,
    last_comment: Range<usize>,
    /// Where the code before `last_comment` ends.
    code_before_comment: usize,
    /// A literal was left open on the line that ends here, so looking for more would be quadratic.
    broken_line_end: usize,
}

/// The bytes at which [`Lexer::step`] has something to decide.
const IS_SPECIAL: [bool; 256] = table(b"/\"'`(){}<");

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, has_jsx: bool) -> Self {
        let bytes = text.as_bytes();
        let position = if text.starts_with("#!") { line_end(bytes, 0) } else { 0 };
        Self {
            bytes,
            has_jsx,
            position,
            open: Vec::new(),
            last_closed: 0,
            last_comment: 0..position,
            code_before_comment: 0,
            broken_line_end: 0,
        }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn last_comment(&self) -> Range<usize> {
        self.last_comment.clone()
    }

    /// How many of `(`, `{` and `${` are open.
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn is_in_parentheses(&self) -> bool {
        self.open.last().is_some_and(|&start| self.bytes[start as usize] == b'(')
    }

    /// The code before the current position, without the space and comments that end it.
    pub fn code_before(&self) -> &'a [u8] {
        let end = self.bytes[..self.position].trim_ascii_end().len();
        &self.bytes[..if end <= self.last_comment.end { self.code_before_comment } else { end }]
    }

    /// Moves to `target` if that is code, and otherwise past the comment or literal that holds it.
    pub fn advance_to(&mut self, target: usize) -> Result<(), Doubt> {
        while self.position < target {
            let Some(skipped) = self.bytes[self.position..target].iter().position(|&byte| IS_SPECIAL[byte as usize])
            else {
                self.position = target;
                break;
            };
            self.position += skipped;
            self.step()?;
        }
        Ok(())
    }

    /// Passes one byte of code, or one comment or literal. There must be one.
    #[inline]
    pub fn step(&mut self) -> Result<(), Doubt> {
        let start = self.position;
        match self.bytes[start] {
            b'(' | b'{' => self.open.push(start as u32),
            closer @ (b')' | b'}') => return self.close(closer),
            b'"' | b'\'' => return self.literal(string_end),
            b'`' => return self.template(),
            b'/' => return self.slash(),
            b'<' => return self.angle(),
            _ => {}
        }
        self.position += 1;
        Ok(())
    }

    #[inline]
    fn close(&mut self, closer: u8) -> Result<(), Doubt> {
        let start = self.open.pop().map(|start| start as usize);
        self.last_closed = start.unwrap_or_default();
        let opener = start.map(|start| self.bytes[start]);
        if (opener, closer) == (Some(b'$'), b'}') {
            return self.template();
        }
        self.position += 1;
        if matches!((opener, closer), (Some(b'('), b')') | (Some(b'{'), b'}')) { Ok(()) } else { Err(Doubt) }
    }

    fn literal(&mut self, end_of: fn(&[u8], usize) -> Result<usize, usize>) -> Result<(), Doubt> {
        if self.position >= self.broken_line_end {
            match end_of(self.bytes, self.position) {
                Ok(end) => {
                    self.position = end;
                    return Ok(());
                }
                Err(line_end) => self.broken_line_end = line_end,
            }
        }
        self.position += 1;
        Err(Doubt)
    }

    /// Passes the text of a template, up to its end or its next `${`.
    fn template(&mut self) -> Result<(), Doubt> {
        let mut at = self.position + 1;
        while let Some(skipped) = self.bytes.get(at..).and_then(|rest| memchr3(b'`', b'\\', b'$', rest)) {
            at += skipped;
            match self.bytes[at] {
                b'\\' => at += 2,
                b'$' if self.bytes.get(at + 1) != Some(&b'{') => at += 1,
                b'$' => {
                    self.open.push(at as u32);
                    self.position = at + 2;
                    return Ok(());
                }
                _ => {
                    self.position = at + 1;
                    return Ok(());
                }
            }
        }
        self.position = self.bytes.len();
        Err(Doubt)
    }

    fn slash(&mut self) -> Result<(), Doubt> {
        let start = self.position;
        if let Some(end) = comment_end(self.bytes, start) {
            self.code_before_comment = self.code_before().len();
            self.position = end.unwrap_or(self.bytes.len());
            self.last_comment = start..self.position;
            return end.map(drop);
        }
        let expects_operand = self.expects_operand();
        if expects_operand == Some(true) {
            return self.literal(regex_end);
        }
        self.position += 1;
        let rest = &self.bytes[self.position..];
        let could_close = || memchr2(b'/', b'\n', rest).is_some_and(|index| rest[index] == b'/');
        if expects_operand.is_none() && could_close() { Err(Doubt) } else { Ok(()) }
    }

    fn angle(&mut self) -> Result<(), Doubt> {
        let rest = &self.bytes[self.position + 1..];
        let is_operator = matches!(rest.first(), Some(b'<' | b'='));
        let may_be_jsx = || self.expects_operand() != Some(false) && !is_increment(self.code_before());
        let is_doubtful = rest.starts_with(b"!--") || (self.has_jsx && !is_operator && may_be_jsx());
        self.position += 1 + usize::from(is_operator);
        if is_doubtful { Err(Doubt) } else { Ok(()) }
    }

    /// Whether an expression starts here, rather than an operator. `None` if the last token does not settle it.
    fn expects_operand(&self) -> Option<bool> {
        let mut code = self.code_before();
        // `!x` and TypeScript's `x!` both leave the answer as it was.
        let before_marks = code.len() - code.iter().rev().take_while(|&&byte| byte == b'!').count();
        if before_marks < code.len() {
            code = self.code_just_before(before_marks)?;
        }
        let expects_operand = match code.last() {
            None => true,
            Some(b')') => match last_keyword(self.code_just_before(self.last_closed)?)? {
                b"if" | b"while" | b"for" | b"with" => true,
                b"await" => return None,
                _ => false,
            },
            Some(b']' | b'"' | b'\'' | b'`') => false,
            Some(b'>') if code.ends_with(b"=>") => true,
            Some(b'+' | b'-') if is_increment(code) => return None,
            Some(b'}' | b'>' | b'/' | b'.' | 0x0b) => return None,
            Some(&byte) if is_word_byte(byte) => match last_keyword(code)? {
                b"return" | b"typeof" | b"instanceof" | b"in" | b"new" | b"delete" | b"throw" | b"case" | b"do"
                | b"else" | b"default" | b"extends" => true,
                b"of" | b"yield" | b"await" | b"void" => return None,
                _ => false,
            },
            Some(_) => true,
        };
        // A line break may end a statement.
        let is_on_new_line = || memchr3(b'\n', b'\r', 0xe2, &self.bytes[code.len()..self.position]).is_some();
        (expects_operand || !is_on_new_line()).then_some(expects_operand)
    }

    /// The code before an earlier position. `None` if a comment may lie between.
    fn code_just_before(&self, position: usize) -> Option<&'a [u8]> {
        let code = self.bytes[..position].trim_ascii_end();
        let is_on_new_line = memchr2(b'\n', b'\r', &self.bytes[code.len()..position]).is_some();
        (!is_on_new_line && !code.ends_with(b"/")).then_some(code)
    }
}

/// Letters, digits, and whatever else may be part of a name. Some bytes above ASCII are really space.
pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'#' | b'\\' | 0x80..)
}

/// Whether a name after `code` is a property.
pub fn ends_with_dot(code: &[u8]) -> bool {
    code.ends_with(b".") && !code.ends_with(b"...")
}

/// The word that ends `code`: empty if there is none or it is a property, `None` if that is unclear.
pub fn last_keyword(code: &[u8]) -> Option<&[u8]> {
    let length = code.iter().rev().take_while(|&&byte| is_word_byte(byte)).count();
    let (before, word) = code.split_at(code.len() - length);
    if ends_with_dot(before) {
        return word.is_ascii().then_some(b"");
    }
    (word.is_ascii() && !ends_with_dot(before.trim_ascii_end())).then_some(word)
}

/// The end of the comment at `start`, if one starts there.
pub fn comment_end(bytes: &[u8], start: usize) -> Option<Result<usize, Doubt>> {
    static CLOSER: LazyLock<Finder<'static>> = LazyLock::new(|| Finder::new("*/"));
    match bytes.get(start..start + 2)? {
        b"//" => Some(Ok(line_end(bytes, start))),
        b"/*" => Some(CLOSER.find(&bytes[start + 2..]).map(|length| start + length + 4).ok_or(Doubt)),
        _ => None,
    }
}

/// The end of the string at `start`, or else of the line on which it is left open.
pub fn string_end(bytes: &[u8], start: usize) -> Result<usize, usize> {
    let mut at = start + 1;
    while let Some(skipped) = bytes.get(at..).and_then(|rest| memchr3(bytes[start], b'\\', b'\n', rest)) {
        at += skipped;
        match bytes[at] {
            b'\\' => at += if bytes[at..].starts_with(b"\\\r\n") { 3 } else { 2 },
            b'\n' => return Err(at),
            _ => return Ok(at + 1),
        }
    }
    Err(bytes.len())
}

fn regex_end(bytes: &[u8], start: usize) -> Result<usize, usize> {
    let (mut at, mut is_in_class) = (start + 1, false);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'\\' => at += 1,
            b'[' => is_in_class = true,
            b']' => is_in_class = false,
            b'/' if !is_in_class => return Ok(at + 1),
            b'\n' => return Err(at),
            _ => {}
        }
        at += 1;
    }
    Err(bytes.len())
}

fn line_end(bytes: &[u8], mut at: usize) -> usize {
    while let Some(skipped) = memchr3(b'\n', b'\r', 0xe2, &bytes[at..]) {
        at += skipped;
        // U+2028 and U+2029 end a line too.
        if !matches!(bytes[at..], [0xe2, ..]) || matches!(bytes[at..], [0xe2, 0x80, 0xa8 | 0xa9, ..]) {
            return at;
        }
        at += 1;
    }
    bytes.len()
}

fn is_increment(code: &[u8]) -> bool {
    code.ends_with(b"++") || code.ends_with(b"--")
}

const fn table(members: &[u8]) -> [bool; 256] {
    let (mut table, mut index) = ([false; 256], 0);
    while index < members.len() {
        table[members[index] as usize] = true;
        index += 1;
    }
    table
}
