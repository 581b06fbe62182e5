//! The HTML that people write in Markdown. As on a forge, harmless tags work. Any other, such as `<script>` or the
//! `<T>` of `Vec<T>`, is shown as text.
//!
//! Invariant: no end tag is let through without its start tag, since mdBook panics on one.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::model::markdown;
use crate::render::publish::links::{Link, Use};

const VOID_ELEMENTS: [&str; 4] = ["br", "hr", "img", "wbr"];
const ATTRIBUTES: &str = "align alt colspan dir height id lang name open rowspan start title valign width";
/// Stands for a comment, and opens a block of HTML that ends with its line.
pub const EMPTY_COMMENT: &str = "<!-- -->";

const ATTRIBUTE_PATTERN: &str = r#"([a-zA-Z_:][\w:.-]*)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>`]+)))?"#;
static ATTRIBUTE: LazyLock<Regex> = LazyLock::new(|| Regex::new(ATTRIBUTE_PATTERN).unwrap());
static TAG: LazyLock<Regex> = LazyLock::new(|| {
    let tag = format!(r"<(?<end>/)?(?<name>[a-zA-Z][a-zA-Z0-9-]*)(?<attributes>(?:\s+{ATTRIBUTE_PATTERN})*)\s*/?>");
    Regex::new(&format!(r"(?s)<!--.*?(?:-->|$)|{tag}")).unwrap()
});

/// Cleans the HTML of one document, in order.
pub struct Cleaner<'a> {
    resolve: &'a dyn Fn(&str, Use) -> Link,
    /// The elements that are open, each with the number of Markdown elements around it.
    open: Vec<(String, usize)>,
}

impl<'a> Cleaner<'a> {
    pub fn new(resolve: &'a dyn Fn(&str, Use) -> Link) -> Self {
        Self { resolve, open: Vec::new() }
    }

    /// One tag in a paragraph, as Markdown.
    pub fn inline(&mut self, html: &str, depth: usize) -> String {
        let tag = TAG.captures(html).filter(|tag| tag.get_match().len() == html.len());
        match tag.and_then(|tag| self.tag(&tag, depth)) {
            Some(same) if same == html => same,
            // The empty element keeps a changed tag from starting a block, and its neighbours from joining up.
            Some(changed) => format!("<span></span>{changed}"),
            None => markdown::escape(html),
        }
    }

    /// A block of HTML, as one line.
    pub fn block(&mut self, html: &str, depth: usize) -> String {
        let text = |text: &str| text.replace('<', "&lt;").replace('\n', "&#10;");
        let (mut cleaned, mut copied) = (String::new(), 0);
        for tag in TAG.captures_iter(html) {
            let whole = tag.get_match();
            cleaned += &text(&html[copied..whole.start()]);
            cleaned += &self.tag(&tag, depth).unwrap_or_else(|| text(whole.as_str()));
            copied = whole.end();
        }
        cleaned += &text(html[copied..].trim_end());
        if cleaned.starts_with(EMPTY_COMMENT) { cleaned } else { format!("{EMPTY_COMMENT}{cleaned}") }
    }

    /// The end of a Markdown element closes all that was opened in it.
    pub fn leave(&mut self, depth: usize) {
        self.open.truncate(self.open.partition_point(|(_, around)| *around <= depth));
    }

    pub fn is_in_link(&self) -> bool {
        self.open.last().is_some_and(|(name, _)| name == "a")
    }

