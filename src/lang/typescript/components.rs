//! Splits a Vue or Svelte component into its script blocks. Any other file is one script.

use std::ops::Range;

use super::extract::{Form, Written};
use super::parse::{Failure, Script};
use super::shortcut;
use crate::model::path;
use crate::model::tree::Unreadable;

#[derive(Default)]
pub struct Parts<'a> {
    pub scripts: Vec<Script<'a>>,
    /// The `src` of each block that has one.
    pub sources: Vec<Written>,
    /// Calls of `import` in Svelte's markup.
    pub calls: Vec<Range<usize>>,
    /// The comments of the markup.
    pub comments: Vec<Range<usize>>,
}

impl<'a> Parts<'a> {
    pub fn of(path: &str, text: &'a str) -> Result<Self, Unreadable> {
        match path::extension(path) {
            kind @ ("vue" | "svelte") => {
                Self::of_component(text, kind == "svelte").map_err(|failure| failure.in_file(text))
            }
            language => Ok(Self { scripts: vec![Script::new(text, 0, language)], ..Self::default() }),
        }
    }

    fn of_component(text: &'a str, is_svelte: bool) -> Result<Self, Failure> {
        let bytes = text.as_bytes();
        let mut parts = Self::default();
        // A script inside a template, an expression or the page's head is markup.
        let (mut at, mut containers, mut braces) = (0, 0_usize, 0_usize);
        let container = if is_svelte { "svelte:head" } else { "template" };
        let mut container_start = 0;
        while let Some(&byte) = bytes.get(at) {
            let start = at;
            at += 1;
            let unclosed = |what: &str| Failure { offset: start, reason: format!("its {what} is never closed") };
            match byte {
                b'{' if is_svelte => braces += 1,
                b'}' => braces = braces.saturating_sub(1),
                b'i' if braces > 0 && text[start..].starts_with("import") => {
                    let is_word = !text[..start].ends_with(|c: char| c.is_alphanumeric() || "._$\"'`".contains(c));
                    if let (true, Ok(Some(end))) = (is_word, shortcut::literal_call_end(bytes, start + "import".len()))
                    {
                        parts.calls.push(start..end);
                    }
                }
                // A brace in a string may have upset the count, and that must not hide the script.
                b'<' if braces > 0 && !(parts.scripts.is_empty() && shortcut::starts_line(bytes, start)) => {}
                b'<' if text[at..].starts_with("!--") => {
                    at += text[at..].find("-->").ok_or_else(|| unclosed("comment"))? + "-->".len();
                    parts.comments.push(start..at);
                }
                b'<' => {
                    let length = text[at..].find(|c: char| c.is_whitespace() || "<>{".contains(c)).unwrap_or(0);
                    let name = &text[at..at + length];
                    if name.strip_prefix('/') == Some(container) {
                        containers = containers.saturating_sub(1);
                    }
                    let is_block = containers == 0
                        && name.starts_with(char::is_alphabetic)
                        && (!is_svelte || matches!(name, "script" | "style"));
                    if name != container && !is_block {
                        continue;
                    }
                    let (attributes, tag_end) = attributes(text, at + length..text.len());
                    at = tag_end.ok_or_else(|| unclosed("tag"))?;
                    let mut content = at..at;
                    if !text[..at].ends_with("/>") {
                        if name == container {
                            container_start = if containers == 0 { start } else { container_start };
                            containers += 1;
                            continue;
                        }
                        at += text[at..].find(&format!("</{name}")).ok_or_else(|| unclosed("block"))?;
                        content.end = at;
                    }
                    if name == "script" {
                        parts.add_script(text, &attributes, content);
                    }
                }
                _ => {}
            }
        }
        if containers > 0 && text[container_start..].contains("<script") {
            return Err(Failure { offset: container_start, reason: format!("its <{container}> is never closed") });
        }
        Ok(parts)
    }

    fn add_script(&mut self, text: &'a str, attributes: &[Attribute<'_>], content: Range<usize>) {
        let value = |wanted: &str| attributes.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value.clone());
        if let Some(span) = value("src").filter(|span| !span.is_empty()) {
            self.sources.push(Written {
                specifier: text[span.clone()].to_owned(),
                span,
                form: Form::Import,
                type_only: false,
            });
        }
        let kind = value("lang").or_else(|| value("type")).map_or("js", |kind| &text[kind]);
        if !kind.ends_with("json") {
            self.scripts.push(Script::new(&text[content.clone()], content.start, kind.trim_start_matches("text/")));
        }
    }
}

/// A name, and where its value is.
pub type Attribute<'a> = (&'a str, Range<usize>);

/// The attributes that start `within`, and the end of their tag.
pub fn attributes(text: &str, within: Range<usize>) -> (Vec<Attribute<'_>>, Option<usize>) {
    let offset = |rest: &str| within.end - rest.len();
    let mut rest = &text[within.clone()];
    let mut attributes = Vec::new();
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '/');
        if rest.is_empty() || rest.starts_with('>') {
            return (attributes, (!rest.is_empty()).then(|| offset(rest) + 1));
        }
        let name;
        (name, rest) = rest.split_at(rest.find(|c: char| c.is_whitespace() || "=>".contains(c)).unwrap_or(rest.len()));
        let Some(value) = rest.trim_start().strip_prefix('=').map(str::trim_start) else { continue };
        let quote = value.chars().next().filter(|c| matches!(c, '"' | '\''));
        let value = &value[usize::from(quote.is_some())..];
        let ends = |c: char| quote.map_or(c.is_whitespace() || c == '>', |quote| c == quote);
        let Some(length) = value.find(ends) else { return (attributes, None) };
        attributes.push((name, offset(value)..offset(value) + length));
        rest = &value[length + usize::from(quote.is_some())..];
    }
}
