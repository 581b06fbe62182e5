//! The project's files, from the work tree or from a git revision.
//!
//! Invariant: paths are sorted, so a folder's files are one range and a `FileId` orders as its path does.

use std::cell::Cell;
use std::fmt;
use std::io;

use rayon::slice::ParallelSliceMut;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::path::{self, RepoPath};

/// No file above this size is read.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u32);

/// Where the bytes come from.
pub trait Contents: Send + Sync {
    /// Appends the file's bytes to `buffer`, stopping one byte past [`MAX_FILE_BYTES`].
    fn read(&self, path: &str, buffer: &mut Vec<u8>) -> io::Result<()>;

    /// Where `path` leads, if it is a link to a file of the project.
    fn link_target(&self, _path: &str) -> Option<RepoPath> {
        None
    }

    /// Whether the repository's ignore files cover `path`, which need not exist.
    fn is_ignored(&self, _path: &str, _is_folder: bool) -> bool {
        false
    }
}

/// What a walk found, in any order.
#[derive(Default)]
pub struct Listing {
    pub files: Vec<RepoPath>,
    /// Submodules and linked folders that leave the project: they exist, but what they hold is not ours.
    pub foreign: Vec<RepoPath>,
    /// Those of `foreign` that are links, and neither hidden nor ignored.
    pub outward_links: Vec<RepoPath>,
    /// Links to a folder of the project, each with that folder.
    pub folder_links: Vec<(RepoPath, RepoPath)>,
    /// Folders and ignore files that could not be read, so that the listing may be wrong.
    pub unlisted: Vec<(RepoPath, Unreadable)>,
}

pub struct Tree {
    listing: Listing,
    ids: FxHashMap<RepoPath, FileId>,
    folders: FxHashSet<RepoPath>,
    contents: Box<dyn Contents>,
}

/// Why a file's content cannot be trusted to have been seen.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Unreadable {
    pub line: u32,
    pub reason: String,
}

impl Tree {
    pub fn new(mut listing: Listing, contents: Box<dyn Contents>) -> Self {
        listing.files.par_sort_unstable();
        listing.files.dedup();
        listing.outward_links.sort_unstable();
        let mut folders = FxHashSet::from_iter([RepoPath::default()]);
        let links = listing.folder_links.iter().map(|(link, _)| link);
        for entry in listing.files.iter().chain(&listing.foreign).chain(links) {
            for folder in path::ancestors(entry) {
                if folders.contains(folder) {
                    break;
                }
                folders.insert(RepoPath::new(folder));
            }
        }
        let ids = listing.files.iter().cloned().zip((0..).map(FileId)).collect();
        Self { listing, ids, folders, contents }
    }

    /// A tree held in memory.
    #[cfg(test)]
    pub fn from_files<P: AsRef<str>, B: Into<Vec<u8>>>(files: impl IntoIterator<Item = (P, B)>) -> Self {
        let files: FxHashMap<RepoPath, Vec<u8>> =
            files.into_iter().map(|(path, bytes)| (RepoPath::new(path.as_ref()), bytes.into())).collect();
        Self::new(Listing { files: files.keys().cloned().collect(), ..Listing::default() }, Box::new(files))
    }

    pub fn into_parts(self) -> (Listing, Box<dyn Contents>) {
        (self.listing, self.contents)
    }

    /// Every path, at the index of its `FileId`.
    pub fn paths(&self) -> &[RepoPath] {
        &self.listing.files
    }

    pub fn path(&self, file: FileId) -> &RepoPath {
        &self.listing.files[file.0 as usize]
    }

    /// The file at `path`, letter case included.
    pub fn file(&self, path: &str) -> Option<FileId> {
        self.ids.get(path).or_else(|| self.ids.get(&self.through_link(path)?)).copied()
    }

    /// The file that `file` is a link to, or else itself.
    pub fn original(&self, file: FileId) -> FileId {
        self.contents.link_target(self.path(file)).and_then(|target| self.file(&target)).unwrap_or(file)
    }

