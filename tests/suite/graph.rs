//! `graph`, and one graph for all languages.

use crate::support::Repo;

fn four_languages() -> Repo {
    Repo::new(&[
        ("archdoc.yaml", "rings:\n  - {name: inner, paths: '*/inner'}\n  - {name: outer, paths: .}\n"),
        (".gitignore", "dist/\n"),
        ("rs/Cargo.toml", "[package]\nname = \"a\"\nedition = \"2021\"\n[lib]\npath = \"lib.rs\"\n"),
        ("rs/lib.rs", "mod inner;\npub use inner::A;\n"),
        ("rs/inner/mod.rs", "//! Rust's core.\npub struct A(std::fs::File);\n"),
        ("go/go.mod", "module m\n"),
        ("go/main.go", "package main\nimport \"m/inner\"\n"),
        ("go/inner/a.go", "// Package inner is Go's core.\npackage inner\n"),
        ("ts/package.json", "{\"dependencies\": {\"left-pad\": \"1\"}}"),
        ("ts/main.ts", "import type { A } from './inner/a';\nimport 'left-pad';\n"),
        ("ts/main.test.ts", "import './main';\n"),
        ("ts/inner/a.ts", "export interface A {}\n"),
        ("py/pyproject.toml", "[project]\nname = \"a\"\n"),
        ("py/main.py", "import inner\n"),
        ("py/inner/__init__.py", "\"\"\"Python's core.\"\"\"\n"),
    ])
}

#[test]
fn each_level_is_sorted_and_unique() {
    let repo = four_languages();
    let files = "go/main.go\tgo/inner\npy/main.py\tpy/inner/__init__.py\nrs/lib.rs\trs/inner/mod.rs\nts/main.ts\tts/inner/a.ts\n";
    assert_eq!(repo.ok(&["graph"]), files);
    assert_eq!(repo.ok(&["graph", "--level", "package"]), "go\tgo/inner\npy\tpy/inner\nrs\trs/inner\nts\tts/inner\n");
    assert_eq!(
        repo.ok(&["graph", "--level", "ring", "--external"]),
        "inner\text:std::fs\nouter\text:left-pad\nouter\tinner\n"
    );
    assert!(repo.ok(&["graph", "--tests"]).contains("ts/main.test.ts\tts/main.ts\n"));
}

#[test]
fn each_format_has_the_edges() {
    let repo = four_languages();
    let edges = repo.run(&["graph", "--format", "json"]).json()["edges"].clone();
    assert_eq!(
        edges[3],
        serde_json::json!({ "from": "ts/main.ts", "to": "ts/inner/a.ts", "test_only": false, "type_only": true })
    );
    assert!(repo.ok(&["graph", "--level", "ring", "--format", "dot"]).contains("\"outer\" -> \"inner\";"));
    assert!(repo.ok(&["graph", "--level", "ring", "--format", "mermaid"]).contains("n_outer --> n_inner"));
}

#[test]
fn what_is_installed_or_built_changes_no_page() {
    let repo = four_languages();
    repo.ok(&["generate"]);
    let page = repo.read("docs/architecture.md");
    for holds in ["Rust's core.", "Package inner is Go's core.", "Python's core.", "| `A` |"] {
        assert!(page.contains(holds), "{holds}\n{page}");
    }
    let graph = repo.ok(&["graph", "--external"]);
    for (path, text) in [
        ("ts/node_modules/left-pad/package.json", "{\"name\": \"left-pad\"}"),
        ("ts/node_modules/left-pad/index.js", "require('../../main');"),
        ("ts/dist/main.js", "require('../inner/a');"),
        ("py/env/pyvenv.cfg", ""),
        ("py/env/lib/site-packages/inner/__init__.py", "import main"),
        ("rs/target/CACHEDIR.TAG", ""),
        ("rs/target/debug/build/out.rs", "pub struct Out;"),
        ("go/vendor/x/x.go", "package x"),
    ] {
        repo.write(path, text);
    }
    repo.remove("docs/architecture.md");
    repo.ok(&["generate"]);
    assert_eq!((repo.read("docs/architecture.md"), repo.ok(&["graph", "--external"])), (page, graph));
}
