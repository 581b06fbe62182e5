//! Finds the words that name a variable or a generic parameter, which no glob can have brought in.
//!
//! Invariant: where the end of a name's scope is in doubt, it is taken to be later.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::lang::rust::outline::is_capitalized;
use crate::lang::rust::tokens::{Kind, Tokens};

/// How many tokens, not counting those in brackets, a pattern or an item's header is followed for.
const REACH: usize = 256;

/// For each token of the file, whether it is such a word. Those before `start` are not looked at.
pub fn locals(tokens: &Tokens<'_>, start: usize) -> Vec<bool> {
    let mut is_local = vec![false; tokens.len()];
    let mut scopes: FxHashMap<&str, Range<usize>> = FxHashMap::default();
    let mut groups = vec![Group { open: usize::MAX, end: tokens.len(), has_arms: false }];
    let mut pattern = Pattern { tokens: 0..0, scope: 0..0 };
    for (at, is_local) in is_local.iter_mut().enumerate().skip(start) {
        let group = groups[groups.len() - 1];
        if at >= pattern.tokens.end
            && let Some(next) = pattern_at(tokens, at, group)
        {
            pattern = next;
        }
        match tokens.kind(at) {
            Kind::Open(bracket) => {
                let is_arrow = |at| tokens.kind(at) == Kind::FatArrow;
                let has_arms = bracket == b'{' && tokens.level(tokens.inside(at)).any(is_arrow);
                groups.push(Group { open: at, end: tokens.after(at), has_arms });
            }
            Kind::Close if groups.len() > 1 => groups.truncate(groups.len() - 1),
            Kind::Word if pattern.tokens.contains(&at) && binds(tokens, at, group, &pattern) => {
                *is_local = true;
                let scope = scopes.entry(tokens.name(at)).or_default();
                let start = if scope.contains(&at) { scope.start } else { pattern.scope.start };
                *scope = start..scope.end.max(pattern.scope.end);
            }
            Kind::Word => *is_local = scopes.get(tokens.name(at)).is_some_and(|scope| scope.contains(&at)),
            _ => {}
        }
    }
    is_local
}

#[derive(Clone, Copy)]
struct Group {
    open: usize,
    end: usize,
    has_arms: bool,
}

/// A pattern, or an item's generic parameters and its parameters.
struct Pattern {
    tokens: Range<usize>,
    /// Where its names are seen.
    scope: Range<usize>,
}

fn pattern_at(tokens: &Tokens<'_>, at: usize, group: Group) -> Option<Pattern> {
    let find = |from: usize, is_end: &dyn Fn(usize) -> bool| {
        tokens.level(from..group.end).take(REACH).find(|&at| is_end(at) || tokens.is(at, b';'))
    };
    let until = |end: usize| Pattern { tokens: at..end, scope: at..group.end };
    let before = at.wrapping_sub(1);
    let starts_entry = || match tokens.kind(before) {
        Kind::Close => matches!(tokens.source(before..at), "}" | "]"),
        kind => matches!(kind, Kind::Open(_) | Kind::Punct(b',')),
    };
    if group.has_arms && starts_entry() {
        let ends_pattern = |at| tokens.kind(at) == Kind::FatArrow || tokens.word(at) == "if";
        let is_body = |at| tokens.kind(at) == Kind::Open(b'{') && !tokens.is(tokens.after(at), b'|');
        let ends_arm = |at| tokens.is(at, b',') || (is_body(at) && !ends_pattern(tokens.after(at)));
        if let Some(end) = find(at, &|at| ends_pattern(at) || ends_arm(at)).filter(|&end| ends_pattern(end)) {
            return Some(until(end));
        }
    }
    match (tokens.kind(at), tokens.word(at)) {
        (_, "let") => {
            let end = find(at, &|at| tokens.is(at, b'='))?;
            let is_condition = matches!(tokens.word(before), "if" | "while") || tokens.is(before, b'&');
            let ends_value = |at| tokens.kind(at) == Kind::Open(b'{') || tokens.is(at, b'&');
            // In `let parse = parse(text);` the second is not yet the variable.
            let start = find(end, &|at| is_condition && ends_value(at)).unwrap_or(end);
            Some(Pattern { tokens: at..end, scope: start..group.end })
        }
        (_, "for") => find(at, &|at| tokens.word(at) == "in").filter(|&end| !tokens.is(end, b';')).map(until),
        (_, keyword @ ("fn" | "impl" | "struct" | "enum" | "union" | "trait" | "type")) => {
            let body = find(at, &|at| tokens.kind(at) == Kind::Open(b'{'));
            let scope = at..body.map_or(group.end, |body| tokens.after(body));
            let start = at + 1 + usize::from(keyword != "impl") + usize::from(tokens.is(at + 1, b'$'));
            let mut end = after_generics(tokens, start);
            if keyword == "fn" && tokens.kind(end) == Kind::Open(b'(') {
                end = tokens.after(end);
            }
            Some(Pattern { tokens: start..end, scope })
        }
        (Kind::Punct(b'|'), _) if starts_closure(tokens, at) => {
            find(at + 1, &|at| tokens.is(at, b'|')).map(|end| until(end + 1))
        }
        (Kind::Punct(b','), _) if tokens.word(group.open.wrapping_sub(2)).ends_with("matches") => {
            let is_macro = tokens.is(group.open - 1, b'!');
            is_macro.then(|| until(find(at, &|at| tokens.word(at) == "if").unwrap_or(group.end)))
        }
        _ => None,
    }
}

fn after_generics(tokens: &Tokens<'_>, start: usize) -> usize {
    let mut angles = 0;
    let is_last = |&at: &usize| {
        angles += i32::from(tokens.is(at, b'<')) - i32::from(tokens.is(at, b'>'));
        angles <= 0
    };
    let last = tokens.level(start..tokens.len()).take(REACH).find(is_last);
    last.filter(|&last| last > start).map_or(start, |last| last + 1)
}

fn starts_closure(tokens: &Tokens<'_>, bar: usize) -> bool {
    let before = bar.wrapping_sub(1);
    match tokens.kind(before) {
        Kind::Word => matches!(tokens.word(before), "move" | "async" | "return" | "mut" | "break"),
        Kind::Close => tokens.source(before..bar) == "}",
        kind => matches!(kind, Kind::Open(_) | Kind::FatArrow | Kind::Punct(b',' | b'=' | b';' | b':' | b'&')),
    }
}

/// Whether the word at `at` in a pattern declares a name, and is no path, type, variant or field.
fn binds(tokens: &Tokens<'_>, at: usize, group: Group, pattern: &Pattern) -> bool {
    let is_in_brackets = pattern.tokens.contains(&group.open);
    if is_capitalized(tokens.name(at)) {
        let start = pattern.tokens.start;
        let is_outermost = || {
            let count = |angle| tokens.level(start..at).take(REACH).filter(|&at| tokens.is(at, angle)).count();
            count(b'<') == count(b'>') + 1
        };
        let starts_entry = || at == start + 1 || tokens.is(at - 1, b',') || tokens.word(at - 1) == "const";
        return tokens.is(start, b'<') && !is_in_brackets && starts_entry() && is_outermost();
    }
    let is_field = is_in_brackets && tokens.kind(group.open) == Kind::Open(b'{') && tokens.is(at + 1, b':');
    !is_field
        && tokens.kind(at.wrapping_sub(1)) != Kind::Separator
        && !matches!(tokens.kind(at + 1), Kind::Separator | Kind::Open(b'(') | Kind::Punct(b'!'))
}
