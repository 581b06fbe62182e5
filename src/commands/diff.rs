//! `archdoc diff`.

use std::sync::Arc;

use anyhow::Result;
use clap::ValueEnum;
use serde::Serialize;

use crate::commands::{Outcome, Project, Survey};
use crate::config::{self, Config};
use crate::host::console;
use crate::host::git::{Base, Git, Snapshot};
use crate::host::root::Root;
use crate::model::baseline::{self, Baseline};
use crate::model::path::RepoPath;
use crate::model::tree::{Tree, Unreadable};
use crate::model::words;
use crate::render;
use crate::review::{self, Review, Side};
use crate::rules::Membership;

/// Review what has changed in the architecture since a git revision
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  archdoc diff\n  archdoc diff origin/main > review.md\n  archdoc diff v1.0 --format json"
)]
pub struct Arguments {
    /// Compare the work tree with the last commit that HEAD shares with REV [default: the pull request's target, or
    /// else the default branch]
    #[arg(value_name = "REV")]
    revision: Option<String>,
    /// Compare with REV itself, even if it is on another branch
    #[arg(long, requires = "revision")]
    exact: bool,
    /// Print the decisions that govern the touched files, even if the architecture is unchanged
    #[arg(long)]
    governing: bool,
    /// How to print it
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Markdown,
    Json,
}

#[derive(Serialize)]
struct Document<'a> {
    base: &'a str,
    changed: bool,
    notes: &'a [String],
    #[serde(flatten)]
    review: &'a Review,
}

pub fn run(start: &Root, arguments: &Arguments) -> Result<Outcome> {
    let root = start.find()?;
    let git = Git::open(&root)?;
    let base = match &arguments.revision {
        Some(revision) if arguments.exact => git.exactly(revision)?,
        Some(revision) => git.fork_from(revision)?,
        None => git.default_base()?,
    };
    let today = Arc::new(Project::open(root)?);
    let (tree, snapshot) = git.snapshot(&base.commit, today.clone())?;
    let (review, notes) = compare(tree, &today, &snapshot)?;
    snapshot.ensure_whole()?;

    let changed = review.has_changes();
    match arguments.format {
        Format::Json => console::print_json(&Document { base: &base.commit, changed, notes: &notes, review: &review })?,
        Format::Markdown if changed || (arguments.governing && !review.governing_adrs.is_empty()) => {
            console::print(&render::review::markdown(&review, &describe(&base), &notes))?;
        }
        Format::Markdown => hint_at_no_change(&review, &base, &notes, &snapshot),
    }
    Ok(Outcome::Clean)
}

impl AsRef<Tree> for Project {
    fn as_ref(&self) -> &Tree {
        &self.tree
    }
}

/// The review, and sentences on how it was made.
fn compare(tree: Tree, today: &Project, snapshot: &Snapshot) -> Result<(Review, Vec<String>)> {
    let (mut notes, mut unreadable) = (Vec::new(), Vec::new());
    let (config, is_configured) = match own_config(&tree) {
        Ok(Some(config)) => (config, true),
        Ok(None) if !today.is_configured => (Config::default(), false),
        found => {
            let had = if found.is_ok() { "no" } else { "an invalid" };
            notes.push(format!("The old revision has {had} `{}`, so it is judged by today's.", config::FILE_NAME));
            let is_configured = found.is_err();
            unreadable.extend(found.err().map(|problem| (RepoPath::new(config::FILE_NAME), problem)));
            (Config::parse(&today.root.read_text(config::FILE_NAME)?.unwrap_or_default())?, is_configured)
        }
    };
    if snapshot.left_out > 0 {
        notes.push(format!("A sparse checkout leaves out {}.", words::count(snapshot.left_out, "file")));
    }
    let old = Project { root: today.root.clone(), config, is_configured, tree };
    let mut note_failure = |file: &str, error: anyhow::Error| {
        unreadable.push((RepoPath::new(file), Unreadable::at(1, format!("{error:#}"))));
    };

    let (baseline, log) = (today.baseline()?, today.log()?);
    // A baseline belongs to its config.
    let old_baseline = if old.is_configured { old.baseline() } else { today.baseline() };
    let old_baseline = old_baseline.unwrap_or_else(|error| {
        note_failure(baseline::FILE_NAME, error);
        Baseline::default()
    });
    let old_log = old.log().map_err(|error| note_failure(&log.dir, error)).ok();
    let (old_graph, Survey { graph, verdict }) =
        rayon::join(|| old.graph(false), || Survey::judge(today, today.graph(false), &baseline));

    let foreign_records = log.unread_files().map(|(file, _)| RepoPath::new(&file));
    let foreign_records = foreign_records.filter(|file| snapshot.touched.binary_search(file).is_ok());
    let foreign_records: Vec<_> =
        foreign_records.map(|file| (file, Unreadable::at(1, "only Markdown records are read"))).collect();
    let before = Side {
        tree: &old.tree,
        config: &old.config,
        graph: &old_graph,
        membership: &Membership::new(&old.config, &old_graph).0,
        baseline: &old_baseline,
        log: old_log.as_ref(),
        unreadable: &unreadable,
    };
    let after = Side {
        tree: &today.tree,
        config: &today.config,
        graph: &graph,
        membership: &verdict.membership,
        baseline: &baseline,
        log: Some(&log),
        unreadable: &foreign_records,
    };
    Ok((review::review(&before, &after, &verdict.violations, &snapshot.touched), notes))
}

fn own_config(tree: &Tree) -> Result<Option<Config>, Unreadable> {
    let parse = |text: &str| Config::parse(text).map_err(|error| Unreadable::at(error.line, error.message));
    tree.file(config::FILE_NAME).map(|file| tree.with_text(file, parse).flatten()).transpose()
}

fn describe(Base { commit, name, is_merge_base }: &Base) -> String {
    let short = &commit[..10];
    match is_merge_base {
        true => format!("`{short}`, the merge base with `{name}`"),
        false if commit.starts_with(name) => format!("`{short}`"),
        false => format!("`{name}` (`{short}`)"),
    }
}

fn hint_at_no_change(review: &Review, base: &Base, notes: &[String], snapshot: &Snapshot) {
    let touched = words::count(snapshot.touched.len(), "file");
    console::hint(&format!("No change to the architecture since {}; {touched} touched.", describe(base)));
    notes.iter().for_each(|note| console::hint(note));
    if !review.governing_adrs.is_empty() {
        let decisions = words::count(review.governing_adrs.len(), "accepted decision");
        console::hint(&format!("They fall under {decisions}, which `--governing` prints."));
    }
    for file in &review.unreadable {
        console::hint(&format!("warning: {}:{}: not read on either side: {}", file.path, file.line, file.reason));
    }
}
