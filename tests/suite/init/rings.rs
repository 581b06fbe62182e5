//! The rings that are proposed.

use super::{SHOP, init, rings};
use crate::support::Repo;

/// A project in which each line of `graph` is a TypeScript file, followed by the files that it imports.
fn typescript(graph: &str) -> Repo {
    let repo = Repo::new(&[("package.json", "{}")]);
    for mut files in graph.lines().map(str::split_whitespace) {
        let Some(file) = files.next() else { continue };
        let up = format!("./{}", "../".repeat(file.matches('/').count()));
        repo.write(file, files.map(|imported| format!("import '{up}{imported}'\n")).collect::<String>());
    }
    repo
}

#[track_caller]
fn proposed(repo: &Repo) -> Vec<String> {
    init(repo, &[]);
    rings(repo)
}

#[test]
fn well_known_layers_keep_their_names_and_order() {
    let wanted =
        ["domain: internal/domain", "application: internal/application", "adapters: internal/adapters", "cmd: cmd"];
    assert_eq!(proposed(&Repo::new(&SHOP)), wanted);
}

#[test]
fn the_graph_wins_over_the_names() {
    let repo = typescript("src/adapters/a.ts\nsrc/domain/a.ts src/adapters/a.ts");
    assert_eq!(proposed(&repo), ["adapters: src/adapters", "domain: src/domain"]);
}

#[test]
fn feature_folders_with_the_same_layers_share_rings() {
    let feature = |name| format!("src/{name}/domain/a.ts\nsrc/{name}/adapters/a.ts src/{name}/domain/a.ts\n");
    let repo = typescript(&["cart", "stock", "users"].map(feature).concat());
    assert_eq!(proposed(&repo), ["domain: src/*/domain", "adapters: src/*/adapters"]);
}

#[test]
fn examples_and_tooling_are_outermost_unless_the_product_imports_them() {
    let repo = typescript(
        "tools/search.ts\nsrc/agent.ts tools/search.ts\nexamples/a.ts src/agent.ts\nscripts/b.ts\nvite.config.ts\ne2e/c.ts",
    );
    assert_eq!(proposed(&repo), ["tools: tools", "agent: src", "tooling: *.ts examples scripts"]);
    assert!(repo.read("archdoc.yaml").contains("\ntests: [e2e]\n"));
}

#[test]
fn a_large_workspace_gets_a_handful_of_rings_and_no_baseline() {
    let repo = Repo::new(&[("Cargo.toml", "[workspace]\nmembers = [\"crates/*\"]\n")]);
    for number in 0..40_u32 {
        let needed = [number / 2, number.saturating_sub(7)].into_iter().filter(|&other| other < number);
        let needed: std::collections::BTreeSet<u32> = needed.collect();
        let dependencies: String = needed.iter().map(|it| format!("c{it} = {{ path = \"../c{it}\" }}\n")).collect();
        let manifest = format!("[package]\nname = \"c{number}\"\nedition = \"2021\"\n[dependencies]\n{dependencies}");
        repo.write(&format!("crates/c{number}/Cargo.toml"), manifest);
        let uses: String = needed.iter().map(|it| format!("use c{it}::T{it};\n")).collect();
        repo.write(&format!("crates/c{number}/src/lib.rs"), format!("{uses}pub struct T{number};\n"));
    }
    let rings = proposed(&repo);
    assert!((3..=6).contains(&rings.len()) && rings[0].contains("crates/c0"), "{rings:?}");
    assert!(!repo.exists("archdoc.baseline"));
}

#[test]
fn loose_modules_are_sorted_and_a_new_one_lands_in_a_ring() {
    let repo = Repo::new(&[("shop/__init__.py", ""), ("shop/errors.py", "")]);
    for name in ["cart", "price", "stock", "users"] {
        repo.write(&format!("shop/{name}.py"), "from . import errors\n");
    }
    repo.write("shop/cli.py", "from . import cart, price, stock, users\n");
    assert_eq!(proposed(&repo), ["errors: shop/errors.py", "core: shop", "cli: shop/cli.py"]);
    repo.write("shop/tax.py", "from . import errors, price\n");
    assert!(repo.faults("rules").is_empty());
}

