//! Links, paths, folder trees and pinned symbols in hand-written text.

use crate::support::Repo;

const PAGE: &str = "docs/guide.md";
const SHOP: [(&str, &str); 10] = [
    ("archdoc.yaml", "prose: docs/guide.md\nrepository: https://example.org/acme/shop\n"),
    (".gitignore", "/dist/\n*.log\n"),
    ("README.md", "<h1 align=center>Shop</h1>\n\n## Set up & run\n\n## Use\n\n## Use\n\n<a name=old></a>\n"),
    ("docs/setup.md", "# Setting up\n\n## Rings & rules\n\n## Ports {#net}\n"),
    ("docs/img/a b.png", ""),
    ("src/cart.rs", "pub struct Cart;\nimpl Cart {\n    pub fn total(&self) {}\n}\n"),
    ("src/store/sql.rs", "pub struct Store;\n"),
    ("src/store/disk.rs", ""),
    ("tools/lint.py", "class Linter:\n    def run(self): ...\n"),
    ("web/src/api/client.ts", "export class Client { get() {} }\n"),
];

fn shop(page: &str) -> Repo {
    let repo = Repo::new(&SHOP);
    repo.write(PAGE, page);
    repo
}

/// Each finding as `line severity code target: help`.
fn report(repo: &Repo) -> Vec<String> {
    let describe = |finding: &serde_json::Value| {
        let text = |key: &str| finding[key].as_str().unwrap_or_default();
        let help = finding["help"].as_str().map(|help| format!(": {help}")).unwrap_or_default();
        format!("{} {} {} {}{help}", finding["line"], text("severity"), text("code"), text("target"))
    };
    let mut findings = repo.findings("prose");
    findings.sort_by_key(|finding| finding["line"].as_u64());
    findings.iter().map(describe).collect()
}

/// The targets of the findings.
fn dead(repo: &Repo) -> Vec<String> {
    report(repo).iter().map(|line| line.split(' ').nth(3).unwrap().trim_end_matches(':').to_owned()).collect()
}

#[track_caller]
fn assert_clean(repo: &Repo) {
    assert_eq!(report(repo), [""; 0]);
}

#[test]
fn links_that_lead_somewhere_pass() {
    assert_clean(&shop(
        "# Guide\n[a](setup.md#rings--rules) [b](../README.md#use-1) [c](../#old) [d](#guide) [e](setup.md#net)\n\
         ![f](img/a%20b.png?raw=true) [g](<img/a b.png>) [h](../src/) [i](/src/cart.rs#L2-L4) [j](../README.md#shop)\n\
         [k](mailto:a@example.org) [l](https://example.org/x.md) [m]({{site}}/x.md) [n](../../issues) [o](#)\n\
         [p](../src/cart.rs:3) `[q](no.md)` <!-- <a href=\"no.md\"> -->\n\n```md\n[r](no.md)\n```\n",
    ));
}

#[test]
fn dead_links_say_what_was_meant() {
    let repo = shop(
        "[a](sql.rs)\n[b](Setup.md)\n![c][logo]\n<img src=\"img/gone.svg\">\n[d](setup.md#rings-rules)\n\
         [e](../dist/app.js)\n[f](/src/carts.rs)\n\n<p>\n  <a href='#nowhere'>g</a>\n</p>\n\n[logo]: logo.png\n",
    );
    repo.write("dist/app.js", "");
    assert_eq!(
        report(&repo),
        [
            "1 error dead-link sql.rs: it seems to have moved to `../src/store/sql.rs`",
            "2 error dead-link Setup.md: the letter case differs: it is `setup.md`",
            "3 error dead-link logo.png",
            "4 error dead-link img/gone.svg",
            "5 error dead-anchor setup.md#rings-rules: did you mean `#rings--rules`?",
            "6 error dead-link ../dist/app.js: no reader of the repository has it; name it in inline code instead",
            "7 error dead-link /src/carts.rs: did you mean `/src/cart.rs`?",
            "10 error dead-anchor #nowhere",
        ]
    );
}

