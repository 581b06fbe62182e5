//! One pass over a file's tokens, which sees into macro calls as a parser would not.

mod conditions;
mod items;
mod locals;
mod mentions;

use std::cell::OnceCell;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::attributes::Attributes;
use super::outline::{Block, Condition, Context, Mention, Namespaces, Outline, Site, Visibility};
use super::paths::spelled;
use super::tokens::{Kind, Tokens};
use crate::lang::Symbol;

use crate::model::lines::Lines;
use crate::model::tree::Unreadable;

/// A name is looked up in each enclosing block.
const MAX_BLOCK_DEPTH: usize = 256;

/// Without `with_tests`, the paths that test code mentions are left out.
pub fn outline(text: &str, with_tests: bool) -> Result<Outline, Unreadable> {
    let tokens = Tokens::new(text)?;
    let mut walk = Walk::new(&tokens, with_tests, None);
    walk.run()?;
    walk.finish()
}

pub fn symbols(text: &str) -> Result<Vec<Symbol>, Unreadable> {
    let tokens = Tokens::new(text)?;
    let mut walk = Walk::new(&tokens, false, Some(Vec::new()));
    walk.run()?;
    Ok(walk.symbols.unwrap_or_default())
}

/// The bytes whose imports are for tests only, in order.
pub fn test_code(text: &str) -> Result<Vec<Range<usize>>, Unreadable> {
    // Each attribute and `cfg` that makes test code has one of these in its name.
    if !["test", "bench", "doc"].iter().any(|word| text.contains(word)) {
        return Ok(Vec::new());
    }
    let tokens = Tokens::new(text)?;
    let mut walk = Walk::new(&tokens, false, None);
    walk.run()?;
    walk.all_tests.sort_unstable_by_key(|tests| tests.start);
    let spans = walk.all_tests.into_iter().map(|tests| tokens.span(tests));
    Ok(spans.map(|span| span.start as usize..span.end as usize).collect())
}

struct Walk<'t, 'a> {
    tokens: &'t Tokens<'a>,
    with_tests: bool,
    /// Only a glob can bring in a name that no path in the file spells out. None is in scope before this token.
    globs_start: usize,
    outline: Outline,
    symbols: Option<Vec<Symbol>>,
    mentions: Vec<Found<'a>>,
    lines: Lines<'a>,
    group: Group<'a>,
    enclosing: Vec<Group<'a>>,
    /// What has been read of the next item.
    attributes: Attributes<'a>,
    visibility: Visibility,
    /// The last stretch of test code that was found.
    tests: Range<usize>,
    /// Every stretch, with the attributes that stand before it.
    all_tests: Vec<Range<usize>>,
    /// The last attributes that were read in a row.
    attribute_run: Range<usize>,
    /// The `else` of each enclosing `if #[cfg(not(test))]`, innermost last.
    tests_ahead: Vec<Range<usize>>,
    /// The conditions that have begun or are about to, innermost last, each with its tokens.
    conditions: Vec<(usize, Range<usize>)>,
    /// For each token, whether it names a variable or a generic parameter.
    locals: OnceCell<Vec<bool>>,
}

