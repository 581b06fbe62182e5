//! What the binary does not print: full names, spans, re-exporting modules, symbols and documentation.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Rust;
use crate::config::Config;
use crate::lang::{ScanOptions, Support, scan};
use crate::model::graph::Node;
use crate::model::import::Origin;
use crate::model::tree::Tree;

const MANIFEST: &str = "[package]\nname = 'demo'\nedition = '2021'\n[dependencies]\nanyhow = '1'\nlog = '1'\nmd-5 = '1'\njson = { package = 'serde-json', version = '1' }";

/// The imports of `src/user.rs`, as `LINE underlined -> target`.
fn imports(user: &str, others: &[(&str, &str)]) -> Vec<String> {
    let root = [("src/lib.rs", "mod user;")].into_iter();
    let tree =
        Tree::from_files(root.chain([("Cargo.toml", MANIFEST), ("src/user.rs", user)]).chain(others.iter().copied()));
    let graph = scan(&tree, &Config::default(), ScanOptions { with_tests: true, watcher: &|_, _| {} });
    let source = graph.sources.iter().find(|source| &*source.path == "src/user.rs").unwrap();
    let described = source.edges.iter().map(|edge| {
        let (underlined, node) = (&user[edge.span.start as usize..edge.span.end as usize], &graph.nodes[edge.to()]);
        let is_io = matches!(node, Node::External(external) if external.origin == Origin::StandardIo);
        let via =
            edge.via.map(|via| format!(" via {}{}", if via.is_ancestor { "own " } else { "" }, tree.path(via.file)));
        let (io, test) = (if is_io { " io" } else { "" }, if edge.test_only { " test" } else { "" });
        format!("{} {underlined} -> {}{io}{}{test}", edge.line, node.name(), via.unwrap_or_default())
    });
    described.collect()
}

#[test]
fn aliases_and_globs_hide_no_outside_path() {
    let user = "use std::{self as s, fs as f, io::*}; /* é */ use json::Value;
        fn a() { f::read(); s::env::var(); stdin(); Value::from(1); f::read(); }
        fn b() { use std::*; process::exit(u8::MAX); md5::compute(); }";
    let want = [
        "1 self -> ext:std",
        "1 fs -> ext:std::fs io",
        "1 io::* -> ext:std::io",
        "1 json::Value -> ext:serde_json::Value",
        "2 f::read -> ext:std::fs::read io",
        "2 s::env::var -> ext:std::env::var io",
        "2 stdin -> ext:std::io::stdin io",
        "3 std::* -> ext:std",
        "3 process::exit -> ext:std::process::exit io",
        "3 md5::compute -> ext:md_5::compute",
    ];
    assert_eq!(imports(user, &[]), want);
}

#[test]
fn an_outside_name_counts_for_the_file_that_gets_it_through_a_glob() {
    let outside = |root: &str, code: &str| -> Vec<String> {
        let found = imports(&format!("use super::*; {code}"), &[("src/lib.rs", &format!("mod user; {root}"))]);
        found
            .iter()
            .filter_map(|import| Some(import.split_once("ext:")?.1.replace(" via own src/lib.rs", "")))
            .collect()
    };
    assert_eq!(outside("use std::fs;", "fn f() { fs::read(1); }"), ["std::fs::read io"]);
    assert_eq!(outside("use std::fs::read;", "fn f() { all.map(read); }"), ["std::fs::read io"]);
    assert_eq!(
        outside("use std::*;", "use env::var; fn f() { fs::read(1); }"),
        ["std::env::var io", "std::fs::read io"]
    );
    assert_eq!(outside("use std::io::*;", "fn f() { stdin(); }"), ["std::io::stdin io"]);
    let root = "use std::{fs::*, collections::*};";
    assert_eq!(
        outside(root, "fn f(_: HashMap) { File::open(1); }"),
        ["std::collections::HashMap", "std::fs::File::open io"]
    );
    let root = "mod prelude { pub use json::*; } use prelude::*;";
    assert_eq!(outside(root, "fn f() -> Value { json!(1) }"), ["serde_json::Value", "serde_json::json"]);
    let plain = "enum E { A } use E::*; struct S<T, const N: usize>([T; N]);
        fn f<T: Into<u8>, F>(t: T, g: F) -> Option<T::Out> { let (h, _) = g(A); h(vec![t]); drop(String::new()); None }";
    assert_eq!(outside(root, plain), [""; 0]);
    assert_eq!(outside(root, "macro_rules! own { () => {} } fn f() { own! { const FLAG = 1; } }"), [""; 0]);
}

