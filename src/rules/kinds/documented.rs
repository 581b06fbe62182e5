//! `documented_in`: each match of a path with placeholders is mentioned in a page.

use std::collections::BTreeMap;

use pulldown_cmark::{Event, Tag};

use crate::model::markdown;
use crate::model::path::{self, RepoPath};
use crate::model::tree::FileId;
use crate::rules::findings::unreadable;
use crate::rules::kinds::Case;
use crate::rules::{Detail, Violation};

pub fn violations(case: &Case<'_>) -> Option<Vec<Violation>> {
    let (each, tree) = (case.rule.each.as_ref()?, case.subject.tree);
    let mut mentions: BTreeMap<String, RepoPath> = BTreeMap::new();
    for (file, file_path) in tree.files_below(each.base()) {
        let is_left_out =
            case.subject.config.excludes(file_path) || (!case.rule.tests && case.subject.graph.is_test(file));
        let matched = each.covering(file_path, case.rule.mention.as_deref());
        let Some((matched, mention)) = matched.filter(|_| !is_left_out && case.scope.contains(file.0 as usize)) else {
            continue;
        };
        // `commands/mod.rs` is no command.
        if !(path::is_folder_entry(matched) && path::parent(matched) == each.base()) {
            mentions.entry(mention).or_insert_with(|| file_path.clone());
        }
    }
    if mentions.is_empty() {
        case.report_empty("each", each.as_str(), "file");
    }
    let text = pages(case)?;
    let missing = mentions.into_iter().filter(|(mention, _)| !is_mentioned(&text, &level(mention)));
    let violation =
        |(mention, file): (String, RepoPath)| Violation::in_file(case.owner, Detail::Undocumented, &file, mention);
    Some(missing.map(|found| case.exceptions.apply(violation(found))).collect())
}

/// The text of the pages, without what their readers cannot see.
fn pages(case: &Case<'_>) -> Option<String> {
    let (pattern, tree) = (case.rule.documented_in.as_ref()?, case.subject.tree);
    let files: Vec<usize> =
        case.selection.paths(pattern).ones().take_while(|&node| node < tree.paths().len()).collect();
    if files.is_empty() {
        case.report_empty("documented_in", pattern.as_str(), "file");
        return None;
    }
    let mut text = String::new();
    for file in files.into_iter().map(|node| FileId(node as u32)) {
        let mut page = tree.text(file).map_err(|problem| case.report(unreadable(tree.path(file), &problem))).ok()?;
        let is_html = |event: &Event<'_>| matches!(event, Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_));
        let comments = markdown::events(&page)
            .filter(|(event, range)| is_html(event) && page[range.clone()].trim_start().starts_with("<!--"));
        for comment in comments.map(|(_, range)| range).collect::<Vec<_>>() {
            page.replace_range(comment.clone(), &" ".repeat(comment.len()));
        }
        text.push_str(&level(&page));
        text.push('\n');
    }
    Some(text)
}

/// `new_adr.rs` is documented as `new-adr`, with or without backticks.
fn level(text: &str) -> String {
    text.replace("\\_", "_").replace('_', "-").replace('`', "")
}

/// `add` is not mentioned by `address` or `add-all`.
fn is_mentioned(text: &str, mention: &str) -> bool {
    let is_word = |character: char| character.is_alphanumeric() || character == '-';
    text.match_indices(mention).any(|(start, _)| {
        let runs_on = mention.ends_with(is_word) && text[start + mention.len()..].starts_with(is_word);
        let runs_in = mention.starts_with(is_word) && text[..start].ends_with(is_word);
        !runs_on && !runs_in
    })
}
