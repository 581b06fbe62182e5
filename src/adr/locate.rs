//! Finds the log's folder, and the files in it that may be records.

use std::cmp::Reverse;

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

use crate::adr::name::{Id, Name};
use crate::adr::vocabulary;
use crate::config::Config;
use crate::model::path::{self, RepoPath};
use crate::model::tree::Tree;

/// The files of a log, told apart by name alone.
#[derive(Default)]
pub struct Files {
    /// Whether one that is not marked is a record depends on what it says.
    pub candidates: Vec<Name>,
    pub templates: Vec<RepoPath>,
    /// Records in AsciiDoc or reStructuredText.
    pub foreign: Vec<Name>,
}

const DEFAULT_FOLDER: &str = "adr";
/// Folded, and the most telling first.
const USUAL_FOLDERS: &str = "adr|adrs|architecture decision records|architecture decision record|architecture decisions|\
    architectural decision records|architectural decisions|decision records|decisions|decision log|madr|architecture";
/// A log below one of these is somebody else's, or a sample.
const FOREIGN_FOLDERS: &str = "vendor|third|testdata|fixtures|fixture|test|tests|examples|example|templates|template";
const TEMPLATE_WORDS: &str = "template|templates|vorlage|modele|plantilla|modelo|skeleton";
const GUIDE_NAMES: &str =
    "readme|index|summary|toc|contributing|changelog|license|glossary|process|overview|home|agents|claude";
const ASSET_FOLDERS: &str = "assets|images|img|attachments|diagrams|resources|static";

pub fn folder(tree: &Tree, config: &Config) -> Result<RepoPath> {
    let stated = match &config.adr.dir {
        Some(dir) if dir.is_glob() || tree.file(dir.as_str()).is_some() => {
            return Err(config.error_at("adr/dir", format!("`{dir}` is not a folder")).into());
        }
        Some(dir) => Some(RepoPath::new(dir.as_str())),
        None => stated_by_other_tools(tree)?,
    };
    Ok(match stated {
        Some(folder) => tree.folder(&folder).cloned().unwrap_or(folder),
        None => usual_folder(tree, config).unwrap_or_else(|| RepoPath::new(DEFAULT_FOLDER)),
    })
}

/// `paths` are sorted, and lie in `folder`.
pub fn files(folder: &str, paths: &[&str]) -> Files {
    let is_text = |file: &&str| is_markdown(file) || has_extension(file, &["adoc", "asciidoc", "asc", "rst"]);
    let is_shown =
        |file: &&str| !path::below(file, folder).unwrap_or(file).split('/').any(|part| part.starts_with('.'));
    let paths: Vec<&str> = paths.iter().copied().filter(is_text).filter(is_shown).collect();
    let may_be_year = !paths
        .iter()
        .any(|file| Name::of_file(file, true).number().is_some_and(|number| (1900..1970).contains(&number)));
    let mut by_folder: FxHashMap<&str, Vec<Name>> = FxHashMap::default();
    for file in &paths {
        by_folder.entry(path::parent(file)).or_default().push(Name::of_file(file, may_be_year));
    }
    // A folder that is named like a record is one, unless it is a category such as `01-security/` with records in it.
    let main_file = |(parent, names): (&&str, &Vec<Name>)| {
        let own = Name::of_folder(&names[0].path(), may_be_year);
        let is_named = *parent != folder && own.is_marked() && own.text.contains(char::is_alphabetic);
        let is_category = matches!(own.id, Id::Number(_))
            && names.iter().any(|name| name.is_marked() && name.id != own.id)
            && own.digits().len() < 3 + usize::from(own.digits().ends_with('0'));
        let rank =
            |name: &&Name| (!is_index(&name.text), name.id != own.id, !vocabulary::has_any(&name.text, "adr|decision"));
        let main = names.iter().min_by_key(rank).filter(|_| is_named && !is_category)?;
        Some((parent.to_string(), Name::of_folder(&main.path(), may_be_year)))
    };
    let record_folders: FxHashMap<String, Name> = by_folder.iter().filter_map(main_file).collect();
    let mut files = Files::default();
    for file in &paths {
        let name = match path::ancestors(file).filter_map(|above| record_folders.get(above)).last() {
            Some(main) if main.path() == *file => main.clone(),
            Some(_) => continue,
            None => Name::of_file(file, may_be_year),
        };
        let inner = path::below(&name.folder, folder).unwrap_or_default();
        let is_below =
            |words: &str| inner.split('/').any(|part| words.split('|').any(|word| part.eq_ignore_ascii_case(word)));
        let is_unnumbered = !name.is_marked() || name.id == Id::Number(0);
        let slug = vocabulary::fold(if name.is_marked() { name.rest() } else { &name.text });
        let is_template =
            has_template_name(&name) && is_unnumbered && (slug.split(' ').count() <= 4 || !name.is_marked());
        let is_translation = path::stem(file)
            .rsplit_once('.')
            .is_some_and(|(original, _)| paths.binary_search(&format!("{original}.md").as_str()).is_ok());
        let is_guide =
            is_unnumbered && GUIDE_NAMES.split('|').any(|guide| slug.strip_prefix("adr ").unwrap_or(&slug) == guide);
        if is_template
            || is_below(TEMPLATE_WORDS)
            || ["nnnn", "xxxx", "xxx", "nnn", "yyyymmdd", "yyyy"]
                .iter()
                .any(|blank| slug.trim_start_matches("adr ").split(' ').next() == Some(blank) && !name.is_marked())
        {
            files.templates.extend(is_markdown(file).then(|| RepoPath::new(file)));
        } else if is_guide || is_translation || is_below(ASSET_FOLDERS) {
        } else if is_markdown(file) {
            files.candidates.push(name);
        } else if name.is_marked() {
            files.foreign.push(name);
        }
    }
    files
}