#[test]
fn a_macro_of_an_extern_crate_counts_for_the_file_that_calls_it() {
    let root = "#[macro_use] extern crate log; #[macro_use] extern crate diesel; #[macro_use(one)] extern crate listed;
        #[cfg_attr(test, macro_use)] extern crate approx; macro_rules! own { () => {} } mod user;";
    let user =
        "#[derive(Debug, Queryable)] #[helper] struct S; fn f() { info!(); table!(); one!(); println!(); own!(); }";
    let found = imports(user, &[("src/lib.rs", root)]);
    let want = [
        "1 Queryable -> ext:diesel::Queryable",
        "1 info -> ext:log::info",
        "1 table -> ext:diesel::table",
        "1 one -> ext:listed::one",
        "1 own -> src/lib.rs",
    ];
    assert_eq!(found, want);
}

#[test]
fn a_bare_name_is_a_function_from_a_glob_unless_it_is_a_variable() {
    let others = [("src/lib.rs", "mod user; mod text; use text::parse;"), ("src/text.rs", "pub fn parse() {}")];
    let is_seen =
        |code: &str| imports(&format!("use super::*; {code}"), &others).iter().any(|it| it.contains("text.rs"));
    for code in [
        "fn f() { all.map(parse); }",
        "fn f() { let parse = all.map(parse); }",
        "fn f() { { let parse = 1; } run(1, parse) }",
        "fn f(parse: u8) {} fn g() { assert!(all.any(parse)); }",
        "fn f() { match x { A { parse: y } if y.any(parse) => 1 } }",
        "const ALL: [Step; 1] = [Step { run: parse }];",
    ] {
        assert!(is_seen(code), "{code}");
    }
    for code in [
        "fn f<T: Fn(u8)>((a, parse): (u8, T)) { run(parse) }",
        "fn f() { let (a, [parse, ..]) = x; run(parse) }",
        "fn f() { if let Some(A { parse, .. }) = x { parse(1) } }",
        "fn f() { for (_, parse) in x { run(parse) } }",
        "fn f() { x.map(|a, &parse| run(parse)); y(move |parse| parse); }",
        "fn f() { match x { A => {} B(parse) | C { parse } if ok(parse) => run(parse), } }",
        "fn f() { matches!(x, Some(parse) if y.has(parse)); keys!(parse, other); }",
        "struct S { parse: u8 } fn f() { run(s.parse, S { parse: 1 }) }",
    ] {
        assert!(!is_seen(code), "{code}");
    }
}

#[test]
fn addresses_and_io_traits_are_no_io() {
    let found = imports("use std::{net::{Ipv4Addr, TcpStream}, io::{Write, Stdout}, os::raw::c_int, path::Path};", &[]);
    let io: Vec<&String> = found.iter().filter(|import| import.ends_with(" io")).collect();
    assert_eq!(io, ["1 TcpStream -> ext:std::net::TcpStream io", "1 Stdout -> ext:std::io::Stdout io"]);
}

#[test]
fn an_imported_macro_hides_no_crate_or_module_of_its_name() {
    let user = "use anyhow::{Result, anyhow}; use crate::error::Fault;";
    let others = [("src/lib.rs", "mod user; mod error; use log::error;"), ("src/error.rs", "pub struct Fault;")];
    let want =
        ["1 Result -> ext:anyhow::Result", "1 anyhow -> ext:anyhow::anyhow", "1 crate::error::Fault -> src/error.rs"];
    assert_eq!(imports(user, &others), want);
}

#[test]
fn the_module_that_a_path_names_is_kept() {
    let others = [
        ("src/lib.rs", "mod user; mod money; mod facade; pub use money::Cents;"),
        ("src/money.rs", "pub struct Money; pub struct Cents; pub fn round() {}"),
        ("src/facade.rs", "pub use crate::{money::{self, Money}, user::Own}; pub use std::fs::*;"),
    ];
    let user = "use crate::{Cents, facade::{Money, Own, read}}; pub struct Own;\n#[test] fn t() { crate::facade::money::round(); crate::money::round() }";
    let want = [
        "1 Cents -> src/money.rs via own src/lib.rs",
        "1 Money -> src/money.rs via src/facade.rs",
        "1 Own -> src/user.rs via src/facade.rs",
        "1 read -> ext:std::fs::read io via src/facade.rs",
        "2 crate::money::round -> src/money.rs test",
    ];
    assert_eq!(imports(user, &others), want);
}

