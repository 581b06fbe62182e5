//! What a site never publishes, runs or removes.

use super::{NEW, assert_holds, links, main_of, shop};
use crate::support::Repo;

const HOSTILE: &str = "<script>alert(1)</script> a|b \"] {{#include ../.env}} <img src=x onerror=alert(2)> {onclick=x}";

#[track_caller]
fn assert_unpublished(repo: &Repo, secret: &str) {
    for (file, bytes) in repo.snapshot().iter().filter(|(file, _)| file.starts_with("book/")) {
        assert!(!String::from_utf8_lossy(bytes).contains(secret), "{file} holds {secret}");
    }
}

#[test]
fn only_docs_and_what_they_refer_to_are_published() {
    let repo = shop();
    for file in [
        ".env",
        "docs/.env",
        "docs/.private/a.md",
        "docs/unlinked.txt",
        "docs/ignored.md",
        "docs/ignored.png",
        "keys.json",
    ] {
        repo.write(file, "s3cret");
    }
    repo.write(".gitignore", "ignored.*\n");
    repo.write("web/key.go", "package web\nconst key = \"s3cret\"\n");
    repo.write("docs/part.md", "Included part.\n");
    repo.write("docs/terms.pdf", "terms");
    let targets = ["../.env", ".env", "../web/key.go", "../keys.json", "../.git/config", "ignored.png"];
    let uses: String = targets.map(|file| format!("[a]({file}) ![b]({file})\n\n{{{{#include {file}}}}}\n\n")).concat();
    repo.write(
        "docs/a.md",
        format!("# A\n\n{uses}{{{{#include part.md}}}}\n\n[Terms](terms.pdf)\n\n<!-- s3cret -->\n"),
    );
    repo.commit();
    repo.git(&["remote", "add", "origin", "https://me:s3cret@example.org/acme/shop.git"]);
    repo.run(&["site"]).exits(0).says("`../.env` is not included");
    assert_unpublished(&repo, "s3cret");
    assert_holds(&main_of(&repo, "a.html"), &["Included part.", "{{#include ../.env}}", "files/docs/terms.pdf"]);
    assert!(!repo.exists("book/part.html"));
    assert_eq!(links::dead(&repo, "book"), [""; 0]);
}

#[cfg(unix)]
#[test]
fn a_link_publishes_nothing_that_its_target_could_not() {
    let (repo, outside) = (shop(), Repo::new(&[("a.md", "s3cret"), ("a.png", "s3cret")]));
    repo.write(".env", "s3cret");
    let link =
        |target: std::path::PathBuf, name: &str| std::os::unix::fs::symlink(target, repo.path().join(name)).unwrap();
    link(outside.path().join("a.md"), "docs/out.md");
    link(outside.path().join("a.png"), "docs/out.png");
    link(outside.path().into(), "docs/folder");
    for name in ["docs/env.md", "docs/env.png", "docs/env.txt", "adr/0003-env.md"] {
        link("../.env".into(), name);
    }
    let far = outside.path().join("a.md");
    let includes = format!("{{{{#include env.txt}}}}\n{{{{#include out.md}}}}\n{{{{#include {}}}}}\n", far.display());
    repo.write("docs/a.md", format!("![](out.png) ![](env.png) ![](folder/a.png) [t](env.txt)\n\n{includes}"));
    repo.write("docs/SUMMARY.md", format!("- [A](a.md)\n- [Env](../.env)\n- [Far]({})\n", far.display()));
    repo.run(&["site"]).exits(0).says("docs/env.md: left out").says("lies outside the project");
    assert_unpublished(&repo, "s3cret");
    assert_eq!(links::dead(&repo, "book"), [""; 0]);
}

#[test]
fn titles_and_doc_comments_stay_text() {
    let repo = shop();
    repo.write(".env", "s3cret");
    repo.replace(NEW, "Use tables", HOSTILE);
    repo.write(
        "docs/a.md",
        format!("# {HOSTILE}\n\nA Vec<T></p> [x](javascript:alert(3)) <img src=</p>x onerror=alert(5)>\n\n<script>\nalert(4)\n</script>\n"),
    );
    repo.write(
        "store/doc.go",
        "// Package store has <script>alert(1)</script> a|b \"] {{#include x}} too.\npackage store\n",
    );
    repo.replace("archdoc.yaml", "title: Shop", "title: <script>alert(1)</script>");
    repo.ok(&["site"]);
    for markup in
        ["<script>alert", "<script>\nalert", "<img src=x", "onerror=\"", "onclick=\"", "href=\"javascript", "s3cret"]
    {
        for (file, bytes) in repo.snapshot().iter().filter(|(file, _)| file.ends_with(".html")) {
            assert!(!String::from_utf8_lossy(bytes).contains(markup), "{file} holds {markup}");
        }
    }
    for page in ["a.html", "adr/0002-use-tables.html", "adr/index.html", "packages/store.html", "architecture.html"] {
        assert_holds(&main_of(&repo, page), &["&lt;script&gt;alert(1)&lt;/script&gt; a|b \"] {{#include "]);
    }
    assert_holds(&main_of(&repo, "a.html"), &["A Vec&lt;T&gt;", "{onclick=x}"]);
    assert_holds(&main_of(&repo, "decision-graph.html"), &["<svg", "&lt;script&gt;"]);
}

