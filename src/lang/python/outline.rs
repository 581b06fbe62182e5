//! A file's comments, definitions and docstring.

use std::ops::Range;

use ruff_python_ast::statement_visitor::{self, StatementVisitor};
use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;
use rustc_hash::FxHashSet;

use crate::lang::Symbol;
use crate::lang::python::parse;
use crate::model::tree::Unreadable;

/// Comments, and strings that stand alone as a statement.
pub fn comments(text: &str) -> Result<Vec<Range<usize>>, Unreadable> {
    parse::with_module(text, |parsed| {
        let comments = parsed.tokens().iter().filter(|token| token.kind() == TokenKind::Comment);
        let mut found = Docstrings(comments.map(|token| token.range().into()).collect());
        found.visit_body(parsed.suite());
        found.0.sort_by_key(|range| range.start);
        found.0
    })
}

/// The names that the module and its classes bind, and the attributes that methods set on `self`.
pub fn symbols(text: &str) -> Result<Vec<Symbol>, Unreadable> {
    parse::with_module(text, |parsed| {
        let mut found = Definitions::default();
        found.visit_body(parsed.suite());
        if let Some(exported) = found.exported {
            for symbol in found.symbols.iter_mut().filter(|symbol| symbol.owner.is_none()) {
                symbol.is_public = exported.contains(symbol.name.as_str());
            }
        }
        found.symbols
    })
}

/// The module's docstring without indentation. Nothing after it is parsed.
pub fn docstring(text: &str) -> Option<String> {
    let mut code = text.trim_start();
    while code.starts_with('#') {
        code = code.split_once('\n')?.1.trim_start();
    }
    let quoted = code.strip_prefix(['r', 'R', 'u', 'U']).unwrap_or(code);
    let quote = ["\"\"\"", "'''", "\"", "'"].into_iter().find(|quote| quoted.starts_with(quote))?;
    let mut rest = quoted[quote.len()..].chars();
    while !rest.as_str().starts_with(quote) {
        if rest.next()? == '\\' {
            rest.next();
        }
    }
    let literal = &code[..code.len() - rest.as_str().len() + quote.len()];
    let value = parse::with_module(literal, |parsed| {
        let value = parsed.suite().first()?.as_expr_stmt()?.value.as_string_literal_expr()?.value.to_str();
        Some(value.trim().lines().map(str::trim).collect::<Vec<_>>().join("\n"))
    });
    value.ok()?.filter(|value| !value.is_empty())
}

struct Docstrings(Vec<Range<usize>>);

impl StatementVisitor<'_> for Docstrings {
    fn visit_stmt(&mut self, statement: &Stmt) {
        let string = statement.as_expr_stmt().and_then(|statement| statement.value.as_string_literal_expr());
        // Part by part, since a comment can stand between two.
        self.0.extend(string.into_iter().flat_map(|string| &string.value).map(|part| part.range().into()));
        statement_visitor::walk_stmt(self, statement);
    }
}

#[derive(Default)]
struct Definitions<'a> {
    symbols: Vec<Symbol>,
    seen: FxHashSet<(Option<&'a str>, &'a str)>,
    class: Option<&'a str>,
    in_function: bool,
    /// `__all__`, if it is a plain list.
    exported: Option<FxHashSet<&'a str>>,
}

impl<'a> StatementVisitor<'a> for Definitions<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let (class, in_function) = (self.class, self.in_function);
        match statement {
            Stmt::ClassDef(_) | Stmt::FunctionDef(_) if in_function => return,
            Stmt::ClassDef(definition) => {
                self.add(&definition.name, true);
                self.class = Some(&definition.name);
            }
            Stmt::FunctionDef(definition) => {
                self.add(&definition.name, false);
                self.in_function = true;
            }
            Stmt::TypeAlias(alias) => self.bind(&alias.name, true),
            Stmt::AnnAssign(assignment) => self.bind(&assignment.target, false),
            Stmt::Assign(assignment) if assignment.targets.iter().any(is_export_list) => {
                self.exported = elements(&assignment.value).and_then(|names| {
                    names.iter().map(|name| Some(name.as_string_literal_expr()?.value.to_str())).collect()
                });
            }
            Stmt::AugAssign(assignment) if is_export_list(&assignment.target) => self.exported = None,
            Stmt::Assign(assignment) => assignment.targets.iter().for_each(|target| self.bind(target, false)),
            _ => {}
        }
        statement_visitor::walk_stmt(self, statement);
        (self.class, self.in_function) = (class, in_function);
    }
}

impl<'a> Definitions<'a> {
    fn bind(&mut self, target: &'a Expr, is_type: bool) {
        let is_self = |value: &Expr| value.as_name_expr().is_some_and(|name| name.id == "self");
        match target {
            Expr::Name(name) if !self.in_function => self.add(&name.id, is_type),
            Expr::Attribute(field) if self.class.is_some() && is_self(&field.value) => self.add(&field.attr, false),
            _ => elements(target).into_iter().flatten().for_each(|element| self.bind(element, false)),
        }
    }

    fn add(&mut self, name: &'a str, is_type: bool) {
        if self.seen.insert((self.class, name)) {
            let (owner, is_public) = (self.class.map(str::to_owned), !name.starts_with('_'));
            self.symbols.push(Symbol { name: name.to_owned(), owner, is_public, is_type });
        }
    }
}

fn is_export_list(target: &Expr) -> bool {
    target.as_name_expr().is_some_and(|name| name.id == "__all__")
}

fn elements(expression: &Expr) -> Option<&[Expr]> {
    match expression {
        Expr::List(list) => Some(&list.elts),
        Expr::Tuple(tuple) => Some(&tuple.elts),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_are_the_names_of_the_module_and_its_classes() {
        let text = "class Cart:\n id: int\n def add(self):\n  local = self.lines = 1\n  def inner(): ...\n def _hide(self): ...\n\
            try:\n A, _b = 1, 2\nexcept E:\n A = 0\ntype Id = int\nasync def load(): ...\n";
        let names = |text: &str, keep: fn(&Symbol) -> bool| {
            let shown = |symbol: Symbol| symbol.owner.map(|owner| owner + ".").unwrap_or_default() + &symbol.name;
            symbols(text).unwrap().into_iter().filter(keep).map(shown).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(names(text, |symbol| symbol.is_public), "Cart Cart.id Cart.add Cart.lines A Id load");
        assert_eq!(names(text, |symbol| !symbol.is_public), "Cart._hide _b");
        assert_eq!(names(text, |symbol| symbol.is_type), "Cart Id");
        assert_eq!(names("__all__ = ['b']\na = b = 1\n", |symbol| symbol.is_public), "b");
    }

    #[test]
    fn docstrings_are_comments_and_other_strings_are_not() {
        let text = "'''one'''\nx = '# no'  # two\r\ndef f():\n    \"three\"\n";
        let found: Vec<_> = comments(text).unwrap().into_iter().map(|range| &text[range]).collect();
        assert_eq!(found, ["'''one'''", "# two", "\"three\""]);
    }

    #[test]
    fn the_docstring_follows_the_licence() {
        let text =
            "#!/bin/python\r\n# Copyright\r\n\r\n\"\"\"\r\n    Adds \\\"\"\" up.\r\n    More.\r\n\"\"\"\r\nbroken(";
        assert_eq!(docstring(text).as_deref(), Some("Adds \"\"\" up.\nMore."));
        assert_eq!(docstring("import a\n'late'\n"), None);
    }
}
