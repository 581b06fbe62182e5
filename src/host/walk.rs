//! Lists the work tree in parallel, and reads its files.

use std::fs::{self, DirEntry, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::host::ignores::Ignores;
use crate::host::root::Root;
use crate::host::tracked::Tracked;
use crate::model::language::Language;
use crate::model::path::{self, RepoPath};
use crate::model::tree::{Contents, Listing, MAX_FILE_BYTES, Tree, Unreadable};

/// Folders that hold nothing of the project's own, whether or not git ignores them.
const SKIPPED_NAMES: [&str; 3] = [".git", "node_modules", "__pycache__"];
/// Entries that mark their folder as an environment or a cache, such as Cargo's `target`.
const SKIP_MARKERS: [&str; 3] = ["pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"];
/// Marks a built site. Its scripts are not the project's source, even once they are committed.
pub const SITE_MARKER: &str = ".archdoc-site";
/// Together they mark a site that mdBook itself has built.
const MDBOOK_OUTPUT: [&str; 3] = [".nojekyll", "toc.html", "index.html"];

pub fn walk(root: &Root) -> Result<Tree> {
    let tracked = Tracked::around(root.directory())?;
    let walk = Walk { root, found: Mutex::default() };
    let outer = tracked.as_ref().and_then(ignores_above);
    rayon::in_place_scope(|scope| walk.folder(scope, RepoPath::default(), outer));
    let mut found = walk.found.into_inner().unwrap_or_else(PoisonError::into_inner);
    if let Some(tracked) = tracked {
        found.add_tracked(root, &tracked);
    }
    let disk = Disk { root: root.clone(), ignores: found.ignores, linked_files: found.linked_files };
    Ok(Tree::new(found.listing, Box::new(disk)))
}

struct Walk<'a> {
    root: &'a Root,
    found: Mutex<Found>,
}

#[derive(Default)]
struct Found {
    listing: Listing,
    ignores: FxHashMap<RepoPath, Arc<Ignores>>,
    linked_files: FxHashSet<RepoPath>,
    sites: Vec<RepoPath>,
}

struct Disk {
    root: Root,
    /// By the folder of their innermost file.
    ignores: FxHashMap<RepoPath, Arc<Ignores>>,
    linked_files: FxHashSet<RepoPath>,
}

impl<'a> Walk<'a> {
    fn folder(&'a self, scope: &rayon::Scope<'a>, folder: RepoPath, mut ignores: Option<Arc<Ignores>>) {
        let found = || self.found.lock().unwrap_or_else(PoisonError::into_inner);
        let directory = self.root.directory().join(folder.as_str());
        let entries = match list(&directory) {
            Ok(entries) => entries,
            Err(error) => return found().listing.unlisted.push((folder, Unreadable::at(1, error))),
        };
        let has = |wanted: &str| entries.iter().any(|(name, _)| name == wanted);
        if !folder.is_empty() {
            if has(".git") {
                return found().listing.foreign.push(folder);
            }
            if has(SITE_MARKER) || MDBOOK_OUTPUT.into_iter().all(has) {
                return found().sites.push(folder);
            }
            if SKIP_MARKERS.into_iter().any(has) {
                return;
            }
        }
        if folder.is_empty() || has(".gitignore") {
            match Ignores::nest(ignores.clone(), &directory, &folder, "") {
                Ok(nested) => ignores = nested,
                Err(error) => {
                    let file = RepoPath::new(&path::child(&folder, ".gitignore"));
                    found().listing.unlisted.push((file, Unreadable::at(1, error)));
                }
            }
            found().ignores.extend(ignores.clone().map(|ignores| (folder.clone(), ignores)));
        }
        let mut files = Vec::with_capacity(entries.len());
        for (name, kind) in entries {
            let entry = RepoPath::new(&path::child(&folder, &name));
            let is_ignored = || ignores.as_ref().is_some_and(|ignores| ignores.covers(&entry, kind.is_dir()));
            if SKIPPED_NAMES.contains(&name.as_str()) || is_ignored() {
                continue;
            }
            if kind.is_dir() {
                let ignores = ignores.clone();
                scope.spawn(move |scope| self.folder(scope, entry, ignores));
            } else if kind.is_symlink() {
                let is_quiet =
                    name.starts_with('.') || ignores.as_ref().is_some_and(|ignores| ignores.covers(&entry, true));
                found().add_link(self.root, entry, is_quiet);
            } else if kind.is_file() {
                files.push(entry);
            }
        }
        found().listing.files.append(&mut files);
    }
}

