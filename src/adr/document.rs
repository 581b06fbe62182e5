//! A record's Markdown as a flat list of lines, without its code blocks and comments.
//!
//! Invariant: `plain` is as long as `source`, so one range serves both for reading words and for editing in place.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use crate::model::markdown::{self, BOM};

pub struct Document<'a> {
    pub source: &'a str,
    /// The source with a space for each byte of markup and of struck-out text. Code spans keep their backticks.
    pub plain: String,
    pub lines: Vec<Line>,
    /// In source order.
    pub links: Vec<Link>,
    /// With its fences.
    pub front_matter: Option<Range<usize>>,
}

pub struct Line {
    pub kind: Kind,
    /// Without the marks of a heading, list or quote.
    pub range: Range<usize>,
    /// The outermost block that holds it.
    pub block: Range<usize>,
    pub cells: Vec<Range<usize>>,
    /// For an item of a task list, whether it is ticked.
    pub ticked: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    FrontMatter,
    Heading(u8),
    Text,
    Item,
    Quote,
    TableHead,
    Row,
}

#[derive(Clone)]
pub struct Link {
    pub range: Range<usize>,
    pub destination: String,
}

impl<'a> Document<'a> {
    pub fn parse(source: &'a str) -> Self {
        let front_matter = front_matter(source);
        let mut reader = Reader { source, plain: vec![b' '; source.len()], ..Reader::default() };
        if let Some(block) = &front_matter {
            reader.front_matter(block);
        }
        for (event, range) in events_in(source, front_matter.as_ref().map_or(0, |block| block.end)..source.len()) {
            reader.event(event, range);
        }
        let plain = String::from_utf8(reader.plain).expect("only whole characters are copied");
        Self { source, plain, lines: reader.lines, links: reader.links, front_matter }
    }

    pub fn words(&self, range: &Range<usize>) -> &str {
        self.plain[range.clone()].trim()
    }

    pub fn links_in(&self, range: &Range<usize>) -> &[Link] {
        let before = |offset| self.links.partition_point(|link| link.range.start < offset);
        &self.links[before(range.start)..before(range.end)]
    }

    /// The text that a reader sees in `range`, with code spans between backticks.
    pub fn text(&self, range: &Range<usize>) -> String {
        inline_text(&self.source[range.clone()])
    }
}

pub fn inline_text(markup: &str) -> String {
    // As a heading, so that `1. Title` is no list.
    let heading = format!("# {}", markdown::one_line(markup));
    let pieces = markdown::events(&heading).filter_map(|(event, _)| match event {
        Event::Text(text) => Some(text.to_string()),
        Event::Code(code) => Some(format!("`{code}`")),
        // Most likely a type such as `Vec<T>`.
        Event::InlineHtml(html) if !markdown::is_markup(&html) => Some(html.to_string()),
        _ => None,
    });
    pieces.collect::<String>().trim().to_owned()
}

/// `range` without the white space at its ends.
pub fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let end = range.start + text[range.clone()].trim_end().len();
    end - text[range.start..end].trim_start().len()..end
}

/// The lines of `range`, without their endings.
fn source_lines(source: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    source[range.clone()].split_inclusive(['\n', '\r']).scan(range.start, |next, line| {
        let start = std::mem::replace(next, *next + line.len());
        Some(start..start + line.trim_end().len())
    })
}

fn events_in(source: &str, part: Range<usize>) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    markdown::events(&source[part.clone()])
        .map(move |(event, range)| (event, range.start + part.start..range.end + part.start))
}

/// Site generators take more for front matter than the Markdown parser does: TOML, and a blank first line.
fn front_matter(source: &str) -> Option<Range<usize>> {
    let start = source.len() - source.trim_start_matches(BOM).trim_start().len();
    let mut lines = source_lines(source, start..source.len());
    let fence = &source[lines.next()?];
    let is_closing = |line: &Range<usize>| [fence, "..."].contains(&&source[line.clone()]);
    let end = ["---", "+++"].contains(&fence).then(|| lines.find(is_closing))??.end;
    // Otherwise these are two rules with sections between them.
    let has_sections = source[start..end].lines().any(|line| line.starts_with("## ") && line.split(' ').count() == 2);
    (!has_sections).then_some(start..end)
}

#[derive(Default)]
struct Reader<'a> {
    source: &'a str,
    plain: Vec<u8>,
    lines: Vec<Line>,
    links: Vec<Link>,
    /// The kind of line that each open block holds; `None` for code.
    open: Vec<Option<Kind>>,
    block: Range<usize>,
    /// Whether more text continues the last line.
    is_in_line: bool,
    hidden_depth: usize,
    ticked: Option<bool>,
}

