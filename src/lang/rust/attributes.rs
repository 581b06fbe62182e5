//! What attributes say: test code, module paths, macro scope, and the paths that they name.

use std::ops::Range;

use super::cfg::excludes_products;
use super::outline::{PathAttribute, is_capitalized};
use super::paths::path_end;
use super::tokens::{Kind, Tokens};

use crate::model::tree::Unreadable;

/// What the attributes of one item add up to.
#[derive(Default)]
pub struct Attributes<'a> {
    pub is_test: bool,
    pub is_conditional: bool,
    /// The predicate of the attribute that was read last, if that was a `cfg`.
    pub predicate: Option<Range<usize>>,
    pub macro_use: bool,
    /// The names in `#[macro_use(a, b)]`.
    pub used_macros: Vec<&'a str>,
    pub is_macro_use_for_tests: bool,
    pub macro_export: bool,
    pub proc_macro: Option<ProcMacro<'a>>,
    /// A macro among them may add items beside this one.
    pub may_add_items: bool,
    pub paths: Vec<PathAttribute>,
}

#[derive(Clone, Copy)]
pub enum ProcMacro<'a> {
    Function,
    Attribute,
    Derive(&'a str),
}

/// Tokens of an attribute that may name something.
pub enum Named {
    Macro(Range<usize>),
    Arguments(Range<usize>),
    /// A string literal that holds a path or a type.
    InString(usize),
}

impl<'a> Attributes<'a> {
    /// Adds the attribute whose brackets hold `range`. Each thing that it names comes with "only in tests".
    pub fn read(&mut self, tokens: &Tokens<'a>, range: Range<usize>) -> Result<Vec<(Named, bool)>, Unreadable> {
        let mut named = Vec::new();
        let (mut next, mut waiting) = (Some((range.clone(), false)), Vec::new());
        while let Some((attribute, is_test)) = next.take().or_else(|| waiting.pop()) {
            let end = path_end(tokens, attribute.start);
            let (name, arguments) = (tokens.word(end - 1), tokens.inside(end));
            let is_conditional = attribute != range;
            match if end == attribute.start + 1 { name } else { "" } {
                "cfg" => {
                    self.is_conditional = true;
                    self.predicate = Some(arguments).filter(|_| !is_conditional);
                }
                "cfg_attr" => {
                    let mut parts = tokens.list(arguments);
                    let is_test = is_test || excludes_products(tokens, parts.next().unwrap_or_default(), true)?;
                    waiting.extend(parts.map(|part| (part, is_test)));
                }
                "path" => {
                    self.paths.extend(tokens.string(end + 1).map(|path| PathAttribute {
                        path,
                        is_conditional,
                        is_test,
                    }));
                }
                "derive" => {
                    for part in tokens.list(arguments) {
                        let path = part.start + usize::from(tokens.is(part.start, b'$'))..part.end;
                        let is_path = !path.is_empty() && path_end(tokens, path.start) == path.end;
                        self.may_add_items |= !only_implements_a_trait(tokens.word(part.end - 1));
                        named.extend(is_path.then_some((Named::Macro(path), is_test)));
                    }
                }
                "macro_use" => {
                    self.macro_use = true;
                    self.is_macro_use_for_tests = is_test;
                    self.used_macros.extend(tokens.list(arguments).map(|part| tokens.name(part.start)));
                }
                "macro_export" => self.macro_export = true,
                "proc_macro" => self.proc_macro = Some(ProcMacro::Function),
                "proc_macro_attribute" => self.proc_macro = Some(ProcMacro::Attribute),
                "proc_macro_derive" => self.proc_macro = Some(ProcMacro::Derive(tokens.name(arguments.start))),
                "allow" | "warn" | "deny" | "forbid" | "expect" | "doc" | "inline" | "cold" | "must_use" | "repr"
                | "deprecated" | "non_exhaustive" | "track_caller" | "no_mangle" | "unsafe" | "link" | "feature"
                | "no_std" | "no_main" | "target_feature" | "recursion_limit" => {}
                _ if matches!(tokens.word(attribute.start), "" | "rustfmt" | "clippy" | "diagnostic")
                    && (end == attribute.start || tokens.kind(attribute.start) == Kind::Word) => {}
                _ => {
                    self.is_test |= !is_conditional && matches!(name, "test" | "bench" | "rstest" | "test_case");
                    self.may_add_items |= !matches!(name, "serde" | "error" | "test" | "main" | "async_trait");
                    named.push((Named::Macro(attribute.start..end), is_test));
                    named.push((Named::Arguments(end..attribute.end), is_test));
                    if matches!(name, "serde" | "serde_as" | "schemars") {
                        let strings = arguments.filter(|&at| is_path_key(tokens.word(at)) && tokens.is(at + 1, b'='));
                        named.extend(strings.map(|at| (Named::InString(at + 2), is_test)));
                    }
                }
            }
        }
        Ok(named)
    }
}

