//! Reads the paths outside `use`: in types, expressions, patterns, attributes and macro calls.

use std::ops::Range;

use super::locals::locals;
use super::{Found, Holds, Spelling, Walk};
use crate::lang::rust::attributes::Named;
use crate::lang::rust::external::is_built_in;
use crate::lang::rust::outline::{
    ATTRIBUTE, Context, GUESS, MACRO, MODULE, Namespaces, TYPE, VALUE, Visibility, is_capitalized,
};
use crate::lang::rust::paths::{is_keyword, path_end, spelled, starts_path};
use crate::lang::rust::tokens::{Kind, Tokens};

impl Walk<'_, '_> {
    /// Reads from the word or `::` at `start`, and returns the index at which the walk goes on.
    pub(super) fn path(&mut self, start: usize) -> usize {
        let tokens = self.tokens;
        let end = path_end(tokens, start);
        let is_path = starts_path(tokens, start);
        if end > start && tokens.is(end, b'!') && tokens.opens(end + 1) {
            if is_path {
                self.mention(start..end, MACRO, self.is_test(start), self.group.context);
            }
            return self.macro_call(end - 1);
        }
        let sees_globs = start >= self.globs_start && (self.with_tests || !self.is_test(start));
        let namespaces = match end - start {
            _ if !is_path => None,
            1 if sees_globs => self.namespaces_of_bare_name(start),
            1 => None,
            // As in `T::Item`.
            _ if sees_globs && is_capitalized(tokens.name(start)) && self.is_local(start) => None,
            _ if tokens.kind(end) == Kind::Separator && !tokens.is(end + 1, b'<') => Some(MODULE | TYPE),
            _ => Some(TYPE | VALUE),
        };
        if let Some(namespaces) = namespaces {
            self.mention(start..end, namespaces, self.is_test(start), self.group.context);
        }
        end.max(start + 1)
    }

    pub(super) fn named_in_attribute(&mut self, named: Named, is_test: bool) {
        let tokens = self.tokens;
        match named {
            Named::Macro(path) => self.mention(path, ATTRIBUTE, is_test, self.group.context),
            Named::Arguments(arguments) => {
                for path in paths_in(tokens, arguments).filter(|path| path.len() > 1) {
                    self.mention(path, TYPE | VALUE, is_test, Context::Template);
                }
            }
            Named::InString(at) if tokens.kind(at) == Kind::Quoted && (self.with_tests || !is_test) => {
                let literal = tokens.source(at..at + 1);
                let Some((quote, last)) = literal.find('"').zip(literal.rfind('"')) else { return };
                let Some(Ok(inner)) = literal.get(quote + 1..last).map(Tokens::new) else { return };
                let offset = tokens.span(at..at + 1).start + quote as u32 + 1;
                let condition = self.condition(at);
                for path in paths_in(&inner, 0..inner.len()) {
                    let span = inner.span(path.clone());
                    self.mentions.push(Found {
                        written: inner.source(path.clone()),
                        spelling: Spelling::Text(spelled(&inner, path)),
                        span: offset + span.start..offset + span.end,
                        namespaces: MODULE | TYPE | VALUE,
                        block: self.group.block,
                        condition,
                        is_test,
                        context: Context::Template,
                    });
                }
            }
            Named::InString(_) => {}
        }
    }

    fn mention(&mut self, path: Range<usize>, namespaces: Namespaces, is_test: bool, context: Context) {
        if (is_test && !self.with_tests) || self.tokens.word(path.start) == "Self" {
            return;
        }
        let (written, span) = (self.tokens.source(path.clone()), self.tokens.span(path.clone()));
        let (condition, spelling, block) = (self.condition(path.start), Spelling::Tokens(path), self.group.block);
        self.mentions.push(Found { written, spelling, span, namespaces, block, condition, is_test, context });
    }

    /// `None` where the word is more likely a variable, a field or a declaration than a use of an item.
    fn namespaces_of_bare_name(&self, at: usize) -> Option<Namespaces> {
        let tokens = self.tokens;
        let (name, before, next) = (tokens.name(at), tokens.kind(at.wrapping_sub(1)), tokens.kind(at + 1));
        let starts_entry = matches!(before, Kind::Open(_) | Kind::Punct(b',' | b'<' | b'|'));
        let is_used = match next {
            _ if matches!(name, "self" | "super" | "crate") => false,
            // A declaration in a macro's own syntax, as in `bitflags!`.
            _ if tokens.word(at.wrapping_sub(1)) == "const" && next == Kind::Punct(b'=') => false,
            // As in `<T: Bound>` and `Iterator<Item = u8>`.
            Kind::Punct(b':') if is_capitalized(name) => !starts_entry,
            Kind::Punct(b'=') if is_capitalized(name) => !starts_entry || tokens.is(at + 2, b'='),
            _ if is_capitalized(name) => true,
            Kind::Open(b'(') | Kind::Separator => true,
            _ => !is_built_in(name) && self.is_value(at),
        };
        let namespaces = if is_capitalized(name) { TYPE | VALUE } else { VALUE };
        (is_used && !self.is_local(at)).then_some(namespaces)
    }

