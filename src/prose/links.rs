//! Verifies links and images: the file that each leads to, and the place in it.

use percent_encoding::percent_decode_str;

use crate::model::language::Language;
use crate::model::path::is_markdown;
use crate::model::path::{self, RepoPath};
use crate::model::tree::FileId;
use crate::model::{markdown, words};
use crate::prose::checker::{Checker, Verdict};
use crate::prose::page::Page;
use crate::prose::sites::{self, Generator, Site};
use crate::prose::symbols;

/// No file system takes a longer path.
pub const MAX_PATH_BYTES: usize = 1024;

pub fn verify(checker: &Checker<'_>, page: &Page<'_>, written: &str) -> Verdict {
    let is_template = ["{{", "{%", "${", "<", "%7B"].iter().any(|sign| written.contains(sign))
        || written.starts_with(['{', '$', '@', '~']);
    if is_template || written.is_empty() || written.len() > MAX_PATH_BYTES {
        return Verdict::NoClaim;
    }
    let (address, fragment) = written.split_once('#').unwrap_or((written, ""));
    let decoded = |text| percent_decode_str(text).decode_utf8_lossy();
    let address = decoded(address.split('?').next().unwrap_or_default());
    let link = Link { checker, page, written, fragment: &decoded(fragment) };
    if ["https://", "http://", "//"].iter().any(|scheme| address.starts_with(scheme)) {
        link.on_the_web(&address)
    } else if has_scheme(&address) {
        Verdict::NoClaim
    } else if address.is_empty() {
        checker.tree.file(page.path).map_or(Verdict::NoClaim, |file| link.in_file(file, false))
    } else if let Some(rest) = address.strip_prefix('/') {
        link.at_the_root(rest)
    } else {
        link.relative(&address)
    }
}

/// Verifies what follows the `#` of a reference to `file`.
pub fn verify_fragment(checker: &Checker<'_>, page: &Page<'_>, written: &str, file: FileId, fragment: &str) -> Verdict {
    Link { checker, page, written, fragment }.in_file(file, false)
}

struct Link<'a, 'tree> {
    checker: &'a Checker<'tree>,
    page: &'a Page<'a>,
    written: &'a str,
    fragment: &'a str,
}

impl Link<'_, '_> {
    fn on_the_web(&self, url: &str) -> Verdict {
        let Some(repository) = self.checker.repository() else { return Verdict::NoClaim };
        let Some(target) = repository.path_of(url).and_then(|inside| path::join("", inside)) else {
            return Verdict::NoClaim;
        };
        let is_ours = repository.is_certain || (target.contains('/') && self.starts_in_a_folder("", &target));
        if !is_ours {
            return Verdict::NoClaim;
        }
        self.in_place(&target).unwrap_or_else(|| self.dead(&target, &str::to_owned))
    }

    fn relative(&self, address: &str) -> Verdict {
        let folder = self.page.folder();
        let target = path::join(folder, address);
        if let Some(verdict) = target.as_ref().and_then(|target| self.in_place(target)) {
            return verdict;
        }
        // Editors open `a.rs:12` at that line.
        let with_line = target.as_ref().and_then(|target| target.split_once(':'));
        if let Some((file, line)) =
            with_line.and_then(|(file, line)| self.checker.tree.file(file).zip(line.parse().ok()))
        {
            return self.at_line(file, line);
        }
        // A site may serve `a/b.md` as the folder `a/b/`, one level down.
        let as_folder = path::join(&path::child(folder, path::stem(self.page.path)), address);
        let mut published = target.iter().chain(&as_folder).filter(|_| !is_markdown(address));
        if let Some(file) = published.find_map(|target| sites::page_at(self.checker.tree, target)) {
            return self.in_file(file, true);
        }
        let Some(target) = &target else { return self.outside(address) };
        match self.site() {
            Some(site) => self.on_a_site(site, address, target, as_folder.filter(|_| !is_markdown(address))),
            None if address.ends_with(".html") && !self.checker.tree.exists(path::parent(target)) => {
                // The text is made into pages of a site, as manual pages and a crate's README are.
                let page = format!("{}.md", address.trim_start_matches("../").trim_end_matches(".html"));
                let is_known = self.checker.index.ending_in(&page).next().is_some();
                if is_known { Verdict::NoClaim } else { self.dead_from_here(target).softened() }
            }
            None => self.dead_from_here(target),
        }
    }

