//! The pages of rings and packages. Every value that goes to a template is Markdown that is ready for a table cell.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use serde_json::{Value, json};

use crate::config::Config;
use crate::model::graph::{Node, Source};
use crate::model::import::Origin;
use crate::model::markdown::{cell_code, escape};
use crate::model::{path, words};
use crate::overview::Dependency;
use crate::render::pages::{Architecture, sentence};
use crate::render::site::addresses::Subject;
use crate::render::site::{Context, marks, neighbours};
use crate::rules::{Owner, Quote, ring_sentence, rule_sentence};

pub fn rings(context: &Context<'_>, here: &str) -> Result<String> {
    let Architecture { config, verdict, .. } = context.library.architecture;
    let row = |index: usize| {
        json!({
            "link": context.ring_link(here, index),
            "holds": config.rings[index].holds.as_deref().map(sentence).unwrap_or_default(),
            "packages": context.code.packages_in(index).len(),
            "state": marks::state_badge(verdict.state(config, Owner::Ring(index))),
        })
    };
    let rings: Vec<Value> = (0..config.rings.len()).map(row).collect();
    context.fill("rings.md", &json!({ "figure": neighbours::rings(context, here), "rings": rings }))
}

pub fn ring(context: &Context<'_>, index: usize, here: &str) -> Result<String> {
    let Architecture { config, graph, verdict, .. } = context.library.architecture;
    let (ring, packages) = (&config.rings[index], context.code.packages_in(index));
    let sources: Vec<&Source> =
        graph.production().filter(|source| verdict.membership.ring(source.node()) == Some(index)).collect();
    let paths =
        ring.paths.iter().map(|pattern| context.source_link(path::shown(pattern.as_str()), pattern.as_str(), None));
    let row = |other: usize, dependency: &Dependency| dependency_row(context.ring_link(here, other), "", dependency);
    let between = &context.code.between_rings;
    let values = json!({
        "name": escape(&ring.name),
        "holds": ring.holds.as_deref().map(sentence),
        "never_holds": ring.never_holds.as_deref().map(sentence),
        "paths": paths.collect::<Vec<_>>(),
        "size": format!("{}, {}", words::count(packages.len(), "package"), words::count(sources.len(), "file")),
        "drawn": neighbours::among(context, here, &packages),
        "packages": packages.iter().map(|&package| package_row(context, here, package)).collect::<Vec<_>>(),
        "imports": between.imports[index].iter().map(|import| row(import.to, import)).collect::<Vec<_>>(),
        "importers": between.importers[index].iter().map(|import| row(import.from, import)).collect::<Vec<_>>(),
        "outside": outside(context, &sources),
        "governance": governance(context, here, &[index], &packages),
    });
    Ok(context.fill("ring.md", &values)? + &context.fill("relations.md", &values)?)
}

pub fn packages(context: &Context<'_>, here: &str) -> Result<String> {
    let all: Vec<usize> = (0..context.code.packages.all.len()).collect();
    let files = context.code.packages.all.iter().map(|package| package.files.len()).sum();
    let values = json!({
        "size": format!("{} in {}", words::count(files, "file"), words::count(all.len(), "package")),
        "has_rings": context.addresses.has(Subject::Rings),
        "drawn": neighbours::among(context, here, &all),
        "packages": all.iter().map(|&package| package_row(context, here, package)).collect::<Vec<_>>(),
    });
    context.fill("packages.md", &values)
}

pub fn package(context: &Context<'_>, index: usize, here: &str) -> Result<String> {
    let (graph, package) = (context.library.architecture.graph, &context.code.packages.all[index]);
    let sources: Vec<&Source> = package.files.iter().filter_map(|file| graph.source(file.0 as usize)).collect();
    let row = |other: usize, dependency: &Dependency| {
        dependency_row(context.package_link(here, other), &ring_links(context, here, other), dependency)
    };
    let file = |source: &&Source| {
        let name = path::below(&source.path, &package.path).filter(|name| !name.is_empty());
        context.source_link(name.unwrap_or(path::file_name(&source.path)), &source.path, None)
    };
    let between = &context.code.between_packages;
    let values = json!({
        "name": escape(if package.path.is_empty() { "The root folder" } else { &package.path }),
        "holds": context.code.holds[index],
        "rings": ring_links(context, here, index),
        "size": words::count(sources.len(), "file"),
        "source": context.library.source_url(&package.path),
        "drawn": neighbours::around(context, here, index),
        "imports": between.imports[index].iter().map(|import| row(import.to, import)).collect::<Vec<_>>(),
        "importers": between.importers[index].iter().map(|import| row(import.from, import)).collect::<Vec<_>>(),
        "outside": outside(context, &sources),
        "governance": governance(context, here, &package.rings, &[index]),
        "files": sources.iter().map(file).collect::<Vec<_>>(),
    });
    Ok(context.fill("package.md", &values)? + &context.fill("relations.md", &values)?)
}

