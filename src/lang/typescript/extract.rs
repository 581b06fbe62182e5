//! The imports of one file, as they are written.

use std::ops::Range;

use oxc_ast::AstKind;
use oxc_ast::ast::{
    Argument, BindingPattern, CallExpression, ExportAllDeclaration, ExportFromDeclaration, Expression,
    FormalParameters, ImportDeclaration, ImportDeclarationSpecifier, ImportExpression, NewExpression, StringLiteral,
    TSImportEqualsDeclaration, TSImportType, TSModuleReference,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};

use super::components::Parts;
use super::parse::{Failure, Script};
use super::{comments, shortcut};
use crate::model::tree::Unreadable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    pub specifier: String,
    /// Within the file.
    pub span: Range<usize>,
    pub form: Form,
    pub type_only: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Import,
    Require,
    /// `specifier` is only the start of a name that is computed.
    Computed,
    /// `/// <reference path>`, which is relative even without `./`.
    ReferencePath,
    /// `/// <reference types>`.
    ReferenceTypes,
}

/// In source order. `is_flow_project` is asked only about JavaScript that does not parse.
pub fn imports(path: &str, text: &str, is_flow_project: impl Fn() -> bool) -> Result<Vec<Written>, Unreadable> {
    let parts = Parts::of(path, text)?;
    let mut found = parts.sources;
    for script in parts.scripts {
        let is_flow = || !script.has_types() && (comments::has_flow_pragma(script.text) || is_flow_project());
        let imports = by_shortcut(script).map_or_else(|| by_full_parse(script), Ok);
        let imports = imports.or_else(|failure| if is_flow() { in_flow(script) } else { Err(failure) });
        found.extend(imports.map_err(|failure| failure.in_file(text))?);
        found.extend(comments::references(script));
    }
    for call in parts.calls {
        found.extend(in_piece(Script::new(text, 0, "js"), call).map_err(|failure| failure.in_file(text))?);
    }
    found.sort_by_key(|written| written.span.start);
    Ok(found)
}

/// `None` if only the full parse can tell.
pub fn by_shortcut(script: Script<'_>) -> Option<Vec<Written>> {
    let pieces = shortcut::pieces(script).ok()?;
    let mut found = Vec::with_capacity(pieces.code.len());
    for piece in pieces.code {
        found.extend(in_piece(script, piece).ok()?);
    }
    found.extend(pieces.comments.into_iter().flat_map(|comment| comments::jsdoc_imports(script, comment)));
    Some(found)
}

pub fn by_full_parse(script: Script<'_>) -> Result<Vec<Written>, Failure> {
    script.parse(|program| {
        let mut collector = Collector { offset: script.offset, found: Vec::new(), shadow: Span::default() };
        collector.visit_program(program);
        let comments = program.comments.iter().map(|comment| range(comment.span, 0));
        collector.found.extend(comments.flat_map(|comment| comments::jsdoc_imports(script, comment)));
        collector.found
    })
}

pub fn range(span: Span, offset: usize) -> Range<usize> {
    offset + span.start as usize..offset + span.end as usize
}

/// Pieces are read as TypeScript, which has Flow's `import type` too.
fn in_piece(script: Script<'_>, piece: Range<usize>) -> Result<Vec<Written>, Failure> {
    by_full_parse(Script::new(&script.text[piece.clone()], script.offset + piece.start, "ts"))
}

fn in_flow(script: Script<'_>) -> Result<Vec<Written>, Failure> {
    let unfinished = |offset| Failure { offset: script.offset + offset, reason: "an import does not end".to_owned() };
    let mut found = Vec::new();
    for piece in shortcut::likely_pieces(script).map_err(unfinished)? {
        let text = script.text[piece.clone()].replace("typeof ", "type   ");
        match by_full_parse(Script::new(&text, script.offset + piece.start, "ts")) {
            Ok(imports) => found.extend(imports),
            Err(failure)
                if text.starts_with("import") && shortcut::starts_line(script.text.as_bytes(), piece.start) =>
            {
                return Err(failure);
            }
            // Prose that only looks like an import.
            Err(_) => {}
        }
    }
    Ok(found)
}

struct Collector {
    offset: usize,
    found: Vec<Written>,
    /// The last function that has a parameter named `require`, from that parameter on.
    shadow: Span,
}

