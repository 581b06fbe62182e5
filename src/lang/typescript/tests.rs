//! The shortcut against the full parse, and the scanners against any input.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use rayon::prelude::*;

use super::components::Parts;
use super::extract::{self, Written};
use super::parse::Script;
use super::{TypeScript, comments, nesting};
use crate::lang::Support;
use crate::model::language::Language;
use crate::model::tree::{FileId, Tree};

#[rustfmt::skip]
const OPERANDS: &[&str] = &[
    "a", "1", "1.", "of", "from", "é", "a.if(b)", "a.return", "a++", "a!", "(a)", "a[0]", "{}", "a as B<C>",
    "require('./a')", "require(`./b`)", "require /* c */ (\n'./c',\n)", "require(a)", "require('./d' + a)",
    "require(`./${a}`)", "require?.('./e')", "new require('./f')", "a.require('./no')", "a?.\nrequire('./no')",
    "require.resolve('./no')", "typeof require", "[...require('./g')]", "require('./\\x68')", "import.meta.url",
    "import('./i')", "await import('./j')", "import('./k').then(a)", "import('./l', { with: {} })", "a.import('./no')",
    "a as import('./m').M", "{ import: 1, require: 2, export: 3 }", "{ import(a) {}, require(a) {} }",
    "\"require('./no')\"", "'\\'import \"./no\"'", "'/*'", "'`'", "'a\\\r\nrequire(\"./no\")'", "`import './no' \\${`",
    "/require('.no')/", "/['\"`/]/g", "/\\/*/", "/=/", "<a>it's require('./no') `</a>", "<a b=\"\\\" />",
];

/// `§` stands for an expression.
#[rustfmt::skip]
const EXPRESSIONS: &[&str] = &[
    "§ / §", "§/§/§", "§\n/ §", "§ < §", "§ << §", "§ > §", "!§", "typeof §", "void §", "(§)", "[§, §]", "f(§)",
    "§ ? § : §", "`${§}'${§}`", "() => §", "require => §", "(a, require) => §", "function (require = §) { return § }",
    "<a b={§}>{§}</a>", "<T>(§)", "/* ' */ §", "§ /* ` */", "// \"\n§", "§\u{a0}", "\u{a0}§", "§ in §", "await §",
];

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "x = §", "§", "if (§) §", "if /**/ (a) §", "while (a) {} §", "for (a of §) §", "function f() { return § }", "let y",
    "export default §", "export const z = §", "class A { import = §; #require() {} }", "do §; while (a)",
    "import a from './a'", "import{from}from\"./b\"", "import from from './c'", "import './d'", "import type from './e'",
    "import type { A } from './f'", "import { type B, 'x y' as y } from /* c */ './g'", "import * as h from\n'./h'",
    "import i from './i' with { type: 'json' }", "import j = require('./j')", "import K = A.B", "export * from './l'",
    "export { a as import, require } from './m'", "export type * as n from './n'", "export { a }", "export {} from './o'",
    "import { a, // from './no'\n} from './p'", "import\u{a0}q\u{a0}from\u{a0}'./q'", "type T = typeof import('./r')",
    "declare module 'm' { import s from './s'; export * from './t' }", "// import './no'", "//\u{2028}import './u'",
    "/* import './no' */", "/** @import { V } from './v' */", "/** @type {import('./w').W} */", "from\n'./no'",
];

fn fill(template: &str, parts: &[String]) -> String {
    let mut parts = parts.iter().cycle();
    template.chars().map(|c| if c == '§' { parts.next().unwrap().clone() } else { c.to_string() }).collect()
}

fn program() -> impl Strategy<Value = String> {
    let filled = |templates, inner| {
        (select(templates), prop::collection::vec(inner, 3))
            .prop_map(|(template, parts): (&str, Vec<String>)| fill(template, &parts))
    };
    let expression =
        select(OPERANDS).prop_map(str::to_owned).prop_recursive(3, 8, 2, move |inner| filled(EXPRESSIONS, inner));
    let statement = (filled(STATEMENTS, expression.boxed()), select(&[";\n", "\n", ";", "\r\n"][..]));
    prop::collection::vec(statement.prop_map(|(statement, end)| statement + end), 1..5).prop_map(|all| all.concat())
}

