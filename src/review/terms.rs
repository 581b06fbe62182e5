//! Compares the lists of the config, and collects how one ring, rule or setting has changed.

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::config::{AdrRef, Config, Parsed, TypeOnly};
use crate::model::pattern::PathPattern;
use crate::model::selector::Selector;
use crate::model::{path, words};
use crate::review::Comparison;

#[derive(Clone, Serialize)]
pub struct RuleChange {
    /// `ring`, `rule` or `setting`.
    pub kind: &'static str,
    pub name: String,
    pub change: Direction,
    pub details: Vec<String>,
    pub before: Option<String>,
    pub after: Option<String>,
}

/// The most alarming first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Removed,
    Loosened,
    /// It may be looser or tighter.
    Changed,
    Tightened,
    Added,
}

/// One item of a list.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Term {
    /// A file or folder, with all below it.
    Path(String),
    Ring(String),
    /// Covers only itself, as far as can be told.
    Text(String),
}

/// A list on both sides, in today's names.
pub struct Lists {
    pub before: Vec<Term>,
    pub after: Vec<Term>,
}

/// What differs in one ring, rule or setting.
#[derive(Default)]
pub struct Differences(Vec<(Direction, String)>);

impl Term {
    pub fn of_selector(config: &Config, selector: &Selector) -> Self {
        match selector {
            Selector::Own { written, .. } if config.ring_named(written).is_some() => Self::Ring(written.clone()),
            Selector::Own { pattern, .. } => Self::of_pattern(pattern),
            Selector::External(_) => Self::Text(selector.to_string()),
        }
    }

    pub fn of_pattern(pattern: &PathPattern) -> Self {
        let text = pattern.as_str().to_owned();
        if pattern.is_glob() { Self::Text(text) } else { Self::Path(text) }
    }

    pub fn quoted(&self) -> String {
        let (Self::Path(text) | Self::Ring(text) | Self::Text(text)) = self;
        format!("`{}`", path::shown(text))
    }
}

impl Comparison<'_> {
    pub fn term_now(&self, term: &Term) -> Term {
        match term {
            Term::Path(path) => Term::Path(self.moves.follow(path).into_owned()),
            Term::Ring(name) => Term::Ring(self.owner_now(name).to_owned()),
            Term::Text(_) => term.clone(),
        }
    }

    /// A list that follows a move or a renamed ring has not changed. Nor has one that was left as it was.
    pub fn lists(&self, before: Vec<Term>, after: Vec<Term>) -> Lists {
        let kept: FxHashSet<&Term> = after.iter().collect();
        let now = |term: &Term| if kept.contains(term) { term.clone() } else { self.term_now(term) };
        Lists { before: before.iter().map(now).collect(), after }
    }

    pub fn selectors(&self, before: &[Parsed<Selector>], after: &[Parsed<Selector>]) -> Lists {
        let terms = |config, list: &[Parsed<Selector>]| list.iter().map(|one| Term::of_selector(config, one)).collect();
        self.lists(terms(self.old.config, before), terms(self.new.config, after))
    }

    pub fn paths(&self, before: &[Parsed<PathPattern>], after: &[Parsed<PathPattern>]) -> Lists {
        let terms = |list: &[Parsed<PathPattern>]| list.iter().map(|one| Term::of_pattern(one)).collect();
        self.lists(terms(before), terms(after))
    }
}

impl Lists {
    pub fn of_texts<T: ToString>(before: impl IntoIterator<Item = T>, after: impl IntoIterator<Item = T>) -> Self {
        let term = |text: T| Term::Text(text.to_string());
        Self { before: before.into_iter().map(term).collect(), after: after.into_iter().map(term).collect() }
    }

    /// For lists in which a folder does not stand for what lies below it.
    pub fn literal(self) -> Self {
        let text = |term| match term {
            Term::Path(path) => Term::Text(path),
            term => term,
        };
        Self { before: self.before.into_iter().map(text).collect(), after: self.after.into_iter().map(text).collect() }
    }

