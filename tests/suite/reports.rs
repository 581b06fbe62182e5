//! The formats of `check`.

use crate::support::{Repo, Run};

fn project() -> Repo {
    let config = "rules:\n  - {name: 'no: db', in: core, must_not_import: db, because: '100% {pure}'}\n";
    Repo::new(&[("archdoc.yaml", config), ("core/a, b.ts", "\nimport '../db/x';\n"), ("db/x.ts", "")])
}

fn report(repo: &Repo, format: &str) -> Run {
    repo.run(&["check", "--only", "rules", "--format", format]).exits(1)
}

#[test]
fn json_has_the_findings_and_what_was_checked() {
    let report = report(&project(), "json").json();
    let finding = &report["findings"][0];
    let fields = ["code", "severity", "path", "rule", "target"].map(|field| finding[field].as_str().unwrap());
    assert_eq!(fields, ["forbidden-import", "error", "core/a, b.ts", "no: db", "db/x.ts"]);
    assert_eq!((&finding["line"], &report["checked"]["files"]), (&2.into(), &2.into()));
}

#[test]
fn github_annotations_are_escaped_and_count_from_the_top_of_the_repository() {
    let repo = Repo::new(&[]);
    for (path, bytes) in project().snapshot() {
        repo.write(&format!("service/{path}"), bytes);
    }
    repo.commit();
    let run = repo.run(&["-C", "service/core", "check", "--only", "rules", "--format", "github"]).exits(1);
    let first = run.stdout.lines().next().unwrap();
    assert!(first.starts_with("::error file=service/core/a%2C b.ts,line=2,title=archdoc%3A no%3A db::"), "{first}");
    assert!(first.contains("%0Abecause: 100%25 {pure}"), "{first}");
}

#[test]
fn a_sarif_fingerprint_survives_moving_the_line() {
    let repo = project();
    let result = || report(&repo, "sarif").json()["runs"][0]["results"][0].clone();
    let before = result();
    assert_eq!(before["locations"][0]["physicalLocation"]["artifactLocation"]["uri"], "core/a,%20b.ts");
    repo.write("core/a, b.ts", "\n\n\nimport '../db/x';\n");
    let after = result();
    assert_eq!(after["locations"][0]["physicalLocation"]["region"]["startLine"], 4);
    assert_eq!(after["partialFingerprints"], before["partialFingerprints"]);
}

#[test]
fn a_thousand_violations_stay_readable() {
    let repo = project();
    for number in 1..1000 {
        repo.write(&format!("core/{number}.ts"), "import '../db/x';\n");
    }
    let run = report(&repo, "human")
        .says("10 of 1000 findings are shown; `archdoc check --all`")
        .says("1000  forbidden-import (no: db)");
    assert!(run.stdout.lines().count() < 120);
    assert_eq!(
        repo.run(&["check", "--only", "rules", "--all"]).stdout.matches("error[forbidden-import]").count(),
        1000
    );
}

#[test]
fn colour_is_for_terminals_and_no_color_wins() {
    let repo = project();
    let has_colour = |variables: &[(&str, &str)]| {
        Run::of(repo.command(&["check"]).envs(variables.iter().copied())).stdout.contains("\u{1b}[32m+")
    };
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}
