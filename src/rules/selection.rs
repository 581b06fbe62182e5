//! The nodes that a selector covers.

use std::sync::OnceLock;

use fixedbitset::FixedBitSet;

use crate::config::Config;
use crate::model::finding::Finding;
use crate::model::graph::{Graph, Node, NodeId};
use crate::model::import::External;
use crate::model::pattern::PathPattern;
use crate::model::selector::Selector;
use crate::model::tree::Tree;
use crate::model::{path, words};
use crate::rules::{Membership, own_names};

/// What a selector for the target of an import must match.
pub const IMPORTABLE: &str = "file that could be imported";

pub struct Selection<'a> {
    pub tree: &'a Tree,
    pub config: &'a Config,
    pub graph: &'a Graph,
    pub membership: &'a Membership,
    /// Files come first among the nodes.
    file_count: usize,
    own_names: OnceLock<Vec<(External, &'a str)>>,
}

impl<'a> Selection<'a> {
    pub fn new(tree: &'a Tree, config: &'a Config, graph: &'a Graph, membership: &'a Membership) -> Self {
        let file_count = graph.nodes.partition_point(|node| matches!(node, Node::File(_)));
        Self { tree, config, graph, membership, file_count, own_names: OnceLock::new() }
    }

    pub fn none(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.graph.nodes.len())
    }

    pub fn nodes(&self, selector: &Selector) -> FixedBitSet {
        let mut selected = self.none();
        let all = 0..self.graph.nodes.len();
        match (self.config.ring_selected(selector), selector) {
            (Some(ring), _) => selected.extend(all.filter(|&node| self.membership.ring(node) == Some(ring))),
            (None, Selector::Own { pattern, .. }) => return self.paths(pattern),
            (None, Selector::External(pattern)) => {
                let is_match = |&node: &NodeId| matches!(&self.graph.nodes[node], Node::External(external) if pattern.matches(external));
                selected.extend(all.skip(self.file_count).filter(is_match));
            }
        }
        selected
    }

    pub fn paths(&self, pattern: &PathPattern) -> FixedBitSet {
        let nodes = &self.graph.nodes;
        fn path_of(node: &Node) -> &str {
            node.path().map_or("", |path| path.as_str())
        }
        let start = nodes[..self.file_count].partition_point(|node| path_of(node) < pattern.base());
        let files = (start..self.file_count).take_while(|&node| path_of(&nodes[node]).starts_with(pattern.base()));
        let mut matches = pattern.matcher();
        let mut selected = self.none();
        selected.extend(files.filter(|&node| matches(path_of(&nodes[node]))));
        for (node, kind) in nodes.iter().enumerate().skip(self.file_count) {
            let Some(path) = kind
                .path()
                .filter(|path| path.starts_with(pattern.base()) || pattern.base().starts_with(path.as_str()))
            else {
                continue;
            };
            if matches(path) || self.graph.members(node).any(|source| selected.contains(source.node())) {
                selected.insert(node);
            }
        }
        selected
    }

    /// Whether `selector` may match nothing without being a mistake.
    pub fn may_be_empty(&self, selector: &Selector) -> bool {
        matches!(selector, Selector::External(_))
            || self.config.ring_selected(selector).is_some_and(|ring| self.config.rings[ring].optional)
    }

    /// The finding for a selector, written at `key`, whose `nodes` cannot be what was meant. `counts` tells the `wanted` ones.
    pub fn mistake(
        &self,
        key: &str,
        owner: &str,
        selector: &Selector,
        nodes: &FixedBitSet,
        wanted: &str,
        counts: impl Fn(NodeId) -> bool,
    ) -> Option<Finding> {
        match selector {
            Selector::External(pattern) if nodes.is_clear() && pattern.as_str() != "*" => {
                let own = self.own_names.get_or_init(|| own_names::find(self.tree, self.graph));
                let (_, folder) = own.iter().find(|(name, _)| pattern.matches(name))?;
                let message = format!("`{selector}` in `{owner}` is no outside package: it is the project's own");
                let help = format!("name it by its path, in `{}`", path::shown(folder));
                Some(self.config.finding_at(key, "empty-selector", message).with_rule(owner).with_help(help))
            }
            _ if self.may_be_empty(selector) => None,
            Selector::Own { pattern, .. } if nodes.ones().any(&counts) => {
                self.empty_choice(key, owner, pattern, wanted)
            }
            // Generated code need not be there to be forbidden.
            Selector::Own { pattern, .. } if wanted == IMPORTABLE && self.tree.is_ignored(pattern.base(), true) => None,
            _ => Some(self.empty(key, owner, &selector.to_string(), wanted)),
        }
    }

    /// In `src/{a,b}`, each name must match, as it would have to in a list.
    pub fn empty_choice(&self, key: &str, owner: &str, pattern: &PathPattern, wanted: &str) -> Option<Finding> {
        let empty = pattern.choices().into_iter().find(|choice| self.paths(choice).is_clear())?;
        Some(self.empty(key, owner, empty.as_str(), wanted))
    }

    /// The finding for a selector, written at `key`, that covers nothing that it could be about.
    pub fn empty(&self, key: &str, owner: &str, written: &str, wanted: &str) -> Finding {
        let message = format!("`{written}` in `{owner}` matches no {wanted}");
        let help = match self.nearest(written) {
            Some(name) => format!("did you mean `{name}`?"),
            None => "correct it or remove it: what matches nothing checks nothing".to_owned(),
        };
        self.config.finding_at(key, "empty-selector", message).with_rule(owner).with_help(help)
    }

    /// A ring, folder or source file that `written` may be a slip for, or may have moved to.
    pub fn nearest(&self, written: &str) -> Option<&'a str> {
        let mut names: Vec<&str> = self.config.rings.iter().map(|ring| ring.name.as_str()).collect();
        let is_file = !path::extension(written).is_empty();
        let mut last_folder = "";
        for source in self.graph.production() {
            let folder = path::parent(&source.path);
            if is_file {
                names.push(&source.path);
            } else if folder != last_folder {
                names.extend(path::ancestors(&source.path).take_while(|above| !path::is_within(last_folder, above)));
                last_folder = folder;
            }
        }
        names.retain(|name| *name != written);
        let moved =
            names.iter().copied().find(|name| name.contains('/') && path::file_name(name) == path::file_name(written));
        let siblings = names.iter().copied().filter(|name| path::depth(name) == path::depth(written));
        moved.or_else(|| words::nearest(written, siblings))
    }
}
