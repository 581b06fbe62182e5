//! Byte offsets to line numbers, which start at 1.

use std::ops::Range;

/// Counts from the last offset that it was asked about, so offsets in rough order cost one pass in all.
pub struct Lines<'a> {
    bytes: &'a [u8],
    offset: usize,
    line: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), offset: 0, line: 1 }
    }

    pub fn line_at(&mut self, offset: usize) -> u32 {
        let offset = offset.min(self.bytes.len());
        let between = &self.bytes[offset.min(self.offset)..offset.max(self.offset)];
        let breaks = memchr::memchr_iter(b'\n', between).count();
        self.line = if offset >= self.offset { self.line + breaks } else { self.line - breaks };
        self.offset = offset;
        self.line as u32
    }
}

pub fn line_at(text: &str, offset: usize) -> u32 {
    Lines::new(text).line_at(offset)
}

/// The line that holds `offset`, without its line ending.
pub fn line_around(text: &str, offset: usize) -> Range<usize> {
    let (before, after) = text.as_bytes().split_at(offset.min(text.len()));
    let start = memchr::memrchr(b'\n', before).map_or(0, |index| index + 1);
    let end = before.len() + memchr::memchr(b'\n', after).unwrap_or(after.len());
    start..start + text[start..end].trim_end_matches('\r').len()
}

/// The line ending that `text` uses, judged by its first line.
pub fn line_ending(text: &str) -> &'static str {
    match text.split_once('\n') {
        Some((first, _)) if first.ends_with('\r') => "\r\n",
        _ => "\n",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_may_come_in_any_order() {
        let mut lines = Lines::new("a\nb\r\nc");
        assert_eq!([5, 0, 2, 99].map(|offset| lines.line_at(offset)), [3, 1, 2, 3]);
        assert_eq!(line_around("a\nb\r\nc", 2), 2..3);
    }
}
