//! The keys of `archdoc.yaml`. Their doc comments are the descriptions in the JSON Schema.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::config::each::EachPattern;
use crate::config::values::{AdrRef, Day, List, Parsed, TextPattern, or_default, present, unique_keys};
use crate::model::pattern::PathPattern;
use crate::model::selector::{ExternalPattern, Selector};

pub type Paths = List<Parsed<PathPattern>>;
pub type Selectors = List<Parsed<Selector>>;

/// The architecture of a repository, from which archdoc makes both the pages and the gate.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "keys such as `rings:` and `rules:`")]
#[schemars(title = "archdoc.yaml")]
pub struct Config {
    /// The project's name on pages and on the site.
    pub title: Option<String>,
    /// The repository's web address, for links to source.
    pub repository: Option<String>,
    /// Paths to leave out, on top of the repository's .gitignore files.
    pub exclude: Paths,
    /// Test code, on top of each language's convention.
    pub tests: Paths,
    /// Import prefixes that only a bundler's script defines, each with the path that it stands for.
    #[serde(deserialize_with = "unique_keys")]
    pub aliases: IndexMap<String, Paths>,
    /// The rings, innermost first.
    pub rings: List<Ring>,
    /// Rules beyond the rings.
    pub rules: List<Rule>,
    /// Known violations, each with its reason.
    pub exceptions: List<Exception>,
    /// The "What is where" table.
    #[serde(deserialize_with = "or_default")]
    pub map: Map,
    /// Each page with its regions. Default: docs/architecture.md, and the README of the ADR folder.
    pub pages: Option<Pages>,
    /// Hand-written text to verify. Default: the pages, and any ARCHITECTURE.md.
    pub prose: Option<Paths>,
    /// The decision log.
    #[serde(deserialize_with = "or_default")]
    pub adr: Adr,
    /// A folder of Tera templates that replace the built-in ones of the same name.
    pub templates: Option<Parsed<PathPattern>>,
    #[serde(skip)]
    pub(super) text: String,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Pages(#[serde(deserialize_with = "unique_keys")] pub IndexMap<String, List<RegionKind>>);

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a ring, with `name` and `paths`")]
pub struct Ring {
    /// The name that selectors, findings and pages use.
    pub name: String,
    /// Its files, folders or globs. A file belongs to the ring with the most specific path.
    pub paths: Paths,
    /// What belongs here.
    pub holds: Option<String>,
    /// What does not.
    pub never_holds: Option<String>,
    /// The rings that it may import. Default: every ring listed above it.
    #[serde(default, deserialize_with = "present")]
    pub may_import: Option<List<String>>,
    /// The outside packages that it may import; `std` is the standard library. Default: any.
    #[serde(default, deserialize_with = "present")]
    pub external: Option<List<Parsed<ExternalPattern>>>,
    /// Whether imports of types alone are judged.
    #[serde(default)]
    pub type_only: TypeOnly,
    /// It is not written yet, so it may match nothing.
    #[serde(default)]
    pub optional: bool,
    /// The decisions behind it.
    #[serde(default)]
    pub adr: List<AdrRef>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a rule, with `name` and what it demands")]
pub struct Rule {
    /// The name that findings, exceptions and pages use.
    pub name: String,
    /// The code that the rule is about. Default: all production code.
    #[serde(default, rename = "in", deserialize_with = "present")]
    pub scope: Option<Selectors>,
    /// A file in `in` must not import these.
    #[serde(default, deserialize_with = "present")]
    pub must_not_import: Option<Selectors>,
    /// A file in `in` may import only these, and `in` itself.
    #[serde(default, deserialize_with = "present")]
    pub may_only_import: Option<Selectors>,
    /// Only these, and `in` itself, may import a file in `in`.
    #[serde(default, deserialize_with = "present")]
    pub imported_only_by: Option<Selectors>,
    /// No match of these may import another.
    #[serde(default, deserialize_with = "present")]
    pub independent: Option<Selectors>,
    /// There must be no import cycle between files, or between folders.
    pub acyclic: Option<Acyclic>,
    /// Paths that must exist.
    #[serde(default, deserialize_with = "present")]
    pub must_exist: Option<Paths>,
    /// Retired paths that must not come back.
    #[serde(default, deserialize_with = "present")]
    pub must_not_exist: Option<Paths>,
    /// Regular expressions that the code of each file in `in` must match. Comments do not count.
    #[serde(default, deserialize_with = "present")]
    pub must_contain: Option<List<Parsed<TextPattern>>>,
    /// Regular expressions that the code in `in` must not match. Comments do not count.
    #[serde(default, deserialize_with = "present")]
    pub must_not_contain: Option<List<Parsed<TextPattern>>>,
    /// For `documented_in`: a path with placeholders, such as `cmd/{verb}.go`.
    pub each: Option<Parsed<EachPattern>>,
    /// The page that must mention each match of `each`.
    pub documented_in: Option<Parsed<PathPattern>>,
    /// For `documented_in`: the text to find, such as `### shop {verb}`. Default: the last placeholder.
    #[serde(rename = "as")]
    pub mention: Option<String>,
    /// For `must_not_import` and `independent`: also through any chain of imports.
    #[serde(default)]
    pub transitive: bool,
    /// Whether imports of types alone are judged.
    #[serde(default)]
    pub type_only: TypeOnly,
    /// Judge test code too.
    #[serde(default)]
    pub tests: bool,
    /// The direction in which the code is heading: reported, but never a failure.
    #[serde(default)]
    pub target: bool,
    /// The reason, shown on the page and with each violation.
    pub because: Option<String>,
    /// The decisions behind it.
    #[serde(default)]
    pub adr: List<AdrRef>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an exception, with `rule`, `from` and `reason`")]
pub struct Exception {
    /// A ring's or a rule's name.
    pub rule: String,
    /// The files that may break it.
    pub from: Selectors,
    /// What they may import. Default: anything.
    #[serde(default, deserialize_with = "present")]
    pub to: Option<Selectors>,
    /// Why, shown on the page.
    pub reason: String,
    /// The last day on which it holds, as in 2027-06-30.
    pub until: Option<Parsed<Day>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "the keys `depth`, `imports` and `holds`")]
pub struct Map {
    /// Folders deeper than this are counted with the folder above. Default: 3.
    pub depth: usize,
    /// Adds each package's own imports, which change more often.
    pub imports: bool,
    /// What a package holds. Wins over the code's own documentation.
    #[serde(deserialize_with = "unique_keys")]
    pub holds: IndexMap<String, String>,
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "the key `dir`")]
pub struct Adr {
    /// The folder of the records. Default: the log that is already there, else adr/.
    pub dir: Option<Parsed<PathPattern>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum RegionKind {
    Diagram,
    Rings,
    Map,
    Rules,
    Decisions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Acyclic {
    Files,
    Folders,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum TypeOnly {
    /// They count like any other import.
    #[default]
    Deny,
    /// They are not judged.
    Allow,
}

impl Rule {
    /// Whether it demands something of paths, which need hold no source code.
    pub fn is_about_paths(&self) -> bool {
        self.must_exist.is_some() || self.must_not_exist.is_some() || self.each.is_some()
    }
}

impl RegionKind {
    pub const ALL: [Self; 5] = [Self::Diagram, Self::Rings, Self::Map, Self::Rules, Self::Decisions];

    pub fn name(self) -> &'static str {
        match self {
            Self::Diagram => "diagram",
            Self::Rings => "rings",
            Self::Map => "map",
            Self::Rules => "rules",
            Self::Decisions => "decisions",
        }
    }
}

impl Default for Map {
    fn default() -> Self {
        Self { depth: 3, imports: false, holds: IndexMap::new() }
    }
}
