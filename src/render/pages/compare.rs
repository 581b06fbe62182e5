//! Compares Markdown by what it says, so that a formatter's changes are no difference.

use percent_encoding::percent_decode_str;
use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};

use crate::model::markdown;

#[derive(Debug, PartialEq, Eq)]
enum Token {
    Text(String),
    Code(String),
    Open(TagEnd, String),
    Close(TagEnd),
    Other(String),
}

pub fn says_the_same(a: &str, b: &str) -> bool {
    a.trim().lines().eq(b.trim().lines()) || tokens(a) == tokens(b)
}

/// Where `text` holds what looks like an old copy of `body`: the same table header, diagram or paragraph.
pub fn find_copy(text: &str, body: &str) -> Option<usize> {
    let signs: Vec<String> = signatures(body).into_iter().map(|(_, sign)| sign).collect();
    signatures(text).into_iter().find(|(_, sign)| signs.contains(sign)).map(|(offset, _)| offset)
}

fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut items = 0;
    for (event, _) in markdown::events(text) {
        let token = match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => Token::Text(text.to_string()),
            Event::SoftBreak => Token::Text(" ".to_owned()),
            Event::Code(code) => Token::Code(markdown::one_line(&code)),
            // Formatters make lists tight or loose.
            Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) if items > 0 => Token::Text(" ".to_owned()),
            Event::Start(tag) => {
                items += usize::from(tag == Tag::Item);
                let detail = match &tag {
                    Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                        percent_decode_str(dest_url).decode_utf8_lossy().into_owned()
                    }
                    Tag::CodeBlock(CodeBlockKind::Fenced(language)) => language.to_string(),
                    _ => String::new(),
                };
                Token::Open(tag.to_end(), detail)
            }
            Event::End(tag) => {
                items -= usize::from(tag == TagEnd::Item);
                Token::Close(tag)
            }
            other => Token::Other(format!("{other:?}")),
        };
        match (tokens.last_mut(), token) {
            (Some(Token::Text(run)), Token::Text(more)) => run.push_str(&more),
            (_, token) => tokens.push(token),
        }
    }
    tokens.retain_mut(|token| match token {
        Token::Text(text) => {
            *text = markdown::one_line(text);
            !text.is_empty()
        }
        _ => true,
    });
    tokens
}

/// The parts of `text` that stay the same when a region's rows change, each with its offset.
fn signatures(text: &str) -> Vec<(usize, String)> {
    let mut signatures = Vec::new();
    let (mut block, mut in_diagram) = (String::new(), false);
    for (event, range) in markdown::events(text) {
        match event {
            Event::Start(Tag::TableHead | Tag::Paragraph) => block.clear(),
            Event::End(TagEnd::TableHead | TagEnd::Paragraph) if !block.is_empty() => {
                signatures.push((range.start, markdown::one_line(&block)))
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => in_diagram = &*language == "mermaid",
            Event::End(TagEnd::CodeBlock) => in_diagram = false,
            Event::Text(code) if in_diagram => {
                let boxes = code.lines().map(str::trim).filter(|line| line.starts_with("n_"));
                signatures.extend(boxes.map(|line| (range.start, line.to_owned())));
            }
            Event::Text(words) | Event::Code(words) => block.push_str(&words),
            Event::SoftBreak => block.push(' '),
            Event::End(TagEnd::TableCell) => block.push('|'),
            _ => {}
        }
    }
    signatures
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formatting_is_no_difference_but_words_and_links_are() {
        let plain = "## A\n\nOne _two_ a\\*b\n\n| a | b |\n| --- | --- |\n| [`x`](a%20b) | y |\n\n- i\n- j\n";
        let formatted =
            "A\n--\n\nOne\n*two* a&ast;b\r\n\n| a   | b |\n|:--|--|\n| [`x`](<a b>)   | y |\n\n* i\n\n* j\n";
        assert!(says_the_same(plain, formatted));
        for (old, new) in [("| y |", "| z |"), ("a%20b", "c"), ("`x`", "x"), ("## A", "### A")] {
            assert!(!says_the_same(plain, &plain.replace(old, new)), "{new}");
        }
    }
}