impl Collector {
    fn add(&mut self, specifier: &str, span: Span, form: Form, type_only: bool) {
        self.found.push(Written { specifier: specifier.to_owned(), span: range(span, self.offset), form, type_only });
    }

    fn add_literal(&mut self, literal: &StringLiteral<'_>, type_only: bool) {
        self.add(&literal.value, literal.span, Form::Import, type_only);
    }

    fn add_argument(&mut self, argument: &Expression<'_>, mut form: Form) {
        let mut start = argument;
        let specifier = loop {
            match start {
                Expression::StringLiteral(literal) => break literal.value,
                Expression::TemplateLiteral(template) => {
                    form = if template.expressions.is_empty() { form } else { Form::Computed };
                    break template.quasis[0].value.cooked.unwrap_or(template.quasis[0].value.raw);
                }
                Expression::BinaryExpression(sum) => (start, form) = (&sum.left, Form::Computed),
                Expression::TSAsExpression(cast) => start = &cast.expression,
                _ => return,
            }
        };
        self.add(&specifier, argument.span(), form, false);
    }

    fn add_require(&mut self, callee: &Expression<'_>, arguments: &[Argument<'_>]) {
        if let Expression::Identifier(name) = callee
            && name.name == "require"
            && name.span.size() as usize == "require".len()
            && let Some(argument) = arguments.first().and_then(Argument::as_expression)
            && !self.shadow.contains_inclusive(name.span)
        {
            self.add_argument(argument, Form::Require);
        }
    }

    fn note_shadow(&mut self, function: Span, parameters: &FormalParameters<'_>) {
        if self.shadow.end > function.start {
            return;
        }
        let is_require = |pattern: &&BindingPattern<'_>| matches!(pattern, BindingPattern::BindingIdentifier(name) if name.name == "require");
        if let Some(parameter) = parameters.items.iter().map(|parameter| &parameter.pattern).find(is_require) {
            self.shadow = Span::new(parameter.span().start, function.end);
        }
    }
}

impl<'a> Visit<'a> for Collector {
    #[inline]
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::Function(function) => self.note_shadow(function.span, &function.params),
            AstKind::ArrowFunctionExpression(function) => self.note_shadow(function.span, &function.params),
            _ => {}
        }
    }

    fn visit_import_declaration(&mut self, import: &ImportDeclaration<'a>) {
        let is_type = |name: &ImportDeclarationSpecifier<'_>| matches!(name, ImportDeclarationSpecifier::ImportSpecifier(name) if name.import_kind.is_type());
        let only_types = import.specifiers.as_ref().is_some_and(|names| !names.is_empty() && names.iter().all(is_type));
        self.add_literal(&import.source, import.import_kind.is_type() || only_types);
    }

    fn visit_export_from_declaration(&mut self, export: &ExportFromDeclaration<'a>) {
        let names = &export.specifiers;
        let only_types = !names.is_empty() && names.iter().all(|name| name.export_kind.is_type());
        self.add_literal(&export.source, export.export_kind.is_type() || only_types);
    }

    fn visit_export_all_declaration(&mut self, export: &ExportAllDeclaration<'a>) {
        self.add_literal(&export.source, export.export_kind.is_type());
    }

    fn visit_ts_import_equals_declaration(&mut self, import: &TSImportEqualsDeclaration<'a>) {
        if let TSModuleReference::ExternalModuleReference(module) = &import.module_reference {
            self.add(&module.expression.value, module.expression.span, Form::Require, import.import_kind.is_type());
        }
    }

    fn visit_ts_import_type(&mut self, import: &TSImportType<'a>) {
        self.add_literal(&import.source, true);
        walk::walk_ts_import_type(self, import);
    }

    fn visit_import_expression(&mut self, import: &ImportExpression<'a>) {
        self.add_argument(&import.source, Form::Import);
        walk::walk_import_expression(self, import);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        self.add_require(&call.callee, &call.arguments);
        walk::walk_call_expression(self, call);
    }

    fn visit_new_expression(&mut self, call: &NewExpression<'a>) {
        self.add_require(&call.callee, &call.arguments);
        walk::walk_new_expression(self, call);
    }
}