/// The state inside one pair of brackets.
#[derive(Clone, Copy)]
struct Group<'a> {
    open: usize,
    holds: Holds<'a>,
    block: usize,
    context: Context,
    /// What the next braces hold, once an item's header has said so.
    body: Option<Holds<'a>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds<'a> {
    /// Those of a module, or of a macro call that may pass them on. Plain braces in it are no scope.
    Items,
    Statements,
    /// The methods and constants of an `impl` or a trait.
    Members(Owner<'a>),
    Fields(Owner<'a>),
    Variants(Owner<'a>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Owner<'a> {
    name: &'a str,
    /// Its members are public without saying so.
    shares_visibility: bool,
}

/// A mention, before repeats are dropped.
struct Found<'a> {
    written: &'a str,
    spelling: Spelling,
    span: Range<u32>,
    namespaces: Namespaces,
    block: usize,
    condition: usize,
    is_test: bool,
    context: Context,
}

enum Spelling {
    Tokens(Range<usize>),
    Text(String),
}

impl<'t, 'a> Walk<'t, 'a> {
    fn new(tokens: &'t Tokens<'a>, with_tests: bool, symbols: Option<Vec<Symbol>>) -> Self {
        Self {
            tokens,
            with_tests,
            globs_start: globs_start(tokens),
            outline: Outline {
                blocks: vec![Block::default()],
                conditions: vec![Condition::default()],
                ..Outline::default()
            },
            symbols,
            mentions: Vec::new(),
            lines: Lines::new(tokens.text),
            group: Group { open: usize::MAX, holds: Holds::Items, block: 0, context: Context::Code, body: None },
            enclosing: Vec::new(),
            attributes: Attributes::default(),
            visibility: Visibility::Private,
            tests: 0..0,
            all_tests: Vec::new(),
            attribute_run: 0..0,
            tests_ahead: Vec::new(),
            conditions: Vec::new(),
            locals: OnceCell::new(),
        }
    }

    fn run(&mut self) -> Result<(), Unreadable> {
        let mut at = 0;
        loop {
            at = match self.tokens.kind(at) {
                Kind::Nothing => return Ok(()),
                Kind::Word => self.word(at)?,
                Kind::Separator => self.path(at),
                Kind::Punct(b'#') => self.attribute(at)?,
                Kind::Open(bracket) => self.open(at, bracket),
                Kind::Close => {
                    self.group = self.enclosing.pop().unwrap_or(self.group);
                    if let Some(tests) = self.tests_ahead.pop_if(|tests| tests.start == at + 1) {
                        self.tests = tests;
                    }
                    self.forget_header();
                    at + 1
                }
                Kind::Punct(b';') => {
                    self.group.body = None;
                    self.forget_header();
                    at + 1
                }
                _ => at + 1,
            };
        }
    }

    fn open(&mut self, at: usize, bracket: u8) -> usize {
        let Group { holds, block, context, .. } = self.group;
        let body = if bracket == b'{' { self.group.body.take() } else { self.group.body.map(|_| Holds::Statements) };
        let holds = body.unwrap_or(match holds {
            Holds::Variants(owner) if bracket == b'{' => Holds::Fields(owner),
            Holds::Variants(_) | Holds::Fields(_) => Holds::Statements,
            _ => holds,
        });
        let block = if bracket == b'{' && holds == Holds::Statements { self.new_block(None) } else { block };
        self.enter(at, holds, block, context)
    }

    fn enter(&mut self, open: usize, holds: Holds<'a>, block: usize, context: Context) -> usize {
        self.enclosing.push(std::mem::replace(&mut self.group, Group { open, holds, block, context, body: None }));
        self.forget_header();
        open + 1
    }

    fn new_block(&mut self, module: Option<usize>) -> usize {
        self.outline.blocks.push(Block { parent: self.group.block, module, is_open: false });
        self.outline.blocks.len() - 1
    }

    fn forget_header(&mut self) {
        self.attributes = Attributes::default();
        self.visibility = Visibility::Private;
    }

    fn site(&mut self, range: Range<usize>) -> Site {
        let (is_test, condition, span) =
            (self.is_test(range.start), self.condition(range.start), self.tokens.span(range));
        let line = self.lines.line_at(span.start as usize);
        Site { block: self.group.block, condition, line, span, is_test, context: self.group.context }
    }

    /// Merges each block that defines nothing into its parent, and drops repeated mentions.
    fn finish(mut self) -> Result<Outline, Unreadable> {
        let mut outline = self.outline;
        let mut is_kept: Vec<bool> = outline.blocks.iter().map(|block| block.module.is_some()).collect();
        let mut users: Vec<&mut usize> = (outline.items.iter_mut().map(|item| &mut item.block))
            .chain(outline.macros.iter_mut().map(|rules| &mut rules.site.block))
            .chain(outline.modules.iter_mut().map(|module| &mut module.site.block))
            .chain(outline.uses.iter_mut().map(|leaf| &mut leaf.site.block))
            .chain(outline.includes.iter_mut().map(|(_, site)| &mut site.block))
            .collect();
        for block in &users {
            is_kept[**block] = true;
        }
        let (mut blocks, mut depths, mut merged) = (vec![outline.blocks[0].clone()], vec![0], vec![0]);
        for (block, is_kept) in outline.blocks.iter().zip(is_kept).skip(1) {
            let parent = merged[block.parent];
            merged.push(if is_kept { blocks.len() } else { parent });
            if is_kept {
                blocks.push(Block { parent, ..*block });
                depths.push(depths[parent] + 1);
            }
        }
        if depths.iter().any(|&depth: &usize| depth > MAX_BLOCK_DEPTH) {
            return Err(Unreadable::at(1, format!("its items are nested more than {MAX_BLOCK_DEPTH} levels deep")));
        }
        for block in &mut users {
            **block = merged[**block];
        }
        outline.blocks = blocks;

        let mut seen = FxHashSet::with_capacity_and_hasher(self.mentions.len(), Default::default());
        for Found { written, spelling, span, namespaces, block, condition, is_test, context } in self.mentions {
            let block = merged[block];
            if seen.insert((written, block, condition, namespaces, is_test)) {
                let path = match spelling {
                    Spelling::Tokens(range) => spelled(self.tokens, range),
                    Spelling::Text(path) => path,
                };
                let site =
                    Site { block, condition, line: self.lines.line_at(span.start as usize), span, is_test, context };
                outline.mentions.push(Mention { path: path.into(), namespaces, site });
            }
        }
        Ok(outline)
    }
}

/// The start of the file, or of the inline module if all globs are in such modules, as those of tests usually are.
fn globs_start(tokens: &Tokens<'_>) -> usize {
    let is_glob = |at: usize| {
        tokens.is(at, b'*')
            && matches!(tokens.kind(at + 1), Kind::Close | Kind::Punct(b';' | b','))
            && tokens.kind(at.wrapping_sub(1)) != Kind::Close
    };
    let with_globs = tokens.level(0..tokens.len()).filter(|&at| (at..tokens.after(at)).any(is_glob));
    with_globs.map(|at| if tokens.word(at.wrapping_sub(2)) == "mod" { at } else { 0 }).min().unwrap_or(usize::MAX)
}
