//! The import graph in the formats of `archdoc graph`.

use serde::Serialize;

use crate::render::diagram::Diagram;
use crate::render::terminal::safe;

pub struct Edges<'a> {
    /// Sorted.
    pub nodes: Vec<&'a str>,
    /// Sorted, with one for each pair of nodes.
    pub links: Vec<Link>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Link<Node = usize> {
    pub from: Node,
    pub to: Node,
    pub test_only: bool,
    pub type_only: bool,
}

#[derive(Serialize)]
pub struct Document<'a> {
    nodes: &'a [&'a str],
    edges: Vec<Link<&'a str>>,
}

pub fn tsv(edges: &Edges<'_>) -> String {
    let names: Vec<_> = edges.nodes.iter().map(|name| safe(name)).collect();
    edges.links.iter().flat_map(|link| [&names[link.from], "\t", &names[link.to], "\n"]).collect()
}

pub fn document<'a>(edges: &'a Edges<'a>) -> Document<'a> {
    let named = |&Link { from, to, test_only, type_only }: &Link| Link {
        from: edges.nodes[from],
        to: edges.nodes[to],
        test_only,
        type_only,
    };
    Document { nodes: &edges.nodes, edges: edges.links.iter().map(named).collect() }
}

/// An import that only tests or only types need is dashed.
pub fn diagram(edges: &Edges<'_>) -> Diagram {
    let mut diagram = Diagram { left_to_right: true, ..Diagram::default() };
    for name in &edges.nodes {
        diagram.add(name);
    }
    for link in &edges.links {
        diagram.connect(link.from, link.to, link.test_only || link.type_only);
    }
    diagram
}
