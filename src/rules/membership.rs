//! The ring of each node.

use rayon::prelude::*;

use crate::config::Config;
use crate::model::finding::Finding;
use crate::model::graph::{Graph, Node, NodeId, Source};
use crate::model::language::Language;
use crate::model::{path, words};

pub struct Membership {
    rings: Vec<Option<u32>>,
}

impl Membership {
    /// With a finding for each production file that is not in exactly one ring.
    pub fn new(config: &Config, graph: &Graph) -> (Self, Vec<Finding>) {
        if config.rings.is_empty() {
            return (Self { rings: vec![None; graph.nodes.len()] }, Vec::new());
        }
        let ring_of = |(node, kind): (NodeId, &Node)| {
            // A Go package is imported whole, so it counts as the outermost ring of its files.
            let of_members = || graph.members(node).filter_map(|source| config.ring_of(&source.path)).max();
            let of_members = matches!(kind, Node::Package(_)).then(of_members).flatten();
            of_members.or_else(|| config.ring_of(kind.path()?)).map(|ring| ring as u32)
        };
        let membership = Self { rings: graph.nodes.par_iter().enumerate().map(ring_of).collect() };
        let production = graph.sources.par_iter().filter(|source| !source.is_test);
        let faults = production.filter_map(|source| membership.fault(config, graph, source)).collect();
        (membership, faults)
    }

    pub fn ring(&self, node: NodeId) -> Option<usize> {
        self.rings[node].map(|ring| ring as usize)
    }

    fn fault(&self, config: &Config, graph: &Graph, source: &Source) -> Option<Finding> {
        let file = &source.path;
        let Some(ring) = self.ring(source.node()) else {
            let help = "add it, or its folder, to the `paths` of a ring, or list it under `tests` or `exclude`";
            return Some(Finding::error("no-ring", file, 1, format!("`{file}` is in no ring")).with_help(help));
        };
        let name = |ring: usize| format!("`{}`", config.rings[ring].name);
        let best = config.ring_matches(file).map(|(specificity, _)| specificity).max();
        if let Some((_, rival)) =
            config.ring_matches(file).find(|&(specificity, other)| Some(specificity) == best && other != ring)
        {
            let message =
                format!("`{file}` fits the rings {} equally well", words::list([name(ring), name(rival)], "and"));
            return Some(
                Finding::error("two-rings", file, 1, message).with_help("name the file in the `paths` of one of them"),
            );
        }
        let package =
            self.ring(graph.unit(source)).filter(|&package| source.language == Language::Go && package != ring)?;
        let folder = path::shown(path::parent(file));
        let message = format!(
            "`{file}` is in ring {}, but its package `{folder}` also has files in {}",
            name(ring),
            name(package)
        );
        let note = "the files of a Go package use each other without imports, so that boundary is not checked";
        Some(Finding::warning("split-package", file, 1, message).with_note(note))
    }
}
