//! Each kind of rule fires, stays quiet, and fails when its selector matches nothing.

use crate::support::Repo;

const EMPTY: [&str; 1] = ["empty-selector archdoc.yaml:2"];
const QUIET: [&str; 0] = [];

/// `ui` imports `app/orders`, which imports `db` through `lib`.
fn project() -> Repo {
    Repo::new(&[
        ("ui/page.ts", "import { order } from '../app/orders/order';\n"),
        ("app/orders/order.ts", "import { query } from '../../lib/query';\nexport const order = query; // fetch(\n"),
        ("app/users/user.ts", "import type { Row } from '../../db/row';\nexport const user = fetch('/');\n"),
        ("app/users/user.test.ts", "import '../orders/order';\n"),
        ("app/index.ts", "export * from './orders/order';\n"),
        ("lib/query.ts", "import '../db/row';\nimport 'node:fs';\nexport const query = 1;\n"),
        ("db/row.ts", "export type Row = {};\n"),
    ])
}

fn faults(repo: &Repo, rule: &str) -> Vec<String> {
    repo.write("archdoc.yaml", format!("rules:\n  - {{name: r, {rule}}}\n"));
    repo.faults("rules")
}

#[test]
fn must_not_import() {
    let repo = project();
    assert_eq!(faults(&repo, "in: app, must_not_import: db"), ["forbidden-import app/users/user.ts:1"]);
    assert_eq!(faults(&repo, "must_not_import: 'ext:io'"), ["forbidden-import lib/query.ts:2"]);
    assert_eq!(faults(&repo, "in: app, must_not_import: db, type_only: allow"), QUIET);
    assert_eq!(faults(&repo, "in: app, must_not_import: [ui, 'ext:unused']"), QUIET);
    assert_eq!(faults(&repo, "must_not_import: [ui, app]"), ["forbidden-import ui/page.ts:1"]);
    assert_eq!(faults(&repo, "in: ap, must_not_import: db"), EMPTY);
    assert_eq!(faults(&repo, "in: app, must_not_import: [ui, database]"), EMPTY);
}

#[test]
fn a_selector_that_only_seems_to_match_fails() {
    let repo = project();
    repo.write("old/README.md", "Moved.\n");
    repo.write(".gitignore", "generated/\n");
    for rule in [
        "in: '{ui,ap}', must_not_import: db",
        "in: ui, must_not_import: '{bd,lib}'",
        "in: ui, must_not_import: old",
        "in: ui, independent: 'app/*'",
    ] {
        assert_eq!(faults(&repo, rule), EMPTY, "{rule}");
    }
    assert_eq!(faults(&repo, "in: 'ui/*.{ts,tsx}', must_not_import: ['{db,lib}', generated]"), QUIET);
}

#[test]
fn an_own_package_is_no_outside_one() {
    let repo = Repo::new(&[
        ("js/package.json", "{\"name\": \"@acme/db\"}"),
        ("js/src/index.ts", ""),
        ("rs/Cargo.toml", "[package]\nname = \"shop-db\"\n"),
        ("rs/src/lib.rs", ""),
        ("go/go.mod", "module example.org/s\n"),
        ("go/u/u.go", "package u\n"),
        ("src/shop/infra/__init__.py", ""),
    ]);
    for name in ["@acme/db", "shop_db", "example.org/s/u", "shop.infra"] {
        assert_eq!(faults(&repo, &format!("must_not_import: 'ext:{name}'")), EMPTY, "{name}");
    }
    assert_eq!(faults(&repo, "must_not_import: ['ext:infra', 'ext:*', 'ext:example.org/other']"), QUIET);
}

#[test]
fn a_transitive_rule_shows_the_chain() {
    let repo = project();
    assert_eq!(faults(&repo, "in: ui, must_not_import: db"), QUIET);
    assert_eq!(faults(&repo, "in: ui, must_not_import: db, transitive: true"), ["forbidden-chain ui/page.ts:1"]);
    repo.run(&["check", "--only", "rules"])
        .says("-> app/orders/order.ts:1")
        .says("-> lib/query.ts:1")
        .says("-> db/row.ts");
}

#[test]
fn test_code_counts_only_on_request() {
    let repo = project();
    let rule = "in: app/users, must_not_import: app/orders";
    assert_eq!(faults(&repo, rule), QUIET);
    assert_eq!(faults(&repo, &format!("{rule}, tests: true")), ["forbidden-import app/users/user.test.ts:1"]);
    assert_eq!(faults(&repo, "in: '**/*.test.ts', must_not_import: db"), EMPTY);
}

