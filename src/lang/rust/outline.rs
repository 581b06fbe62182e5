//! What one file defines and names, before anything is resolved.
//!
//! Invariant: block 0 is the file itself, and a block comes after its parent.
//! A path is its segments joined by `::`, without `r#`; `$crate` is `crate`.

use std::ops::Range;

use super::cfg::Fact;

/// A set of Rust's namespaces, split finer than the language does.
pub type Namespaces = u8;
pub const MODULE: Namespaces = 1;
pub const TYPE: Namespaces = 2;
pub const VALUE: Namespaces = 4;
/// Macros that are called with `!`.
pub const MACRO: Namespaces = 8;
/// Attribute and derive macros.
pub const ATTRIBUTE: Namespaces = 16;
/// A word among a macro's arguments, which the macro may turn into an item.
pub const GUESS: Namespaces = 32;
pub const ANY: Namespaces = MODULE | TYPE | VALUE | MACRO | ATTRIBUTE;

#[derive(Debug, Default)]
pub struct Outline {
    pub blocks: Vec<Block>,
    /// The first is the whole file, and each comes after its parent.
    pub conditions: Vec<Condition>,
    pub items: Vec<Item>,
    pub modules: Vec<Module>,
    pub macros: Vec<MacroRules>,
    pub uses: Vec<Use>,
    /// Paths outside `use`: the first of each spelling in a block.
    pub mentions: Vec<Mention>,
    /// The arguments of `include!`.
    pub includes: Vec<(String, Site)>,
    /// The file starts with `#![cfg(test)]`.
    pub is_test: bool,
    /// The file starts with `#![macro_use]`.
    pub shares_macros: bool,
}

/// The file, an inline module, or braces that hold items.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub parent: usize,
    /// For an inline module, its index in `modules`.
    pub module: Option<usize>,
    /// A macro may add items that cannot be seen.
    pub is_open: bool,
}

/// Code that only some builds have.
#[derive(Debug, Default)]
pub struct Condition {
    pub parent: usize,
    pub facts: Vec<Fact>,
    /// The macro whose arguments the code is, and which may put a `cfg` on it.
    pub wrapper: Option<Box<str>>,
}

#[derive(Clone, Debug)]
pub struct Site {
    pub block: usize,
    pub condition: usize,
    pub line: u32,
    pub span: Range<u32>,
    pub is_test: bool,
    pub context: Context,
}

/// How sure it is that code means what it seems to. Later is less sure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Context {
    Code,
    MacroArguments,
    /// A macro's body, or an attribute's arguments.
    Template,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Private,
    Super,
    Crate,
    Public,
}

#[derive(Debug)]
pub struct Item {
    pub name: Box<str>,
    pub namespaces: Namespaces,
    pub visibility: Visibility,
    pub block: usize,
    pub condition: usize,
    pub is_test: bool,
}

#[derive(Debug)]
pub struct Module {
    pub name: Box<str>,
    pub visibility: Visibility,
    pub is_inline: bool,
    pub paths: Vec<PathAttribute>,
    /// It has `#[macro_use]`.
    pub shares_macros: bool,
    pub site: Site,
}

#[derive(Debug)]
pub struct PathAttribute {
    pub path: String,
    pub is_conditional: bool,
    pub is_test: bool,
}

#[derive(Debug)]
pub struct MacroRules {
    pub name: Box<str>,
    pub is_exported: bool,
    /// What holds for the items that it is given.
    pub facts: Vec<Fact>,
    pub site: Site,
}

/// One leaf of a `use` tree, or an `extern crate`.
#[derive(Debug)]
pub struct Use {
    pub path: Box<str>,
    /// The name that it binds. Empty for a glob.
    pub name: Box<str>,
    pub kind: UseKind,
    /// The names in `#[macro_use(a, b)]`.
    pub macros: Box<[Box<str>]>,
    /// It has `#[cfg_attr(test, macro_use)]`.
    pub has_macros_for_tests: bool,
    pub visibility: Visibility,
    /// Under a `cfg`, or in a macro that may add one.
    pub is_conditional: bool,
    pub site: Site,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UseKind {
    Name,
    /// `a::{self}`, which leaves out a function or macro named `a`.
    Itself,
    Glob,
    Crate {
        with_macros: bool,
    },
}

#[derive(Debug)]
pub struct Mention {
    pub path: Box<str>,
    /// Where its last segment is looked up.
    pub namespaces: Namespaces,
    pub site: Site,
}

pub fn segments(path: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    path.split(':').filter(|segment| !segment.is_empty())
}

/// By convention such a name is a type, a variant or a constant, and no module or variable.
pub fn is_capitalized(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}
