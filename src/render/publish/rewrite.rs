//! Rewrites a document's links, HTML and diagrams in place. The rest of its Markdown stays as it was written.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, LinkType, Tag, TagEnd};

use crate::model::lines::Lines;
use crate::model::markdown::{self, cell_code, escape};
use crate::model::path;
use crate::render::publish::document::is_id;
use crate::render::publish::html::{self, Cleaner, EMPTY_COMMENT};
use crate::render::publish::links::{Link, Medium, Use};
use crate::render::publish::{Document, Library};

/// Replacements of ranges that do not overlap.
#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

/// A link or image whose end is still to come.
struct Open {
    used: Use,
    kind: LinkType,
    url: String,
    title: String,
}

/// The document as `medium` publishes it, with `header` below its title. `header` is rewritten with the rest.
pub fn rewrite(library: &Library<'_>, document: &Document, medium: &impl Medium, header: &str) -> String {
    let (text, header_place) = with_header(document, header);
    let header_lines = text[header_place.clone()].matches('\n').count() as u32;
    let resolve = |url: &str, used| Link::resolve(library, document, medium, url, used);
    let mut cleaner = Cleaner::new(&resolve);
    let (mut edits, mut lines) = (Edits::default(), Lines::new(&text));
    let (mut links, mut block) = (Vec::<Open>::new(), String::new());
    let (mut depth, mut label_end, mut is_in_heading, mut fence) = (0, 0, false, None);
    for (event, range) in markdown::events(&text) {
        let whole_lines = range.start..range.start + text[range.clone()].trim_end_matches('\n').len();
        let is_ours = header_place.contains(&range.start);
        let reached = if matches!(event, Event::Start(_)) { range.start } else { range.end };
        depth = depth + usize::from(matches!(event, Event::Start(_))) - usize::from(matches!(event, Event::End(_)));
        if matches!(event, Event::End(_)) {
            cleaner.leave(depth);
        }
        match event {
            Event::Start(Tag::Link { link_type, dest_url, title, .. }) => {
                links.push(Open {
                    used: Use::Link,
                    kind: link_type,
                    url: dest_url.into_string(),
                    title: title.into_string(),
                });
            }
            Event::Start(Tag::Image { link_type, dest_url, title, .. }) => {
                links.push(Open {
                    used: Use::Image,
                    kind: link_type,
                    url: dest_url.into_string(),
                    title: title.into_string(),
                });
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                if let Some(open) = links.pop().filter(|open| open.kind != LinkType::Email) {
                    let link = match resolve(&open.url, open.used) {
                        Link::Instead(_) if !links.is_empty() || cleaner.is_in_link() => Link::Nowhere,
                        link => link,
                    };
                    open.redirect(link, &text, range, label_end, &mut edits);
                }
            }
            Event::Start(Tag::HtmlBlock) => block.clear(),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                block.clear();
                fence = Some(info);
            }
            Event::End(TagEnd::CodeBlock) => {
                let line = lines.line_at(range.start) - if range.start < header_place.end { 0 } else { header_lines };
                if let Some(html) = fence.take().and_then(|info| medium.code_block(&info, &block, line)) {
                    edits.replace(whole_lines, format!("{EMPTY_COMMENT}{html}"));
                }
            }
            Event::Text(code) if fence.is_some() => block.push_str(&code),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => fence = Some("".into()),
            Event::Text(_) if !document.is_own_chapter => escape_broken_tags(&text, range, &mut edits),
            Event::Html(_) | Event::InlineHtml(_) if is_ours => {}
            Event::Html(_) | Event::InlineHtml(_) if document.is_own_chapter && !is_in_heading => {
                edits.replace(range.clone(), html::relinked(&text[range], &resolve));
            }
            Event::Html(html) => block.push_str(&html),
            Event::End(TagEnd::HtmlBlock) if !block.is_empty() => {
                edits.replace(whole_lines, cleaner.block(&block, depth))
            }
            Event::InlineHtml(html) => edits.replace(range, cleaner.inline(&html, depth)),
            Event::Start(Tag::Heading { .. }) => is_in_heading = true,
            Event::End(TagEnd::Heading(_)) => {
                is_in_heading = false;
                // mdBook would make attributes of whatever stands in braces at the end of a heading.
                let words = &text[range.start..label_end.max(range.start)];
                let is_id = words.rsplit_once("{#").is_some_and(|(_, rest)| is_id(rest));
                if words.ends_with('}') && !words.ends_with("\\}") && !is_id && !document.is_own_chapter {
                    edits.replace(label_end - 1..label_end, "&#125;");
                }
            }
            _ => {}
        }
        label_end = reached;
    }
    edits.apply(&text)
}

