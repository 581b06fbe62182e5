//! archdoc as a preprocessor, run by mdBook's own driver.

use mdbook_driver::MDBook;

use super::{NEW, assert_holds, links, main_of, shop};
use crate::support::Repo;

/// Builds the book in `folder` as `mdbook build` does, with `command` as the preprocessor.
fn build(repo: &Repo, folder: &str, command: &str) -> anyhow::Result<()> {
    let file = archdoc::model::path::child(folder, "book.toml");
    let mut config: mdbook_driver::config::Config = repo.read(&file).parse()?;
    config.set("preprocessor.archdoc.command", command)?;
    MDBook::load_with_config(repo.path().join(folder), config)?.build()
}

fn archdoc() -> String {
    format!("'{}' mdbook", env!("CARGO_BIN_EXE_archdoc"))
}

fn book_with_archdocs_files() -> Repo {
    let repo = shop();
    repo.ok(&["generate"]);
    for (file, text) in archdoc::render::book_files::book_files("Shop", "docs", "docs/architecture.md") {
        repo.write(&file, text);
    }
    repo
}

#[test]
fn mdbook_gets_the_same_chapters_as_the_site() {
    let repo = book_with_archdocs_files();
    repo.ok(&["site", "--out", "site"]);
    build(&repo, "", &format!("'{}'", env!("CARGO_BIN_EXE_mdbook-archdoc"))).unwrap();
    let sidebar = |folder: &str| {
        let link = regex::Regex::new("<a href=[^>]*>[^<]*").unwrap();
        link.find_iter(&repo.read(&format!("{folder}/toc.html")))
            .map(|link| link.as_str().to_owned())
            .collect::<Vec<_>>()
    };
    assert!(sidebar("book").len() > 12 && sidebar("book") == sidebar("site"));
    assert!(repo.read("site/packages/store.html").contains(&main_of(&repo, "packages/store.html")));
    assert_holds(&main_of(&repo, "adr/0001-use-files.html"), &["src=\"data:image/png;base64,cGxhbg==\""]);
    assert_eq!(links::dead(&repo, "book"), ["404.html: /"]);
    assert_eq!(repo.faults("rules"), ["ring-violation web/web.go:2"], "the built scripts are no source");
}

#[test]
fn own_chapters_keep_their_place_their_html_and_their_includes() {
    let repo = shop();
    repo.write(".env", "s3cret");
    repo.replace(NEW, "Use tables", "Use <script> {{#include ../../.env}}\n\n`{{#include ../../../.env}}`");
    repo.write("manual/book.toml", "[preprocessor.archdoc]\nunlisted-docs = false\n");
    repo.write("manual/src/SUMMARY.md", "[Start](start.md)\n\n- [Use](use/README.md)\n");
    repo.write("manual/src/start.md", "# Start\n\n<video src=\"a.mp4\"></video>\n\n{{#include ../../go.mod}}\n");
    repo.write("manual/src/use/README.md", "# Use\n\n[Why](../../../adr/0002-use-tables.md)\n");
    repo.write("manual/src/draft.md", "# Draft\n");
    build(&repo, "manual", &archdoc()).unwrap();
    assert_holds(&repo.read("manual/book/start.html"), &["<video src=\"a.mp4\">", "module example.org/shop"]);
    assert_holds(&repo.read("manual/book/use/index.html"), &["href=\"../adr/0002-use-tables.html\""]);
    let sidebar = repo.read("manual/book/toc.html");
    assert_holds(&sidebar, &["1.</strong> Use", "2.</strong> Shop architecture", "3.</strong> Decisions"]);
    assert!(!sidebar.contains("Draft"));
    for (file, bytes) in repo.snapshot().iter().filter(|(file, _)| file.starts_with("manual/book/")) {
        let text = String::from_utf8_lossy(bytes);
        assert!(!text.contains("s3cret") && !text.contains("» ADR 2: Use <script>"), "{file}");
    }
}

#[test]
fn a_book_that_would_publish_secrets_is_refused() {
    let repo = book_with_archdocs_files();
    build(&repo, "", &archdoc()).unwrap();
    repo.write("docs/.env", "s3cret");
    assert!(build(&repo, "", &archdoc()).is_err());
    repo.remove("docs/.env");
    repo.replace("book.toml", "src = \"docs\"", "src = \".\"");
    repo.write("SUMMARY.md", "");
    assert!(build(&repo, "", &archdoc()).is_err());
}

#[test]
fn it_answers_for_html_alone_and_refuses_other_input() {
    let repo = shop();
    repo.run(&["mdbook", "supports", "html"]).exits(0);
    repo.run(&["mdbook", "supports", "test"]).exits(1);
    repo.run(&["mdbook"]).exits(2).says("not a book from mdBook 0.5");
}
