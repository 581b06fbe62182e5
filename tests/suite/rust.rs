//! Rust's imports, through the binary.

use crate::support::{self, Repo};

const MANIFEST: &str = "[package]\nname = 'demo'\nedition = '2021'\n";

/// A package, unless `files` has a manifest of its own at the root.
fn package(files: &[(&str, &str)]) -> Repo {
    Repo::new(&[&[("Cargo.toml", MANIFEST)], files].concat())
}

/// The edges as `FROM > TO`, of a run that has nothing to warn of.
#[track_caller]
fn edges(repo: &Repo, options: &[&str]) -> Vec<String> {
    let run = repo.run(&[&["graph"], options].concat()).exits(0);
    assert_eq!(run.stderr, "");
    run.stdout.lines().map(|line| line.replace('\t', " > ")).collect()
}

#[test]
fn import_cases_are_exact() {
    support::assert_import_cases("rust");
}

#[test]
fn every_kind_of_target_is_found_and_only_tests_are_test_code() {
    let manifest = "[lib]\nname = 'kernel'\npath = 'code/root.rs'\n[[bin]]\nname = 'x'\npath = 'examples/tool.rs'
        [[test]]\nname = 'it'\npath = 'code/it.rs'";
    let call = "fn main() { kernel::f() }";
    let repo = package(&[
        ("Cargo.toml", &[MANIFEST, manifest].concat()),
        ("build.rs", "mod steps; fn main() { steps::f() }"),
        ("steps.rs", "pub fn f() {}"),
        ("code/root.rs", "pub fn f() {}"),
        ("code/it.rs", "mod helper;"),
        ("code/helper.rs", call),
        ("examples/tool.rs", call),
        ("benches/b/main.rs", call),
        ("tests/ui/broken.rs", "fn ("),
        ("tests/fixtures/project/Cargo.toml", "[broken"),
    ]);
    let production = ["build.rs > steps.rs", "examples/tool.rs > code/root.rs"];
    assert_eq!(edges(&repo, &[]), production);
    let all = ["benches/b/main.rs > code/root.rs", production[0], "code/helper.rs > code/root.rs", production[1]];
    assert_eq!(edges(&repo, &["--tests"]), all);
}

#[test]
fn patches_and_needed_fixtures_are_part_of_the_project() {
    let manifest =
        "[dependencies]\nitoa = '1'\nkit = { path = 'tests/kit' }\n[patch.crates-io]\nitoa = { path = 'forks/itoa' }";
    let repo = package(&[
        ("Cargo.toml", &[MANIFEST, manifest].concat()),
        ("src/lib.rs", "use itoa::Buffer; use kit::Kit;"),
        ("forks/itoa/Cargo.toml", "[package]\nname = 'itoa'"),
        ("forks/itoa/src/lib.rs", "pub struct Buffer;"),
        ("tests/kit/Cargo.toml", "[package]\nname = 'kit'"),
        ("tests/kit/src/lib.rs", "pub struct Kit(std::fs::File);"),
    ]);
    let want = [
        "src/lib.rs > forks/itoa/src/lib.rs",
        "src/lib.rs > tests/kit/src/lib.rs",
        "tests/kit/src/lib.rs > ext:std::fs",
    ];
    assert_eq!(edges(&repo, &["--external"]), want);
}

#[test]
fn a_cfg_rules_out_the_twin_that_it_contradicts() {
    let root = "macro_rules! on_unix { ($($item:item)*) => { $(#[cfg(unix)] $item)* } }
        on_unix! { mod unix; pub use unix::Handle; }
        #[cfg(windows)] mod windows; #[cfg(windows)] pub use windows::Handle;
        #[cfg(windows)] mod console; mod portable;";
    let (define, name) = ("pub struct Handle;", "use crate::Handle;");
    let repo = package(&[
        ("src/lib.rs", root),
        ("src/unix.rs", define),
        ("src/windows.rs", define),
        ("src/console.rs", name),
        ("src/portable.rs", name),
    ]);
    let found: Vec<String> = edges(&repo, &[]).into_iter().filter(|edge| !edge.starts_with("src/lib.rs")).collect();
    assert_eq!(
        found,
        ["src/console.rs > src/windows.rs", "src/portable.rs > src/unix.rs", "src/portable.rs > src/windows.rs"]
    );
}

