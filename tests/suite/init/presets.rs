//! `init --preset`.

use super::{SHOP, init, rings};
use crate::support::Repo;

#[test]
fn a_preset_follows_the_layout_of_the_language() {
    for (manifest, text, domain) in [
        ("README.md", "", "src/domain"),
        ("go.mod", "module shop\n", "internal/domain"),
        ("Cargo.toml", "[package]\nname = \"shop\"\n", "src/domain"),
        ("package.json", "{}", "src/domain"),
        ("pyproject.toml", "[project]\nname = \"Web-Shop\"\n", "src/web_shop/domain"),
    ] {
        let repo = Repo::new(&[(manifest, text)]);
        init(&repo, &["--preset", "clean"]);
        assert_eq!(rings(&repo)[0], format!("domain: {domain}"));
    }
}

#[test]
fn code_written_later_is_held_to_the_style() {
    let repo = Repo::new(&[("package.json", "{}")]);
    init(&repo, &["--preset", "hexagonal"]);
    repo.write("src/ports/store.ts", "export interface Store {}\n");
    repo.write("src/adapters/sql.ts", "import '../ports/store'\n");
    repo.write("src/main.ts", "import './adapters/sql'\n");
    repo.ok(&["generate"]);
    repo.ok(&["check"]);
    repo.write("src/domain/cart.ts", "import '../adapters/sql'\nimport 'node:fs'\n");
    let broken: Vec<_> = repo.findings("rules").iter().map(|finding| finding["rule"].clone()).collect();
    assert_eq!(broken, ["domain", "domain-is-pure"]);
}

#[test]
fn code_that_is_there_is_fitted_in() {
    let repo = Repo::new(&[("go.mod", "module shop\n"), ("internal/usecases/a.go", "package usecases\n")]);
    repo.write("internal/mail/a.go", "package mail\n");
    repo.write("internal/a.go", "package internal\n");
    repo.write("tools/gen/a.go", "package gen\n");
    init(&repo, &["--preset", "clean"]);
    let rings = rings(&repo);
    assert_eq!([&rings[1], &rings[5]], ["application: internal/usecases", "other: internal/a.go internal/mail tools"]);
}

#[test]
fn an_unknown_preset_names_the_known_ones() {
    Repo::new(&SHOP).run(&["init", "--preset", "onion"]).exits(2).says("clean, hexagonal");
}

#[test]
fn the_layers_go_beside_a_domain_that_is_there() {
    let repo = Repo::new(&[("pyproject.toml", ""), ("domain/__init__.py", "")]);
    init(&repo, &["--preset", "hexagonal"]);
    assert_eq!(rings(&repo)[..2], ["domain: domain", "ports: ports"]);
}
