//! The config's exceptions. Each of their selectors must excuse something, so that a list can only shrink.

use std::sync::atomic::{AtomicBool, Ordering};

use fixedbitset::FixedBitSet;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::config::{Exception, Selectors};
use crate::model::finding::Finding;
use crate::model::graph::NodeId;
use crate::rules::{Owner, Selection, Standing, Subject, Violation};

pub struct Exceptions<'a> {
    selection: &'a Selection<'a>,
    all: Vec<Applied>,
    by_owner: FxHashMap<&'a str, Vec<usize>>,
}

struct Applied {
    from: Vec<Side>,
    to: Option<Vec<Side>>,
}

/// One selector of an exception.
struct Side {
    nodes: FixedBitSet,
    is_used: AtomicBool,
}

impl<'a> Exceptions<'a> {
    pub fn new(selection: &'a Selection<'a>) -> Self {
        let exceptions = &selection.config.exceptions;
        let sides = |selectors: &Selectors| -> Vec<Side> {
            selectors.iter().map(|selector| Side { nodes: selection.nodes(selector), is_used: false.into() }).collect()
        };
        let apply =
            |exception: &Exception| Applied { from: sides(&exception.from), to: exception.to.as_ref().map(sides) };
        let mut by_owner: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
        for (index, exception) in exceptions.iter().enumerate() {
            by_owner.entry(&exception.rule).or_default().push(index);
        }
        Self { selection, all: exceptions.par_iter().map(apply).collect(), by_owner }
    }

    /// The exceptions to `owner` whose `from` covers `node`.
    pub fn covering(&self, owner: Owner, node: NodeId) -> impl Iterator<Item = usize> {
        let covers = move |&index: &usize| self.all[index].from.iter().any(|side| side.nodes.contains(node));
        self.of(owner).filter(covers)
    }

    /// Whether the exception lets its files import `node`.
    pub fn permits(&self, exception: usize, node: NodeId) -> bool {
        self.all[exception].to.as_ref().is_none_or(|sides| sides.iter().any(|side| side.nodes.contains(node)))
    }

    /// The nodes of each selector in the exception's `to`. Without `to`, one `None`, which stands for all.
    pub fn permissions(&self, exception: usize) -> Vec<Option<&FixedBitSet>> {
        self.all[exception].to.as_ref().map_or(vec![None], |sides| sides.iter().map(|side| Some(&side.nodes)).collect())
    }

    /// `violation` with its standing under the exceptions. A `to` can only excuse an import.
    pub fn apply(&self, mut violation: Violation) -> Violation {
        let config = self.selection.config;
        for index in self.of(violation.owner) {
            let Applied { from, to } = &self.all[index];
            let covers = |position: &usize| match violation.import {
                Some((importer, _)) => from[*position].nodes.contains(importer),
                None => config.selects(&config.exceptions[index].from[*position], &violation.file),
            };
            let permitted = violation.import.map_or(to.is_none(), |(_, imported)| self.permits(index, imported));
            if !permitted || !(0..from.len()).any(|position| covers(&position)) {
                continue;
            }
            let targets =
                to.iter().flatten().filter(|side| violation.import.is_some_and(|(_, node)| side.nodes.contains(node)));
            for side in (0..from.len()).filter(covers).map(|position| &from[position]).chain(targets) {
                side.is_used.store(true, Ordering::Relaxed);
            }
            violation.standing = violation.standing.min(Standing::Excepted(index));
        }
        violation
    }

    /// Those that have ended, and those that excuse nothing. Call it once all violations are applied.
    pub fn faults(&self, subject: &Subject<'_>) -> Vec<Finding> {
        let config = subject.config;
        let mut faults = Vec::new();
        for (index, (exception, applied)) in config.exceptions.iter().zip(&self.all).enumerate() {
            let name = &exception.rule;
            let fault = |part: &str, code, message: String| {
                config.finding_at(&format!("exceptions/{index}{part}"), code, message).with_rule(name)
            };
            let is_idle = |side: &Side| !side.is_used.load(Ordering::Relaxed);
            if let Some(until) = exception.until.as_ref().filter(|until| until.0.0 < subject.today) {
                let fault = fault("/until", "expired-exception", format!("an exception to `{name}` ended on {until}"));
                let help = "fix what it excuses and remove it, or agree on a later day";
                faults.push(fault.with_note(format!("its reason: {}", exception.reason)).with_help(help));
            }
            // What an unread file imports is not known, so nor is what has been fixed.
            if !subject.graph.unreadable.is_empty() {
                continue;
            }
            if applied.from.iter().all(is_idle) {
                faults.push(
                    fault("", "unused-exception", format!("an exception to `{name}` excuses nothing"))
                        .with_help("remove it"),
                );
                continue;
            }
            let lists = [
                ("from", Some((&exception.from, &applied.from))),
                ("to", exception.to.as_ref().zip(applied.to.as_ref())),
            ];
            for (part, (selectors, sides)) in lists.into_iter().filter_map(|(part, list)| Some((part, list?))) {
                for position in (0..sides.len()).filter(|&position| is_idle(&sides[position])) {
                    let message = format!("`{}` in an exception to `{name}` excuses nothing", selectors[position]);
                    faults.push(
                        fault(&format!("/{part}/{position}"), "unused-exception", message)
                            .with_help("remove it from the list"),
                    );
                }
            }
        }
        faults
    }

    fn of(&self, owner: Owner) -> impl Iterator<Item = usize> {
        self.by_owner.get(owner.name(self.selection.config)).into_iter().flatten().copied()
    }
}
