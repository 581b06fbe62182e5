//! `adr renumber`.

use super::{column, nygard};
use crate::support::Repo;

#[test]
fn the_newer_of_two_moves_with_its_heading_and_links() {
    let links = "\u{feff}[ADR-0002](../adr/0002-new.md#why), [2. Old](../adr/0002-old.md) and [it][1]\r\n\r\nADR 2\r\n\r\n[1]: /adr/0002-new.md\r\n";
    let repo = Repo::new(&[
        ("archdoc.yaml", "pages: {adr/README.md: decisions}\nrules:\n  - {name: r, must_exist: adr, adr: 2}\n"),
        ("adr/README.md", "See [2](0002-new.md).\n\n<!-- archdoc:begin decisions -->\n<!-- archdoc:end -->\n"),
        ("adr/0001-a.md", &nygard("1. A", "Superseded by [2. New](0002-new.md)")),
        ("adr/0002-old.md", &nygard("ADR 2: Old", "Accepted")),
        ("adr/0002-new.md", &nygard("ADR 2: New", "Accepted\n\nSupersedes [1. A](0001-a.md)").replace("2024", "2025")),
        ("docs/guide.md", links),
        ("main.py", "# adr/0002-old.md\n# ADR-0002\n# 0002-new.md\n"),
    ]);
    let run = repo.run(&["adr", "renumber"]).exits(0);
    assert_eq!(run.stdout, "adr/0002-new.md -> adr/0003-new.md\n");
    let reported: Vec<&str> = run.stderr.lines().skip(1).map(str::trim).collect();
    assert_eq!(reported, ["archdoc.yaml:3", "docs/guide.md:3", "main.py:2", "main.py:3"]);
    assert!(repo.read("adr/0003-new.md").starts_with("# ADR 3: New\n") && !repo.exists("adr/0002-new.md"));
    assert_eq!(repo.read("adr/0001-a.md"), nygard("1. A", "Superseded by [3. New](0003-new.md)"));
    assert_eq!(repo.read("docs/guide.md"), links.replace("0002-new", "0003-new").replace("ADR-0002", "ADR-0003"));
    assert!(repo.read("adr/README.md").starts_with("See [3](0003-new.md)."));
    assert_eq!(repo.faults("adr,pages"), [""; 0]);
    repo.run(&["adr", "renumber"]).exits(0).says("No number is used twice");
}

#[test]
fn a_record_with_a_folder_takes_it_along() {
    let repo = Repo::new(&[
        ("adr/001-a/README.md", "# 1. A\n\n![](x.png)\n"),
        ("adr/001-a/x.png", "png"),
        ("adr/001-b/README.md", "# 1. B\n\n[A](../001-a/)\n"),
    ]);
    repo.run(&["adr", "renumber", "1"]).exits(2).says("ADR 1 may be 001-a/README.md or 001-b/README.md");
    repo.ok(&["adr", "renumber", "001-a", "7"]);
    assert_eq!(column(&repo, "file"), ["adr/001-b/README.md", "adr/007-a/README.md"]);
    assert_eq!([repo.read("adr/007-a/x.png"), repo.read("adr/001-b/README.md")], ["png", "# 1. B\n\n[A](../007-a/)\n"]);
    repo.run(&["adr", "renumber", "7", "1"]).exits(2).says("the number 1 is taken");
}

#[test]
fn its_own_number_mends_a_heading() {
    let repo = Repo::new(&[("adr/0033-a.md", "# 3. A\n")]);
    repo.ok(&["adr", "renumber", "33", "33"]);
    assert_eq!(repo.read("adr/0033-a.md"), "# 33. A\n");
}

#[test]
fn an_address_in_the_default_branch_is_followed() {
    let page = |number: &str| {
        let ours = format!("https://example.org/acme/shop/blob/main/adr/{number}-a.md");
        format!(
            "[ADR-{number}]({ours}#context), <{ours}?plain=1> and {ours}.\n\n\
             [then](https://example.org/acme/shop/blob/v1/adr/0002-a.md), \
             [theirs](https://example.org/acme/other/blob/main/adr/0002-a.md)\n"
        )
    };
    let repo = Repo::new(&[
        ("archdoc.yaml", "repository: https://example.org/acme/shop\nprose: [guide.md]\n"),
        ("adr/0002-a.md", &nygard("2. A", "Accepted")),
        ("guide.md", &page("0002")),
    ]);
    repo.ok(&["adr", "renumber", "2", "3"]);
    assert_eq!(repo.read("guide.md"), page("0003"));
    assert_eq!(repo.faults("prose"), [""; 0]);
}
