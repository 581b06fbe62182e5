//! Shortest import chains, found for all files at once by one search backwards from their ends.

use std::collections::VecDeque;

use crate::model::graph::{Edge, Graph, NodeId, Source};
use crate::model::path::RepoPath;

/// For each node, the imports that lead to it.
pub struct Importers {
    starts: Vec<u32>,
    /// Indexes of a source and of one of its edges.
    imports: Vec<(u32, u32)>,
}

/// For each node, the nearest end, and the nearest end with another label.
pub struct Reach<'a> {
    graph: &'a Graph,
    marks: Vec<[Option<Mark>; 2]>,
}

#[derive(Clone, Copy)]
pub struct Mark {
    pub label: u32,
    /// How many imports lie between the node and the end.
    pub distance: u32,
    end: u32,
    /// The first of those imports, and the node that it leads to.
    import: (u32, u32),
    next: u32,
}

/// A way from a file to an end.
pub struct Route<'a> {
    source: &'a Source,
    pub edge: &'a Edge,
    pub mark: Mark,
}

pub struct Chain {
    /// The importing files, each with its line. A long chain has only its first ones.
    pub steps: Vec<(RepoPath, u32)>,
    pub length: usize,
    pub end: NodeId,
}

impl Importers {
    pub fn new(graph: &Graph) -> Self {
        let each = |visit: &mut dyn FnMut(NodeId, (u32, u32))| {
            for (source, index) in graph.sources.iter().zip(0..) {
                for (edge, position) in source.edges.iter().zip(0..) {
                    edge.reached().for_each(|node| visit(node, (index, position)));
                }
            }
        };
        let mut starts = vec![0_u32; graph.nodes.len() + 1];
        each(&mut |node, _| starts[node + 1] += 1);
        for node in 0..graph.nodes.len() {
            starts[node + 1] += starts[node];
        }
        let mut imports = vec![(0, 0); starts[graph.nodes.len()] as usize];
        let mut next = starts.clone();
        each(&mut |node, import| {
            imports[next[node] as usize] = import;
            next[node] += 1;
        });
        Self { starts, imports }
    }
}

impl<'a> Reach<'a> {
    /// Searches from `ends`, each with a label, along the imports that `follows` accepts. No chain passes through an end.
    pub fn new(
        graph: &'a Graph,
        importers: &Importers,
        ends: impl Iterator<Item = (NodeId, u32)>,
        follows: impl Fn(&Source, &Edge) -> bool,
    ) -> Self {
        let mut marks = vec![[None::<Mark>; 2]; graph.nodes.len()];
        let mut queue = VecDeque::new();
        for (node, label) in ends {
            let mark = Mark { label, distance: 0, end: node as u32, import: (0, 0), next: 0 };
            marks[node] = [Some(mark); 2];
            queue.push_back((node, mark));
        }
        let units: Vec<NodeId> = graph.sources.iter().map(|source| graph.unit(source)).collect();
        while let Some((node, mark)) = queue.pop_front() {
            for &import in &importers.imports[importers.starts[node] as usize..importers.starts[node + 1] as usize] {
                let unit = units[import.0 as usize];
                let slot = match marks[unit] {
                    [None, _] => 0,
                    [Some(first), None] if first.label != mark.label => 1,
                    _ => continue,
                };
                let source = &graph.sources[import.0 as usize];
                if follows(source, &source.edges[import.1 as usize]) {
                    let mark = Mark { distance: mark.distance + 1, import, next: node as u32, ..mark };
                    marks[unit][slot] = Some(mark);
                    queue.push_back((unit, mark));
                }
            }
        }
        Self { graph, marks }
    }

    /// The shortest way that starts with one of `edges` and ends at a label other than `except`.
    pub fn shortest(
        &self,
        source: &'a Source,
        edges: impl Iterator<Item = &'a Edge>,
        except: Option<u32>,
    ) -> Option<Route<'a>> {
        let nodes = edges.flat_map(|edge| edge.reached().map(move |node| (edge, node)));
        let routes = nodes.filter(|&(_, node)| node != source.node()).filter_map(|(edge, first)| {
            let mark = self.marks[first].into_iter().flatten().find(|mark| Some(mark.label) != except)?;
            Some(Route { source, edge, mark })
        });
        routes.min_by_key(|route| route.mark.distance)
    }

    /// The imports along `route`, in order.
    pub fn imports(&self, route: &Route<'a>) -> impl Iterator<Item = (&'a Source, &'a Edge)> {
        let label = route.mark.label;
        let next =
            move |mark: &Mark| self.marks[mark.next as usize].into_iter().flatten().find(|next| next.label == label);
        let marks = std::iter::successors(Some(route.mark), next).take_while(|mark| mark.distance > 0);
        let rest = marks.map(|Mark { import: (source, edge), .. }| {
            let source = &self.graph.sources[source as usize];
            (source, &source.edges[edge as usize])
        });
        std::iter::once((route.source, route.edge)).chain(rest)
    }

    pub fn chain(&self, route: &Route<'a>) -> Chain {
        const SHOWN_STEPS: usize = 12;
        let steps = self.imports(route).take(SHOWN_STEPS).map(|(source, edge)| (source.path.clone(), edge.line));
        Chain { steps: steps.collect(), length: route.mark.distance as usize + 1, end: route.end() }
    }
}

impl Route<'_> {
    pub fn end(&self) -> NodeId {
        self.mark.end as NodeId
    }
}
