//! `explain` and `why`.

use serde_json::json;

use crate::support::Repo;

fn project() -> Repo {
    let config = "\
rings:
  - {name: core, paths: core, holds: The model., external: std, adr: 1}
  - {name: db, paths: db}
  - {name: ui, paths: ui}
rules:
  - {name: pure, in: core, must_not_import: 'ext:io', because: No mocks.}
  - {name: thin, in: ui, must_not_contain: SELECT}
exceptions:
  - {rule: core, from: core/old, to: db, reason: Moves soon.}
";
    Repo::new(&[
        ("archdoc.yaml", config),
        ("adr/0001-pure-core.md", "---\nstatus: accepted\n---\n# 1. Pure core\n"),
        ("adr/0002-retire-old.md", "---\nstatus: accepted\ngoverns: core/old\n---\n# 2. Retire old\n"),
        ("adr/0003-other.md", "---\nstatus: accepted\ngoverns: ui\n---\n# 3. Other\n"),
        ("core/old/a.ts", "// Old.\nimport { row } from '../../db/row';\n"),
        ("db/row.ts", "import fs from 'node:fs';\n"),
        ("ui/page.ts", "import '../core/old/a';\n"),
        ("ui/far.ts", "import './page';\n"),
    ])
}

#[test]
fn explain_answers_for_a_path_that_does_not_exist_yet() {
    let repo = project();
    let answer = repo.run(&["explain", "core/old/new.ts", "--format", "json"]).exits(0).json();
    let column = |list: &str, field: &str| {
        json!(answer[list].as_array().unwrap().iter().map(|item| &item[field]).collect::<Vec<_>>())
    };
    assert_eq!((&answer["exists"], &answer["ring"]["name"]), (&json!(false), &json!("core")));
    assert_eq!(answer["ring"]["must_not_import"], json!(["db", "ui"]));
    assert_eq!(
        [column("rules", "name"), column("exceptions", "reason"), column("decisions", "number")],
        [json!(["pure"]), json!(["Moves soon."]), json!([1, 2])]
    );
    repo.run(&["explain", "core"])
        .exits(0)
        .says("Holds: The model.")
        .says("pure: core must not import I/O modules. No mocks.");
    repo.run(&["explain", "tools/x.ts"]).exits(0).says("In no ring");
}

#[test]
fn explain_takes_a_path_from_the_working_folder_or_from_the_root() {
    let repo = project();
    let absolute = repo.path().join("core/old/a.ts");
    for written in ["old/a.ts", "core/old/a.ts", "../core/old/a.ts", absolute.to_str().unwrap()] {
        assert_eq!(repo.run(&["-C", "core", "explain", written, "--format", "json"]).json()["path"], "core/old/a.ts");
    }
    repo.run(&["explain", "../x"]).exits(2).says("outside the project");
}

#[test]
fn why_shows_the_shortest_chain_with_its_source_lines() {
    let repo = project();
    let chain = "ui/page.ts:1: import '../core/old/a';\ncore/old/a.ts:2: import { row } from '../../db/row';\n";
    assert_eq!(repo.ok(&["why", "ui", "db"]), format!("{chain}  -> db/row.ts\n\n"));
    assert!(repo.ok(&["why", "ui", "ext:io", "--all"]).contains("ui/far.ts:1"));
    assert_eq!(repo.run(&["why", "db", "ui"]).exits(0).says("No chain").stdout, "");
    repo.run(&["why", "cor", "db"]).exits(2).says("did you mean `core`?");
}
