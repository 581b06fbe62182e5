//! The index of the decision log.

use anyhow::Result;

use crate::adr::Log;
use crate::config::Config;
use crate::render::templates::Templates;

/// The body of the `decisions` region on `page`.
pub fn region(_log: &Log, _config: &Config, _page: &str, templates: &Templates) -> Result<String> {
    templates.render("decisions.md", &serde_json::json!({}))
}