#[test]
fn a_line_past_the_end_is_dead() {
    assert_eq!(dead(&shop("[a](../src/cart.rs#L4)\n[b](../src/cart.rs#L3-L5)")), ["../src/cart.rs#L3-L5"]);
}

#[test]
fn a_link_that_misses_the_title_is_a_warning() {
    let repo = shop("[top](#guide)\n\n# Guide to the shop\n");
    assert_eq!(report(&repo), ["1 warning dead-anchor #guide: did you mean `#guide-to-the-shop`?"]);
}

#[test]
fn links_into_the_default_branch_are_verified() {
    let links = ["main/src/cart.rs", "main/src/gone.rs", "0123abc/src/gone.rs", "HEAD/README.md#gone"];
    let repo = shop(&links.map(|link| format!("<https://example.org/acme/shop/blob/{link}>\n")).concat());
    let faults = ["dead-link docs/guide.md:2", "dead-anchor docs/guide.md:4"];
    assert_eq!(repo.faults("prose"), faults);

    repo.write("archdoc.yaml", "prose: docs\n");
    assert_clean(&repo);
    repo.write(".github/CODEOWNERS", "");
    for (manifest, text) in [
        ("Cargo.toml", "[package]\nname = 'shop'\nrepository = 'https://example.org/acme/shop'\n"),
        ("package.json", r#"{"repository": {"url": "git+https://example.org/acme/shop.git"}}"#),
        ("go.mod", "module example.org/acme/shop/v2\n"),
    ] {
        repo.write(manifest, text);
        assert_eq!(repo.faults("prose"), faults, "{manifest}");
        repo.remove(manifest);
    }
}

#[test]
fn the_habits_of_site_generators_are_no_faults() {
    let habits = "[a](setup.html#rings-rules) [b](setup) [c](../setup/#net) [d](/setup) [e](/docs/setup)\n";
    assert_clean(&shop(habits));

    let repo = shop(&format!("{habits}[f](setup.md#rings-rules) <img src=\"../img/a b.png\"> [g](gone.html)\n"));
    repo.write("mkdocs.yml", "site_name: Shop\n");
    assert_eq!(dead(&repo), ["gone.html"]);

    let repo = shop("[a](id-from-front-matter) [b](/blog/hello) ![c](/img/logo.svg) [d](gone.md) [e](intro.md)\n");
    for file in ["website/docusaurus.config.js", "website/static/img/logo.svg", "docs/intro.mdx"] {
        repo.write(file, "");
    }
    assert_eq!(dead(&repo), ["gone.md"]);
}

#[test]
fn a_page_that_includes_text_may_have_any_anchor() {
    let repo = shop("[a](setup.md#elsewhere)");
    for text in ["{{#include ../README.md}}", "::: shop", "--8<-- \"README.md\""] {
        repo.write("docs/setup.md", text);
        assert_clean(&repo);
    }
    repo.write("docs/setup.md", "::: tip\nWrite `{{#include x}}`.\n:::\n");
    assert_eq!(dead(&repo), ["setup.md#elsewhere"]);
}

#[test]
fn text_under_an_admonition_is_text() {
    assert_eq!(dead(&shop("!!! note\n\n    See [this](gone.md).\n")), ["gone.md"]);
}

#[test]
fn anchored_paths_must_exist() {
    let repo = shop(
        "`src/sql.rs`\n`src/Cart.rs:12`\n`img/b.svg`\n`python tools/check.py --all`\n`src/billing`\n\
         `internal/cart/keys`\n\n| `src/purge.rs` | Creates a new list of removed items |\n| - | - |\n",
    );
    repo.write("internal/cart/keys.go", "package cart\n");
    assert_eq!(
        report(&repo),
        [
            "1 error dead-path src/sql.rs: it seems to have moved to `src/store/sql.rs`",
            "2 error dead-path src/Cart.rs:12: the letter case differs: it is `src/cart.rs`",
            "3 error dead-path img/b.svg",
            "4 error dead-path tools/check.py",
            "5 error dead-path src/billing",
            "6 error dead-path internal/cart/keys: did you mean `internal/cart/keys.go`?",
            "8 error dead-path src/purge.rs",
        ]
    );
}

#[test]
fn neither_an_ignored_namesake_nor_a_bare_name_hides_a_dead_path() {
    let repo = shop("`src/gone.rs` `scripts/lint`");
    repo.write(".gitignore", "/docs/src/\n");
    repo.write("scripts/test", "");
    assert_eq!(dead(&repo), ["src/gone.rs", "scripts/lint"]);
}

#[test]
fn code_that_claims_no_path_passes() {
    assert_clean(&shop(
        "`src/api/client.ts` `src/api/client` `web/src/api/client.js` `src/cart` `src/store.Open()` `src\\cart.rs`\n\
         `src/*.rs` `src/<verb>.rs` `src/{a,b}.rs` `docs/NNN-title.md` `src/foo.rs` `src/my_module.rs` `src/a..z.rs`\n\
         `/src/x.rs` `~/src/x.rs` `@/src/x.ts` `src/run.log` `net/http` `tools/list` `Node.js` `main.py`\n\
         [`src/other.rs`](https://example.org/other)\n\nName the branch `docs/fix-typo`.\n",
    ));
}

#[test]
fn what_is_gone_planned_or_an_example_is_no_claim() {
    for text in [
        "`src/old.rs` was removed.",
        "The old `src/a.rs` and `src/b.rs` did this.",
        "It will live in `src/old.rs`.",
        "Pick a name, e.g. `src/old.rs`.",
        "Create `src/old.rs`.",
        "~~`src/old.rs`~~",
        "These are planned:\n\n- `src/old.rs`",
        "## Target structure\n\n### Core\n\n`src/old.rs`",
        "> This page is superseded.\n\n`src/old.rs`",
    ] {
        assert_eq!(dead(&shop(text)), [""; 0], "{text}");
    }
    for text in [
        "That was removed. `src/now.rs` does it.",
        "It moved from `src/old.rs` to `src/now.rs`.",
        "The glue is generated by `src/now.rs`.",
        "`src/now.rs` holds types such as carts.",
        "`src/now.rs` decides what will be shown, and what a user would see.",
        "`src/now.rs` drops the carts that are no longer used.",
        "## Examples\n\n## Code\n\n`src/now.rs`",
    ] {
        assert_eq!(dead(&shop(text)), ["src/now.rs"], "{text}");
    }
}

#[test]
fn an_excuse_counts_only_for_the_path_that_it_is_about() {
    let errors = [
        "To add a verb, edit `src/gone.rs`.",
        "The new cart lives in `src/gone.rs`.",
        "Add new fields to `src/gone.rs`.",
        "If it fails, see `src/gone.rs`.",
        "`src/gone.rs` is the entry point, for example it parses flags.",
        "| `src/gone.rs` | Route handlers |\n| - | - |",
    ];
    let warnings = [
        "| `src/gone/` | generated reports |\n| - | - |",
        "The new cart lives in `src/gone/x.rs`.",
        "The new cart in `src/gone.rs` adds up.",
        "Carts could grow large, so the limit is in `src/gone.rs`.",
        "`src/gone.rs` lists the carts, and skips each that does not exist in the store any more.",
    ];
    let excused = [
        "Add a new file, `src/gone.rs`.",
        "Each cart lives in `src/store/x.rs`.",
        "Create a test in `src/gone.rs`.",
        "In your project, open `src/gone.rs`.",
        "Do not edit `src/gone.rs`.",
        "Pick a name: `src/gone.rs`, for example.",
        "| `src/gone/` | generated by the build |\n| - | - |",
        "| `src/gone/` | Reports | planned |\n| - | - | - |",
        "`src/gone.rs` (generated) holds the glue.",
    ];
    for (texts, want) in [(&errors[..], "error"), (&warnings, "warning"), (&excused, "")] {
        for text in texts {
            let report = report(&shop(text));
            let severities: Vec<&str> = report.iter().filter_map(|line| line.split(' ').nth(1)).collect();
            assert_eq!(severities.join(" "), want, "{text}");
        }
    }
}

#[test]
fn an_architecture_page_is_warned_of_source_files_that_are_nowhere() {
    let repo = shop("`rpc/server.py` `main.py`");
    repo.write("archdoc.yaml", "prose: [docs, ARCHITECTURE.md]\n");
    repo.write("ARCHITECTURE.md", "`rpc/server.py`\n`main.py`\n`sql.rs`\n`main.go`\n");
    assert_eq!(report(&repo), ["1 warning dead-path rpc/server.py", "2 warning dead-path main.py"]);
}

#[test]
fn pinned_symbols_are_verified_in_every_language() {
    let repo = shop(
        "`src/cart.rs#Cart` `cart.rs#Cart::total` `tools/lint.py#Linter.run()` `web/src/api/client.ts#Client.get`\n\
         `pkg/pay/pay.go#Card.Charge` `pkg/pay#Card` [a](../src/cart.rs#Cart)\n\
         `src/cart.rs#Cart::totals`\n`src/cart.rs#Store`\n`tools/lint.py#Other.run`\n`pkg/pay#Refund`\n\
         [b](../web/src/api/client.ts#Clients)\n`lib/gone.rs#Cart`\n",
    );
    repo.write("pkg/pay/pay.go", "package pay\n\ntype Card struct{}\n\nfunc (c *Card) Charge() {}\n");
    assert_eq!(
        report(&repo),
        [
            "3 error dead-symbol src/cart.rs#Cart::totals: did you mean `Cart::total`?",
            "4 error dead-symbol src/cart.rs#Store: it seems to have moved to `src/store/sql.rs#Store`",
            "5 error dead-symbol tools/lint.py#Other.run: did you mean `Linter.run`?",
            "6 error dead-symbol pkg/pay#Refund",
            "7 error dead-symbol ../web/src/api/client.ts#Clients: did you mean `Client`?",
            "8 error dead-path lib/gone.rs#Cart",
        ]
    );
}

#[test]
fn dead_entries_of_a_tree_are_warnings() {
    for root in ["src/", "# Below src/", "shop/\n  src/"] {
        let tree = "  ├── cart.rs\n  ├── sql.rs  # queries\n  ├── store/\n  │   ├── disk.rs\n  │   └── ...\n  \
                    ├── tax.rs  # planned\n  └── pay/\n      └── card.rs\n";
        let repo = shop(&format!("```\n{root}\n{tree}```\n"));
        assert_eq!(dead(&repo), ["src/sql.rs", "src/pay"], "{root}");
        repo.ok(&["check", "--only", "prose"]);
    }
}

#[test]
fn drawings_of_other_things_pass() {
    for drawing in [
        "example-app/\n├── README.md\n├── src/\n│   └── app.py\n└── setup.py",
        "App\n├── Header\n└── Cart\n    └── cart.total",
        "┌──────┐\n│ a: b │\n└──────┘",
    ] {
        assert_clean(&shop(&format!("```\n{drawing}\n```\n")));
    }
    assert_clean(&shop("## Target structure\n\n```\nsrc/\n├── cart.rs\n├── store/\n└── tax.rs\n```\n"));
}

#[test]
fn comments_silence_a_line_a_block_or_a_section() {
    let repo = shop(
        "[a](a.md) <!-- archdoc:ignore made by the build -->\n[b](b.md)\n\n\
         <!-- archdoc:ignore -->\n- [c](c.md)\n- [d](d.md)\n\n[e](e.md) `<!-- archdoc:ignore -->`\n\n\
         ## One\n<!-- archdoc:ignore-section -->\n\n[f](f.md)\n### Below\n[g](g.md)\n## Two\n[h](h.md)\n",
    );
    assert_eq!(dead(&repo), ["b.md", "e.md", "h.md"]);
}

#[test]
fn generated_text_is_not_verified_but_its_headings_are_anchors() {
    let repo = shop("[a](#map)\n\n<!-- archdoc:begin map -->\n## Map\n[b](b.md)\n<!-- archdoc:end -->\n\n[c](c.md)\n");
    assert_eq!(dead(&repo), ["c.md"]);
}

#[test]
fn by_default_the_pages_and_architecture_files_are_verified() {
    let link = "[a](gone.md)\n";
    let files =
        ["docs/architecture.md", "a/Architecture.md", "vendor/b/ARCHITECTURE.md", "c/ARCHITECTURE.md", "README.md"];
    let repo = Repo::new(&files.map(|file| (file, link)));
    repo.write("archdoc.yaml", "exclude: c\n");
    assert_eq!(repo.faults("prose"), ["dead-link a/Architecture.md:1", "dead-link docs/architecture.md:1"]);
}

#[test]
fn a_folder_means_its_markdown_files_but_not_records() {
    let link = "[a](gone.md)\n";
    let repo = Repo::new(&[("docs/a.md", link), ("docs/b.txt", link), ("archdoc.yaml", "prose: docs\n")]);
    repo.write("docs/adr/0001-start.md", format!("# 1. Start\n\n## Status\n\nAccepted\n\n## Context\n\n{link}"));
    assert_eq!(repo.faults("prose"), ["dead-link docs/a.md:1"]);
}

#[test]
fn an_entry_that_matches_nothing_and_a_page_that_is_no_text_fail() {
    let repo = shop("#\0 \0A\0");
    repo.write("archdoc.yaml", "prose:\n  - docs\n  - src\n  - doc/*.md\n");
    let faults = ["empty-selector archdoc.yaml:3", "empty-selector archdoc.yaml:4", "unreadable-page docs/guide.md:1"];
    assert_eq!(repo.faults("prose"), faults);
}

#[test]
fn a_submodule_may_hold_anything() {
    let repo = shop("[a](../src/engine/README.md) `src/engine/lib.rs`");
    repo.write("src/engine/.git", "gitdir: elsewhere\n");
    assert_clean(&repo);
}

#[test]
fn a_bom_and_line_endings_change_nothing() {
    let text = "# Guide\n[a](#guide)\n`src/gone.rs`\n\n<!-- archdoc:ignore -->\n[b](b.md)\n\n\
                ```\nsrc/\n├── cart.rs\n├── store/\n└── tax.rs\n```\n";
    let expected = ["3 error dead-path src/gone.rs", "12 warning dead-tree-entry src/tax.rs"];
    assert_eq!(report(&shop(text)), expected);
    assert_eq!(report(&shop(&text.replace('\n', "\r"))), expected);
    assert_eq!(report(&shop(&format!("\u{feff}{}", text.replace('\n', "\r\n")))), expected);
}

#[test]
fn the_baseline_takes_old_findings_wherever_they_move() {
    let repo = Repo::new(&[SHOP[0], ("src/notes.txt", ""), (PAGE, "`src/gone.rs`\n")]);
    repo.ok(&["baseline"]);
    repo.write(PAGE, "[a](new.md)\n\n`src/gone.rs`\n");
    assert_eq!(dead(&repo), ["new.md"]);
}

#[test]
fn a_page_of_another_book_or_site_is_no_error() {
    let repo = shop("[a](../reference/traits.md)\n[b](../GONE.md)\n[c](../api/index.html)\n");
    repo.write("book.toml", "[book]\nsrc = \"docs\"\n");
    assert_eq!(report(&repo), ["1 warning dead-link ../reference/traits.md", "2 error dead-link ../GONE.md"]);

    repo.remove("book.toml");
    repo.write(PAGE, "[a](../../docs/setup.html)\n[b](cart/struct.Cart.html)\n");
    assert_eq!(report(&repo), ["2 warning dead-link cart/struct.Cart.html"]);
}
