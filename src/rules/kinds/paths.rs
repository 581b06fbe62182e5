//! `must_exist` and `must_not_exist`.

use crate::model::graph::Node;
use crate::model::path::RepoPath;
use crate::model::pattern::PathPattern;
use crate::rules::kinds::Case;
use crate::rules::{Detail, Violation};

pub fn must_exist(case: &Case<'_>) -> Option<Vec<Violation>> {
    let is_there =
        |pattern: &PathPattern| case.subject.tree.exists(pattern.as_str()) || !files(case, pattern).is_empty();
    let each = |pattern: &PathPattern| {
        Some(pattern.choices()).filter(|choices| !choices.is_empty()).unwrap_or_else(|| vec![pattern.clone()])
    };
    let missing =
        case.rule.must_exist.as_ref()?.iter().flat_map(|pattern| each(pattern)).filter(|pattern| !is_there(pattern));
    let violation =
        |pattern: &PathPattern| Violation::in_file(case.owner, Detail::Missing, &RepoPath::new(pattern.as_str()), "");
    Some(missing.map(|pattern| case.exceptions.apply(violation(&pattern))).collect())
}

pub fn must_not_exist(case: &Case<'_>) -> Option<Vec<Violation>> {
    let mut violations = Vec::new();
    for pattern in case.rule.must_not_exist.as_ref()?.iter() {
        let violation = |file| Violation::in_file(case.owner, Detail::Retired, file, pattern.as_str());
        let files = files(case, pattern).into_iter().filter(|file| !case.subject.config.excludes(file));
        violations.extend(files.map(|file| case.exceptions.apply(violation(file))));
    }
    Some(violations)
}

fn files<'a>(case: &Case<'a>, pattern: &PathPattern) -> Vec<&'a RepoPath> {
    let file = |node| match &case.subject.graph.nodes[node] {
        Node::File(file) => Some(file),
        _ => None,
    };
    case.selection.paths(pattern).ones().filter_map(file).collect()
}
