//! Finds how much of a file can hold an import, so that the rest need not be parsed.
//!
//! Invariant: after the cut there is no `import` keyword and no name of a function that imports. Whether the cut falls
//! between statements is only a guess, which the parser checks: a cut inside a string or bracket is a syntax error,
//! and then the whole file is parsed.

use std::sync::LazyLock;

use memchr::memmem::Finder;

/// How far back the start of a statement is looked for. Beyond that, any `import` may be a keyword.
const LOOK_BACK: usize = 200;

pub struct Reach {
    /// Nothing from this offset on imports.
    pub cut: usize,
    /// The file names `import_module` or `__import__`, so calls matter too.
    pub has_calls: bool,
}

pub fn reach(text: &str) -> Reach {
    static IMPORT: LazyLock<Finder<'_>> = LazyLock::new(|| Finder::new("import"));
    let bytes = text.as_bytes();
    let (mut words, mut last_call) = (Vec::new(), None);
    for start in IMPORT.find_iter(bytes) {
        let (before, after) = (&bytes[..start], &bytes[start + "import".len()..]);
        if after.strip_prefix(b"_module").is_some_and(may_be_renamed) {
            return Reach { cut: bytes.len(), has_calls: true };
        } else if after.starts_with(b"_module") || (before.ends_with(b"__") && after.starts_with(b"__")) {
            last_call = Some(start);
        } else if !before.last().is_some_and(is_in_name) && !after.first().is_some_and(is_in_name) {
            words.push(start);
        }
    }
    let last_keyword = words.into_iter().rfind(|&start| may_be_keyword(&bytes[..start]));
    let cut = match last_keyword.max(last_call) {
        Some(last) => cut_after(bytes, last),
        // UTF-16 without a byte order mark hides every word. The parser refuses it.
        None if memchr::memchr(0, bytes).is_some() => bytes.len(),
        None => 0,
    };
    Reach { cut, has_calls: last_call.is_some() }
}

/// Whether `as` may come next, perhaps after a comment or a backslash.
fn may_be_renamed(after: &[u8]) -> bool {
    matches!(after.trim_ascii_start(), [b'a', b's', ..] | [b'#' | b'\\', ..])
}

fn is_in_name(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_'
}

/// The keyword starts a statement, or follows `from` or `lazy` at the start of one. Prose and doctests do neither.
fn may_be_keyword(before: &[u8]) -> bool {
    let window = &before[before.len().saturating_sub(LOOK_BACK)..];
    let Some(separator) = window.iter().rposition(|byte| matches!(byte, b'\n' | b'\r' | b';' | b':')) else {
        return true;
    };
    let (earlier, lead) = before.split_at(before.len() - window.len() + separator + 1);
    let lead = lead.trim_ascii_start();
    lead.is_empty() || lead.starts_with(b"from") || lead.starts_with(b"lazy") || continues(earlier)
}

/// Whether the line that `text` ends with goes on.
fn continues(text: &[u8]) -> bool {
    text.ends_with(b"\\\n") || text.ends_with(b"\\\r\n") || text.ends_with(b"\\\r")
}

/// The start of the next line that looks like a top-level statement, or like a definition further out than `keyword`.
fn cut_after(bytes: &[u8], keyword: usize) -> usize {
    let indentation = |line: &[u8]| line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let own = indentation(&bytes[memchr::memrchr(b'\n', &bytes[..keyword]).map_or(0, |end| end + 1)..]);
    let is_boundary = |&start: &usize| {
        let indentation = indentation(&bytes[start..]);
        let line = &bytes[start + indentation..];
        let starts_with_any = |words: &[&str]| words.iter().any(|word| line.starts_with(word.as_bytes()));
        let starts_statement = match indentation {
            0 => {
                line.first().is_some_and(|first| is_in_name(first) || *first == b'@')
                    && !starts_with_any(&["except", "finally"])
            }
            _ => indentation < own && starts_with_any(&["def ", "async def ", "class ", "@"]),
        };
        starts_statement && !continues(&bytes[..start])
    };
    let mut line_starts = memchr::memchr_iter(b'\n', &bytes[keyword..]).map(|end| keyword + end + 1);
    line_starts.find(is_boundary).unwrap_or(bytes.len())
}
