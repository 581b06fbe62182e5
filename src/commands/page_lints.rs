//! What the config says about pages, and the pages themselves, when they do not fit each other.

use rayon::prelude::*;

use crate::commands::Project;
use crate::commands::pages::Page;
use crate::config::{self, RegionKind};
use crate::model::finding::Finding;
use crate::model::path::{self, RepoPath};
use crate::model::tree::FileId;
use crate::model::{regions, words};
use crate::overview::Packages;
use crate::render::pages::Architecture;

/// The keys of `map.holds` that describe no row of the map.
pub fn idle_descriptions(architecture: &Architecture<'_>) -> Vec<Finding> {
    let Architecture { tree, config, graph, verdict, .. } = architecture;
    if config.map.holds.is_empty() {
        return Vec::new();
    }
    let packages = Packages::new(tree, config, graph, &verdict.membership, config.map.depth);
    let finding = |key: &String| {
        let help = match words::nearest(key, packages.all.iter().map(|package| package.path.as_str())) {
            _ if tree.exists(key) => "it has no production code of its own, or lies deeper than `map.depth`".to_owned(),
            Some(package) => format!("did you mean `{package}`?"),
            None => "remove it".to_owned(),
        };
        config
            .finding_at(&format!("map/holds/{key}"), "empty-selector", format!("`{key}` in `map.holds` is no package"))
            .with_help(help)
    };
    config
        .map
        .holds
        .keys()
        .filter(|key| path::join("", key).and_then(|path| packages.at(&path)).is_none())
        .map(finding)
        .collect()
}

/// The regions on pages that the config does not list, which nothing keeps true.
pub fn stray_regions(project: &Project, pages: &[Page]) -> Vec<Finding> {
    let Project { tree, config, .. } = project;
    let listed: Vec<FileId> =
        pages.iter().filter_map(|page| tree.file(&page.path)).map(|file| tree.original(file)).collect();
    let stray = |(file, page): (FileId, &RepoPath)| {
        let regions = tree.with_text(file, regions::find).ok()?.ok()?;
        let region = regions.iter().find(|region| RegionKind::ALL.iter().any(|kind| kind.name() == region.name))?;
        let is_of_inner_project = path::ancestors(page)
            .any(|folder| !folder.is_empty() && tree.exists(&path::child(folder, config::FILE_NAME)));
        let message =
            format!("the region `{}` is not kept up to date, since `pages` does not list `{page}`", region.name);
        let finding = Finding::warning("stray-region", page, region.line, message)
            .with_help("list the page, or remove the region");
        (!is_of_inner_project && !listed.contains(&tree.original(file))).then_some(finding)
    };
    let candidates = tree.files_below("").filter(|(_, file)| path::is_markdown(file) && !config.excludes(file));
    candidates.collect::<Vec<_>>().into_par_iter().filter_map(stray).collect()
}
