//! `archdoc site` and the mdBook preprocessor.

mod links;
mod preprocessor;
mod safety;

use crate::support::Repo;

const CONFIG: &str = "\
title: Shop
repository: https://me:s3cret@example.org/acme/shop.git
rings:
  - {name: domain, paths: domain, holds: The model., adr: 2}
  - {name: store, paths: store}
  - {name: web, paths: web, may_import: []}
exceptions:
  - {rule: web, from: web, to: store, reason: Goes with the rewrite., until: 2999-01-01}
";
const OLD: &str = "adr/0001-use-files.md";
const NEW: &str = "adr/0002-use-tables.md";

pub fn shop() -> Repo {
    Repo::new(&[
        ("archdoc.yaml", CONFIG),
        ("go.mod", "module example.org/shop\n"),
        ("domain/cart.go", "// Package domain holds the cart.\npackage domain\nimport \"fmt\"\n"),
        ("store/db.go", "package store\nimport (\"example.org/shop/domain\"; \"example.org/sql\")\n"),
        ("web/web.go", "package web\nimport (\"example.org/shop/domain\"\n\"example.org/shop/store\")\n"),
        (
            OLD,
            "# 1. Use files\n\nDate: 2024-01-02\n\n## Status\n\nSuperseded by [2](0002-use-tables.md)\n\n![Plan](img/a%20plan.png)\n",
        ),
        (
            NEW,
            "---\nstatus: accepted\ndeciders: [Storage team]\ngoverns: store\n---\n# Use tables\n\n```mermaid\nsequenceDiagram\n  Shop->>Table: insert\n```\n",
        ),
        ("adr/img/a plan.png", "plan"),
        (
            "docs/guides/deploy.md",
            "# Deploying\n\nSee [why][], [the code](../../store/db.go#L2) and [all](/adr/).\n\n[why]: ../../adr/0002-use-tables.md#use-tables\n",
        ),
    ])
}

/// The part of a built page between its `main` tags, without the stylesheet.
fn main_of(repo: &Repo, page: &str) -> String {
    let html = repo.read(&format!("book/{page}"));
    let main = html.split_once("<main>").unwrap().1.split_once("</main>").unwrap().0;
    main.split_once("</style>").unwrap().1.to_owned()
}

#[track_caller]
fn assert_holds(text: &str, wanted: &[&str]) {
    for part in wanted {
        assert!(text.contains(part), "no {part:?} in\n{text}");
    }
}

#[test]
fn records_have_a_badge_their_links_their_images_and_their_diagrams() {
    let repo = shop();
    assert_eq!(repo.ok(&["site"]).trim().replace('\\', "/"), "book/index.html");
    let old = main_of(&repo, "adr/0001-use-files.html");
    let caution = "<strong>Superseded</strong> by <a href=\"0002-use-tables.html\">ADR 2: Use tables</a>";
    assert_holds(old.split("<h2").next().unwrap(), &[caution, "archdoc-badge warn\">Superseded", "2024-01-02"]);
    assert_holds(&old, &["src=\"../files/adr/img/a%20plan.png\""]);
    assert_eq!(repo.read("book/files/adr/img/a plan.png"), "plan");

    let new = main_of(&repo, "adr/0002-use-tables.html");
    let supersedes = "<strong>Supersedes</strong> <a href=\"0001-use-files.html\">";
    assert_holds(
        &new,
        &["archdoc-badge good\">Accepted", supersedes, "Storage team", "<svg", "../packages/store.html"],
    );
    assert!(!new.contains("status:") && !new.contains("sequenceDiagram\n"));
    assert_holds(&main_of(&repo, "decision-graph.html"), &["xlink:href=\"adr/0001-use-files.html\"", "supersedes"]);
    assert_holds(&repo.read("book/toc.html"), &["ADR 1: Use files (superseded)", "Deploying"]);
    assert_eq!(links::dead(&repo, "book"), [""; 0]);
}

#[test]
fn rings_and_packages_have_pages_and_faults_stand_out() {
    let repo = shop();
    repo.ok(&["site"]);
    assert_holds(&main_of(&repo, "index.html"), &["xlink:href=\"rings/domain.html\"", "href=\"packages/store.html\""]);
    let source = "https://example.org/acme/shop/blob/HEAD/store/db.go";
    let store = ["href=\"domain.html\"", "href=\"web.html\"", "example.org/sql", "ADR 2: Use tables", source];
    assert_holds(&main_of(&repo, "packages/store.html"), &store);
    assert_holds(
        &main_of(&repo, "rings/domain.html"),
        &["The model.", "holds the cart", "ADR 2: Use tables", "<code>fmt"],
    );
    let cells = [
        "class=\"bad\" title=\"web → domain: 1 import, violation\">1<",
        "class=\"warn\" title=\"web → store: 1 import, exception\">1<",
        "class=\"few\" title=\"store → domain: 1 import\">1<",
    ];
    assert_holds(&main_of(&repo, "dependencies.html"), &cells);
    assert_holds(
        &main_of(&repo, "exceptions.html"),
        &["Goes with the rewrite.", "2999-01-01", "web/web.go#L3", "web/web.go:2"],
    );
    let guide =
        ["href=\"../adr/0002-use-tables.html#use-tables\">why</a>,", "store/db.go#L2", "href=\"../adr/index.html\""];
    assert_holds(&main_of(&repo, "guides/deploy.html"), &guide);
    assert!(!repo.exists("docs/architecture.md"), "the site writes no page of the project");
}