    /// Whether the word at `at` stands where a function can be passed on, as in `map(parse)`.
    fn is_value(&self, at: usize) -> bool {
        let (tokens, open) = (self.tokens, self.group.open);
        let ends_value = matches!(tokens.kind(at + 1), Kind::Close | Kind::Punct(b',' | b';'));
        // A macro may give any meaning to a word, but hardly to the argument of a method.
        let is_argument = tokens.kind(open) == Kind::Open(b'(') && tokens.is(open.wrapping_sub(2), b'.');
        (ends_value || tokens.word(at + 1) == "as")
            && (self.group.context == Context::Code || (self.group.context == Context::MacroArguments && is_argument))
    }

    fn is_local(&self, at: usize) -> bool {
        self.locals.get_or_init(|| locals(self.tokens, self.globs_start))[at]
    }

    fn macro_call(&mut self, name: usize) -> usize {
        let (tokens, open) = (self.tokens, name + 2);
        match tokens.word(name) {
            // Their arguments are code for somewhere else, or no code at all.
            "quote" | "quote_spanned" | "parse_quote" | "parse_quote_spanned" | "stringify" | "cfg" => {
                return tokens.after(open);
            }
            "include" if let Some(path) = included_path(tokens, open) => {
                let site = self.site(name..tokens.after(open));
                self.outline.includes.push((path, site));
                return tokens.after(open);
            }
            _ => {}
        }
        let holds = match self.group.holds {
            _ if self.group.body.is_some() => Holds::Statements,
            Holds::Statements if tokens.kind(open) == Kind::Open(b'{') => Holds::Items,
            Holds::Items if !matches!(tokens.word(name), "cfg_if" | "compile_error" | "thread_local") => {
                self.outline.blocks[self.group.block].is_open |= !self.is_test(name);
                self.guess_items(open);
                Holds::Items
            }
            Holds::Fields(_) | Holds::Variants(_) => Holds::Statements,
            holds => holds,
        };
        if holds == Holds::Items || matches!(holds, Holds::Members(_)) {
            let parent = self.condition(name);
            self.add_condition(open..tokens.after(open), parent, Vec::new(), Some(tokens.name(name)));
        }
        self.enter(open, holds, self.group.block, self.group.context.max(Context::MacroArguments))
    }

    /// Notes the words among a macro's arguments that may become items, as in `id_type!(UserId)`.
    fn guess_items(&mut self, open: usize) {
        let tokens = self.tokens;
        self.visibility = Visibility::Public;
        let nested = tokens.level(tokens.inside(open)).filter(|&at| tokens.kind(at - 1) != Kind::Word);
        let words = tokens.level(tokens.inside(open)).chain(nested.flat_map(|at| tokens.level(tokens.inside(at))));
        for at in words.filter(|&at| tokens.kind(at) == Kind::Word && !is_keyword(tokens, at)) {
            if tokens.kind(at - 1) != Kind::Separator && tokens.kind(at + 1) != Kind::Separator {
                self.add_item(tokens.name(at), GUESS, at);
            }
        }
    }
}

fn paths_in(tokens: &Tokens<'_>, mut range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        loop {
            let start = range.next()?;
            if !is_keyword(tokens, start) {
                range.start = path_end(tokens, start).max(start + 1);
                if starts_path(tokens, start) {
                    return Some(start..range.start);
                }
            }
        }
    })
}

/// The file of `include!("a.rs")`, or of `include!(concat!(env!("CARGO_MANIFEST_DIR"), "/a.rs"))` as `/a.rs`.
fn included_path(tokens: &Tokens<'_>, open: usize) -> Option<String> {
    if tokens.word(open + 1) != "concat" {
        return tokens.string(open + 1).filter(|path| !path.starts_with('/'));
    }
    let mut parts = tokens.list(tokens.inside(open + 3));
    let base = parts.next()?.start;
    let is_package_folder = tokens.word(base) == "env" && tokens.string(base + 3)? == "CARGO_MANIFEST_DIR";
    let path: String = parts.map(|part| tokens.string(part.start)).collect::<Option<_>>()?;
    (is_package_folder && path.starts_with('/')).then_some(path)
}