/// A record's title as a link, and its badge.
fn record_link(context: &Context<'_>, here: &str, record: usize) -> Option<String> {
    let (log, document) = (context.library.architecture.log, context.record(record)?);
    let (title, href) =
        (escape(&context.library.documents[document].title), context.href(here, Subject::Document(document)));
    Some(format!("[{title}]({href}) {}", marks::record_badge(log, &log.records[record])))
}

/// The records that a ring or rule cites, by their index in the log.
pub fn cited(architecture: &Architecture<'_>, owner: Owner) -> Vec<usize> {
    let Architecture { config, log, .. } = architecture;
    owner.decisions(config).iter().filter_map(|name| log.position(&log.find(name).ok()?.file)).collect()
}

/// What a ring or rule demands, and why.
pub fn says(config: &Config, owner: Owner) -> String {
    match owner {
        Owner::Ring(ring) => ring_sentence(config, ring, Quote::TableCell),
        Owner::Rule(rule) => {
            let because = config.rules[rule].because.as_deref().map(sentence).unwrap_or_default();
            format!("{} {because}", rule_sentence(config, &config.rules[rule], Quote::TableCell))
        }
    }
}

fn ring_links(context: &Context<'_>, here: &str, package: usize) -> String {
    let rings = &context.code.packages.all[package].rings;
    rings.iter().map(|&ring| context.ring_link(here, ring)).collect::<Vec<_>>().join(", ")
}

fn package_row(context: &Context<'_>, here: &str, package: usize) -> Value {
    json!({
        "link": context.package_link(here, package),
        "rings": ring_links(context, here, package),
        "holds": context.code.holds[package],
        "files": context.code.packages.all[package].files.len(),
        "imports": context.code.between_packages.imports[package].len(),
        "importers": context.code.between_packages.importers[package].len(),
    })
}

fn dependency_row(link: String, rings: &str, dependency: &Dependency) -> Value {
    json!({ "link": link, "rings": rings, "count": dependency.imports, "badge": marks::standing_badge(dependency.standing) })
}

/// The libraries that `sources` import, and the modules of the standard library, each with how many files do.
fn outside(context: &Context<'_>, sources: &[&Source]) -> Value {
    let nodes = &context.library.architecture.graph.nodes;
    let mut importers: BTreeMap<(bool, &str), usize> = BTreeMap::new();
    for source in sources {
        let modules = source.imports(false).filter_map(|edge| match &nodes[edge.to()] {
            Node::External(external) => Some((external.origin == Origin::ThirdParty, external.module())),
            _ => None,
        });
        modules.collect::<BTreeSet<_>>().into_iter().for_each(|module| *importers.entry(module).or_default() += 1);
    }
    let listed = |wanted: bool| -> Vec<Value> {
        let modules = importers.iter().filter(|((is_library, _), _)| *is_library == wanted);
        modules.map(|((_, name), files)| json!({ "name": cell_code(name), "files": files })).collect()
    };
    json!({ "libraries": listed(true), "standard": listed(false) })
}

/// The rules and the records that bear on these rings and packages.
fn governance(context: &Context<'_>, here: &str, rings: &[usize], packages: &[usize]) -> Value {
    let architecture @ Architecture { config, verdict, .. } = context.library.architecture;
    let touching = |sets: &[BTreeSet<usize>]| -> Vec<usize> {
        (0..sets.len()).filter(|&index| packages.iter().any(|package| sets[index].contains(package))).collect()
    };
    let rules = touching(&context.code.ruled).into_iter().map(Owner::Rule);
    let owners: Vec<Owner> = rings.iter().copied().map(Owner::Ring).chain(rules).collect();
    let row = |&owner: &Owner| {
        let name =
            if let Owner::Ring(ring) = owner { context.ring_link(here, ring) } else { escape(owner.name(config)) };
        json!({ "name": name, "says": says(config, owner), "state": marks::state_badge(verdict.state(config, owner)) })
    };
    let records = owners.iter().flat_map(|&owner| cited(architecture, owner)).chain(touching(&context.code.governed));
    let records = records.collect::<BTreeSet<_>>().into_iter().filter_map(|record| record_link(context, here, record));
    json!({ "rules": owners.iter().map(row).collect::<Vec<_>>(), "decisions": records.collect::<Vec<_>>() })
}