/// What only just fails to be a tag could become one through an edit inside it.
fn escape_broken_tags(text: &str, words: Range<usize>, edits: &mut Edits) {
    for at in text[words.clone()].match_indices('<').map(|(offset, _)| words.start + offset) {
        let is_escaped = text[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
        if !is_escaped && text[at + 1..].starts_with(|next: char| next.is_ascii_alphabetic() || "/!?".contains(next)) {
            edits.replace(at..at + 1, "&lt;");
        }
    }
}

/// The text with `header` below its title, and where that now is. A document without a title gets one.
fn with_header(document: &Document, header: &str) -> (String, Range<usize>) {
    let text = &document.text;
    let mut events = markdown::events(text);
    let first = events.find(|(event, _)| matches!(event, Event::Start(Tag::Heading { .. })));
    let title = first.filter(|(event, range)| {
        let starts_its_line =
            text[..range.start].trim_end_matches(' ').chars().next_back().is_none_or(|last| last == '\n');
        matches!(event, Event::Start(Tag::Heading { level: HeadingLevel::H1, .. })) && starts_its_line
    });
    let (at, inserted) = match title {
        Some(_) if header.is_empty() => (0, String::new()),
        Some((_, range)) => (range.end, format!("\n{header}\n\n")),
        None if document.is_own_chapter || text.contains("<h1") && header.is_empty() => (0, String::new()),
        None => (0, format!("# {}\n\n{header}\n\n", escape(&document.title))),
    };
    ([&text[..at], &inserted, &text[at..]].concat(), at..at + inserted.len())
}

impl Open {
    /// `range` is the whole link, and its label ends at or soon after `label_end`.
    fn redirect(&self, link: Link, text: &str, mut range: Range<usize>, label_end: usize, edits: &mut Edits) {
        if self.kind == LinkType::Autolink {
            if matches!(link, Link::Nowhere) {
                edits.replace(range, escape(&self.url));
            }
            return;
        }
        // The parser leaves the second pair of brackets out of a collapsed link.
        if self.kind == LinkType::Collapsed
            && !text[range.clone()].ends_with("][]")
            && text[range.end..].starts_with("[]")
        {
            range.end += 2;
        }
        let opening = range.start..range.start + if self.used == Use::Image { 2 } else { 1 };
        let label_end = label_end.clamp(opening.end, range.end);
        let closing = text[label_end..range.end].find(']').map_or(range.end, |offset| label_end + offset)..range.end;
        let label = &text[opening.end..closing.start];
        let stand_in = match label.chars().next() {
            None if self.used == Use::Image => "image",
            // A tag that is alone on its line would start a block of HTML.
            Some(first) if first.is_whitespace() => "<wbr>",
            _ => "",
        };
        let title = match self.title.as_str() {
            "" => String::new(),
            title => format!(" \"{}\"", escape(title).replace('"', "\\\"")),
        };
        match link {
            Link::AsWritten => {}
            Link::To(url) => edits.replace(closing, format!("]({url}{title})")),
            Link::Instead(url) => {
                edits.replace(opening, format!("[{stand_in}"));
                edits.replace(closing, format!("]({}{title})", url.replace('&', "&amp;")));
            }
            Link::Path(_) | Link::Nowhere => {
                let shown = match link {
                    Link::Path(target) if !label.contains(path::file_name(&target)) => {
                        format!(" ({})", cell_code(&target))
                    }
                    _ => String::new(),
                };
                // Without something between them, the label and its neighbours could form new markup.
                edits.replace(opening, format!("<span>{stand_in}"));
                edits.replace(closing, format!("</span>{shown}"));
            }
        }
    }
}

impl Edits {
    pub fn replace(&mut self, range: Range<usize>, new: impl Into<String>) {
        self.0.push((range, new.into()));
    }

    pub fn apply(mut self, text: &str) -> String {
        self.0.sort_by_key(|(range, _)| range.start);
        let (mut edited, mut copied) = (String::with_capacity(text.len()), 0);
        for (range, new) in &self.0 {
            edited.push_str(&text[copied..range.start.max(copied)]);
            edited.push_str(new);
            copied = range.end.max(copied);
        }
        edited + &text[copied..]
    }
}
