//! The generated parts of a page, between `<!-- archdoc:begin NAME -->` and `<!-- archdoc:end -->`.

use std::ops::Range;

use pulldown_cmark::Event;

use crate::model::lines::{self, Lines};
use crate::model::markdown;
use crate::model::tree::Unreadable;

pub const END: &str = "<!-- archdoc:end -->";

#[derive(Debug)]
pub struct Region {
    pub name: String,
    /// The line of its first marker.
    pub line: u32,
    /// The whole lines between the markers.
    pub body: Range<usize>,
    /// The same with the markers.
    pub outer: Range<usize>,
}

pub fn begin(name: &str) -> String {
    format!("<!-- archdoc:begin {name} -->")
}

/// The regions of a page, in order. A marker inside code is text.
pub fn find(text: &str) -> Result<Vec<Region>, Unreadable> {
    let mut regions = Vec::new();
    if !text.contains("archdoc:") {
        return Ok(regions);
    }
    let mut lines = Lines::new(text);
    let mut open: Option<Region> = None;
    for (event, range) in markdown::events(text) {
        let (Event::Html(html) | Event::InlineHtml(html)) = event else { continue };
        let Some((comment, _)) = html.split_once("<!--").and_then(|(_, rest)| rest.split_once("-->")) else { continue };
        let mut words = comment.split_whitespace();
        let Some(verb @ ("archdoc:begin" | "archdoc:end")) = words.next() else { continue };
        let (line, around) = (lines.line_at(range.start), lines::line_around(text, range.start));
        if text[around.clone()].trim_start_matches(markdown::BOM).trim() != format!("<!--{comment}-->") {
            return Err(Unreadable::at(line, "a region's marker must stand on a line of its own"));
        }
        let next_line = text[around.end..].find('\n').map_or(text.len(), |offset| around.end + offset + 1);
        match (verb, open.take()) {
            ("archdoc:begin", None) => {
                let name = words.next().unwrap_or_default().to_owned();
                open = Some(Region { name, line, body: next_line..next_line, outer: range.start..next_line });
            }
            ("archdoc:begin", Some(unclosed)) => return Err(not_closed(&unclosed)),
            (_, Some(region)) => {
                let (body, outer) = (region.body.start..around.start, region.outer.start..next_line);
                regions.push(Region { body, outer, ..region });
            }
            (_, None) => return Err(Unreadable::at(line, format!("`{END}` has no `{}` before it", begin("NAME")))),
        }
    }
    open.map_or(Ok(regions), |unclosed| Err(not_closed(&unclosed)))
}

fn not_closed(region: &Region) -> Unreadable {
    Unreadable::at(region.line, format!("the region `{}` has no `{END}`", region.name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers_in_code_are_text() {
        let text = "\u{feff}<!-- archdoc:begin a -->\r\nx\r\n<!--archdoc:end-->\r\n\n```\n<!-- archdoc:end -->\n```\n`<!-- archdoc:end -->`";
        let regions = find(text).unwrap();
        assert_eq!(regions.iter().map(|region| &text[region.body.clone()]).collect::<Vec<_>>(), ["x\r\n"]);
    }

    #[test]
    fn a_lone_marker_is_refused_with_its_line() {
        assert_eq!(find("a\n\n<!-- archdoc:end -->\n").unwrap_err().line, 3);
        assert_eq!(
            find("<!-- archdoc:begin a -->\n<!-- archdoc:begin b -->\n<!-- archdoc:end -->").unwrap_err().line,
            1
        );
    }
}
