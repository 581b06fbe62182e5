//! The generated regions of pages. `generate`, `check`, `site` and `wiki` share this one rendering.
//!
//! Invariant: a region holds no count, line number, date of generation or version, so it changes only with the architecture.

mod compare;
mod map;
mod rings;
mod rules;
mod update;

use anyhow::Result;

pub use rings::ring_diagram;
pub use update::{Fault, Updated, update};

use crate::adr::Log;
use crate::config::{Config, RegionKind};
use crate::model::graph::Graph;
use crate::model::markdown;
use crate::model::tree::Tree;
use crate::render::decisions;
use crate::render::templates::Templates;
use crate::rules::{Owner, Verdict};

/// All that regions are made from.
pub struct Architecture<'a> {
    pub tree: &'a Tree,
    pub config: &'a Config,
    pub graph: &'a Graph,
    pub verdict: &'a Verdict,
    pub log: &'a Log,
    pub templates: &'a Templates,
}

impl Architecture<'_> {
    /// The body of a region on `page`, which holds `current` now.
    pub fn region(&self, kind: RegionKind, page: &str, current: &str) -> Result<String> {
        let template = format!("{}.md", kind.name());
        match kind {
            RegionKind::Diagram => self.templates.render(&template, &rings::diagram_values(self)),
            RegionKind::Rings => self.templates.render(&template, &rings::table_values(self, page)),
            RegionKind::Map => self.templates.render(&template, &map::values(self, page, current)),
            RegionKind::Rules => self.templates.render(&template, &rules::values(self, page)),
            RegionKind::Decisions => decisions::region(self.log, self.config, page, self.templates),
        }
    }

    /// `path` as code in a table cell, and as a link where there is something to link to.
    fn path_link(&self, page: &str, path: &str) -> String {
        let code = markdown::cell_code(crate::model::path::shown(path));
        if self.tree.exists(path) { format!("[{code}]({})", markdown::href(page, path)) } else { code }
    }

    /// `(ADR 2)`, with links, or nothing.
    fn citation(&self, page: &str, owner: Owner) -> Option<String> {
        let link = |name| match self.log.find(name) {
            Ok(record) => format!("[{}]({})", markdown::escape(&record.label()), markdown::href(page, &record.file)),
            Err(_) => markdown::escape(&name.to_string()),
        };
        let links: Vec<String> = owner.decisions(self.config).iter().map(|name| link(&name.0)).collect();
        (!links.is_empty()).then(|| format!("({})", links.join(", ")))
    }
}

/// What a page that does not exist yet starts with.
pub fn opening(config: &Config, templates: &Templates, regions: &[RegionKind]) -> Result<String> {
    let title = config.title.as_deref().map(markdown::escape);
    let values = serde_json::json!({ "title": title, "is_decision_index": regions == [RegionKind::Decisions] });
    templates.render("page.md", &values)
}

/// People's text as a sentence in a table cell.
pub fn sentence(text: &str) -> String {
    let text = markdown::escape_around_code(text);
    if text.ends_with(['.', '!', '?', '。', '…']) || text.is_empty() { text } else { text + "." }
}

/// The parts that are there, with spaces between them.
fn joined(parts: impl IntoIterator<Item = Option<String>>) -> String {
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
