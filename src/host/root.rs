//! The project's folder on disk.
//!
//! Invariant: nothing is read or written outside it or inside `.git`, whatever links it holds,
//! and a write leaves each file whole, old or new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use tempfile::TempPath;

use crate::config;
use crate::model::lines;
use crate::model::path::{self, RepoPath};
use crate::model::tree::{MAX_FILE_BYTES, Unreadable};

#[derive(Clone)]
pub struct Root {
    /// Canonical.
    directory: PathBuf,
}

/// A file's new content, or with `None` its removal.
pub struct Change {
    pub path: RepoPath,
    pub bytes: Option<Vec<u8>>,
    /// Where a moved file was, whose permissions it keeps.
    pub origin: Option<RepoPath>,
}

/// Keeps other archdoc commands from writing until it is dropped.
pub struct Lock {
    _file: Option<File>,
}

impl Root {
    pub fn at(directory: &Path) -> Result<Self> {
        let directory = directory.canonicalize().with_context(|| format!("cannot open {}", directory.display()))?;
        if !directory.is_dir() {
            bail!("{} is not a folder", directory.display());
        }
        Ok(Self { directory })
    }

    /// The nearest folder with an `archdoc.yaml`, up to the top of the git repository. Failing that, that top
    /// if git tracks something here, or else this folder.
    pub fn find(&self) -> Result<Self> {
        for folder in self.directory.ancestors() {
            if folder.join(config::FILE_NAME).symlink_metadata().is_ok() {
                return Ok(Self { directory: folder.to_owned() });
            }
            if folder.join(".git").exists() {
                let is_ours = folder == self.directory || super::tracked::Tracked::around(&self.directory)?.is_some();
                return Ok(if is_ours { Self { directory: folder.to_owned() } } else { self.clone() });
            }
        }
        Ok(self.clone())
    }

    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// The way from the top of the git repository down to the project. Empty if that is the top, or without git.
    pub fn prefix_in_repository(&self) -> RepoPath {
        let top = self.directory.ancestors().find(|folder| folder.join(".git").exists());
        top.and_then(|top| Self { directory: top.to_owned() }.relative(&self.directory)).unwrap_or_default()
    }

    /// The project's name for a canonical path, if that lies inside.
    pub fn relative(&self, real: &Path) -> Option<RepoPath> {
        let inside = real.strip_prefix(&self.directory).ok()?;
        let segments: Vec<_> = inside.iter().map(|segment| segment.to_string_lossy()).collect();
        Some(RepoPath::new(&segments.join("/")))
    }

    /// Where `path` really is, or would be, after following links.
    pub fn locate(&self, path: &str) -> io::Result<PathBuf> {
        let wanted = self.directory.join(path);
        let existing = wanted.ancestors().find(|part| part.symlink_metadata().is_ok()).unwrap_or(&self.directory);
        let mut real = existing.canonicalize().map_err(|_| io::Error::other("it is a link that leads nowhere"))?;
        real.extend(wanted.strip_prefix(existing).map_err(io::Error::other)?);
        let inside = self.relative(&real).ok_or_else(|| io::Error::other("it is a link that leaves the project"))?;
        if inside.split('/').any(|segment| segment.eq_ignore_ascii_case(".git") || segment == "..") {
            return Err(io::Error::other("it lies in `.git` or outside the project"));
        }
        Ok(real)
    }