#[test]
fn symbols_have_owners_and_are_seen_in_macro_calls() {
    let text = "pub struct Cart<T> where T: Copy { pub lines: Vec<T>, total: u8 }
        pub enum Mode { Fast(u8), Slow { delay: u8 } }
        impl<T> Default for Cart<T> { fn default() -> impl Sized { let x = 1; } }
        pub trait Store { type Key; fn load(&self); }
        wrap! { pub(crate) const LIMIT: u8 = 1; fn r#try() {} }
        #[cfg(test)] pub fn helper() {}";
    let describe = |symbol: crate::lang::Symbol| {
        let owner = symbol.owner.map(|owner| owner + ".").unwrap_or_default();
        format!(
            "{}{owner}{}{}",
            if symbol.is_public { "+" } else { "" },
            symbol.name,
            if symbol.is_type { "#" } else { "" }
        )
    };
    let symbols: Vec<String> = Rust.symbols("", text).unwrap().into_iter().map(describe).collect();
    let want = "+Cart# +Cart.lines Cart.total +Mode# +Mode.Fast +Mode.Slow +Mode.delay +Cart.default +Store# +Store.Key +Store.load +LIMIT try helper";
    assert_eq!(symbols.join(" "), want);
}

#[test]
fn package_docs_come_from_the_module_and_then_the_manifest() {
    let tree = Tree::from_files([
        ("Cargo.toml", "[workspace.package]\ndescription = 'Shared.'"),
        ("a/Cargo.toml", "[package]\ndescription.workspace = true"),
        ("a/README.md", "From a file."),
        ("a/src/lib.rs", "// Licence\n#![allow(x, reason = \"]\")]\n//! First\r\n//! line.\nmod m { //! Not this.\n}"),
        ("a/src/m.rs", "#![doc = \"By \\\"attribute\\\".\"]"),
        ("a/src/n/mod.rs", "/*!\n * A block.\n */"),
        ("a/src/o.rs", "#![doc = include_str!(\"../README.md\")]"),
    ]);
    let docs = |package| Rust.package_docs(&tree, package, &[]);
    assert_eq!(docs("a"), ["First\nline.", "Shared."]);
    assert_eq!(docs("a/src"), docs("a"));
    assert_eq!(["a/src/m", "a/src/n", "a/src/o.rs"].map(docs), [["By \"attribute\"."], ["A block."], ["From a file."]]);
}

/// Balanced code made of the words and signs that the scanners look for.
fn token_soup() -> impl Strategy<Value = String> {
    let words = "use mod pub crate self super :: :: * ; ; , : ! # $ = => < > . a b user r#a é 'a 'b' \"a.rs\" \"a::b\" r#\"\"\"# 1 \
        fn let for in | matches macro_use A impl enum struct const extern as if else macro_rules include concat cfg cfg_attr test not any path derive serde with \
        #[cfg(test)] #![cfg(a)] #[path=\"user.rs\"] /*é*/ //!\n";
    let word = prop::sample::select(words.split(' ').collect::<Vec<_>>()).prop_map(str::to_owned);
    let tree = word.prop_recursive(4, 48, 8, |inner| {
        let brackets = prop::sample::select(vec![("(", ")"), ("[", "]"), ("{", "}"), ("#[", "]"), ("use a::{", "};")]);
        (brackets, prop::collection::vec(inner, 0..8))
            .prop_map(|((open, close), inner)| [open, &inner.join(" "), close].concat())
    });
    prop::collection::vec(tree, 0..24).prop_map(|trees| trees.join(" "))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_ranges_of_itself_or_a_refusal(text in prop_oneof![token_soup(), "[\"'/*#!rb\\\\\n\r é\u{2028}a(){}<1.]{0,40}"]) {
        let comments = Rust.comments("", &text).unwrap_or_default();
        prop_assert!(comments.iter().all(|range| text[range.clone()].starts_with(['/', '#'])));
        prop_assert!(crate::lang::without_tests("a.rs", &text).map_or(true, |code| code.len() == text.len()));
        prop_assert!(Rust.symbols("", &text).unwrap_or_default().iter().all(|symbol| text.contains(&symbol.name)));
        prop_assert!(Rust.package_docs(&Tree::from_files([("lib.rs", &*text)]), "", &[]).len() <= 1);
        prop_assert!(imports(&text, &[("src/a.rs", &text)]).iter().all(|import| !import.starts_with("0 ")));
    }
}
