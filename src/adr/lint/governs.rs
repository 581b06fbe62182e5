//! Accepted decisions about code that is gone.

use rustc_hash::FxHashMap;

use crate::adr::lint::fault;
use crate::adr::{Log, Status};
use crate::config::Config;
use crate::model::finding::Finding;
use crate::model::selector::Selector;
use crate::model::tree::{Tree, range_below};

const CODE: &str = "adr-governs-nothing";

pub fn check(log: &Log, tree: &Tree, config: &Config) -> Vec<Finding> {
    let mut matched: FxHashMap<&str, Result<bool, String>> = FxHashMap::default();
    let mut findings = Vec::new();
    for record in log.records.iter().filter(|record| record.status == Status::Accepted) {
        for (written, offset) in &record.governed {
            let message = match matched
                .entry(written)
                .or_insert_with(|| Ok(matches_something(tree, config, &written.parse()?)))
            {
                Ok(true) => continue,
                Ok(false) => format!("{} governs `{written}`, which matches nothing", record.label()),
                Err(cause) => format!("what {} governs cannot be read: {cause}", record.label()),
            };
            let help = "name the code as it is today, or supersede or deprecate the record";
            findings.push(fault(CODE, record, *offset, message, written).with_target(written).with_help(help));
        }
    }
    findings
}

fn matches_something(tree: &Tree, config: &Config, selector: &Selector) -> bool {
    let Selector::Own { pattern, .. } = selector else {
        return true;
    };
    let paths = tree.paths();
    let mut candidates = match config.ring_selected(selector) {
        Some(ring) if config.rings[ring].optional => return true,
        Some(_) => paths.iter(),
        None if pattern.is_glob() => paths[range_below(paths, pattern.base(), |path| path)].iter(),
        None => {
            return tree.exists(pattern.base())
                || tree.is_foreign(pattern.base())
                || tree.file(&format!("{pattern}.rs")).is_some();
        }
    };
    candidates.any(|file| config.selects(selector, file))
}
