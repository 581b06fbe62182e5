//! Works out every file of the set-up in memory, and checks it there as `check` would.
//!
//! Invariant: nothing here writes, so a set-up that cannot be finished leaves no trace.

use anyhow::{Result, bail, ensure};

use crate::adr;
use crate::commands::examination::examine;
use crate::commands::init::identity::Identity;
use crate::commands::init::settings::Settings;
use crate::commands::init::{overlay, places};
use crate::commands::{Project, Survey, baseline, new_adr, pages};
use crate::config;
use crate::host::root::{Change, Root};
use crate::model::baseline::{Baseline, FILE_NAME as BASELINE, rewrite};
use crate::model::finding::{Entry, Section};
use crate::model::graph::Graph;
use crate::model::path::{self, RepoPath};
use crate::overview::{self, Holds, Packages};
use crate::proposal::{self, Preset, ProposedRing};
use crate::rules::Membership;

/// The depth of "What is where" grows for as long as the table stays within this many rows.
const MOST_ROWS: usize = 48;
const DEEPEST: usize = 6;

pub struct Draft {
    pub settings: Settings,
    pub changes: Vec<Change>,
    pub survey: Survey,
    /// What the baseline holds.
    pub known: Vec<Entry>,
    /// The files that exist and were to be pages, each with the reason why it is left alone.
    pub spared: Vec<(RepoPath, String)>,
    /// How many records the log had, and where.
    pub log: (usize, RepoPath),
}

/// What earlier attempts have run into. Each attempt that fails adds to it, so they come to an end.
#[derive(Clone, Default, PartialEq)]
struct Lessons {
    unreadable: Vec<RepoPath>,
    tests: Vec<RepoPath>,
    spared: Vec<(RepoPath, String)>,
}

pub fn draft(root: &Root, preset: Option<Preset>) -> Result<Draft> {
    let mut lessons = Lessons::default();
    loop {
        let before = lessons.clone();
        if let Some(draft) = attempt(root, preset, &mut lessons)? {
            return Ok(draft);
        }
        if lessons == before {
            bail!("some files cannot be read, even when excluded; `archdoc graph` names them");
        }
    }
}

/// `None` if it ran into something, which is then among the `lessons`.
fn attempt(root: &Root, preset: Option<Preset>, lessons: &mut Lessons) -> Result<Option<Draft>> {
    let mut project = Project::open(root.clone())?;
    let mut settings = Settings::new(Identity::of(&project), preset);
    (settings.exclude, settings.tests) = (lessons.unreadable.clone(), lessons.tests.clone());
    project.config = settings.config()?;
    let mut log = project.log()?;
    settings.log = places::other_log(&project, &log);
    if settings.log.is_some() {
        project.config = settings.config()?;
        log = project.log()?;
    }
    let unreadable = adr::unreadable(&log);
    if let Some(fault) = unreadable.iter().find(|fault| lessons.unreadable.contains(&fault.path)) {
        return Err(pages::refusal(fault));
    }
    if !unreadable.is_empty() {
        lessons.unreadable.extend(unreadable.into_iter().map(|fault| fault.path));
        return Ok(None);
    }
    let spared: Vec<RepoPath> = lessons.spared.iter().map(|(page, _)| page.clone()).collect();
    let pages = places::pages(&project, &log, &spared)?;
    if let Some((page, _)) = pages.iter().find(|(page, _)| places::ends_unclosed(&project, page)) {
        lessons.spared.push((page.clone(), "it ends inside a code block or comment".to_owned()));
        return Ok(None);
    }
    if project.config.pages(&log.index_page()) != pages {
        settings.pages = pages.to_vec();
    }

    let mut changes = places::book(&project, &settings.identity.title, &pages[0].0);
    let first_record = log.is_empty().then(|| new_adr::first_record(&project, &log)).transpose()?;
    changes.extend(first_record.filter(|record| places::is_free(&project, &record.path)));
    // Every new path is there before the graph is built, so that the graph serves to the end.
    let blank = pages.iter().map(|(page, _)| page.as_str()).chain([config::FILE_NAME, BASELINE]);
    let blank: Vec<Change> =
        blank.filter(|file| !project.tree.exists(file)).map(|file| Change::write(file, "")).collect();
    let mut project = overlay::with_changes(overlay::with_changes(project, &changes), &blank);

    let graph = project.graph(false);
    if lessons.learn_from(&project, &graph) {
        return Ok(None);
    }
    settings.rings = match preset {
        Some(preset) => preset.rings(&project.tree, &graph, &settings.identity.title),
        None => proposal::rings(&project.tree, &graph, &settings.identity.title),
    };
    project.config = settings.config()?;
    let (membership, _) = Membership::new(&project.config, &graph);
    let packages = |depth| Packages::new(&project.tree, &project.config, &graph, &membership, depth);
    settings.depth = readable_depth(|depth| packages(depth).all.len());
    describe_rings(&mut settings.rings, &project, &packages(1));
    project.config = settings.config()?;
    changes.push(Change::write(config::FILE_NAME, settings.text()?));

    let (survey, mut known) = judge_and_excuse(&project, graph)?;
    let (full_log, templates) = (project.log()?, project.templates()?);
    for page in pages::plan(&project, &survey.architecture(&project, &full_log, &templates))? {
        match &page.updated {
            Ok(_) => changes.extend(page.change()),
            Err(fault) => {
                lessons.spared.push((page.path.clone(), fault.message.clone()));
                return Ok(None);
            }
        }
    }

    let project = overlay::with_changes(project, &changes);
    let texts = examine(&project, &Baseline::default(), &[Section::Adr, Section::Prose])?;
    if let Some(fault) = texts.report.findings.iter().find(|it| it.is_error() && it.entries.is_empty()) {
        if fault.code != "unreadable-page" || project.config.excludes(&fault.path) {
            return Err(pages::refusal(fault));
        }
        lessons.unreadable.push(fault.path.clone());
        return Ok(None);
    }
    known.extend(baseline::open_entries(&project, &texts));
    known.sort_unstable();
    changes.extend(baseline_change(project, &known)?);
    Ok(Some(Draft {
        settings,
        changes,
        survey,
        known,
        spared: lessons.spared.clone(),
        log: (log.records.len(), log.dir),
    }))
}

