//! A repository's address, as a git remote, a manifest or the config spells it.
//!
//! Invariant: no user name, password or query is kept.

use std::fmt;

/// What stands between a repository and a branch on GitHub, GitLab, Gitea and Bitbucket.
const VIEWS: [&str; 8] = ["src/branch/", "raw/branch/", "blob/", "tree/", "raw/", "blame/", "edit/", "src/"];

pub struct Address {
    /// That of its web pages, so `https` for ssh. Empty if none was written.
    pub scheme: String,
    /// As in `example.org/acme/shop`.
    pub repository: String,
    /// As in `tree/` or `-/blob/`. Empty if the address ends with the repository.
    pub view: String,
    /// The branch, and any folder after it.
    pub inside: String,
}

impl Address {
    pub fn parse(written: &str) -> Self {
        let written = written.trim().trim_start_matches("git+");
        let (scheme, rest) = written.split_once("://").unwrap_or(("", written));
        let rest = match (scheme, rest.split_once(':')) {
            // git's short form, `user@host:path`.
            ("", Some((host, path))) if !host.contains('/') => return Self::parse(&format!("ssh://{host}/{path}")),
            _ => without_credentials(rest).split(['?', '#']).next().unwrap_or_default(),
        };
        let (scheme, rest) = match (scheme, rest.split_once('/')) {
            ("ssh" | "git", Some((host, path))) => {
                let host = host.split(':').next().unwrap_or_default().trim_start_matches("ssh.");
                ("https", format!("{host}/{path}"))
            }
            _ => (scheme, rest.to_owned()),
        };
        // The host, the owner and the name come first.
        let mut slashes = rest.match_indices('/').skip(2);
        let split = slashes.find_map(|(slash, _)| Some((&rest[..slash], split_view(&rest[slash + 1..])?)));
        let (repository, (view, inside)) = split.unwrap_or((&rest, ("", "")));
        Self {
            scheme: scheme.to_owned(),
            repository: repository.trim_end_matches('/').trim_end_matches(".git").to_owned(),
            view: view.to_owned(),
            inside: inside.trim_end_matches('/').to_owned(),
        }
    }

    pub fn host(&self) -> &str {
        self.repository.split('/').next().unwrap_or_default()
    }
}

/// Cuts what follows a repository into its view and the rest.
pub fn split_view(rest: &str) -> Option<(&str, &str)> {
    let after = VIEWS.iter().find_map(|view| rest.strip_prefix("-/").unwrap_or(rest).strip_prefix(view))?;
    Some(rest.split_at(rest.len() - after.len()))
}

/// A password may hold a slash. An `@` that opens a segment belongs to a folder's name, unless a password has begun.
fn without_credentials(rest: &str) -> &str {
    let is_port =
        |rest: &str| rest.split_once('/').is_some_and(|(port, path)| port.parse::<u16>().is_ok() && path.contains('/'));
    let has_password = |start: &str| start.split_once(':').is_some_and(|(_, rest)| !is_port(rest));
    let mut signs = rest.rmatch_indices('@').map(|(at, _)| at);
    signs.find(|&at| !rest[..at].ends_with('/') || has_password(&rest[..at])).map_or(rest, |at| &rest[at + 1..])
}

impl fmt::Display for Address {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scheme = if self.scheme.is_empty() { "https" } else { &self.scheme };
        let slash = if self.view.is_empty() { "" } else { "/" };
        write!(formatter, "{scheme}://{}{slash}{}{}", self.repository, self.view, self.inside)
    }
}