    /// A relative link that leads to no file, on a page that `site` publishes.
    fn on_a_site(&self, site: Site<'_>, address: &str, target: &str, as_folder: Option<RepoPath>) -> Verdict {
        let tree = self.checker.tree;
        let is_routed = site.generator == Generator::Routing;
        let elsewhere = [as_folder, path::join(site.root, address).filter(|_| is_routed)];
        if let Some(verdict) = elsewhere.iter().flatten().find_map(|target| self.in_place(target)) {
            return verdict;
        }
        // mdBook serves a `README.md` as `index.html`, and other generators take `.md` for `.mdx`.
        let renamed = target.strip_suffix(".md").filter(|address| is_routed || path::file_name(address) == "index");
        if let Some(file) = renamed.and_then(|address| sites::page_at(tree, address)) {
            return self.in_file(file, true);
        }
        let is_built = match path::below(target, site.root) {
            Some(inside) => ["print.html", "index.html"].contains(&inside) || self.checker.is_ignored(target),
            None => address.ends_with(".html"),
        };
        if is_built || (is_routed && ["", "html"].contains(&path::extension(address))) {
            return Verdict::NoClaim;
        }
        // mdBook also turns `.md` into `.html` in links to the books that are served beside it.
        let may_be_another_book = site.generator == Generator::MdBook
            && is_markdown(target)
            && !path::is_within(target, site.root)
            && !tree.exists(path::parent(target));
        if may_be_another_book { self.dead_from_here(target).softened() } else { self.dead_from_here(target) }
    }

    /// `/a/b` starts at the repository's root on GitHub, and at some folder of it on a site.
    fn at_the_root(&self, address: &str) -> Verdict {
        let Some(target) = path::join("", address) else { return Verdict::NoClaim };
        let tree = self.checker.tree;
        let site = self.site();
        if let Some(verdict) = self.in_place(&target).filter(|_| site.is_none() || tree.file(&target).is_some()) {
            return verdict;
        }
        for base in path::ancestors(self.page.path) {
            let below = |folder: &str| path::child(base, &path::child(folder, &target));
            if let Some(file) = tree.file(&below("")).or_else(|| sites::page_at(tree, below("").trim_end_matches('/')))
            {
                return self.in_file(file, true);
            }
            if ["static", "public", "website/static"].iter().any(|folder| tree.exists(&below(folder))) {
                return Verdict::Alive;
            }
        }
        let root = site.map_or("", |site| site.root);
        let is_address = ["", "html"].contains(&path::extension(&target));
        let is_routed = site.is_some_and(|site| site.generator == Generator::Routing);
        // Without a site's settings, `/docs/intro` may as well be an address on a site that is built elsewhere.
        let is_ours = is_markdown(&target)
            || (target.contains('/')
                && self.starts_in_a_folder(root, &target)
                && !is_routed
                && !(is_address && site.is_none() && target.starts_with("doc")));
        if !is_ours || (site.is_some() && self.checker.index.ending_in(&target).next().is_some()) {
            return Verdict::NoClaim;
        }
        self.dead(&path::child(root, &target), &|real| format!("/{}", path::below(real, root).unwrap_or(real)))
    }

    /// `../../issues` leads to a page of the forge, and a project may be a folder of a larger repository.
    fn outside(&self, address: &str) -> Verdict {
        let rest = address.trim_start_matches("../");
        if !rest.contains('/') || self.checker.tree.file(rest).is_none() {
            return Verdict::NoClaim;
        }
        let message = format!("the link to `{}` leaves the project", self.written);
        let help = format!("did you mean `{}`?", markdown::href(self.page.path, rest));
        Verdict::error("dead-link", self.written, message, Some(help)).softened()
    }

    /// `None` if there is nothing at `target`.
    fn in_place(&self, target: &RepoPath) -> Option<Verdict> {
        let tree = self.checker.tree;
        if let Some(file) = tree.file(target) {
            return Some(self.in_file(file, false));
        }
        let Some(folder) = tree.folder(target) else { return tree.is_foreign(target).then_some(Verdict::NoClaim) };
        let page = || sites::page_at(tree, folder).filter(|_| !self.fragment.is_empty());
        Some(page().map_or(Verdict::Alive, |file| self.in_file(file, false)))
    }

