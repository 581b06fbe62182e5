//! Finds the imports that a file writes.

use std::borrow::Cow;
use std::ops::Range;

use ruff_python_ast::visitor::{self, Visitor};
use ruff_python_ast::{Alias, BoolOp, Expr, ExprCall, Stmt, StmtIf, UnaryOp};
use ruff_text_size::Ranged;
use rustc_hash::FxHashSet;

use crate::lang::python::parse;
use crate::lang::python::shortcut::{self, Reach};
use crate::model::lines;
use crate::model::tree::Unreadable;

/// No path is this long, and each name that is imported from an outside module repeats that module's.
const MAX_MODULE_BYTES: usize = 1024;

/// One module that a statement or call names.
#[derive(Debug)]
pub struct Written<'a> {
    /// The number of leading dots.
    pub level: usize,
    /// Dotted. Empty in `from . import a`.
    pub module: Cow<'a, str>,
    pub span: Range<u32>,
    /// What follows `from module import`.
    pub names: &'a [Alias],
    pub type_only: bool,
}

/// Lends the imports of `text`. `is_package` says that it is an `__init__.py`.
pub fn with_imports<T>(text: &str, is_package: bool, visit: impl Fn(&[Written<'_>]) -> T) -> Result<T, Unreadable> {
    let Reach { cut, has_calls } = shortcut::reach(text);
    if cut == 0 {
        return Ok(visit(&[]));
    }
    match in_whole(&text[..cut], is_package, has_calls, &visit) {
        Err(_) if cut < text.len() => in_whole(text, is_package, has_calls, &visit),
        result => result,
    }
}

pub fn span(node: &impl Ranged) -> Range<u32> {
    node.start().to_u32()..node.end().to_u32()
}

fn in_whole<T>(
    text: &str,
    is_package: bool,
    with_calls: bool,
    visit: impl Fn(&[Written<'_>]) -> T,
) -> Result<T, Unreadable> {
    parse::with_module(text, |parsed| {
        let mut found = Found { with_calls, ..Found::default() };
        found.visit_body(parsed.suite());
        // A function may use a name that is imported further down, so calls are judged last.
        for (call, type_only) in std::mem::take(&mut found.calls) {
            let written = found.imported_by_call(call, is_package);
            found.imports.extend(written.map(|written| Written { type_only, ..written }));
        }
        match found.imports.iter().find(|import| import.module.len() > MAX_MODULE_BYTES) {
            Some(import) => {
                let line = lines::line_at(text, import.span.start as usize);
                Err(Unreadable::at(line, format!("a module's name is longer than {MAX_MODULE_BYTES} bytes")))
            }
            None => Ok(visit(&found.imports)),
        }
    })?
}

#[derive(Default)]
struct Found<'a> {
    imports: Vec<Written<'a>>,
    with_calls: bool,
    calls: Vec<(&'a ExprCall, bool)>,
    type_only: bool,
    /// The local names of `TYPE_CHECKING`, `importlib` and `importlib.import_module`.
    guards: FxHashSet<&'a str>,
    importlibs: FxHashSet<&'a str>,
    loaders: FxHashSet<&'a str>,
}

impl<'a> Visitor<'a> for Found<'a> {
    fn visit_stmt(&mut self, statement: &'a Stmt) {
        let type_only = self.type_only;
        match statement {
            Stmt::Import(import) => {
                for Alias { name, asname, .. } in &import.names {
                    if name.as_str() == "importlib" {
                        self.importlibs.extend(asname.as_ref().map(|name| name.as_str()));
                    }
                    let module = name.as_str().into();
                    self.imports.push(Written { level: 0, module, span: span(name), names: &[], type_only });
                }
            }
            Stmt::ImportFrom(import) => {
                let module = import.module.as_ref().map_or("", |module| module.as_str());
                for Alias { name, asname, .. } in &import.names {
                    match name.as_str() {
                        "TYPE_CHECKING" => self.guards.extend(asname.as_ref().map(|name| name.as_str())),
                        "import_module" if module == "importlib" && import.level == 0 => {
                            self.loaders.insert(asname.as_ref().unwrap_or(name).as_str());
                        }
                        _ => {}
                    }
                }
                let span = import.module.as_ref().map_or(span(import), span);
                let (level, module) = (import.level as usize, module.into());
                self.imports.push(Written { level, module, span, names: &import.names, type_only });
            }
            Stmt::If(branches) => self.visit_branches(branches),
            _ => visitor::walk_stmt(self, statement),
        }
    }

    fn visit_expr(&mut self, expression: &'a Expr) {
        if self.with_calls {
            self.calls.extend(expression.as_call_expr().map(|call| (call, self.type_only)));
            visitor::walk_expr(self, expression);
        }
    }
}

impl<'a> Found<'a> {
    fn visit_branches(&mut self, branches: &'a StmtIf) {
        let others = branches.elif_else_clauses.iter().map(|clause| (clause.test.as_ref(), &clause.body));
        let outside = self.type_only;
        for (test, body) in std::iter::once((Some(&*branches.test), &branches.body)).chain(others) {
            let is_reached_only_by_checkers = self.type_only;
            let value = test.and_then(|test| {
                self.visit_expr(test);
                self.value_at_run_time(test)
            });
            self.type_only |= value == Some(false);
            self.visit_body(body);
            self.type_only = is_reached_only_by_checkers || value == Some(true);
        }
        self.type_only = outside;
    }

    /// The value of a condition, if `TYPE_CHECKING` being false decides it.
    fn value_at_run_time(&self, test: &Expr) -> Option<bool> {
        match test {
            Expr::Name(name) => (name.id == "TYPE_CHECKING" || self.guards.contains(name.id.as_str())).then_some(false),
            Expr::Attribute(attribute) => (attribute.attr.as_str() == "TYPE_CHECKING").then_some(false),
            Expr::UnaryOp(unary) if unary.op == UnaryOp::Not => {
                self.value_at_run_time(&unary.operand).map(|value| !value)
            }
            Expr::BoolOp(operation) => {
                let decisive = operation.op == BoolOp::Or;
                operation.values.iter().any(|value| self.value_at_run_time(value) == Some(decisive)).then_some(decisive)
            }
            _ => None,
        }
    }

    /// What `import_module` or `__import__` loads, if its arguments say so.
    fn imported_by_call(&self, call: &'a ExprCall, is_package: bool) -> Option<Written<'a>> {
        let is_importlib = |name: &str| name == "importlib" || self.importlibs.contains(name);
        let function = match &*call.func {
            Expr::Name(name) if self.loaders.contains(name.id.as_str()) => "import_module",
            Expr::Name(name) if name.id == "__import__" => "__import__",
            Expr::Attribute(attribute) if is_importlib(&attribute.value.as_name_expr()?.id) => attribute.attr.as_str(),
            _ => return None,
        };
        let argument = call.arguments.find_argument_value("name", 0)?.as_string_literal_expr()?;
        let name = argument.value.to_str();
        let module = name.trim_start_matches('.');
        let (level, module) = match (function, name.len() - module.len()) {
            ("__import__", 0) => match call.arguments.find_argument_value("level", 4) {
                Some(level) => (level.as_number_literal_expr()?.value.as_int()?.as_usize()?, module.into()),
                None => (0, module.into()),
            },
            ("import_module", 0) => (0, module.into()),
            ("import_module", dots) => match call.arguments.find_argument_value("package", 1)? {
                Expr::StringLiteral(package) => {
                    let base = package.value.to_str().rsplitn(dots, '.').nth(dots - 1)?;
                    (0, [base, module].join(".").trim_end_matches('.').to_owned().into())
                }
                Expr::Name(package) if package.id == "__package__" => (dots, module.into()),
                Expr::Name(package) if package.id == "__name__" && (is_package || dots > 1) => {
                    (dots - usize::from(!is_package), module.into())
                }
                _ => return None,
            },
            _ => return None,
        };
        let written = Written { level, module, span: span(argument), names: &[], type_only: false };
        let is_name = |part: &str| !part.is_empty() && !part.contains(['/', '\\', ':', ' ']);
        (written.module.split('.').all(is_name) || (level > 0 && written.module.is_empty())).then_some(written)
    }
}

#[cfg(test)]
mod tests;
