//! The attributes and headings of the HTML that Markdown may hold.

use std::ops::Range;

pub struct Attribute<'a> {
    pub name: &'a str,
    pub value: Range<usize>,
}

/// Each attribute that has a value, outside comments and scripts.
pub fn attributes(html: &str) -> Vec<Attribute<'_>> {
    let mut attributes = Vec::new();
    let mut at = 0;
    while let Some(open) = html[at..].find('<') {
        at += open + 1;
        let skipped = [("!--", "-->"), ("script", "</script"), ("style", "</style"), ("textarea", "</textarea")];
        if let Some((_, end)) = skipped.iter().find(|(start, _)| html[at..].starts_with(start)) {
            at = html[at..].find(end).map_or(html.len(), |length| at + length);
        } else if html[at..].starts_with(|first: char| first.is_ascii_alphabetic()) {
            at = read_tag(html, at, &mut attributes);
        }
    }
    attributes
}

/// The text of each heading, from `<h1>` to `<h6>`.
pub fn headings(html: &str) -> Vec<String> {
    let mut headings = Vec::new();
    let mut open: Option<String> = None;
    let is_heading = |tag: &str| matches!(tag.as_bytes(), [b'h' | b'H', b'1'..=b'6', ..]);
    for (tag, text) in html.split('<').filter_map(|piece| piece.split_once('>')) {
        if is_heading(tag) {
            open = Some(String::new());
        } else if tag.strip_prefix('/').is_some_and(is_heading) {
            headings.extend(open.take().map(|heading| heading.trim().replace("&amp;", "&")));
        }
        open.iter_mut().for_each(|heading| heading.push_str(text));
    }
    headings
}

/// Returns where the tag ends.
fn read_tag<'a>(html: &'a str, mut at: usize, attributes: &mut Vec<Attribute<'a>>) -> usize {
    let until = |from: usize, is_end: &dyn Fn(char) -> bool| html[from..].find(is_end).map_or(html.len(), |n| from + n);
    loop {
        let equals = until(at, &|next| next == '=' || next == '>');
        if !html[equals..].starts_with('=') {
            return equals;
        }
        let name = html[at..equals].split_whitespace().next_back().unwrap_or_default();
        let start = until(equals + 1, &|next| !next.is_whitespace());
        let value = match html[start..].chars().next() {
            Some(quote @ ('"' | '\'')) => start + 1..until(start + 1, &|next| next == quote),
            _ => start..until(start, &|next| next.is_whitespace() || next == '>'),
        };
        at = (value.end + (value.start - start)).min(html.len());
        attributes.push(Attribute { name, value });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_may_have_any_quotes_and_comments_hide_them() {
        let html = "<a title='a > b' HREF = \"x.md\"> y=z <!-- <img src=no> --><img hidden\nsrc=é.png><a id=\"open";
        let found: Vec<_> = attributes(html).into_iter().map(|found| (found.name, &html[found.value])).collect();
        assert_eq!(found, [("title", "a > b"), ("HREF", "x.md"), ("src", "é.png"), ("id", "open")]);
    }
}
