//! One place where a ring or rule is broken, before anything is worded.

use std::ops::Range;
use std::sync::Arc;

use crate::config::{AdrRef, Config, Rule};
use crate::model::finding::{Entry, Section};
use crate::model::graph::{Edge, Graph, Node, NodeId, Source};
use crate::model::path::RepoPath;
use crate::rules::reach::Chain;

/// A ring or a rule, by its place in the config.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Owner {
    Ring(usize),
    Rule(usize),
}

/// From harmless to failing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// No fault itself: an import outside `in` that closes a cycle.
    Incidental,
    /// It breaks a rule that is only a target.
    Unmet,
    /// By the exception at this place in the config.
    Excepted(usize),
    Baselined,
    Open,
}

pub struct Violation {
    pub owner: Owner,
    pub standing: Standing,
    pub detail: Detail,
    /// The file that shows it.
    pub file: RepoPath,
    pub line: u32,
    pub span: Option<Range<u32>>,
    /// The importing file's node and the imported node, where an import is at fault.
    pub import: Option<(NodeId, NodeId)>,
    /// `culprit` and `target` name it in the baseline. The culprit is `file`, or in a cycle of folders its folder.
    pub culprit: RepoPath,
    pub target: Arc<str>,
}

pub enum Detail {
    /// The ring may not import this other ring.
    Ring(usize),
    /// The ring's `external` does not list it.
    External,
    Forbidden,
    NotListed,
    Guarded,
    /// The two matches of `independent`.
    Dependent(Box<(RepoPath, RepoPath)>),
    Reaches(Box<Chain>),
    /// The last import of a chain from this file. It is reported only where that chain is known and this end is new.
    EndsChain(RepoPath),
    /// The import lies on a cycle in this strongly connected group.
    Cycle(Arc<[RepoPath]>),
    Missing,
    Retired,
    LacksText,
    /// What the pattern matched.
    HasText(Box<str>),
    Undocumented,
}

impl Violation {
    /// The importer and what it imports, where that one import is itself the fault.
    pub fn direct_import(&self) -> Option<(NodeId, NodeId)> {
        let is_direct = !matches!(self.detail, Detail::Reaches(_) | Detail::EndsChain(_));
        self.import.filter(|_| is_direct && self.standing != Standing::Incidental)
    }

    pub fn in_file(owner: Owner, detail: Detail, file: &RepoPath, target: impl Into<Arc<str>>) -> Self {
        let (file, culprit, target) = (file.clone(), file.clone(), target.into());
        Self { owner, standing: Standing::Open, detail, file, line: 1, span: None, import: None, culprit, target }
    }

    /// `imported` is one of the nodes that `edge` leads to.
    pub fn of_import(
        owner: Owner,
        detail: Detail,
        graph: &Graph,
        source: &Source,
        edge: &Edge,
        imported: NodeId,
    ) -> Self {
        let target: Arc<str> = match &graph.nodes[imported] {
            // Using one more item of a module is no new dependency.
            Node::External(external) => format!("ext:{}", external.module()).into(),
            Node::File(path) => path.shared(),
            node => node.name().into(),
        };
        let (line, span, import) = (edge.line, Some(edge.span.clone()), Some((source.node(), imported)));
        Self { line, span, import, ..Self::in_file(owner, detail, &source.path, target) }
    }

    pub fn entry(&self, config: &Config) -> Entry {
        let rule = self.owner.name(config).to_owned();
        Entry { section: Section::Rules, rule, path: self.culprit.clone(), target: self.target.to_string() }
    }
}

/// Keeps the first of one file's violations for each target and standing.
pub fn once_for_each_target(mut violations: Vec<Violation>) -> Vec<Violation> {
    if violations.len() > 1 {
        let mut seen = rustc_hash::FxHashSet::default();
        violations.retain(|violation| seen.insert((violation.target.clone(), violation.standing == Standing::Open)));
    }
    violations
}

impl Owner {
    pub fn all(config: &Config) -> impl Iterator<Item = Self> + use<> {
        (0..config.rings.len()).map(Self::Ring).chain((0..config.rules.len()).map(Self::Rule))
    }

    pub fn name(self, config: &Config) -> &str {
        match self {
            Self::Ring(index) => &config.rings[index].name,
            Self::Rule(index) => &config.rules[index].name,
        }
    }

    pub fn rule(self, config: &Config) -> Option<&Rule> {
        match self {
            Self::Ring(_) => None,
            Self::Rule(index) => Some(&config.rules[index]),
        }
    }

    pub fn decisions(self, config: &Config) -> &[AdrRef] {
        match self {
            Self::Ring(index) => &config.rings[index].adr,
            Self::Rule(index) => &config.rules[index].adr,
        }
    }

    /// Where it stands in the config.
    pub fn key(self) -> String {
        match self {
            Self::Ring(index) => format!("rings/{index}"),
            Self::Rule(index) => format!("rules/{index}"),
        }
    }
}
