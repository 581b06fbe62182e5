//! Where a link in a record leads.

use percent_encoding::percent_decode_str;

use crate::model::path::{self, RepoPath};

/// The path that `link` in `file` names. `None` for a web address, a place in the same page, or one outside the project.
pub fn resolve(file: &str, link: &str) -> Option<RepoPath> {
    let written = link.split(['#', '?']).next().filter(|written| !written.is_empty() && !written.starts_with("//"))?;
    let has_scheme = written.split('/').next().is_some_and(|first| first.contains(':'));
    let decoded = percent_decode_str(written).decode_utf8_lossy();
    match decoded.strip_prefix('/') {
        _ if has_scheme => None,
        Some(from_root) => path::join("", from_root),
        None => path::join(path::parent(file), &decoded),
    }
}

/// The files that `target` may mean, on a forge or on a generated site.
pub fn candidates(target: &str) -> impl Iterator<Item = String> + use<> {
    let page = target.strip_suffix(".html").unwrap_or(target).to_owned();
    let pages = [".md", ".mdx", "/README.md", "/index.md"].into_iter().map(move |ending| format!("{page}{ending}"));
    std::iter::once(target.to_owned()).chain(pages)
}