#[test]
fn a_target_warns_and_says_when_it_is_met() {
    let repo = project();
    faults(&repo, "in: app, must_not_import: db, target: true");
    repo.ok(&["generate"]);
    repo.run(&["check"]).exits(0).says("warning[forbidden-import]");
    assert!(repo.read("docs/architecture.md").contains("| Target, not enforced |"));
    repo.write("app/users/user.ts", "export const user = 1;\n");
    repo.ok(&["generate"]);
    assert!(repo.read("docs/architecture.md").contains("| Target, already met"));
}

#[test]
fn may_only_import() {
    let repo = project();
    assert_eq!(faults(&repo, "in: lib, may_only_import: db"), ["unlisted-import lib/query.ts:2"]);
    assert_eq!(faults(&repo, "in: lib, may_only_import: [db, 'ext:std']"), QUIET);
    assert_eq!(faults(&repo, "in: app, may_only_import: [lib, db]"), QUIET);
    assert_eq!(faults(&repo, "in: db, may_only_import: nowhere"), EMPTY);
}

#[test]
fn imported_only_by() {
    let repo = project();
    assert_eq!(faults(&repo, "in: db, imported_only_by: lib"), ["guarded-import app/users/user.ts:1"]);
    assert_eq!(faults(&repo, "in: 'ext:fs', imported_only_by: db"), ["guarded-import lib/query.ts:2"]);
    assert_eq!(faults(&repo, "in: db, imported_only_by: [lib, app]"), QUIET);
    assert_eq!(faults(&repo, "in: nowhere, imported_only_by: lib"), EMPTY);
    assert_eq!(faults(&repo, "in: ui, imported_only_by: nowhere"), EMPTY);
}

#[test]
fn a_rust_facade_satisfies_imported_only_by() {
    let repo = Repo::new(&[
        ("Cargo.toml", "[package]\nname = \"a\"\nedition = \"2021\"\n"),
        ("src/lib.rs", "mod api;\nmod inner;\nmod user;\n"),
        ("src/api.rs", "pub use crate::inner::Thing;\n"),
        ("src/inner.rs", "pub struct Thing;\n"),
        ("src/user.rs", "use crate::api::Thing;\n"),
    ]);
    assert_eq!(faults(&repo, "in: src/inner, imported_only_by: src/api"), QUIET);
    repo.write("src/user.rs", "use crate::inner::Thing;\n");
    assert_eq!(repo.faults("rules"), ["guarded-import src/user.rs:1"]);
}

#[test]
fn independent() {
    let repo = project();
    assert_eq!(faults(&repo, "independent: 'app/*'"), QUIET);
    assert_eq!(faults(&repo, "independent: [ui, db]"), QUIET);
    assert_eq!(faults(&repo, "independent: [ui, db], transitive: true"), ["forbidden-chain ui/page.ts:1"]);
    assert_eq!(faults(&repo, "independent: 'apps/*'"), EMPTY);
    assert_eq!(faults(&repo, "independent: app"), EMPTY);
    repo.write("app/users/user.ts", "import '../orders/order';\n");
    assert_eq!(faults(&repo, "independent: 'app/*'"), ["not-independent app/users/user.ts:1"]);
}

#[test]
fn acyclic_gives_one_finding_for_each_group() {
    let repo = project();
    assert_eq!(faults(&repo, "acyclic: files"), QUIET);
    assert_eq!(faults(&repo, "in: nowhere, acyclic: files"), EMPTY);
    repo.write("db/row.ts", "import('../app/orders/order');\nrequire('../ui/page');\n");
    assert_eq!(faults(&repo, "acyclic: files"), ["cycle app/orders/order.ts:1"]);
    let finding = &repo.findings("rules")[0];
    assert_eq!(
        finding["members"],
        serde_json::json!(["app/orders/order.ts", "db/row.ts", "lib/query.ts", "ui/page.ts"])
    );
    assert!(
        finding["notes"][0].as_str().unwrap().ends_with("-> lib/query.ts:1\n-> db/row.ts:1\n-> app/orders/order.ts")
    );
    assert_eq!(faults(&repo, "in: app/users, acyclic: files"), QUIET);
    assert_eq!(faults(&repo, "in: lib, acyclic: files"), ["cycle lib/query.ts:1"]);
}

#[test]
fn folders_can_form_a_cycle_where_files_do_not() {
    let repo = project();
    repo.write("db/other.ts", "import type { query } from '../lib/query';\n");
    assert_eq!(faults(&repo, "acyclic: files"), QUIET);
    assert_eq!(faults(&repo, "acyclic: folders"), ["cycle db/other.ts:1"]);
    assert_eq!(faults(&repo, "acyclic: folders, type_only: allow"), QUIET);
}

