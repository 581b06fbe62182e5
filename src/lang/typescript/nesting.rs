//! An over-estimate of how deeply a script nests, taken before the parser recurses into it.
//!
//! Each token may open a level. A comma closes those of its expression, and the end of a statement closes all
//! since the last bracket. Long lists and long runs of statements therefore cost nothing.

use super::lexer::{Lexer, is_word_byte};
use super::parse::Script;

#[derive(Default)]
pub struct Nesting {
    pub levels: usize,
    /// The most places, one inside the other, at which the parser tries one reading and may go back for
    /// another: `a<b` and `(a`. Its time and memory grow with the square of this.
    pub retries: usize,
}

/// What is open within one pair of brackets, with all that is open around it.
#[derive(Clone, Copy, Default)]
struct Open {
    levels: usize,
    /// The part of `levels` that a comma does not close: statements, and `<`.
    beyond_commas: usize,
    retries: usize,
    /// The retries that a comma closes.
    choices: usize,
}

pub fn measure(script: Script<'_>) -> Nesting {
    let bytes = script.text.as_bytes();
    let mut lexer = Lexer::new(script.text, false);
    let (mut most, mut open) = (Nesting::default(), Open::default());
    let mut outer: Vec<Open> = Vec::new();
    // The last token could be the end of a statement.
    let mut may_end = false;
    // The text of JSX elements looks like statements, so they are counted apart.
    let mut elements = 0_usize;
    while let Some(&byte) = bytes.get(lexer.position()) {
        let (start, depth) = (lexer.position(), lexer.depth());
        let word = first_word(&bytes[start..]);
        // A guess serves here.
        let _ = if word.is_empty() { lexer.step() } else { lexer.advance_to(start + word.len()) };
        if byte.is_ascii_whitespace() || lexer.last_comment().end == lexer.position() {
            continue;
        }
        let base = outer.last().map_or_else(Open::default, |outer| Open { beyond_commas: outer.levels, ..*outer });
        if may_end && !word.is_empty() && !continues_statement(word) {
            open = base;
        }
        may_end =
            matches!(byte, b';' | b'}' | b']' | b'"' | b'\'' | b'`') || (!word.is_empty() && !takes_operand(word));
        open.levels += 1;
        match byte {
            b',' => (open.levels, open.choices) = (open.beyond_commas, base.choices),
            // `a ? (b) : c => d` may hold a return type.
            b'?' if script.has_types() && bytes[start + 1..].trim_ascii_start().starts_with(b"(") => open.choices += 1,
            b'/' if bytes.get(start + 1) == Some(&b'>') => elements = elements.saturating_sub(1),
            b'<' if bytes.get(start + 1) == Some(&b'/') => elements = elements.saturating_sub(1),
            b'<' => {
                elements += usize::from(script.has_jsx() && may_be_tag(&bytes[start + 1..]));
                open.beyond_commas += 1;
                open.retries += usize::from(script.has_types());
            }
            b'>' => open.retries = base.retries.max(open.retries.saturating_sub(1)),
            // Operators that no list of types holds.
            b'&' | b'|' if bytes.get(start + 1) == Some(&byte) => open.retries = base.retries,
            b';' if first_word(bytes[start + 1..].trim_ascii_start()).is_empty() => open = base,
            _ if matches!(word, b"if" | b"else" | b"for" | b"while" | b"do" | b"with") => open.beyond_commas += 1,
            _ => {}
        }
        if byte == b'[' || lexer.depth() > depth {
            outer.push(open);
            open.beyond_commas = open.levels;
            open.retries += usize::from(byte == b'(' && may_be_parameters(&bytes[start + 1..]));
        } else if byte == b']' || lexer.depth() < depth {
            let closed = outer.pop().unwrap_or(open);
            // `if (a)` is followed by a statement, and `f(a)` may end one.
            may_end |= byte == b')' && closed.beyond_commas == outer.last().map_or(0, |outer| outer.levels);
            open = closed;
        }
        most.levels = most.levels.max(open.levels + elements);
        most.retries = most.retries.max(open.retries + open.choices);
    }
    most
}

/// Whether what follows a `(` starts as the parameters of an arrow function could.
fn may_be_parameters(after: &[u8]) -> bool {
    matches!(byte_after_word(after), Some(b'=' | b',' | b'[' | b'{'))
}

fn may_be_tag(after: &[u8]) -> bool {
    byte_after_word(after).is_some_and(|byte| matches!(byte, b'>' | b'{') || is_word_byte(byte))
}

fn first_word(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().take_while(|&&byte| is_word_byte(byte)).count()]
}

fn byte_after_word(bytes: &[u8]) -> Option<u8> {
    let bytes = bytes.trim_ascii_start();
    bytes[first_word(bytes).len()..].trim_ascii_start().first().copied()
}

fn continues_statement(word: &[u8]) -> bool {
    matches!(
        word,
        b"else" | b"while" | b"catch" | b"finally" | b"in" | b"instanceof" | b"as" | b"satisfies" | b"extends"
    )
}

fn takes_operand(word: &[u8]) -> bool {
    continues_statement(word)
        || matches!(
            word,
            b"new" | b"typeof" | b"void" | b"delete" | b"await" | b"yield" | b"do" | b"async" | b"class" | b"function"
        )
        || matches!(word, b"keyof" | b"readonly" | b"unique" | b"infer" | b"abstract" | b"asserts" | b"is")
}