impl Found {
    fn add_link(&mut self, root: &Root, link: RepoPath, is_quiet: bool) {
        if !root.directory().join(link.as_str()).is_dir() {
            self.linked_files.insert(link.clone());
            return self.listing.files.push(link);
        }
        match root.locate(&link).ok().and_then(|real| root.relative(&real)) {
            Some(folder) => self.listing.folder_links.push((link, folder)),
            None => {
                self.listing.outward_links.extend((!is_quiet).then(|| link.clone()));
                self.listing.foreign.push(link);
            }
        }
    }

    /// A file that git tracks counts, even where an ignore pattern matches it.
    fn add_tracked(&mut self, root: &Root, tracked: &Tracked) {
        self.listing.foreign.extend(tracked.submodules());
        let listed: FxHashSet<&str> = self.listing.files.iter().map(RepoPath::as_str).collect();
        // No site holds other source than scripts, so a stray marker hides none.
        let may_be_built = |file: &str| Language::of(file).is_none() || path::extension(file) == "js";
        let is_built = |file: &str| may_be_built(file) && self.sites.iter().any(|site| path::is_within(file, site));
        let unlisted = tracked.files().filter(|file| !listed.contains(file) && !is_built(file));
        // On a file system that ignores case or accents, git's spelling may name a file that is already listed.
        let is_there = |file: &&str| {
            root.locate(file).is_ok_and(|real| real.is_file() && root.relative(&real).as_deref() == Some(file))
        };
        let unlisted: Vec<RepoPath> = unlisted.filter(is_there).map(RepoPath::new).collect();
        self.listing.files.extend(unlisted);
    }
}

impl Contents for Disk {
    fn read(&self, path: &str, buffer: &mut Vec<u8>) -> io::Result<()> {
        let file: PathBuf = match self.linked_files.contains(path) {
            true => self.root.locate_file(path)?,
            false => self.root.directory().join(path),
        };
        let file = File::open(file).map_err(|error| match path.contains(char::REPLACEMENT_CHARACTER) {
            true => io::Error::other("its name is not UTF-8"),
            false => error,
        })?;
        let length = file.metadata()?.len().min(MAX_FILE_BYTES + 1);
        buffer.reserve(length as usize);
        file.take(length).read_to_end(buffer).map(drop)
    }

    fn link_target(&self, path: &str) -> Option<RepoPath> {
        self.root.relative(&self.root.locate(self.linked_files.get(path)?).ok()?)
    }

    fn is_ignored(&self, path: &str, is_folder: bool) -> bool {
        let folders = path::ancestors(path).map(|folder| (folder, true));
        std::iter::once((path, is_folder)).chain(folders).any(|(entry, is_folder)| {
            let ignores = path::ancestors(entry).find_map(|folder| self.ignores.get(folder));
            SKIPPED_NAMES.contains(&path::file_name(entry))
                || ignores.is_some_and(|ignores| ignores.covers(entry, is_folder))
        })
    }
}

fn list(directory: &Path) -> io::Result<Vec<(String, fs::FileType)>> {
    let describe = |entry: io::Result<DirEntry>| {
        let entry = entry?;
        let name = entry.file_name().into_string().unwrap_or_else(|name| name.to_string_lossy().into_owned());
        Ok((name, entry.file_type()?))
    };
    fs::read_dir(directory)?.map(describe).collect()
}

/// The ignore files between the top of the repository and a project in one of its folders.
fn ignores_above(tracked: &Tracked) -> Option<Arc<Ignores>> {
    let folders: Vec<&str> = path::ancestors(&tracked.prefix).collect();
    folders.into_iter().rev().fold(None, |outer, folder| {
        let lead = path::below(&tracked.prefix, folder).unwrap_or_default();
        Ignores::nest(outer.clone(), &tracked.top.join(folder), "", lead).unwrap_or(outer)
    })
}
