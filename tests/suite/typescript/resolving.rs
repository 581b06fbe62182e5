//! What a specifier means.

use super::{NO_CYCLES, findings, importing, targets};
use crate::support::Repo;

#[test]
fn node_modules_have_one_name_and_an_origin() {
    let main = importing(&["fs", "node:fs", "node:fs/promises", "path", "node:test", "process/browser", "@a/b/c"]);
    let repo = Repo::new(&[("main.ts", &main)]);
    let all = ["ext:@a/b", "ext:fs", "ext:path", "ext:process", "ext:test"];
    assert_eq!(targets(&repo, "main.ts"), all);
    let found = |selector: &str| findings(&repo, &format!("rules: [{{name: pure, must_not_import: '{selector}'}}]"));
    assert_eq!(found("ext:io"), ["main.ts:1 ext:fs"]);
    assert_eq!(found("ext:std"), ["main.ts:1 ext:fs", "main.ts:4 ext:path", "main.ts:5 ext:test"]);
}

#[test]
fn what_looks_internal_and_is_missing_is_reported() {
    let missing = ["./gone", "@app/gone", "~/util", "#gone", "@shop/gone", "cart/total", "../../outside"];
    let repo = Repo::new(&[
        ("package.json", r#"{"dependencies": {"@shop/gone": "workspace:*", "@app/sdk": "^1"}}"#),
        ("tsconfig.json", r#"{"compilerOptions": {"paths": {"@app/*": ["./src/*"]}}}"#),
        ("src/cart/total.ts", ""),
        ("src/main.ts", &(importing(&missing) + "import(`./pages/${name}`);\n")),
        ("src/fine.ts", &(importing(&["@app/sdk", "undeclared", "virtual:routes"]) + "import(name);\n")),
    ]);
    let names =
        ["src/gone", "src/gone", "~/util", "#gone", "@shop/gone", "cart/total", "../../outside", "./pages/${name}"];
    let found = findings(&repo, NO_CYCLES);
    for name in names {
        assert!(
            found.iter().any(|found| found.starts_with("src/main.ts:") && found.contains(name)),
            "{name} {found:?}"
        );
    }
    assert!(found.iter().all(|found| found.starts_with("src/main.ts:")), "{found:?}");
}

#[test]
fn the_config_gives_a_bundlers_aliases() {
    let repo = Repo::new(&[
        ("archdoc.yaml", "aliases: {'@': [a/src, b/src], '@/ui/*': design, env: b/env.ts}"),
        ("a/src/log.ts", ""),
        ("b/package.json", "{}"),
        ("b/env.ts", ""),
        ("b/src/log.ts", ""),
        ("b/src/main.ts", &importing(&["@/log", "@/ui/button", "env", "@scope/log", "raw-loader!@/log?x"])),
        ("design/button.vue", ""),
    ]);
    assert_eq!(targets(&repo, "b/src/main.ts"), ["b/env.ts", "b/src/log.ts", "design/button.vue", "ext:@scope/log"]);
}

#[test]
fn frameworks_raise_no_false_alarm() {
    let repo = Repo::new(&[
        ("kit/package.json", r#"{"devDependencies": {"@sveltejs/kit": "^2", "unplugin-icons": "^22"}}"#),
        ("kit/tsconfig.json", r#"{"extends": ["./.svelte-kit/tsconfig.json", "@tsconfig/strictest"]}"#),
        ("kit/src/lib/db.ts", ""),
        ("kit/src/routes/+page.ts", &importing(&["$lib/db", "$app/state", "./$types", "~icons/mdi/home"])),
        ("nuxt/package.json", r#"{"dependencies": {"nuxt": "^4"}}"#),
        ("nuxt/app/util.ts", ""),
        ("nuxt/app/main.ts", &importing(&["~/util", "#imports"])),
        ("site/package.json", r#"{"dependencies": {"@docusaurus/core": "^3"}}"#),
        ("site/src/theme/Tabs.js", ""),
        ("site/src/page.js", &importing(&["@theme/Tabs", "@site/src/theme/Tabs"])),
    ]);
    assert_eq!(findings(&repo, NO_CYCLES), [""; 0]);
    let edges = "kit/src/routes/+page.ts\tkit/src/lib/db.ts\nnuxt/app/main.ts\tnuxt/app/util.ts\n\
                 site/src/page.js\tsite/src/theme/Tabs.js\n";
    assert_eq!(repo.ok(&["graph", "--format", "tsv"]), edges);
}

fn workspace() -> Repo {
    let core = r#"{"name": "core", "version": "2.1.0", "exports": {
        ".": {"types": "./dist/index.d.mts", "import": "./dist/core.esm.mjs"},
        "./money/*": "./dist/esm/money/*.js", "./gpu": "./build/core.gpu.js", "./cli": "./cli/index.js"}}"#;
    Repo::new(&[
        (".gitignore", "dist\nbuild\n"),
        ("package.json", r#"{"workspaces": {"packages": ["libs/*", "app"]}}"#),
        ("libs/core/package.json", core),
        ("libs/core/src/index.ts", ""),
        ("libs/core/src/Core.GPU.ts", ""),
        ("libs/core/src/money/euro.ts", ""),
        ("app/package.json", r#"{"dependencies": {"core": "^2.0.0", "left-pad": "^1"}}"#),
        ("app/main.ts", &importing(&["core", "core/money/euro", "core/gpu", "core/cli", "left-pad"])),
    ])
}

#[test]
fn bundled_entry_points_lead_to_their_sources() {
    let repo = workspace();
    let sources = ["libs/core/src/Core.GPU.ts", "libs/core/src/index.ts", "libs/core/src/money/euro.ts"];
    assert_eq!(targets(&repo, "app/main.ts"), [&["ext:left-pad"], &sources[..]].concat());
    let found = findings(&repo, NO_CYCLES);
    assert!(
        matches!(&found[..], [only] if only.starts_with("app/main.ts:4") && only.contains("core/cli")),
        "{found:?}"
    );
}

#[test]
fn installing_and_building_change_nothing() {
    let repo = workspace();
    let before = repo.ok(&["graph", "--format", "tsv", "--external"]);
    repo.write("node_modules/core/package.json", r#"{"name": "core"}"#);
    repo.write("node_modules/left-pad/package.json", r#"{"name": "left-pad"}"#);
    repo.write("node_modules/left-pad/index.js", "require('fs')");
    repo.write("libs/core/dist/core.esm.mjs", "import 'fs'");
    assert_eq!(repo.ok(&["graph", "--format", "tsv", "--external"]), before);
}

#[test]
fn a_dependency_says_which_package_a_name_means() {
    let app = r#"{"dependencies": {"old": "^1.0.0", "linked": "file:../tools/x", "alias": "workspace:old@*", "react": "^19"}}"#;
    let repo = Repo::new(&[
        ("pnpm-workspace.yaml", "packages: [app, old]"),
        ("app/package.json", app),
        ("app/a.ts", &importing(&["old", "linked", "react", "lodash", "unlisted"])),
        ("app/b.ts", &importing(&["alias"])),
        ("old/package.json", r#"{"name": "old", "version": "2.0.0"}"#),
        ("old/index.js", ""),
        ("tools/x/package.json", r#"{"name": "x", "main": "x.js"}"#),
        ("tools/x/x.js", ""),
        ("tools/y/package.json", r#"{"name": "unlisted"}"#),
        ("tools/y/index.js", ""),
        ("examples/react/package.json", r#"{"name": "react"}"#),
        ("test/fixtures/lodash/package.json", r#"{"name": "lodash"}"#),
    ]);
    assert_eq!(targets(&repo, "app/a.ts"), ["ext:lodash", "ext:old", "ext:react", "tools/x/x.js", "tools/y/index.js"]);
    assert_eq!(targets(&repo, "app/b.ts"), ["old/index.js"]);
}

#[test]
fn base_url_does_not_capture_a_package_by_a_lookalike() {
    let repo = Repo::new(&[
        ("tsconfig.json", r#"{"compilerOptions": {"baseUrl": "."}}"#),
        ("firebase.json", "{}"),
        ("docker/package.json", "{}"),
        ("redis.ts", &importing(&["redis", "firebase", "docker", "firebase.json"])),
    ]);
    assert_eq!(targets(&repo, "redis.ts"), ["ext:docker", "ext:firebase", "ext:redis", "firebase.json"]);
}

#[test]
fn every_platform_root_and_declaration_counts() {
    let repo = Repo::new(&[
        ("package.json", r#"{"dependencies": {"react-native": "*"}}"#),
        ("tsconfig.json", r#"{"compilerOptions": {"rootDirs": ["src", "made"]}}"#),
        ("src/main.ts", &importing(&["./pay", "./schema", "./data.json"])),
        ("src/pay.ts", ""),
        ("src/pay.ios.ts", ""),
        ("src/data.json", "{}"),
        ("src/data.d.json.ts", ""),
        ("made/schema.ts", ""),
    ]);
    let all = ["made/schema.ts", "src/data.d.json.ts", "src/data.json", "src/pay.ios.ts", "src/pay.ts"];
    assert_eq!(targets(&repo, "src/main.ts"), all);
}

#[test]
fn a_broken_manifest_matters_only_to_the_code_below_it() {
    for (file, text, says) in [
        ("tsconfig.json", "{\n/* a\nb */\n\"compilerOptions\": }", "tsconfig.json:4"),
        ("tsconfig.json", r#"{"extends": "./gone"}"#, "does not exist"),
        ("tsconfig.json", r#"{"extends": "./tsconfig.json"}"#, "circle"),
        ("package.json", "{\n<<<<<<< HEAD\n}", "package.json:2"),
        ("pnpm-workspace.yaml", "packages: [", "not valid YAML"),
    ] {
        let repo = Repo::new(&[("main.ts", "import 'a'"), ("test/fixture/a.ts", "import 'a'")]);
        repo.write(&format!("test/fixture/{file}"), text);
        assert_eq!(findings(&repo, NO_CYCLES), [""; 0]);
        repo.write(file, text);
        repo.run(&["check", "--only", "rules"]).exits(1).says(says);
    }
}
