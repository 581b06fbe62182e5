//! A file, a folder with all below it, or a glob.

use std::fmt;
use std::str::FromStr;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use crate::model::path::{self, RepoPath};

const WILDCARDS: [char; 4] = ['*', '?', '{', '['];

#[derive(Clone, Debug)]
pub struct PathPattern {
    text: RepoPath,
    /// How many bytes of `text` are whole segments without a wildcard.
    literal_length: usize,
    glob: Option<GlobSet>,
}

/// Orders the patterns that match one path: the greater says more about it.
pub type Specificity = (usize, usize, usize);

impl PathPattern {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn is_glob(&self) -> bool {
        self.glob.is_some()
    }

    /// The file or folder that holds every match.
    pub fn base(&self) -> &str {
        &self.text[..self.literal_length]
    }

    /// Whether the pattern names `path` itself, rather than a folder above it.
    pub fn names(&self, path: &str) -> bool {
        self.glob.as_ref().map_or(path == self.as_str(), |glob| glob.is_match(path))
    }

    /// The outermost of `path` and its folders that the pattern names.
    pub fn root<'a>(&self, path: &'a str) -> Option<&'a str> {
        self.roots(path).last()
    }

    pub fn matches(&self, path: &str) -> bool {
        self.roots(path).next().is_some()
    }

    /// The pattern once for each name in a segment such as `{a,b}`.
    pub fn choices(&self) -> Vec<Self> {
        let segments: Vec<&str> = self.text.split('/').collect();
        let choices = segments.iter().enumerate().flat_map(|(index, segment)| {
            let names =
                segment.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')).filter(|names| !names.contains('{'));
            names.into_iter().flat_map(|names| names.split(',')).map(move |name| (index, name))
        });
        let choose =
            |(index, name)| [&segments[..index], &[name], &segments[index + 1..]].concat().join("/").parse().ok();
        choices.filter_map(choose).collect()
    }

    /// Like [`Self::matches`] for many paths in order: each folder is tried once.
    pub fn matcher<'a>(&self) -> impl FnMut(&'a str) -> bool {
        let mut last: Option<(&str, bool)> = None;
        move |path| {
            let folder = path::parent(path);
            let known = last.filter(|(last, _)| *last == folder).unwrap_or_else(|| (folder, self.matches(folder)));
            last = Some(known);
            known.1 || self.names(path) || rust_module(path).is_some_and(|module| self.names(module))
        }
    }

    /// `None` if `path` does not match. A trailing `*` or `*.ts` says nothing more than the folder before it.
    pub fn specificity(&self, path: &str) -> Option<Specificity> {
        let innermost = self.roots(path).next()?;
        let is_vague = |segment: &str| segment == "**" || path::stem(segment) == "*";
        let vague = self.text.rsplit('/').take_while(|segment| is_vague(segment)).count();
        let segments = path::depth(&self.text);
        let depth = if vague == 0 { path::depth(innermost) } else { segments - vague };
        let literal = self.text.split('/').filter(|segment| !segment.contains(WILDCARDS)).count();
        Some((depth, literal, self.text.len()))
    }

    /// Those of `path` and its folders that the pattern names, innermost first.
    fn roots<'a>(&self, path: &'a str) -> impl Iterator<Item = &'a str> {
        let base = self.literal_length;
        let candidates = || std::iter::once(path).chain(rust_module(path)).chain(path::ancestors(path));
        let candidates = path.starts_with(self.base()).then(candidates).into_iter().flatten();
        let candidates = candidates.take_while(move |candidate| candidate.len() >= base);
        candidates.filter(|candidate| self.names(candidate) && !(candidate.is_empty() && self.is_glob()))
    }
}

/// `src/cart.rs` is the top of the Rust module whose other files lie in `src/cart`, so that path covers it too.
fn rust_module(path: &str) -> Option<&str> {
    path.strip_suffix(".rs").filter(|module| !["mod", "lib", "main", "build", ""].contains(&path::file_name(module)))
}

impl FromStr for PathPattern {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        if written.trim().is_empty() {
            return Err("a path is empty; write `.` for the whole project".to_owned());
        }
        if written.starts_with('!') {
            return Err(format!("`{written}`: a path cannot be negated; name what you mean instead"));
        }
        let whole = written.strip_suffix("/**/*").or(written.strip_suffix("/**")).unwrap_or(written);
        let text = path::join("", if whole == "**" { "." } else { whole })
            .ok_or_else(|| format!("`{written}` is not a path from the project root to something inside it"))?;
        let Some(wildcard) = text.find(WILDCARDS) else {
            return Ok(Self { literal_length: text.len(), text, glob: None });
        };
        let build = |glob: &str| GlobBuilder::new(glob).literal_separator(true).backslash_escape(true).build();
        let invalid = |error: globset::Error| format!("`{written}` is not a valid glob: {}", error.kind());
        let mut globs = GlobSetBuilder::new();
        // Web frameworks name folders `[id]`, so brackets also match themselves.
        globs.add(build(&text.replace('[', "\\[").replace(']', "\\]")).map_err(invalid)?);
        if let (true, Ok(with_classes)) = (text.contains('['), build(&text)) {
            globs.add(with_classes);
        }
        let literal_length = path::parent(&text[..wildcard]).len();
        Ok(Self { text, literal_length, glob: Some(globs.build().map_err(invalid)?) })
    }
}

impl fmt::Display for PathPattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pattern(text: &str) -> PathPattern {
        text.parse().unwrap()
    }

    #[test]
    fn a_match_covers_all_below_it() {
        assert!(pattern("./cmd/").matches("cmd/a/b.go") && pattern(".").matches("a.go"));
        assert!(!pattern("cmd").matches("cmdutils/b.go") && !pattern("*.go").matches("cmd/b.go"));
        assert_eq!(pattern("app/*").root("app/cart/sub/x.go"), Some("app/cart"));
        assert_eq!(pattern("src/*").root("src/cart.rs"), Some("src/cart"));
        assert!(pattern("app/[id]").matches("app/[id]/page.tsx") && pattern("v[12]").matches("v2/a.go"));
    }

    #[test]
    fn the_pattern_that_says_more_is_more_specific() {
        let file = "src/data/cart_ports.ts";
        let ranked = [".", "src", "src/**/*.ts", "src/data", "src/**/*_ports.ts", file];
        assert!(ranked.map(|text| pattern(text).specificity(file).unwrap()).is_sorted_by(|a, b| a < b));
    }
}
