//! Verifies the paths that a page names in inline code.
//!
//! Invariant: a missing path is an error only if it is anchored, that is, if it starts in a folder that exists.

use std::cell::LazyCell;

use crate::model::finding::Severity;
use crate::model::language::Language;
use crate::model::path::{self, RepoPath};
use crate::prose::checker::{Checker, Verdict};
use crate::prose::links::{self, MAX_PATH_BYTES};
use crate::prose::page::Page;
use crate::prose::symbols::{self, Pin};
use crate::prose::wording::{Excuse, Place};

/// Commands whose first argument is a file of the project.
const RUNNERS: [&str; 10] =
    ["python ", "python3 ", "node ", "bash ", "sh ", "go run ", "uv run ", "tsx ", "npx tsx ", "source "];
const PLACEHOLDER_WORDS: [&str; 16] = [
    "foo",
    "bar",
    "baz",
    "qux",
    "xxx",
    "xyz",
    "my",
    "your",
    "some",
    "something",
    "whatever",
    "myapp",
    "mypackage",
    "mymodule",
    "yourname",
    "filename",
];
/// The first segments of media types and of packages in Go's standard library.
const FOREIGN_NAMESPACES: &str = "application audio font image multipart text video archive compress container \
    crypto database debug encoding go hash html index io log math mime net os path regexp runtime sync testing time \
    unicode origin refs actions";
/// Home folders and other projects have these too.
const TOOL_FOLDERS: [&str; 6] = [".cargo/", ".claude/", ".config/", ".cursor/", ".idea/", ".vscode/"];
/// A pin is tried on this many of the files that its path may mean.
const MAX_NAMESAKES: usize = 100;

pub fn verify(checker: &Checker<'_>, page: &Page<'_>, code: &str, place: Place) -> Verdict {
    let command = RUNNERS.iter().find_map(|runner| code.strip_prefix(runner));
    let written = match command.or(code.starts_with("./").then_some(code)) {
        Some(command) => command.split(' ').next().unwrap_or_default(),
        None => code.trim(),
    };
    let is_two_words = || written.matches('/').count() == 1 && !written.contains('.');
    let excuse = LazyCell::new(|| page.wording.excuse(place));
    let is_hedged = || *excuse == Excuse::Sure || (is_two_words() && page.wording.speaks_of_names(place));
    match verify_path(checker, page, written, &is_hedged) {
        Verdict::Dead(fault) if fault.code != "dead-symbol" && *excuse == Excuse::Doubtful => match fault.severity {
            Severity::Error => Verdict::Dead(fault).softened(),
            // Both the path and the words are in doubt.
            Severity::Warning => Verdict::NoClaim,
        },
        // A file's name may be a placeholder while its folder is not.
        Verdict::NoClaim
            if written.contains('/')
                && is_literal(written)
                && has_placeholder(checker, path::file_name(written))
                && page.wording.affirms(place)
                && *excuse == Excuse::None =>
        {
            match verify_path(checker, page, &format!("{}/", path::parent(written)), &is_hedged) {
                Verdict::Dead(fault) => Verdict::Dead(fault).softened(),
                _ => Verdict::NoClaim,
            }
        }
        verdict => verdict,
    }
}

