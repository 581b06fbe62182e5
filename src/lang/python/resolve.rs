//! Finds the file that an import names.

use std::ops::Range;

use crate::lang::python::extract::{self, Written};
use crate::lang::python::layout::{Kind, Layout, Root};
use crate::lang::python::modules::Walk;
use crate::lang::python::standard;
use crate::model::import::{External, Origin, Target};
use crate::model::language::Language;
use crate::model::path::{self, RepoPath};
use crate::model::tree::{FileId, Tree};

/// Names that other distributions own or share, although a project often has a plain folder that is called the same.
const FOREIGN_NAMESPACES: &[&str] = &[
    "airflow",
    "alembic",
    "ansible",
    "ansible_collections",
    "azure",
    "backports",
    "celery",
    "collective",
    "docker",
    "flufl",
    "google",
    "jaraco",
    "kubernetes",
    "mpl_toolkits",
    "opentelemetry",
    "plone",
    "redis",
    "repoze",
    "ruamel",
    "sphinxcontrib",
    "zc",
    "zope",
];

/// Resolves the imports of one file.
pub struct Resolver<'a> {
    tree: &'a Tree,
    layout: &'a Layout<'a>,
    file: FileId,
    folder: &'a str,
    roots: Vec<Root<'a>>,
}

/// What a module's name leads to.
enum Place<'a> {
    /// One file, whatever is imported from it.
    Module(FileId),
    /// The folders that make up a package: one, or for a namespace several.
    Package(Vec<Walk<'a>>),
    /// A package of the project that lacks the rest of the name.
    Missing(Walk<'a>),
    Outside,
}

impl<'a> Resolver<'a> {
    pub fn new(tree: &'a Tree, layout: &'a Layout<'a>, file: FileId) -> Self {
        let folder = path::parent(tree.path(file));
        Self { tree, layout, file, folder, roots: layout.roots_near(folder) }
    }

    /// Gives `add` each target of `import`, with the text that names it.
    pub fn resolve(&self, import: &Written<'_>, mut add: impl FnMut(Target, Range<u32>)) {
        let mut parts: Vec<&str> = import.module.split('.').filter(|part| !part.is_empty()).collect();
        let place = match import.level {
            0 => self.absolute(&parts),
            level => match self.relative(level, &mut parts) {
                Some(place) => place,
                None => return add(Target::Unresolved(".".repeat(level) + &import.module), import.span.clone()),
            },
        };
        let is_relative = import.level > 0;
        let mut names = import.names.iter().filter(|alias| alias.name.as_str() != "*").peekable();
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

    fn absolute(&self, parts: &[&str]) -> Place<'a> {
        let modules = &self.layout.modules;
        let Some(&top) = parts.first() else { return Place::Outside };
        if standard::is_module(top) {
            return self.shadowing(parts).map_or(Place::Outside, |walk| self.merge([walk].into_iter(), parts));
        }
        let near = self.roots.iter().map(|root| (*root, true));
        let far = self
            .layout
            .roots_with(top, self.folder)
            .filter(|far| self.roots.iter().all(|near| near.folder != far.folder));
        let walks = near.chain(far.map(|root| (root, false))).filter_map(|(root, is_near)| {
            let walk = Some(modules.walk(root.folder, parts)).filter(|walk| walk.matched > 0)?;
            if is_near && root.kind != Kind::Guess {
                return Some(walk);
            }
            // Elsewhere, a name in common is too little: a plain folder must have more of the import,
            // and neither may be the importer itself or something that a manifest requires.
            let is_plain_folder = walk.module.is_none() && modules.package_file(walk.folder).is_none();
            let is_chance = walk.matched == 1 && is_plain_folder && root.kind != Kind::Source && parts.len() > 1;
            (!is_chance && walk.module != Some(self.file) && !self.layout.is_required(top)).then_some(walk)
        });
        self.merge(walks, parts)
    }

    /// A module in the file's own root hides the standard one, unless the interpreter has that built in.
    fn shadowing(&self, parts: &[&str]) -> Option<Walk<'a>> {
        let modules = &self.layout.modules;
        let root =
            self.roots.iter().find(|root| root.kind != Kind::Guess && path::is_within(self.folder, root.folder))?;
        let top = Some(modules.walk(root.folder, &parts[..1])).filter(|top| top.matched > 0)?;
        let is_regular = top.module.is_some() || modules.package_file(top.folder).is_some();
        (is_regular && !standard::is_built_in(parts[0])).then(|| modules.walk(root.folder, parts))
    }

    /// `None` if the dots leave the repository. Where a namespace is involved, `parts` becomes the absolute name.
    fn relative<'p>(&self, level: usize, parts: &mut Vec<&'p str>) -> Option<Place<'a>>
    where
        'a: 'p,
    {
        let modules = &self.layout.modules;
        let base = path::ancestors(self.tree.path(self.file)).nth(level - 1)?;
        let walk = modules.walk(base, parts);
        let is_found =
            walk.module.is_some() || (walk.matched == parts.len() && modules.package_file(walk.folder).is_some());
        let root = self.roots.iter().find(|root| root.kind != Kind::Guess && path::is_within(base, root.folder));
        let Some(root) = root.filter(|root| !is_found && root.folder != base && !modules.is_in_package(base)) else {
            return Some(self.merge([walk].into_iter(), parts));
        };
        parts.splice(..0, path::below(base, root.folder)?.split('/'));
        let own = modules.walk(root.folder, parts);
        let others = self.layout.roots_with(parts[0], self.folder).map(|root| modules.walk(root.folder, parts));
        Some(self.merge([own].into_iter().chain(others.filter(|other| other.start != own.start)), parts))
    }

    /// Takes the first walk that settles the name, and gathers the parts of a namespace.
    fn merge(&self, walks: impl Iterator<Item = Walk<'a>>, parts: &[&str]) -> Place<'a> {
        let modules = &self.layout.modules;
        let (mut portions, mut furthest) = (Vec::new(), None::<Walk<'a>>);
        let mut previous = None;
        for walk in walks {
            if previous.replace(walk).is_some_and(|previous| modules.is_closed(&previous)) {
                break;
            }
            match walk.module {
                Some(file)
                    if portions.is_empty() && furthest.is_none_or(|furthest| furthest.matched < walk.matched) =>
                {
                    return Place::Module(file);
                }
                Some(_) => {}
                None if walk.matched == parts.len() => portions.push(walk),
                None => furthest = furthest.filter(|furthest| furthest.matched >= walk.matched).or(Some(walk)),
            }
        }
        if portions.is_empty() { furthest.map_or(Place::Outside, Place::Missing) } else { Place::Package(portions) }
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
        if let Some(file) = modules.unlisted(&stem) {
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
        let root = self.roots.iter().find(|root| path::is_within(self.folder, root.folder))?;
        let stem = path::child(root.folder, name);
        let file = format!("{stem}.py");
        // A pattern that also covers the bare name, such as `*`, is not about this module.
        (self.tree.is_ignored(&file, false) && !self.tree.is_ignored(&stem, false))
            .then(|| Target::Absent(RepoPath::new(&file)))
    }

    fn is_foreign(&self, top: &str) -> bool {
        FOREIGN_NAMESPACES.contains(&top) || self.layout.is_required(top)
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
