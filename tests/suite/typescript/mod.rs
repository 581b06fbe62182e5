//! TypeScript and JavaScript.

mod reading;
mod resolving;

use crate::support::{self, Repo};

#[test]
fn import_cases_are_exact() {
    support::assert_import_cases("ts");
}

/// What `importer` imports, outside packages included.
#[track_caller]
fn targets(repo: &Repo, importer: &str) -> Vec<String> {
    let edges = repo.ok(&["graph", "--format", "tsv", "--external"]);
    edges.lines().filter_map(|edge| edge.strip_prefix(importer)?.strip_prefix('\t')).map(str::to_owned).collect()
}

/// The findings under `config`, as `path:line target`, or with the message where there is no target.
#[track_caller]
fn findings(repo: &Repo, config: &str) -> Vec<String> {
    repo.write("archdoc.yaml", config);
    let shown = |finding: &serde_json::Value| {
        let subject = finding["target"].as_str().or(finding["message"].as_str()).unwrap();
        format!("{}:{} {subject}", finding["path"].as_str().unwrap(), finding["line"])
    };
    repo.findings("rules").iter().map(shown).collect()
}

/// One side-effect import on each line.
fn importing(specifiers: &[&str]) -> String {
    specifiers.iter().map(|specifier| format!("import {specifier:?};\n")).collect()
}

const NO_CYCLES: &str = "rules: [{name: no-cycles, acyclic: files}]";
