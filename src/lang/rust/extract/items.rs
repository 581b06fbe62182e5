//! Reads what a file defines and imports. Each function returns the index at which the walk goes on.

use super::{Holds, Owner, Walk};
use crate::lang::Symbol;
use crate::lang::rust::attributes::ProcMacro;
use crate::lang::rust::cfg::facts_of_wrapper;
use crate::lang::rust::outline::{
    ATTRIBUTE, Context, Item, MACRO, MacroRules, Module, Namespaces, TYPE, Use, UseKind, VALUE, Visibility, segments,
};
use crate::lang::rust::paths::{Leaf, is_keyword, use_tree};
use crate::lang::rust::tokens::Kind;
use crate::model::tree::Unreadable;

impl<'a> Walk<'_, 'a> {
    pub(super) fn word(&mut self, at: usize) -> Result<usize, Unreadable> {
        let tokens = self.tokens;
        if matches!(tokens.kind(at.wrapping_sub(1)), Kind::Punct(b'$' | b'.')) {
            return Ok(self.path(at));
        }
        let has_name = tokens.kind(at + 1) == Kind::Word;
        let owner = |walk: &Self, shares_visibility: bool| Owner {
            name: tokens.name(at + 1),
            shares_visibility: shares_visibility && walk.visibility != Visibility::Private,
        };
        Ok(match tokens.word(at) {
            "pub" => self.visibility(at),
            "use" if !tokens.is(at + 1, b'<') => self.use_declaration(at)?,
            "mod" if has_name => self.module(at + 1),
            "extern" if tokens.word(at + 1) == "crate" => self.extern_crate(at + 2),
            "macro_rules" if tokens.is(at + 1, b'!') && tokens.opens(at + 3) => self.macro_rules(at + 2),
            "macro" if has_name && tokens.opens(at + 2) => {
                self.define(at + 1, MACRO);
                tokens.after(at + 2)
            }
            "fn" if !tokens.opens(at + 1) => self.function(at + 1),
            "struct" => {
                let has_constructor = tokens.kind(at + 2) != Kind::Open(b'{');
                self.item(at + 1, TYPE | if has_constructor { VALUE } else { 0 }, Holds::Fields(owner(self, false)))
            }
            "union" if has_name && matches!(tokens.kind(at + 2), Kind::Open(b'{') | Kind::Punct(b'<')) => {
                self.item(at + 1, TYPE, Holds::Fields(owner(self, false)))
            }
            "enum" => self.item(at + 1, TYPE, Holds::Variants(owner(self, true))),
            "trait" => self.item(at + 1, TYPE, Holds::Members(owner(self, true))),
            "type" if has_name => self.item(at + 1, TYPE, Holds::Statements),
            "const" | "static" if self.group.body.is_none() => {
                let name = at + 1 + usize::from(matches!(tokens.word(at + 1), "mut" | "ref"));
                if tokens.is(name + 1, b':') { self.item(name, VALUE, Holds::Statements) } else { at + 1 }
            }
            "impl" if self.group.body.is_none() && self.may_start_item(at) => {
                self.group.body = Some(Holds::Members(self.implemented_type(at)));
                at + 1
            }
            _ if is_keyword(tokens, at) => at + 1,
            _ if self.declares_member(at) => {
                self.add_symbol(at, false);
                self.forget_header();
                at + 1
            }
            _ => self.path(at),
        })
    }

    fn visibility(&mut self, at: usize) -> usize {
        let tokens = self.tokens;
        let is_one_word = tokens.inside(at + 1).len() == 1;
        let (visibility, next) = match tokens.word(at + 2) {
            _ if tokens.kind(at + 1) != Kind::Open(b'(') => (Visibility::Public, at + 1),
            "self" if is_one_word => (Visibility::Private, at + 4),
            "super" if is_one_word => (Visibility::Super, at + 4),
            "crate" if is_one_word => (Visibility::Crate, at + 4),
            "in" => (Visibility::Crate, tokens.after(at + 1)),
            _ => (Visibility::Public, at + 1),
        };
        self.visibility = visibility;
        next
    }

    fn use_declaration(&mut self, at: usize) -> Result<usize, Unreadable> {
        let (leaves, end) = use_tree(self.tokens, at + 1)?;
        for leaf in leaves {
            self.add_use(leaf);
        }
        Ok(end)
    }

    fn extern_crate(&mut self, at: usize) -> usize {
        let tokens = self.tokens;
        if tokens.kind(at) != Kind::Word {
            return at;
        }
        let name = if tokens.word(at + 1) == "as" { at + 2 } else { at };
        let kind = UseKind::Crate { with_macros: self.attributes.macro_use };
        self.add_use(Leaf { path: tokens.name(at).to_owned(), name: tokens.name(name), kind, tokens: at..at + 1 });
        at + 1
    }

    fn add_use(&mut self, Leaf { path, name, kind, tokens }: Leaf<'_>) {
        let is_unnamed = name.is_empty() && kind == UseKind::Itself;
        let name = if is_unnamed { segments(&path).next_back().unwrap_or("") } else { name }.into();
        let is_conditional = self.attributes.is_conditional || self.group.context != Context::Code;
        let site = self.site(tokens);
        self.outline.uses.push(Use {
            path: path.into(),
            name,
            kind,
            has_macros_for_tests: self.attributes.is_macro_use_for_tests,
            macros: self.attributes.used_macros.drain(..).map(Box::from).collect(),
            visibility: self.visibility,
            is_conditional,
            site,
        });
    }

    fn module(&mut self, name: usize) -> usize {
        let is_inline = self.tokens.kind(name + 1) == Kind::Open(b'{');
        if !is_inline && !self.tokens.is(name + 1, b';') {
            return name + 1;
        }
        self.add_symbol(name, false);
        let module = Module {
            name: self.tokens.name(name).into(),
            visibility: self.visibility,
            is_inline,
            paths: std::mem::take(&mut self.attributes.paths),
            shares_macros: self.attributes.macro_use,
            site: self.site(name..name + 1),
        };
        self.outline.modules.push(module);
        if !is_inline {
            return name + 1;
        }
        let block = self.new_block(Some(self.outline.modules.len() - 1));
        // A macro that is given a whole module may add to it.
        self.outline.blocks[block].is_open = self.attributes.may_add_items || self.group.context != Context::Code;
        self.enter(name + 1, Holds::Items, block, self.group.context)
    }

    fn macro_rules(&mut self, name: usize) -> usize {
        let is_exported = self.attributes.macro_export;
        self.visibility = if is_exported { Visibility::Public } else { Visibility::Private };
        self.add_symbol(name, false);
        let (facts, site) = (facts_of_wrapper(self.tokens, name + 1), self.site(name..name + 1));
        self.outline.macros.push(MacroRules { name: self.tokens.name(name).into(), is_exported, facts, site });
        let body = self.new_block(None);
        self.enter(name + 1, Holds::Statements, body, Context::Template)
    }

    fn function(&mut self, name: usize) -> usize {
        let namespaces = match self.attributes.proc_macro {
            None => VALUE,
            Some(ProcMacro::Function) => MACRO,
            Some(ProcMacro::Attribute) => ATTRIBUTE,
            Some(ProcMacro::Derive(derive)) => {
                self.add_item(derive, ATTRIBUTE, name);
                VALUE
            }
        };
        self.item(name, namespaces, Holds::Statements)
    }

    fn item(&mut self, name: usize, namespaces: Namespaces, body: Holds<'a>) -> usize {
        self.group.body = Some(body);
        if self.tokens.kind(name) != Kind::Word {
            return name;
        }
        self.define(name, namespaces);
        name + 1
    }

    fn define(&mut self, name: usize, namespaces: Namespaces) {
        let is_member = matches!(self.group.holds, Holds::Members(_));
        self.add_symbol(name, namespaces & TYPE != 0 && !is_member);
        if !is_member {
            self.add_item(self.tokens.name(name), namespaces, name);
        }
    }

    pub(super) fn add_item(&mut self, name: &str, namespaces: Namespaces, at: usize) {
        let (visibility, block, is_test) = (self.visibility, self.group.block, self.is_test(at));
        let condition = self.condition(at);
        self.outline.items.push(Item { name: name.into(), namespaces, visibility, block, condition, is_test });
    }

    fn add_symbol(&mut self, at: usize, is_type: bool) {
        let is_production = !self.is_test(at) && self.group.context != Context::Template;
        let Some(symbols) = &mut self.symbols else { return };
        let owner = match self.group.holds {
            Holds::Members(owner) | Holds::Fields(owner) | Holds::Variants(owner) => Some(owner),
            Holds::Items | Holds::Statements => None,
        };
        let is_visible = self.visibility != Visibility::Private || owner.is_some_and(|owner| owner.shares_visibility);
        let name = self.tokens.name(at);
        if !matches!(name, "" | "_") {
            let owner = owner.filter(|owner| !owner.name.is_empty()).map(|owner| owner.name.to_owned());
            symbols.push(Symbol { name: name.to_owned(), owner, is_public: is_visible && is_production, is_type });
        }
    }

    /// Tells an `impl` block from an `impl Trait` type.
    fn may_start_item(&self, at: usize) -> bool {
        match self.tokens.kind(at.wrapping_sub(1)) {
            Kind::Word => matches!(self.tokens.word(at - 1), "unsafe" | "default"),
            kind => matches!(kind, Kind::Nothing | Kind::Open(_) | Kind::Close | Kind::Punct(b';' | b'*' | b'+')),
        }
    }

    /// The last name outside angle brackets in the header of the `impl` at `at`.
    fn implemented_type(&self, at: usize) -> Owner<'a> {
        let tokens = self.tokens;
        let (mut owner, mut angles) = (Owner { name: "", shares_visibility: false }, 0_usize);
        let end = if self.symbols.is_some() { tokens.len() } else { at };
        for at in tokens.level(at + 1..end) {
            match (tokens.kind(at), tokens.word(at)) {
                (Kind::Open(b'{') | Kind::Close | Kind::Punct(b';'), _) | (_, "where") => break,
                (Kind::Punct(b'<'), _) => angles += 1,
                (Kind::Punct(b'>'), _) => angles = angles.saturating_sub(1),
                (_, "for") if angles == 0 => owner = Owner { name: "", shares_visibility: true },
                (Kind::Word, _) if angles == 0 => owner.name = tokens.name(at),
                _ => {}
            }
        }
        owner
    }

    /// Whether the word at `at` is the name of a field or variant, where it is declared.
    fn declares_member(&self, at: usize) -> bool {
        let tokens = self.tokens;
        match self.group.holds {
            Holds::Fields(_) => tokens.is(at + 1, b':'),
            Holds::Variants(_) => {
                matches!(tokens.kind(at - 1), Kind::Open(_) | Kind::Close | Kind::Punct(b','))
                    && !matches!(tokens.kind(at + 1), Kind::Separator | Kind::Punct(b'!'))
            }
            _ => false,
        }
    }
}
