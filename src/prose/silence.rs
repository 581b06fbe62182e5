//! The parts of a page that are not verified: those that a comment silences, and generated regions.

use std::ops::Range;

use crate::model::lines::line_around;
use crate::model::regions;
use crate::prose::page::Outline;

pub const MARKER: &str = "archdoc:ignore";

/// Sorted, and without overlap.
pub fn silenced(text: &str, outline: &Outline) -> Vec<Range<usize>> {
    // Markers that do not pair up hide nothing.
    let mut ranges: Vec<_> = regions::find(text).into_iter().flatten().map(|region| region.outer).collect();
    let mut line = 0..0;
    for at in memchr::memmem::find_iter(text.as_bytes(), MARKER) {
        let code = outline.code.partition_point(|code| code.end <= at);
        if at < line.end || outline.code.get(code).is_some_and(|code| code.contains(&at)) {
            continue;
        }
        let before = text[..at].trim_end();
        // MDX has no HTML comments.
        let Some((before, closer)) = [("<!--", "-->"), ("{/*", "*/}")]
            .into_iter()
            .find_map(|(opener, closer)| Some((before.strip_suffix(opener)?, closer)))
        else {
            continue;
        };
        line = line_around(text, at);
        let rest = &text[at + MARKER.len()..line.end];
        let after = rest.split_once(closer).map_or("", |(_, after)| after);
        let is_alone = before.get(line.start..).unwrap_or_default().trim_matches([' ', '\t', '>']).is_empty()
            && after.trim().is_empty();
        match rest.split(closer).next().unwrap_or_default().split(char::is_whitespace).next() {
            Some("-section") => ranges.push(outline.section_at(at, text.len())),
            Some("" | ":") if is_alone => ranges.push(outline.block_after(line.end, text)),
            Some("" | ":") => ranges.push(line.clone()),
            _ => {}
        }
    }
    ranges.sort_unstable_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| {
        let overlaps = next.start <= kept.end;
        if overlaps {
            kept.end = kept.end.max(next.end);
        }
        overlaps
    });
    ranges
}
