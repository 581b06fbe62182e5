//! `archdoc adr renumber`.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use crate::adr::Drafts;
use crate::adr::write::Move;
use crate::commands::adr::writer::{self, Writer};
use crate::commands::{Outcome, Project, pages};
use crate::config;
use crate::host::console;
use crate::host::root::{Change, Root};
use crate::model::language::Language;
use crate::model::path::{self, RepoPath};
use crate::model::selector::RecordName;
use crate::model::words;
use crate::prose::Repository;
use crate::render::terminal;

/// Give a record another number: in its file name, its heading and the links to it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  archdoc adr renumber adr/0007-use-sqlite.md")]
pub struct Arguments {
    /// Its file, or its number. Default: the newer record, wherever two share a number
    record: Option<String>,
    /// The new number. Default: the next that is free
    number: Option<u64>,
}

pub fn run(start: &Root, arguments: &Arguments) -> Result<Outcome> {
    let writer = Writer::open(start)?;
    let (project, log) = (&writer.project, &writer.log);
    let repository = Repository::find(&project.tree, &project.config);
    let own_path = |address: &str| repository.as_ref()?.path_of(address).map(str::to_owned);
    let moves = match &arguments.record {
        Some(record) => vec![Move::of(log, writer::find(log, record)?, arguments.number, &own_path)?],
        None => Move::of_duplicates(log, &own_path)?,
    };
    if moves.is_empty() {
        console::hint("No number is used twice.");
        return Ok(Outcome::Clean);
    }
    let concerned = concerned_files(project, &moves);
    let new_path = |file: &RepoPath| {
        moves.iter().find_map(|step| step.new_path(file)).map_or(file.clone(), |new| RepoPath::new(&new))
    };
    let follow = |file: &str, text: &str| moves.iter().fold(text.to_owned(), |text, step| step.follow(file, &text));

    let (mut changes, mut origins) = (BTreeMap::new(), BTreeMap::new());
    for file in project.tree.files_below(&log.dir).map(|(_, file)| file).filter(|file| new_path(file) != **file) {
        let new = new_path(file);
        ensure!(!project.root.locate(&new)?.exists(), "{new} exists already");
        origins.insert(new.clone(), file.clone());
        changes.insert(new, Some(project.root.read_bytes(file)?.with_context(|| format!("{file} is gone"))?));
        changes.entry(file.clone()).or_insert(None);
    }
    for (file, _) in concerned.iter().filter(|(file, text)| follow(file, text) != *text) {
        changes.insert(new_path(file), Some(follow(file, &writer.read(file)?).into_bytes()));
    }
    let as_text = |bytes: &Vec<u8>| encoding_rs::UTF_8.decode(bytes).0.into_owned();
    let drafts: Drafts = changes.iter().map(|(file, bytes)| (file.clone(), bytes.as_ref().map(as_text))).collect();
    // The index is refreshed from the page on disk, which may have links of its own to mend.
    for Change { path, bytes, .. } in pages::refresh_index(project, &log.after(&project.tree, &drafts)?)? {
        let text = follow(&path, &String::from_utf8(bytes.unwrap_or_default())?);
        changes.insert(path, Some(text.into_bytes()));
    }
    let change = |(path, bytes)| Change { origin: origins.remove(&path), path, bytes };
    project.root.apply(&changes.into_iter().map(change).collect::<Vec<_>>())?;

    for step in &moves {
        console::print(&format!(
            "{}\n",
            terminal::safe(&format!("{} -> {}", step.record.file, new_path(&step.record.file)))
        ))?;
        let mut places = config_lines(project, step);
        for (file, text) in &concerned {
            places.extend(
                step.unattributed(file, &follow(file, text))
                    .into_iter()
                    .map(|line| format!("{}:{line}", new_path(file))),
            );
        }
        places.dedup();
        if !places.is_empty() {
            let count = words::count(places.len(), "citation");
            console::hint(&format!(
                "warning: {count} of ADR {} may mean the record that is now ADR {}; check by hand:",
                step.from, step.to
            ));
            places.iter().for_each(|place| console::hint(&format!("  {}", terminal::safe(place))));
        }
    }
    Ok(Outcome::Clean)
}

/// The records that move, and the pages and source files that mention them, each with its text.
fn concerned_files(project: &Project, moves: &[Move<'_>]) -> Vec<(RepoPath, String)> {
    let is_text = |file: &str| path::is_markdown(file) || Language::of(file).is_some() || file == config::FILE_NAME;
    let files: Vec<_> = project.tree.files_below("").filter(|(_, file)| is_text(file)).collect();
    let concerned = |&(id, file): &(_, &RepoPath)| {
        let is_concerned = |text: &str| moves.iter().any(|step| step.record.file == *file || step.concerns(text));
        project.tree.with_text(id, |text| is_concerned(text).then(|| (file.clone(), text.to_owned()))).ok()?
    };
    files.par_iter().filter_map(concerned).collect()
}

/// Where a ring or a rule cites the old number.
fn config_lines(project: &Project, step: &Move<'_>) -> Vec<String> {
    let config = &project.config;
    let rings = config.rings.iter().enumerate().map(|(index, ring)| ("rings", index, &ring.adr));
    let rules = config.rules.iter().enumerate().map(|(index, rule)| ("rules", index, &rule.adr));
    let citing =
        rings.chain(rules).filter(|(_, _, cited)| cited.iter().any(|name| name.0 == RecordName::Number(step.from)));
    citing
        .map(|(list, index, _)| format!("{}:{}", config::FILE_NAME, config.line_of(&format!("{list}/{index}/adr"))))
        .collect()
}
