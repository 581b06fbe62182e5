//! What is there already is kept, and used.

use super::{SHOP, init};
use crate::support::Repo;

const RECORD: &str = "# 1. Use Go\n\nDate: 2020-01-02\n\n## Status\n\nAccepted\n";

#[test]
fn an_architecture_page_gains_the_regions_and_its_dead_links_are_baselined() {
    let repo = Repo::new(&SHOP);
    let own = "\u{feff}# Shop\r\n\r\nSee [the old model](internal/model.go) and [the decisions](adr/README.md).\r\n";
    repo.write("ARCHITECTURE.md", own);
    assert!(init(&repo, &[]).contains("updated ARCHITECTURE.md"));
    let page = repo.read("ARCHITECTURE.md");
    assert!(page.starts_with(own) && page.contains("<!-- archdoc:begin rings -->\r\n"), "{page}");
    assert_eq!(page.matches('\n').count(), page.matches("\r\n").count());
    assert!(!repo.exists("docs/architecture.md"));
    let baseline = repo.read("archdoc.baseline");
    assert!(baseline.lines().count() == 1 && baseline.contains("internal/model.go"), "{baseline}");
}

#[test]
fn a_page_that_cannot_take_regions_is_left_alone() {
    let look_alike = b"# Shop\n\n| Path | Ring | Holds |\n| --- | --- | --- |\n| a | b | c |\n";
    let pages: [&[u8]; 5] = [
        look_alike,
        b"# Caf\xe9\n",
        b"\xff\xfe#\0 \0A\0\n\0",
        b"<!-- archdoc:begin map -->\nNever closed.\n",
        b"```\nNever closed.\n",
    ];
    for own in pages {
        let repo = Repo::new(&SHOP);
        repo.write("docs/architecture.md", own);
        assert!(init(&repo, &[]).contains("Left docs/architecture.md as it is"));
        assert_eq!(repo.snapshot()["docs/architecture.md"], own);
        assert!(repo.read("docs/architecture-map.md").contains("archdoc:begin rings"));
    }
}

#[test]
fn a_log_is_used_with_its_index_and_its_faults_are_baselined() {
    let repo = Repo::new(&SHOP);
    repo.write("doc/decisions/0001-use-go.md", RECORD);
    repo.write("doc/decisions/0001-use-sql.md", RECORD.replace("Go", "SQL"));
    repo.write("doc/decisions/index.md", "# Our decisions\n");
    assert!(init(&repo, &[]).contains("2 decision records in doc/decisions"));
    let index = repo.read("doc/decisions/index.md");
    assert!(index.starts_with("# Our decisions\n") && index.contains("[Use SQL](0001-use-sql.md)"), "{index}");
    assert!(!repo.exists("adr") && repo.read("archdoc.baseline").starts_with("adr\t"));
}

#[test]
fn an_index_with_a_table_like_ours_is_left_alone() {
    let repo = Repo::new(&SHOP);
    let own = "| ADR | Decision | Status | Date |\n| - | - | - | - |\n| 1 | Use Go | Accepted | 2020 |\n";
    repo.write("adr/0001-use-go.md", RECORD);
    repo.write("adr/README.md", own);
    init(&repo, &[]);
    assert_eq!(repo.read("adr/README.md"), own);
    assert!(repo.read("docs/decisions.md").contains("[Use Go](../adr/0001-use-go.md)"));
}

#[test]
fn a_book_and_a_summary_are_kept() {
    for (file, other, is_created) in [("book.toml", "docs/SUMMARY.md", false), ("docs/SUMMARY.md", "book.toml", true)] {
        let repo = Repo::new(&SHOP);
        repo.write(file, "# Ours\n");
        init(&repo, &[]);
        assert_eq!((repo.read(file).as_str(), repo.exists(other)), ("# Ours\n", is_created));
    }
}

#[test]
fn nothing_goes_where_git_would_not_see_it_or_a_file_is_in_the_way() {
    for files in [[(".gitignore", "/docs\n/adr\n"), ("docs/architecture.md", "Built.\n")], [("docs", ""), ("adr", "")]]
    {
        let repo = Repo::new(&[&SHOP[..], &files].concat());
        init(&repo, &[]);
        assert!(repo.exists("ARCHITECTURE.md") && repo.exists("decisions/0001-record-architecture-decisions.md"));
        assert!(files.iter().all(|(file, text)| repo.read(file) == *text));
    }
}

#[test]
fn what_an_earlier_set_up_left_is_taken_over() {
    let repo = Repo::new(&SHOP);
    init(&repo, &[]);
    repo.remove("archdoc.yaml");
    repo.write("archdoc.baseline", "# Ours\nrules\told\ta.go\tb\n");
    repo.replace("docs/architecture.md", "\n\n", "\n\nOur words.\n\n");
    let page = repo.read("docs/architecture.md");
    init(&repo, &[]);
    assert_eq!((repo.read("docs/architecture.md"), repo.read("archdoc.baseline")), (page, "# Ours\n".to_owned()));
}

#[test]
fn a_page_may_link_to_the_baseline_before_there_is_one() {
    for (page, entries) in [("[Debts](archdoc.baseline)\n", 0), ("[Debts](archdoc.baseline), [more](gone.md)\n", 1)] {
        let repo = Repo::new(&SHOP);
        repo.write("ARCHITECTURE.md", page);
        init(&repo, &[]);
        assert_eq!(repo.read("archdoc.baseline").lines().count(), entries);
    }
}

#[test]
fn a_baseline_that_git_would_ignore_is_refused() {
    let repo = Repo::new(&[(".gitignore", "*.baseline\n"), ("ARCHITECTURE.md", "[More](gone.md)\n")]);
    repo.run(&["init"]).exits(2).says("add `!archdoc.baseline` to .gitignore");
    assert!(!repo.exists("archdoc.yaml"));
}

#[test]
fn an_architecture_page_that_is_no_text_is_excluded() {
    let repo = Repo::new(&[("server/ARCHITECTURE.md", "#\0 \0A\0")]);
    assert!(init(&repo, &[]).contains("Excluded as unreadable: server/ARCHITECTURE.md"));
}

#[test]
fn a_record_that_cannot_be_read_is_excluded_by_name() {
    let conflict = "<<<<<<< HEAD\n# A\n=======\n# B\n>>>>>>> theirs\n";
    let repo = Repo::new(&[("adr/0001-a.md", conflict), ("adr/0002-[b].md", conflict), ("main.py", "")]);
    repo.run(&["init"]).exits(0).says("Excluded as unreadable: adr/0001-a.md, adr/0002-[b].md");
    repo.run(&["check"]).exits(0);
    assert!(!repo.read("adr/README.md").contains("HEAD"));
    assert_eq!(repo.ok(&["new-adr", "C"]), "adr/0003-c.md\n");
}
