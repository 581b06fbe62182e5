//! SARIF 2.1.0, for code scanning.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::model::finding::Finding;
use crate::model::{markdown, path};
use crate::render::report::{Report, full_text};

/// `prefix` is the way from the top of the repository to the project.
pub fn document(report: &Report, prefix: &str) -> Value {
    let mut rules: IndexMap<String, Value> = IndexMap::new();
    let mut repeats: FxHashMap<u64, usize> = FxHashMap::default();
    let result = |finding: &Finding| {
        let id = finding.rule.as_ref().map_or(finding.code.to_owned(), |rule| format!("{}/{rule}", finding.code));
        let title =
            finding.code.replace('-', " ") + &finding.rule.as_ref().map(|rule| format!(": {rule}")).unwrap_or_default();
        // GitHub requires all three texts.
        let (title, help) =
            (json!({ "text": plain(&title) }), json!({ "text": plain(finding.help.as_deref().unwrap_or(&title)) }));
        let index = rules.entry(id.clone()).index();
        rules
            .entry(id.clone())
            .or_insert_with(|| json!({ "id": id, "shortDescription": title, "fullDescription": title, "help": help }));
        let print = fingerprint(finding);
        let repeat = repeats.entry(print).and_modify(|times| *times += 1).or_insert(1);
        let uri = markdown::encode_path(&path::child(prefix, path::shown(&finding.path))).replace('^', "%5E");
        json!({
            "ruleId": id,
            "ruleIndex": index,
            "level": finding.severity,
            "message": { "text": plain(&full_text(finding)) },
            "locations": [{ "physicalLocation": {
                "artifactLocation": { "uri": uri, "uriBaseId": "%SRCROOT%" },
                "region": { "startLine": finding.line.max(1) },
            } }],
            // The only key that GitHub reads.
            "partialFingerprints": { "primaryLocationLineHash": format!("{print:016x}:{repeat}") },
        })
    };
    let results: Vec<Value> = report.findings.iter().map(result).collect();
    let driver = json!({ "name": "archdoc", "version": env!("CARGO_PKG_VERSION"), "rules": rules.into_values().collect::<Vec<_>>() });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{ "tool": { "driver": driver }, "results": results }],
    })
}

/// FNV-1a, which no release or platform will compute differently, over what names a finding apart from its line.
fn fingerprint(finding: &Finding) -> u64 {
    let what =
        finding.target.as_deref().or(finding.entries.first().map(|entry| entry.target.as_str())).unwrap_or_default();
    let identity = [finding.code, finding.rule.as_deref().unwrap_or_default(), &finding.path, what].join("\0");
    identity.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

/// In a SARIF message, braces mark placeholders and `[text](target)` is a link.
fn plain(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}").replace("](", "] (")
}
