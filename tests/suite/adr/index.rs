//! The index region and `adr graph`.

use super::nygard;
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
