//! Paths from the project root.
//!
//! Invariant: forward slashes, no `.` or `..` segment, no slash at either end. The root is the empty path.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Serialize, Serializer};

/// An owned path that is cheap to clone. The functions below take its `&str` form.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RepoPath(Arc<str>);

impl RepoPath {
    /// Wraps a path that already keeps the invariant. Use [`join`] for anything that a user wrote.
    pub fn new(path: &str) -> Self {
        Self(path.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The same text, without a copy.
    pub fn shared(&self) -> Arc<str> {
        self.0.clone()
    }
}

/// The path as people read it: the root is `.`.
pub fn shown(path: &str) -> &str {
    if path.is_empty() { "." } else { path }
}

/// Follows `relative` from `folder`. `None` if it is absolute or leaves the project.
pub fn join(folder: &str, relative: &str) -> Option<RepoPath> {
    if relative.starts_with(['/', '\\']) || relative.as_bytes().get(1) == Some(&b':') {
        return None;
    }
    let mut joined = String::with_capacity(folder.len() + relative.len() + 1);
    joined.push_str(folder);
    for segment in relative.split(['/', '\\']) {
        match segment {
            "" | "." => {}
            ".." if joined.is_empty() => return None,
            ".." => joined.truncate(parent(&joined).len()),
            _ => {
                if !joined.is_empty() {
                    joined.push('/');
                }
                joined.push_str(segment);
            }
        }
    }
    Some(RepoPath::new(&joined))
}

/// The entry `name` of `folder`.
pub fn child(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { [folder, "/", name].concat() }
}

pub fn parent(path: &str) -> &str {
    // Not a literal "": comparing that, with its dangling pointer, is slow on some processors.
    &path[..last_slash(path).unwrap_or(0)]
}

/// The folders above `path`, nearest first, ending with the root.
pub fn ancestors(path: &str) -> impl Iterator<Item = &str> {
    upward(path).skip(1)
}

/// `path` itself, and then the folders above it.
pub fn upward(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(path), |path| (!path.is_empty()).then(|| parent(path)))
}

pub fn file_name(path: &str) -> &str {
    last_slash(path).map_or(path, |slash| &path[slash + 1..])
}

/// The file name without its last extension.
pub fn stem(path: &str) -> &str {
    split_extension(path).0
}

/// The last extension without its dot, or the empty string.
pub fn extension(path: &str) -> &str {
    split_extension(path).1
}

pub fn has_extension(path: &str, extensions: &[&str]) -> bool {
    extensions.iter().any(|wanted| extension(path).eq_ignore_ascii_case(wanted))
}

pub fn is_markdown(path: &str) -> bool {
    has_extension(path, &["md", "markdown", "mdx"])
}

/// Whether the file stands for its folder, as `mod.rs`, `__init__.py` and `index.ts` do.
pub fn is_folder_entry(file: &str) -> bool {
    let (stem, extension) = file_name(file).split_once('.').unwrap_or_default();
    matches!((stem, extension), ("mod" | "lib", "rs") | ("__init__" | "index", _) | ("doc", "go"))
}

pub fn depth(path: &str) -> usize {
    if path.is_empty() { 0 } else { path.bytes().filter(|&byte| byte == b'/').count() + 1 }
}

/// What follows `folder` in `path`, by whole segments. `None` if `path` lies elsewhere.
pub fn below<'a>(path: &'a str, folder: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(folder)?;
    if folder.is_empty() || rest.is_empty() { Some(rest) } else { rest.strip_prefix('/') }
}

/// Whether `path` is `folder` or lies below it.
pub fn is_within(path: &str, folder: &str) -> bool {
    below(path, folder).is_some()
}

/// The way from `folder` to `path`, as a link would spell it.
pub fn relative(folder: &str, path: &str) -> String {
    let mut steps = Vec::new();
    let mut base = folder;
    loop {
        if let Some(rest) = below(path, base) {
            steps.extend((!rest.is_empty()).then_some(rest));
            return shown(&steps.join("/")).to_owned();
        }
        steps.push("..");
        base = parent(base);
    }
}

/// Segments are short, so a plain loop beats the standard search.
fn last_slash(path: &str) -> Option<usize> {
    path.bytes().rposition(|byte| byte == b'/')
}

fn split_extension(path: &str) -> (&str, &str) {
    let name = file_name(path);
    name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).unwrap_or((name, ""))
}

impl Deref for RepoPath {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for RepoPath {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for RepoPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(shown(self))
    }
}

impl Serialize for RepoPath {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(shown(self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn join_stays_inside_the_project() {
        assert_eq!(join("a/b", "../c/./d/").as_deref(), Some("a/c/d"));
        assert_eq!(join("a", "..").as_deref(), Some(""));
        for outside in ["../..", "/etc", "C:\\x", "..\\..\\x"] {
            assert_eq!(join("a", outside), None, "{outside}");
        }
    }

    #[test]
    fn only_whole_segments_are_within() {
        assert!(is_within("cmd/a.go", "cmd") && is_within("cmd", "cmd") && is_within("cmd", ""));
        assert!(!is_within("cmdutils/a.go", "cmd"));
    }

    #[test]
    fn relative_climbs_to_the_shared_folder() {
        assert_eq!(relative("docs/a", "docs/b/c.md"), "../b/c.md");
        assert_eq!(relative("docs", ""), "..");
        assert_eq!(relative("", ""), ".");
    }
}
