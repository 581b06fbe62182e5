//! Web addresses of the project's files.

use crate::model::address::Address;
use crate::model::markdown::encode_path;
use crate::render::publish::links::encode_url;

pub struct Repository {
    /// The address of the project's root folder on a branch, in two forms.
    folders: String,
    files: String,
}

impl Repository {
    /// `url` may go on to a branch and a folder. If it does not, the project lies at `prefix` on the default branch.
    pub fn new(url: &str, prefix: &str) -> Self {
        let address = Address::parse(url);
        let url = encode_url(&address.to_string());
        let in_view = |name: &str| match (address.view.as_str(), address.host()) {
            ("", "bitbucket.org") => below(&format!("{url}/src/HEAD"), prefix),
            ("", host) if host.contains("gitlab") => below(&format!("{url}/-/{name}/HEAD"), prefix),
            ("", _) => below(&format!("{url}/{name}/HEAD"), prefix),
            (view, _) if view.starts_with("src/") => url.clone(),
            (view, _) => {
                let view = format!("{}{name}/", if view.starts_with("-/") { "-/" } else { "" });
                encode_url(&Address { view, ..Address::parse(&url) }.to_string())
            }
        };
        Self { folders: in_view("tree"), files: in_view("blob") }
    }

    pub fn without_credentials(url: &str) -> String {
        encode_url(&Address::parse(url).to_string())
    }

    pub fn file(&self, path: &str) -> String {
        below(&self.files, path)
    }

    pub fn folder(&self, path: &str) -> String {
        below(&self.folders, path)
    }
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
