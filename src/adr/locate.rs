//! Finds the log's folder, and the files in it that may be records.

use std::cmp::Reverse;

use anyhow::{Context, Result};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::adr::name::{Id, Name};
use crate::adr::recognise;
use crate::adr::vocabulary::{self, is_one_of};
use crate::config::Config;
use crate::model::path::{self, RepoPath, has_extension, is_markdown};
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
/// Also as the last words of a name, as in `design-decisions`, if the folder has numbered records.
const USUAL_ENDINGS: [&str; 6] =
    [" adr", " adrs", " decisions", " decision records", " decision log", " decision record"];
/// A log below one of these is somebody else's, or a sample.
const FOREIGN_FOLDERS: &str = "vendor|third|testdata|fixtures|fixture|test|tests|examples|example|templates|template";
const TEMPLATE_WORDS: &str = "template|templates|vorlage|modele|plantilla|modelo|skeleton";
const BLANK_NUMBERS: &str = "nnn|nnnn|xxx|xxxx|yyyy|yyyymmdd";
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
    let is_near_years =
        |file: &&str| Name::of_file(file, true).number().is_some_and(|number| (1900..1970).contains(&number));
    let may_be_year = !paths.iter().any(is_near_years);
    let names: Vec<Name> = paths.iter().map(|file| Name::of_file(file, may_be_year)).collect();
    let owned_folders = owned_folders(folder, &names, may_be_year);
    let is_translation = |name: &Name| {
        let original = name.text.rsplit_once('.').filter(|(_, language)| language.starts_with(char::is_alphabetic));
        original.is_some_and(|(original, _)| {
            paths.binary_search(&(path::child(&name.folder, original) + &name.ending).as_str()).is_ok()
        })
    };
    let categories: FxHashSet<&str> = paths
        .iter()
        .zip(&names)
        .filter(|(_, name)| name.is_marked())
        .flat_map(|(file, _)| path::ancestors(file))
        .collect();
    // `topic/index.md` is named by its folder, unless it is the index of other records.
    let is_topic = |file: &str, name: &Name| {
        is_markdown(file) && is_index(&name.text) && name.folder != folder && !categories.contains(name.folder.as_str())
    };
    let mut files = Files::default();
    for (file, name) in paths.iter().zip(names) {
        let name = match path::ancestors(file).filter_map(|above| owned_folders.get(above)).last() {
            Some(Some(main)) if main.path() == *file => main.clone(),
            Some(_) => continue,
            None if is_topic(file, &name) => Name::of_folder(file, may_be_year).without_id(),
            None => name,
        };
        let categories = path::below(&name.folder, folder).unwrap_or_default();
        let is_below = |words: &str| categories.split('/').any(|part| is_one_of(&vocabulary::fold(part), words));
        if is_template(&name) || is_below(TEMPLATE_WORDS) {
            files.templates.extend(is_markdown(file).then(|| RepoPath::new(file)));
        } else if is_one_of(&subject(&name), GUIDE_NAMES) || is_translation(&name) || is_below(ASSET_FOLDERS) {
            continue;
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

/// Whether a log in `folder` would be the project's own.
pub fn is_ours(folder: &str) -> bool {
    !vocabulary::has_any(folder, FOREIGN_FOLDERS)
}

pub fn is_index(stem: &str) -> bool {
    ["readme", "index", "_index"].iter().any(|index| stem.eq_ignore_ascii_case(index))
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

/// Of the folders with a usual name, the one nearest to the top that holds records. Or else any that does.
pub fn usual_folder(tree: &Tree, config: &Config) -> Option<RepoPath> {
    let may_be_usual = |folder: &&RepoPath| {
        let name = path::file_name(folder).to_ascii_lowercase();
        ["adr", "decision", "architectur"].iter().any(|part| name.contains(part)) && !config.excludes(folder)
    };
    let ranked = |folder: &RepoPath| {
        let name = vocabulary::fold(path::file_name(folder));
        // Without its gaps, so that `decisionRecords` counts too.
        let joined = name.trim_start_matches(|first: char| first.is_ascii_digit()).replace(' ', "");
        let rank = USUAL_FOLDERS.split('|').position(|usual| usual.replace(' ', "") == joined);
        if rank.is_none() && !(USUAL_ENDINGS.iter().any(|ending| name.ends_with(ending)) && is_ours(folder)) {
            return None;
        }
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
            && rank.is_some()
            && path::depth(folder) <= 3
            && paths.iter().filter(|file| is_markdown(file)).count() * 2 > paths.len();
        let is_in_docs = vocabulary::has_any(folder.split('/').next().unwrap_or_default(), "doc|docs|documentation");
        let distance = if is_in_docs { 1 } else { path::depth(folder) };
        (is_ours(path::parent(folder)) && (records > 0 || is_documents))
            .then(|| (records == 0, rank.is_none(), distance, Reverse(records), rank, folder.clone()))
    };
    // A repository may be nothing but a log.
    let root = || {
        let names = tree.files_in("").filter(|(_, file)| is_markdown(file)).map(|(_, file)| Name::of_file(file, true));
        let is_record = |name: &Name| {
            name.is_marked() && name.number().is_some() && (name.digits().len() > 2 || !name.prefix().is_empty())
        };
        (names.filter(is_record).count() >= 3).then(RepoPath::default)
    };
    match tree.folders().filter(may_be_usual).filter_map(ranked).min().map(|(.., folder)| folder) {
        // It may be one category of several, beside `product`.
        Some(folder) if path::file_name(&folder).eq_ignore_ascii_case("architecture") => {
            recognise::folder(tree, config).filter(|whole| whole.as_str() == path::parent(&folder)).or(Some(folder))
        }
        usual => usual.or_else(root).or_else(|| recognise::folder(tree, config)),
    }
}

/// The folders that belong to one record, each with the record's file if that is inside.
fn owned_folders(log: &str, names: &[Name], may_be_year: bool) -> FxHashMap<String, Option<Name>> {
    let mut by_folder: FxHashMap<&str, Vec<&Name>> = FxHashMap::default();
    for name in names {
        by_folder.entry(&name.folder).or_default().push(name);
    }
    by_folder.values_mut().for_each(|names| names.sort_by_key(|name| &name.text));
    let owned = |(folder, names): (&&str, &Vec<&Name>)| {
        let own = Name::of_folder(&names[0].path(), may_be_year);
        // Categories are numbered `01-security` or `100-security`, and hold numbered records.
        let is_round = own.digits().len() < 3 || (own.digits().len() == 3 && own.digits().ends_with('0'));
        let is_category = is_round && names.iter().any(|name| name.is_marked() && name.id != own.id);
        if *folder == log || !own.is_marked() || !own.text.contains(char::is_alphabetic) || is_category {
            return None;
        }
        // As in `0007-x-assets/` beside `0007-x.md`.
        let siblings = by_folder.get(own.folder.as_str()).map_or(&[][..], Vec::as_slice);
        let beside = siblings[..siblings.partition_point(|file| file.text <= own.text)].last();
        let is_attachment = beside.is_some_and(|file| file.id == own.id && own.text.starts_with(&file.text));
        let rank = |name: &&&Name| {
            (!is_index(&name.text), name.id != own.id, !vocabulary::has_any(&name.text, "adr|decision"))
        };
        let main = names.iter().min_by_key(rank).filter(|_| !is_attachment);
        Some((folder.to_string(), main.map(|main| Name::of_folder(&main.path(), may_be_year))))
    };
    by_folder.iter().filter_map(owned).collect()
}

/// The folded words of a name that has no number but 0. Those with one may be about anything, templates included.
fn subject(name: &Name) -> String {
    let words = match name.id {
        _ if !name.is_marked() => vocabulary::fold(&name.text),
        Id::Number(0) => vocabulary::fold(name.rest()),
        _ => String::new(),
    };
    words.trim_start_matches("adr ").to_owned()
}

fn is_template(name: &Name) -> bool {
    const MAX_WORDS: usize = 4;
    let subject = subject(name);
    let has_blank_number = is_one_of(subject.split(' ').next().unwrap_or_default(), BLANK_NUMBERS);
    has_blank_number
        || is_one_of(&subject, "example|sample")
        || (vocabulary::has_any(&subject, TEMPLATE_WORDS) && subject.split(' ').count() <= MAX_WORDS)
}
