//! What a package says about itself. Only the comments at the top of a file are read, and nothing is parsed.

use std::ops::Range;

use super::{comments, packages};
use crate::model::language::Language;
use crate::model::path;
use crate::model::tree::{FileId, Tree};

/// Tags that make a comment the file's own.
const FILE_TAGS: [&str; 5] = ["@packageDocumentation", "@module", "@fileoverview", "@file", "@overview"];
/// Tags whose text is the description.
const TEXT_TAGS: [&str; 7] =
    ["@packageDocumentation", "@fileoverview", "@file", "@overview", "@description", "@desc", "@summary"];
/// How comments that speak to a tool start.
const DIRECTIVES: [&str; 16] = [
    "eslint",
    "tslint",
    "jshint",
    "jslint",
    "biome-",
    "oxlint-",
    "prettier-",
    "deno-",
    "istanbul ",
    "c8 ",
    "v8 ",
    "global ",
    "globals ",
    "<reference",
    "#region",
    "TODO",
];

pub fn package_docs(tree: &Tree, package: &str, files: &[FileId]) -> Vec<String> {
    let is_script = |file: &FileId| Language::of(tree.path(*file)) == Some(Language::TypeScript);
    let index_in = |folder: &str| {
        let named = |extension| tree.file(&path::child(folder, &format!("index.{extension}")));
        ["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs", "d.ts"].into_iter().find_map(named)
    };
    let only_file = || files.first().copied().filter(|_| files.len() == 1);
    let entry = tree.file(package).or_else(|| index_in(package)).or_else(|| index_in(&path::child(package, "src")));
    let header =
        entry.or_else(only_file).filter(is_script).and_then(|file| tree.with_text(file, header).ok().flatten());
    let description = tree.file(&path::child(package, "package.json")).and_then(|manifest| {
        Some(packages::read_json(tree, manifest).ok()?.get("description")?.as_str()?.trim().to_owned())
    });
    header.into_iter().chain(description).filter(|text| !text.is_empty()).collect()
}

/// The comment that describes the file, rather than its licence or its first declaration.
fn header(text: &str) -> Option<String> {
    let code = text[comments::leading(text).last().map_or(0, |comment| comment.end)..].trim_start();
    let is_directive = code.starts_with("'use ") || code.starts_with("\"use ");
    leading_header(text).or_else(|| leading_header(code.split_once('\n').filter(|_| is_directive)?.1))
}

fn leading_header(text: &str) -> Option<String> {
    let mut best = None;
    for block in blocks(text) {
        let lines: Vec<&str> = text[block.clone()].lines().map(without_markers).collect();
        let description = description(&lines);
        if description.is_empty() || is_legal(&description) {
            continue;
        }
        if lines.iter().any(|line| FILE_TAGS.contains(&first_word(line))) {
            return Some(description);
        }
        if best.is_none() && !documents_next(&text[block.clone()], &text[block.end..]) {
            best = Some(description);
        }
    }
    best
}

/// The leading comments, with each run of line comments as one.
fn blocks(text: &str) -> Vec<Range<usize>> {
    let mut blocks: Vec<Range<usize>> = Vec::new();
    let is_line = |comment: &Range<usize>| text[comment.clone()].starts_with("//");
    for comment in comments::leading(text) {
        match blocks.last_mut() {
            Some(last) if is_line(last) && is_line(&comment) && !starts_with_blank_line(&text[last.end..]) => {
                last.end = comment.end;
            }
            _ => blocks.push(comment),
        }
    }
    blocks
}

fn without_markers(line: &str) -> &str {
    let line = line.trim();
    line.strip_suffix("*/").map_or(line, |line| line.trim_end_matches('*')).trim_start_matches(['/', '*', '!']).trim()
}