    /// `None` if the tag is to be shown as text.
    fn tag(&mut self, tag: &Captures<'_>, depth: usize) -> Option<String> {
        let Some(name) = tag.name("name").map(|name| name.as_str().to_ascii_lowercase()) else {
            return Some(EMPTY_COMMENT.to_owned());
        };
        // A picture's `img` is shown in place of its sources.
        if name == "source" && self.open.last().is_some_and(|(open, _)| open == "picture") {
            return Some(EMPTY_COMMENT.to_owned());
        }
        if !markdown::is_markup(&tag[0]) {
            return None;
        }
        if tag.name("end").is_some() {
            const MOST_LEFT_OPEN: usize = 100;
            let mut here = self.open.iter().rev().take(MOST_LEFT_OPEN).take_while(|(_, around)| *around == depth);
            let closed = here.position(|(open, _)| *open == name).map_or(0, |inner| inner + 1);
            let ends = self.open.drain(self.open.len() - closed..).rev().map(|(open, _)| format!("</{open}>"));
            return Some(ends.collect());
        }
        let (mut kept, mut link, mut alt) = (String::new(), None, "image".to_owned());
        for attribute in ATTRIBUTE.captures_iter(&tag["attributes"]) {
            let key = attribute[1].to_ascii_lowercase();
            let value =
                attribute.iter().skip(2).flatten().next().map_or("", |value| value.as_str()).replace("&amp;", "&");
            match (name.as_str(), key.as_str()) {
                ("a", "href") => link = Some(("href", (self.resolve)(&value, Use::Link), value.clone())),
                ("img", "src") => link = Some(("src", (self.resolve)(&value, Use::Image), value.clone())),
                _ if ATTRIBUTES.split(' ').any(|allowed| allowed == key) => {
                    kept.push_str(&format!(" {key}=\"{}\"", escape(&value)))
                }
                _ => {}
            }
            if key == "alt" && !value.is_empty() {
                alt = value;
            }
        }
        match link {
            Some((key, Link::AsWritten, url) | (key, Link::To(url), _)) => {
                kept.push_str(&format!(" {key}=\"{}\"", escape(&url)))
            }
            Some((_, Link::Instead(url), _)) if !self.is_in_link() => return Some(link_to(&url, &inert(&alt))),
            Some(("src", ..)) => return Some(inert(&alt)),
            _ => {}
        }
        let start = format!("<{name}{kept}>");
        match VOID_ELEMENTS.contains(&name.as_str()) {
            true => Some(start),
            false if tag[0].ends_with("/>") => Some(format!("{start}</{name}>")),
            false => {
                self.open.push((name, depth));
                Some(start)
            }
        }
    }
}

/// `html` with nothing changed but the links that `resolve` gives a new address.
pub fn relinked(html: &str, resolve: &dyn Fn(&str, Use) -> Link) -> String {
    let attribute = |attribute: &Captures<'_>| {
        let used = match &attribute[1] {
            "href" | "xlink:href" => Some(Use::Link),
            "src" => Some(Use::Image),
            _ => None,
        };
        let value = attribute.iter().skip(2).flatten().next().map(|value| value.as_str().replace("&amp;", "&"));
        match used.zip(value).map(|(used, value)| resolve(&value, used)) {
            Some(Link::To(url)) => format!("{}=\"{}\"", &attribute[1], escape(&url)),
            _ => attribute[0].to_owned(),
        }
    };
    let tag = |tag: &Captures<'_>| match tag.name("name").map(|name| name.as_str()) {
        Some("a" | "img") => ATTRIBUTE.replace_all(&tag[0], attribute).into_owned(),
        _ => tag[0].to_owned(),
    };
    TAG.replace_all(html, tag).into_owned()
}

/// `text` on one line of HTML, as content or as an attribute's value.
pub fn escape(text: &str) -> String {
    encode(text, |letter| "&<>\"'|{\n\r".contains(letter))
}

/// `label` is HTML.
pub fn link_to(url: &str, label: &str) -> String {
    format!("<a href=\"{}\">{label}</a>", escape(url))
}

/// `text` as itself, whether it is read as HTML or as Markdown.
fn inert(text: &str) -> String {
    encode(text, |letter| letter.is_ascii_punctuation() || letter.is_control())
}

fn encode(text: &str, is_markup: impl Fn(char) -> bool) -> String {
    let mut encoded = String::with_capacity(text.len());
    for letter in text.chars() {
        match is_markup(letter) {
            true => encoded.push_str(&format!("&#{};", u32::from(letter))),
            false => encoded.push(letter),
        }
    }
    encoded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_harmless_markup_stays_markup() {
        let resolve = |url: &str, _| if url == "a.md" { Link::To("b.md".to_owned()) } else { Link::Nowhere };
        for (html, cleaned) in [
            ("<p align=center onclick='x()'><a href=a.md>a</a></p>", "<p align=\"center\"><a href=\"b.md\">a</a></p>"),
            ("<script>\nx</script>", "&lt;script>&#10;x&lt;/script>"),
            ("<ul><li>a</ul></div><!-- private -->", "<ul><li>a</li></ul><!-- -->"),
            ("<img src=gone.png alt='[a](b)'><img/src=x>", "&#91;a&#93;&#40;b&#41;&lt;img/src=x>"),
            ("Box<S> <BR>", "Box&lt;S> <br>"),
        ] {
            assert_eq!(Cleaner::new(&resolve).block(html, 0), format!("{EMPTY_COMMENT}{cleaned}"));
        }
    }
}
