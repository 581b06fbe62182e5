//! The diagram of the rings, and their table.

use serde::Serialize;

use crate::config::{Config, Ring};
use crate::model::graph::Graph;
use crate::model::markdown::{cell_code, escape};
use crate::overview::{Dependency, dependencies};
use crate::render::diagram::{Arrow, Diagram};
use crate::render::pages::{Architecture, joined, sentence};
use crate::rules::{Owner, Quote, Standing, Verdict, describe_external};

const SHOWN_PATHS: usize = 4;

#[derive(Serialize)]
pub struct DiagramValues {
    mermaid: String,
    has_exceptions: bool,
}

#[derive(Serialize)]
pub struct TableValues {
    rings: Vec<Row>,
    /// Each ring may import exactly those before it.
    is_concentric: bool,
}

#[derive(Serialize)]
struct Row {
    name: String,
    paths: String,
    holds: String,
    may_import: String,
    must_not_import: String,
    imports_today: String,
}

/// A box for each ring, at the ring's index, and an arrow for each dependency that exists.
pub fn ring_diagram(config: &Config, graph: &Graph, verdict: &Verdict) -> Diagram {
    let mut diagram = Diagram::default();
    for ring in config.rings.iter() {
        diagram.add(&ring.name);
    }
    // The outermost first, which puts it on top.
    for Dependency { from, to, standing, .. } in ring_dependencies(graph, verdict).into_iter().rev() {
        let label = (standing == Some(Standing::Open)).then(|| "violation".to_owned());
        diagram.arrows.push(Arrow { from, to, label, dashed: standing.is_some() });
    }
    diagram
}

pub fn diagram_values(architecture: &Architecture<'_>) -> DiagramValues {
    let diagram = ring_diagram(architecture.config, architecture.graph, architecture.verdict);
    let has_exceptions = diagram.arrows.iter().any(|arrow| arrow.dashed && arrow.label.is_none());
    DiagramValues { mermaid: if diagram.boxes.is_empty() { String::new() } else { diagram.mermaid() }, has_exceptions }
}

pub fn table_values(architecture: &Architecture<'_>, page: &str) -> TableValues {
    let config = architecture.config;
    let dependencies = ring_dependencies(architecture.graph, architecture.verdict);
    let indexes = 0..config.rings.len();
    let row = |(index, ring): (usize, &Ring)| {
        let others = indexes.clone().filter(|&other| other != index);
        let (allowed, denied): (Vec<usize>, Vec<usize>) = others.partition(|&other| config.allows(index, other));
        let path = |pattern: &str, is_glob: bool| {
            if is_glob { cell_code(pattern) } else { architecture.path_link(page, pattern) }
        };
        let never = ring.never_holds.as_ref().map(|text| sentence(&format!("Never {}", continuing(text))));
        let outside = match &ring.external {
            None => vec!["any library".to_owned()],
            Some(listed) => listed.iter().map(|name| describe_external(name, Quote::TableCell)).collect(),
        };
        // The map says where the others are.
        let shown = if ring.paths.len() > SHOWN_PATHS + 1 { SHOWN_PATHS } else { ring.paths.len() };
        let more = if shown < ring.paths.len() { " and more".to_owned() } else { String::new() };
        Row {
            name: escape(&ring.name),
            paths: ring
                .paths
                .iter()
                .take(shown)
                .map(|pattern| path(pattern.as_str(), pattern.is_glob()))
                .collect::<Vec<_>>()
                .join(", ")
                + &more,
            holds: joined([
                ring.holds.as_deref().map(sentence),
                never,
                architecture.citation(page, Owner::Ring(index)),
            ]),
            may_import: listed(names(config, &allowed).chain(outside), "nothing"),
            must_not_import: match ring.external {
                Some(_) => "anything else".to_owned(),
                None => listed(names(config, &denied), "—"),
            },
            imports_today: imports_today(config, dependencies.iter().filter(|dependency| dependency.from == index)),
        }
    };
    let is_concentric = indexes.clone().all(|from| indexes.clone().all(|to| config.allows(from, to) == (to <= from)));
    TableValues { rings: config.rings.iter().enumerate().map(row).collect(), is_concentric }
}

fn ring_dependencies(graph: &Graph, verdict: &Verdict) -> Vec<Dependency> {
    let violations = verdict.violations.iter().take_while(|violation| matches!(violation.owner, Owner::Ring(_)));
    dependencies(graph, |node| verdict.membership.ring(node), violations)
}

fn imports_today<'a>(config: &Config, dependencies: impl Iterator<Item = &'a Dependency>) -> String {
    let mut groups = [("", Vec::new()), (" (known exception)", Vec::new()), (" (violation)", Vec::new())];
    for dependency in dependencies {
        let group = dependency.standing.map_or(0, |standing| if standing == Standing::Open { 2 } else { 1 });
        groups[group].1.push(escape(&config.rings[dependency.to].name) + groups[group].0);
    }
    let groups: Vec<String> =
        groups.iter().filter(|(_, names)| !names.is_empty()).map(|(_, names)| names.join(", ")).collect();
    if groups.is_empty() { "no other ring".to_owned() } else { groups.join("; ") }
}

fn names<'a>(config: &'a Config, rings: &'a [usize]) -> impl Iterator<Item = String> + 'a {
    rings.iter().map(|&ring| escape(&config.rings[ring].name))
}

fn listed(items: impl Iterator<Item = String>, when_empty: &str) -> String {
    Some(items.collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty()).unwrap_or_else(|| when_empty.to_owned())
}

/// `Business rules.` as the rest of a sentence. `I/O` and `SQL` keep their capitals.
fn continuing(text: &str) -> String {
    let text = text.trim();
    let (word, rest) = text.split_at(text.find(' ').unwrap_or(text.len()));
    let is_plain_word = word.chars().skip(1).all(|character| character.is_lowercase() || ",.-".contains(character));
    if is_plain_word { word.to_lowercase() + rest } else { text.to_owned() }
}
