//! Turns what an import names into its targets: files, absent paths and outside modules.

use std::ops::Range;

use crate::lang::python::extract::{self, Written};
use crate::lang::python::layout::Layout;
use crate::lang::python::modules::Walk;
use crate::lang::python::search::{Place, Search};
use crate::lang::python::standard;
use crate::model::import::{External, Origin, Target};
use crate::model::language::Language;
use crate::model::path::{self, RepoPath};
use crate::model::tree::{FileId, Tree};

/// Names that other distributions own or share, although a project often has a plain folder that is called the same.
const FOREIGN_NAMESPACES: &str = "
    airflow alembic ansible ansible_collections azure backports celery collective docker flufl google jaraco kubernetes
    mpl_toolkits opentelemetry plone redis repoze ruamel sphinxcontrib zc zope";

/// Resolves the imports of one file.
pub struct Resolver<'a> {
    tree: &'a Tree,
    layout: &'a Layout<'a>,
    search: Search<'a>,
}

impl<'a> Resolver<'a> {
    pub fn new(tree: &'a Tree, layout: &'a Layout<'a>, file: FileId) -> Self {
        Self { tree, layout, search: Search::new(layout, file, tree.path(file)) }
    }

    /// Gives `add` each target of `import`, with the text that names it.
    pub fn resolve(&self, import: &Written<'_>, mut add: impl FnMut(Target, Range<u32>)) {
        let mut parts: Vec<&str> = import.module.split('.').filter(|part| !part.is_empty()).collect();
        let mut names = import.names.iter().filter(|alias| alias.name.as_str() != "*").peekable();
        let place = match import.level {
            0 => self.search.absolute(&parts, names.peek().map(|alias| alias.name.as_str())),
            level => match self.search.relative(level, &mut parts) {
                Some(place) => place,
                None => return add(Target::Unresolved(".".repeat(level) + &import.module), import.span.clone()),
            },
        };
        let is_relative = import.level > 0;
        let portions = match place {
            Place::Module(file) => return add(Target::File(file), import.span.clone()),
            Place::Package(portions) => portions,
            Place::Missing(walk) if let Some(target) = self.missing(&walk, &parts, is_relative) => {
                return add(target, import.span.clone());
            }
            Place::Outside if let Some(absent) = self.ignored_module(&parts) => {
                return add(absent, import.span.clone());
            }
            Place::Missing(_) | Place::Outside => {
                if names.peek().is_none() {
                    add(external(&parts, None), import.span.clone());
                }
                return names.for_each(|alias| add(external(&parts, Some(&alias.name)), extract::span(&alias.name)));
            }
        };
        let own_file = portions.iter().find_map(|walk| self.layout.modules.package_file(walk.folder));
        let mut uses_package = names.peek().is_none();
        for alias in names {
            let target = match self.submodule(&portions, &alias.name) {
                Some(file) => file.map(Target::File),
                None if own_file.is_some() => {
                    uses_package = true;
                    None
                }
                None => {
                    let absent =
                        self.missing(&portions[0], &[&parts[..], &[alias.name.as_str()]].concat(), is_relative);
                    absent.or_else(|| Some(external(&parts, Some(&alias.name))))
                }
            };
            target.into_iter().for_each(|target| add(target, extract::span(&alias.name)));
        }
        match own_file {
            Some(file) if uses_package => add(Target::File(file), import.span.clone()),
            None if uses_package && !is_relative && parts.len() == 1 && self.is_foreign(parts[0]) => {
                add(external(&parts, None), import.span.clone());
            }
            _ => {}
        }
    }

    /// `Some(None)` if `name` is a namespace, which has no file.
    fn submodule(&self, portions: &[Walk<'a>], name: &str) -> Option<Option<FileId>> {
        let modules = &self.layout.modules;
        let found = portions.iter().copied().filter_map(|mut walk| modules.step(&mut walk, name).then_some(walk));
        let mut files = found.map(|walk| walk.module.or_else(|| modules.package_file(walk.folder))).peekable();
        files.peek()?;
        Some(files.flatten().next())
    }

    /// The target for a name that `walk` did not reach. `None` if another distribution may provide it.
    fn missing(&self, walk: &Walk<'a>, parts: &[&str], is_relative: bool) -> Option<Target> {
        let modules = &self.layout.modules;
        let stem = path::child(walk.folder, &parts[walk.matched..].join("/"));
        if let Some(file) = modules.unlisted(&stem).or_else(|| modules.provider(walk.folder, parts[walk.matched])) {
            return Some(Target::File(file));
        }
        let is_shared = || !modules.is_closed(walk) && (self.is_foreign(parts[0]) || self.layout.is_extended(parts[0]));
        if !is_relative && (is_shared() || self.tree.is_foreign(&stem)) {
            return None;
        }
        let is_folder = self.tree.is_foreign(&stem) || self.tree.is_ignored(&stem, true);
        Some(Target::Absent(RepoPath::new(&(stem + if is_folder { "/__init__.py" } else { ".py" }))))
    }

    /// A top-level module that git ignores by name, such as `local_settings.py`.
    fn ignored_module(&self, parts: &[&str]) -> Option<Target> {
        let &[name] = parts else { return None };
        if standard::is_module(name) || self.layout.is_required(name) {
            return None;
        }
        let stem = path::child(self.search.own_root()?, name);
        let file = format!("{stem}.py");
        // A pattern that also covers the bare name, such as `*`, is not about this module.
        (self.tree.is_ignored(&file, false) && !self.tree.is_ignored(&stem, false))
            .then(|| Target::Absent(RepoPath::new(&file)))
    }

    fn is_foreign(&self, top: &str) -> bool {
        FOREIGN_NAMESPACES.split_ascii_whitespace().any(|name| name == top) || self.layout.is_required(top)
    }
}

fn external(module: &[&str], name: Option<&str>) -> Target {
    let mut dotted = String::with_capacity(module.iter().chain(&name).map(|part| part.len() + 1).sum());
    for part in module.iter().chain(&name) {
        dotted.push_str(part);
        dotted.push('.');
    }
    dotted.pop();
    let top = module.first().copied().unwrap_or_default();
    let origin = if standard::is_module(top) { standard::origin(&dotted) } else { Origin::ThirdParty };
    Target::External(External { name: dotted, package_length: top.len(), origin, language: Language::Python })
}
