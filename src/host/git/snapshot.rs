//! A revision as a [`Tree`], and the files that differ from it.
//!
//! Invariant: a file that has not changed is read from the work tree. That is faster, and both sides then agree
//! whatever a checkout did to it.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use gix_hash::ObjectId;
use gix_index::entry::{Flags, Stat, stat};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::host::git::objects::Objects;
use crate::host::git::{Git, links};
use crate::host::tracked::Tracked;
use crate::model::language::Language;
use crate::model::path::{self, RepoPath};
use crate::model::tree::{Contents, FileId, Listing, Tree};

pub struct Snapshot {
    /// The files that were added, changed or removed since, sorted.
    pub touched: Vec<RepoPath>,
    /// How many files of the revision a sparse checkout leaves out. They are on neither side.
    pub left_out: usize,
    missing: Arc<Mutex<Vec<RepoPath>>>,
}

/// Whatever owns the walk of the work tree.
pub type Work = Arc<dyn AsRef<Tree> + Send + Sync>;

struct Entry {
    path: RepoPath,
    kind: Kind,
    id: ObjectId,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    File,
    Link,
    Submodule,
}

#[derive(Clone, Copy)]
enum Place {
    Work(FileId),
    Blob(ObjectId),
    /// A link to nothing in the project.
    Nowhere,
}

struct Revision {
    work: Work,
    objects: Objects,
    places: FxHashMap<RepoPath, Place>,
    missing: Arc<Mutex<Vec<RepoPath>>>,
}

/// What git's index knows of the work tree.
#[derive(Default)]
struct Index {
    /// The files that are as git last saw them, each with the blob that it holds.
    clean: FxHashMap<RepoPath, ObjectId>,
    /// The files and folders that a sparse checkout skips.
    skipped: FxHashSet<RepoPath>,
}

impl Git {
    /// The project's folder at `commit`.
    pub fn snapshot(&self, commit: &str, work: Work) -> Result<(Tree, Snapshot)> {
        let (entries, index) = rayon::join(|| self.entries(commit), || self.index());
        let (mut entries, index) = (entries?, index?);
        let objects = Objects::new(self.clone());
        let mut revision = Revision { work, objects, places: FxHashMap::default(), missing: Arc::default() };
        let listed = entries.len();
        entries.retain(|entry| !index.skips(&entry.path) || revision.work_file(&entry.path).is_some());
        let left_out = listed - entries.len();

        // Where links are not supported, git checks one out as a file that holds its target.
        let is_link = |entry: &Entry| {
            entry.kind == Kind::Link
                && !(self.directory.join(&*entry.path).symlink_metadata().is_ok_and(|found| found.is_file())
                    && matches!(revision.place(entry, &index), Place::Work(_)))
        };
        let (links, rest): (Vec<&Entry>, Vec<&Entry>) = entries.iter().partition(|entry| is_link(entry));
        let (submodules, files): (Vec<&Entry>, Vec<&Entry>) =
            rest.into_iter().partition(|entry| entry.kind == Kind::Submodule);
        revision.places = files.par_iter().map(|entry| (entry.path.clone(), revision.place(entry, &index))).collect();
        let foreign = submodules.iter().map(|entry| entry.path.clone()).collect();
        let mut listing = Listing { foreign, ..Listing::default() };
        self.add_links(&mut revision, &mut listing, &entries, &links)?;
        listing.files = revision.places.keys().cloned().collect();

        let snapshot = Snapshot { touched: revision.touched(), left_out, missing: revision.missing.clone() };
        Ok((Tree::new(listing, Box::new(revision)), snapshot))
    }

    /// In a folder of the repository, git lists that folder, with paths from it.
    fn entries(&self, commit: &str) -> Result<Vec<Entry>> {
        let failed = || format!("cannot list the files of {commit}; a partial clone may lack them");
        let listed = self.output(&["ls-tree", "-r", "-z", commit]).with_context(failed)?.with_context(failed)?;
        let parse = |line: &str| {
            let (head, path) = line.split_once('\t')?;
            let kind = match head.split(' ').next()? {
                "120000" => Kind::Link,
                "160000" => Kind::Submodule,
                _ => Kind::File,
            };
            Some(Entry { path: RepoPath::new(path), kind, id: head.rsplit(' ').next()?.parse().ok()? })
        };
        let listed = String::from_utf8_lossy(&listed);
        listed.split_terminator('\0').map(parse).collect::<Option<_>>().with_context(failed)
    }

    fn index(&self) -> Result<Index> {
        let Some(Tracked { index, prefix, .. }) = Tracked::around(&self.directory)? else {
            return Ok(Index::default());
        };
        let name = |entry: &gix_index::Entry| {
            let path = std::str::from_utf8(entry.path(&index)).ok()?;
            path::below(path.trim_end_matches('/'), &prefix).map(RepoPath::new)
        };
        let options = stat::Options { use_nsec: true, ..stat::Options::default() };
        let clean = |entry: &gix_index::Entry| {
            let path = name(entry).filter(|_| entry.stage_raw() == 0)?;
            let found = gix_index::fs::Metadata::from_path_no_follow(&self.directory.join(&*path)).ok()?;
            let is_clean = entry.stat.matches(&Stat::from_fs(&found).ok()?, options)
                && !entry.stat.is_racy(index.timestamp(), options);
            is_clean.then_some((path, entry.id))
        };
        let skipped = index.entries().iter().filter(|entry| entry.flags.contains(Flags::SKIP_WORKTREE));
        Ok(Index {
            clean: index.entries().par_iter().filter_map(clean).collect(),
            skipped: skipped.filter_map(name).collect(),
        })
    }

