//! Reads a page once, for its references, its anchors and the words around each reference.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Tag, TagEnd};

use crate::model::lines::line_around;
use crate::model::{markdown, path};
use crate::prose::anchors::Anchors;
use crate::prose::wording::{Place, Wording};
use crate::prose::{html, silence};

/// The languages of code blocks that hold no program, and so may hold a folder tree.
const PLAIN_LANGUAGES: [&str; 8] = ["", "text", "txt", "plain", "plaintext", "tree", "none", "ascii"];
/// What site generators replace with text from elsewhere.
const INCLUDES: [&str; 8] =
    ["{{#include", "--8<--", "{% include", "{%- include", "include-markdown", "{!", "@include:", "{{< include"];
/// After `:::`, any other word names a module whose documentation mkdocstrings writes there.
const CONTAINERS: [&str; 9] = ["tip", "info", "note", "warning", "danger", "caution", "details", "code-group", "raw"];

pub struct Page<'a> {
    pub path: &'a str,
    pub text: &'a str,
    pub references: Vec<Reference>,
    pub anchors: Arc<Anchors>,
    pub wording: Wording,
    silenced: Vec<Range<usize>>,
}

pub struct Reference {
    pub kind: Kind,
    pub span: Range<usize>,
    pub place: Place,
}

pub enum Kind {
    /// The destination of a link or an image.
    Link(String),
    Code(String),
    Listing(Listing),
}

/// A code block.
pub struct Listing {
    pub lines: Vec<Range<usize>>,
    pub is_plain: bool,
}

/// Where the parts of a page lie, each list in order.
#[derive(Default)]
pub struct Outline {
    pub code: Vec<Range<usize>>,
    blocks: Vec<Range<usize>>,
    /// From each heading to the next that is not below it. The last ones end at `usize::MAX`.
    sections: Vec<Range<usize>>,
}

impl<'a> Page<'a> {
    pub fn read(path: &'a str, text: &'a str) -> Self {
        let mut reader = Reader { text, wording: Wording::of(path), ..Reader::default() };
        for (event, span) in markdown::events(&with_admonitions_as_lists(text)) {
            reader.read(event, span);
        }
        let Reader { references, mut anchors, wording, outline, .. } = reader;
        anchors.is_open |= INCLUDES.iter().any(|include| outline.has_outside_inline_code(text, include));
        Self {
            path,
            text,
            references,
            anchors: Arc::new(anchors),
            wording,
            silenced: silence::silenced(text, &outline),
        }
    }

    pub fn folder(&self) -> &'a str {
        path::parent(self.path)
    }

    /// Front matter is there for a site generator, even if its settings lie elsewhere.
    pub fn has_front_matter(&self) -> bool {
        self.text.starts_with("---")
    }

    pub fn is_silenced(&self, offset: usize) -> bool {
        let next = self.silenced.partition_point(|range| range.end <= offset);
        self.silenced.get(next).is_some_and(|range| range.contains(&offset))
    }
}

impl Outline {
    pub fn section_at(&self, offset: usize, length: usize) -> Range<usize> {
        match self.sections.partition_point(|section| section.start <= offset).checked_sub(1) {
            Some(index) => self.sections[index].clone(),
            None => 0..self.sections.first().map_or(length, |first| first.start),
        }
    }

    /// The block that starts on the next line with text, or that line if it goes on with a paragraph.
    pub fn block_after(&self, offset: usize, text: &str) -> Range<usize> {
        let line = line_around(text, text.len() - text[offset..].trim_start().len());
        let next = self.blocks.get(self.blocks.partition_point(|block| block.start < offset));
        next.filter(|block| block.start <= line.end).map_or(line, Range::clone)
    }

    fn has_outside_inline_code(&self, text: &str, needle: &str) -> bool {
        memchr::memmem::find_iter(text.as_bytes(), needle)
            .any(|at| !self.code.get(self.code.partition_point(|code| code.end <= at)).is_some_and(|c| c.contains(&at)))
    }
}

#[derive(Default)]
struct Reader<'a> {
    text: &'a str,
    references: Vec<Reference>,
    anchors: Anchors,
    wording: Wording,
    outline: Outline,
    /// The level and index of each section that has not ended.
    open_sections: Vec<(usize, usize)>,
    /// The text of the current block, as a browser shows it.
    shown: String,
    /// The destination of the link whose label is being read.
    link: Option<String>,
    listing: Option<Listing>,
    /// How many images, struck-out passages and front matters are open.
    hidden: usize,
}

