//! The dependency matrices: a row imports a column. Their size follows the dependencies, not the square of the packages.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::Result;
use serde_json::json;

use crate::model::{path, words};
use crate::overview::dependencies;
use crate::render::publish::html::{self, escape, link_to};
use crate::render::site::addresses::Subject;
use crate::render::site::code::Dependencies;
use crate::render::site::{Context, marks};

/// About as many columns as fit on a screen. With more packages, a matrix of their folders comes first.
const MOST_AT_A_GLANCE: usize = 30;
/// A larger matrix leaves out its empty rows and columns.
const MOST_SQUARE: usize = 16;
/// Browsers ignore a wider span.
const WIDEST_SPAN: usize = 1000;

/// A row and a column.
struct Line {
    /// Its index in the dependencies.
    group: usize,
    name: String,
    href: Option<String>,
    /// Lines of one section lie together, and a rule is drawn where another begins.
    section: Option<usize>,
}

pub fn page(context: &Context<'_>, here: &str) -> Result<String> {
    let (config, code) = (context.library.architecture.config, &context.code);
    let line = |group, name: &str, subject, section| Line {
        group,
        name: name.to_owned(),
        href: Some(context.href(here, subject)),
        section,
    };
    let rings =
        config.rings.iter().enumerate().map(|(index, ring)| line(index, &ring.name, Subject::Ring(index), None));
    let packages = code.packages.all.iter().enumerate();
    let mut packages: Vec<Line> = packages
        .map(|(index, package)| line(index, code.name(index), Subject::Package(index), package.rings.first().copied()))
        .collect();
    packages.sort_by_key(|line| line.section);
    let values = json!({
        "rings": table(&rings.collect::<Vec<_>>(), &code.between_rings),
        "folders": folders(context, here),
        "packages": table(&packages, &code.between_packages),
        "exceptions": context.addresses.has(Subject::Debt).then(|| context.href(here, Subject::Debt)),
    });
    context.fill("matrix.md", &values)
}

/// The matrix of the deepest folders that are few enough. Empty if the packages are, or if no folders are.
fn folders(context: &Context<'_>, here: &str) -> String {
    let (architecture, packages) = (context.library.architecture, &context.code.packages);
    let at_depth = |package: usize, depth: usize| {
        let own = packages.all[package].path.as_str();
        path::upward(own).find(|folder| path::depth(folder) <= depth).unwrap_or_default()
    };
    let cut = |depth| (depth, (0..packages.all.len()).map(|package| at_depth(package, depth)).collect::<BTreeSet<_>>());
    let deepest = packages.all.iter().map(|package| path::depth(&package.path)).max().unwrap_or(0);
    let Some((depth, folders)) = (1..=deepest).rev().map(cut).find(|(_, folders)| folders.len() <= MOST_AT_A_GLANCE)
    else {
        return String::new();
    };
    if folders.len() == packages.all.len() {
        return String::new();
    }
    let folders: Vec<&str> = folders.into_iter().collect();
    let folder_of = |node| folders.binary_search(&at_depth(packages.of(node)?, depth)).ok();
    let between = dependencies(architecture.graph, folder_of, architecture.verdict.violations.iter());
    let line = |(group, folder): (usize, &&str)| {
        let href = packages.at(folder).map(|package| context.href(here, Subject::Package(package)));
        Line { group, name: path::shown(folder).to_owned(), href, section: None }
    };
    table(&folders.iter().enumerate().map(line).collect::<Vec<_>>(), &Dependencies::new(folders.len(), between))
}

/// HTML on one line. Empty without dependencies.
fn table(lines: &[Line], between: &Dependencies) -> String {
    if between.imports.iter().all(Vec::is_empty) {
        return String::new();
    }
    let is_small = lines.len() <= MOST_SQUARE;
    let rows: Vec<&Line> = lines.iter().filter(|line| is_small || !between.imports[line.group].is_empty()).collect();
    let columns: Vec<&Line> =
        lines.iter().filter(|line| is_small || !between.importers[line.group].is_empty()).collect();
    let mut column_of = vec![None; lines.len()];
    columns.iter().enumerate().for_each(|(column, line)| column_of[line.group] = Some(column));
    let label =
        |line: &Line| line.href.as_ref().map_or_else(|| escape(&line.name), |href| link_to(href, &escape(&line.name)));
    let class = |lines: &[&Line], index: usize| {
        if index > 0 && lines[index - 1].section != lines[index].section { " class=\"first\"" } else { "" }
    };

    let mut html =
        format!("{}<div class=\"archdoc-matrix\" tabindex=\"0\"><table><colgroup><col>", html::EMPTY_COMMENT);
    html.extend((0..columns.len()).map(|index| format!("<col{}>", class(&columns, index))));
    html.push_str("</colgroup><thead><tr><th>row imports column</th>");
    html.extend(columns.iter().map(|line| format!("<th scope=\"col\"><span>{}</span></th>", label(line))));
    html.push_str("</tr></thead><tbody>");
    for (index, row) in rows.iter().enumerate() {
        let _ = write!(html, "<tr{}><th scope=\"row\">{}</th>", class(&rows, index), label(row));
        let filled = between.imports[row.group].iter().filter_map(|dependency| {
            let (column, count) = (column_of[dependency.to]?, dependency.imports);
            let shade = ["few", "some", "many"][usize::from(count >= 3) + usize::from(count >= 10)];
            let (tone, fault) = marks::standing_tone(dependency.standing)
                .map_or((shade, String::new()), |(tone, name)| (tone, format!(", {name}")));
            let title =
                escape(&format!("{} → {}: {}{fault}", row.name, columns[column].name, words::count(count, "import")));
            let shown = if count < 1000 { count.to_string() } else { format!("{}k", count / 1000) };
            Some((column, format!("<td class=\"{tone}\" title=\"{title}\">{shown}</td>")))
        });
        let own = column_of[row.group].map(|column| (column, "<td class=\"self\"></td>".to_owned()));
        let mut cells: Vec<(usize, String)> = filled.chain(own).chain([(columns.len(), String::new())]).collect();
        cells.sort_unstable();
        let mut next = 0;
        for (column, cell) in cells {
            let spans = (next..column).step_by(WIDEST_SPAN).map(|start| (column - start).min(WIDEST_SPAN));
            html.extend(spans.map(|span| format!("<td colspan=\"{span}\"></td>")).chain([cell]));
            next = column + 1;
        }
        html.push_str("</tr>");
    }
    html + "</tbody></table></div>"
}
