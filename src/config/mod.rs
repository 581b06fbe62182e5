//! `archdoc.yaml`: its keys, and the checks that turn a mistake into a message with a line.

mod each;
mod keys;
mod locate;
mod validate;
mod values;

use std::cmp::Reverse;
use std::fmt;

pub use keys::*;
pub use values::{AdrRef, List, Parsed, TextPattern};

use crate::model::finding::Finding;
use crate::model::path::{self, RepoPath};
use crate::model::pattern::Specificity;
use crate::model::selector::Selector;
use crate::model::words;

pub const FILE_NAME: &str = "archdoc.yaml";
pub const DEFAULT_PAGE: &str = "docs/architecture.md";

/// The YAML parser is quadratic in the depth of brackets, so that is bounded before it runs.
const MAX_BRACKET_DEPTH: usize = 500;
const MAX_BYTES: usize = 1 << 20;

#[derive(Debug)]
pub struct ConfigError {
    pub line: u32,
    pub message: String,
}

impl Config {
    pub fn parse(text: &str) -> Result<Self, ConfigError> {
        refuse_oversized(text)?;
        let config: Option<Self> = serde_yaml::from_str(text).map_err(|error| explain(text, &error))?;
        let config = Self { text: text.to_owned(), ..config.unwrap_or_default() };
        validate::validate(&config)?;
        Ok(config)
    }

    /// The line of the value at `key`, as in `rings/2/paths/0`, or of the nearest value around it.
    pub fn line_of(&self, key: &str) -> u32 {
        locate::line_of(&self.text, key)
    }

    pub fn error_at(&self, key: &str, message: impl Into<String>) -> ConfigError {
        ConfigError { line: self.line_of(key), message: message.into() }
    }

    pub fn finding_at(&self, key: &str, code: &'static str, message: impl Into<String>) -> Finding {
        Finding::error(code, FILE_NAME, self.line_of(key), message)
    }

    pub fn ring_named(&self, name: &str) -> Option<usize> {
        self.rings.iter().position(|ring| ring.name == name)
    }

    /// The ring with the most specific path that covers `path`, which need not exist. The innermost wins a tie.
    pub fn ring_of(&self, path: &str) -> Option<usize> {
        self.ring_matches(path).min_by_key(|&(specificity, _)| Reverse(specificity)).map(|(_, ring)| ring)
    }

    /// Each path of a ring that covers `path`.
    pub fn ring_matches(&self, path: &str) -> impl Iterator<Item = (Specificity, usize)> {
        self.rings.iter().enumerate().flat_map(move |(index, ring)| {
            ring.paths.iter().filter_map(move |pattern| Some((pattern.specificity(path)?, index)))
        })
    }

    /// The ring that `selector` names, if it names one.
    pub fn ring_selected(&self, selector: &Selector) -> Option<usize> {
        match selector {
            Selector::Own { written, .. } => self.ring_named(written),
            Selector::External(_) => None,
        }
    }

    /// Whether `selector` covers a path of the project, which need not exist.
    pub fn selects(&self, selector: &Selector, path: &str) -> bool {
        match (self.ring_selected(selector), selector) {
            (Some(ring), _) => self.ring_of(path) == Some(ring),
            (None, Selector::Own { pattern, .. }) => pattern.matches(path),
            (None, Selector::External(_)) => false,
        }
    }

    /// Each page with its regions. `adr_index` is the page that lists the decisions by default.
    pub fn pages(&self, adr_index: &RepoPath) -> Vec<(RepoPath, Vec<RegionKind>)> {
        use RegionKind::{Decisions, Diagram, Map, Rings, Rules};
        let Some(pages) = &self.pages else {
            return vec![
                (RepoPath::new(DEFAULT_PAGE), vec![Diagram, Rings, Map, Rules]),
                (adr_index.clone(), vec![Decisions]),
            ];
        };
        pages.0.iter().filter_map(|(page, regions)| Some((path::join("", page)?, regions.to_vec()))).collect()
    }

