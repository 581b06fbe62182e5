//! Changes to the code and to the decisions.

use serde_json::json;

use super::{assert_quiet, diff, items, json, shop, write_go};

#[test]
fn a_change_within_the_architecture_prints_nothing() {
    let repo = shop("");
    write_go(&repo, "app/order/refund.go", &["shop/domain/cart", "fmt"]);
    write_go(&repo, "domain/cart/cart_test.go", &["shop/cmd/shop", "example.org/assert"]);
    assert_quiet(diff(&repo, &[])).says("2 files touched");
    assert_eq!(json(&repo)["changed"], false);
}

#[test]
fn new_edges_have_a_place_and_name_what_they_break() {
    let repo = shop("");
    write_go(&repo, "domain/cart/cart.go", &["fmt", "shop/adapters/store"]);
    write_go(&repo, "adapters/mail/mail.go", &["example.org/smtp"]);
    write_go(&repo, "app/order/order.go", &["example.org/sql"]);
    assert_eq!(
        items(&repo),
        [
            "New: `domain` → `adapters` at `domain/cart/cart.go:3`, which **breaks** `domain`",
            "Vanished: `app` → `domain`",
            "New: `example.org/smtp` in ring `adapters` at `adapters/mail/mail.go:2`",
            "First use in ring `app`: `example.org/sql` at `app/order/order.go:2`",
            "Added: `adapters/mail` in ring `adapters`",
            "`domain/cart` → `adapters/store` at `domain/cart/cart.go:3`, which **breaks** `domain`",
            "`app/order` → `domain/cart`",
        ]
    );
    let edge = json!({"from": "domain", "to": "adapters", "path": "domain/cart/cart.go", "line": 3, "breaks": "domain", "excused": false});
    assert_eq!(json(&repo)["ring_edges"]["added"], json!([edge]));
}

#[test]
fn a_move_takes_its_edges_exceptions_and_baseline_along() {
    let repo = shop("exceptions: {rule: app, from: app/order, to: cmd, reason: Old.}\n");
    repo.write("archdoc.baseline", "rules\tdomain\tdomain/cart/cart.go\tapp/order\n");
    repo.commit();
    repo.git(&["mv", "app/order", "app/purchase"]);
    repo.replace("adapters/store/store.go", "app/order", "app/purchase");
    repo.replace("archdoc.yaml", "app/order", "app/purchase");
    repo.replace("archdoc.baseline", "app/order", "app/purchase");
    assert_eq!(items(&repo), ["Moved: `app/order` → `app/purchase`"]);
}

#[test]
fn packages_that_move_with_their_folder_are_one_item() {
    let repo = shop("");
    (0..20).for_each(|index| write_go(&repo, &format!("app/old/p{index}/same.go"), &["shop/domain/cart"]));
    repo.commit();
    repo.git(&["mv", "app/old", "app/new"]);
    assert_eq!(items(&repo), ["Moved: 20 packages from `app/old` to `app/new`"]);
}

#[test]
fn an_unrelated_package_is_no_move() {
    let repo = shop("");
    let licence = "// Copyright.\n// Licensed under these terms.\n// See the licence.\npackage main\n";
    repo.write("cmd/a/main.go", format!("{licence}func main() {{ one() }}\n"));
    repo.commit();
    repo.remove("cmd/a/main.go");
    repo.write("cmd/b/main.go", format!("{licence}func main() {{ other() }}\n"));
    assert_eq!(items(&repo), ["Added: `cmd/b` in ring `cmd`", "Removed: `cmd/a`"]);
}

#[test]
fn an_unreadable_file_is_named_and_its_edges_have_not_vanished() {
    let repo = shop("");
    repo.write("app/order/order.go", "package p\nimport (\n<<<<<<< ours\n");
    let said = items(&repo);
    assert!(said.len() == 1 && said[0].starts_with("`app/order/order.go:") && said[0].contains(", now: "), "{said:?}");
    repo.commit();
    assert_quiet(diff(&repo, &[])).says("warning: app/order/order.go:");
    write_go(&repo, "app/order/order.go", &[]);
    assert!(items(&repo)[0].contains("in the old revision"));
}

fn record(title: &str, status: &str, more: &str) -> String {
    format!("---\nstatus: {status}\n{more}---\n# {title}\n\n## Decision\n\nSo.\n")
}

#[test]
fn records_are_added_changed_renamed_and_removed() {
    let repo = shop("");
    for (number, title) in [(1, "One"), (2, "Two"), (3, "Three"), (4, "Four")] {
        repo.write(&format!("adr/000{number}-x.md"), record(title, "accepted", ""));
    }
    repo.commit();
    repo.write("adr/0001-x.md", record("One", "accepted", "") + "More.\n");
    repo.write("adr/0002-x.md", record("Two", "deprecated", ""));
    repo.remove("adr/0003-x.md");
    repo.git(&["mv", "adr/0004-x.md", "adr/0006-x.md"]);
    repo.write("adr/0005-x.md", record("Ask @team", "proposed", ""));
    assert_eq!(
        items(&repo),
        [
            "Status accepted → **deprecated**: ADR 2, \"Two\" (`adr/0002-x.md`)",
            "Added: ADR 5, \"Ask @&#8203;team\" (`adr/0005-x.md`), status proposed",
            "**Removed**: ADR 3, \"Three\" (`adr/0003-x.md`), status accepted",
            "Changed: ADR 1, \"One\" (`adr/0001-x.md`), status accepted",
            "Changed: ADR 6, \"Four\" (`adr/0006-x.md`), status accepted, was `adr/0004-x.md`",
        ]
    );
}

#[test]
fn accepted_records_govern_by_their_list_and_by_citation() {
    let repo = shop("rules:\n  - {name: pure, in: domain, must_not_import: 'ext:io', adr: 2}\n");
    repo.replace("archdoc.yaml", "paths: app}", "paths: app, adr: 3}");
    repo.write("adr/0001-x.md", record("Schema", "accepted", "governs: [db]\n"));
    repo.write("adr/0002-x.md", record("Pure", "accepted", ""));
    repo.write("adr/0003-x.md", record("Untouched", "accepted", ""));
    repo.write("adr/0004-x.md", record("Not yet", "proposed", "governs: [db]\n"));
    repo.commit();
    repo.write("db/1.sql", "select 1;\n");
    write_go(&repo, "domain/cart/cart.go", &["fmt"]);
    assert_quiet(diff(&repo, &[])).says("2 accepted decisions");
    diff(&repo, &["--governing"]).says("ADR 2, \"Pure\" (`adr/0002-x.md`): `domain/cart/cart.go`");
    let governing = json!([
        {"file": "adr/0001-x.md", "number": 1, "title": "Schema", "through": ["governs"], "files": ["db/1.sql"]},
        {"file": "adr/0002-x.md", "number": 2, "title": "Pure", "through": ["pure"], "files": ["domain/cart/cart.go"]},
    ]);
    assert_eq!(json(&repo)["governing_adrs"], governing);
}

#[test]
fn a_huge_change_fits_a_comment() {
    let repo = shop("");
    for index in 0..600 {
        let name = format!("{}{index}", "long".repeat(10));
        write_go(&repo, &format!("app/{name}/p.go"), &["shop/domain/cart", &format!("example.org/{name}")]);
    }
    let text = diff(&repo, &[]).exits(0).says("<details>").says("did not fit").stdout;
    assert!(text.len() < 65_536);
    assert_eq!(json(&repo)["packages"]["added"].as_array().unwrap().len(), 600);
}
