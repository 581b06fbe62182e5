//! `archdoc wiki`.

use crate::support::{Repo, Run};

const RECORD: &str = "adr/0002-use-tables.md";

fn project() -> Repo {
    Repo::new(&[
        (
            "archdoc.yaml",
            "repository: https://me:s3cret@example.org/acme/shop\nrings: [{name: core, paths: core, adr: 2}]\n",
        ),
        ("core/a.py", "\"\"\"The core.\"\"\"\n"),
        ("adr/0001-use-files.md", "# 1. Use <script>\n\n## Status\n\nSuperseded by [2](0002-use-tables.md#status)\n"),
        (
            RECORD,
            "---\nstatus: accepted\n---\n# Use tables\n\n![Plan](img/plan.png) [Code](../core/a.py#L1) [Env](../.env)\n",
        ),
        ("adr/img/plan.png", "plan"),
        ("docs/a/b.md", "# One\n\n[Other](../a-b.md)\n"),
        ("docs/a-b.md", "# Two\n\n<a href=\"a/b.md\">Other</a>\n"),
        ("docs/home.md", "# Not the home page\n"),
        (".env", "s3cret"),
    ])
}

fn export(repo: &Repo, wiki: &Repo, flags: &[&str]) -> Run {
    repo.run(&[&["wiki", wiki.path().to_str().unwrap()], flags].concat())
}

#[test]
fn a_sidebar_that_ends_inside_a_code_block_is_left_alone() {
    let repo = Repo::new(&[("archdoc.yaml", ""), (".gitignore", "wiki\n"), ("wiki/_Sidebar.md", "```\n")]);
    repo.run(&["wiki", "wiki"]).exits(2).says("_Sidebar.md ends inside a code block");
    assert_eq!(repo.read("wiki/_Sidebar.md"), "```\n");
}

#[test]
fn pages_are_flat_and_link_to_each_other_and_to_the_source() {
    let (repo, wiki) = (project(), Repo::new(&[]));
    export(&repo, &wiki, &[]).exits(0);
    let files: Vec<String> = wiki.snapshot().into_keys().collect();
    let pages = "A-b-2 A-b ADR-0001-use-files ADR-0002-use-tables Architecture Decisions Home-2 Home _Sidebar";
    let pages = pages.split(' ').map(|page| format!("{page}.md"));
    let wanted =
        [".archdoc-wiki".to_owned()].into_iter().chain(pages).chain(["archdoc-files/adr/img/plan.png".to_owned()]);
    assert_eq!(files, wanted.collect::<Vec<_>>());
    for (page, part) in [
        ("A-b-2.md", "[Other](A-b)"),
        ("A-b.md", "<a href=\"A-b-2\">"),
        (
            "ADR-0001-use-files.md",
            "# 1. Use \\<script\\>\n\n> **Superseded** by [ADR 2: Use tables](ADR-0002-use-tables).",
        ),
        ("ADR-0001-use-files.md", "[2](ADR-0002-use-tables#status)"),
        ("ADR-0002-use-tables.md", "# Use tables\n\n**status:** accepted\n"),
        (
            "ADR-0002-use-tables.md",
            "![Plan](archdoc-files/adr/img/plan.png) [Code](https://example.org/acme/shop/blob/HEAD/core/a.py#L1)",
        ),
        ("Architecture.md", "[`core`](https://example.org/acme/shop/tree/HEAD/core)"),
        ("Architecture.md", "```mermaid"),
        ("Decisions.md", "[Use tables](ADR-0002-use-tables)"),
        ("_Sidebar.md", "- [Decisions](Decisions)\n  - [ADR 1: Use \\<script\\> (superseded)](ADR-0001-use-files)\n"),
    ] {
        assert!(wiki.read(page).contains(part), "no {part:?} in\n{}", wiki.read(page));
    }
    assert!(wiki.snapshot().values().all(|bytes| !String::from_utf8_lossy(bytes).contains("s3cret")));
}

#[test]
fn without_a_repository_source_is_a_plain_path() {
    let (repo, wiki) = (project(), Repo::new(&[]));
    repo.write("archdoc.yaml", "");
    export(&repo, &wiki, &[]).exits(0);
    assert!(wiki.read("ADR-0002-use-tables.md").contains("<span>Code</span> (`core/a.py`)"));
}

#[test]
fn peoples_pages_and_their_sidebar_stay() {
    let sidebar = "\u{feff}[Team](Team)\r\n";
    let (repo, wiki) = (project(), Repo::new(&[("Home.md", "Welcome"), ("Team.md", "Us"), ("_Sidebar.md", sidebar)]));
    export(&repo, &wiki, &[]).exits(0);
    wiki.write("_Sidebar.md", wiki.read("_Sidebar.md") + "Below\r\n");
    repo.remove(RECORD);
    export(&repo, &wiki, &[]).exits(0).says("ADR-0002-use-tables.md");
    assert!(!wiki.exists("ADR-0002-use-tables.md") && !wiki.exists("archdoc-files"));
    assert_eq!((wiki.read("Home.md"), wiki.read("Team.md")), ("Welcome".to_owned(), "Us".to_owned()));
    let now = wiki.read("_Sidebar.md");
    assert!(
        now.starts_with(sidebar) && now.ends_with("<!-- archdoc:end -->\r\nBelow\r\n") && !now.contains("tables"),
        "{now}"
    );
}

#[test]
fn a_page_of_the_same_name_stops_the_export() {
    for name in ["Architecture.md", "old/architecture.md"] {
        let (repo, wiki) = (project(), Repo::new(&[(name, "Ours")]));
        export(&repo, &wiki, &[]).exits(2).says("rename or remove it");
        assert_eq!(wiki.snapshot().into_iter().collect::<Vec<_>>(), [(name.to_owned(), b"Ours".to_vec())]);
    }
}

#[test]
fn the_list_cannot_reach_outside_the_wiki_or_into_git() {
    let outer =
        Repo::new(&[("keep.md", "x"), ("wiki/.git/config", "x"), ("wiki/.archdoc-wiki", "../keep.md\n.git/config\n")]);
    project().ok(&["wiki", outer.path().join("wiki").to_str().unwrap()]);
    assert!(outer.exists("keep.md") && outer.exists("wiki/.git/config"));
}

#[test]
fn the_projects_own_folders_are_no_wiki() {
    let repo = project();
    let before = repo.snapshot();
    for folder in [".", "docs", "docs/wiki", "adr"] {
        repo.run(&["wiki", folder]).exits(2).says("overlaps the project's own docs");
    }
    assert_eq!(repo.snapshot(), before);
}

#[test]
fn check_fails_with_a_diff_and_writes_nothing() {
    let (repo, wiki) = (project(), Repo::new(&[]));
    export(&repo, &wiki, &["--check"]).exits(1).says("+# Use tables");
    assert!(wiki.snapshot().is_empty());
    export(&repo, &wiki, &[]).exits(0);
    wiki.write("Decisions.md", wiki.read("Decisions.md").replace('\n', "\r\n"));
    export(&repo, &wiki, &["--check"]).exits(0).says("up to date");

    repo.replace(RECORD, "# Use tables", "# Use rows");
    repo.write("adr/img/plan.png", [0xff]);
    repo.remove("docs/home.md");
    let before = wiki.snapshot();
    let run =
        export(&repo, &wiki, &["--check"]).exits(1).says("-# Use tables\n+# Use rows").says("-# Not the home page");
    run.says("Binary file archdoc-files/adr/img/plan.png differs").says("Run `archdoc wiki ");
    assert_eq!(wiki.snapshot(), before);
}
