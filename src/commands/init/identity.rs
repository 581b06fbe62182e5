//! The project's name and web address.

use crate::commands::Project;
use crate::host::remote;
use crate::model::address::Address;
use crate::model::tree::Tree;
use crate::model::{manifest, markdown};
use crate::prose;

const NAMING_MANIFESTS: [&str; 3] = ["Cargo.toml", "pyproject.toml", "package.json"];
/// An address without a scheme may be a Go module's alias, unless it starts with one of these.
const FORGES: [&str; 4] = ["github.com", "gitlab.com", "codeberg.org", "bitbucket.org"];
const INTO_FOLDER: &str = "/tree/HEAD/";

pub struct Identity {
    pub title: String,
    pub repository: Option<String>,
}

impl Identity {
    pub fn of(project: &Project) -> Self {
        let prefix = project.root.prefix_in_repository();
        // A repository that has nothing to do with the project, such as one of dotfiles, may lie around it.
        let is_ours =
            prefix.is_empty() || project.root.find().is_ok_and(|top| top.directory() != project.root.directory());
        let cloned = remote::address(&project.root).filter(|_| is_ours).and_then(|address| web_address(&address));
        let cloned = cloned.map(|address| match prefix.is_empty() {
            true => address,
            false => format!("{address}{INTO_FOLDER}{}", markdown::encode_path(&prefix)),
        });
        let repository = cloned.or_else(|| web_address(&prose::stated_address(&project.tree)?));
        let of_repository = || Some(repository.as_ref()?.rsplit('/').next()?.to_owned());
        let of_folder = || Some(project.root.directory().file_name()?.to_string_lossy().into_owned());
        let title = stated_name(&project.tree).or_else(of_repository).or_else(of_folder).unwrap_or_default();
        Self { title: markdown::one_line(&title), repository }
    }
}

fn stated_name(tree: &Tree) -> Option<String> {
    // The private manifest at the top of a monorepo has a name such as `root`.
    let is_public = |file: &&str| manifest::read(tree, file).is_some_and(|content| content["private"] != true);
    NAMING_MANIFESTS.into_iter().filter(is_public).find_map(|file| manifest::name(tree, file))
}

/// The page of a repository that git reaches at `written`, without credentials. `None` for a folder or an ssh alias.
fn web_address(written: &str) -> Option<String> {
    let mut address = Address::parse(written);
    if address.inside == "HEAD" {
        (address.view, address.inside) = Default::default();
    }
    let host = address.host();
    let is_web =
        matches!(address.scheme.as_str(), "http" | "https") || (address.scheme.is_empty() && FORGES.contains(&host));
    let is_host = host.contains('.') && host.chars().all(|it| it.is_alphanumeric() || ".-:".contains(it));
    // Azure names a file in the query, which links to source cannot.
    (is_web && is_host && host != "dev.azure.com" && host != address.repository).then(|| address.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_remote_becomes_a_page_without_credentials() {
        let shop = Some("https://example.org/acme/shop");
        for (written, address) in [
            ("git@example.org:acme/shop.git", shop),
            ("git+ssh://git@example.org:2222/acme/shop.git/", shop),
            ("https://user:p/a@ss@example.org/acme/shop.git?token=1", shop),
            ("git://example.org/acme/shop", shop),
            ("http://example.org:3000/shop", Some("http://example.org:3000/shop")),
            ("github.com/acme/shop/tree/HEAD/", Some("https://github.com/acme/shop")),
            ("git@ssh.dev.azure.com:v3/acme/web/shop", None),
            ("example.org/shop/tree/HEAD/", None),
            ("https://example.org/a/b/tree/HEAD/@acme/web", Some("https://example.org/a/b/tree/HEAD/@acme/web")),
            ("work:acme/shop.git", None),
            ("../shop.git", None),
            ("file:///srv/shop.git", None),
            ("C:\\shop.git", None),
        ] {
            assert_eq!(web_address(written).as_deref(), address, "{written}");
        }
    }
}
