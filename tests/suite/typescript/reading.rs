//! Which imports a file has, and when that cannot be known.

use super::{NO_CYCLES, findings, importing, targets};
use crate::support::Repo;

/// Only the full parse knows this form.
const FORCES_FULL_PARSE: &str = ";\nimport b = require('./b');\n";

#[test]
fn only_marked_imports_are_type_only() {
    let main = "import type { A } from './db/a';\nimport { type B } from './db/b';\nexport type * from './db/c';\n\
                type D = import('./db/d').D;\nimport { type E, e } from './db/e';\nimport {} from './db/f';\n\
                const g = () => import('./db/g');\n";
    let repo = Repo::new(&[("main.ts", main), ("doc.js", "/** @type {import('./db/a').A} */")]);
    "abcdefg".chars().for_each(|name| repo.write(&format!("db/{name}.ts"), ""));
    let found = findings(&repo, "rules: [{name: pure, must_not_import: db, type_only: allow}]");
    assert_eq!(found, ["main.ts:5 db/e.ts", "main.ts:6 db/f.ts", "main.ts:7 db/g.ts"]);
}

#[test]
fn prose_in_jsdoc_is_no_import() {
    let text = "/**\n * See {@link import('./no')}.\n * @example\n * const a = await import('./no');\n\
                * @import {\n *   A\n * } from './a'\n * @param {{ b: import(\"./b\").B }} b Like import('./no').\n */";
    let repo = Repo::new(&[("main.js", text), ("main.ts", text), ("a.js", ""), ("b.js", ""), ("no.js", "")]);
    assert_eq!(repo.ok(&["graph", "--format", "tsv"]), "main.js\ta.js\nmain.js\tb.js\n");
}

#[test]
fn test_code_is_known_by_its_name_until_production_code_imports_it() {
    let repo = Repo::new(&[("a.ts", ""), ("main.ts", &importing(&["./test/used"]))]);
    for file in ["a.test.ts", "a.spec.tsx", "tests/b.ts", "__mocks__/c.js", "test/used.ts", "test.ts", "latest/d.ts"] {
        repo.write(file, importing(&["fs"]));
    }
    let edges = "latest/d.ts\text:fs\nmain.ts\ttest/used.ts\ntest.ts\text:fs\ntest/used.ts\text:fs\n";
    assert_eq!(repo.ok(&["graph", "--format", "tsv", "--external"]), edges);
}

#[test]
fn flow_is_read() {
    let code = "import typeof A from './a';\nimport { type B, typeof C } from './b';\n\
                const view = (props: {| name: ?string |}) => <p>It's {require('./c').c}</p>;\n\
                // require('./no')\nconst d = (require('./d'): any);\n";
    let repo = Repo::new(&[("one.js", &format!("// @flow\n{code}")), ("app/.flowconfig", ""), ("app/two.js", code)]);
    for file in ["a", "b", "c", "d", "no", "app/a", "app/b", "app/c", "app/d"] {
        repo.write(&format!("{file}.js"), "");
    }
    assert_eq!(targets(&repo, "one.js"), ["a.js", "b.js", "c.js", "d.js"]);
    assert_eq!(targets(&repo, "app/two.js"), ["app/a.js", "app/b.js", "app/c.js", "app/d.js"]);
}

#[test]
fn a_script_in_markup_is_not_the_components() {
    let svelte = "<p>{'{'}</p>\n<script lang='ts'>import './a';</script>\n\
                  <Code text={`\n<script>import './no';<\\/script>`} />";
    let vue = "<template><template v-if='a > 1'/><script>import './no'</script></template>\n\
               <docs><script>import './no'</script></docs>\n<script lang=tsx>import './a'</script>";
    let repo = Repo::new(&[("A.svelte", svelte), ("B.vue", vue), ("a.ts", ""), ("no.ts", "")]);
    assert_eq!(repo.ok(&["graph", "--format", "tsv"]), "A.svelte\ta.ts\nB.vue\ta.ts\n");
}

#[test]
fn a_file_whose_imports_may_be_lost_is_a_finding() {
    for (file, text, line, cause) in [
        ("a.ts", "import './b';\nimport { a from './b';", 2, "syntax error"),
        ("a.ts", "\nimport a fom './b';", 2, "syntax error"),
        ("a.ts", "\n/* never closed\nimport './b';", 2, "Unterminated"),
        ("a.js", "\nconst a = `never closed\nimport './b';", 2, "Unterminated"),
        ("a.ts", "a();\r\n<<<<<<< HEAD\r\nb();\r\n=======\r\nc();\r\n>>>>>>> other\r\n", 2, "merge-conflict"),
        ("a.js", "// @flow\n<<<<<<< HEAD\nb();\n=======\nc();\n>>>>>>> other\n", 2, "merge-conflict"),
        ("a.js", "// @flow\nimport { a\nimport './b';", 2, "does not end"),
        ("A.vue", "<template />\n<script>\nimport './b';", 2, "never closed"),
        ("A.svelte", "<p />\n<script>\nimport { from './b';</script>", 3, "syntax error"),
    ] {
        let found = findings(&Repo::new(&[(file, text), ("b.ts", "")]), NO_CYCLES);
        let is_right = |only: &String| only.starts_with(&format!("{file}:{line} ")) && only.contains(cause);
        assert!(matches!(&found[..], [only] if is_right(only)), "{text:?}: {found:?}");
    }
}

#[test]
fn deep_nesting_is_read_or_refused() {
    let run = |file: &str, text: String| {
        Repo::new(&[(file, &(text + FORCES_FULL_PARSE)), ("b.ts", "")]).run(&["graph", "--format", "tsv"])
    };
    run("a.ts", "[".repeat(20_000) + &"]".repeat(20_000)).exits(0).says("a.ts\tb.ts");
    for level in ["(", "!", "if (a) b, c; else ", "<a>some text;"] {
        run("a.tsx", level.repeat(200_000) + "a").exits(1).says("nested more than");
    }
    // The parser takes quadratic time on these.
    for level in ["a<", "a<b,", "(a=", "a?(b):c=>"] {
        run("a.ts", level.repeat(4_000) + "a").exits(1).says("nested more than");
    }
}

#[test]
fn long_flat_code_is_not_refused() {
    for unit in ["f(a)\n", "a=b<c&&d;", "function f(){}", "a?(b):c,", "if(a){}else{}", "x=<a b='c'>d</a>\n"] {
        let repo = Repo::new(&[("a.tsx", &(unit.repeat(45_000) + "a" + FORCES_FULL_PARSE)), ("b.ts", "")]);
        assert_eq!(targets(&repo, "a.tsx"), ["b.ts"], "{unit}");
    }
}