impl Reader<'_> {
    fn front_matter(&mut self, block: &Range<usize>) {
        self.block = block.clone();
        for line in source_lines(self.source, block.start + 3..block.end - 3) {
            let text = &self.source[line.clone()];
            if text.is_empty() || text.trim_start().starts_with('#') {
                continue;
            }
            let is_comment =
                |at: &usize| text[..*at].matches('"').count().is_multiple_of(2) && text[at + 2..].starts_with(' ');
            let end = text.match_indices(" #").map(|(at, _)| at).find(is_comment).unwrap_or(text.len());
            let line = line.start..line.start + end;
            self.show(line.clone());
            self.start_line(Kind::FrontMatter, line.clone());
            for (event, range) in events_in(self.source, trimmed(self.source, line)) {
                if let Event::Start(Tag::Link { dest_url, link_type: LinkType::Inline, .. }) = event {
                    self.links.push(Link { range, destination: dest_url.to_string() });
                }
            }
        }
    }

    fn event(&mut self, event: Event<'_>, range: Range<usize>) {
        match event {
            Event::Start(tag) => self.start(tag, range),
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link) => self.extend(range.end..range.end),
            Event::End(TagEnd::Strikethrough | TagEnd::Image) => {
                self.hidden_depth -= 1;
                self.extend(range.end..range.end);
            }
            Event::End(TagEnd::TableCell) => {}
            Event::End(_) => {
                self.open.pop();
                self.is_in_line = false;
            }
            Event::Text(_) | Event::Code(_) if self.kind().is_some() => {
                // The backslash of an escape lies outside the range.
                let is_escaped = self.source[..range.start].ends_with('\\');
                self.extend(range.start - usize::from(is_escaped)..range.end);
                if self.hidden_depth == 0 {
                    self.show(range);
                }
            }
            Event::InlineHtml(html) if html.starts_with("<br") && self.kind() != Some(Kind::Row) => {
                self.is_in_line = false
            }
            Event::InlineHtml(html) if !html.starts_with("<!") => self.extend(range),
            Event::SoftBreak | Event::HardBreak => self.is_in_line = false,
            Event::TaskListMarker(ticked) => self.ticked = Some(ticked),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag<'_>, range: Range<usize>) {
        if let Tag::Link { dest_url, link_type, .. } | Tag::Image { dest_url, link_type, .. } = &tag
            && *link_type != LinkType::Email
        {
            self.links.push(Link { range: range.clone(), destination: dest_url.to_string() });
        }
        let around = self.open.last().copied().unwrap_or(Some(Kind::Text));
        let kind = match tag {
            Tag::Emphasis | Tag::Strong | Tag::Link { .. } => return self.extend(range.start..range.start),
            Tag::Strikethrough | Tag::Image { .. } => {
                self.hidden_depth += 1;
                return self.extend(range.start..range.start);
            }
            Tag::TableCell => return self.lines.last_mut().into_iter().for_each(|row| row.cells.push(range.clone())),
            Tag::CodeBlock(_) => None,
            Tag::BlockQuote(_) => Some(Kind::Quote),
            Tag::Item if around != Some(Kind::Quote) => Some(Kind::Item),
            Tag::TableHead => Some(Kind::TableHead),
            Tag::TableRow => Some(Kind::Row),
            // Fields above a rule are underlined by it, but nobody means them as a heading.
            Tag::Heading { .. } if self.source[range.clone()].trim_end().lines().count() > 2 => around,
            Tag::Heading { level, .. } if self.open.is_empty() => Some(Kind::Heading(level as u8)),
            _ => around,
        };
        if self.open.is_empty() {
            self.block = range.clone();
        }
        self.open.push(kind);
        self.is_in_line = false;
        match tag {
            Tag::TableHead | Tag::TableRow => self.extend(trimmed(self.source, range)),
            Tag::HtmlBlock => self.html(range),
            _ => {}
        }
    }

    /// Each run of text between tags is a line, so that a table in HTML reads as names and values.
    fn html(&mut self, block: Range<usize>) {
        let html = &self.source[block.clone()];
        if ["<!", "<pre", "<script", "<style", "<code"].iter().any(|hidden| html.contains(hidden)) {
            return;
        }
        for (end_of_tag, _) in html.match_indices('>') {
            let start = block.start + end_of_tag + 1;
            let length = self.source[start..block.end].find(['<', '>']).unwrap_or(block.end - start);
            for line in source_lines(self.source, start..start + length).filter(|line| !line.is_empty()) {
                let line = trimmed(self.source, line);
                self.show(line.clone());
                self.start_line(
                    if html[..end_of_tag].starts_with("<h1") { Kind::Heading(1) } else { Kind::Text },
                    line,
                );
            }
        }
    }

    fn kind(&self) -> Option<Kind> {
        self.open.last().copied().flatten()
    }

    fn extend(&mut self, range: Range<usize>) {
        match (self.lines.last_mut(), self.open.last()) {
            (Some(line), _) if self.is_in_line => line.range.end = line.range.end.max(range.end),
            (_, Some(&Some(kind))) => self.start_line(kind, range),
            _ => return,
        }
        self.is_in_line = true;
    }

    fn start_line(&mut self, kind: Kind, range: Range<usize>) {
        self.lines.push(Line { kind, range, block: self.block.clone(), cells: Vec::new(), ticked: self.ticked.take() });
    }

    fn show(&mut self, range: Range<usize>) {
        self.plain[range.clone()].copy_from_slice(self.source[range].as_bytes());
    }
}
