//! Applies attributes to the code after them, and tracks which builds that code is in.

use std::ops::Range;

use super::{Holds, Walk};
use crate::lang::rust::attributes::end_of_attributed;
use crate::lang::rust::cfg::{self, Fact};
use crate::lang::rust::outline::Condition;
use crate::lang::rust::tokens::Kind;
use crate::model::tree::Unreadable;

/// Finding the end of what an attribute applies to is a scan, which a long run of them would repeat.
const MAX_OPEN_CONDITIONS: usize = 32;

impl Walk<'_, '_> {
    pub(super) fn attribute(&mut self, hash: usize) -> Result<usize, Unreadable> {
        let tokens = self.tokens;
        let is_inner = tokens.is(hash + 1, b'!');
        let open = hash + 1 + usize::from(is_inner);
        if tokens.kind(open) != Kind::Open(b'[') {
            return Ok(hash + 1);
        }
        let named = self.attributes.read(tokens, tokens.inside(open))?;
        let end = tokens.after(open);
        let is_top = self.enclosing.is_empty();
        let start = if self.attribute_run.end == hash && !is_inner { self.attribute_run.start } else { hash };
        self.attribute_run = start..if is_inner { start } else { end };
        self.note_condition(hash..end, is_inner)?;
        if tokens.word(open + 1) == "cfg_attr"
            && let Some(predicate) = tokens.list(tokens.inside(open + 2)).next()
            && cfg::excludes_products(tokens, predicate, true)?
        {
            self.all_tests.push(hash..end);
        }
        if self.attributes.may_add_items && self.group.holds == Holds::Items && !self.is_test(hash) {
            self.outline.blocks[self.group.block].is_open = true;
        }
        for (named, is_test) in named {
            self.named_in_attribute(named, is_test || self.is_test(hash));
        }
        if is_inner {
            self.outline.shares_macros |= is_top && self.attributes.macro_use;
            self.forget_header();
        }
        Ok(end)
    }

    pub(super) fn is_test(&self, at: usize) -> bool {
        self.tests.contains(&at)
    }

    pub(super) fn condition(&mut self, at: usize) -> usize {
        while self.conditions.pop_if(|(_, tokens)| tokens.end <= at).is_some() {}
        self.conditions.iter().rfind(|(_, tokens)| tokens.start <= at).map_or(0, |&(condition, _)| condition)
    }

    pub(super) fn add_condition(
        &mut self,
        tokens: Range<usize>,
        parent: usize,
        facts: Vec<Fact>,
        wrapper: Option<&str>,
    ) {
        self.conditions.push((self.outline.conditions.len(), tokens));
        self.outline.conditions.push(Condition { parent, facts, wrapper: wrapper.map(Box::from) });
    }

    fn note_condition(&mut self, Range { start: hash, end }: Range<usize>, is_inner: bool) -> Result<(), Unreadable> {
        let (tokens, is_top) = (self.tokens, self.enclosing.is_empty());
        let predicate = self.attributes.predicate.take();
        let mut is_test = std::mem::take(&mut self.attributes.is_test);
        if let Some(predicate) = &predicate {
            is_test |= cfg::excludes_products(tokens, predicate.clone(), true)?;
        }
        is_test &= !self.is_test(hash);
        let parent = self.condition(hash);
        let predicate = predicate.filter(|_| self.conditions.len() < MAX_OPEN_CONDITIONS);
        if !is_test && predicate.is_none() {
            return Ok(());
        }
        // In `cfg_if!`, the attribute stands between `if` and its braces.
        let is_branch = tokens.word(hash.wrapping_sub(1)) == "if" && tokens.opens(end);
        let covered = hash..match is_inner {
            true if is_top => tokens.len(),
            true => tokens.after(self.group.open),
            false if is_branch => tokens.after(end),
            false => end_of_attributed(tokens, end),
        };
        if let Some(predicate) = predicate {
            if is_branch && tokens.word(covered.end) == "else" {
                let others = covered.end..end_of_attributed(tokens, end);
                if !self.is_test(hash) && cfg::excludes_products(tokens, predicate.clone(), false)? {
                    self.tests_ahead.push(others.clone());
                    self.all_tests.extend(Some(others.clone()).filter(|others| !others.is_empty()));
                }
                self.add_condition(others, parent, cfg::facts(tokens, predicate.clone(), false), None);
            }
            self.add_condition(covered.clone(), parent, cfg::facts(tokens, predicate, true), None);
        }
        if is_test {
            self.outline.is_test |= is_inner && is_top;
            self.all_tests.push(self.attribute_run.start..covered.end.min(tokens.len()));
            self.tests = covered;
        }
        Ok(())
    }
}
