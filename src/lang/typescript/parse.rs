//! The one door to the parser: picks the dialect, guards the stack, and says when a tree cannot be trusted.

use std::cell::Cell;

use oxc_allocator::Allocator;
use oxc_ast::ast::Program;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;

use super::nesting;
use crate::lang::guard;
use crate::model::lines;
use crate::model::tree::Unreadable;

/// The most that one level of [`nesting::Nesting::levels`] was seen to take, with a margin.
const STACK_PER_LEVEL: usize = if cfg!(debug_assertions) { 12 << 10 } else { 3 << 10 };
const MAX_RETRIES: usize = 500;
/// A text this short cannot nest enough to do harm.
const HARMLESS_BYTES: usize = 2 * MAX_RETRIES;

/// A file, or one script block of a component.
#[derive(Clone, Copy)]
pub struct Script<'a> {
    pub text: &'a str,
    /// Where `text` starts in its file.
    pub offset: usize,
    source_type: SourceType,
}

/// Why a script has no tree.
#[derive(Debug)]
pub struct Failure {
    /// Within the file.
    pub offset: usize,
    pub reason: String,
}

impl<'a> Script<'a> {
    /// `language` is a file's extension, or a block's `lang`.
    pub fn new(text: &'a str, offset: usize, language: &str) -> Self {
        let source_type = match language {
            "ts" | "mts" | "cts" | "typescript" => SourceType::ts(),
            "tsx" => SourceType::tsx(),
            _ => SourceType::jsx(),
        };
        Self { text, offset, source_type: source_type.with_unambiguous(true) }
    }

    pub fn has_types(self) -> bool {
        self.source_type.is_typescript()
    }

    pub fn has_jsx(self) -> bool {
        self.source_type.is_jsx()
    }

    /// Lends the tree. Errors that the parser reads past, such as a missing initializer, lose nothing.
    pub fn parse<T>(self, visit: impl FnOnce(&Program<'_>) -> T) -> Result<T, Failure> {
        let nesting = (self.text.len() > HARMLESS_BYTES).then(|| nesting::measure(self));
        if nesting.as_ref().is_some_and(|nesting| nesting.retries > MAX_RETRIES) {
            let reason = format!("its code has `<` or `(` nested more than {MAX_RETRIES} levels deep");
            return Err(Failure { offset: self.offset, reason });
        }
        let depth = |text: &str| nesting.map_or(text.len(), |nesting| nesting.levels);
        guard::with_stack_for(self.text, STACK_PER_LEVEL, depth, || Ok(self.parse_on_this_stack(visit)))
            .map_err(|refusal| Failure { offset: self.offset, reason: refusal.reason })?
    }

    fn parse_on_this_stack<T>(self, visit: impl FnOnce(&Program<'_>) -> T) -> Result<T, Failure> {
        thread_local!(static ARENA: Cell<Option<Allocator>> = const { Cell::new(None) });
        let mut arena = ARENA.take().unwrap_or_default();
        let options = ParseOptions {
            allow_return_outside_function: true,
            allow_v8_intrinsics: true,
            enable_ident_hashes: false,
            ..ParseOptions::default()
        };
        let result = {
            let parsed = Parser::new(&arena, self.text, self.source_type).with_options(options).parse();
            // The parser takes a literal or comment that never ends for the end of the file.
            let swallowed = parsed.diagnostics.iter().find(|error| error.message.starts_with("Unterminated"));
            match swallowed.or(parsed.diagnostics.last().filter(|_| parsed.panicked)) {
                None => Ok(visit(&parsed.program)),
                Some(error) => Err(Failure {
                    offset: self.offset + error.labels.first().map_or(0, |label| label.offset() as usize),
                    reason: format!("it has a syntax error: {}", error.message),
                }),
            }
        };
        arena.reset();
        ARENA.set(Some(arena));
        result
    }
}

impl Failure {
    /// `text` is the whole file. A merge conflict is the likelier cause, wherever the parser stopped.
    pub fn in_file(self, text: &str) -> Unreadable {
        match text.starts_with("<<<<<<< ").then_some(0).or_else(|| Some(text.find("\n<<<<<<< ")? + 1)) {
            Some(marker) => Unreadable::at(lines::line_at(text, marker), "it has merge-conflict markers"),
            None => Unreadable::at(lines::line_at(text, self.offset), self.reason),
        }
    }
}
