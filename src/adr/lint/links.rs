//! Links that lead nowhere, and references to records that do not exist.

use unicode_normalization::UnicodeNormalization;

use crate::adr::lint::fault;
use crate::adr::name::Name;
use crate::adr::relations::Reference;
use crate::adr::{Log, Record, RelationKind, destination};
use crate::model::finding::Finding;
use crate::model::path::is_markdown;
use crate::model::tree::Tree;
use crate::model::{markdown, path};

const CODE: &str = "adr-broken-link";

pub fn check(log: &Log, tree: &Tree, record: &Record) -> Vec<Finding> {
    let mut findings = Vec::new();
    for link in &record.links {
        let written = &link.destination;
        let Some(target) =
            destination::resolve(&record.file, written).filter(|target| is_broken(tree, record, written, target))
        else {
            continue;
        };
        let message = format!("the link to `{written}` leads nowhere");
        let mut finding = fault(CODE, record, link.range.start, message, written)
            .with_span(link.range.clone())
            .with_target(target.as_str());
        finding.help =
            meant(log, &target).map(|other| format!("did you mean `{}`?", markdown::href(&record.file, &other.file)));
        findings.push(finding);
    }
    for relation in record.relations.iter().filter(|relation| relation.kind != RelationKind::Other) {
        if let Reference::Number(number) = relation.reference
            && !log.names().any(|name| relation.target.is_some() || name.number() == Some(number))
        {
            let message = format!("`{}` names ADR {number}, which does not exist", relation.label);
            findings.push(fault(CODE, record, relation.offset, message, &format!("ADR {number}")));
        }
    }
    findings
}

fn is_broken(tree: &Tree, record: &Record, written: &str, target: &str) -> bool {
    let exists = |target: &str| destination::candidates(target).any(|file| tree.exists(&file));
    let spellings: [String; 2] = [target.nfc().collect(), target.nfd().collect()];
    // Site generators have addresses of their own: from the site's root, or from a folder for each page.
    let is_page = path::extension(target).eq_ignore_ascii_case("md");
    let is_site_address = match written.starts_with('/') {
        true => !is_page || path::ancestors(&record.file).any(|root| exists(&path::child(root, target))),
        false => {
            let as_folder = format!("{}/index", record.file.trim_end_matches(".md"));
            !is_page && destination::resolve(&as_folder, written).is_some_and(|target| exists(&target))
        }
    };
    // `../../issues/7` reaches the forge's own pages.
    let is_forge_address =
        written.starts_with("../") && target.split('/').any(|part| ["issues", "pull", "wiki", "-"].contains(&part));
    let is_computed =
        written.contains(['{', '$']) || written.split('/').next().is_some_and(|first| first.contains('@'));
    !(spellings.iter().any(|target| exists(target))
        || is_site_address
        || is_forge_address
        || is_computed
        || tree.is_foreign(target)
        || tree.is_ignored(target, false))
}

/// The record with the number that the missing file's name has.
fn meant<'a>(log: &'a Log, target: &str) -> Option<&'a Record> {
    let name = Name::of_file(target, true);
    let mut numbered = log.numbered(name.number().filter(|_| name.is_marked() && is_markdown(target))?);
    numbered.next().filter(|_| numbered.next().is_none())
}