    pub fn gained(&self) -> Vec<&Term> {
        uncovered(&self.after, &self.before)
    }

    pub fn lost(&self) -> Vec<&Term> {
        uncovered(&self.before, &self.after)
    }
}

impl Differences {
    pub fn add(&mut self, direction: Direction, detail: impl Into<String>) {
        self.0.push((direction, detail.into()));
    }

    /// `gain` and `loss` say what it means for the list at `key` to cover more, and less.
    pub fn list(&mut self, key: &str, lists: &Lists, gain: Direction, loss: Direction) {
        for (direction, verb, terms) in [(gain, "gains", lists.gained()), (loss, "loses", lists.lost())] {
            if !terms.is_empty() {
                self.add(direction, format!("`{key}` {verb} {}", words::list(terms.iter().map(|t| t.quoted()), "and")));
            }
        }
    }

    pub fn denylist(&mut self, key: &str, lists: &Lists) {
        self.list(key, lists, Direction::Tightened, Direction::Loosened);
    }

    /// Without the key, anything is allowed. `is_set` is for before and after.
    pub fn allowlist(&mut self, key: &str, is_set: (bool, bool), lists: &Lists) {
        match is_set {
            (true, false) => self.add(Direction::Loosened, format!("`{key}` is gone")),
            (false, true) => self.add(Direction::Tightened, format!("`{key}` is new")),
            _ => self.list(key, lists, Direction::Loosened, Direction::Tightened),
        }
    }

    /// `is_strict` is for before and after.
    pub fn switch(&mut self, is_strict: (bool, bool), loosened: &str, tightened: &str) {
        match is_strict {
            (true, false) => self.add(Direction::Loosened, loosened),
            (false, true) => self.add(Direction::Tightened, tightened),
            _ => {}
        }
    }

    /// The keys that rings and rules share, each before and after.
    pub fn common(&mut self, names: (&str, &str), type_only: (TypeOnly, TypeOnly), adr: (&[AdrRef], &[AdrRef])) {
        if names.0 != names.1 {
            self.add(Direction::Changed, format!("it was called `{}`", names.0));
        }
        let is_strict = (type_only.0 == TypeOnly::Deny, type_only.1 == TypeOnly::Deny);
        self.switch(is_strict, "imports of types alone are now free", "imports of types alone now count");
        self.list("adr", &Lists::of_texts(adr.0, adr.1), Direction::Changed, Direction::Changed);
    }

    /// `None` if nothing differs. One looser part makes the whole looser. `sentences` are before and after.
    pub fn conclude(mut self, kind: &'static str, name: &str, sentences: [Option<String>; 2]) -> Option<RuleChange> {
        self.0.sort_by_key(|(direction, _)| *direction);
        let ([before, after], change) = (sentences, self.0.first()?.0);
        let details = self.0.into_iter().map(|(_, detail)| detail).collect();
        Some(RuleChange { kind, name: name.to_owned(), change, details, before, after })
    }
}

impl RuleChange {
    pub(super) fn added(kind: &'static str, name: &str, sentence: String) -> Self {
        let (name, after) = (name.to_owned(), Some(sentence));
        Self { kind, name, change: Direction::Added, details: Vec::new(), before: None, after }
    }

    pub(super) fn removed(kind: &'static str, name: &str, sentence: String) -> Self {
        Self {
            change: Direction::Removed,
            before: Some(sentence),
            after: None,
            ..Self::added(kind, name, String::new())
        }
    }
}

/// Those of `terms` that nothing in `cover` is sure to include.
pub fn uncovered<'a>(terms: &'a [Term], cover: &[Term]) -> Vec<&'a Term> {
    let cover: FxHashSet<&Term> = cover.iter().collect();
    let is_below = |term: &Term| match term {
        Term::Path(path) => path::ancestors(path).any(|folder| cover.contains(&Term::Path(folder.to_owned()))),
        _ => false,
    };
    terms.iter().filter(|term| !cover.contains(term) && !is_below(term)).collect()
}
