//! Exceptions and the baseline. Both only shrink.

use crate::support::Repo;

const RINGS: &str = "rings:\n  - {name: core, paths: core}\n  - {name: db, paths: db}\n";

fn project(config: &str) -> Repo {
    Repo::new(&[
        ("archdoc.yaml", config),
        ("core/a.ts", "import '../db/x';\n"),
        ("core/b.ts", "import '../db/y';\n"),
        ("db/x.ts", ""),
        ("db/y.ts", ""),
    ])
}

fn excepting(exception: &str) -> Repo {
    project(&format!("{RINGS}exceptions:\n  - {{rule: core, reason: Moves soon, {exception}}}\n"))
}

#[test]
fn an_exception_excuses_what_it_names_and_shows_on_the_page() {
    assert_eq!(excepting("from: core, to: db/x.ts").faults("rules"), ["ring-violation core/b.ts:1"]);
    let repo = excepting("from: core, to: db, until: 2999-01-31");
    repo.ok(&["generate"]);
    assert_eq!(repo.run(&["check", "--format", "json"]).exits(0).json()["checked"]["excepted"], 2);
    let page = repo.read("docs/architecture.md");
    for text in [
        "n_core -.-> n_db",
        "db (known exception)",
        "| Enforced, with known exceptions |",
        "| Moves soon. | 2999-01-31 |",
    ] {
        assert!(page.contains(text), "{text}\n{page}");
    }
}

#[test]
fn each_part_of_an_exception_must_excuse_something() {
    let repo = excepting("from: [core/a.ts, core/b.ts]");
    repo.write("core/b.ts", "");
    repo.run(&["check", "--only", "rules"]).exits(1).says("`core/b.ts` in an exception to `core` excuses nothing");
    repo.write("core/a.ts", "");
    assert_eq!(repo.faults("rules"), ["unused-exception archdoc.yaml:5"]);
}

#[test]
fn an_exception_fails_after_its_last_day_and_the_page_stays() {
    let repo = excepting("from: core, until: 2020-01-31");
    repo.ok(&["generate"]);
    assert_eq!(repo.faults("rules,pages"), ["expired-exception archdoc.yaml:5"]);
}

#[test]
fn an_excused_end_of_a_chain_hides_no_other() {
    let rules = "rules:\n  - {name: r, in: core/a.ts, must_not_import: db, transitive: true}\n";
    let repo = project(&format!("{rules}exceptions:\n  - {{rule: r, from: core/a.ts, to: db/x.ts, reason: Old}}\n"));
    repo.ok(&["check", "--only", "rules"]);
    repo.write("core/a.ts", "import '../db/x';\nimport './b';\n");
    assert_eq!(repo.faults("rules"), ["forbidden-chain core/a.ts:2"]);
}

#[test]
fn each_end_that_a_chain_reaches_counts_for_its_exception() {
    let repo = project(
        "rules:\n  - {name: r, in: core/a.ts, must_not_import: 'ext:io', transitive: true}\nexceptions:\n  - {rule: r, from: core/a.ts, to: ['ext:os', 'ext:fs'], reason: Old}\n",
    );
    repo.write("db/x.ts", "import 'os';\nimport 'fs';\n");
    repo.ok(&["check", "--only", "rules"]);
    repo.write("db/x.ts", "import 'os';\n");
    assert_eq!(repo.faults("rules"), ["unused-exception archdoc.yaml:4"]);
}

#[test]
fn a_known_chain_cannot_gain_an_end() {
    for (rule, new_import) in
        [("in: core/a.ts, must_not_import: 'ext:io'", "fs"), ("independent: 'core/*'", "../core/c")]
    {
        let repo = project(&format!("rules:\n  - {{name: r, {rule}, transitive: true}}\n"));
        repo.write("core/c.ts", "");
        repo.write("db/x.ts", "import '../core/b';\nimport 'os';\nimport '../core/a';\n");
        assert_eq!(repo.faults("rules"), ["forbidden-chain core/a.ts:1"]);
        repo.ok(&["baseline"]);
        repo.ok(&["check", "--only", "rules"]);
        repo.write("db/x.ts", format!("{}import '{new_import}';\n", repo.read("db/x.ts")));
        assert_eq!(repo.faults("rules"), ["forbidden-chain db/x.ts:4"]);
    }
}

#[test]
fn a_known_direct_import_hides_no_new_chain() {
    let repo = project("rules:\n  - {name: r, in: core/a.ts, must_not_import: 'ext:io', transitive: true}\n");
    repo.write("core/a.ts", "import 'os';\nimport '../db/x';\n");
    repo.ok(&["baseline"]);
    repo.write("db/x.ts", "import 'fs';\n");
    assert_eq!(repo.faults("rules"), ["forbidden-chain db/x.ts:1"]);
}