fn description(lines: &[&str]) -> String {
    let (mut is_description, mut is_after_licence) = (true, false);
    let mut kept = Vec::new();
    for &line in lines {
        let tag = first_word(line);
        if tag.starts_with('@') && !tag.contains('/') {
            let rest = line[tag.len()..].trim_start();
            if TEXT_TAGS.contains(&tag) && std::mem::take(&mut is_after_licence) {
                kept.clear();
            }
            // `@file cart.ts` only repeats the name.
            kept.extend((TEXT_TAGS.contains(&tag) && rest.contains(' ')).then_some(rest));
            is_description = TEXT_TAGS.contains(&tag) || tag == "@module" || tag.starts_with("@ts-");
        } else if is_description && !DIRECTIVES.iter().any(|directive| line.starts_with(directive)) {
            is_after_licence |= is_legal(line);
            kept.push(if line.contains(char::is_alphanumeric) { line } else { "" });
        }
    }
    without_link_tags(kept.join("\n").trim())
}

/// `{@link Cart}` becomes `Cart`, and `{@link Cart the cart}` becomes `the cart`.
fn without_link_tags(text: &str) -> String {
    let mut parts = text.split("{@link");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (tag, after) = part.split_once('}').unwrap_or(("", part));
        let link = tag.trim_start_matches(char::is_alphabetic).trim();
        plain.push_str(link.split_once([' ', '|']).map_or(link, |(_, label)| label.trim_start_matches([' ', '|'])));
        plain.push_str(after);
    }
    plain
}

fn is_legal(description: &str) -> bool {
    let lower = description.to_lowercase();
    ["copyright", "spdx-license", "licensed under", "mit license", "all rights reserved"]
        .iter()
        .any(|sign| lower.contains(sign))
}

fn documents_next(comment: &str, after: &str) -> bool {
    let next = after.trim_start();
    let line = next.lines().next().unwrap_or_default();
    let is_jsdoc = comment.starts_with("/**");
    let is_re_export =
        ["export *", "export {", "export type {", "export type *"].iter().any(|start| line.starts_with(start));
    let is_import = first_word(line) == "import" || line.contains("require(") || line.starts_with(['"', '\'']);
    if ["@param", "@return", "@typedef", "@type "].iter().any(|tag| comment.contains(tag)) {
        true
    } else if next.is_empty() || next.starts_with("/*") {
        false
    } else if is_re_export {
        // `// Components` heads a group of exports. A sentence describes the file.
        !is_jsdoc && !starts_with_blank_line(after) && !comment.trim_end_matches(['*', '/', ' ']).ends_with('.')
    } else {
        !is_import && !starts_with_blank_line(after)
    }
}

fn starts_with_blank_line(text: &str) -> bool {
    text[..text.len() - text.trim_start().len()].matches('\n').count() > 1
}

fn first_word(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_header_is_the_comment_about_the_file() {
        for text in [
            "/** Prices a {@link Cart}. */\nimport a from './a';",
            "#!/usr/bin/env node\n// Copyright A\n\n// eslint-disable\n// Prices a Cart.\nexport * from './a';",
            "/**\r\n * Prices a Cart.\r\n * @module cart\r\n */\r\nexport class A {}",
            "/**\n * Copyright A\n * @fileoverview Prices a Cart.\n * @author B\n */\nconst a = 1;",
            "'use strict';\n\n/** Prices a Cart. */\n\nconst a = 1;",
            "/** Prices a Cart. */\n/** A line. */\nexport class Line {}",
        ] {
            assert_eq!(header(text).as_deref(), Some("Prices a Cart."), "{text}");
        }
        for text in [
            "/** A line. */\nexport class Line {}",
            "/** Adds.\n * @param a */\n\nfunction add(a) {}",
            "// Components\nexport * from './a';",
            "/*! Copyright A */\n\nimport './a';",
            "// @ts-check\n/// <reference types='node' />\n\nimport './a';",
        ] {
            assert_eq!(header(text), None, "{text}");
        }
    }

    #[test]
    fn a_package_may_keep_its_index_in_src() {
        let tree = Tree::from_files([
            ("cart/package.json", r#"{"description": "The cart."}"#),
            ("cart/src/index.ts", "/** Prices a cart.\n * @packageDocumentation */"),
        ]);
        assert_eq!(package_docs(&tree, "cart", &[]), ["Prices a cart.", "The cart."]);
    }
}
