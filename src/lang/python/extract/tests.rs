//! What is extracted, and that the shortcut finds exactly what the full parse does.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::lang::python::outline;

/// Each module with its dots, and `?` if it is type-only.
fn modules(text: &str) -> String {
    let shown = |import: &Written<'_>| {
        format!("{}{}{}", ".".repeat(import.level), import.module, if import.type_only { "?" } else { "" })
    };
    with_imports(text, false, |imports| imports.iter().map(shown).collect::<Vec<_>>().join(" ")).unwrap()
}

fn in_detail(imports: &[Written<'_>]) -> String {
    format!("{imports:?}")
}

/// Whether the text is valid, and so was compared.
#[track_caller]
fn assert_shortcut_is_exact(text: &str, name: &str) -> bool {
    let short = with_imports(text, false, in_detail);
    let Ok(full) = in_whole(text, false, true, in_detail) else { return false };
    assert_eq!(short, Ok(full), "{name}");
    true
}

#[test]
fn a_branch_is_type_only_if_it_never_runs() {
    let text = "from typing import TYPE_CHECKING as STATIC\n\
        if x:\n import a\nelif t.TYPE_CHECKING and y:\n def f():\n  import b\nelse:\n import c\n\
        if not STATIC:\n import d\nelif y:\n import e\nelse:\n import f\n\
        if TYPE_CHECKING or y:\n import g\nimport h\n";
    assert_eq!(modules(text), "typing a b? c d e? f? g h");
}

#[test]
fn a_call_imports_if_its_arguments_are_literal() {
    let text = "def f():\n load('a')\n import_module('ghost')\n other.import_module('ghost')\n load('.ghost', package)\n\
        \x20il.import_module('..b', 'x.y')\n load('..c', __name__)\n __import__('d', level=2)\n load('')\n\
        import importlib as il\nfrom importlib import import_module as load\n";
    assert_eq!(modules(text), "importlib importlib a x.b .c ..d");
}

#[test]
fn the_cut_follows_the_last_import() {
    let parsed = |text: &'static str| &text[..shortcut::reach(text).cut];
    assert_eq!(parsed("from a import (\n b,\n)\nx = 1 # to import\n'>>> import c'\n"), "from a import (\n b,\n)\n");
    assert_eq!(parsed("class A:\n def f():\n  import a\n def g(): ...\n"), "class A:\n def f():\n  import a\n");
    assert_eq!(parsed("try:\n import a\nexcept: ...\nx = 1\n"), "try:\n import a\nexcept: ...\n");
}

/// Statements, some with lines at the margin that look like the start of another.
const STATEMENTS: &[&str] = &[
    "import a",
    "import a.b as c, d",
    "from . import (e,\nf)",
    "from.g import*",
    "from \\\nh \\\nimport \\\ni",
    "from j\\\n. k import l",
    "lazy import m",
    "lazy from n import o",
    "x = 1; import p",
    "if x: from q import r",
    "x = '''\nimport ghost\ndef f(): ...\n'''",
    "x = '''\n# '''; import s",
    "x = (1,\ny)",
    "x = 1 + \\\ny",
    "x = f'{x:{\ny}} import {\"\"\"\nimport ghost\nz\"\"\"}'",
    "# import ghost \\",
    "x = 'to import'",
    "important = 1",
    "__import__('t')",
    "from importlib import import_module as load",
    "load('u')",
    "from importlib import (import_module # why\nas load)",
    "from importlib import import_module",
    "import_module(\nname='y')",
    "importlib.import_module('z')",
    "from é import ü",
    "pass",
    "from typing import TYPE_CHECKING as x",
    "@x\ndef f(): ...",
    "x = (a\n@ b)",
];
/// The header of a block, and the clause that ends it.
const BLOCKS: &[(&str, &str)] = &[
    ("def f():", ""),
    ("class A:", ""),
    ("if TYPE_CHECKING:", ""),
    ("if not x:", "else: import v"),
    ("if x:", "else: pass"),
    ("try:", "except E: pass"),
    ("try:", "finally: import w"),
    ("while x:", "elsewhere = 1"),
];
const SCRAPS: &[&str] = &[
    "import",
    "from",
    "def ",
    "a",
    "é",
    ".",
    " ",
    "\t",
    "\x0c",
    "\n",
    "\r",
    "\r\n",
    "\\",
    ";",
    ":",
    "(",
    ")",
    "'",
    "'''",
    "f'{",
    "}",
    "#",
    "@",
    "r",
    "\0",
    "\u{feff}",
    "import a\n",
    "from a import b",
];

fn program() -> impl Strategy<Value = String> {
    let statement = prop::sample::select(STATEMENTS).prop_map(|statement| vec![statement.to_owned()]);
    let nested = statement.prop_recursive(3, 12, 4, |inner| {
        (prop::sample::select(BLOCKS), prop::collection::vec(inner, 1..4)).prop_map(|((header, footer), body)| {
            let body = body
                .concat()
                .into_iter()
                .map(|statement| format!("  {}", statement.replace("\ndef f(): ...", "\n  def f(): ...")));
            [header.to_owned()].into_iter().chain(body).chain([footer.to_owned()]).collect()
        })
    });
    (prop::collection::vec(nested, 1..6), prop::sample::select(&["\n", "\r\n", "\r"][..]))
        .prop_map(|(statements, ending)| statements.concat().join("\n").replace('\n', ending))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_shortcut_is_exact_on_generated_programs(text in program()) {
        prop_assume!(assert_shortcut_is_exact(&text, &text));
    }

    #[test]
    fn any_text_gives_the_same_imports_or_is_invalid(scraps in prop::collection::vec(prop::sample::select(SCRAPS), 0..12)) {
        let text = scraps.concat();
        let is_valid = assert_shortcut_is_exact(&text, &text);
        prop_assert_eq!(outline::comments(&text).is_ok(), is_valid);
        prop_assert_eq!(outline::symbols(&text).is_ok(), is_valid);
        prop_assert_ne!(outline::docstring(&text), Some(String::new()));
    }
}

#[test]
#[ignore = "reads the folder that ARCHDOC_CORPUS names"]
fn the_shortcut_is_exact_on_the_corpus() {
    let corpus = std::env::var("ARCHDOC_CORPUS").expect("set ARCHDOC_CORPUS to a folder with Python code");
    let (mut compared, mut invalid) = (0, 0);
    for entry in walkdir::WalkDir::new(corpus).into_iter().map(Result::unwrap) {
        if entry.file_type().is_file() && entry.path().extension().is_some_and(|end| end == "py" || end == "pyi") {
            let bytes = std::fs::read(entry.path()).unwrap();
            match assert_shortcut_is_exact(&encoding_rs::UTF_8.decode(&bytes).0, &entry.path().to_string_lossy()) {
                true => compared += 1,
                false => invalid += 1,
            }
        }
    }
    println!("{compared} files compared, {invalid} are not valid Python");
    assert!(compared > 0);
}
