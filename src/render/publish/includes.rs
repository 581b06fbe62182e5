//! mdBook's `{{#include FILE}}`, kept inside the docs.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::path::{self, RepoPath};
use crate::render::publish::Library;

/// Bounds a page whose includes multiply.
const MAX_INCLUDES: usize = 1000;
const MAX_DEPTH: usize = 10;

/// A directive on a line of its own. In a sentence or a title it is text.
static DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^([ \t>]*)\{\{\s*#(include|rustdoc_include|title)[ \t]+([^}\n]+?)\s*\}\}[ \t]*$").unwrap()
});
static ANCHOR: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"ANCHOR(_END)?:\s*([\w-]+)").unwrap());

#[derive(Default)]
pub struct Included {
    pub text: String,
    /// Once for each time that it was included.
    pub files: Vec<RepoPath>,
    /// The directives that were left as text.
    pub refused: Vec<String>,
}

pub fn expand(library: &Library<'_>, file: &RepoPath, text: &str) -> Included {
    let mut included = Included::default();
    append(library, &mut vec![file.clone()], text, &mut included);
    included
}

/// `chain` leads from the page to the file that `text` is from.
fn append(library: &Library<'_>, chain: &mut Vec<RepoPath>, text: &str, included: &mut Included) {
    let folder = chain.last().map_or("", |file| path::parent(file)).to_owned();
    let mut copied = 0;
    for directive in DIRECTIVE.captures_iter(text) {
        let (whole, [indent, kind, argument]) = (directive.get_match(), directive.extract().1);
        included.text.push_str(&text[copied..whole.start()].replace("\\{{#", "{{#"));
        copied = whole.end();
        if kind == "title" {
            continue;
        }
        let (written, part) = argument.split_once(':').unwrap_or((argument, ""));
        let has_room = included.files.len() < MAX_INCLUDES && chain.len() <= MAX_DEPTH;
        let file = path::join(&folder, written).filter(|file| has_room && !chain.contains(file));
        match file.and_then(|file| Some((library.includable(&file)?, file))) {
            Some((content, file)) => {
                included.text.push_str(indent);
                included.files.push(file.clone());
                chain.push(file);
                append(library, chain, &select(&content, part).join("\n"), included);
                chain.pop();
            }
            None => {
                included.text.push_str(whole.as_str());
                included.refused.push(written.to_owned());
            }
        }
    }
    included.text.push_str(&text[copied..].replace("\\{{#", "{{#"));
}

/// `part` is empty, `LINE`, `FIRST:LAST` with either left out, or the name of an anchor.
fn select<'a>(content: &'a str, part: &str) -> Vec<&'a str> {
    let (first, last) = part.split_once(':').unwrap_or((part, part));
    if first.is_empty() || first.parse::<usize>().is_ok() {
        let skipped = first.parse().map_or(0, |first: usize| first.saturating_sub(1));
        return content.lines().take(last.parse().unwrap_or(usize::MAX)).skip(skipped).collect();
    }
    let is_bound = |line: &&str| ANCHOR.captures(line).is_some_and(|anchor| &anchor[2] == first);
    let inside = content.lines().skip_while(|line| !is_bound(line)).skip(1).take_while(|line| !is_bound(line));
    inside.filter(|line| !ANCHOR.is_match(line)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_is_lines_or_an_anchor() {
        let content = "a\n# ANCHOR: x\nb\n# ANCHOR: y\n# ANCHOR_END: x\nc";
        for (part, lines) in [("3", &["b"][..]), (":1", &["a"]), ("6:", &["c"]), ("x", &["b"]), ("z", &[])] {
            assert_eq!(select(content, part), lines, "{part}");
        }
    }
}
