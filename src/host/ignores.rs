//! The repository's own `.gitignore` files. Global and per-clone ones would make results differ between machines.

use std::io;
use std::path::Path;
use std::sync::Arc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

/// One `.gitignore`, and those of the folders above it.
pub struct Ignores {
    matcher: Gitignore,
    /// The length of its folder's path with the slash, within the project.
    skip: usize,
    /// For a file above the project: the way from its folder down to the project root.
    lead: String,
    outer: Option<Arc<Ignores>>,
}

impl Ignores {
    /// Adds the `.gitignore` in `directory`, which is the project's `folder` or lies `lead` above its root.
    pub fn nest(outer: Option<Arc<Self>>, directory: &Path, folder: &str, lead: &str) -> io::Result<Option<Arc<Self>>> {
        let file = directory.join(".gitignore");
        // git does not follow a linked ignore file either.
        let is_file = file.symlink_metadata().is_ok_and(|metadata| metadata.is_file());
        let bytes = is_file.then(|| std::fs::read(file)).transpose()?;
        let mut builder = GitignoreBuilder::new(".");
        for line in encoding_rs::UTF_8.decode(&bytes.unwrap_or_default()).0.lines() {
            // As in git, a pattern that is not valid matches nothing.
            let _ = builder.add_line(None, line);
        }
        Ok(match builder.build() {
            Ok(matcher) if !matcher.is_empty() => {
                let skip = folder.len() + usize::from(!folder.is_empty());
                Some(Arc::new(Self { matcher, skip, lead: lead.to_owned(), outer }))
            }
            _ => outer,
        })
    }

    /// Whether `path` itself is ignored. Its folders are taken not to be.
    pub fn covers(&self, path: &str, is_folder: bool) -> bool {
        let mut files = std::iter::successors(Some(self), |file| file.outer.as_deref());
        let verdict = files.find_map(|file| {
            let verdict = match file.lead.as_str() {
                "" => file.matcher.matched(&path[file.skip..], is_folder),
                lead => file.matcher.matched(format!("{lead}/{path}"), is_folder),
            };
            (!verdict.is_none()).then(|| verdict.is_ignore())
        });
        verdict.unwrap_or(false)
    }
}
