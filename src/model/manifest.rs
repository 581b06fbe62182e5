//! The plain facts of a manifest. What it means for imports is each language's own business.

use serde_json::Value;

use crate::model::path;
use crate::model::tree::Tree;

/// A JSON or TOML file's content. `None` if it is missing or broken.
pub fn read(tree: &Tree, file: &str) -> Option<Value> {
    let text = tree.text(tree.file(file)?).ok()?;
    if file.ends_with(".json") { serde_json::from_str(&text).ok() } else { toml::from_str(&text).ok() }
}

/// The name of the package, or the path of the Go module.
pub fn name(tree: &Tree, file: &str) -> Option<String> {
    let pointers: &[&str] = match path::file_name(file) {
        "Cargo.toml" => &["/package/name"],
        "pyproject.toml" => &["/project/name", "/tool/poetry/name"],
        "package.json" => &["/name"],
        "go.mod" => {
            let text = tree.text(tree.file(file)?).ok()?;
            let module = text.lines().find_map(|line| line.strip_prefix("module"))?.split_whitespace().next()?;
            return Some(module.trim_matches('"').to_owned());
        }
        _ => return None,
    };
    let value = read(tree, file)?;
    let name = pointers.iter().find_map(|pointer| value.pointer(pointer)?.as_str())?;
    (!name.trim().is_empty()).then(|| name.to_owned())
}
