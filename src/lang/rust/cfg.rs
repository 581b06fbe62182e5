//! `cfg` predicates. Every platform and feature counts, so only two things are asked of one:
//! whether any product can be built with it, and whether it contradicts another.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::FxHasher;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Ident, Lit, Token};

use super::tokens::{Kind, Tokens};
use crate::lang::guard::with_stack_for;
use crate::model::lines::line_at;
use crate::model::tree::Unreadable;

/// Leaving facts out only keeps alternatives that could have been ruled out.
pub const MAX_FACTS: usize = 24;
const STACK_PER_PREDICATE: usize = 16 << 10;

/// A predicate that is known to hold, or known not to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact {
    /// Two different predicates with one subject never both hold.
    subject: u64,
    predicate: u64,
    holds: bool,
}

pub fn contradict(first: &[Fact], second: &[Fact]) -> bool {
    let clash = |a: &Fact, b: &Fact| match a.predicate == b.predicate {
        true => a.holds != b.holds,
        false => a.subject == b.subject && a.holds && b.holds,
    };
    first.iter().any(|a| second.iter().any(|b| clash(a, b)))
}

/// What follows if `predicate` has the value `holds`.
pub fn facts(tokens: &Tokens<'_>, predicate: Range<usize>, holds: bool) -> Vec<Fact> {
    let (mut facts, mut waiting) = (Vec::new(), vec![(predicate, holds)]);
    for _ in 0..MAX_FACTS {
        let Some((range, holds)) = waiting.pop() else { break };
        let operands = || tokens.list(tokens.inside(range.start + 1)).take(MAX_FACTS);
        let name = tokens.word(range.start);
        match (name, holds) {
            ("not", _) => waiting.extend(operands().map(|operand| (operand, !holds))),
            ("all", true) | ("any", false) => waiting.extend(operands().map(|operand| (operand, holds))),
            ("any", true) => {
                let mut possible = operands().filter(|operand| !is_for_rustdoc(tokens.word(operand.start)));
                waiting.extend(possible.next().filter(|_| possible.next().is_none()).map(|only| (only, true)));
            }
            _ => {}
        }
        if range.is_empty() || range.clone().any(|at| tokens.is(at, b'$')) {
            continue;
        }
        let predicate = hash(range.filter(|&at| !tokens.is(at, b',')).map(|at| tokens.source(at..at + 1)));
        let subject = match name {
            "unix" | "windows" => hash(["family"]),
            "target_os" | "target_arch" | "target_env" | "target_endian" | "target_pointer_width" => hash([name]),
            _ => predicate,
        };
        facts.push(Fact { subject, predicate, holds });
    }
    facts
}

/// What holds for the items given to a macro with the body at `open`, if it only puts `cfg` attributes on them.
pub fn facts_of_wrapper(tokens: &Tokens<'_>, open: usize) -> Vec<Fact> {
    let mut arrows = tokens.level(tokens.inside(open)).filter(|&at| tokens.kind(at) == Kind::FatArrow);
    let (Some(arrow), None) = (arrows.next(), arrows.next()) else { return Vec::new() };
    let repeats = |at| tokens.is(at, b'$') && tokens.opens(at + 1);
    let without_repetition =
        |at| if repeats(at) && tokens.kind(tokens.after(at + 1) + 1) == Kind::Close { at + 2 } else { at };
    let (mut found, mut at) = (Vec::new(), without_repetition(arrow + 2));
    while tokens.is(at, b'#') && tokens.opens(at + 1) {
        if tokens.word(at + 2) == "cfg" {
            found.extend(facts(tokens, tokens.inside(at + 3), true));
        }
        at = tokens.after(at + 1);
    }
    let takes_items = tokens.word(without_repetition(open + 2) + 3) == "item";
    let gives_them_back = tokens.is(at, b'$') && tokens.kind(at + 2) == Kind::Close;
    if takes_items && gives_them_back { found } else { Vec::new() }
}

/// Whether `predicate` has the value `holds` only in tests or for rustdoc. One that a macro fills in does not.
pub fn excludes_products(tokens: &Tokens<'_>, predicate: Range<usize>, holds: bool) -> Result<bool, Unreadable> {
    if !predicate.clone().any(|at| is_off_in_products(tokens.word(at))) {
        return Ok(false);
    }
    let text = tokens.source(predicate.clone());
    let depth = |_: &str| predicate.clone().filter(|&at| tokens.opens(at)).count();
    let values = with_stack_for(text, STACK_PER_PREDICATE, depth, || Ok(values_in_products.parse_str(text)));
    let line = || line_at(tokens.text, tokens.span(predicate.clone()).start as usize);
    Ok(values.map_err(|problem| Unreadable { line: line(), ..problem })?.is_ok_and(|values| values == [Some(!holds)]))
}

fn is_off_in_products(option: &str) -> bool {
    matches!(option, "test" | "doctest") || is_for_rustdoc(option)
}

fn is_for_rustdoc(option: &str) -> bool {
    matches!(option, "doc" | "docsrs")
}

/// The values of a list of predicates. `None` depends on the platform or on features.
fn values_in_products(input: ParseStream<'_>) -> syn::Result<Vec<Option<bool>>> {
    let mut values = Vec::new();
    while !input.is_empty() {
        let name = Ident::parse_any(input)?.to_string();
        values.push(if input.peek(syn::token::Paren) {
            let inner;
            syn::parenthesized!(inner in input);
            let operands = values_in_products(&inner)?;
            let decisive = name == "any";
            if name == "not" {
                operands.first().copied().flatten().map(|value| !value)
            } else if operands.contains(&Some(decisive)) {
                Some(decisive)
            } else {
                (!operands.contains(&None)).then_some(!decisive)
            }
        } else if input.parse::<Option<Token![=]>>()?.is_some() {
            input.parse::<Lit>()?;
            None
        } else {
            is_off_in_products(&name).then_some(false)
        });
        input.parse::<Option<Token![,]>>()?;
    }
    Ok(values)
}

fn hash<'a>(words: impl IntoIterator<Item = &'a str>) -> u64 {
    let mut hasher = FxHasher::default();
    words.into_iter().for_each(|word| word.hash(&mut hasher));
    hasher.finish()
}
