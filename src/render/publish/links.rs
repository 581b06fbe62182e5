//! Where a link in a document leads once the document is published.

use std::sync::LazyLock;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use regex::Regex;

use crate::adr::destination;
use crate::model::path::{self, RepoPath};
use crate::model::tree::FileId;
use crate::render::publish::{Document, Library};

static SCHEME: LazyLock<Regex> = LazyLock::new(|| Regex::new("^([a-z][a-z0-9+.-]*):").unwrap());

/// The site or the wiki, as seen from one of its pages. Addresses are ready to stand in a link.
pub trait Medium {
    /// Whether a page may show an image from another host.
    const LOADS_FROM_ELSEWHERE: bool;

    /// The address of the document at this index in the library.
    fn document(&self, index: usize) -> String;

    /// The address of a page about a folder or file of the code.
    fn code(&self, _path: &str) -> Option<String> {
        None
    }

    /// Publishes `file`, if it can, and gives its address.
    fn attach(&self, file: FileId, is_shown: bool) -> Option<String>;

    /// HTML to stand in place of a fenced code block.
    fn code_block(&self, _info: &str, _code: &str, _line: u32) -> Option<String> {
        None
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Link,
    Image,
}

pub enum Link {
    AsWritten,
    To(String),
    /// An image that the page cannot show, but can link to.
    Instead(String),
    /// Something of the project that has no address.
    Path(RepoPath),
    Nowhere,
}

impl Link {
    pub fn resolve<M: Medium>(library: &Library<'_>, document: &Document, medium: &M, url: &str, used: Use) -> Self {
        // Browsers skip white space and control characters in a scheme.
        let squeezed = url.replace(|letter: char| letter <= ' ', "").replace('\\', "/").to_ascii_lowercase();
        let scheme = SCHEME.captures(&squeezed).map(|scheme| scheme.extract::<1>().1[0]);
        let is_elsewhere = scheme.is_some() || squeezed.starts_with("//");
        let link = match scheme {
            Some("data") if used == Use::Image && squeezed.starts_with("data:image/") => Self::AsWritten,
            Some("javascript" | "vbscript" | "data" | "file") => Self::Nowhere,
            _ if is_elsewhere && used == Use::Image && !M::LOADS_FROM_ELSEWHERE => Self::Instead(encode_url(url)),
            _ if is_elsewhere || url.is_empty() || url.starts_with('?') => return Self::AsWritten,
            _ if url.starts_with('#') => match fragment(url, Some(document)) {
                same if same == url => Self::AsWritten,
                other => Self::To(other),
            },
            _ => Self::in_project(library, document, medium, url, used),
        };
        match link {
            // The team's book may be served beside files that archdoc knows nothing of.
            Self::Nowhere if document.is_own_chapter => Self::AsWritten,
            Self::Instead(_) if document.is_own_chapter && is_elsewhere => Self::AsWritten,
            Self::Nowhere => {
                library.warn(&document.path, format!("`{url}` leads to nothing in the project, so it is not a link"));
                Self::Nowhere
            }
            link => link,
        }
    }

    fn in_project(library: &Library<'_>, document: &Document, medium: &impl Medium, url: &str, used: Use) -> Self {
        let Some(target) = destination::resolve(&document.path, url) else { return Self::Nowhere };
        // Site generators count a leading slash from the docs.
        let in_docs = url.starts_with('/').then(|| RepoPath::new(&path::child(&library.sources.docs, &target)));
        let found = [Some(target), in_docs].into_iter().flatten().find_map(|target| {
            let page = || {
                let readme = target.strip_suffix("index.html").map(|folder| format!("{folder}README.md"));
                let index = destination::candidates(&target).chain(readme).find_map(|file| library.position(&file));
                index.map(|index| medium.document(index) + &fragment(url, Some(&library.documents[index])))
            };
            let attached =
                || Some(medium.attach(library.attachable(&target)?, used == Use::Image)? + &fragment(url, None));
            let address = match used {
                Use::Image => attached(),
                Use::Link => attached().or_else(|| medium.code(&target).filter(|_| !url.contains('#'))).or_else(page),
            };
            match (address, library.source_url(&target)) {
                (Some(address), _) => Some(Self::To(address)),
                _ if !library.architecture.tree.exists(&target) => None,
                (None, Some(source)) if used == Use::Image => Some(Self::Instead(source)),
                (None, Some(source)) => Some(Self::To(source + &fragment(url, None))),
                (None, None) => Some(Self::Path(target)),
            }
        });
        found.unwrap_or(Self::Nowhere)
    }
}

/// The end of `url`, from its `#`. A forge finds a heading of `page` in any letter case, but a browser does not.
fn fragment(url: &str, page: Option<&Document>) -> String {
    let Some((_, written)) = url.split_once('#') else { return String::new() };
    let is_id =
        |page: &Document| ["\"", "'", "=", "{#"].iter().any(|lead| page.text.contains(&format!("{lead}{written}")));
    let lower = percent_decode_str(written).decode_utf8_lossy().to_lowercase();
    let is_heading = page.is_some_and(|page| lower != written && !is_id(page));
    format!("#{}", encode_url(if is_heading { &lower } else { written }))
}

/// `url` without the characters that would end a link's destination, an attribute or a table cell.
pub fn encode_url(url: &str) -> String {
    const UNSAFE: &AsciiSet =
        &CONTROLS.add(b' ').add(b'"').add(b'(').add(b')').add(b'<').add(b'>').add(b'\\').add(b'`').add(b'{').add(b'|');
    utf8_percent_encode(url, UNSAFE).to_string()
}