/// `is_hedged` says whether the words around the path take the claim back.
pub fn verify_path(checker: &Checker<'_>, page: &Page<'_>, written: &str, is_hedged: &dyn Fn() -> bool) -> Verdict {
    let (location, fragment) = written.split_once('#').unwrap_or((written, ""));
    // `a.rs:12` and `a.py::main()` name a place in a file, in no form that could be verified.
    let location = location.split(':').next().filter(|_| !location.contains("://")).unwrap_or_default();
    let location = location.replace('\\', "/");
    let location = location.trim_end_matches("()");
    if !is_literal(location) {
        return Verdict::NoClaim;
    }
    let mention = Mention { checker, page, written, location, fragment };
    let candidates: Vec<RepoPath> = mention.bases().filter_map(|base| path::join(base, location)).collect();
    let found: Vec<&str> = candidates.iter().map(RepoPath::as_str).filter(|path| checker.tree.exists(path)).collect();
    if !found.is_empty() {
        return match mention.at(&found) {
            Verdict::Dead(fault) if fault.code == "dead-anchor" && is_hedged() => Verdict::NoClaim,
            verdict => verdict,
        };
    }
    let anchored = mention.anchored();
    let is_source = Language::of(location).is_some();
    let is_pin = is_source && Pin::parse(fragment).is_some();
    if anchored.is_none() && !is_pin && !is_source {
        return Verdict::NoClaim;
    }
    let Some(ending) = path::join("", location.trim_start_matches("../")) else { return Verdict::NoClaim };
    let namesakes: Vec<&str> = checker.index.ending_in(&ending).take(if is_pin { MAX_NAMESAKES } else { 1 }).collect();
    if !namesakes.is_empty() {
        return if is_pin { mention.at(&namesakes) } else { Verdict::Alive };
    }
    if candidates.iter().any(|path| is_module(checker, path)) || mention.ends_a_module(&ending) {
        return Verdict::Alive;
    }
    let is_unknowable = |path: &RepoPath| checker.tree.is_foreign(path) || checker.is_ignored(path);
    let meant = anchored.as_ref().map_or(candidates.as_slice(), std::slice::from_ref);
    if meant.iter().any(is_unknowable) || has_placeholder(checker, &ending) || is_hedged() {
        return Verdict::NoClaim;
    }
    match anchored {
        Some(target) if mention.may_be_a_name(&target) => Verdict::NoClaim,
        Some(target) if TOOL_FOLDERS.iter().any(|folder| location.starts_with(folder)) => {
            mention.dead(&target).softened()
        }
        Some(target) => mention.dead(&target),
        None if is_pin => mention.dead(&ending),
        None if mention.seems_ours(&ending) => mention.dead(&ending).softened(),
        None => Verdict::NoClaim,
    }
}

/// Whether `text` can only be one path, rather than a pattern, a command or an address.
pub fn is_literal(text: &str) -> bool {
    let is_route = |segment: &str| segment.starts_with('(') && segment.ends_with(')');
    let is_plain = |segment: &str| segment.chars().all(|letter| letter.is_alphanumeric() || "._-+@".contains(letter));
    text.len() <= MAX_PATH_BYTES
        && text.contains(char::is_alphabetic)
        && !text.starts_with(['/', '@', '-'])
        && text.split('/').all(|segment| segment == ".." || !segment.contains(".."))
        && text
            .split('/')
            .all(|segment| is_plain(segment) || (is_route(segment) && is_plain(&segment[1..segment.len() - 1])))
}

/// Whether a segment that no real path has stands for something that the reader fills in.
pub fn has_placeholder(checker: &Checker<'_>, written: &str) -> bool {
    let is_placeholder = |word: &str| {
        let is_run = |letter: char| word.len() > 1 && word.chars().all(|other| other == letter);
        PLACEHOLDER_WORDS.contains(&word.to_ascii_lowercase().as_str())
            || ["N", "X", "vX", "vN", "NAME", "VERSION", "ID", "DD", "123", "1234", "12345"].contains(&word)
            || ['N', 'X', 'Y', 'x', 'n'].into_iter().any(is_run)
            || ["My", "Your", "my", "your", "Foo", "Xxx"]
                .iter()
                .any(|start| word.strip_prefix(start).is_some_and(|rest| rest.starts_with(char::is_uppercase)))
    };
    let mut invented = written.split('/').filter(|segment| checker.index.ending_in(segment).next().is_none());
    written.contains("path/to/")
        || invented.any(|segment| {
            let stem = path::stem(segment);
            ["name", "example", "file", "x"].contains(&stem)
                || stem.starts_with("example-")
                || stem.ends_with("_name")
                || stem.ends_with("-name")
                || segment.split(['-', '_', '.']).any(is_placeholder)
        })
}

/// Whether `missing` is how code names something that exists: `src/cart`, `src/cart.js` or `internal/cart.Total`.
pub fn is_module(checker: &Checker<'_>, missing: &str) -> bool {
    let (tree, index) = (checker.tree, &checker.index);
    let name = path::file_name(missing);
    let (stem, member) = name.split_once('.').unwrap_or((name, ""));
    let module = path::child(path::parent(missing), stem);
    let is_compiled = |source| missing.strip_suffix(".js").is_some_and(|stem| tree.exists(&format!("{stem}{source}")));
    let is_member = member.starts_with(char::is_uppercase) || member.contains('_') || member.len() > 6;
    index.has_stem(missing)
        || [".ts", ".tsx"].into_iter().any(is_compiled)
        || (is_member
            && Language::of(missing).is_none()
            && !stem.is_empty()
            && (tree.folder(&module).is_some() || index.has_stem(&module)))
}

struct Mention<'a, 'tree> {
    checker: &'a Checker<'tree>,
    page: &'a Page<'a>,
    written: &'a str,
    location: &'a str,
    fragment: &'a str,
}

