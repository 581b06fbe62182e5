//! The index region and `adr graph`.

use super::{column, new_adr, nygard};
use crate::support::Repo;

fn log() -> Repo {
    let rules = "pages: {adr/Index.md: decisions}\nrules:\n  - {name: kept, must_exist: adr, adr: 2}\n  - {name: hoped, must_exist: adr, adr: 3, target: true}\n";
    Repo::new(&[
        ("archdoc.yaml", rules),
        ("adr/0001-a.md", &nygard("1. A | <T>", "Superseded by [2](<0002-b c.md>)")),
        ("adr/0002-b c.md", &nygard("2. B", "Accepted\n\nSupersedes ADR-1\n\nAmended by [3](0003-c.md)")),
        ("adr/0003-c.md", "# C\n\nStatus: accepted\n\nAmends [B](0002-b%20c.md)\n"),
    ])
}

#[test]
fn the_index_shows_what_supersedes_and_what_is_enforced() {
    let repo = log();
    repo.ok(&["generate"]);
    let table = "\
| ADR | Decision | Status | Date | Enforced by |
| --- | --- | --- | --- | --- |
| 1 | [A \\| \\<T\\>](0001-a.md) | Superseded by [ADR 2](0002-b%20c.md) | 2024-01-31 |  |
| 2 | [B](0002-b%20c.md) | Accepted; supersedes [ADR 1](0001-a.md) | 2024-01-31 | `kept` |
| 3 | [C](0003-c.md) | Accepted |  |  |
";
    assert!(repo.read("adr/Index.md").contains(table), "{}", repo.read("adr/Index.md"));
}

#[test]
fn a_new_file_fails_the_gate_until_the_index_has_it() {
    let repo = log();
    repo.ok(&["generate"]);
    repo.write("adr/0004-d.md", nygard("4. D", "Proposed"));
    repo.run(&["check"]).exits(1).says("+| 4 | [D](0004-d.md) | Proposed |");
    repo.ok(&["generate"]);
    repo.run(&["check"]).exits(0);
}

#[test]
fn the_graph_draws_each_link_once() {
    let dot = log().ok(&["adr", "graph", "--format", "dot"]);
    let arrows: Vec<&str> = dot.lines().filter(|line| line.contains("->")).map(str::trim).collect();
    let wanted = [
        r#""2. B" -> "1. A | <T> (superseded)" [label="supersedes"];"#,
        r#""3. C" -> "2. B" [label="amends"] [style=dashed];"#,
    ];
    assert_eq!(arrows, wanted);
    assert!(log().ok(&["adr", "graph"]).starts_with("flowchart LR\n"));
}

const CONFLICT: &str = "<<<<<<< HEAD\n# 4. D\n=======\n# 4. E\n>>>>>>> theirs\n";

#[test]
fn a_record_that_cannot_be_read_keeps_the_index_from_being_written() {
    let repo = log();
    repo.write("adr/0004-d.md", nygard("4. D", "Proposed\n\n[x](gone.md)"));
    repo.ok(&["baseline"]);
    repo.ok(&["generate"]);
    repo.write("adr/0004-d.md", CONFLICT);
    let before = repo.snapshot();
    let commands: [(&[&str], i32); 5] = [
        (&["generate"], 1),
        (&["check"], 1),
        (&["new-adr", "F"], 2),
        (&["adr", "status", "3", "deprecated"], 2),
        (&["adr", "renumber", "3", "9"], 2),
    ];
    for (command, status) in commands {
        repo.run(command).exits(status).says("adr/0004-d.md:1").says("a merge conflict is not resolved");
    }
    assert_eq!(repo.snapshot(), before);
    for sections in ["rules,pages,adr,prose", "pages", "rules"] {
        assert_eq!(repo.faults(sections), ["adr-unreadable adr/0004-d.md:1"]);
    }
}

#[test]
fn an_excluded_record_is_left_out_and_keeps_its_number() {
    let repo = Repo::new(&[
        ("archdoc.yaml", "exclude: [adr/0004-d.md, '**/*.md']\n"),
        ("adr/0001-a.md", &nygard("1. A", "Superseded by ADR 4")),
        ("adr/0004-d.md", CONFLICT),
        ("main.py", "# ADR-0004\n"),
    ]);
    assert_eq!(new_adr(&repo, &["F"]), "adr/0005-f.md");
    assert_eq!(column(&repo, "number"), ["1", "5"]);
    assert_eq!(repo.faults("adr"), [""; 0]);
    repo.run(&["adr", "status", "4", "accepted"]).exits(2).says("which `exclude` leaves out");
}

#[test]
fn a_record_without_a_number_is_not_lost_for_being_unreadable() {
    let repo = Repo::new(&[("archdoc.yaml", ""), ("adr/a.md", &nygard("A", "Accepted")), ("adr/d.md", CONFLICT)]);
    assert_eq!(repo.faults("adr"), ["adr-unreadable adr/d.md:1"]);
}
