//! What `check` says of the log, and of the code that cites it.

use super::{new_adr, nygard};
use crate::support::Repo;

fn repo(files: &[(&str, &str)]) -> Repo {
    Repo::new(&[&[("archdoc.yaml", "")], files].concat())
}

/// The faults of two records with these statuses.
fn pair(first: &str, second: &str) -> Vec<String> {
    repo(&[("adr/0001-a.md", &nygard("1. A", first)), ("adr/0002-b.md", &nygard("2. B", second))]).faults("adr")
}

#[test]
fn numbers_are_unique_and_agree_with_headings() {
    let repo = repo(&[
        ("adr/0001-a.md", "# 1. A"),
        ("adr/0001-b.md", "# B"),
        ("adr/0001a-c.md", "# C"),
        ("adr/0002-d.md", "# ADR 3: D"),
    ]);
    assert_eq!(repo.faults("adr"), ["adr-duplicate-number adr/0001-b.md:1", "adr-heading-number adr/0002-d.md:1"]);
    repo.ok(&["baseline"]);
    assert_eq!(repo.faults("adr"), [""; 0]);
    repo.write("adr/0001-e.md", "# E");
    assert_eq!(repo.faults("adr"), ["adr-duplicate-number adr/0001-e.md:1"]);
}

#[test]
fn links_must_lead_somewhere_but_paths_are_history() {
    let sound = "[a](0002-b%20c.md#x) [b](../src/) [c](https://example.org/x.md) [d](#top) [e](</adr/0002-b c.md>) [f](../../../issues/1) `src/gone.rs` `[g](gone.md)`";
    let repo = repo(&[
        ("adr/0001-a.md", &format!("# A\n\n{sound}\n\n[h](adr/0002-b.md)\n![i](gone.png)\n")),
        ("adr/0002-b c.md", "# B"),
        ("src/x", ""),
    ]);
    assert_eq!(repo.faults("adr"), ["adr-broken-link adr/0001-a.md:5", "adr-broken-link adr/0001-a.md:6"]);
    assert_eq!(repo.findings("adr")[0]["help"], "did you mean `0002-b%20c.md`?");
    assert_eq!(pair("Superseded by ADR-9", "Accepted"), ["adr-broken-link adr/0001-a.md:7"]);
}

#[test]
fn supersession_is_two_sided_and_shows_in_the_status() {
    let (by, of) = ("Superceded by [2. B](0002-b.md)", "Accepted\n\nSupercedes [1. A](0001-a.md)");
    assert_eq!(pair(by, of), [""; 0]);
    assert_eq!(pair("Accepted", "Proposed\n\nSupersedes ADR 1"), [""; 0]);
    assert_eq!(pair("Accepted", "Accepted\n\nSupersedes [1](0001-a.md) in part"), [""; 0]);
    assert_eq!(pair("Accepted", "Accepted\n\nSupersedes the port table of ADR 1"), [""; 0]);
    assert_eq!(pair(by, "Accepted"), ["adr-supersession-one-sided adr/0002-b.md:7"]);
    assert_eq!(pair("Superseded", of), ["adr-supersession-one-sided adr/0001-a.md:7"]);
    assert_eq!(pair("Accepted", of), ["adr-supersession-status adr/0001-a.md:7"]);
    assert_eq!(pair(by, &of.replace("Accepted", "Rejected")), ["adr-supersession-status adr/0001-a.md:7"]);
    assert_eq!(pair(by, "Superseded by ADR-1"), ["adr-supersession-cycle adr/0001-a.md:7"]);
}

#[test]
fn madr_names_only_the_successor() {
    let madr = |status: &str| format!("---\nstatus: {status}\n---\n# T\n\n## Decision Outcome\n\nThis.\n");
    assert_eq!(
        repo(&[("adr/0001-a.md", &madr("superseded by ADR-0002")), ("adr/0002-b.md", &madr("accepted"))]).faults("adr"),
        [""; 0]
    );
}

#[test]
fn an_accepted_record_has_no_placeholders() {
    let template = "# [short title]\n\n- Status: [proposed | accepted]\n\n## Context\n\nWhat is the problem?\n\n## Options\n\nChoose from:\n\n### [Option 1]\n\nGood, because [an argument]\n";
    for (files, wanted) in [(&[][..], "5 placeholders"), (&[("adr/template.md", template)][..], "2 placeholders")] {
        let repo = repo(files);
        new_adr(&repo, &["A"]);
        assert_eq!(repo.faults("adr"), [""; 0]);
        repo.ok(&["adr", "status", "1", "accepted"]);
        repo.run(&["check", "--only", "adr"]).exits(1).says(wanted);
    }
    let braces = "Accepted\n\nGET /users/{user id} gives `{a list of users}`\n\n{ \"a\": 1, \"b\": 2 }";
    assert_eq!(pair(braces, "Accepted"), [""; 0]);
}

#[test]
fn an_accepted_record_governs_something() {
    let repo = repo(&[
        ("archdoc.yaml", "rings: {name: core, paths: src}"),
        ("src/cart/a.py", ""),
        ("adr/0001-a.md", "---\nstatus: accepted\ngoverns: [core, \"src/**/*.{py,go}\", ext:serde]\n---\n# A\n"),
        ("adr/0002-b.md", "---\nstatus: accepted\ngoverns:\n- src/cart\n- src/gone\n---\n# B\n"),
        ("adr/0003-c.md", "# C\n\n- **Status:** accepted\n- **Governs:** `src/*/a.py`, `/etc`\n"),
        ("adr/0004-d.md", "---\nstatus: proposed\ngoverns: src/future\n---\n# D\n"),
    ]);
    assert_eq!(repo.faults("adr"), ["adr-governs-nothing adr/0002-b.md:5", "adr-governs-nothing adr/0003-c.md:4"]);
}

#[test]
fn other_formats_and_a_mistyped_folder_are_named() {
    let repo = repo(&[("docs/adr/0001-a.adoc", ""), ("docs/adr/0002-b.rst", "")]);
    repo.run(&["check", "--only", "adr"]).exits(0).says("leaves out 0001-a.adoc and 0002-b.rst");
    repo.write("archdoc.yaml", "adr:\n  dir: doc/adr\n");
    repo.run(&["check", "--only", "adr"]).exits(1).says("there is a log in `docs/adr`");
}

#[test]
fn a_comment_that_cites_a_dead_record_gets_its_successor() {
    let code = "# ADR-0001\nx = 'ADR-0001'\n# ADR 4 and adr/0009-x.md\n\n# https://example.org/adr/0009-x.md\n\n# ADR-3 took over from ADR-1.\n";
    let repo = repo(&[
        ("adr/0001-a.md", &nygard("A", "Superseded by ADR-2")),
        ("adr/0002-b.md", &nygard("B", "Superseded by ADR-3\n\nSupersedes ADR-1")),
        ("adr/0003-c.md", &nygard("C", "Accepted\n\nSupersedes ADR-2")),
        ("adr/0004-d.md", &nygard("D", "Rejected")),
        ("main.py", code),
    ]);
    let messages: Vec<String> = repo
        .findings("adr")
        .iter()
        .map(|finding| format!("{} {}", finding["line"], finding["message"].as_str().unwrap()))
        .collect();
    let wanted = [
        "1 the comment cites ADR 1, which is superseded by ADR 3",
        "3 the comment cites ADR 4, which is rejected",
        "3 the comment cites ADR 9, which does not exist in adr",
    ];
    assert_eq!(messages, wanted);
    repo.run(&["check", "--only", "adr"]).exits(0);
}