    /// Sorts the links as the walk does: into files, links to folders, and what leaves the project.
    fn add_links(&self, revision: &mut Revision, listing: &mut Listing, all: &[Entry], links: &[&Entry]) -> Result<()> {
        if links.is_empty() {
            return Ok(());
        }
        let mut targets = FxHashMap::default();
        for link in links {
            let mut target = Vec::new();
            revision.objects.read(link.id, &mut target).with_context(|| lacks(&link.path))?;
            targets.insert(link.path.clone(), String::from_utf8_lossy(&target).into_owned());
        }
        let folders: FxHashSet<&str> = all.iter().flat_map(|entry| path::ancestors(&entry.path)).collect();
        let work = (*revision.work).as_ref();
        let mut linked_files = Vec::new();
        for Entry { path: link, .. } in links {
            let on_disk = self.directory.join(link.as_str()).read_link();
            let is_same = on_disk.is_ok_and(|target| target.to_string_lossy().replace('\\', "/") == targets[link]);
            if is_same && !work.exists(link) && !work.is_foreign(link) && work.is_ignored(link, false) {
                continue;
            }
            let end = links::follow(link, &targets);
            if let Some(place) = end.as_ref().and_then(|end| revision.places.get(end)) {
                linked_files.push((link.clone(), *place));
            } else if let Some(folder) = end.as_ref().filter(|end| folders.contains(end.as_str())) {
                listing.folder_links.push((link.clone(), folder.clone()));
            } else if is_same {
                // git does not know what lies at its end, so it is taken to be what lies there now.
                linked_files.extend(revision.work_file(link).map(|file| (link.clone(), Place::Work(file))));
                listing.foreign.extend(work.is_foreign(link).then(|| link.clone()));
                listing.folder_links.extend(work.folder(link).map(|end| (link.clone(), end.clone())));
            } else if Language::of(link).is_some() {
                linked_files.push((link.clone(), Place::Nowhere));
            } else {
                listing.foreign.push(link.clone());
            }
        }
        revision.places.extend(linked_files);
        Ok(())
    }
}

impl Snapshot {
    /// Fails if a file was asked for that git does not have. Call it once the revision has been read.
    pub fn ensure_whole(&self) -> Result<()> {
        match self.missing.lock().unwrap_or_else(PoisonError::into_inner).iter().min() {
            Some(file) => bail!(lacks(file)),
            None => Ok(()),
        }
    }
}

impl Index {
    fn skips(&self, file: &str) -> bool {
        !self.skipped.is_empty() && path::ancestors(file).chain([file]).any(|part| self.skipped.contains(part))
    }
}

impl Revision {
    fn work(&self) -> &Tree {
        (*self.work).as_ref()
    }

    /// The file that the walk found at this very path, rather than through a link.
    fn work_file(&self, path: &RepoPath) -> Option<FileId> {
        self.work().file(path).filter(|&file| self.work().path(file) == path)
    }

    fn place(&self, entry: &Entry, index: &Index) -> Place {
        let has_same_lines = |file| {
            let mut old = Vec::new();
            self.objects.read(entry.id, &mut old).is_ok()
                && self.work().with_bytes(file, |new| old == new || lines(&old).eq(lines(new))) == Ok(true)
        };
        let is_same = |&file: &FileId| match index.clean.get(&entry.path) {
            Some(id) => *id == entry.id,
            // A name that is not UTF-8 cannot be opened, which both sides then say.
            None => entry.path.contains(char::REPLACEMENT_CHARACTER) || has_same_lines(file),
        };
        self.work_file(&entry.path).filter(is_same).map_or(Place::Blob(entry.id), Place::Work)
    }

    fn touched(&self) -> Vec<RepoPath> {
        let changed = self.places.iter().filter(|(_, place)| !matches!(place, Place::Work(_))).map(|(path, _)| path);
        let added = self.work().paths().iter().filter(|path| !self.places.contains_key(*path));
        let mut touched: Vec<RepoPath> = changed.chain(added).cloned().collect();
        touched.sort_unstable();
        touched
    }
}

impl Contents for Revision {
    fn read(&self, path: &str, buffer: &mut Vec<u8>) -> io::Result<()> {
        match *self.places.get(path).ok_or(io::ErrorKind::NotFound)? {
            Place::Work(file) => {
                self.work().with_bytes(file, |bytes| buffer.extend_from_slice(bytes)).map_err(io::Error::other)
            }
            Place::Blob(id) => self.objects.read(id, buffer).inspect_err(|_| {
                self.missing.lock().unwrap_or_else(PoisonError::into_inner).push(RepoPath::new(path));
            }),
            Place::Nowhere => Err(io::Error::other("it is a link to nothing in the project")),
        }
    }

    /// By today's ignore files. They only tell generated code from missing code.
    fn is_ignored(&self, path: &str, is_folder: bool) -> bool {
        self.work().is_ignored(path, is_folder)
    }
}

/// Without their endings, which a checkout may have changed.
fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line))
}

fn lacks(file: &str) -> String {
    format!(
        "this clone lacks the old content of {file}, and archdoc fetches nothing; in a partial clone, \
         `git diff --stat REV` fetches what is needed"
    )
}