    /// Like [`Self::locate`], for something that can be read to its end: no pipe or device.
    pub fn locate_file(&self, path: &str) -> io::Result<PathBuf> {
        let real = self.locate(path)?;
        match real.metadata()? {
            metadata if !metadata.is_file() => Err(io::Error::other("it is not a regular file")),
            metadata if metadata.len() > MAX_FILE_BYTES => {
                Err(io::Error::other(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20)))
            }
            _ => Ok(real),
        }
    }

    /// `None` if there is no such file.
    pub fn read_bytes(&self, path: &str) -> Result<Option<Vec<u8>>> {
        match self.locate_file(path).and_then(fs::read) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some).with_context(|| format!("cannot read {path}")),
        }
    }

    /// The text of a file that is only read: no BOM, bad bytes replaced.
    pub fn read_text(&self, path: &str) -> Result<Option<String>> {
        Ok(self.read_bytes(path)?.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
    }

    /// The text of a file that may be written back: every byte, BOM included. It must be UTF-8.
    pub fn read_exact(&self, path: &str) -> Result<Option<String>> {
        let decode = |bytes| {
            String::from_utf8(bytes).map_err(|error| {
                let valid = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
                let problem =
                    Unreadable::at(lines::line_at(&valid, valid.len()), "the file is not UTF-8; save it as UTF-8");
                let place = format!("{path}:{}", problem.line);
                anyhow!(problem).context(place)
            })
        };
        self.read_bytes(path)?.map(decode).transpose()
    }

    /// Waits for other archdoc commands that write here. Take it before reading what you will change.
    pub fn lock(&self) -> Result<Lock> {
        let file = open_for_locking(&self.directory).context("cannot lock the project")?;
        match file.lock() {
            Ok(()) => Ok(Lock { _file: Some(file) }),
            // Some network file systems have no locks. Each write is still atomic there.
            Err(_) => Ok(Lock { _file: None }),
        }
    }

    /// Stages every file first and only then renames them into place, so a refusal or a full disk changes nothing.
    pub fn apply(&self, changes: &[Change]) -> Result<()> {
        let failed = |change: &Change| format!("cannot write {}", change.path);
        let mut staged = Vec::new();
        for change in changes {
            let real = self.locate(&change.path).with_context(|| failed(change))?;
            let model = change.origin.as_ref().map_or(real.clone(), |origin| self.directory.join(origin.as_str()));
            let file = change.bytes.as_ref().map(|bytes| stage(&real, bytes, &model)).transpose();
            staged.push((change, file.with_context(|| failed(change))?, real));
        }
        // Removals come last, so that a kill in between leaves a copy too many, never one too few.
        staged.sort_by_key(|(_, file, _)| file.is_none());
        for (change, file, real) in staged {
            let done = match file {
                Some(file) => file.persist(&real).map_err(|failure| failure.error),
                None => self.remove(&change.path),
            };
            done.with_context(|| failed(change))?;
        }
        Ok(())
    }

    /// Removes a file, and the folders that this leaves empty.
    fn remove(&self, file: &str) -> io::Result<()> {
        fs::remove_file(self.directory.join(file))?;
        // A folder that still holds something refuses, which ends the climb.
        let mut folders = path::ancestors(file).filter(|folder| !folder.is_empty());
        let _ = folders.try_for_each(|folder| fs::remove_dir(self.directory.join(folder)));
        Ok(())
    }
}

impl Change {
    pub fn write(path: &str, content: impl Into<Vec<u8>>) -> Self {
        Self { path: RepoPath::new(path), bytes: Some(content.into()), origin: None }
    }

    pub fn remove(path: &str) -> Self {
        Self { path: RepoPath::new(path), bytes: None, origin: None }
    }
}

/// The staged file gets the permissions of `model`, if that exists.
fn stage(real: &Path, bytes: &[u8], model: &Path) -> io::Result<TempPath> {
    let directory = real.parent().ok_or(io::ErrorKind::InvalidInput)?;
    if real.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    fs::create_dir_all(directory)?;
    // Created like any other file, so that a new one gets the usual permissions.
    let mut file = tempfile::Builder::new().prefix(".archdoc-").make_in(directory, |path| File::create_new(path))?;
    let old = model.metadata().ok();
    if let Some(old) = &old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    // Only where there is old content to lose is the disk worth waiting for.
    if old.is_some() {
        file.as_file().sync_data()?;
    }
    // Closed, since a site has more files than a process may have open.
    Ok(file.into_temp_path())
}

#[cfg(unix)]
fn open_for_locking(directory: &Path) -> io::Result<File> {
    File::open(directory)
}

/// Windows cannot lock a folder.
#[cfg(not(unix))]
fn open_for_locking(directory: &Path) -> io::Result<File> {
    use std::hash::BuildHasher;
    let name = format!("archdoc-{:x}.lock", rustc_hash::FxBuildHasher.hash_one(directory));
    File::options().create(true).append(true).read(true).open(std::env::temp_dir().join(name))
}