impl<'a> Mention<'a, '_> {
    /// The folders that the path may start in: the root, the page's own, and those of the packages around the page.
    fn bases(&self) -> impl Iterator<Item = &'a str> {
        let (tree, beside) = (self.checker.tree, self.page.folder());
        let is_package = move |folder: &&str| {
            let manifests = ["Cargo.toml", "go.mod", "package.json", "pyproject.toml"];
            !folder.is_empty() && manifests.iter().any(|name| tree.file(&path::child(folder, name)).is_some())
        };
        ["", beside].into_iter().chain(path::ancestors(beside).filter(is_package))
    }

    /// The path from the root, under the base where the most of its folders exist.
    fn anchored(&self) -> Option<RepoPath> {
        let rest = self.location.trim_start_matches("./").trim_start_matches("../");
        let (first, _) = rest.split_once('/').filter(|(_, below)| !below.is_empty())?;
        let start = &self.location[..self.location.len() - rest.len() + first.len()];
        let tree = self.checker.tree;
        let bases =
            self.bases().filter(|base| path::join(base, start).is_some_and(|first| tree.folder(&first).is_some()));
        let missing_folders = |target: &RepoPath| path::ancestors(target).take_while(|up| !tree.exists(up)).count();
        bases.filter_map(|base| path::join(base, self.location)).min_by_key(missing_folders)
    }

    fn at(&self, found: &[&str]) -> Verdict {
        let tree = self.checker.tree;
        if self.fragment.is_empty() {
            return Verdict::Alive;
        }
        let is_line = links::last_line(self.fragment).is_some();
        let mut files: Vec<_> = found.iter().filter_map(|path| tree.file(path)).collect();
        match files.first() {
            Some(&file) if is_line || Language::of(tree.path(file)).is_none() => {
                return links::verify_fragment(self.checker, self.page, self.written, file, self.fragment);
            }
            Some(_) => files.dedup(),
            // In Go, a name belongs to a folder.
            None if self.location.contains('/') => files.extend(symbols::sources_in(self.checker, found[0])),
            None => {}
        }
        if files.is_empty() {
            Verdict::Alive
        } else {
            symbols::verify(self.checker, self.written, &files, self.fragment)
        }
    }

    fn ends_a_module(&self, ending: &str) -> bool {
        let mut folders = self.checker.index.ending_in(path::parent(ending)).take(MAX_NAMESAKES);
        folders.any(|folder| is_module(self.checker, &path::child(folder, path::file_name(ending))))
    }

    /// Two bare words may as well be a branch, a media type, a package or a method, as in `tools/list`.
    fn may_be_a_name(&self, target: &str) -> bool {
        let Some((first, second)) = self.location.split_once('/') else { return false };
        if [".", ".."].contains(&first)
            || second.ends_with('/')
            || !path::extension(second).is_empty() && !second.contains('@')
        {
            return false;
        }
        let has_bare_siblings = || {
            let siblings = self.checker.index.children(path::parent(target)).iter();
            siblings.take(MAX_NAMESAKES).any(|sibling| !path::file_name(sibling).contains('.'))
        };
        FOREIGN_NAMESPACES.split_whitespace().any(|namespace| namespace == first)
            || second.contains('@')
            || first == second
            || (first == "api" && second.starts_with('v'))
            || (!second.contains('/') && !has_bare_siblings())
    }

    /// Whether a source file's path that is not anchored is still likely to be about this project.
    fn seems_ours(&self, ending: &str) -> bool {
        let index = &self.checker.index;
        let has_folder = ending.contains('/') && index.ending_in(path::parent(ending)).next().is_some();
        // `Node.js` is no file, and `_test.go` is the end of many.
        let is_file = !ending.ends_with(".js") && !self.location.starts_with(['.', '_']);
        let is_written_here = || index.has_extension(path::extension(ending));
        is_file && (has_folder || (is_about_the_code(self.page.path) && is_written_here()))
    }

    fn dead(&self, target: &str) -> Verdict {
        let help = self.checker.index.guess(target).map(|guess| guess.help(str::to_owned));
        Verdict::error("dead-path", self.written, format!("`{}` does not exist", self.location), help)
    }
}

/// Other pages, such as manuals, name the files of their readers' projects.
fn is_about_the_code(page: &str) -> bool {
    let name = path::stem(page).to_ascii_lowercase();
    ["architecture", "codebase", "contributing", "internals"].iter().any(|topic| name.contains(topic))
}
