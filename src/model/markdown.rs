//! The one Markdown dialect that archdoc reads, and the escaping that keeps people's text as text.

use std::ops::Range;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use pulldown_cmark::{Event, Options, Parser};

use crate::model::path;

pub const BOM: char = '\u{feff}';
/// The HTML that does no harm, and that forges let through.
const ELEMENTS: &str = "a abbr b blockquote br caption center cite code dd del details div dl dt em figcaption figure \
    h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p picture pre q s samp small span strike strong sub summary sup \
    table tbody td tfoot th thead tr tt u ul var wbr";

/// GitHub's dialect, with front matter. Offsets count from the start of `text`, a BOM included.
pub fn events(text: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    // A BOM would hide front matter and a first heading.
    let body = text.strip_prefix(BOM).unwrap_or(text);
    let shift = text.len() - body.len();
    let mut options =
        Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    // The parser would also take two rules in the middle of a page for front matter.
    options.set(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS, body.trim_start().starts_with("---"));
    Parser::new_ext(body, options)
        .into_offset_iter()
        .map(move |(event, range)| (event, range.start + shift..range.end + shift))
}

/// `text` on one line, safe in a paragraph, a link's label or a table cell.
pub fn escape(text: &str) -> String {
    let line: Vec<char> = one_line(text).chars().collect();
    let is_word = |index: usize| line.get(index).is_some_and(|character| character.is_alphanumeric());
    let mut escaped = String::with_capacity(text.len());
    for (index, &character) in line.iter().enumerate() {
        let is_markup = match character {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '~' | '$' => true,
            '_' => !(is_word(index.wrapping_sub(1)) && is_word(index + 1)),
            '&' => line[index + 1..].iter().find(|next| !next.is_alphanumeric() && **next != '#') == Some(&';'),
            // The escape also breaks up `{{#include}}`, which mdBook would act on.
            '#' => index == 0 || line[..index].iter().rfind(|before| **before != ' ') == Some(&'{'),
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// Like [`escape`], but `code spans` stay code, as writers of doc comments and reasons expect.
pub fn escape_around_code(text: &str) -> String {
    let line = one_line(text);
    let parts: Vec<&str> = line.split('`').collect();
    let has_empty_span = parts.iter().skip(1).step_by(2).any(|part| part.trim().is_empty());
    if parts.len().is_multiple_of(2) || has_empty_span || line.contains("``") {
        return escape(&line);
    }
    let prose = |part: &str| {
        let lead = if part.starts_with(' ') { " " } else { "" };
        let trail = if part.ends_with(' ') && part != " " { " " } else { "" };
        format!("{lead}{}{trail}", escape(part))
    };
    parts.iter().enumerate().map(|(index, part)| if index % 2 == 1 { cell_code(part) } else { prose(part) }).collect()
}

/// `text` as inline code outside a table.
pub fn code(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    if text.contains("{{") && text.contains('#') {
        // mdBook expands its directives inside code too, where nothing can be escaped.
        return format!("<code>{}</code>", escape(&text));
    }
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run + 1);
    let pad = if longest_run > 0 { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}

/// `text` as inline code in a table cell, where a bare `|` would end the cell.
pub fn cell_code(text: &str) -> String {
    let span = code(text);
    if span.starts_with('`') { span.replace('|', "\\|") } else { span }
}

/// `path` as a link's destination.
pub fn encode_path(path: &str) -> String {
    const RESERVED: &AsciiSet = &CONTROLS
        .add(b' ')
        .add(b'"')
        .add(b'#')
        .add(b'%')
        .add(b'&')
        .add(b'(')
        .add(b')')
        .add(b':')
        .add(b'<')
        .add(b'>')
        .add(b'?')
        .add(b'[')
        .add(b'\\')
        .add(b']')
        .add(b'`')
        .add(b'{')
        .add(b'|')
        .add(b'}');
    utf8_percent_encode(path, RESERVED).to_string()
}

/// The destination of a link on `page` to the project's `target`.
pub fn href(page: &str, target: &str) -> String {
    encode_path(&path::relative(path::parent(page), target))
}

/// `text` with each run of white space and control characters as one space.
pub fn one_line(text: &str) -> String {
    let words = text.split(|character: char| character.is_ascii_whitespace() || character.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Whether `tag` is a comment or one of the harmless elements. `<S>` and `<Table>` are the names of types.
pub fn is_markup(tag: &str) -> bool {
    let name =
        tag.trim_start_matches(['<', '/']).split(|next: char| next.is_whitespace() || "/>".contains(next)).next();
    let name = name.unwrap_or_default();
    let is_shouted = name.len() > 1 && !name.contains(char::is_lowercase);
    let name = if is_shouted { name.to_ascii_lowercase() } else { name.to_owned() };
    tag.starts_with("<!--") || ELEMENTS.split_whitespace().any(|element| element == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cell_text(cell: &str) -> String {
        let table = format!("| h |\n| - |\n| {cell} |\n");
        let texts = events(&table).filter_map(|(event, _)| match event {
            Event::Text(text) | Event::Code(text) => Some(text.to_string()),
            _ => None,
        });
        texts.skip(1).collect()
    }

    #[test]
    fn hostile_text_stays_text_in_a_cell() {
        for text in ["R&D | cost: \"why\"", "<script>&amp;", "a_b _c_ *d* [e](f)", "{{#include x}}", "`a` \\| $x$"] {
            assert_eq!(cell_text(&escape(text)), text);
            assert!(!escape(text).contains("{{#") && !cell_code(text).contains("{{#"));
        }
        assert_eq!(cell_text(&cell_code("a|`b`")), "a|`b`");
    }

    #[test]
    fn code_spans_in_prose_survive() {
        assert_eq!(escape_around_code("Wraps `Vec<T>` in <b>."), "Wraps `Vec<T>` in \\<b\\>.");
        assert_eq!(escape_around_code("`a` `b`"), "`a` `b`");
    }
}
