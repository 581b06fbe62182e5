//! Web addresses of the project's files.
//!
//! Invariant: no user name, password or query of the configured address is kept.

use crate::model::markdown::encode_path;

/// What stands before a branch in an address on GitHub, GitLab, Gitea and Bitbucket.
const VIEWS: [&str; 3] = ["tree", "blob", "src"];

pub struct Repository {
    /// The address of the project's root folder on a branch, in two forms.
    folders: String,
    files: String,
}

impl Repository {
    /// `url` may go on to a branch and a folder. If it does not, the project lies at `prefix` on the default branch.
    pub fn new(url: &str, prefix: &str) -> Self {
        let url = Self::without_credentials(url);
        let segments: Vec<&str> = url.split('/').collect();
        // The scheme, an empty segment, the host, the owner and the name come first.
        let view = (5..segments.len().saturating_sub(1)).find(|&index| VIEWS.contains(&segments[index]));
        let in_view = |name: &str| match (view, segments.get(2).copied().unwrap_or_default()) {
            (Some(index), _) if segments[index] == "src" => url.clone(),
            (Some(index), _) => format!("{}/{name}/{}", segments[..index].join("/"), segments[index + 1..].join("/")),
            (None, "bitbucket.org") => below(&format!("{url}/src/HEAD"), prefix),
            (None, host) if host.contains("gitlab") => below(&format!("{url}/-/{name}/HEAD"), prefix),
            (None, _) => below(&format!("{url}/{name}/HEAD"), prefix),
        };
        Self { folders: in_view("tree"), files: in_view("blob") }
    }

    pub fn without_credentials(url: &str) -> String {
        let (scheme, rest) = url.trim().split_once("://").unwrap_or(("https", url));
        // A password may hold a slash. An `@` that opens a segment belongs to a folder's name.
        let at = rest
            .rmatch_indices('@')
            .map(|(at, _)| at)
            .find(|&at| !rest[..at].ends_with('/') || has_password(&rest[..at]));
        let rest = at.map_or(rest, |at| &rest[at + 1..]);
        let rest = rest.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/').trim_end_matches(".git");
        format!("{scheme}://{}", super::links::encode_url(rest))
    }

    pub fn file(&self, path: &str) -> String {
        below(&self.files, path)
    }

    pub fn folder(&self, path: &str) -> String {
        below(&self.folders, path)
    }
}

/// A colon starts a password, unless a port and a path follow it.
fn has_password(start: &str) -> bool {
    let is_port =
        |rest: &str| rest.split_once('/').is_some_and(|(port, path)| port.parse::<u16>().is_ok() && path.contains('/'));
    start.split_once(':').is_some_and(|(_, rest)| !is_port(rest))
}

fn below(base: &str, path: &str) -> String {
    if path.is_empty() { base.to_owned() } else { format!("{base}/{}", encode_path(path)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_address_leads_to_the_file() {
        for (url, file) in [
            ("https://me:t/o@k#en@example.org/a/b.git/", "https://example.org/a/b/blob/HEAD/sub/x%20y.go"),
            ("https://token@example.org/a/b?private_token=t", "https://example.org/a/b/blob/HEAD/sub/x%20y.go"),
            ("https://gitlab.example.org/a/b/c", "https://gitlab.example.org/a/b/c/-/blob/HEAD/sub/x%20y.go"),
            ("https://example.org/a/b/tree/dev/@web", "https://example.org/a/b/blob/dev/@web/x%20y.go"),
            ("https://example.org/a/b/src/branch/main", "https://example.org/a/b/src/branch/main/x%20y.go"),
            ("https://example.org:8443/a/b/tree/dev/@web", "https://example.org:8443/a/b/blob/dev/@web/x%20y.go"),
            ("https://example.org/a/tree", "https://example.org/a/tree/blob/HEAD/sub/x%20y.go"),
        ] {
            assert_eq!(Repository::new(url, "sub").file("x y.go"), file);
        }
    }
}
