//! The source files behind a package's entry points, which often name build output that is not there.

use super::packages::Package;
use super::tsconfig::Tsconfig;
use super::{probe, subpaths};
use crate::model::import::Target;
use crate::model::language::Language;
use crate::model::path::{self, RepoPath};
use crate::model::tree::{FileId, Tree};

const SOURCE_FOLDERS: [&str; 7] = ["src", "source", "lib", "src/lib", "", "addon", "app"];

pub struct EntryPoints<'p> {
    pub tree: &'p Tree,
    pub package: &'p Package<'p>,
    /// The projects beside the manifest.
    pub projects: &'p [&'p Tsconfig],
}

impl EntryPoints<'_> {
    /// What the package gives for `subpath`, which is empty for the package itself. Never nothing.
    pub fn resolve(&self, subpath: &str, is_require: bool) -> Vec<Target> {
        self.resolve_with(subpaths::exported(&self.package.manifest["exports"], subpath, is_require), subpath)
    }

    /// What a path to the package's folder means. `exports` has no say in that.
    pub fn resolve_folder(&self) -> Option<Vec<Target>> {
        Some(self.resolve_with(Vec::new(), "")).filter(|targets| matches!(targets[..], [Target::File(_)]))
    }

    fn resolve_with(&self, mut written: Vec<String>, subpath: &str) -> Vec<Target> {
        let mut files = self.files(&written);
        if written.is_empty() {
            let fields = ["source", "main", "module", "types", "typings", "svelte", "browser"];
            written = match subpath {
                "" => fields.iter().filter_map(|field| self.package.text(field)).map(str::to_owned).collect(),
                _ => vec![subpath.to_owned()],
            };
            files = self.files(&written);
            files.truncate(1);
        }
        if files.is_empty() {
            files.extend(self.by_convention(subpath, &written));
        }
        if files.is_empty() {
            let named = written.first().and_then(|target| path::join(self.package.folder, target));
            return vec![Target::Absent(
                named.unwrap_or_else(|| RepoPath::new(&path::child(self.package.folder, "index"))),
            )];
        }
        files.into_iter().map(Target::File).collect()
    }

    /// The files behind `targets`, each once. Declarations count only where there is nothing else.
    pub fn files(&self, targets: &[String]) -> Vec<FileId> {
        let paths = targets.iter().filter_map(|target| path::join(self.package.folder, target));
        let mut files = Vec::new();
        for file in paths.filter_map(|path| self.file(&path)) {
            if !files.contains(&file) {
                files.push(file);
            }
        }
        let is_source = |file: &FileId| !probe::is_declaration(self.tree.path(*file));
        if files.iter().any(is_source) {
            files.retain(is_source);
        }
        files
    }

    fn file(&self, path: &str) -> Option<FileId> {
        self.by_out_dir(path).or_else(|| probe::module(self.tree, path)).or_else(|| self.by_layout(path))
    }

    fn by_out_dir(&self, output: &str) -> Option<FileId> {
        self.projects.iter().find_map(|project| {
            let rest = project.out_dirs.iter().find_map(|folder| path::below(output, folder))?;
            // Without `rootDir`, the compiler takes the folder that all inputs share.
            let included =
                project.include.iter().map(|glob| glob.split('*').next().unwrap_or_default().trim_end_matches('/'));
            let mut roots = project.root_dir.as_deref().into_iter().chain(included).chain([self.package.folder]);
            roots.find_map(|root| self.source(root, rest))
        })
    }

    /// For a bundler, whose config is not read: `dist/esm/a/b.js` comes from `src/a/b.ts` or the like.
    fn by_layout(&self, output: &str) -> Option<FileId> {
        let within = path::below(output, self.package.folder)?;
        // Only folders that say how it was built may be left out: `dist/a/index.js` is not `src/index.ts`.
        let mut shorter = std::iter::successors(Some(within), |rest| {
            rest.split_once('/').filter(|(folder, _)| is_output_folder(folder)).map(|(_, rest)| rest)
        });
        shorter.find_map(|rest| self.in_source_folders(rest)).filter(|_| !within.starts_with("src/"))
    }

    /// For a bundle, whose name says nothing of its source.
    fn by_convention(&self, subpath: &str, written: &[String]) -> Option<FileId> {
        let bundles = || written.iter().filter(|target| *target != subpath).map(|target| path::stem(target));
        if !subpath.is_empty() {
            let mut names = bundles().filter(|name| *name != "index");
            return self.in_source_folders(subpath).or_else(|| names.find_map(|name| self.in_any_case(name)));
        }
        // `cart.esm-bundler.js` may come from `src/Cart.ts`.
        let mut names = bundles().filter_map(|name| name.split('.').next()).chain(["main", "public-api", "public_api"]);
        let index = probe::index(self.tree, self.package.folder).or_else(|| self.in_source_folders("index"));
        index.or_else(|| names.find_map(|name| self.in_source_folders(name).or_else(|| self.in_any_case(name))))
    }

    fn in_any_case(&self, stem: &str) -> Option<FileId> {
        let mut files = self.tree.files_in(&path::child(self.package.folder, "src"));
        let found = files.find(|(_, file)| {
            path::stem(file).eq_ignore_ascii_case(stem) && Language::of(file) == Some(Language::TypeScript)
        });
        found.map(|(file, _)| file)
    }

    fn in_source_folders(&self, rest: &str) -> Option<FileId> {
        SOURCE_FOLDERS.iter().find_map(|folder| self.source(&path::join(self.package.folder, folder)?, rest))
    }

    /// The source in `root` of the output `rest`.
    fn source(&self, root: &str, rest: &str) -> Option<FileId> {
        let endings = [".d.ts", ".d.mts", ".d.cts", ".js", ".mjs", ".cjs", ".jsx"];
        let stem = endings.iter().find_map(|ending| rest.strip_suffix(ending)).unwrap_or(rest);
        probe::module(self.tree, &path::join(root, stem)?)
    }
}

/// `dist`, `esm2022`, `dist-types`, `.output` and the like.
fn is_output_folder(name: &str) -> bool {
    #[rustfmt::skip]
    const NAMES: [&str; 28] = [
        "", "dist", "build", "lib", "out", "output", "src", "es", "esm", "fesm", "esnext", "cjs", "mjs", "commonjs", "umd",
        "types", "typings", "dts", "module", "modern", "legacy", "node", "browser", "js", "dev", "prod", "development",
        "production",
    ];
    NAMES.contains(&name.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default())
}
