//! What goes into the new `archdoc.yaml`, and its text.

use anyhow::Result;
use serde_json::{Value, json};

use crate::commands::init::identity::Identity;
use crate::config::{Config, Map, RegionKind};
use crate::model::path::RepoPath;
use crate::proposal::{Preset, ProposedRing, literal};
use crate::render::templates::render_text;

const TEMPLATE: &str = include_str!("../../../templates/init/archdoc.yaml");
/// A longer list gets a line for each item.
const WIDEST_LIST: usize = 88;

pub type Page = (RepoPath, Vec<RegionKind>);

pub struct Settings {
    pub identity: Identity,
    pub preset: Option<Preset>,
    /// The files that cannot be read.
    pub exclude: Vec<RepoPath>,
    pub tests: Vec<RepoPath>,
    pub rings: Vec<ProposedRing>,
    pub depth: usize,
    /// Empty where the default will do.
    pub pages: Vec<Page>,
    pub log: Option<&'static str>,
}

impl Settings {
    pub fn new(identity: Identity, preset: Option<Preset>) -> Self {
        let (exclude, tests, rings, pages) = Default::default();
        Self { identity, preset, exclude, tests, rings, depth: Map::default().depth, pages, log: None }
    }

    pub fn config(&self) -> Result<Config> {
        Ok(Config::parse(&self.text()?)?)
    }

    pub fn text(&self) -> Result<String> {
        let paths = |paths: &[RepoPath]| {
            let patterns: Vec<String> = paths.iter().map(|path| literal(path)).collect();
            (!patterns.is_empty()).then(|| list(&patterns, 2))
        };
        let ring = |ring: &ProposedRing| {
            json!({
                "name": scalar(&ring.name),
                "paths": list(&ring.paths, 6),
                "holds": ring.holds.as_deref().map(sentence),
                "never_holds": ring.never_holds.as_deref().map(sentence),
                "may_import": ring.may_import.as_deref().map(|names| list(names, 6)),
                "optional": ring.optional,
            })
        };
        let page = |(page, regions): &Page| {
            let names: Vec<String> = regions.iter().map(|region| region.name().to_owned()).collect();
            json!({ "path": scalar(page), "regions": list(&names, 4) })
        };
        let values = json!({
            "title": scalar(&self.identity.title),
            "repository": self.identity.repository.as_deref().map(address),
            "preset": self.preset.map(Preset::name),
            "exclude": paths(&self.exclude),
            "tests": paths(&self.tests),
            "rings": self.rings.iter().map(ring).collect::<Vec<Value>>(),
            "depth": self.depth,
            "pages": self.pages.iter().map(page).collect::<Vec<Value>>(),
            "log": self.log,
        });
        render_text("init/archdoc.yaml", &TEMPLATE.replace("\r\n", "\n"), &values)
    }
}

/// What follows the colon of a key.
fn list(items: &[String], indent: usize) -> String {
    let items: Vec<String> = items.iter().map(|item| scalar(item)).collect();
    match format!(" [{}]", items.join(", ")) {
        line if line.len() <= WIDEST_LIST => line,
        _ => items.iter().map(|item| format!("\n{:indent$}- {item}", "")).collect(),
    }
}

/// A string that means the same as a key, as a value and inside brackets.
fn scalar(text: &str) -> String {
    quoted_unless(text, "_-./")
}

fn sentence(text: &str) -> String {
    quoted_unless(text, "_-./ ,'")
}

fn address(text: &str) -> String {
    quoted_unless(text, "_-./:")
}

/// `text` as it is if it starts with a letter, holds only letters, digits and `harmless`, and is no keyword.
fn quoted_unless(text: &str, harmless: &str) -> String {
    let is_keyword = ["null", "true", "false", "yes", "no", "on", "off", "y", "n", "nan", "inf", "infinity"]
        .contains(&text.to_ascii_lowercase().as_str());
    let is_plain = text.starts_with(|first: char| first.is_ascii_alphabetic())
        && !text.ends_with([' ', ':'])
        && text.chars().all(|character| character.is_ascii_alphanumeric() || harmless.contains(character));
    if is_plain && !is_keyword {
        return text.to_owned();
    }
    let escaped = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        _ if character.is_alphanumeric() || matches!(character, ' '..='~') || character > '\u{ffff}' => {
            character.into()
        }
        _ => format!("\\u{:04x}", u32::from(character)),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_text_reads_back(text in "null|1e3|0x1F|~|[a-c:#,' \"\\\\\n\u{85}\u{2028}\u{feff}*&\\[{é😀-]{0,8}") {
            let written = format!("a:{}\nb: [{}]", list(std::slice::from_ref(&text), 2), scalar(&text));
            let written = format!("{written}\nc: {}\nd: {}", sentence(&text), address(&text));
            let read: Value = serde_yaml::from_str(&written).unwrap();
            prop_assert_eq!(read, json!({ "a": [text], "b": [text], "c": text, "d": text }));
        }
    }
}
