//! Finds files and folders by the end of their path, and guesses where a missing one went.

use std::cmp::Reverse;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::path;
use crate::model::tree::Tree;
use crate::prose::selection::is_borrowed;

/// A guess is made among this many paths, so that its cost does not grow with the project.
const MAX_COMPARED: usize = 500;
const MIN_LIKENESS: f64 = 0.7;

pub struct Index<'a> {
    tree: &'a Tree,
    /// Every file and folder, in order.
    paths: OnceLock<Vec<&'a str>>,
    /// By their last segment, and by their last two.
    by_ending: OnceLock<Groups<'a>>,
    by_parent: OnceLock<Groups<'a>>,
    extensions: OnceLock<FxHashSet<&'a str>>,
}

type Groups<'a> = FxHashMap<&'a str, Vec<&'a str>>;

/// What a missing path seems to mean.
pub enum Guess<'a> {
    OtherCase(&'a str),
    Moved(&'a str),
    Similar(&'a str),
}

impl<'a> Index<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        Self {
            tree,
            paths: OnceLock::new(),
            by_ending: OnceLock::new(),
            by_parent: OnceLock::new(),
            extensions: OnceLock::new(),
        }
    }

    /// The files and folders whose last segments are `ending`.
    pub fn ending_in(&self, ending: &str) -> impl Iterator<Item = &'a str> {
        let candidates = self.with_last_segments(last_two(ending)).iter().copied();
        candidates.filter(move |path| path.strip_suffix(ending).is_some_and(|up| up.is_empty() || up.ends_with('/')))
    }

    /// The files and folders directly in `folder`, in order.
    pub fn children(&self, folder: &str) -> &[&'a str] {
        let groups = self.by_parent.get_or_init(|| self.grouped(|path| [Some(path::parent(path)), None]));
        groups.get(folder).map_or(&[], Vec::as_slice)
    }

    /// Whether `module` is a file but for its extension, as imports name files. Go's name folders.
    pub fn has_stem(&self, module: &str) -> bool {
        let (paths, prefix) = (self.tree.paths(), format!("{module}."));
        let next = paths.get(paths.partition_point(|file| file.as_str() < prefix.as_str()));
        next.and_then(|file| file.strip_prefix(&prefix))
            .is_some_and(|extension| !extension.contains('/') && extension != "go")
    }

    pub fn has_extension(&self, extension: &str) -> bool {
        let all = || self.tree.paths().iter().map(|file| path::extension(file)).collect();
        self.extensions.get_or_init(all).contains(extension)
    }

    pub fn guess(&self, missing: &str) -> Option<Guess<'a>> {
        let respelled = self.respelled(missing);
        if let Some(real) = respelled.filter(|real| real.to_lowercase() == missing.to_lowercase()) {
            return Some(Guess::OtherCase(real));
        }
        self.moved(missing).map(Guess::Moved).or(respelled.map(Guess::Similar))
    }

    /// The path of the same name that has the most folders in common with `missing`.
    fn moved(&self, missing: &str) -> Option<&'a str> {
        let name = path::file_name(missing);
        let (close, namesakes) = (self.with_last_segments(last_two(missing)), self.with_last_segments(name));
        let is_vague =
            ["mod", "lib", "main", "index", "__init__", "page", "route", "README"].contains(&path::stem(name));
        let candidates = if close.is_empty() && !is_vague { namesakes } else { close };
        let shared = |real: &str| real.split('/').filter(|one| missing.split('/').any(|other| other == *one)).count();
        let candidates = candidates.iter().take(MAX_COMPARED).copied();
        candidates
            .filter(|real| !is_borrowed(real) || is_borrowed(missing))
            .min_by_key(|real| (Reverse(shared(real)), path::depth(real)))
    }

    /// Follows `missing` from the root, taking the most similar entry wherever a segment is not there.
    fn respelled(&self, missing: &str) -> Option<&'a str> {
        missing.split('/').try_fold("", |folder, name| {
            let children = self.children(folder);
            if let Ok(found) = children.binary_search(&path::child(folder, name).as_str()) {
                return Some(children[found]);
            }
            let name = name.get(..100).unwrap_or(name).to_lowercase();
            let likeness = |child: &str| {
                let other = path::file_name(child).to_lowercase();
                let stems = strsim::normalized_levenshtein(path::stem(&name), path::stem(&other));
                if path::extension(&name) == path::extension(&other) { stems } else { stems - 0.2 }
            };
            // In a large folder, those that sort near the name.
            let middle = children.partition_point(|child| path::file_name(child) < name.as_str());
            let near = children.iter().skip(middle.saturating_sub(MAX_COMPARED / 2)).take(MAX_COMPARED);
            let best = near.map(|child| (likeness(child), *child)).max_by(|one, other| one.0.total_cmp(&other.0));
            best.filter(|(likeness, _)| *likeness >= MIN_LIKENESS).map(|(_, child)| child)
        })
    }

    fn with_last_segments(&self, segments: &str) -> &[&'a str] {
        let keys = |path: &'a str| [Some(path::file_name(path)), path.contains('/').then(|| last_two(path))];
        self.by_ending.get_or_init(|| self.grouped(keys)).get(segments).map_or(&[], Vec::as_slice)
    }

    fn grouped(&self, keys: impl Fn(&'a str) -> [Option<&'a str>; 2]) -> Groups<'a> {
        let paths = self.paths.get_or_init(|| {
            let all = self.tree.paths().iter().chain(self.tree.folders());
            let mut paths: Vec<&str> = all.map(|path| path.as_str()).filter(|path| !path.is_empty()).collect();
            // The files are in order already, which a stable sort makes use of.
            paths.sort();
            paths
        });
        let mut groups = Groups::default();
        for &path in paths {
            keys(path).into_iter().flatten().for_each(|key| groups.entry(key).or_default().push(path));
        }
        groups
    }
}

impl Guess<'_> {
    /// `spell` writes a path as the page would.
    pub fn help(&self, spell: impl Fn(&str) -> String) -> String {
        match self {
            Self::OtherCase(real) => format!("the letter case differs: it is `{}`", spell(real)),
            Self::Moved(real) => format!("it seems to have moved to `{}`", spell(real)),
            Self::Similar(real) => format!("did you mean `{}`?", spell(real)),
        }
    }
}

fn last_two(path: &str) -> &str {
    path.rmatch_indices('/').nth(1).map_or(path, |(slash, _)| &path[slash + 1..])
}
