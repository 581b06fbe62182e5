//! `archdoc wiki`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use crate::commands::publication::{Docs, with_library};
use crate::commands::{Outcome, Project};
use crate::host::export::Export;
use crate::host::root::{Change, Root};
use crate::host::{console, walk};
use crate::model::{path, words};
use crate::render::diff;
use crate::render::terminal::safe;
use crate::render::wiki::{self, HOME, SIDEBAR, Wiki};

const LIST_FILE: &str = ".archdoc-wiki";

/// Write the pages and the decisions into a clone of a GitHub wiki
#[derive(clap::Args)]
#[command(after_help = "Example:\n  archdoc wiki ../shop.wiki")]
pub struct Arguments {
    /// The clone of the wiki
    #[arg(value_name = "DIR")]
    wiki: PathBuf,
    /// Write nothing, and fail with a diff if the wiki is behind
    #[arg(long)]
    check: bool,
}

pub fn run(start: &Root, arguments: &Arguments) -> Result<Outcome> {
    let project = Project::open_configured(start.find()?)?;
    let (directory, docs) = (start.directory().join(&arguments.wiki), Docs::of(&project));
    // Its pages would be taken for docs or records the next time.
    let place = directory.canonicalize().or_else(|_| std::path::absolute(&directory))?;
    let is_among = |folder: &str| project.root.relative(&place).is_some_and(|inside| path::is_within(&inside, folder));
    let is_in_the_way =
        project.root.directory().starts_with(&place) || is_among(&docs.folder) || is_among(&project.log()?.dir);
    let is_own_clone =
        place != project.root.directory() && place.starts_with(project.root.directory()) && place.join(".git").exists();
    ensure!(
        is_own_clone || !is_in_the_way,
        "{} overlaps the project's own docs; name a clone of the wiki",
        arguments.wiki.display()
    );
    let wiki = with_library(&project, docs, wiki::render)?;
    if !arguments.check {
        std::fs::create_dir_all(&directory).with_context(|| format!("cannot create {}", arguments.wiki.display()))?;
    }

    let root = Root::at(&directory)?;
    let _lock = root.lock()?;
    let export = Export::open(root, LIST_FILE)?;
    refuse_namesakes(&export, &wiki)?;
    let shared = shared_pages(&export.root, &wiki.contents)?;
    let mut changed = export.changes(wiki.files)?;
    changed.extend(shared);
    if changed.is_empty() {
        console::hint("The wiki is up to date.");
    } else if arguments.check {
        console::print(&changed.iter().map(|change| describe(&export.root, change)).collect::<Result<String>>()?)?;
        let behind = words::count(changed.len(), "file");
        console::hint(&format!(
            "The wiki is behind in {behind}. Run `archdoc wiki {}`, and push the result.",
            arguments.wiki.display()
        ));
        return Ok(Outcome::Findings);
    } else {
        export.write(&changed)?;
        console::print(&changed.iter().map(|change| format!("{}\n", safe(&change.path))).collect::<String>())?;
    }
    Ok(Outcome::Clean)
}

/// The changes to the pages that archdoc shares with people. A home page that they wrote gets no region unasked.
fn shared_pages(root: &Root, contents: &str) -> Result<Vec<Change>> {
    let mut changes = Vec::new();
    for page in [SIDEBAR, HOME] {
        let current = root.read_exact(page)?;
        let may_append = page == SIDEBAR || current.is_none();
        let text = wiki::with_contents(page, current.as_deref().unwrap_or_default(), contents, may_append)?;
        changes.extend((current.as_ref() != Some(&text)).then(|| Change::write(page, text)));
    }
    Ok(changes)
}

/// A wiki finds a page by its name alone, whatever its folder and letter case.
fn refuse_namesakes(export: &Export, wiki: &Wiki) -> Result<()> {
    let name = |file: &str| (path::extension(file) == "md").then(|| path::stem(file).replace(' ', "-").to_lowercase());
    let ours: BTreeSet<String> = wiki.files.keys().filter_map(|file| name(file)).collect();
    for file in walk::walk(&export.root)?.paths() {
        if !export.has_written(file)
            && !wiki.files.contains_key(file)
            && name(file).is_some_and(|name| ours.contains(&name))
        {
            bail!("the wiki's own page {file} has the name of one that archdoc writes; rename or remove it");
        }
    }
    Ok(())
}

fn describe(root: &Root, change: &Change) -> Result<String> {
    let current = root.read_bytes(&change.path)?.unwrap_or_default();
    Ok(match (std::str::from_utf8(&current), std::str::from_utf8(change.bytes.as_deref().unwrap_or_default())) {
        (Ok(old), Ok(new)) => diff::coloured(&diff::unified(&change.path, old, new)),
        _ => format!("Binary file {} differs\n", safe(&change.path)),
    })
}
