//! The first sentence of a doc comment or README.

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::model::markdown;

const LONGEST: usize = 240;
/// A paragraph with one of these is about the file's licence or tooling, not about what it does.
const BOILERPLATE: [&str; 16] = [
    "copyright",
    "©",
    "spdx-",
    "licensed under",
    "licensed to",
    "license, v",
    "rights reserved",
    "permission is hereby",
    "is governed by",
    "free software",
    "license file",
    "without warranty",
    "in compliance with",
    "mit license",
    "do not edit",
    "eslint-",
];
const ABBREVIATIONS: [&str; 6] = ["e.g", "i.e", "etc", "vs", "cf", "a.k.a"];

/// Plain text, with backticks around code. `None` if `text` has nothing but headings, badges and licences.
pub fn first_sentence(text: &str) -> Option<String> {
    let (mut paragraph, mut has_prose) = (String::new(), false);
    let (mut nesting, mut links, mut images) = (0, 0, 0);
    for (event, range) in markdown::events(text) {
        match event {
            Event::Start(Tag::Paragraph) => (paragraph, has_prose) = (String::new(), false),
            Event::End(TagEnd::Paragraph) if nesting == 0 && has_prose => {
                let lower = paragraph.to_lowercase();
                if !BOILERPLATE.iter().any(|sign| lower.contains(sign))
                    && !paragraph.starts_with(['@', '.', ':', '|'])
                    && !paragraph.starts_with("See ")
                {
                    return Some(cut(&tidy(&paragraph)));
                }
            }
            Event::Start(Tag::List(_) | Tag::FootnoteDefinition(_)) => nesting += 1,
            Event::End(TagEnd::List(_) | TagEnd::FootnoteDefinition) => nesting -= 1,
            Event::Start(Tag::Link { .. }) => links += 1,
            Event::End(TagEnd::Link) => links -= 1,
            Event::Start(Tag::Image { .. }) => images += 1,
            Event::End(TagEnd::Image) => images -= 1,
            Event::Text(text) if images == 0 => {
                has_prose |= links == 0 && text.contains(char::is_alphabetic);
                paragraph.push_str(&text);
            }
            // `__init__` is a name far more often than it is bold.
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) if text[range.start..].starts_with('_') => {
                paragraph.push_str("__")
            }
            Event::Code(code) => paragraph.push_str(&format!("`{code}`")),
            Event::InlineHtml(html) if !is_formatting(&html) => paragraph.push_str(&html),
            Event::SoftBreak | Event::HardBreak => paragraph.push(' '),
            _ => {}
        }
    }
    None
}

/// Other things in angle brackets, such as `Vec<T>`, are part of the sentence.
fn is_formatting(html: &str) -> bool {
    let name = html.trim_start_matches(['<', '/']).split([' ', '>', '/']).next().unwrap_or_default();
    ["a", "b", "br", "code", "em", "i", "img", "span", "strong", "sub", "sup", "!--"].contains(&name)
}

/// Drops what only rustdoc and Sphinx understand: the brackets of a link to an item, and a role.
fn tidy(paragraph: &str) -> String {
    let mut text = markdown::one_line(paragraph);
    while let Some(start) = text.find("`][").map(|at| at + 1) {
        let end = text[start + 2..].find(']').map_or(start + 2, |length| start + length + 3);
        text.replace_range(start..end, "");
    }
    let roles = [":py:", ":mod:`", ":class:`", ":func:`", ":meth:`", ":ref:`"];
    let text = roles.iter().fold(text, |text, role| text.replace(role, if role.ends_with('`') { "`" } else { ":" }));
    text.replace("[`", "`").replace("`]", "`")
}

fn cut(paragraph: &str) -> String {
    let mut in_code = false;
    let mut stops = paragraph.char_indices().filter(|&(index, character)| {
        in_code ^= character == '`';
        let (before, after) = (&paragraph[..index], &paragraph[index + character.len_utf8()..]);
        let is_abbreviation = || ABBREVIATIONS.contains(&before.rsplit([' ', '(']).next().unwrap_or_default());
        !in_code && (character == '。' || (".!?".contains(character) && after.starts_with(' ') && !is_abbreviation()))
    });
    let sentence = stops.next().map_or(paragraph, |(index, character)| &paragraph[..index + character.len_utf8()]);
    match sentence.char_indices().nth(LONGEST) {
        Some((limit, _)) => format!("{} …", &sentence[..sentence[..limit].rfind(' ').unwrap_or(limit)]),
        None => sentence.trim_end_matches(':').to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_sentence_that_describes() {
        let cases = [
            ("# Cart\n\n[![ci](a)](b)\n\nA cart, e.g. of\n[`Line`]s. More.", Some("A cart, e.g. of `Line`s.")),
            ("Copyright 2020 X.\n\nUses `a. b` and <b>Vec<T></b>", Some("Uses `a. b` and Vec<T>")),
            ("Wraps :class:`Cart` for [the web](x.md).", Some("Wraps `Cart` for the web.")),
            ("See `Other`.\n\nRuns __init__ **once**.", Some("Runs __init__ once.")),
            ("SPDX-License-Identifier: MIT", None),
        ];
        for (text, sentence) in cases {
            assert_eq!(first_sentence(text).as_deref(), sentence);
        }
    }
}
