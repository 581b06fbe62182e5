//! Reads what manifests say about names, dependencies and where the packages are.

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Expr, Keyword, Stmt};
use toml::Value;

use crate::lang::python::parse;
use crate::model::lines;
use crate::model::path;
use crate::model::tree::Unreadable;

#[derive(Debug, Default)]
pub struct Manifest {
    pub name: Option<String>,
    pub description: Option<String>,
    /// Requirements, as written.
    pub dependencies: Vec<String>,
    /// Folders that hold top-level packages, as written.
    pub roots: Vec<String>,
    /// Packages whose folder has another name, each with that folder as written.
    pub renamed: Vec<(String, String)>,
}

pub type Reader = fn(&str) -> Result<Manifest, Unreadable>;

const DEPENDENCY_LISTS: &[&str] =
    &["project/dependencies", "project/optional-dependencies/*", "dependency-groups/*", "tool/uv/dev-dependencies"];
/// Tables with a key for each dependency. The last two are a Pipfile's.
const DEPENDENCY_TABLES: &[&str] = &[
    "tool/poetry/dependencies",
    "tool/poetry/dev-dependencies",
    "tool/poetry/group/*/dependencies",
    "packages",
    "dev-packages",
];
const ROOTS: &[&str] = &[
    "tool/setuptools/package-dir/",
    "tool/setuptools/packages/find/where",
    "tool/poetry/packages/from",
    "tool/hatch/build/sources",
    "tool/hatch/build/targets/wheel/sources",
    "tool/pdm/build/package-dir",
    "tool/maturin/python-source",
    "tool/uv/build-backend/module-root",
    "tool/pytest/pythonpath",
    "tool/pytest/ini_options/pythonpath",
];

/// The reader for the file at `location`, if it is a manifest or a list of requirements.
pub fn reader(location: &str) -> Option<Reader> {
    let is_list = || {
        path::file_name(location).contains("requirements") || path::file_name(path::parent(location)) == "requirements"
    };
    match path::file_name(location) {
        "pyproject.toml" | "Pipfile" => Some(pyproject),
        "setup.cfg" => Some(|text| Ok(setup_cfg(text))),
        "setup.py" => Some(|text| Ok(setup_py(text))),
        name if (name.ends_with(".txt") || name.ends_with(".in")) && is_list() => {
            Some(|text| Ok(Manifest { dependencies: text.lines().map(str::to_owned).collect(), ..Manifest::default() }))
        }
        _ => None,
    }
}

/// The distribution that a requirement starts with, spelled as an import would be.
pub fn normalized(requirement: &str) -> String {
    let name =
        requirement.trim_start().chars().take_while(|next| next.is_ascii_alphanumeric() || "-_.".contains(*next));
    name.map(|next| if next.is_ascii_alphanumeric() { next.to_ascii_lowercase() } else { '_' }).collect()
}

pub fn pyproject(text: &str) -> Result<Manifest, Unreadable> {
    let document = Value::Table(text.parse().map_err(|error: toml::de::Error| {
        let line = lines::line_at(text, error.span().map_or(0, |span| span.start));
        Unreadable::at(line, format!("it is not valid TOML: {}", error.message()))
    })?);
    let values = |places: &[&str]| places.iter().flat_map(|place| values_at(&document, place)).collect::<Vec<_>>();
    let strings = |places: &[&str]| values(places).into_iter().filter_map(Value::as_str).map(str::to_owned);
    let entries = |places: &[&str]| values(places).into_iter().filter_map(Value::as_table).flatten();
    let packages = strings(&["tool/hatch/build/packages", "tool/hatch/build/targets/wheel/packages"]);
    let parents = packages.map(|package| path::parent(package.trim_end_matches('/')).to_owned());
    let renamed = entries(&["tool/setuptools/package-dir"]).filter(|(name, _)| !name.is_empty());
    let rewritten = entries(&["tool/hatch/build/sources", "tool/hatch/build/targets/wheel/sources"]);
    let stripped = rewritten.filter(|(_, to)| to.as_str() == Some("")).map(|(from, _)| from.clone());
    Ok(Manifest {
        name: strings(&["project/name", "tool/poetry/name"]).next(),
        description: strings(&["project/description", "tool/poetry/description"]).next(),
        dependencies: strings(DEPENDENCY_LISTS)
            .chain(
                entries(DEPENDENCY_TABLES)
                    .filter(|(_, source)| source.get("path").is_none())
                    .map(|(name, _)| name.clone()),
            )
            .collect(),
        roots: strings(ROOTS).chain(parents).chain(stripped).collect(),
        renamed: renamed.filter_map(|(name, folder)| Some((name.clone(), folder.as_str()?.to_owned()))).collect(),
    })
}

