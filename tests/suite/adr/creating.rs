//! `new-adr`.

use std::process::Stdio;

use super::{column, new_adr, nygard, try_new_adr};
use crate::support::{Repo, Run};

#[test]
fn a_new_log_gets_the_default_form_and_an_index() {
    let repo = Repo::new(&[("archdoc.yaml", "pages: {adr/README.md: decisions}")]);
    assert_eq!(new_adr(&repo, &["Use", "SQLite"]), "adr/0001-use-sqlite.md");
    let text = repo.read("adr/0001-use-sqlite.md");
    assert!(text.starts_with("---\nstatus: Proposed\ndate: 2025-06-07\n---\n\n# 1. Use SQLite\n"), "{text}");
    let sections = |text: &str| text.lines().filter_map(|line| line.strip_prefix("## ")).collect::<Vec<_>>().join(", ");
    assert_eq!(sections(&text), "Context, Decision, Rationale, Alternatives considered, Consequences");
    let second = repo.read(&new_adr(&repo, &["Use Redis"]));
    assert_eq!(second, text.replace("1. Use SQLite", "2. Use Redis"));
    assert!(repo.read("adr/README.md").contains("| 2 | [Use Redis](0002-use-redis.md) | Proposed | 2025-06-07 |"));
    repo.run(&["check"]).exits(0);
}

#[test]
fn titles_stay_as_typed() {
    let titles = [
        "R&D | cost: \"why\"",
        "UPDATE the STATUS page",
        "日本語",
        "Use Vec<T> *now* in C #",
        "{{ date }} $1 [x]",
        "Template",
        "2. Try",
        "Status: done",
    ];
    let templates = [
        ("x", ""),
        ("adr/templates/template.md", "# NUMBER. TITLE\n\nDate: DATE\n\n## Status\n\nSTATUS\n"),
        ("adr/template.md", "---\ntitle: x\n---\n# {title}\n"),
    ];
    for template in templates {
        let repo = Repo::new(&[template]);
        let files = titles.map(|title| new_adr(&repo, &[title]));
        assert_eq!(column(&repo, "title"), titles);
        assert_eq!(column(&repo, "status"), ["proposed"; 8]);
        assert_eq!(column(&repo, "date"), ["2025-06-07"; 8]);
        assert!((0..3).all(|index| repo.read(&files[index]).contains(titles[index])));
        assert_eq!(files[2], "adr/0003-日本語.md");
    }
}

#[test]
fn the_name_follows_the_log() {
    for (existing, next) in [
        ("doc/adr/0009-a.md", "doc/adr/0010-new-one.md"),
        ("adr/adr-007_a_b.md", "adr/adr-008_new_one.md"),
        ("adr/ADR-9.md", "adr/ADR-10.md"),
        ("adr/ops/TEAM-ADR-Ops-0007-a.md", "adr/ops/TEAM-ADR-Ops-0008-new-one.md"),
        ("adr/20240131-a.md", "adr/20250607-new-one.md"),
        ("adr/2024-01-31-a/README.md", "adr/2025-06-07-new-one/README.md"),
        ("adr/accepted/001-a.md", "adr/proposed/002-new-one.md"),
        ("adr/0041-a.adoc", "adr/0042-new-one.md"),
        ("adr/use-go.md", "adr/new-one.md"),
    ] {
        assert_eq!(new_adr(&Repo::new(&[(existing, &nygard("T", "Accepted"))]), &["New one"]), next);
    }
}

#[test]
fn categories_share_a_series_unless_each_has_its_own() {
    let repo = Repo::new(&[
        ("archdoc.yaml", ""),
        ("adr/a/001-a.md", "# A"),
        ("adr/b/002-b.md", "# B"),
        ("adr/b/007-c.rst", ""),
    ]);
    assert_eq!(new_adr(&repo, &["--in", "a", "X"]), "adr/a/008-x.md");
    repo.write("adr/b/001-b.md", "# B");
    assert_eq!(new_adr(&repo, &["--in", "adr/c", "Y"]), "adr/c/001-y.md");
    assert_eq!(new_adr(&repo, &["-C", "adr/a", "Z"]), "009-z.md");
    try_new_adr(&repo, &["--in", "../src", "X"]).exits(2).says("not a folder in adr");
}

#[test]
fn without_a_template_the_latest_records_are_the_model() {
    let guidance = "{Write this section, or remove it.}";
    for (old, new) in [
        (
            "# ADR 001: A\r\n\r\n- **Statut** : acceptée\r\n- **Date** : 2024-01-31\r\n- **Auteur** : nous\r\n\r\nTexte.\r\n\r\n## Motifs\r\n\r\nTexte.\r\n",
            format!(
                "# ADR 002: B\r\n\r\n- **Statut** : proposé\r\n- **Date** : 2025-06-07\r\n- **Auteur** :\r\n\r\n## Motifs\r\n\r\n{guidance}\r\n"
            ),
        ),
        (
            "# A\n\n| Field  | Value       |\n|--------|-------------|\n| Status | Implemented |\n| Date   | 2024-01-31  |\n\n## Why\n\nText.\n",
            format!(
                "# B\n\n| Field  | Value       |\n|--------|-------------|\n| Status | Proposed    |\n| Date   | 2025-06-07  |\n\n## Why\n\n{guidance}\n"
            ),
        ),
        (
            "---\nid: ADR-001\ntitle: A\nstatus: ACCEPTED\ndate: 2024-01-31\ntags:\n  - a\n---\n## Why\n\nText.\n",
            format!(
                "---\nid: ADR-002\ntitle: \"B\"\nstatus: PROPOSED\ndate: 2025-06-07\ntags:\n---\n\n## Why\n\n{guidance}\n"
            ),
        ),
    ] {
        let repo = Repo::new(&[("adr/001-a.md", old)]);
        assert_eq!(repo.read(&new_adr(&repo, &["B"])), new);
    }
}

