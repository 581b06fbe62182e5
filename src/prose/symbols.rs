//! Verifies pinned symbols, as in `src/cart.rs#Cart::total`.

use crate::model::language::Language;
use crate::model::tree::FileId;
use crate::model::{path, words};
use crate::prose::checker::{Checker, Verdict};

/// A symbol that is missing is looked for in this many files beside its own.
const MAX_NEIGHBOURS: usize = 50;
const MAX_COMPARED: usize = 2000;

/// A name, and the type that owns it.
pub struct Pin<'a> {
    owner: Option<&'a str>,
    name: &'a str,
}

/// The symbol must be in one of `files`, of which there is at least one.
pub fn verify(checker: &Checker<'_>, written: &str, files: &[FileId], fragment: &str) -> Verdict {
    let Some(pin) = Pin::parse(fragment) else { return Verdict::Alive };
    if files.iter().any(|&file| pin.is_in(checker, file)) {
        return Verdict::Alive;
    }
    let unreadable = files.iter().find_map(|&file| Some((checker.tree.path(file), checker.definitions(file).err()?)));
    let message = match (unreadable, files) {
        (Some((file, cause)), _) => format!("cannot look for `{fragment}` in `{file}`: {cause}"),
        (None, [file]) => format!("`{}` does not define `{fragment}`", checker.tree.path(*file)),
        (None, _) => format!("`{}` does not define `{fragment}`", written.split('#').next().unwrap_or_default()),
    };
    Verdict::error("dead-symbol", written, message, help(checker, files, &pin, fragment))
}

/// The source files directly in `folder`.
pub fn sources_in<'a>(checker: &'a Checker<'_>, folder: &str) -> impl Iterator<Item = FileId> + use<'a> {
    let children = checker.index.children(folder).iter();
    children.filter(|child| Language::of(child).is_some()).filter_map(|child| checker.tree.file(child))
}

impl<'a> Pin<'a> {
    /// `Cart`, `Cart::total`, `Cart.total()` or `cart!`.
    pub fn parse(fragment: &'a str) -> Option<Self> {
        let bare = fragment.split(['(', '<']).next()?.trim_end_matches('!');
        let mut names = bare.rsplit(['.', ':']).filter(|name| !name.is_empty());
        let pin = Self { name: names.next()?, owner: names.next() };
        let is_name = !bare.starts_with(|first: char| first.is_ascii_digit())
            && bare.chars().all(|letter| letter.is_alphanumeric() || "_$.:#".contains(letter));
        is_name.then_some(pin)
    }

    fn is_in(&self, checker: &Checker<'_>, file: FileId) -> bool {
        let is_it = |(owner, name): &(Option<String>, String)| {
            name == self.name && (self.owner.is_none() || self.owner == owner.as_deref())
        };
        checker.definitions(file).is_ok_and(|definitions| definitions.iter().any(is_it))
    }
}

fn help(checker: &Checker<'_>, files: &[FileId], pin: &Pin<'_>, fragment: &str) -> Option<String> {
    let file = checker.tree.path(*files.first()?);
    let folder = path::parent(file);
    let below = checker.tree.files_below(folder).take(MAX_COMPARED).filter(|(_, file)| Language::of(file).is_some());
    let neighbours = sources_in(checker, folder).take(MAX_NEIGHBOURS);
    let mut neighbours = neighbours.chain(below.map(|(file, _)| file).take(MAX_NEIGHBOURS));
    if let Some(other) = neighbours.find(|&other| pin.is_in(checker, other)) {
        return Some(format!("it seems to have moved to `{}#{fragment}`", checker.tree.path(other)));
    }
    let separator = if Language::of(file) == Some(Language::Rust) { "::" } else { "." };
    let spell = |(owner, name): &(Option<String>, String)| match owner {
        Some(owner) if pin.owner.is_some() => format!("{owner}{separator}{name}"),
        _ => name.clone(),
    };
    let definitions: Vec<_> = files.iter().filter_map(|&file| checker.definitions(file).ok()).collect();
    let names: Vec<String> = definitions.iter().flat_map(|all| all.iter()).take(MAX_COMPARED).map(spell).collect();
    words::nearest(fragment, names.iter().map(String::as_str)).map(|name| format!("did you mean `{name}`?"))
}