/// Follows the keys of `place`, where `*` is any key. An array stands for its elements.
fn values_at<'a>(document: &'a Value, place: &str) -> Vec<&'a Value> {
    place.split('/').fold(vec![document], |values, wanted| {
        let entries = values.into_iter().filter_map(Value::as_table).flatten();
        let found = entries.filter(|(key, _)| wanted == "*" || *key == wanted).map(|(_, value)| value);
        found.flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)).collect()
    })
}

fn setup_cfg(text: &str) -> Manifest {
    let mut manifest = Manifest::default();
    let (mut section, mut key) = ("", "");
    for line in text.lines() {
        let mut value = line.trim();
        if line.starts_with('[') {
            (section, key) = (value, "");
        } else if !line.starts_with([' ', '\t', '#', ';'])
            && let Some((new_key, rest)) = line.split_once(['=', ':'])
        {
            (key, value) = (new_key.trim(), rest.trim());
        }
        match (section, key) {
            _ if value.is_empty() || value.starts_with(['#', ';']) => {}
            ("[metadata]", "name") => manifest.name = Some(value.to_owned()),
            ("[options]", "install_requires") | ("[options.extras_require]", _) => {
                manifest.dependencies.push(value.to_owned());
            }
            ("[options]", "package_dir") => {
                let (name, folder) = value.split_once('=').unwrap_or(("", value));
                manifest.add_package_folder(name.trim(), folder.trim());
            }
            _ => {}
        }
    }
    manifest
}

/// Only literals are seen. A syntax error is reported when the file is read as source.
fn setup_py(text: &str) -> Manifest {
    let mut script = SetupScript::default();
    parse::with_module(text, |parsed| script.visit_body(parsed.suite()))
        .map_or_else(|_| Manifest::default(), |()| script.manifest)
}

impl Manifest {
    fn add_package_folder(&mut self, name: &str, folder: &str) {
        match name {
            "" => self.roots.push(folder.to_owned()),
            _ => self.renamed.push((name.to_owned(), folder.to_owned())),
        }
    }
}

#[derive(Default)]
struct SetupScript {
    manifest: Manifest,
    in_requirements: bool,
}

impl SetupScript {
    /// A keyword argument, or a variable that is likely to become one.
    fn setting(&mut self, name: &str, value: &Expr) {
        let name = name.to_ascii_lowercase();
        match (name.as_str(), value) {
            ("name", _) => self.manifest.name = literal(value).map(str::to_owned).or(self.manifest.name.take()),
            ("package_dir", Expr::Dict(folders)) => {
                let pairs = folders.iter().filter_map(|item| literal(item.key.as_ref()?).zip(literal(&item.value)));
                pairs.for_each(|(name, folder)| self.manifest.add_package_folder(name, folder));
            }
            _ => {
                let outside = self.in_requirements;
                self.in_requirements |= name.contains("require");
                self.visit_expr(value);
                self.in_requirements = outside;
            }
        }
    }
}

impl Visitor<'_> for SetupScript {
    fn visit_stmt(&mut self, statement: &Stmt) {
        match statement.as_assign_stmt().map(|assignment| (assignment.targets.as_slice(), &assignment.value)) {
            Some(([Expr::Name(name)], value)) => self.setting(&name.id, value),
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_keyword(&mut self, keyword: &Keyword) {
        self.setting(keyword.arg.as_ref().map_or("", |name| name.as_str()), &keyword.value);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        let callee = expression.as_call_expr().and_then(|call| match &*call.func {
            Expr::Name(name) => Some(name.id.as_str()),
            Expr::Attribute(member) => Some(member.attr.as_str()),
            _ => None,
        });
        // Its `name` is a module's, not the distribution's.
        if callee.is_some_and(|name| name.ends_with("Extension")) {
            return;
        }
        if let (Expr::List(list), true) = (expression, self.in_requirements) {
            self.manifest.dependencies.extend(list.iter().filter_map(literal).map(str::to_owned));
        }
        visitor::walk_expr(self, expression);
    }
}

fn literal(expression: &Expr) -> Option<&str> {
    Some(expression.as_string_literal_expr()?.value.to_str())
}