#[test]
fn each_language_has_its_own_rings() {
    let repo = Repo::new(&SHOP);
    repo.write("web/app.ts", "");
    repo.write("engine/Cargo.toml", "[package]\nname = \"engine\"\n");
    repo.write("engine/src/lib.rs", "");
    repo.write("learn/train.py", "");
    let rings = proposed(&repo);
    assert!(
        ["web: web", "engine: engine", "learn: learn"].iter().all(|ring| rings.contains(&ring.to_string())),
        "{rings:?}"
    );
    assert_eq!(repo.read("archdoc.yaml").matches("may_import: []").count(), 3);
}

#[test]
fn a_stylesheet_is_no_outward_import() {
    let pages = ["a", "b", "c", "d"].map(|name| format!("src/{name}.ts src/domain/cart.ts\n")).concat();
    let repo = typescript(&format!("{pages}src/theme.css\nsrc/domain/cart.ts src/theme.css"));
    assert_eq!(proposed(&repo)[0], "domain: src/domain src/theme.css");
    assert!(!repo.exists("archdoc.baseline"));
}

#[test]
fn a_crowded_folder_and_odd_names_are_green() {
    let crowd: String = (0..900).map(|number| format!("m{number}.ts m{}.ts\n", number / 3)).collect();
    let rings = proposed(&typescript(&crowd));
    assert!((2..=6).contains(&rings.len()), "{rings:?}");
    let odd = typescript("!a/x.ts\n[id]/x.ts !a/x.ts\n{b}/x.ts [id]/x.ts\ntrue/x.ts {b}/x.ts\n---/x.ts true/x.ts");
    assert!(proposed(&odd).len() > 1);
}

#[test]
fn any_small_project_is_green() {
    let names = [
        "src", "lib", "domain", "cmd", "tests", "examples", "a-b", "a-c", "a-d", "index", "main", "vendor", "x.config",
    ];
    let mut state = 1_u64;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % limit
    };
    for _ in 0..25 {
        let mut file = |_| {
            let segments: Vec<&str> = (0..=below(3)).map(|_| names[below(names.len())]).collect();
            format!("{}.{}", segments.join("/"), ["ts", "ts", "js", "css"][below(4)])
        };
        let files: Vec<String> = (0..16).map(&mut file).collect();
        let line = |file: &String| {
            format!("{file} {}\n", (0..below(3)).map(|_| files[below(16)].as_str()).collect::<Vec<_>>().join(" "))
        };
        let graph: String = files.iter().map(line).collect();
        let repo = typescript(&graph);
        repo.write(&format!("{}/package.json", names[below(names.len())]), "{}");
        let runs = [repo.run(&["init"]), repo.run(&["check"])];
        assert!(runs.iter().all(|run| run.status == 0), "{graph}\n{runs:#?}");
    }
}

#[test]
fn a_flat_folder_of_many_files_takes_few_paths() {
    let file = |number: usize| format!("src/m{number}.ts src/m{}.ts\n", number.saturating_sub(4));
    let repo = typescript(&(0..80).map(file).collect::<String>());
    let rings = proposed(&repo);
    assert!(rings.len() >= 3 && rings.concat().matches(".ts").count() <= 50, "{rings:?}");
    assert!(!repo.exists("archdoc.baseline"));
}

#[test]
fn vendored_code_is_one_ring_however_large() {
    let copies: String = (0..30).map(|number| format!("src/_vendor/lib{number}/a.ts\n")).collect();
    let repo = typescript(&format!("{copies}src/store/a.ts src/_vendor/lib1/a.ts\nsrc/cli/a.ts src/store/a.ts"));
    assert_eq!(proposed(&repo), ["vendor: src/_vendor", "store: src/store", "cli: src/cli"]);
}
