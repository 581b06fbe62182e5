//! Where the comments are, and the imports that they hold.

use std::ops::Range;

use super::components;
use super::components::Parts;
use super::extract::{self, Form, Written};
use super::lexer::{self, Lexer};
use super::parse::{Failure, Script};
use crate::model::tree::Unreadable;

pub fn all(path: &str, text: &str) -> Result<Vec<Range<usize>>, Unreadable> {
    let parts = Parts::of(path, text)?;
    let mut comments = parts.comments;
    for script in parts.scripts {
        comments.extend(in_script(script).map_err(|failure| failure.in_file(text))?);
    }
    comments.sort_by_key(|comment| comment.start);
    Ok(comments)
}

/// The comments before the first token.
pub fn leading(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = Lexer::new(text, false).position();
    std::iter::from_fn(move || {
        let start = text.len() - text[at..].trim_start().len();
        at = lexer::comment_end(text.as_bytes(), start)?.ok()?;
        Some(start..at)
    })
}

pub fn has_flow_pragma(text: &str) -> bool {
    leading(text).any(|comment| ["@flow", "@noflow"].iter().any(|pragma| text[comment.clone()].contains(pragma)))
}

/// Triple-slash directives, which count only at the top of a script.
pub fn references(script: Script<'_>) -> impl Iterator<Item = Written> {
    leading(script.text).filter_map(move |comment| {
        let tag = script.text[comment.clone()].strip_prefix("///")?.trim_start().strip_prefix("<reference")?;
        components::attributes(script.text, comment.end - tag.len()..comment.end).0.into_iter().find_map(
            |(name, value)| {
                let form = match name {
                    "path" => Form::ReferencePath,
                    "types" => Form::ReferenceTypes,
                    _ => return None,
                };
                Some(in_comment(script, value.clone(), value, form))
            },
        )
    })
}

/// `@import` tags, and `import("x")` in the type of a tag. As for the compiler, these count only in JavaScript.
pub fn jsdoc_imports(script: Script<'_>, comment: Range<usize>) -> Vec<Written> {
    let text = &script.text[comment.clone()];
    let mut found = Vec::new();
    if script.has_types() || !text.starts_with("/**") || !text.contains("import") {
        return found;
    }
    let mut add = |quote: usize| {
        if let Ok(end) = lexer::string_end(text.as_bytes(), quote) {
            let (start, end) = (comment.start + quote, comment.start + end);
            found.push(in_comment(script, start + 1..end - 1, start..end, Form::Import));
        }
    };
    let skip_space =
        |at: usize| text.len() - text[at..].trim_start_matches(|c: char| c.is_whitespace() || c == '*').len();
    let is_quote = |at: &usize| text[*at..].starts_with(['"', '\'']);
    let starts_tag =
        |at: &usize| text[..*at].ends_with([' ', '\t', '\n', '*']) && text[at + 1..].starts_with(char::is_alphabetic);
    let tags: Vec<usize> = memchr::memchr_iter(b'@', text.as_bytes()).filter(starts_tag).chain([text.len()]).collect();
    for tag in tags.windows(2).map(|pair| pair[0] + 1..pair[1]) {
        let name = text[tag.clone()].split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        let body = skip_space(tag.start + name.len()).min(tag.end)..tag.end;
        let after = |word: &'static str, within: Range<usize>| {
            let start = within.start;
            text[within].match_indices(word).map(move |(index, _)| skip_space(start + index + word.len()))
        };
        match name {
            "import" => after("from", body).find(is_quote).into_iter().for_each(&mut add),
            "example" | "see" => {}
            _ => {
                after("import(", body.start..body.start + type_length(&text[body])).filter(is_quote).for_each(&mut add)
            }
        }
    }
    found
}

/// The length of the `{type}` that starts `body`.
fn type_length(body: &str) -> usize {
    if !body.starts_with('{') || body.starts_with("{@") {
        return 0;
    }
    let mut depth = 0;
    let closes = |byte: u8| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    };
    body.bytes().position(closes).unwrap_or(body.len())
}

fn in_comment(script: Script<'_>, specifier: Range<usize>, span: Range<usize>, form: Form) -> Written {
    let span = script.offset + span.start..script.offset + span.end;
    Written { specifier: script.text[specifier].to_owned(), span, form, type_only: true }
}

fn in_script(script: Script<'_>) -> Result<Vec<Range<usize>>, Failure> {
    let (lexed, is_sure) = by_lexer(script);
    if is_sure {
        return Ok(lexed);
    }
    // JavaScript that does not parse may be Flow. If it is broken instead, reading its imports says so.
    by_full_parse(script).or_else(|failure| if script.has_types() { Err(failure) } else { Ok(lexed) })
}

/// The comments, and whether the lexer is sure of them.
pub fn by_lexer(script: Script<'_>) -> (Vec<Range<usize>>, bool) {
    let mut lexer = Lexer::new(script.text, script.has_jsx());
    let (mut comments, mut is_sure) = (Vec::new(), true);
    for slash in memchr::memchr_iter(b'/', script.text.as_bytes()) {
        while lexer.position() <= slash {
            is_sure &= lexer.advance_to(slash + 1).is_ok();
            let comment = lexer.last_comment();
            if comment.start == slash && !comment.is_empty() {
                comments.push(script.offset + comment.start..script.offset + comment.end);
            }
        }
    }
    (comments, is_sure)
}

pub fn by_full_parse(script: Script<'_>) -> Result<Vec<Range<usize>>, Failure> {
    script.parse(|program| program.comments.iter().map(|comment| extract::range(comment.span, script.offset)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn texts<'a>(path: &str, text: &'a str) -> Vec<&'a str> {
        all(path, text).unwrap().into_iter().map(|comment| &text[comment]).collect()
    }

    #[test]
    fn comments_are_found_in_code_and_markup_only() {
        assert_eq!(texts("a.ts", "'//' + /[/*]/ // a\r\n`/* ${/* b */ 1}`"), ["// a", "/* b */"]);
        assert_eq!(texts("a.tsx", "<a>http://no {/* a */}</a>"), ["/* a */"]);
        assert_eq!(texts("A.vue", "<script>// a\n</script><template><!-- b --></template>"), ["// a", "<!-- b -->"]);
    }
}