#[test]
fn test_code_ends_where_its_item_does() {
    let contexts = [
        "cfg_if! { if #[cfg(test)] { use crate::mock::X; } else { use crate::real::X; } }",
        "cfg_if! { if #[cfg(not(test))] { use crate::real::X; } else { use crate::mock::X; } }",
        "struct S { #[cfg(test)] a: Map<u8, crate::mock::X>, b: crate::real::X }",
        "fn f() { match 1 { #[cfg(test)] S { .. } if a < b => crate::mock::X, _ => crate::real::X } }",
        "fn f() { S { #[cfg(test)] a: 1 << crate::mock::X, b: crate::real::X } }",
        "fn f() { #[cfg(test)] let S { a } = if b {} else { crate::mock::X }; crate::real::X }",
        "#[cfg(test)] pub const A: S = S {}.f(crate::mock::X); #[cfg(test)] const fn f() {} use crate::real::X;",
        "#[cfg(test)] impl<A, B> T for crate::mock::X {} #[cfg_attr(test, derive(crate::mock::X))] struct S(crate::real::X);",
        "mod m { #![cfg(test)] use crate::mock::X; } #[cfg(doc)] use crate::mock::X; #[tokio::test] async fn t() { crate::mock::X } use crate::real::X;",
    ];
    for context in contexts {
        let root = format!("mod mock; mod real; {context}");
        let repo =
            package(&[("src/lib.rs", &root), ("src/mock.rs", "pub struct X;"), ("src/real.rs", "pub struct X;")]);
        assert_eq!(edges(&repo, &[]), ["src/lib.rs > src/real.rs"], "{context}");
    }
}

#[test]
fn a_glob_brings_only_what_is_visible_and_not_shadowed() {
    let repo = package(&[
        ("src/lib.rs", "mod facade; mod db; mod user;"),
        ("src/facade.rs", "use crate::db::*; pub use crate::db::{open, Item, Idle};"),
        ("src/db.rs", "pub struct Conn; pub struct Item; pub struct Idle; pub fn open() {}"),
        ("src/user.rs", "use crate::facade::*; enum E { Idle } fn f(open: impl Iterator<Item = Conn>) { open() }"),
    ]);
    assert_eq!(edges(&repo, &[]), ["src/facade.rs > src/db.rs", "src/user.rs > src/facade.rs"]);
}

#[test]
fn what_resolves_to_nothing_is_reported() {
    let repo = package(&[
        ("src/lib.rs", "mod gone;\nmod a;\nuse a::Missing;\nuse typo::X;\nfn f() { crate::b::f() }"),
        ("src/a.rs", ""),
    ]);
    let run = repo.run(&["graph"]).exits(0).says("src/lib.rs:1").says("src/gone.rs").says("a::Missing");
    run.says("typo::X").says("src/lib.rs:5");
}

#[test]
fn items_that_macros_make_raise_no_alarm() {
    let repo = package(&[
        ("src/lib.rs", "mod ids; mod built; mod generated; mod log; mod user; pub use {ids::*, built::*};"),
        ("src/ids.rs", "id_type!(UserId);"),
        ("src/built.rs", "#[derive(Builder)] pub struct Plan;"),
        ("src/generated.rs", "include!(concat!(env!(\"OUT_DIR\"), \"/x.rs\"));"),
        ("src/log.rs", "documented! { macro_rules! say { () => { $crate::nowhere::f(); quote! { #a#b } } } }"),
        ("src/user.rs", "use crate::{UserId, built::PlanBuilder, generated::Message, say};"),
    ]);
    let found: Vec<String> =
        edges(&repo, &[]).iter().filter_map(|edge| Some(edge.strip_prefix("src/user.rs > ")?.to_owned())).collect();
    assert_eq!(found, ["src/built.rs", "src/generated.rs", "src/ids.rs", "src/log.rs"]);
}

#[test]
fn files_that_no_mod_reaches_are_read_where_they_lie() {
    let repo = package(&[
        ("src/lib.rs", "mod db; mod routes;"),
        ("src/db.rs", "pub fn open() {}"),
        ("src/forgotten.rs", "use crate::db::open;"),
        ("src/routes/mod.rs", "automod::dir!(\"src/routes\"); include!(\"table.in\");"),
        ("src/routes/table.in", "use crate::db::open;"),
        ("src/routes/home.rs", "pub fn show() { super::about::show() }"),
        ("src/routes/about.rs", "pub fn show() {}"),
    ]);
    let want =
        ["src/forgotten.rs > src/db.rs", "src/routes/home.rs > src/routes/about.rs", "src/routes/mod.rs > src/db.rs"];
    assert_eq!(edges(&repo, &[]), want);
}

#[test]
fn a_project_without_a_manifest_is_read() {
    let repo = Repo::new(&[
        ("app/src/main.rs", "mod domain; use serde::Serialize;"),
        ("app/src/domain.rs", "use store::db::open;"),
        ("store/src/lib.rs", "pub mod db;"),
        ("store/src/db.rs", "pub fn open() {}"),
    ]);
    assert_eq!(edges(&repo, &["--external"]), ["app/src/domain.rs > store/src/db.rs", "app/src/main.rs > ext:serde"]);
}