#[test]
fn a_stale_page_is_published_as_it_should_be() {
    let repo = shop();
    repo.ok(&["generate"]);
    repo.replace("archdoc.yaml", "The model.", "The newer model.");
    repo.ok(&["site"]);
    assert_holds(&main_of(&repo, "architecture.html"), &["The newer model."]);
}

#[test]
fn a_log_alone_opens_on_its_index() {
    let repo = Repo::new(&[
        ("archdoc.yaml", ""),
        ("doc/adr/0001-a.md", "# 1. A\n\nStatus: Accepted\n\n[Code](../../run.sh)\n"),
        ("run.sh", ""),
    ]);
    repo.ok(&["site"]);
    assert_holds(&main_of(&repo, "index.html"), &["href=\"adr/0001-a.html\"", "archdoc-badge good"]);
    assert_holds(&main_of(&repo, "adr/0001-a.html"), &["<span>Code</span> (<code>run.sh</code>)"]);
    assert_eq!(links::dead(&repo, "book"), [""; 0]);
    Repo::new(&[("archdoc.yaml", "")]).run(&["site"]).exits(2).says("nothing to publish");
}

#[test]
fn a_diagram_that_cannot_be_drawn_shows_its_source() {
    let repo = shop();
    repo.write("docs/a.md", "# A\n\n```mermaid\nflowchart LR\n  a --> [\n```\n\n> 1. In a list\n>\n>    ```mermaid\n>    graph TD\n>      x --> y\n>    ```\n>    after\n");
    repo.run(&["site"]).exits(0).says("warning: docs/a.md:3: this diagram is shown as its source");
    let page = main_of(&repo, "a.html");
    assert_holds(&page, &["a --&gt; ["]);
    assert_holds(page.split_once("<li>").unwrap().1.split_once("</li>").unwrap().0, &["<svg", "after"]);
}

#[test]
fn the_way_a_file_is_saved_and_the_thread_count_change_nothing() {
    let (clean, other) = (shop(), shop());
    for file in [OLD, NEW, "docs/guides/deploy.md"] {
        other.write(file, format!("\u{feff}{}", other.read(file).replace('\n', "\r\n")));
    }
    clean.ok(&["site"]);
    crate::support::Run::of(other.command(&["site"]).env("RAYON_NUM_THREADS", "1")).exits(0);
    let built =
        |repo: &Repo| repo.snapshot().into_iter().filter(|(file, _)| file.starts_with("book/")).collect::<Vec<_>>();
    assert!(built(&clean) == built(&other));
}

#[test]
fn the_teams_summary_leads_and_names_never_collide() {
    let repo = shop();
    repo.write("docs/SUMMARY.md", "- [First](guides/deploy.md)\n- [Log](../adr/README.md)\n- [Gone](gone.md)\n");
    for file in ["print.md", "dependencies.md", "it's #1.md", "adr/README.md", "adr/index.md"] {
        repo.write(&format!("docs/{file}"), format!("# Own {}\n", file.len()));
    }
    repo.write("archdoc.yaml", format!("{CONFIG}adr: {{dir: adr}}\n"));
    repo.run(&["site"]).exits(0).says("docs/gone.md: left out");
    let sidebar = repo.read("book/toc.html");
    let places =
        ["First", "Log", "ADR 1", "Gone", "Own 15", "Dependency matrix"].map(|name| sidebar.find(name).unwrap());
    assert!(places.is_sorted() && sidebar.matches("ADR 1").count() == 1, "{sidebar}");
    assert_holds(&main_of(&repo, "dependencies.html"), &["Own 15"]);
    assert!(!repo.exists("docs/gone.md") && !repo.exists("adr/README.html"));
    assert_eq!(links::dead(&repo, "book"), [""; 0]);
}

#[test]
fn a_large_project_gets_small_diagrams_and_a_matrix_of_folders() {
    let repo = Repo::new(&[("archdoc.yaml", ""), ("go.mod", "module m\n")]);
    for index in 0..40 {
        let import = if index > 0 { "import \"m/g0/p0\"" } else { "" };
        repo.write(&format!("g{}/p{index}/a.go", index % 2), format!("package p\n{import}\n"));
    }
    repo.ok(&["site"]);
    let page = main_of(&repo, "packages/g0/p0.html");
    assert_eq!((page.matches("xlink:href").count(), page.matches("<tr>").count()), (8, 40));
    assert_holds(&main_of(&repo, "dependencies.html"), &["Between folders", "g1 → g0: 20 imports"]);
}

#[test]
fn anchors_are_found_in_any_letter_case_and_a_readme_leads() {
    let repo = shop();
    repo.write("docs/SUMMARY.md", "- [Deploy](guides/deploy.md)\n");
    let links = "[a](#Über-Us) [b](#Kept) [c](guides/deploy.md#DEPLOYING)";
    repo.write("docs/README.md", format!("# Über us\n\n<a id=\"Kept\"></a> {links}\n"));
    repo.ok(&["site"]);
    assert_holds(&main_of(&repo, "index.html"), &["\"#%C3%BCber-us\"", "\"#Kept\"", "deploy.html#deploying"]);
    let sidebar = repo.read("book/toc.html");
    assert!(sidebar.find("Über us").unwrap() < sidebar.find("Deploy").unwrap());
    assert_eq!(links::dead(&repo, "book"), [""; 0]);
}
