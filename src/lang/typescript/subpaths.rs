//! Keys with one `*`, as tsconfig's `paths` and package.json's `exports` and `imports` have them.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

#[derive(Default, PartialEq)]
pub struct Patterns<T> {
    exact: FxHashMap<String, T>,
    /// By the part before the `*`. A large repository has thousands.
    starred: FxHashMap<String, Vec<(String, T)>>,
    prefix_lengths: BTreeSet<usize>,
}

pub struct Match<'a, T> {
    pub key: &'a str,
    pub value: &'a T,
    /// What the `*` stands for.
    pub star: &'a str,
}

impl<T> Patterns<T> {
    pub fn insert(&mut self, key: &str, value: T) {
        if let Some((prefix, _)) = key.split_once('*') {
            self.starred.entry(prefix.to_owned()).or_default().push((key.to_owned(), value));
            self.prefix_lengths.insert(prefix.len());
        } else {
            self.exact.insert(key.to_owned(), value);
        }
    }

    pub fn find<'a>(&'a self, name: &'a str) -> Option<Match<'a, T>> {
        let starred = self.prefix_lengths.iter().filter_map(|&length| self.starred.get(name.get(..length)?));
        best(self.exact.get(name), starred.flatten().map(|(key, value)| (key, value)), name)
    }
}

/// The targets that `exports` gives a subpath, which is empty for the package itself.
pub fn exported(exports: &Value, subpath: &str, is_require: bool) -> Vec<String> {
    match exports {
        Value::Object(entries) if entries.keys().next().is_some_and(|key| key.starts_with('.')) => {
            mapped(entries, &if subpath.is_empty() { ".".to_owned() } else { format!("./{subpath}") }, is_require)
        }
        _ if subpath.is_empty() => targets(exports, "", is_require),
        _ => Vec::new(),
    }
}

/// The targets of `name` on every platform.
pub fn mapped(entries: &Map<String, Value>, name: &str, is_require: bool) -> Vec<String> {
    best(entries.get(name), entries.iter(), name)
        .map_or_else(Vec::new, |found| targets(found.value, found.star, is_require))
}

/// An exact key wins, then the longest part before the `*`, then the longest key.
fn best<'a, T>(
    exact: Option<&'a T>,
    entries: impl Iterator<Item = (&'a String, &'a T)>,
    name: &'a str,
) -> Option<Match<'a, T>> {
    if let Some(value) = exact {
        return Some(Match { key: name, value, star: "" });
    }
    let matches = entries.filter_map(|(key, value)| {
        let (prefix, suffix) = key.split_once('*')?;
        Some(((prefix.len(), key.len()), Match { key, value, star: name.strip_prefix(prefix)?.strip_suffix(suffix)? }))
    });
    matches.max_by_key(|(rank, _)| *rank).map(|(_, found)| found)
}

/// The JSON parser bounds this recursion.
fn targets(value: &Value, star: &str, is_require: bool) -> Vec<String> {
    match value {
        Value::String(target) => vec![target.replace('*', star)],
        Value::Array(options) => options.iter().flat_map(|option| targets(option, star, is_require)).collect(),
        Value::Object(conditions) => {
            let (own, other) = if is_require { ("require", "import") } else { ("import", "require") };
            let has_own = conditions.contains_key(own) || conditions.contains_key("default");
            let applying = conditions.iter().filter(|(condition, _)| *condition != other || !has_own);
            applying.flat_map(|(_, value)| targets(value, star, is_require)).collect()
        }
        _ => Vec::new(),
    }
}
