//! `archdoc init`: from an unknown repository to a green gate.

mod draft;
mod identity;
mod overlay;
mod places;
mod settings;
mod summary;

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::commands::Outcome;
use crate::config::FILE_NAME;
use crate::host::console;
use crate::host::root::Root;
use crate::proposal::Preset;

/// Propose rings from the code, and write the config, pages, first ADR, book and baseline
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  archdoc init && archdoc check\n  archdoc init --preset hexagonal")]
pub struct Arguments {
    /// Lay out this style, for a project that is new or empty
    #[arg(long, value_name = "STYLE", value_parser = preset_parser())]
    preset: Option<Preset>,
}

pub fn run(root: &Root, arguments: &Arguments) -> Result<Outcome> {
    let _lock = root.lock()?;
    let has = |root: &Root, file: &str| root.directory().join(file).symlink_metadata().is_ok();
    if has(root, FILE_NAME) {
        if arguments.preset.is_some() {
            bail!("there is an {FILE_NAME} already, and it is not overwritten; move it away to start from a preset");
        }
        console::hint(&format!(
            "There is an {FILE_NAME} already, so nothing was written. `archdoc generate` updates the pages."
        ));
        return Ok(Outcome::Clean);
    }
    let around = root.find()?;
    if has(&around, FILE_NAME) {
        let config = around.directory().join(FILE_NAME);
        console::hint(&format!("{} covers this folder too. This sets up a project of its own.", config.display()));
    }

    let mut draft = draft::draft(root, arguments.preset).context("nothing was written")?;
    // The config comes last, so that a run that is cut short can be repeated.
    draft.changes.sort_by_key(|change| change.path.as_str() == FILE_NAME);
    let is_new: Vec<bool> = draft.changes.iter().map(|change| !has(root, &change.path)).collect();
    root.apply(&draft.changes)?;
    console::print(&summary::describe(&draft, &is_new, &root.prefix_in_repository()))?;
    Ok(Outcome::Clean)
}

fn preset_parser() -> impl TypedValueParser<Value = Preset> {
    PossibleValuesParser::new(Preset::ALL.map(Preset::name))
        .try_map(|name| Preset::ALL.into_iter().find(|preset| preset.name() == name).ok_or("no such preset"))
}