#[test]
fn a_file_that_cannot_be_read_fails_with_its_line() {
    let faults = [
        ("src/a.rs", "\n<<<<<<< HEAD\nuse a;\n=======\n>>>>>>> other\n", "merge-conflict"),
        ("src/a.rs", "// é\nfn f() {", "bracket is never closed"),
        ("src/a.rs", "\nconst A: &str = \"", "string is never closed"),
        ("Cargo.toml", "[package]\nname = ", "not valid TOML"),
    ];
    for (path, text, cause) in faults {
        let repo = package(&[("src/lib.rs", "mod a; use a::f;"), ("src/a.rs", "pub fn f() {}"), (path, text)]);
        let run = repo.run(&["graph"]).exits(1).says(&format!("{path}:2")).says(cause);
        assert!(!run.stderr.contains("a::f"), "{run:?}");
    }
}

#[test]
fn deep_code_and_long_chains_need_no_stack() {
    let nested =
        format!("fn f() {{ {}{} crate::end::End {} }}", "(".repeat(100_000), "!-".repeat(100_000), ")".repeat(100_000));
    let chain = |link: &str| -> String {
        let modules =
            (0..5_000).map(|index| format!("pub mod m{index} {{ pub use super::m{}::{link}; }}\n", index + 1));
        modules.chain(["pub mod m5000 { pub use crate::end::End; }".to_owned()]).collect()
    };
    let repo = package(&[
        ("src/lib.rs", "mod end; mod nested; mod globs; mod names; mod a; mod b; #[path = \"lib.rs\"] mod again;"),
        ("src/end.rs", "pub struct End;"),
        ("src/nested.rs", &nested),
        ("src/globs.rs", &chain("*")),
        ("src/names.rs", &chain("End")),
        ("src/a.rs", "use crate::globs::m0::End;"),
        ("src/b.rs", "use crate::names::m0::End;"),
    ]);
    assert_eq!(
        edges(&repo, &[]),
        ["a", "b", "globs", "names", "nested"].map(|name| format!("src/{name}.rs > src/end.rs"))
    );
}

#[test]
fn an_item_hides_a_glob_only_in_the_builds_that_have_it() {
    let repo = package(&[
        ("src/lib.rs", "mod api; mod fast; mod user;"),
        (
            "src/api.rs",
            "#[cfg(not(feature = \"fast\"))] pub fn sum() {} #[cfg(feature = \"fast\")] pub use crate::fast::*;",
        ),
        ("src/fast.rs", "pub fn sum() {}"),
        ("src/user.rs", "use crate::api::sum;"),
    ]);
    assert_eq!(
        edges(&repo, &[]),
        ["src/api.rs > src/fast.rs", "src/user.rs > src/api.rs", "src/user.rs > src/fast.rs"]
    );
}

#[test]
fn text_rules_see_test_code_only_if_they_ask_for_it() {
    let faults = |code: &str, rules: &[&str]| {
        let rules = rules.iter().zip(0..).map(|(rule, number)| format!("  - {{name: r{number}, in: src, {rule}}}\n"));
        let config = format!("rules:\n{}", rules.collect::<String>());
        package(&[("src/lib.rs", code), ("archdoc.yaml", &config)]).faults("rules")
    };
    for tests in [
        "#[cfg(test)] mod tests { #[test] fn t() { Some('é').unwrap(); } }",
        "#[allow(clippy::unwrap_used)] #[tokio::test] async fn t() {}",
        "mod tests { #![cfg(test)] fn unwrap() {} }",
        "#[cfg_attr(test, allow(clippy::unwrap_used))] fn g() {}",
        "cfg_if! { if #[cfg(not(test))] { fn g() {} } else { fn unwrap() {} } }",
    ] {
        let rules = ["must_not_contain: unwrap", "must_not_contain: unwrap, tests: true"];
        let code = format!("pub fn f() {{}}\n{tests}\n");
        assert_eq!(faults(&code, &rules), ["forbidden-text src/lib.rs:2"], "{tests}");
        assert_eq!(faults(&code, &["must_contain: unwrap"]).len(), 1, "{tests}");
        assert_eq!(faults(&code, &["must_contain: unwrap, tests: true"]), [""; 0], "{tests}");
        let code = code + "#[cfg(any(test, unix))] fn h() { Some(1).unwrap(); }";
        assert_eq!(faults(&code, &rules[..1]), ["forbidden-text src/lib.rs:3"], "{tests}");
    }
}
