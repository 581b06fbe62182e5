//! `must_contain` and `must_not_contain`.

use fixedbitset::FixedBitSet;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::model::graph::{Node, NodeId};
use crate::model::language::Language;
use crate::model::lines::Lines;
use crate::model::selector::Selector;
use crate::model::tree::FileId;
use crate::model::{markdown, path};
use crate::rules::findings::unreadable;
use crate::rules::kinds::Case;
use crate::rules::{Detail, Subject, Violation};

const LONGEST_QUOTE: usize = 80;

pub fn violations(subject: &Subject<'_>, cases: &[Case<'_>]) -> Vec<Violation> {
    let cases: Vec<(&Case<'_>, FixedBitSet)> =
        cases.iter().filter(|case| is_text_rule(case)).map(|case| (case, files(case))).collect();
    let Some((first, _)) = cases.first() else { return Vec::new() };
    let all: Vec<NodeId> = cases.iter().fold(first.selection.none(), |all, (_, files)| &all | files).ones().collect();
    let of_file = |node: NodeId| {
        let file = FileId(node as u32);
        let code = (subject.code)(file).map_err(|problem| (file, problem))?;
        let cases = cases.iter().filter(|(_, files)| files.contains(node));
        let production = cases.clone().any(|(case, _)| !case.rule.tests);
        let production = production.then(|| (subject.without_tests)(subject.tree.path(file), &code));
        let production = production.transpose().map_err(|problem| (file, problem))?;
        let text = |case: &Case<'_>| production.as_ref().filter(|_| !case.rule.tests).unwrap_or(&code);
        Ok(cases.flat_map(|(case, _)| judge(case, file, text(case))).collect::<Vec<_>>())
    };
    let mut violations = Vec::new();
    for judged in all.into_par_iter().map(of_file).collect::<Vec<_>>() {
        match judged {
            Ok(found) => violations.extend(found),
            Err((file, problem)) => {
                let file = subject.tree.path(file);
                if subject.graph.unreadable.binary_search_by(|(known, _)| known.cmp(file)).is_err() {
                    first.report(unreadable(file, &problem));
                }
            }
        }
    }
    violations
}

/// A text rule also reads a file that is no source code, if `selector` names it with its extension.
pub fn names_plain_file(case: &Case<'_>, selector: &Selector, node: NodeId) -> bool {
    let (Selector::Own { pattern, .. }, Node::File(file)) = (selector, &case.subject.graph.nodes[node]) else {
        return false;
    };
    let is_named = !pattern.is_glob() || !path::extension(pattern.as_str()).is_empty();
    is_text_rule(case)
        && is_named
        && Language::of(file).is_none()
        && pattern.names(file)
        && !case.subject.config.excludes(file)
}

fn is_text_rule(case: &Case<'_>) -> bool {
    case.rule.must_contain.is_some() || case.rule.must_not_contain.is_some()
}

fn files(case: &Case<'_>) -> FixedBitSet {
    let mut files = case.selection.none();
    files.extend(case.sources().map(|source| source.node()));
    for selector in case.rule.scope.iter().flat_map(|selectors| selectors.iter()) {
        files.extend(case.scope.ones().filter(|&node| names_plain_file(case, selector, node)));
    }
    files
}

fn judge(case: &Case<'_>, file: FileId, code: &str) -> Vec<Violation> {
    let file = case.subject.tree.path(file);
    let mut violations = Vec::new();
    for pattern in case.rule.must_contain.iter().flat_map(|patterns| patterns.iter()) {
        if !pattern.0.0.is_match(code) {
            violations.push(Violation::in_file(case.owner, Detail::LacksText, file, pattern.0.0.as_str()));
        }
    }
    let mut lines = Lines::new(code);
    let mut times: FxHashMap<String, usize> = FxHashMap::default();
    for pattern in case.rule.must_not_contain.iter().flat_map(|patterns| patterns.iter()) {
        for found in pattern.0.0.find_iter(code).filter(|found| !found.is_empty()) {
            let quote: String = markdown::one_line(found.as_str()).chars().take(LONGEST_QUOTE).collect();
            // Repeats are numbered, so that one more of a known match is new, wherever it stands.
            let target = match *times.entry(quote.clone()).and_modify(|times| *times += 1).or_insert(1) {
                1 => quote.clone(),
                times => format!("{quote} ({times})"),
            };
            let (line, span) = (lines.line_at(found.start()), Some(found.start() as u32..found.end() as u32));
            violations.push(Violation {
                line,
                span,
                ..Violation::in_file(case.owner, Detail::HasText(quote.into()), file, target)
            });
        }
    }
    violations.into_iter().map(|violation| case.exceptions.apply(violation)).collect()
}