/// The index after the item, statement, field or match arm that starts at `start`.
pub fn end_of_attributed(tokens: &Tokens<'_>, start: usize) -> usize {
    let (mut ends_at_comma, mut ends_at_brace, mut angles, mut at) = (true, true, 0_usize, start);

    loop {
        let next = tokens.after(at);
        match tokens.kind(at) {
            Kind::Close | Kind::Nothing => return at,
            Kind::Punct(b';') => return next,
            Kind::Punct(b',') if ends_at_comma && angles == 0 => return next,
            Kind::FatArrow => angles = 0,
            Kind::Punct(b'<') if opens_generics(tokens, at) => angles += 1,
            Kind::Punct(b'>') => angles = angles.saturating_sub(1),
            Kind::Open(b'{') if ends_at_brace && !goes_on_after_braces(tokens, next) => return next,
            Kind::Word if ends_at_comma => match tokens.word(at) {
                "fn" if tokens.opens(at + 1) => {}
                "impl" if tokens.is(at - 1, b':') => {}
                "fn" | "impl" | "struct" | "enum" | "trait" | "type" => ends_at_comma = false,
                "let" | "const" | "static" if tokens.is(at + 2, b':') || tokens.kind(at - 1) == Kind::Close => {
                    let is_binding = tokens.word(at) == "let" || tokens.is(at + 2, b':');
                    (ends_at_comma, ends_at_brace) = (!is_binding, !is_binding);
                }
                _ => {}
            },
            _ => {}
        }
        at = next;
    }
}

/// Taking a comparison for generic arguments would pass off the code after it as test code.
fn opens_generics(tokens: &Tokens<'_>, angle: usize) -> bool {
    let name = tokens.word(angle - 1);
    let is_type = is_capitalized(name) && name.contains(char::is_lowercase) && tokens.touches_next(angle - 1);
    is_type || tokens.kind(angle - 1) == Kind::Separator
}

/// Whether the token at `next` continues a pattern or an expression, and starts no item or statement.
fn goes_on_after_braces(tokens: &Tokens<'_>, next: usize) -> bool {
    let ends_guard = |kind: &Kind| matches!(kind, Kind::FatArrow | Kind::Open(b'{') | Kind::Close | Kind::Punct(b';'));
    match tokens.word(next) {
        "else" => true,
        "if" => tokens.level(next..tokens.len()).map(|at| tokens.kind(at)).find(ends_guard) == Some(Kind::FatArrow),
        _ => matches!(tokens.kind(next), Kind::FatArrow | Kind::Punct(b'.' | b'=' | b'>')),
    }
}

fn is_path_key(key: &str) -> bool {
    key.ends_with("with")
        || matches!(
            key,
            "skip_serializing_if" | "default" | "from" | "try_from" | "into" | "remote" | "getter" | "bound" | "as"
        )
}

fn only_implements_a_trait(derive: &str) -> bool {
    const TRAITS: &[&str] = &["Clone", "Copy", "Debug", "Default", "Eq", "Hash", "Ord", "PartialEq", "PartialOrd"];
    TRAITS.contains(&derive) || matches!(derive, "Serialize" | "Deserialize" | "Error")
}