impl Reader<'_> {
    fn read(&mut self, event: Event<'_>, span: Range<usize>) {
        match event {
            Event::Start(tag) => self.start(tag, span),
            Event::End(tag) => self.end(tag, span),
            Event::Text(text) => match &mut self.listing {
                Some(listing) => listing.add(self.text, span),
                None if self.hidden > 0 => {}
                None => {
                    self.shown.push_str(&text);
                    self.wording.push(&text);
                }
            },
            Event::Code(code) => {
                self.shown.push_str(&code);
                // A label that repeats its link, or names a file elsewhere, is no claim of its own.
                let is_label = self.link.as_ref().is_some_and(|link| link.contains("//") || link.contains(&*code));
                if !is_label && code.contains(['/', '.', '\\']) {
                    self.add(Kind::Code(code.to_string()), span.clone());
                }
                self.wording.push_code();
                self.outline.code.push(span);
            }
            Event::InlineHtml(_) => self.html(span),
            Event::SoftBreak | Event::HardBreak => {
                self.shown.push('\n');
                self.wording.push(" ");
            }
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag<'_>, span: Range<usize>) {
        match tag {
            Tag::Link { link_type: LinkType::Email, .. } | Tag::Emphasis | Tag::Strong => {}
            Tag::Link { dest_url, .. } => {
                self.add_link(&dest_url, span);
                self.link = Some(dest_url.to_string());
            }
            Tag::Image { dest_url, .. } => {
                self.add_link(&dest_url, span);
                self.hidden += 1;
            }
            Tag::MetadataBlock(_) => self.hidden += 1,
            Tag::Strikethrough => self.wording.push(" formerly "),
            Tag::TableCell => self.wording.push(" | "),
            Tag::HtmlBlock => self.html(span),
            block => {
                self.end_text();
                self.outline.blocks.push(span.clone());
                match block {
                    Tag::Heading { level, .. } => self.start_section(level as usize, span.start),
                    Tag::List(_) | Tag::Table(_) => self.wording.start_group(),
                    Tag::CodeBlock(kind) => {
                        let info = if let CodeBlockKind::Fenced(info) = &kind { info.as_ref() } else { "" };
                        let language = info.split([' ', ',']).next().unwrap_or_default().to_ascii_lowercase();
                        let is_plain = PLAIN_LANGUAGES.contains(&language.as_str());
                        self.listing = Some(Listing { lines: Vec::new(), is_plain });
                        self.wording.start_group();
                        self.outline.code.push(span);
                    }
                    _ => {}
                }
            }
        }
    }

    fn end(&mut self, tag: TagEnd, span: Range<usize>) {
        match tag {
            TagEnd::Link => self.link = None,
            TagEnd::Image | TagEnd::MetadataBlock(_) => self.hidden -= 1,
            TagEnd::Heading(_) => {
                self.anchors.add_heading(&self.shown);
                self.end_text();
            }
            TagEnd::CodeBlock => {
                if let Some(listing) = self.listing.take() {
                    self.add(Kind::Listing(listing), span);
                }
                self.wording.end_group();
            }
            TagEnd::List(_) | TagEnd::Table => {
                self.end_text();
                self.wording.end_group();
            }
            TagEnd::Paragraph | TagEnd::Item | TagEnd::TableRow | TagEnd::TableHead => self.end_text(),
            _ => {}
        }
    }

    fn start_section(&mut self, level: usize, start: usize) {
        while let Some((_, section)) = self.open_sections.pop_if(|(open, _)| *open >= level) {
            self.outline.sections[section].end = start;
        }
        self.wording.start_heading(self.open_sections.len());
        self.open_sections.push((level, self.outline.sections.len()));
        self.outline.sections.push(start..usize::MAX);
    }

    fn end_text(&mut self) {
        self.anchors.add_attribute_lists(&self.shown);
        let module = self.shown.strip_prefix("::: ").and_then(|rest| rest.split_whitespace().next());
        self.anchors.is_open |= module.is_some_and(|module| !CONTAINERS.contains(&module))
            || (self.shown.starts_with("{{") && self.shown.ends_with("}}"))
            || (self.shown.starts_with("import ") && self.shown.contains(".md"));
        self.shown.clear();
        self.wording.end_block();
    }

    fn html(&mut self, span: Range<usize>) {
        let html = &self.text[span.clone()];
        html::headings(html).iter().for_each(|heading| self.anchors.add_heading(heading));
        for attribute in html::attributes(html) {
            let value = &html[attribute.value.clone()];
            let at = span.start + attribute.value.start..span.start + attribute.value.end;
            match attribute.name.to_ascii_lowercase().as_str() {
                "id" | "name" => self.anchors.add(value),
                "href" | "src" | "poster" => self.add(Kind::Link(value.trim().replace("&amp;", "&")), at),
                "srcset" if !value.contains([',', ' ']) => self.add(Kind::Link(value.to_owned()), at),
                _ => {}
            }
        }
    }

    fn add_link(&mut self, destination: &str, span: Range<usize>) {
        // Only the end is searched, so that images nested in each other stay linear.
        let tail = self.text.ceil_char_boundary(span.end.saturating_sub(destination.len() + 200).max(span.start));
        let written = self.text[tail..span.end].rfind(destination).filter(|_| !destination.is_empty());
        let span = written.map_or(span, |at| tail + at..tail + at + destination.len());
        self.add(Kind::Link(destination.to_owned()), span);
    }

    fn add(&mut self, kind: Kind, span: Range<usize>) {
        self.references.push(Reference { kind, span, place: self.wording.place() });
    }
}

impl Listing {
    /// The parser hands a block over in pieces that need not be lines.
    fn add(&mut self, text: &str, piece: Range<usize>) {
        let mut start = piece.start;
        for line in text[piece].split_inclusive('\n') {
            let length = line.trim_end().len();
            if length > 0 {
                self.lines.push(start..start + length);
            }
            start += line.len();
        }
    }
}

/// MkDocs indents the text under `!!! note`, which would make it a code block. Under a list's marker of the same
/// length it is text, and every offset stays.
fn with_admonitions_as_lists(text: &str) -> Cow<'_, str> {
    let mut changed = Cow::Borrowed(text);
    for (marker, item) in [("!!! ", "-   "), ("??? ", "-   "), ("???+ ", "-   +"), ("=== \"", "-   \"")] {
        for at in memchr::memmem::find_iter(text.as_bytes(), marker) {
            if text[..at].trim_end_matches(' ').chars().next_back().is_none_or(|before| before == '\n') {
                changed.to_mut().replace_range(at..at + marker.len(), item);
            }
        }
    }
    changed
}
