//! Searches a file's roots for a module's name, as the interpreter searches its path.

use crate::lang::python::layout::{Kind, Layout, Root};
use crate::lang::python::modules::Walk;
use crate::lang::python::standard;
use crate::model::path;
use crate::model::tree::FileId;

/// The search path of one file.
pub struct Search<'a> {
    layout: &'a Layout<'a>,
    file: FileId,
    location: &'a str,
    folder: &'a str,
    roots: Vec<Root<'a>>,
}

/// What a module's name leads to.
pub enum Place<'a> {
    /// One file, whatever is imported from it.
    Module(FileId),
    /// The folders that make up a package: one, or for a namespace several.
    Package(Vec<Walk<'a>>),
    /// A package of the project that lacks the rest of the name.
    Missing(Walk<'a>),
    Outside,
}

impl<'a> Search<'a> {
    pub fn new(layout: &'a Layout<'a>, file: FileId, location: &'a str) -> Self {
        let folder = path::parent(location);
        Self { layout, file, location, folder, roots: layout.roots_near(folder) }
    }

    /// The nearest root above the file that is no guess.
    pub fn own_root(&self) -> Option<&'a str> {
        self.root_above(self.folder)
    }

    /// `first_name` is the first of the names that follow `from module import`.
    pub fn absolute(&self, parts: &[&str], first_name: Option<&str>) -> Place<'a> {
        let Some(&top) = parts.first() else { return Place::Outside };
        if standard::is_module(top) {
            return self.merge(self.shadowing(parts).into_iter(), parts);
        }
        let near = self.roots.iter().map(|root| (*root, root.kind != Kind::Guess));
        let far = self.layout.roots_with(top, self.folder);
        let far = far.filter(|far| self.roots.iter().all(|near| near.folder != far.folder));
        let walks = near.chain(far.map(|root| (root, false))).filter_map(|(root, is_certain)| {
            let walk = self.layout.modules.walk(root.folder, parts);
            (walk.matched > 0 && (is_certain || self.is_convincing(root, walk, parts, first_name))).then_some(walk)
        });
        self.merge(walks, parts)
    }

    /// `None` if the dots leave the repository. Where a namespace is involved, `parts` becomes the absolute name.
    pub fn relative<'p>(&self, level: usize, parts: &mut Vec<&'p str>) -> Option<Place<'a>>
    where
        'a: 'p,
    {
        let modules = &self.layout.modules;
        let base = if level == 1 { self.folder } else { path::ancestors(self.folder).nth(level - 2)? };
        let walk = modules.walk(base, parts);
        let is_settled = walk.module.is_some() || modules.is_in_package(base) || modules.is_closed(&walk);
        let root = if is_settled { None } else { self.root_above(base).filter(|root| *root != base) };
        let Some(root) = root else { return Some(self.merge([walk].into_iter(), parts)) };
        parts.splice(..0, path::below(base, root)?.split('/'));
        let others = self.layout.roots_with(parts[0], self.folder).map(|other| other.folder);
        let roots = std::iter::once(root).chain(others.filter(|other| *other != root));
        Some(self.merge(roots.map(|root| modules.walk(root, parts)), parts))
    }

    fn root_above(&self, folder: &str) -> Option<&'a str> {
        let roots = self.roots.iter().filter(|root| root.kind != Kind::Guess);
        roots.map(|root| root.folder).find(|root| path::is_within(folder, root))
    }

    /// Whether a find in a root that may not be on the search path is more than a name in common.
    fn is_convincing(&self, root: Root<'_>, mut walk: Walk<'a>, parts: &[&str], first_name: Option<&str>) -> bool {
        let modules = &self.layout.modules;
        if walk.module == Some(self.file) || self.layout.is_required(parts[0]) {
            return false;
        }
        match walk.module {
            _ if walk.matched > 1 || root.kind == Kind::Source => true,
            // Beside `app/app.py`, `app.db` and `from app import db` mean the package.
            Some(_) => {
                let is_in_namesake = |name| {
                    let mut folders = path::ancestors(self.location);
                    folders.any(|folder| path::file_name(folder) == parts[0] && modules.has(folder, name))
                };
                parts.len() == 1 && !first_name.is_some_and(is_in_namesake)
            }
            None if modules.package_file(walk.folder).is_some() => true,
            // A plain folder such as `examples/flask` must hold what is imported.
            None => parts.len() == 1 && first_name.is_some_and(|name| modules.step(&mut walk, name)),
        }
    }

    /// A module in the file's own root hides the standard one, unless the interpreter has that built in.
    fn shadowing(&self, parts: &[&str]) -> Option<Walk<'a>> {
        let modules = &self.layout.modules;
        let root = self.own_root().filter(|root| modules.has(root, parts[0]))?;
        let top = modules.walk(root, &parts[..1]);
        let is_regular = top.module.is_some() || modules.package_file(top.folder).is_some();
        (is_regular && !standard::is_built_in(parts[0])).then(|| modules.walk(root, parts))
    }

    /// Takes the first walk that settles the name, and gathers the parts of a namespace.
    fn merge(&self, walks: impl Iterator<Item = Walk<'a>>, parts: &[&str]) -> Place<'a> {
        let (mut portions, mut furthest) = (Vec::new(), None::<Walk<'a>>);
        for walk in walks {
            let is_furthest = furthest.is_none_or(|furthest| furthest.matched < walk.matched);
            match walk.module {
                // As in Python, a module wins over a plain folder of its name.
                Some(file) if walk.matched == parts.len() || (portions.is_empty() && is_furthest) => {
                    return Place::Module(file);
                }
                Some(_) => continue,
                None => {}
            }
            let is_closed = self.layout.modules.is_closed(&walk);
            if walk.matched == parts.len() {
                portions.push(walk);
            } else if is_furthest || is_closed {
                furthest = Some(walk);
            }
            if is_closed {
                break;
            }
        }
        if portions.is_empty() { furthest.map_or(Place::Outside, Place::Missing) } else { Place::Package(portions) }
    }
}