#[test]
fn one_exception_cuts_a_cycle() {
    let repo = project(
        "rules:\n  - {name: r, acyclic: files}\nexceptions:\n  - {rule: r, from: db/x.ts, to: core, reason: Old}\n",
    );
    repo.write("db/x.ts", "import '../core/a';\n");
    repo.ok(&["check", "--only", "rules"]);
    repo.write("db/y.ts", "import '../core/b';\n");
    assert_eq!(repo.faults("rules"), ["cycle core/b.ts:1"]);
}

#[test]
fn the_baseline_takes_old_violations_and_only_shrinks() {
    let repo = project(RINGS);
    repo.ok(&["baseline"]);
    let recorded = "rules\tcore\tcore/a.ts\tdb/x.ts\nrules\tcore\tcore/b.ts\tdb/y.ts\n";
    assert_eq!(repo.read("archdoc.baseline"), recorded);
    repo.write("core/a.ts", "// Moved down.\n\nimport '../db/x';\n");
    repo.ok(&["generate"]);
    repo.run(&["check"]).exits(0).says("2 by the baseline");

    repo.write("core/b.ts", "import '../db/x';\nimport '../db/y';\n");
    assert_eq!(repo.faults("rules"), ["ring-violation core/b.ts:1"]);
    repo.run(&["baseline"]).exits(1).says("--grow");
    repo.ok(&["generate"]);
    assert_eq!(repo.read("archdoc.baseline"), recorded);
    repo.ok(&["baseline", "--grow"]);
    repo.ok(&["check", "--only", "rules"]);

    repo.write("core/b.ts", "");
    assert_eq!(
        repo.faults("rules"),
        ["unused-baseline-entry archdoc.baseline:2", "unused-baseline-entry archdoc.baseline:3"]
    );
    repo.ok(&["check", "--only", "adr"]);
    repo.ok(&["generate"]);
    assert_eq!(repo.read("archdoc.baseline"), "rules\tcore\tcore/a.ts\tdb/x.ts\n");

    repo.write("core/a.ts", "");
    repo.ok(&["generate"]);
    repo.ok(&["check"]);
    repo.write("core/a.ts", "import '../db/x';\n");
    repo.run(&["baseline"]).exits(1);
}

#[test]
fn a_known_cycle_cannot_grow() {
    let repo = project("rules:\n  - {name: r, acyclic: files}\n");
    repo.write("db/x.ts", "import '../core/a';\n");
    repo.ok(&["baseline"]);
    repo.ok(&["check", "--only", "rules"]);
    repo.write("db/x.ts", "import '../core/a';\nimport '../core/b';\n");
    repo.ok(&["check", "--only", "rules"]);
    repo.write("db/y.ts", "import '../core/a';\n");
    repo.run(&["check", "--only", "rules"])
        .exits(1)
        .says("a known import cycle has grown by 3 imports")
        .says("Failed: 1 error.");
}

#[test]
fn one_more_of_a_known_text_is_new() {
    let repo = project("rules:\n  - {name: r, must_not_contain: import}\n");
    repo.ok(&["baseline"]);
    repo.write("core/a.ts", "import '../db/x';\nimport '../db/y';\n");
    assert_eq!(repo.faults("rules"), ["forbidden-text core/a.ts:2"]);
}

#[test]
fn what_must_be_fixed_cannot_be_baselined() {
    let repo = project(RINGS);
    repo.write("loose.ts", "");
    repo.ok(&["baseline"]);
    assert_eq!(repo.faults("rules"), ["no-ring loose.ts:1"]);
}

#[test]
fn a_typo_in_a_rule_pays_off_nothing() {
    let repo = project("rules:\n  - {name: r, in: core, must_not_import: db}\n");
    repo.ok(&["baseline"]);
    let recorded = repo.read("archdoc.baseline");
    repo.replace("archdoc.yaml", "in: core", "in: cor");
    repo.ok(&["generate"]);
    assert_eq!(repo.read("archdoc.baseline"), recorded);
    assert!(repo.read("docs/architecture.md").contains("| Broken |"));
}

#[test]
fn a_baseline_that_git_would_ignore_is_refused() {
    let repo = project(RINGS);
    repo.write(".gitignore", "*.baseline\n");
    repo.run(&["baseline"]).exits(2).says("git ignores archdoc.baseline");
}

#[test]
fn a_damaged_baseline_is_refused_with_its_line() {
    let repo = project(RINGS);
    repo.write("archdoc.baseline", "rules\tcore\tcore/a.ts\tdb/x.ts\n<<<<<<< ours\n");
    repo.run(&["check"]).exits(2).says("archdoc.baseline:2: a merge conflict");
}