fn noise() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    const BITS: &[&str] = &[
        "import", "export", "from", "require", "(", ")", "{", "}", "[", "]", "<", ">", "/", "*", "/*", "/**", "*/", "//",
        "///", "'", "\"", "`", "${", "\\", "\n", "\r", " ", "é", "\u{2028}", "a", ".", "!", "=", ",", ";", "#!", "@", "@flow",
        "@import", "@type", "@module", "{@link", "<reference", "path=", "<script", "<script>", "</script>", "<template>",
        "</template>", "<!--", "-->", "/>", "src=", "\n<<<<<<< ", "typeof ",
    ];
    prop::collection::vec(select(BITS), 0..24).prop_map(|bits| bits.concat())
}

fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Whether the shortcut was taken, or how it differs. `None` for a syntax error. A refusal is a fault.
fn compare(script: Script<'_>) -> Option<Result<bool, String>> {
    let sorted = |mut imports: Vec<Written>| {
        imports.sort_by_key(|written| written.span.start);
        imports
    };
    let full = match extract::by_full_parse(script) {
        Ok(imports) => sorted(imports),
        Err(failure) => return failure.reason.contains("nested").then_some(Err(failure.reason)),
    };
    if let (lexed, true) = comments::by_lexer(script)
        && lexed != comments::by_full_parse(script).ok()?
    {
        return Some(Err("the comments differ".to_owned()));
    }
    Some(match extract::by_shortcut(script).map(sorted) {
        Some(short) if short != full => Err(format!("shortcut {short:?}\nfull parse {full:?}")),
        short => Ok(short.is_some()),
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn the_shortcut_gives_the_imports_of_the_full_parse(text in program()) {
        // The parser reads past a type in JavaScript, but that is no valid code.
        let has_types = text.contains("as import(") || text.contains("type T");
        for language in ["js", "ts", "tsx"].into_iter().skip(usize::from(has_types)) {
            let difference = compare(Script::new(&text, 0, language)).and_then(Result::err);
            prop_assert!(difference.is_none(), "{language}: {}", difference.unwrap());
        }
    }

    #[test]
    fn any_text_gives_ranges_within_it_or_an_error(text in noise()) {
        for path in ["index.js", "index.ts", "A.vue", "A.svelte"] {
            let imports = extract::imports(path, &text, || true).unwrap_or_default();
            let comments = TypeScript.comments(path, &text).unwrap_or_default();
            for range in imports.into_iter().map(|written| written.span).chain(comments) {
                prop_assert!(text.get(range).is_some());
            }
        }
        prop_assert!(nesting::measure(Script::new(&text, 0, "ts")).levels <= 2 * text.len());
        let docs = TypeScript.package_docs(&Tree::from_files([("index.js", &*text)]), "", &[FileId(0)]);
        prop_assert!(docs.iter().all(|doc| doc.len() <= text.len()));
    }
}

#[test]
fn ordinary_code_takes_the_shortcut() {
    let text = "import a from './a';\nconst half = (a.size + 1) / 2, quote = /['`]/;\nexport * from './b';\n\
                export const c = async () => `${(await import('./c')).c} ${require('./d')}`;";
    for language in ["js", "ts", "tsx"] {
        assert_eq!(compare(Script::new(text, 0, language)), Some(Ok(true)));
    }
}

#[test]
#[ignore = "needs a folder of projects in ARCHDOC_CORPUS"]
fn the_shortcut_agrees_with_the_full_parse_on_a_corpus() {
    let entries = walkdir::WalkDir::new(std::env::var("ARCHDOC_CORPUS").unwrap()).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.path().display().to_string());
    let files: Vec<String> = files.filter(|file| Language::of(file) == Some(Language::TypeScript)).collect();
    let compare_file = |file: &String| {
        let bytes = std::fs::read(file).unwrap();
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let outcomes = Parts::of(file, &text).unwrap_or_default().scripts.into_iter().filter_map(compare);
        outcomes.map(|outcome| outcome.map_err(|difference| format!("{file}: {difference}"))).collect::<Vec<_>>()
    };
    let outcomes: Vec<_> = files.par_iter().flat_map_iter(compare_file).collect();
    let taken = outcomes.iter().filter(|outcome| **outcome == Ok(true)).count();
    println!("{} files, {} scripts that parse, {taken} by the shortcut", files.len(), outcomes.len());
    assert!(taken > 0);
    assert_eq!(outcomes.into_iter().filter_map(Result::err).collect::<Vec<_>>(), [""; 0]);
}
