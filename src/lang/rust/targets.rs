//! The crate roots of a package: those that its manifest lists, and those that Cargo finds by their place.

use toml::{Table, Value};

use crate::model::path;
use crate::model::tree::{FileId, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Target {
    pub kind: TargetKind,
    pub root: FileId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TargetKind {
    Library,
    Binary,
    BuildScript,
    /// A test, a benchmark or an example.
    Test,
}

/// The manifest's key, the key that turns discovery off, and the folder.
const DISCOVERED: [(TargetKind, &str, &str, &str); 4] = [
    (TargetKind::Binary, "bin", "autobins", "src/bin"),
    (TargetKind::Test, "test", "autotests", "tests"),
    (TargetKind::Test, "bench", "autobenches", "benches"),
    (TargetKind::Test, "example", "autoexamples", "examples"),
];

/// Sorted, so the library comes first.
pub fn targets(tree: &Tree, folder: &str, manifest: &Table, package_name: &str) -> Vec<Target> {
    let setting = |key: &str| manifest.get("package").and_then(|package| package.get(key));
    let is_on = |key: &str| setting(key).and_then(Value::as_bool) != Some(false);
    let file = |relative: &str| tree.file(&path::join(folder, relative)?);
    let mut targets = Vec::new();
    let mut add = |kind, root: Option<FileId>| targets.extend(root.map(|root| Target { kind, root }));

    let library = manifest.get("lib");
    if library.is_some() || is_on("autolib") {
        add(TargetKind::Library, file(library.and_then(|table| table.get("path")?.as_str()).unwrap_or("src/lib.rs")));
    }
    if is_on("build") {
        add(TargetKind::BuildScript, file(setting("build").and_then(Value::as_str).unwrap_or("build.rs")));
    }
    if is_on("autobins") {
        add(TargetKind::Binary, file("src/main.rs"));
    }
    for (kind, key, switch, place) in DISCOVERED {
        for entry in manifest.get(key).and_then(Value::as_array).into_iter().flatten() {
            let name = entry.get("name").and_then(Value::as_str).unwrap_or(package_name);
            let by_name = || {
                let main = || file("src/main.rs").filter(|_| kind == TargetKind::Binary);
                file(&format!("{place}/{name}.rs")).or_else(|| file(&format!("{place}/{name}/main.rs"))).or_else(main)
            };
            add(kind, entry.get("path").and_then(Value::as_str).map_or_else(by_name, file));
        }
        let place = path::child(folder, place);
        for (root, path) in tree.files_below(&place).filter(|_| is_on(switch)) {
            let is_root = match path[place.len() + 1..].split_once('/') {
                None => path::extension(path) == "rs",
                Some((_, inner)) => inner == "main.rs",
            };
            add(kind, is_root.then_some(root));
        }
    }
    targets.sort_unstable();
    targets.dedup();
    targets
}

/// Whether `folder` is, or lies in, one that by its name holds what tests work on.
pub fn is_fixture_folder(folder: &str) -> bool {
    const NAMES: [&str; 7] =
        ["tests", "testdata", "test_data", "test-data", "fixtures", "test_fixtures", "test-fixtures"];
    folder.split('/').any(|name| NAMES.contains(&name))
}

/// Whether a file at `path` is test code, if no module tree says what it is.
pub fn is_test_place(path: &str) -> bool {
    let folder = path::parent(path);
    let mut above_source = folder.split('/').take_while(|&name| name != "src");
    is_fixture_folder(folder) || above_source.any(|name| matches!(name, "benches" | "examples"))
}