    /// `is_published` says that the link can only be meant for a site.
    fn in_file(&self, file: FileId, is_published: bool) -> Verdict {
        let target = self.checker.tree.path(file);
        // `#:~:text=` is the browser's own, and `#/` and `#!` are a script's.
        let fragment = self.fragment.split(":~:").next().unwrap_or_default();
        if fragment.is_empty() || fragment.starts_with(['/', '!']) {
            Verdict::Alive
        } else if let Some(line) = last_line(fragment) {
            self.at_line(file, line)
        } else if is_markdown(target) {
            self.at_anchor(file, fragment, is_published)
        } else if Language::of(target).is_some() {
            symbols::verify(self.checker, self.written, &[file], fragment)
        } else {
            Verdict::Alive
        }
    }

    fn at_line(&self, file: FileId, line: usize) -> Verdict {
        let Some(count) = self.checker.line_count(file).ok().filter(|count| line > **count) else {
            return Verdict::Alive;
        };
        let target = self.checker.tree.path(file);
        let message = format!("`{target}` has no line {line}: it has {}", words::count(*count, "line"));
        let help = Language::of(target).map(|_| format!("a name, as in `{target}#Name`, stays true when lines move"));
        Verdict::error("dead-anchor", self.written, message, help)
    }

    fn at_anchor(&self, file: FileId, fragment: &str, is_published: bool) -> Verdict {
        let target = self.checker.tree.path(file);
        let other = (target.as_str() != self.page.path).then(|| self.checker.anchors(file));
        let anchors = match &other {
            None => &self.page.anchors,
            Some(Ok(anchors)) => anchors,
            Some(Err(cause)) => {
                return Verdict::error("dead-anchor", self.written, format!("cannot read `{target}`: {cause}"), None);
            }
        };
        let is_published = || is_published || self.page.has_front_matter() || self.site().is_some();
        if anchors.has(fragment) || (is_published() && anchors.has_loosely(fragment)) {
            return Verdict::Alive;
        }
        let place = if other.is_some() { format!("`{target}`") } else { "this page".to_owned() };
        let nearest = anchors.nearest(fragment);
        let help = nearest.map(|anchor| format!("did you mean `#{anchor}`?"));
        let message = format!("{place} has no heading or anchor `#{fragment}`");
        let verdict = Verdict::error("dead-anchor", self.written, message, help);
        // A link that misses the title still opens the page at the title. MDX's components make anchors of their own.
        let means_title =
            nearest.is_some_and(|nearest| Some(nearest) == anchors.title.as_deref() && nearest.contains(fragment));
        if means_title || path::extension(target) == "mdx" { verdict.softened() } else { verdict }
    }

    fn dead_from_here(&self, target: &str) -> Verdict {
        self.dead(target, &|real| markdown::href(self.page.path, real))
    }

    fn dead(&self, target: &str, spell: &dyn Fn(&str) -> String) -> Verdict {
        let index = &self.checker.index;
        let (fault, help) = if self.checker.tree.is_ignored(target, self.written.ends_with('/')) {
            ("is ignored by git", Some("no reader of the repository has it; name it in inline code instead".to_owned()))
        } else {
            let page = target.strip_suffix(".html").map(|address| format!("{address}.md"));
            let guess = index.guess(page.as_deref().unwrap_or(target));
            ("does not exist", guess.map(|guess| guess.help(spell)))
        };
        let message = match target == self.written {
            true => format!("the link's target `{target}` {fault}"),
            false => format!("the link to `{}` is dead: `{target}` {fault}", self.written),
        };
        Verdict::error("dead-link", self.written, message, help)
    }

    fn site(&self) -> Option<Site<'_>> {
        self.checker.sites.publishing(self.page.path)
    }

    fn starts_in_a_folder(&self, base: &str, target: &str) -> bool {
        self.checker.tree.folder(&path::child(base, target.split('/').next().unwrap_or_default())).is_some()
    }
}

fn has_scheme(address: &str) -> bool {
    address.split_once(':').is_some_and(|(scheme, rest)| {
        let is_line = rest.starts_with(|first: char| first.is_ascii_digit()) && scheme.contains('.');
        !scheme.contains('/') && !is_line
    })
}

/// The last line of `L3`, `L3-L9`, `L3C1-L9C5` or GitLab's `L3-9`.
pub fn last_line(fragment: &str) -> Option<usize> {
    let lines = fragment.strip_prefix('L')?.split('-');
    let numbers = lines.map(|line| line.trim_start_matches('L').split('C').next()?.parse::<usize>().ok());
    numbers.collect::<Option<Vec<_>>>()?.into_iter().max()
}