#[test]
fn a_teams_own_template_wins() {
    let by_hand = "# ADR \\{NUMBER\\}: \\{TITLE\\}\n\n## Changelog\n\n- \\{date\\}: \\{changelog\\}\n\n## Status\n\n\\{Proposed|Accepted\\}\n";
    let repo = Repo::new(&[("adr/0001-a.md", &nygard("ADR 1: A", "Accepted")), ("adr/adr.template.md", by_hand)]);
    let filled = "# ADR 2: B\n\n## Changelog\n\n- 2025-06-07: \\{changelog\\}\n\n## Status\n\nProposed\n";
    assert_eq!(repo.read(&new_adr(&repo, &["B"])), filled);
    repo.write("adr/templates/template.md", "# NUMBER: TITLE\n\nUPDATED DATE\n\nStatus: STATUS\n");
    assert_eq!(repo.read(&new_adr(&repo, &["C"])), "# 3: C\n\nUPDATED 2025-06-07\n\nStatus: Proposed\n");
    repo.write("archdoc.yaml", "templates: own");
    repo.write("own/adr/default.md", "# {{ id }} {{ title }}\n");
    assert_eq!(repo.read(&new_adr(&repo, &["D"])), "# 0004 D\n");
    assert!(
        repo.read(&new_adr(&repo, &["--template", "madr", "E"])).contains("# E\n\n## Context and Problem Statement")
    );
    assert!(repo.read(&new_adr(&repo, &["--template", "nygard", "F"])).contains("## Status\n\nProposed\n"));
    try_new_adr(&repo, &["--template", "nygaard", "G"]).exits(2).says("did you mean `nygard`?");
}

#[test]
fn runs_at_once_take_different_numbers() {
    let repo = Repo::new(&[]);
    let start = || repo.command(&["new-adr", "Same"]).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    for mut child in [(); 6].map(|()| start()) {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(column(&repo, "number"), ["1", "2", "3", "4", "5", "6"]);
    assert_eq!(repo.read("adr/README.md").matches("[Same]").count(), 6);
}

#[test]
fn a_command_that_cannot_do_everything_does_nothing() {
    let repo = Repo::new(&[("adr/20240131-a.md", "# A\n"), ("adr/20250607-taken.md", "# Taken\n")]);
    repo.write("adr/20240201-latin.md", b"# Caf\xe9\n");
    let before = repo.snapshot();
    try_new_adr(&repo, &["Taken"]).exits(2).says("exists already");
    try_new_adr(&repo, &["-s", "20240131", "-s", "9", "B"]).exits(2).says("there is no ADR 9");
    try_new_adr(&repo, &["-s", "20240131", "-s", "latin", "B"]).exits(2).says("not UTF-8");
    try_new_adr(&repo, &["-l", "20240131:Amends", "B"]).exits(2).says("2:Amends:Amended by");
    try_new_adr(&repo, &["--status", "aproved-ish", "B"]).exits(2).says("is not a status");
    try_new_adr(&repo, &[" "]).exits(2).says("the title is empty");
    Run::of(repo.command(&["new-adr", "B"]).env("ADR_DATE", "05/01/2022")).exits(2).says("ADR_DATE");
    assert_eq!(repo.snapshot(), before);
    Repo::new(&[(".gitignore", "adr/")]).run(&["new-adr", "B"]).exits(2).says("git ignores");
}

#[test]
fn no_editor_starts_without_a_terminal() {
    let repo = Repo::new(&[]);
    Run::of(repo.command(&["new-adr", "A"]).env("VISUAL", "touch opened")).exits(0);
    assert!(!repo.exists("opened"));
}

#[test]
fn a_changelog_starts_on_the_day() {
    let repo = Repo::new(&[("adr/001-a.md", "# A\n\n## Changelog\n\n- 2024-01-31: Draft\n\n## Status\n\nAccepted\n")]);
    assert!(
        repo.read(&new_adr(&repo, &["B"]))
            .starts_with("# B\n\n## Changelog\n\n- 2025-06-07: First draft\n\n## Status\n\nProposed\n")
    );
}

#[test]
fn a_templates_example_supersedes_nothing() {
    let template = "# {title}\n\n- status: {status}\n- supersedes: { - | ADR-0001 }\n";
    let repo = Repo::new(&[("adr/0001-a.md", &nygard("A", "Accepted")), ("adr/template.md", template)]);
    new_adr(&repo, &["B"]);
    repo.ok(&["adr", "status", "2", "accepted"]);
    let third = new_adr(&repo, &["-s", "2", "C"]);
    assert!(repo.read(&third).contains("- supersedes: [ADR-0002](0002-b.md)\n"));
    assert_eq!(column(&repo, "status"), ["accepted", "superseded", "accepted"]);
}
