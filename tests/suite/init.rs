//! `archdoc init`.

mod existing;
mod presets;
mod rings;

use crate::support::Repo;

const SHOP: [(&str, &str); 5] = [
    ("go.mod", "module example.org/shop\n"),
    ("internal/domain/cart.go", "package domain\n"),
    ("internal/application/buy.go", "package application\nimport _ \"example.org/shop/internal/domain\"\n"),
    ("internal/adapters/sql.go", "package adapters\nimport _ \"example.org/shop/internal/domain\"\n"),
    (
        "cmd/shop/main.go",
        "package main\nimport _ \"example.org/shop/internal/adapters\"\nimport _ \"example.org/shop/internal/application\"\n",
    ),
];

/// Runs `init`, and sees that the gate is green and that `generate` has nothing to add. Returns what `init` printed.
#[track_caller]
fn init(repo: &Repo, arguments: &[&str]) -> String {
    let printed = repo.ok(&[&["init"], arguments].concat());
    repo.ok(&["check"]);
    let written = repo.snapshot();
    repo.ok(&["generate"]);
    assert!(repo.snapshot() == written, "`generate` changed what `init` wrote");
    printed
}

/// Each ring of the config, as `name: path path`.
fn rings(repo: &Repo) -> Vec<String> {
    let config = archdoc::config::Config::parse(&repo.read("archdoc.yaml")).unwrap();
    let paths = |ring: &archdoc::config::Ring| ring.paths.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    config.rings.iter().map(|ring| format!("{}: {}", ring.name, paths(ring))).collect()
}

#[test]
fn the_gate_is_green_and_the_next_outward_import_is_red() {
    let repo = Repo::new(&SHOP);
    let printed = init(&repo, &[]);
    assert!(printed.contains("4 Go files") && printed.ends_with("  archdoc check --format github\n"), "{printed}");
    let created = ["adr/0001-record-architecture-decisions.md", "adr/README.md", "book.toml", "docs/architecture.md"];
    assert!(created.iter().all(|file| repo.exists(file) && printed.contains(file)), "{printed}");
    assert!(!repo.exists("archdoc.baseline"));

    repo.write("internal/domain/leak.go", "package domain\nimport _ \"example.org/shop/internal/adapters\"\n");
    repo.run(&["check"]).exits(1).says("internal/domain/leak.go:2");
}

#[test]
fn an_old_violation_is_baselined_and_a_second_one_fails() {
    let repo = Repo::new(&[
        ("shop/__init__.py", ""),
        ("shop/domain/cart.py", "import shop.adapters.sql\n"),
        ("shop/adapters/sql.py", "import shop.domain.cart\n"),
        ("shop/adapters/web.py", "import shop.domain.cart\n"),
    ]);
    assert!(init(&repo, &[]).contains("excuses 1 forbidden import."));
    assert_eq!(repo.read("archdoc.baseline"), "rules\tdomain\tshop/domain/cart.py\tshop/adapters/sql.py\n");
    assert!(repo.read("docs/architecture.md").contains("(../archdoc.baseline)"));
    repo.write("shop/domain/price.py", "import shop.adapters.sql\n");
    repo.run(&["check"]).exits(1).says("shop/domain/price.py:1");
}

#[test]
fn unreadable_files_and_manifests_are_excluded_by_name() {
    let repo = Repo::new(&SHOP);
    repo.write("internal/domain/broken.go", "package domain\nimport (\n");
    repo.write("{{name}}/bad: #1.py", "from import (\n");
    repo.write("web/package.json", "{");
    repo.write("web/app.js", "import 'left-pad'\n");
    assert!(init(&repo, &[]).contains("Excluded as unreadable"));
    let excluded = r#"exclude: [internal/domain/broken.go, web/package.json, "??name??/bad: #1.py"]"#;
    assert!(repo.read("archdoc.yaml").contains(excluded), "{}", repo.read("archdoc.yaml"));
}

#[test]
fn an_empty_folder_is_green() {
    let repo = Repo::new(&[]);
    assert!(init(&repo, &[]).contains("no rings yet"));
}

#[test]
fn a_second_run_changes_nothing() {
    let repo = Repo::new(&SHOP);
    init(&repo, &[]);
    repo.replace("archdoc.yaml", "name: cmd", "name: programs");
    let before = repo.snapshot();
    repo.run(&["init"]).exits(0).says("nothing was written");
    repo.run(&["init", "--preset", "clean"]).exits(2).says("not overwritten");
    assert!(repo.snapshot() == before);
}

#[test]
fn a_set_up_that_cannot_be_finished_leaves_nothing() {
    for (file, text, cause) in
        [("archdoc.baseline", "nonsense\n", "archdoc.baseline:1"), ("archdoc.yml", "", "rename it")]
    {
        let repo = Repo::new(&SHOP);
        repo.write(file, text);
        let before = repo.snapshot();
        repo.run(&["init"]).exits(2).says(cause).says("nothing was written");
        assert!(repo.snapshot() == before);
    }
}

#[test]
fn the_repository_comes_from_the_remote_without_its_credentials() {
    let repo = Repo::new(&SHOP);
    repo.write("web/main.ts", "");
    repo.commit();
    repo.git(&["remote", "add", "fork", "git@example.org:other/fork.git"]);
    repo.git(&["remote", "add", "origin", "https://user:secret@example.org/acme/shop.git"]);
    init(&repo, &[]);
    assert!(repo.read("archdoc.yaml").contains("\ntitle: shop\nrepository: https://example.org/acme/shop\n"));

    repo.run(&["-C", "web", "init"]).exits(0).says("covers this folder too").says("archdoc -C web check");
    assert!(repo.read("web/archdoc.yaml").contains("repository: https://example.org/acme/shop/tree/HEAD/web\n"));
    repo.ok(&["-C", "web", "check"]);
}

#[test]
fn without_a_remote_a_manifest_gives_title_and_repository() {
    let repo = Repo::new(&[("package.json", r#"{"name": "@acme/a: #b", "repository": "github:acme/shop"}"#)]);
    init(&repo, &[]);
    assert!(repo.read("archdoc.yaml").contains("\ntitle: \"@acme/a: #b\"\nrepository: https://github.com/acme/shop\n"));
}
