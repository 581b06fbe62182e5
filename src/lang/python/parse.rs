//! Runs ruff's parser behind the guard.

use ruff_python_ast::ModModule;
use ruff_python_ast::token::TokenKind;
use ruff_python_parser::{Mode, Parsed, lexer, parse_module};

use crate::lang::guard;
use crate::model::lines;
use crate::model::tree::Unreadable;

/// The parser grows its own stack. This is for visiting and dropping the tree.
const STACK_PER_LEVEL: usize = 2 << 10;
/// The tree of dense code takes 80 times its size.
const MAX_BYTES: usize = 16 << 20;

/// Lends the tree of `text`. Any syntax error is a failure, since recovery can swallow statements.
pub fn with_module<T>(text: &str, visit: impl FnOnce(&Parsed<ModModule>) -> T) -> Result<T, Unreadable> {
    if text.len() > MAX_BYTES {
        return Err(Unreadable::at(1, format!("more than {} MiB of it would have to be parsed", MAX_BYTES >> 20)));
    }
    guard::with_stack_for(text, STACK_PER_LEVEL, depth, || match parse_module(text) {
        Ok(parsed) => Ok(visit(&parsed)),
        Err(error) => Err(match conflict_marker(text) {
            Some(offset) => Unreadable::at(lines::line_at(text, offset), "it has merge-conflict markers"),
            None => {
                let line = lines::line_at(text, error.location.start().to_usize());
                Unreadable::at(line, format!("syntax error: {}", error.error))
            }
        }),
    })
}

fn conflict_marker(text: &str) -> Option<usize> {
    if text.starts_with("<<<<<<<") { Some(0) } else { text.find("\n<<<<<<<").map(|offset| offset + 1) }
}

/// What is known of the code between one pair of brackets, or outside all.
#[derive(Default)]
struct Level {
    closer: Option<TokenKind>,
    /// In the current item of a list. Each may add a level to the tree.
    operators: usize,
    /// `lambda` and `yield`, whose operands reach across commas.
    prefixes: usize,
    /// The deepest brackets in the current item.
    inner: usize,
    deepest_item: usize,
}

impl Level {
    fn end_item(&mut self) -> usize {
        self.deepest_item = self.deepest_item.max(self.operators + self.prefixes + self.inner);
        (self.operators, self.inner) = (0, 0);
        self.deepest_item
    }
}

/// An over-estimate of the depth of the tree. A long table is not deep.
fn depth(text: &str) -> usize {
    use TokenKind::*;
    let mut lexer = lexer::lex(text, Mode::Module);
    let (mut level, mut outer) = (Level::default(), Vec::new());
    let (mut blocks, mut deepest_block) = (0_usize, 0);
    loop {
        let kind = lexer.next_token();
        let closer = match kind {
            Lpar => Some(Rpar),
            Lsqb => Some(Rsqb),
            Lbrace => Some(Rbrace),
            _ => Option::None,
        };
        match kind {
            _ if closer.is_some() => outer.push(std::mem::replace(&mut level, Level { closer, ..Level::default() })),
            _ if kind == EndOfFile || level.closer == Some(kind) => {
                let inner = level.end_item() + 1;
                let Some(around) = outer.pop() else { return inner + deepest_block };
                level = Level { operators: around.operators + 1, inner: around.inner.max(inner), ..around };
            }
            Comma => drop(level.end_item()),
            Newline | Semi => {
                level.end_item();
                level.prefixes = 0;
            }
            Lambda | Yield => level.prefixes += 1,
            Indent => {
                blocks += 1;
                deepest_block = deepest_block.max(blocks);
            }
            Dedent => blocks = blocks.saturating_sub(1),
            Name | Int | Float | String | Comment | NonLogicalNewline => {}
            _ => level.operators += 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chains_are_deep_and_tables_are_not() {
        for chain in ["(", "(]", "-", "not ", "a+", "a.", "a()", "lambda a, b: ", "a if a else ", "f'{", "[a,"] {
            assert!(depth(&chain.repeat(1000)) >= 1000, "{chain}");
        }
        assert!(depth(&format!("{}a{}", "(".repeat(100), "+a+a+a+a+a+a+a+a+a+a)".repeat(100))) >= 1000);
        assert!(depth(&format!("a = {{{}}}\n{}", "'a': (-1, b.c),\n".repeat(1000), "a = -1\n".repeat(1000))) < 20);
    }
}