    /// Whether ring `from` may import ring `to`.
    pub fn allows(&self, from: usize, to: usize) -> bool {
        let listed = |names: &List<String>| names.contains(&self.rings[to].name);
        from == to || self.rings[from].may_import.as_ref().map_or(to < from, listed)
    }

    pub fn excludes(&self, path: &str) -> bool {
        self.exclude.iter().any(|pattern| pattern.matches(path))
    }

    pub fn lists_as_test(&self, path: &str) -> bool {
        self.tests.iter().any(|pattern| pattern.matches(path))
    }

    /// Whether any rule looks at test code.
    pub fn judges_tests(&self) -> bool {
        self.rules.iter().any(|rule| rule.tests)
    }
}

fn refuse_oversized(text: &str) -> Result<(), ConfigError> {
    if text.len() > MAX_BYTES {
        let message = "the file is larger than 1 MiB; old violations belong in the baseline".to_owned();
        return Err(ConfigError { line: 1, message });
    }
    let mut depth = 0_usize;
    for (line, number) in text.lines().zip(1..) {
        depth = (depth + line.matches(['[', '{']).count()).saturating_sub(line.matches([']', '}']).count());
        let opened = line.split([']', '}']).map(|run| run.matches(['[', '{']).count()).max();
        if depth.max(opened.unwrap_or(0)) > MAX_BRACKET_DEPTH {
            let message = format!("brackets are nested more than {MAX_BRACKET_DEPTH} deep");
            return Err(ConfigError { line: number, message });
        }
    }
    Ok(())
}

/// Rewords the parser's message for someone who has the file open.
fn explain(text: &str, error: &serde_yaml::Error) -> ConfigError {
    if let Some(line) = text.lines().position(|line| line.starts_with("<<<<<<< ")) {
        return ConfigError { line: line as u32 + 1, message: "a merge conflict is not resolved".to_owned() };
    }
    let line = error.location().map_or(1, |location| location.line() as u32);
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let line = repeated_line(text, message, line).unwrap_or(line);
    let unknown = [("unknown field ", "key"), ("unknown variant ", "value")].into_iter().find_map(|(phrase, noun)| {
        let (place, names) = message.split_once(phrase)?;
        let names: Vec<&str> = names.split('`').skip(1).step_by(2).collect();
        let (typed, valid) = names.split_first()?;
        Some(format!("{place}unknown {noun} `{typed}`; {}", words::suggestion(typed, valid)))
    });
    let hint = match text.lines().nth(line as usize - 1) {
        Some(source) if source.trim_start_matches(' ').starts_with('\t') => "; YAML is indented with spaces, not tabs",
        _ if ["alias", "anchor", "cannot start any token", "mapping values"]
            .iter()
            .any(|sign| message.contains(sign)) =>
        {
            "; put quotes around a value that starts with `*`, `@` or a backtick, or that holds `: `"
        }
        _ => "",
    };
    let message = unknown.unwrap_or_else(|| message.replace(" field `", " key `") + hint);
    ConfigError { line, message }
}

/// For a key or a document too many, the parser gives the line where the first begins. This is that of the second.
fn repeated_line(text: &str, message: &str, from: u32) -> Option<u32> {
    let mut lines = text.lines().zip(1..).skip(from as usize - 1);
    if message.contains("more than one document") {
        let mut after_content = lines.skip_while(|(line, _)| line.is_empty() || line.starts_with(['#', '-', '%']));
        return after_content.find(|(line, _)| line.starts_with("---")).map(|(_, number)| number);
    }
    let key = format!("{}:", message.split_once("duplicate field `")?.1.split('`').next()?);
    let column = |line: &str| line.find(&key).filter(|&at| line[..at].trim_matches([' ', '-']).is_empty());
    let first = lines.find_map(|(line, _)| column(line))?;
    lines.find(|(line, _)| column(line) == Some(first)).map(|(_, number)| number)
}

impl fmt::Display for ConfigError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{FILE_NAME}:{}: {}", self.line, self.message)
    }
}

impl std::error::Error for ConfigError {}
