//! `archdoc new-adr`.

use anyhow::{Context, Result, anyhow, ensure};

use crate::adr::write::{Habits, Plan, Wording};
use crate::adr::{Drafts, Log, Record, Status};
use crate::commands::adr::writer::{self, Writer};
use crate::commands::{Outcome, Project};
use crate::host::root::{Change, Root};
use crate::host::{console, editor};
use crate::model::path::{self, RepoPath};
use crate::model::{markdown, words};
use crate::render::templates;
use crate::render::terminal;

/// Create the next decision record, in the way that the log's others are written
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  archdoc new-adr Store carts in SQLite\n  archdoc new-adr -s 4 -l '2:Amends:Amended by' Store carts in Postgres"
)]
pub struct Arguments {
    /// The decision, in a few words
    #[arg(required = true)]
    title: Vec<String>,
    /// Supersede record N, by its number or file. The new record is then accepted, unless --status says otherwise
    #[arg(short, long, value_name = "N")]
    supersedes: Vec<String>,
    /// Link to record N with the words LINK, and back with the words REVERSE
    #[arg(short, long, value_name = "N:LINK:REVERSE", value_parser = Link::parse)]
    link: Vec<Link>,
    /// The new record's status [default: proposed]
    #[arg(long, value_name = "S")]
    status: Option<String>,
    /// default, nygard, madr, the name of a template of your own, or its file
    #[arg(long, value_name = "T")]
    template: Option<String>,
    /// The category folder, from the log's own
    #[arg(long = "in", value_name = "FOLDER")]
    folder: Option<String>,
    /// Do not open the record in VISUAL or EDITOR
    #[arg(long)]
    no_edit: bool,
}

#[derive(Clone)]
struct Link {
    target: String,
    label: String,
    reverse: String,
}

pub fn run(start: &Root, arguments: &Arguments) -> Result<Outcome> {
    let writer = Writer::open(start)?;
    let file = write(&writer, start, arguments)?;
    let real = writer.project.root.locate(&file)?;
    let here = writer.project.root.relative(start.directory()).unwrap_or_default();
    // Other commands need not wait for the editor.
    drop(writer);
    console::print(&format!("{}\n", terminal::safe(&path::relative(&here, &file))))?;
    if !arguments.no_edit
        && let Err(error) = editor::open(&real)
    {
        console::hint(&format!("warning: the record is written, but {error:#}"));
    }
    Ok(Outcome::Clean)
}

/// The accepted record "Record architecture decisions", for a log that has none.
pub fn first_record(project: &Project, log: &Log) -> Result<Change> {
    let habits = Habits::of(log, &log.dir);
    let plan = Plan::new(&habits, "Record architecture decisions", Wording::of(Status::Accepted), writer::today()?);
    Ok(Change::write(&plan.file, project.templates()?.render("adr/first.md", &plan.values)?))
}

fn write(writer: &Writer, start: &Root, arguments: &Arguments) -> Result<RepoPath> {
    let Writer { project, log, .. } = writer;
    let title = markdown::one_line(&arguments.title.join(" "));
    ensure!(!title.trim().is_empty(), "the title is empty");
    let superseded = arguments.supersedes.iter().map(|name| writer::find(log, name)).collect::<Result<Vec<_>>>()?;
    let linked = arguments.link.iter().map(|link| writer::find(log, &link.target)).collect::<Result<Vec<_>>>()?;
    let wording = match &arguments.status {
        Some(status) => Wording::parse(status, log).map_err(|cause| anyhow!(cause))?,
        None => Wording::of(if superseded.is_empty() { Status::Proposed } else { Status::Accepted }),
    };
    let habits = Habits::of(log, &folder(writer, start, arguments, superseded.first().copied(), wording.status)?);
    let plan = Plan::new(&habits, &title, wording, writer::today()?);
    ensure!(!project.tree.is_ignored(&plan.file, false), "git ignores {}, so archdoc would not see it", plan.file);
    ensure!(
        project
            .root
            .locate(&plan.file)
            .with_context(|| format!("cannot write {}", plan.file))?
            .symlink_metadata()
            .is_err(),
        "{} exists already",
        plan.file
    );
    let mut text = text(project, &habits, &plan, arguments.template.as_deref())?;
    if arguments.status.is_some() || !superseded.is_empty() {
        text = plan.with_status(&text);
    }

    let drafts = Drafts::from([(plan.file.clone(), Some(text))]);
    let log = log.after(&project.tree, &drafts)?;
    let record = |file: &str| {
        let index = log
            .position(file)
            .with_context(|| format!("{file} would not be read as a record; choose another title or folder"))?;
        anyhow::Ok(&log.records[index])
    };
    let new = record(&plan.file)?;
    let changes = writer.revise(&log, drafts, |revision| {
        superseded.iter().try_for_each(|old| revision.supersede(new, record(&old.file)?))?;
        arguments
            .link
            .iter()
            .zip(linked)
            .try_for_each(|(link, other)| revision.link(new, &link.label, record(&other.file)?, &link.reverse))
    })?;
    for change in changes.iter().filter(|change| change.path != plan.file) {
        console::hint(&format!("Updated {}", terminal::safe(&change.path)));
    }
    Ok(plan.file)
}

