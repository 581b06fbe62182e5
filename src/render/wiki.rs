//! The pages of a GitHub wiki: flat, each with a name of its own.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, anyhow, ensure};
use rayon::prelude::*;

use crate::model::lines::line_ending;
use crate::model::markdown::{self, encode_path, escape};
use crate::model::path::{self, RepoPath};
use crate::model::regions;
use crate::model::tree::FileId;
use crate::model::words;
use crate::render::publish::outline::{self, Entry};
use crate::render::publish::{self, Document, Library, Medium, Names, Role};

pub const SIDEBAR: &str = "_Sidebar.md";
pub const HOME: &str = "Home.md";
const REGION: &str = "sidebar";
/// Where images go, each at its path in the repository.
const FILES_FOLDER: &str = "archdoc-files";
/// File systems allow 255 bytes.
const LONGEST_NAME: usize = 60;

pub struct Wiki {
    /// Pages and images.
    pub files: BTreeMap<RepoPath, Vec<u8>>,
    /// The list of pages, for the sidebar's region.
    pub contents: String,
}

struct View<'a> {
    library: &'a Library<'a>,
    /// The name of each document's page.
    names: Vec<String>,
    attached: Mutex<BTreeMap<RepoPath, FileId>>,
}

pub fn render(library: &Library<'_>) -> Result<Wiki> {
    let mut names = Names::default();
    ["Home", "_Sidebar", "_Footer", "_Header"].into_iter().for_each(|name| names.reserve(name));
    let names = library.documents.iter().map(|document| names.claim(&wanted_name(library, document))).collect();
    let view = View { library, names, attached: Mutex::default() };
    let page = |(document, name): (&Document, &String)| {
        (RepoPath::new(&format!("{name}.md")), view.page(document).into_bytes())
    };
    let mut files: BTreeMap<RepoPath, Vec<u8>> = library.documents.par_iter().zip(&view.names).map(page).collect();

    let (index, records) = (outline::index_of_decisions(library), outline::records(library, |_| true));
    let decisions = Entry { name: "Decisions".to_owned(), page: index, children: records };
    let decisions = Some(decisions).filter(|entry| entry.page.is_some() || !entry.children.is_empty());
    let mut contents = String::new();
    for entry in outline::docs(library, |_| true).iter().chain(&decisions) {
        view.list(entry, 0, &mut contents);
    }
    for (address, file) in view.attached.into_inner().unwrap_or_else(PoisonError::into_inner) {
        files.insert(address, library.bytes(file)?);
    }
    Ok(Wiki { files, contents })
}

/// The page `file`, which holds `text`, with `contents` in its region. Every other byte stays.
pub fn with_contents(file: &str, text: &str, contents: &str, may_append: bool) -> Result<String> {
    let found = regions::find(text).map_err(|problem| anyhow!("{file}:{}: {problem}", problem.line))?;
    let ending = line_ending(text);
    let body = format!("\n{contents}\n").replace('\n', ending);
    Ok(match found.iter().find(|region| region.name == REGION) {
        Some(region) => [&text[..region.body.start], &body, &text[region.body.end..]].concat(),
        None if may_append => {
            let gap = ending.repeat(if text.is_empty() { 0 } else { 2 - usize::from(text.ends_with('\n')) });
            let longer = [text, &gap, &regions::begin(REGION), ending, &body, regions::END, ending].concat();
            let reads_back = regions::find(&longer).is_ok_and(|regions| regions.len() > found.len());
            ensure!(reads_back, "{file} ends inside a code block or comment that is not closed");
            longer
        }
        None => text.to_owned(),
    })
}

/// GitHub shows a page's name as its title, with spaces for dashes.
fn wanted_name(library: &Library<'_>, document: &Document) -> String {
    let log = library.architecture.log;
    let own = match document.is_readme() {
        true => path::parent(&document.path).to_owned(),
        false => path::child(path::parent(&document.path), path::stem(&document.path)),
    };
    let below = |folder| path::below(&own, folder).unwrap_or(&own).replace(['/', '.'], "-");
    let name = match (document.role, below(&log.dir), below(&library.sources.docs)) {
        (Role::Index, ..) => "Decisions".to_owned(),
        (Role::Record(_), name, _) if name.to_lowercase().starts_with("adr") => format!("ADR{}", &name[3..]),
        (Role::Record(_), name, _) => format!("ADR-{name}"),
        (_, _, name) if name.is_empty() => "Overview".to_owned(),
        (_, _, name) => name,
    };
    words::capitalised(&name.trim_start_matches('_').chars().take(LONGEST_NAME).collect::<String>())
}

impl View<'_> {
    fn page(&self, document: &Document) -> String {
        let mut header = Vec::new();
        if let Role::Record(index) = document.role {
            let record = &self.library.architecture.log.records[index];
            header.extend(publish::caution(self.library, record).map(|caution| format!("> {caution}")));
            let fields = document.fields.iter().filter(|(key, _)| key != "title");
            let fields: Vec<String> =
                fields.map(|(key, value)| format!("**{}:** {}", escape(key), escape(value))).collect();
            header.extend((!fields.is_empty()).then(|| fields.join("\\\n")));
        }
        let text = publish::rewrite(self.library, document, self, &header.join("\n\n"));
        let file = markdown::code(&document.path);
        let source = self.library.source_url(&document.path).map_or(file.clone(), |url| format!("[{file}]({url})"));
        format!(
            "{}\n\n---\n\n<sub>`archdoc wiki` copies this page from {source}. Edit it there.</sub>\n",
            text.trim_matches('\n')
        )
    }

    fn list(&self, entry: &Entry, depth: usize, contents: &mut String) {
        let name = escape(&entry.name);
        let label = entry.page.map_or(name.clone(), |page| format!("[{name}]({})", self.document(page)));
        let _ = writeln!(contents, "{}- {label}", "  ".repeat(depth));
        entry.children.iter().for_each(|child| self.list(child, depth + 1, contents));
    }
}

impl Medium for View<'_> {
    const LOADS_FROM_ELSEWHERE: bool = true;

    fn document(&self, index: usize) -> String {
        encode_path(&self.names[index])
    }

    fn attach(&self, file: FileId, _: bool) -> Option<String> {
        let file_path = self.library.architecture.tree.path(file);
        // A wiki would take a download such as `notes.txt` for a page, so only images are copied.
        Library::image_type(file_path)?;
        let address = RepoPath::new(&path::child(FILES_FOLDER, file_path));
        self.attached.lock().unwrap_or_else(PoisonError::into_inner).insert(address.clone(), file);
        Some(encode_path(&address))
    }
}