impl Lessons {
    /// Whether the graph has to be built again.
    fn learn_from(&mut self, project: &Project, graph: &Graph) -> bool {
        let tests = proposal::test_folders(&project.tree, graph);
        let tests: Vec<RepoPath> = tests.into_iter().map(RepoPath::new).filter(|it| !self.tests.contains(it)).collect();
        // What is broken in a folder of tests may no longer be read once that is declared.
        let unreadable = graph.unreadable.iter().map(|(file, _)| file);
        let unreadable: Vec<RepoPath> = unreadable
            .filter(|file| !project.config.excludes(file))
            .filter(|file| !tests.iter().any(|folder| path::is_within(file, folder)))
            .cloned()
            .collect();
        let is_stale = !tests.is_empty() || !graph.unreadable.is_empty();
        self.tests.extend(tests);
        self.unreadable.extend(unreadable);
        is_stale
    }
}

/// The verdict under a baseline that holds every violation, and the entries of that baseline.
fn judge_and_excuse(project: &Project, graph: Graph) -> Result<(Survey, Vec<Entry>)> {
    let Survey { graph, verdict } = Survey::judge(project, graph, &Baseline::default());
    if let Some(fault) = verdict.faults.iter().find(|fault| fault.is_error()) {
        return Err(pages::refusal(fault).context("the proposed rings do not fit the code"));
    }
    let mut known: Vec<Entry> = verdict.violations.iter().map(|violation| violation.entry(&project.config)).collect();
    known.sort_unstable();
    known.dedup();
    let baseline = Baseline::parse(&rewrite("", |_| false, &known))?;
    Ok((Survey::judge(project, graph, &baseline), known))
}

/// What makes the baseline hold `known`, which is sorted. In `project`, the file is there already.
fn baseline_change(project: Project, known: &[Entry]) -> Result<Option<Change>> {
    if project.root.read_bytes(BASELINE)?.is_some() {
        // One that an earlier set-up has left keeps its remarks, and what still applies.
        let old = project.baseline()?;
        let paid: Vec<Entry> = old.entries().filter(|entry| known.binary_search(entry).is_err()).cloned().collect();
        return baseline::change(&project, &paid, known);
    }
    if !known.is_empty() {
        ensure!(!project.tree.is_ignored(BASELINE, false), "git ignores {BASELINE}; add `!{BASELINE}` to .gitignore");
        return baseline::change(&project, &[], known);
    }
    // It is needed even so if a page links to it.
    let without = overlay::with_changes(project, &[Change::remove(BASELINE)]);
    let is_missed = examine(&without, &Baseline::default(), &[Section::Prose])?.report.errors() > 0;
    Ok(is_missed.then(|| Change::write(BASELINE, "")))
}

/// A ring that is one folder holds what that folder's own documentation says.
fn describe_rings(rings: &mut [ProposedRing], project: &Project, packages: &Packages) {
    for ring in rings.iter_mut().filter(|ring| ring.holds.is_none() && ring.paths.len() == 1) {
        let package = packages.at(&ring.paths[0]).map(|index| &packages.all[index]);
        if let Some(Holds::Sentence(text)) = package.map(|it| overview::holds(&project.tree, &project.config, it, None))
        {
            ring.holds = Some(text);
        }
    }
}

fn readable_depth(rows: impl Fn(usize) -> usize) -> usize {
    let rows: Vec<usize> = (1..=DEEPEST).map(rows).collect();
    // Workspace members have their rows at any depth, and a few more do no harm.
    let most = MOST_ROWS.max(rows[0] + rows[0] / 4);
    let fitting = rows.iter().take_while(|&&rows| rows <= most).count();
    // Room to grow, but no deeper than is of use today.
    let enough = rows.iter().position(|&it| it == rows[fitting - 1]).unwrap_or(0) + 1;
    enough.max(fitting.min(config::Map::default().depth))
}