/// As asked, or that of the superseded record, or the category that the user is in, or the usual one.
fn folder(
    writer: &Writer,
    start: &Root,
    arguments: &Arguments,
    superseded: Option<&Record>,
    status: Status,
) -> Result<String> {
    let log = &writer.log;
    if let Some(written) = &arguments.folder {
        let is_inside = |folder: &RepoPath| path::is_within(folder, &log.dir);
        let folder =
            path::join("", written).filter(is_inside).or_else(|| path::join(&log.dir, written).filter(is_inside));
        return Ok(folder.with_context(|| format!("`{written}` is not a folder in {}", log.dir))?.as_str().to_owned());
    }
    let here = writer.project.root.relative(start.directory()).unwrap_or_default();
    let near = superseded.or_else(|| log.records.iter().find(|record| record.folder() == here.as_str()));
    let folder = near.map_or_else(|| Habits::usual_folder(log), Record::folder);
    // Some teams sort their records into `proposed/` and `accepted/`.
    let is_by_status = folder != log.dir.as_str()
        && Status::ALL.iter().any(|status| *status != Status::Other && status.name() == path::file_name(folder));
    Ok(if is_by_status { path::child(path::parent(folder), status.name()) } else { folder.to_owned() })
}

/// From the template that was asked for, or the team's own, or the latest records, or the default.
fn text(project: &Project, habits: &Habits<'_>, plan: &Plan<'_>, asked: Option<&str>) -> Result<String> {
    let templates = project.templates()?;
    let named = |name: &str| templates.render(&format!("adr/{name}.md"), &plan.values);
    let mut names: Vec<&str> =
        templates.own_names().filter_map(|name| name.strip_prefix("adr/")?.strip_suffix(".md")).collect();
    names.extend(["default", "nygard", "madr"]);
    match (asked, habits.template()) {
        (Some(name), _) if names.contains(&name) => named(name),
        (Some(written), _) => {
            let mut files = ["", path::parent(&plan.file)].into_iter().filter_map(|folder| path::join(folder, written));
            let missing =
                || format!("there is no template or file `{written}`; {}", words::suggestion(written, &names));
            from_file(project, plan, &files.find(|file| project.tree.file(file).is_some()).with_context(missing)?)
        }
        _ if templates.has_own("adr/default.md") => named("default"),
        (None, Some(file)) => from_file(project, plan, file),
        (None, None) => match plan.imitate(&[named("default")?, named("madr")?]) {
            Some(text) => Ok(text),
            // adr-tools can only link records that have a section "Status".
            None => named(if project.tree.file(".adr-dir").is_some() { "nygard" } else { "default" }),
        },
    }
}

fn from_file(project: &Project, plan: &Plan<'_>, file: &str) -> Result<String> {
    let template = project.root.read_text(file)?.with_context(|| format!("{file} is gone"))?;
    let unspaced = template.replace(' ', "");
    let is_tera = ["{{title", "{{heading", "{{quoted_title"].iter().any(|start| unspaced.contains(start));
    if is_tera { templates::render_text(file, &template, &plan.values) } else { Ok(plan.fill_in(&template)) }
}

impl Link {
    fn parse(written: &str) -> Result<Self, &'static str> {
        let [target, label, reverse] = *written.split(':').collect::<Vec<_>>() else {
            return Err("write it as in '2:Amends:Amended by'");
        };
        Ok(Self { target: target.to_owned(), label: label.to_owned(), reverse: reverse.to_owned() })
    }
}
