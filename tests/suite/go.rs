//! Go's imports, through the binary.

use crate::support::{self, Repo};

const SHOP: (&str, &str) = ("go.mod", "module example.com/shop\n");

/// A file that imports each of `paths`, from line 2 on.
fn importing(paths: &[&str]) -> String {
    paths.iter().fold("package p\n".to_owned(), |text, path| text + &format!("import _ \"{path}\"\n"))
}

fn edges(repo: &Repo) -> String {
    repo.ok(&["graph", "--external"])
}

#[test]
fn import_cases_are_exact() {
    support::assert_import_cases("go");
}

#[test]
fn a_replacement_counts_for_the_required_version_and_inside_the_project() {
    let manifest = "module shop\nrequire (\n a.org/a v1.0.0\n a.org/b v2.0.0\n a.org/c v1.0.0\n)\n\
        replace (\n a.org/a v1.0.0 => ./forks/a\n a.org/b v1.0.0 => ./forks/b\n a.org/c => ../c\n)\n";
    let repo = Repo::new(&[
        ("go.mod", manifest),
        ("main.go", &importing(&["a.org/a", "a.org/b/x", "a.org/c"])),
        ("forks/a/go.mod", "module a.org/a\n"),
        ("forks/a/a.go", "package a\n"),
        ("forks/b/go.mod", "module a.org/b\n"),
        ("forks/b/x/x.go", "package x\n"),
    ]);
    assert_eq!(edges(&repo), "main.go\text:a.org/b\nmain.go\text:a.org/c\nmain.go\tforks/a\n");
}

#[test]
fn a_workspace_member_wins_over_its_released_version() {
    let repo = Repo::new(&[
        ("api/go.mod", "module a.org/api\nrequire a.org/kit v1.0.0\n"),
        ("api/api.go", &importing(&["a.org/kit"])),
        ("kit/go.mod", "module a.org/kit\n"),
        ("kit/kit.go", "package kit\n"),
    ]);
    assert_eq!(edges(&repo), "api/api.go\text:a.org/kit\n");
    repo.write("go.work", "use ./api\nuse ./kit\n");
    assert_eq!(edges(&repo), "api/api.go\tkit\n");
    // Neither required nor in a workspace: go.work is often not committed.
    repo.remove("go.work");
    repo.write("api/go.mod", "module a.org/api\n");
    assert_eq!(edges(&repo), "api/api.go\tkit\n");
}

#[test]
fn an_import_that_looks_internal_and_is_not_there_is_reported() {
    let repo = Repo::new(&[SHOP, ("a.go", &importing(&["example.com/shop/gone", "shop/cart", "encoding/json/v2"]))]);
    let run = repo.run(&["graph"]).exits(0).says("a.go:2").says("`gone`").says("a.go:3").says("`shop/cart`");
    assert!(!run.stderr.contains("a.go:4"), "{run:?}");
}

#[test]
fn only_modules_that_reach_outside_are_io() {
    let pure = ["fmt", "net/url", "io", "database/sql/driver", "github.com/a/os"];
    let repo = Repo::new(&[
        SHOP,
        ("archdoc.yaml", "rules: [{name: pure, must_not_import: 'ext:io'}]"),
        ("pure.go", &importing(&pure)),
        ("io.go", &importing(&["os/exec", "net/http", "database/sql"])),
    ]);
    let paths: Vec<_> = repo.findings("rules").iter().map(|finding| finding["path"].clone()).collect();
    assert_eq!(paths, ["io.go"; 3]);
}

#[test]
fn files_that_no_build_includes_need_no_ring() {
    let repo = Repo::new(&[
        ("go.mod", "module shop\nignore ./web/static\nignore scratch\n"),
        ("archdoc.yaml", "rings: [{name: core, paths: core}]"),
        ("core/core.go", "package core\n"),
        ("gen.go", "//go:build ignore\n\n{{ template }}"),
        ("empty.go", ""),
        ("web/static/a.go", "broken"),
        ("a/scratch/b/a.go", "broken"),
    ]);
    assert_eq!(repo.faults("rules"), [""; 0]);
}

#[test]
fn a_broken_header_is_an_error_and_a_broken_body_is_not() {
    let repo = Repo::new(&[SHOP, ("a.go", "package a\nimport \"os\"\nfunc {")]);
    assert_eq!(edges(&repo), "a.go\text:os\n");
    for (text, cause) in [
        ("package a\nimport (\n<<<<<<< HEAD\n\"os\"\n)", "merge-conflict"),
        ("package a\nimport \"os\"\n<<<<<<< HEAD\n", "merge-conflict"),
        ("package a\nimport (\n\"os\n)", "never closed"),
        ("package a\nimport (\n\"os\"", "expected an import path"),
        (&importing(&["os", &"a/".repeat(100_000)]), "longer than"),
    ] {
        repo.write("a.go", text);
        repo.run(&["graph"]).exits(1).says("a.go:3").says(cause);
    }
}

#[test]
fn a_broken_manifest_is_an_error_where_production_code_needs_it() {
    let repo = Repo::new(&[SHOP, ("a.go", "package a\n"), ("testdata/go.mod", "module (\n"), ("testdata/a.go", "")]);
    repo.run(&["graph"]).exits(0);
    repo.write("go.work", "use (\n.\n");
    repo.run(&["graph"]).exits(1).says("go.work:1");
    repo.write("go.mod", "module shop\n<<<<<<< HEAD\n");
    repo.run(&["graph"]).exits(1).says("go.mod:2").says("merge-conflict");
}

#[test]
fn without_a_module_own_packages_are_not_passed_off_as_third_party() {
    let repo = Repo::new(&[("a.go", &importing(&["fmt", "a.org/shop/cart"]))]);
    repo.run(&["graph"]).exits(0);
    repo.write("cart/cart.go", "package cart\n");
    repo.run(&["graph"]).exits(1).says("a.go:3").says("go.mod");
}

#[test]
fn deep_nesting_in_the_body_is_never_looked_at() {
    let repo = Repo::new(&[SHOP, ("a.go", &format!("{}var a = {}", importing(&["os"]), "(".repeat(1_000_000)))]);
    assert_eq!(edges(&repo), "a.go\text:os\n");
}

#[test]
fn the_page_takes_the_package_comment_from_doc_go() {
    let repo = Repo::new(&[
        SHOP,
        ("archdoc.yaml", "title: Shop"),
        ("cart/a.go", "// Package cart is wrong.\npackage cart\n"),
        ("cart/doc.go", "// Copyright 2020\n\n// Holds the lines.\npackage cart\n"),
        ("tax/a.go", "// This file rounds.\npackage tax\n"),
        ("tax/b.go", "// Package tax adds tax.\npackage tax\n"),
    ]);
    repo.ok(&["generate"]);
    let page = repo.read("docs/architecture.md");
    assert!(page.contains("Holds the lines.") && page.contains("dds tax."), "{page}");
}
