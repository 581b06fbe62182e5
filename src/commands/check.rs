//! `archdoc check`: the gate. It writes nothing.

use anyhow::Result;
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::commands::examination::examine;
use crate::commands::{Outcome, Project};
use crate::host::console;
use crate::host::root::Root;
use crate::model::finding::Section;
use crate::render::report::{github, human, sarif};

/// Fail if the code breaks a rule or the docs are out of date
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  archdoc check\n  archdoc check --only rules --format github")]
pub struct Arguments {
    /// Check only these, separated by commas
    #[arg(long, value_name = "SECTIONS", value_delimiter = ',', value_parser = section_parser())]
    only: Vec<Section>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Show every finding, however many there are
    #[arg(long)]
    all: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Human,
    Json,
    Github,
    Sarif,
}

pub fn run(start: &Root, arguments: &Arguments) -> Result<Outcome> {
    let is_asked = |section: &Section| arguments.only.is_empty() || arguments.only.contains(section);
    let sections: Vec<Section> = Section::ALL.into_iter().filter(is_asked).collect();
    let needs_config = sections.contains(&Section::Rules) || sections.contains(&Section::Pages);
    let project = if needs_config { Project::open_configured(start.find()?)? } else { Project::open(start.find()?)? };
    let examination = examine(&project, &project.baseline()?, &sections)?;
    let report = &examination.report;
    match arguments.format {
        Format::Human => console::print(&human::print(report, &project.tree, arguments.all))?,
        Format::Json => console::print_json(report)?,
        Format::Github => console::print(&github::print(report, &project.root.prefix_in_repository()))?,
        Format::Sarif => console::print_json(&sarif::document(report, &project.root.prefix_in_repository()))?,
    }
    let outcome = if report.errors() == 0 { Outcome::Clean } else { Outcome::Findings };
    // The process is about to end, and freeing a large graph piece by piece takes a while.
    std::mem::forget((examination, project));
    Ok(outcome)
}

fn section_parser() -> impl TypedValueParser<Value = Section> {
    PossibleValuesParser::new(Section::ALL.map(Section::name))
        .try_map(|name| Section::named(&name).ok_or("no such section"))
}
