//! `generate`, and `check` on the pages.

use crate::rings::shop;
use crate::support::Repo;

const PAGE: &str = "docs/architecture.md";

/// `check` is red with this line in its diff, writes nothing, and is green after `generate`.
#[track_caller]
fn assert_stale_until_generated(repo: &Repo, diff_line: &str) {
    let before = repo.snapshot();
    repo.run(&["check"]).exits(1).says(&format!("\n{diff_line}")).says("run `archdoc generate`");
    assert_eq!(repo.snapshot(), before);
    repo.ok(&["generate"]);
    repo.ok(&["check"]);
}

#[test]
fn the_page_tells_rings_packages_and_rules() {
    let page = shop().read(PAGE);
    for text in [
        "  n_application --> n_domain\n",
        "| **domain** [`src/domain`](../src/domain) | The model. | the standard library | anything else | no other ring |\n",
        "| domain, any library | adapters, main | domain |\n",
        "| [`src/domain`](../src/domain) | domain | A cart and its lines. |\n",
        "| [`src/application`](../src/application) | application | `Checkout` |\n",
        "| application | Imports only domain. | Enforced |\n",
    ] {
        assert!(page.contains(text), "{text}\n{page}");
    }
}

#[test]
fn a_new_package_is_a_diff() {
    let repo = shop();
    repo.write("src/domain/tax/mod.rs", "//! Tax rates.\n");
    repo.replace("src/domain/mod.rs", "pub struct Cart;", "mod tax;\npub struct Cart;");
    assert_stale_until_generated(&repo, "+| [`src/domain/tax`](../src/domain/tax) | domain | Tax rates. |");
}

#[test]
fn a_new_allowed_edge_is_a_diff() {
    let repo = shop();
    repo.replace("src/adapters/mod.rs", "pub struct Store;", "pub struct Store(crate::application::Checkout);");
    assert_stale_until_generated(&repo, "+  n_adapters --> n_application");
}

#[test]
fn an_edited_cell_is_a_diff() {
    for (old, new) in [("no other ring |", "adapters |"), ("`Checkout`", "`Invented`"), ("`Checkout`", "")] {
        let repo = shop();
        let page = repo.read(PAGE);
        repo.replace(PAGE, old, new);
        assert_stale_until_generated(&repo, "-| ");
        assert_eq!(repo.read(PAGE), page);
    }
}

#[test]
fn a_new_record_is_a_diff_in_the_index() {
    let repo = shop();
    repo.write("adr/0001-use-sqlite.md", "# 1. Use SQLite\n\nDate: 2024-01-31\n\n## Status\n\nAccepted\n");
    repo.run(&["check"]).says("Use SQLite");
    assert_stale_until_generated(&repo, "+++ b/adr/README.md");
}

#[test]
fn a_lost_marker_fails_and_the_page_is_left_alone() {
    let begin = "<!-- archdoc:begin map -->\n";
    let end = "<!-- archdoc:end -->\n\n<!-- archdoc:begin rules";
    for (without_begin, without_end, code) in
        [(true, false, "broken-region"), (false, true, "broken-region"), (true, true, "missing-region")]
    {
        let repo = shop();
        let page = repo.read(PAGE);
        if without_begin {
            repo.replace(PAGE, begin, "");
        }
        if without_end {
            repo.replace(PAGE, end, "\n<!-- archdoc:begin rules");
        }
        let before = repo.snapshot();
        assert_eq!(repo.findings("pages")[0]["code"], code);
        repo.run(&["generate"]).exits(2).says("marker");
        assert_eq!(repo.snapshot(), before);
        repo.write(PAGE, page);
        repo.ok(&["check"]);
    }
}

#[test]
fn text_between_two_lost_markers_is_not_overwritten() {
    let repo = shop();
    repo.replace(PAGE, "<!-- archdoc:end -->\n\n<!-- archdoc:begin rings -->", "Mine.");
    repo.run(&["generate"]).exits(2).says("without its markers");
    assert!(repo.read(PAGE).contains("Mine."));
}

#[test]
fn a_region_on_an_unlisted_page_is_pointed_out() {
    let repo = shop();
    for page in ["docs/other.md", "inner/page.md"] {
        repo.write(page, "<!-- archdoc:begin map -->\nstale\n<!-- archdoc:end -->\n");
    }
    repo.write("inner/archdoc.yaml", "");
    assert_eq!(repo.faults("pages"), ["stray-region docs/other.md:1"]);
}

