//! The page of the records that link to each other, cut into diagrams that can be read.

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde_json::json;

use crate::adr::Log;
use crate::model::words;
use crate::render::decisions;
use crate::render::diagram::{Arrow, Diagram};
use crate::render::site::addresses::Subject;
use crate::render::site::figure::Figure;
use crate::render::site::{Context, marks};

const MOST_ARROWS: usize = 14;

pub fn has_links(log: &Log) -> bool {
    !decisions::diagram(log).arrows.is_empty()
}

pub fn page(context: &Context<'_>, here: &str) -> Result<String> {
    let log = context.library.architecture.log;
    let whole = decisions::diagram(log);
    let (groups, linked) = connected_groups(&whole);
    let mut parts: Vec<Vec<&Arrow>> = Vec::new();
    for piece in groups.iter().flat_map(|group| group.chunks(MOST_ARROWS)) {
        match parts.last_mut().filter(|part| part.len() + piece.len() <= MOST_ARROWS) {
            Some(part) => part.extend(piece),
            None => parts.push(piece.to_vec()),
        }
    }
    let draw = |part: &Vec<&Arrow>| {
        let (mut figure, mut boxes) = (Figure::sideways(), FxHashMap::default());
        for arrow in part {
            let [from, to] = [arrow.from, arrow.to].map(|record| {
                *boxes.entry(record).or_insert_with(|| {
                    let href = context.record(record).map(|document| context.href(here, Subject::Document(document)));
                    let tone = marks::status_tone(log.standing(&log.records[record]));
                    figure.add(&whole.boxes[record].label, href, Some(tone))
                })
            });
            figure.diagram.arrows.push(Arrow { from, to, label: arrow.label.clone(), dashed: arrow.dashed });
        }
        figure.draw(context, here)
    };
    let values = json!({
        "figures": parts.iter().map(draw).collect::<Vec<_>>(),
        "linked": linked,
        "records": words::count(log.records.len(), "record"),
        "is_cut": groups.iter().any(|group| group.len() > MOST_ARROWS),
    });
    context.fill("decision-graph.md", &values)
}

/// The arrows of each group of linked boxes, nearest to its first box first, and how many boxes have any.
fn connected_groups(diagram: &Diagram) -> (Vec<Vec<&Arrow>>, usize) {
    let mut touching = vec![Vec::new(); diagram.boxes.len()];
    for (index, arrow) in diagram.arrows.iter().enumerate() {
        touching[arrow.from].push(index);
        touching[arrow.to].push(index);
    }
    let linked = touching.iter().filter(|arrows| !arrows.is_empty()).count();
    let mut is_taken = vec![false; diagram.arrows.len()];
    let mut groups = Vec::new();
    for first in 0..touching.len() {
        let (mut group, mut queue) = (Vec::new(), std::collections::VecDeque::from([first]));
        while let Some(next) = queue.pop_front() {
            for index in std::mem::take(&mut touching[next]) {
                if !std::mem::replace(&mut is_taken[index], true) {
                    group.push(&diagram.arrows[index]);
                    queue.extend([diagram.arrows[index].from, diagram.arrows[index].to]);
                }
            }
        }
        groups.push(group);
    }
    (groups, linked)
}
