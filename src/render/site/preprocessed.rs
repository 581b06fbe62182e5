//! Keeps text as text in a book that mdBook itself builds.
//!
//! There, a later preprocessor acts on `{{#include}}` wherever it stands, and the search lists names and headings
//! as HTML. Neither has an escape that works in every place, so an invisible character breaks up the syntax.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Tag, TagEnd};
use regex::Regex;

use crate::model::markdown;
use crate::render::publish::Edits;

const WORD_JOINER: char = '\u{2060}';

static DIRECTIVE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{(\{\s*#(?:include|rustdoc_include|playground|playpen|title)\s)").unwrap());

pub fn chapter_name(name: &str) -> String {
    name.replace('<', &format!("<{WORD_JOINER}"))
}

/// A chapter of the team's own keeps its directives.
pub fn defused(text: &str, is_own_chapter: bool) -> String {
    let (mut edits, mut is_in_heading) = (Edits::default(), false);
    for (event, range) in markdown::events(text) {
        match event {
            Event::Start(Tag::Heading { .. }) => is_in_heading = true,
            Event::End(TagEnd::Heading(_)) => is_in_heading = false,
            Event::Text(words) if is_in_heading && words.ends_with('<') && !text[range.clone()].ends_with('<') => {
                edits.replace(range.end..range.end, WORD_JOINER);
            }
            Event::Text(_) | Event::Code(_) if is_in_heading => {
                edits.replace(range.clone(), chapter_name(&text[range]))
            }
            _ => {}
        }
    }
    let text = edits.apply(text);
    if is_own_chapter { text } else { DIRECTIVE.replace_all(&text, format!("{{{WORD_JOINER}$1")).into_owned() }
}