#[test]
fn a_missing_region_or_page_is_written_again() {
    let repo = shop();
    let page = repo.read(PAGE);
    repo.write(PAGE, page.split_once("<!-- archdoc:begin rules").unwrap().0);
    assert_stale_until_generated(&repo, "+<!-- archdoc:begin rules -->");
    assert_eq!(repo.read(PAGE), page);
    repo.remove(PAGE);
    assert_stale_until_generated(&repo, "+# Architecture");
}

#[test]
fn every_byte_outside_the_regions_stays() {
    let repo = shop();
    let (before, after) = (
        "\u{feff}Mine  \r\n\r\n```\r\n<!-- archdoc:end -->\r\n```\r\n<!-- archdoc:begin map -->\r\n",
        "<!-- archdoc:end -->\r\n\tlast",
    );
    repo.write("archdoc.yaml", format!("pages: {{{PAGE}: map}}\n"));
    repo.write(PAGE, format!("{before}old\r\n{after}"));
    repo.ok(&["generate"]);
    let page = repo.read(PAGE);
    assert!(page.starts_with(before) && page.ends_with(after) && page.contains("`src/domain`"));
    assert_eq!(page.matches('\n').count(), page.matches("\r\n").count());
}

#[test]
fn a_formatted_page_is_current_and_is_left_alone() {
    let repo = shop();
    let formatted =
        repo.read(PAGE).replace("| --- ", "| :------- ").replace(" | ", "    | ").replace("**domain**", "__domain__");
    let formatted = formatted.replace("inside it, never", "inside it,\nnever").replace('\n', "\r\n");
    repo.write(PAGE, &formatted);
    repo.ok(&["check"]);
    repo.ok(&["generate"]);
    assert_eq!(repo.read(PAGE), formatted);
}

#[test]
fn a_change_that_leaves_the_architecture_alone_changes_no_page() {
    let repo = shop();
    repo.write(
        "src/application/mod.rs",
        "mod audit;\npub struct Application;\nuse crate::domain::{Cart, Money};\npub struct Checkout;\n",
    );
    repo.write("src/application/audit.rs", "pub struct Audit(crate::domain::Cart);\n");
    repo.ok(&["check"]);
    repo.replace("src/application/mod.rs", "pub struct Checkout;", "");
    assert_stale_until_generated(
        &repo,
        "+| [`src/application`](../src/application) | application | `Application`, `Audit` |",
    );
}

#[test]
fn the_map_follows_its_settings() {
    let repo = Repo::new(&[
        ("a/b/c/x.py", "import d.y\n"),
        ("d/y.py", ""),
        ("d/README.md", "# D\n\nFrom the README. More.\n"),
    ]);
    repo.write("archdoc.yaml", "map:\n  depth: 2\n  imports: true\n  holds:\n    a/b/: From the config\n");
    repo.ok(&["generate"]);
    assert!(
        repo.read(PAGE)
            .contains("| [`a/b`](../a/b) | From the config. | `d` |\n| [`d`](../d) | From the README. |  |\n")
    );
    repo.replace("archdoc.yaml", "a/b/", "a/c");
    repo.ok(&["generate"]);
    assert_eq!(repo.faults("pages"), ["empty-selector archdoc.yaml:5"]);
}

#[test]
fn a_teams_template_replaces_the_built_in_one() {
    let repo = shop();
    repo.write("archdoc.yaml", format!("templates: t\n{}", repo.read("archdoc.yaml")));
    repo.write("t/rings.md", "{% for ring in rings %}- {{ ring.name }}\r\n{% endfor %}");
    assert_stale_until_generated(&repo, "+- application");
    repo.write("t/rings.md", "\n{{ ringz }}");
    repo.run(&["check"]).exits(2).says("t/rings.md:2");
    repo.remove("t/rings.md");
    repo.write("t/ring.md", "");
    repo.run(&["check"]).exits(2).says("did you mean `rings.md`?");
}

#[test]
fn peoples_text_stays_text() {
    let config = "rings:\n  - name: 'a\"] | <b>'\n    paths: 'x y'\n    holds: \"<script> | {{#include x}}\\n<!-- archdoc:end -->\"\n";
    let repo = Repo::new(&[
        ("archdoc.yaml", config),
        ("x y/__init__.py", "\"\"\"Pipes | and <img src=x onerror=y> and <T>.\"\"\"\n"),
    ]);
    repo.ok(&["generate"]);
    repo.ok(&["check"]);
    let page = repo.read(PAGE);
    assert!(page.contains("\\<script\\> \\| {{\\#include x}} \\<!-- archdoc:end --\\>"), "{page}");
    assert!(
        page.contains("[`x y`](../x%20y)") && page.contains("Pipes \\| and and \\<T\\>.") && !page.contains("<b>"),
        "{page}"
    );
}