    /// The folder at `path`, by its real name. A folder without files does not exist, as in git.
    pub fn folder(&self, path: &str) -> Option<&RepoPath> {
        self.folders.get(path).or_else(|| self.folders.get(&self.through_link(path)?))
    }

    pub fn exists(&self, path: &str) -> bool {
        self.file(path).is_some() || self.folder(path).is_some()
    }

    /// Every folder, in no particular order.
    pub fn folders(&self) -> impl Iterator<Item = &RepoPath> {
        self.folders.iter()
    }

    /// The files in and below `folder`, in order.
    pub fn files_below(&self, folder: &str) -> impl Iterator<Item = (FileId, &RepoPath)> + use<'_> {
        let range = range_below(self.paths(), folder, |path| path);
        (range.start as u32..).map(FileId).zip(&self.paths()[range])
    }

    /// The files directly in `folder`, in order.
    pub fn files_in(&self, folder: &str) -> impl Iterator<Item = (FileId, &RepoPath)> + use<'_> {
        let length = folder.len();
        self.files_below(folder).filter(move |(_, file)| path::parent(file).len() == length)
    }

    /// Whether `path` lies in a submodule or behind a link that leaves the project.
    pub fn is_foreign(&self, path: &str) -> bool {
        self.listing.foreign.iter().any(|folder| path::is_within(path, folder))
    }

    pub fn is_ignored(&self, path: &str, is_folder: bool) -> bool {
        self.contents.is_ignored(path, is_folder)
    }

    pub fn outward_links(&self) -> &[RepoPath] {
        &self.listing.outward_links
    }

    pub fn unlisted(&self) -> &[(RepoPath, Unreadable)] {
        &self.listing.unlisted
    }

    /// Lends the file's bytes, from a buffer that the thread reuses.
    pub fn with_bytes<T>(&self, file: FileId, visit: impl FnOnce(&[u8]) -> T) -> Result<T, Unreadable> {
        thread_local!(static BUFFER: Cell<Vec<u8>> = const { Cell::new(Vec::new()) });
        let mut buffer = BUFFER.take();
        buffer.clear();
        self.contents.read(self.path(file), &mut buffer).map_err(|error| Unreadable::at(1, error))?;
        if buffer.len() as u64 > MAX_FILE_BYTES {
            return Err(Unreadable::at(1, format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20)));
        }
        let result = visit(&buffer);
        BUFFER.set(buffer);
        Ok(result)
    }

    /// Lends the file's text: no BOM, bad bytes replaced. Never write it back.
    pub fn with_text<T>(&self, file: FileId, visit: impl FnOnce(&str) -> T) -> Result<T, Unreadable> {
        self.with_bytes(file, |bytes| visit(&encoding_rs::UTF_8.decode(bytes).0))
    }

    pub fn text(&self, file: FileId) -> Result<String, Unreadable> {
        self.with_text(file, str::to_owned)
    }

    fn through_link(&self, path: &str) -> Option<RepoPath> {
        let mut links = self.listing.folder_links.iter();
        links.find_map(|(link, folder)| path::join(folder, path::below(path, link)?))
    }
}

/// Where the items below `folder` lie in `sorted`.
pub fn range_below<T>(sorted: &[T], folder: &str, path_of: impl Fn(&T) -> &str) -> std::ops::Range<usize> {
    let prefix = path::child(folder, "");
    let start = sorted.partition_point(|item| path_of(item) < prefix.as_str());
    start..start + sorted[start..].partition_point(|item| path_of(item).starts_with(&prefix))
}

impl Unreadable {
    pub fn at(line: u32, reason: impl fmt::Display) -> Self {
        Self { line, reason: reason.to_string() }
    }
}

impl fmt::Display for Unreadable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.reason)
    }
}

impl std::error::Error for Unreadable {}

impl Contents for FxHashMap<RepoPath, Vec<u8>> {
    fn read(&self, path: &str, buffer: &mut Vec<u8>) -> io::Result<()> {
        buffer.extend_from_slice(self.get(path).ok_or(io::ErrorKind::NotFound)?);
        Ok(())
    }
}