pub fn has_template_name(name: &Name) -> bool {
    vocabulary::has_any(&name.text, TEMPLATE_WORDS)
}

pub fn is_markdown(file: &str) -> bool {
    has_extension(file, &["md", "markdown", "mdx"])
}

pub fn is_index(stem: &str) -> bool {
    ["readme", "index", "_index"].iter().any(|index| stem.eq_ignore_ascii_case(index))
}

fn has_extension(file: &str, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| path::extension(file).eq_ignore_ascii_case(extension))
}

/// The folder that adr-tools or Log4brains has been told of.
fn stated_by_other_tools(tree: &Tree) -> Result<Option<RepoPath>> {
    for name in [".adr-dir", ".log4brains.yml"] {
        let Some(file) = tree.file(name) else {
            continue;
        };
        let text = tree.text(file).with_context(|| format!("cannot read {name}"))?;
        let is_folder = |line: &&str| name == ".adr-dir" || line.trim_start().starts_with("adrFolder:");
        // The project's own folder is the least indented; the others are its packages'.
        let line = text
            .lines()
            .filter(is_folder)
            .filter(|line| !line.trim().is_empty())
            .min_by_key(|line| line.len() - line.trim_start().len());
        let Some(line) = line else {
            continue;
        };
        let written = line
            .trim()
            .trim_start_matches("adrFolder:")
            .split(" #")
            .next()
            .unwrap_or_default()
            .trim()
            .trim_matches(['"', '\'']);
        return path::join("", written)
            .map(Some)
            .with_context(|| format!("{name}: `{written}` is not a folder inside the project"));
    }
    Ok(None)
}

/// Of the folders with a usual name, the one nearest to the top that holds records.
pub fn usual_folder(tree: &Tree, config: &Config) -> Option<RepoPath> {
    let may_be_usual = |folder: &&RepoPath| {
        let name = path::file_name(folder).to_ascii_lowercase();
        ["adr", "decision", "architectur"].iter().any(|part| name.contains(part)) && !config.excludes(folder)
    };
    let ranked = |folder: &RepoPath| {
        let name = vocabulary::fold(path::file_name(folder));
        let rank = USUAL_FOLDERS
            .split('|')
            .position(|usual| usual == name.trim_start_matches(|first: char| first.is_ascii_digit() || first == ' '))?;
        let paths: Vec<&str> = tree.files_below(folder).map(|(_, file)| file.as_str()).collect();
        let found = files(folder, &paths);
        // `architecture/` holds all kinds of pages, and numbered chapters too.
        let is_general = name.ends_with("architecture");
        let is_record = |name: &&Name| {
            name.is_marked()
                && (!is_general
                    || (name.folder == folder.as_str() && (name.digits().len() > 2 || !name.prefix().is_empty())))
        };
        let records = found.candidates.iter().chain(&found.foreign).filter(is_record).count();
        // Without numbered records, only a folder of documents counts: `src/adr` may be code.
        let is_documents = !is_general
            && path::depth(folder) <= 3
            && paths.iter().filter(|file| is_markdown(file)).count() * 2 > paths.len();
        let is_ours = !vocabulary::has_any(path::parent(folder), FOREIGN_FOLDERS);
        let is_in_docs = vocabulary::has_any(folder.split('/').next().unwrap_or_default(), "doc|docs|documentation");
        let distance = if is_in_docs { 1 } else { path::depth(folder) };
        (is_ours && (records > 0 || is_documents))
            .then(|| (records == 0, distance, Reverse(records), rank, folder.clone()))
    };
    tree.folders().filter(may_be_usual).filter_map(ranked).min().map(|(.., folder)| folder)
}