#[test]
fn in_go_the_unit_is_the_package() {
    let repo = Repo::new(&[
        ("go.mod", "module m\n"),
        ("a/one.go", "package a\nimport \"m/b\"\n"),
        ("b/one.go", "package b\n"),
        ("b/two.go", "package b\nimport \"os\"\n"),
        ("b/b_test.go", "package b_test\nimport \"m/a\"\n"),
    ]);
    assert_eq!(faults(&repo, "acyclic: files, tests: true"), QUIET);
    assert_eq!(faults(&repo, "in: a, must_not_import: 'b/*'"), ["forbidden-import a/one.go:2"]);
    assert_eq!(faults(&repo, "in: a, must_not_import: 'ext:io', transitive: true"), ["forbidden-chain a/one.go:2"]);
    repo.write("b/two.go", "package b\nimport \"m/a\"\n");
    faults(&repo, "acyclic: files");
    assert_eq!(repo.findings("rules")[0]["members"], serde_json::json!(["a", "b"]));
}

#[test]
fn must_exist_and_must_not_exist() {
    let repo = project();
    assert_eq!(faults(&repo, "must_exist: [db, 'app/*/order.ts'], must_not_exist: [legacy, '**/*.js']"), QUIET);
    assert_eq!(faults(&repo, "must_exist: db/schema.sql"), ["missing-path archdoc.yaml:2"]);
    assert_eq!(faults(&repo, "must_exist: '{db,gone}'"), ["missing-path archdoc.yaml:2"]);
    assert_eq!(faults(&repo, "must_not_exist: lib"), ["retired-path lib/query.ts:1"]);
}

#[test]
fn text_rules_pass_over_comments() {
    let repo = project();
    assert_eq!(faults(&repo, r"in: app, must_not_contain: '\bfetch\('"), ["forbidden-text app/users/user.ts:2"]);
    assert_eq!(faults(&repo, r"in: app/orders, must_not_contain: '\bfetch\('"), QUIET);
    assert_eq!(faults(&repo, "in: 'app/*/*', must_contain: fetch"), ["missing-text app/orders/order.ts:1"]);
    assert_eq!(faults(&repo, "in: app, must_contain: '^export'"), QUIET);
    assert_eq!(faults(&repo, "in: nowhere, must_contain: x"), EMPTY);
    assert_eq!(faults(&repo, "in: nowhere, must_not_contain: x"), EMPTY);
    repo.write("db/schema.sql", "\nDROP TABLE x;\n");
    assert_eq!(faults(&repo, "in: 'db/*.sql', must_not_contain: DROP"), ["forbidden-text db/schema.sql:2"]);
}

#[test]
fn documented_in() {
    let repo = Repo::new(&[
        ("go.mod", "module m\n"),
        ("cmd/add.go", "package cmd\n"),
        ("cmd/add_test.go", "package cmd\n"),
        ("cmd/list_all.go", "package cmd\n"),
        ("docs/commands.md", "### shop address\n\n<!-- ### shop add -->\n\n### `shop list-all`\n"),
    ]);
    let rule = "each: 'cmd/{verb}.go', documented_in: docs/commands.md, as: '### shop {verb}'";
    assert_eq!(faults(&repo, rule), ["undocumented cmd/add.go:1"]);
    repo.replace("docs/commands.md", "address", "add");
    assert_eq!(faults(&repo, rule), QUIET);
    assert_eq!(faults(&repo, &rule.replace("cmd/", "commands/")), EMPTY);
    assert_eq!(faults(&repo, &rule.replace("docs/", "doc/")), EMPTY);
}

#[test]
fn a_rule_names_its_decision_and_fails_when_that_is_dead() {
    let repo = project();
    repo.write("adr/0002-keep-sql-out.md", "# 2. Keep SQL out\n\n## Status\n\nAccepted\n");
    faults(&repo, "in: app, must_not_import: db, because: Tests need no database., adr: 2");
    repo.run(&["check", "--only", "rules"])
        .says("Tests need no database.")
        .says("Keep SQL out")
        .says("adr/0002-keep-sql-out.md");
    repo.replace("adr/0002-keep-sql-out.md", "Accepted", "Rejected");
    assert_eq!(repo.faults("rules"), ["dead-decision archdoc.yaml:2", "forbidden-import app/users/user.ts:1"]);
    repo.replace("adr/0002-keep-sql-out.md", "Rejected", "Accepted");
    repo.write(
        "adr/0003-allow-sql.md",
        "# 3. Allow SQL\n\n## Status\n\nAccepted\n\nSupersedes [2](0002-keep-sql-out.md)\n",
    );
    assert_eq!(faults(&repo, "acyclic: files, adr: 2"), ["dead-decision archdoc.yaml:2"]);
    assert_eq!(faults(&repo, "acyclic: files, adr: 9"), ["dead-decision archdoc.yaml:2"]);
}
