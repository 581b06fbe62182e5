//! The facts about rings and packages that several pages show, worked out once.

use std::collections::BTreeSet;

use rayon::prelude::*;

use crate::model::markdown::cell_code;
use crate::model::path;
use crate::model::selector::Selector;
use crate::overview::{self, Dependency, Holds, Package, Packages, dependencies};
use crate::render::pages::{Architecture, sentence};
use crate::rules::{Owner, Selection};

pub struct Code {
    pub packages: Packages,
    /// What each package holds, as Markdown.
    pub holds: Vec<String>,
    pub between_packages: Dependencies,
    pub between_rings: Dependencies,
    /// For each rule, the packages that it is about.
    pub ruled: Vec<BTreeSet<usize>>,
    /// For each record, the packages that it says it governs, unless it no longer holds.
    pub governed: Vec<BTreeSet<usize>>,
}

/// The dependencies between numbered groups of files, from both ends.
pub struct Dependencies {
    pub imports: Vec<Vec<Dependency>>,
    pub importers: Vec<Vec<Dependency>>,
}

impl Code {
    pub fn new(architecture: &Architecture<'_>) -> Self {
        let Architecture { tree, config, graph, verdict, log, .. } = architecture;
        let packages = Packages::new(tree, config, graph, &verdict.membership, config.map.depth);
        let holds = |package: &Package| match overview::holds(tree, config, package, None) {
            Holds::Sentence(text) => sentence(&text),
            Holds::Names(names) => names.iter().map(|name| cell_code(name)).collect::<Vec<_>>().join(", "),
        };
        let selection = Selection::new(tree, config, graph, &verdict.membership);
        let selected = |selectors: &mut dyn Iterator<Item = &Selector>| {
            let nodes = selectors.flat_map(|selector| selection.nodes(selector).into_ones());
            nodes.filter_map(|node| packages.of(node)).collect::<BTreeSet<usize>>()
        };
        let ruled = config.rules.iter().map(|rule| match rule.scope.as_ref().or(rule.independent.as_ref()) {
            Some(scope) => selected(&mut scope.iter().map(|selector| &selector.0)),
            None if rule.is_about_paths() => BTreeSet::new(),
            None => (0..packages.all.len()).collect(),
        });
        let of_rings = verdict.violations.iter().filter(|violation| matches!(violation.owner, Owner::Ring(_)));
        let between_rings = dependencies(graph, |node| verdict.membership.ring(node), of_rings);
        let between_packages = dependencies(graph, |node| packages.of(node), verdict.violations.iter());
        Self {
            holds: packages.all.par_iter().map(holds).collect(),
            between_packages: Dependencies::new(packages.all.len(), between_packages),
            between_rings: Dependencies::new(config.rings.len(), between_rings),
            ruled: ruled.collect(),
            governed: log
                .records
                .iter()
                .map(|record| selected(&mut record.governs.iter().filter(|_| !log.standing(record).is_dead())))
                .collect(),
            packages,
        }
    }

    pub fn name(&self, package: usize) -> &str {
        path::shown(&self.packages.all[package].path)
    }

    pub fn packages_in(&self, ring: usize) -> Vec<usize> {
        (0..self.packages.all.len()).filter(|&package| self.packages.all[package].rings.contains(&ring)).collect()
    }
}

impl Dependencies {
    pub fn new(groups: usize, all: Vec<Dependency>) -> Self {
        let mut sorted = Self { imports: vec![Vec::new(); groups], importers: vec![Vec::new(); groups] };
        for dependency in all {
            sorted.imports[dependency.from].push(dependency);
            sorted.importers[dependency.to].push(dependency);
        }
        sorted
    }
}
