//! The ring gate, on Rust code.

use crate::support::Repo;

const RINGS: &str = "\
rings:
  - name: domain
    paths: src/domain
    holds: The model
    external: std
  - name: application
    paths: src/application
  - name: adapters
    paths: src/adapters
  - name: main
    paths: src/lib.rs
";

/// A small crate in four rings, with its pages generated.
pub fn shop() -> Repo {
    let repo = Repo::new(&[
        ("archdoc.yaml", RINGS),
        ("Cargo.toml", "[package]\nname = \"shop\"\nedition = \"2021\"\n[dependencies]\nserde = \"1\"\n"),
        ("src/lib.rs", "//! The shop.\npub mod adapters;\npub mod application;\npub mod domain;\n"),
        ("src/domain/mod.rs", "//! A cart and its lines. More.\npub struct Cart;\npub struct Money;\n"),
        ("src/application/mod.rs", "use crate::domain::Cart;\npub struct Checkout(Cart);\n"),
        ("src/adapters/mod.rs", "pub use crate::domain::Money;\npub struct Store;\n"),
    ]);
    repo.ok(&["generate"]);
    repo
}

#[test]
fn a_green_run_says_what_it_examined() {
    shop().run(&["check"]).exits(0).says("4 files").says("4 rings (domain, application, adapters, main)");
}

#[test]
fn an_outward_import_fails_at_its_source_line_until_it_is_removed() {
    let repo = shop();
    repo.replace("src/domain/mod.rs", "pub struct Cart;", "use crate::adapters::Store;\npub struct Cart;");
    repo.run(&["check"])
        .exits(1)
        .says("ring `domain` must not import ring `adapters`")
        .says("--> src/domain/mod.rs:2:")
        .says("2 | use crate::adapters::Store;")
        .says("Imports no other ring");
    repo.ok(&["generate"]);
    assert!(repo.read("docs/architecture.md").contains("| Broken |"));
    repo.run(&["check"]).exits(1);
    repo.replace("src/domain/mod.rs", "use crate::adapters::Store;\n", "");
    repo.ok(&["generate"]);
    repo.ok(&["check"]);
}

#[test]
fn naming_an_outer_module_breaks_the_ring_though_it_only_re_exports() {
    let repo = shop();
    repo.write("src/application/mod.rs", "pub fn price() -> crate::adapters::Money { loop {} }\n");
    let findings = repo.findings("rules");
    assert_eq!((findings.len(), &findings[0]["target"]), (1, &"src/adapters/mod.rs".into()));
}

#[test]
fn outside_packages_are_held_to_the_list() {
    let repo = shop();
    repo.write(
        "src/domain/mod.rs",
        "use std::fmt;\nuse serde::{Deserialize, Serialize};\npub struct Cart;\npub struct Money;\n",
    );
    assert_eq!(repo.faults("rules"), ["external-violation src/domain/mod.rs:2"]);
    repo.replace("archdoc.yaml", "external: std", "external: [std, serde]");
    repo.ok(&["check", "--only", "rules"]);
}

#[test]
fn a_renamed_ring_folder_fails_until_the_config_follows() {
    let repo = shop();
    std::fs::rename(repo.path().join("src/adapters"), repo.path().join("src/adaptors")).unwrap();
    repo.replace("src/lib.rs", "adapters", "adaptors");
    assert_eq!(repo.faults("rules"), ["no-ring src/adaptors/mod.rs:1", "empty-selector archdoc.yaml:9"]);
    repo.run(&["check"]).exits(1).says("did you mean `src/adaptors`?");
    repo.replace("archdoc.yaml", "src/adapters", "src/adaptors");
    repo.ok(&["generate"]);
    repo.ok(&["check"]);
}

#[test]
fn only_an_optional_ring_may_be_empty() {
    let repo = shop();
    repo.write("archdoc.yaml", format!("{RINGS}  - {{name: desktop, paths: docs}}\n"));
    assert_eq!(repo.faults("rules"), ["empty-selector archdoc.yaml:12"]);
    repo.write("archdoc.yaml", format!("{RINGS}  - {{name: desktop, paths: src/desktop, optional: true}}\n"));
    repo.ok(&["check", "--only", "rules"]);
}

#[test]
fn an_unreadable_file_fails_and_stops_every_write_until_it_is_excluded() {
    let repo = shop();
    repo.write("src/application/mod.rs", "fn broken() {\n");
    let before = repo.snapshot();
    assert!(repo.faults("rules")[0].starts_with("unreadable-file src/application/mod.rs"));
    assert!(repo.faults("pages")[0].starts_with("unreadable-file"));
    for command in ["generate", "baseline", "graph"] {
        repo.run(&[command]).exits(1).says("src/application/mod.rs");
    }
    assert_eq!(repo.snapshot(), before);
    repo.write(
        "archdoc.yaml",
        format!(
            "exclude: src/application/mod.rs\n{}",
            RINGS.replace("src/application\n", "src/application\n    optional: true\n")
        ),
    );
    repo.ok(&["check", "--only", "rules"]);
}

#[test]
fn the_most_specific_path_wins_and_a_tie_is_reported() {
    let config = "rings:\n  - {name: ports, paths: 'app/**/*_ports.py'}\n  - {name: app, paths: app}\n";
    let repo = Repo::new(&[
        ("archdoc.yaml", config),
        ("app/a_ports.py", "import app.b\n"),
        ("app/b.py", "import app.a_ports\n"),
    ]);
    assert_eq!(repo.faults("rules"), ["ring-violation app/a_ports.py:1"]);
    repo.write(
        "archdoc.yaml",
        "rings:\n  - {name: a, paths: ['app/a_*.py', app/b.py]}\n  - {name: b, paths: 'app/*ts.py'}\n",
    );
    assert!(repo.faults("rules").contains(&"two-rings app/a_ports.py:1".to_owned()));
}

#[test]
fn test_code_is_free_until_production_code_imports_it() {
    let config = "tests: core/fakes.py\nrings:\n  - {name: core, paths: core}\n  - {name: db, paths: db}\n";
    let repo =
        Repo::new(&[("archdoc.yaml", config), ("core/a.py", ""), ("core/fakes.py", "import db.b\n"), ("db/b.py", "")]);
    repo.ok(&["check", "--only", "rules"]);
    repo.write("core/a.py", "import core.fakes\n");
    assert_eq!(repo.faults("rules"), ["ring-violation core/fakes.py:1"]);
}

#[test]
fn an_ignored_file_is_judged_by_the_path_that_its_import_names() {
    let config = "rings:\n  - {name: core, paths: core}\n  - {name: db, paths: db}\n";
    let repo = Repo::new(&[
        ("archdoc.yaml", config),
        (".gitignore", "db/gen\n"),
        ("core/a.ts", "import '../db/gen/client';\n"),
        ("db/b.ts", ""),
    ]);
    assert_eq!(repo.faults("rules"), ["ring-violation core/a.ts:1"]);
    repo.write("core/a.ts", "import 'db/b';\n");
    assert_eq!(repo.faults("rules"), ["unresolved-import core/a.ts:1", "ring-violation core/a.ts:1"]);
    repo.write("core/a.ts", "import './gone';\n");
    assert_eq!(repo.faults("rules"), ["unresolved-import core/a.ts:1"]);
    repo.ok(&["check", "--only", "rules"]);
}
