//! Recognises web addresses that lead into the project's own default branch.

use serde_json::Value;

use crate::config::Config;
use crate::model::address::{Address, split_view};
use crate::model::tree::Tree;
use crate::model::{manifest, path};

/// A clone does not say which branch is the default, so each of the usual names is taken for it.
const DEFAULT_BRANCHES: [&str; 4] = ["HEAD", "main", "master", "trunk"];
/// Where manifests state their repository, as JSON pointers.
const STATEMENTS: [(&str, &[&str]); 3] = [
    ("Cargo.toml", &["/workspace/package/repository", "/package/repository"]),
    ("package.json", &["/repository/url", "/repository"]),
    (
        "pyproject.toml",
        &[
            "/project/urls/Repository",
            "/project/urls/repository",
            "/project/urls/Source",
            "/project/urls/source",
            "/project/urls/Source Code",
            "/tool/poetry/repository",
        ],
    ),
];

pub struct Repository {
    /// As in `example.org/acme/shop`.
    address: String,
    /// The branch, if the address named one.
    branch: Option<String>,
    /// The project's folder in the repository.
    folder: String,
    /// Whether `folder` is known. A manifest in a folder of a larger repository looks like one at its top.
    pub is_certain: bool,
}

impl Repository {
    pub fn find(tree: &Tree, config: &Config) -> Option<Self> {
        if let Some(address) = &config.repository {
            return Some(Self::at(address, true));
        }
        let is_top = [".github", ".gitlab-ci.yml", ".gitmodules", ".forgejo"].iter().any(|entry| tree.exists(entry));
        Some(Self::at(&stated_address(tree)?, is_top))
    }

    /// The path from the project root that `url` leads to. `url` has no query or fragment.
    pub fn path_of<'a>(&self, url: &'a str) -> Option<&'a str> {
        let url = without_scheme(url);
        let in_branch = match url.strip_prefix("raw.githubusercontent.com/") {
            Some(rest) => below_ignoring_case(rest, self.address.strip_prefix("github.com/")?)?,
            None => match below_ignoring_case(url, &self.address)? {
                "" => return self.folder.is_empty().then_some(""),
                rest => split_view(rest)?.1,
            },
        };
        let in_branch = in_branch.strip_prefix("refs/heads/").unwrap_or(in_branch);
        let inside = match &self.branch {
            Some(branch) => path::below(in_branch, branch).or(path::below(in_branch, "HEAD")),
            None => DEFAULT_BRANCHES.iter().find_map(|branch| path::below(in_branch, branch)),
        };
        path::below(inside?, &self.folder)
    }

    fn at(url: &str, is_certain: bool) -> Self {
        let Address { repository, inside, .. } = Address::parse(url);
        let (branch, folder) = inside.split_once('/').unwrap_or((&inside, ""));
        Self {
            address: without_scheme(&repository).to_ascii_lowercase(),
            branch: (!["", "HEAD"].contains(&branch)).then(|| branch.to_owned()),
            folder: folder.to_owned(),
            is_certain,
        }
    }
}

/// The repository's address as a manifest spells it.
pub fn stated_address(tree: &Tree) -> Option<String> {
    STATEMENTS.iter().find_map(|(manifest, pointers)| stated(tree, manifest, pointers)).or_else(|| go_module(tree))
}

fn stated(tree: &Tree, file: &str, pointers: &[&str]) -> Option<String> {
    let value = manifest::read(tree, file)?;
    let address = pointers.iter().find_map(|pointer| value.pointer(pointer)?.as_str())?;
    // npm's short form.
    let short = address
        .strip_prefix("github:")
        .or((!address.contains(':') && address.matches('/').count() == 1).then_some(address));
    let address = short.map_or(address.to_owned(), |short| format!("github.com/{short}"));
    Some(match value.pointer("/repository/directory").and_then(Value::as_str) {
        Some(folder) => format!("{}/tree/HEAD/{folder}", address.trim_end_matches(".git")),
        None => address,
    })
}

fn go_module(tree: &Tree) -> Option<String> {
    let module = manifest::name(tree, "go.mod")?;
    let is_version = |segment: &str| segment.strip_prefix('v').is_some_and(|number| number.parse::<u32>().is_ok());
    let mut segments = module.split('/');
    let address = segments.by_ref().take(3).collect::<Vec<_>>().join("/");
    let folder = segments.filter(|segment| !is_version(segment)).collect::<Vec<_>>().join("/");
    Some(format!("{address}/tree/HEAD/{folder}"))
}

fn without_scheme(url: &str) -> &str {
    let rest = url.split_once("//").map_or(url, |(_, rest)| rest);
    rest.strip_prefix("www.").unwrap_or(rest)
}

fn below_ignoring_case<'a>(url: &'a str, address: &str) -> Option<&'a str> {
    let start = url.get(..address.len()).filter(|start| start.eq_ignore_ascii_case(address))?;
    path::below(url, start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_default_branch_of_this_repository_is_ours() {
        let repository = Repository::at("git+ssh://git@github.com/Acme/shop.git", true);
        for (url, path) in [
            ("https://github.com/acme/Shop/blob/main/src/a.rs", Some("src/a.rs")),
            ("https://raw.githubusercontent.com/acme/shop/refs/heads/master/a.png", Some("a.png")),
            ("https://github.com/acme/shop/blob/v1.0/src/a.rs", None),
            ("https://github.com/acme/shop/blob/maintenance/src/a.rs", None),
            ("https://github.com/acme/shopping/blob/main/src/a.rs", None),
            ("https://github.com/acme/shop/issues/1", None),
        ] {
            assert_eq!(repository.path_of(url), path, "{url}");
        }
    }

    #[test]
    fn credentials_in_the_address_hide_no_link() {
        let repository = Repository::at("https://me:token@example.org/acme/shop", true);
        assert_eq!(repository.path_of("https://example.org/acme/shop/blob/main/a.rs"), Some("a.rs"));
    }

    #[test]
    fn an_address_may_name_a_branch_and_a_folder() {
        let repository = Repository::at("https://example.org/group/team/shop/-/tree/develop/server/", true);
        assert_eq!(repository.path_of("https://example.org/group/team/shop/-/blob/develop/server/a.go"), Some("a.go"));
        assert_eq!(repository.path_of("https://example.org/group/team/shop/-/blob/develop/web/a.ts"), None);
        assert_eq!(repository.path_of("https://example.org/group/team/shop/-/blob/main/server/a.go"), None);
    }
}