#[test]
fn nothing_is_loaded_from_another_host() {
    let repo = shop();
    let page = "![Plan](https://example.org/a.png) [![CI](//example.org/b.svg)](https://example.org/ci)\n\n\
        <img src=\"https://example.org/c.png\">\n\n<iframe src=\"https://example.org\"></iframe>\n\n\
        ```mermaid\ngraph TD\n  a[\"<img src='https://example.org/d.png'>\"]\n```\n\n```rust\nfn main() {}\n```\n";
    repo.write("docs/a.md", page);
    repo.run(&["site"]).exits(0).says("it would load an image");
    let page = main_of(&repo, "a.html");
    assert_holds(
        &page,
        &["<a href=\"https://example.org/a.png\">Plan</a>", "<a href=\"https://example.org/ci\"><span>CI"],
    );
    assert!(!page.contains("playground"));
    assert_eq!(links::dead(&repo, "book"), [""; 0]);
}

#[test]
fn a_book_toml_runs_nothing_and_names_no_file() {
    let repo = shop();
    repo.write(".env", "s3cret");
    repo.write("SUMMARY.md", "- [Deploy](docs/guides/deploy.md)\n");
    let config = "[book]\ntitle = \"Handbook\"\nsrc = \".\"\n[build]\nbuild-dir = \"web\"\n\
        [preprocessor.x]\ncommand = \"git init ran\"\n[output.y]\ncommand = \"git init ran\"\n\
        [output.html]\nadditional-css = [\".env\"]\ndefault-theme = \"ayu\"\nmathjax-support = true\n\
        git-repository-url = \"https://me:s3cret@example.org/a/b\"\nredirect = { \"/../moved.html\" = \"x\" }\n";
    repo.write("book.toml", config);
    let before = repo.snapshot();
    repo.run(&["site"]).exits(0).says("`preprocessor.x` and `output.y`");
    let mut after = repo.snapshot();
    after.retain(|file, _| !file.starts_with("book/"));
    assert!(before == after && !repo.exists("ran"));
    assert_unpublished(&repo, "s3cret");
    assert_holds(&repo.read("book/index.html"), &["Deploy - Handbook", "class=\"ayu"]);
    assert_eq!(links::dead(&repo, "book"), [""; 0]);

    repo.write("book.toml", "[book]\nsrc = \"..\"\n");
    repo.run(&["site"]).exits(2).says("`src` lies outside the project");
    repo.write("book.toml", "[book]\ntitel = 1\n");
    repo.run(&["site"]).exits(2).says("book.toml").says("line 2");
}

#[test]
fn only_what_archdoc_wrote_is_removed_and_none_of_it_is_source() {
    let repo = shop();
    repo.write("book/thesis.txt", "mine");
    for out in ["book", ".", "docs"] {
        repo.run(&["site", "--out", out]).exits(2).says("archdoc did not make");
    }
    assert_eq!(repo.read("book/thesis.txt"), "mine");

    let findings = repo.faults("rules");
    repo.ok(&["site", "--out", "docs/public"]);
    repo.write("docs/public/CNAME", "mine");
    repo.remove("docs/guides/deploy.md");
    repo.ok(&["site", "--out", "docs/public"]);
    assert!(repo.exists("docs/public/CNAME") && !repo.exists("docs/public/guides"));
    repo.commit();
    assert_eq!(repo.faults("rules"), findings);
}

#[test]
fn includes_that_loop_or_multiply_end() {
    let repo = shop();
    repo.write("docs/a.md", "# A\n\n{{#include a.md}}\n\n{{#include 0.txt}}\n");
    for level in 0..9 {
        repo.write(&format!("docs/{level}.txt"), format!("{{{{#include {}.txt}}}}\n", level + 1).repeat(20));
    }
    repo.write("docs/9.txt", "x");
    repo.run(&["site"]).exits(0).says("`a.md` is not included");
    assert_holds(&main_of(&repo, "a.html"), &["{{#include a.md}}"]);
}

#[test]
fn no_mix_of_markdown_and_html_gets_a_script_through_or_stops_the_build() {
    use proptest::prelude::*;
    use proptest::strategy::ValueTree;
    const PIECES: &str = "\n§\n\n§ §    §`§```\n§```mermaid\ngraph TD\nx\n```\n§# §- §> §|§\n|-|\n§[§]§[]§](§)§![§<§>§\\§*§{§}§---\n§=\n§é§[r]§\n[r]: gone.md\n§\
        a.md§gone.png§//example.org/a.png§javascript:x§<script>§</script>§<div>§</div>§</p>§</li>§</td>§<b>§<a href=§<img src=§<img src=x onerror=x>§\"§<!--§-->§[^n]§[^n]: §&lt;";
    let page = prop::collection::vec(prop::sample::select(PIECES.split('§').collect::<Vec<_>>()), 0..30);
    let (repo, mut runner) = (Repo::new(&[("archdoc.yaml", "")]), proptest::test_runner::TestRunner::deterministic());
    let pages: Vec<String> = (0..150).map(|_| page.new_tree(&mut runner).unwrap().current().concat()).collect();
    pages.iter().enumerate().for_each(|(index, text)| repo.write(&format!("docs/{index}.md"), text));
    repo.ok(&["site"]);
    let live = regex::Regex::new(r#"<script|<img[^>]* (onerror|src)=|href="(javascript|gone)"#).unwrap();
    for (index, text) in pages.iter().enumerate() {
        let html = main_of(&repo, &format!("{index}.html"));
        assert!(!live.is_match(&html), "{text:?} gives\n{html}");
    }
}
