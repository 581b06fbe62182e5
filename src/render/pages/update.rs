//! Brings the regions of one page up to date. Every other byte stays, and so does a region that says the right thing.

use anyhow::{Result, ensure};

use crate::config::RegionKind;
use crate::model::lines::{line_at, line_ending};
use crate::model::regions::{self, Region};
use crate::model::tree::Unreadable;
use crate::model::words;
use crate::render::pages::compare;

pub struct Updated {
    pub text: String,
    /// The regions that were rewritten, each with its line.
    pub stale: Vec<(RegionKind, u32)>,
    pub appended: Vec<RegionKind>,
    /// How many regions the page has now.
    pub regions: usize,
}

/// Why a page cannot be updated without a person's help.
pub enum Fault {
    Markers(Unreadable),
    /// A region is missing, but its old content is there, at this line.
    Unmarked(RegionKind, u32),
}

/// Rewrites each region for which `body` gives one from its current body, and appends the `wanted` ones that are missing.
pub fn update(
    text: &str,
    wanted: &[RegionKind],
    body: impl Fn(RegionKind, &str) -> Result<Option<String>>,
) -> Result<Result<Updated, Fault>> {
    let found = match regions::find(text).and_then(with_kinds) {
        Ok(found) => found,
        Err(problem) => return Ok(Err(Fault::Markers(problem))),
    };
    let ending = line_ending(text);
    let mut updated = Updated { text: String::new(), stale: Vec::new(), appended: Vec::new(), regions: found.len() };
    let mut copied = 0;
    for (kind, region) in &found {
        let current = &text[region.body.clone()];
        if let Some(fresh) = body(*kind, current)?.filter(|fresh| !compare::says_the_same(current, fresh)) {
            updated.text.push_str(&text[copied..region.body.start]);
            updated.text.push_str(&framed(&fresh, ending));
            updated.stale.push((*kind, region.line));
            copied = region.body.end;
        }
    }
    updated.text.push_str(&text[copied..]);

    for &kind in wanted {
        let is_there = found.iter().any(|(present, _)| *present == kind) || updated.appended.contains(&kind);
        let Some(fresh) = (if is_there { None } else { body(kind, "")? }) else { continue };
        // A stale region counts too: with two markers lost, it has swallowed its neighbour and the text between them.
        let is_current = |(kind, region): &&(RegionKind, Region)| !updated.stale.contains(&(*kind, region.line));
        let own_text = outside(text, found.iter().filter(is_current).map(|(_, region)| region));
        if let Some(offset) = compare::find_copy(&own_text, &fresh) {
            return Ok(Err(Fault::Unmarked(kind, line_at(&own_text, offset))));
        }
        let breaks =
            updated.text.chars().rev().take_while(char::is_ascii_whitespace).filter(|&last| last == '\n').count();
        let gap = if updated.text.trim().is_empty() { 0 } else { 2_usize.saturating_sub(breaks) };
        let pieces =
            [&ending.repeat(gap), &regions::begin(kind.name()), ending, &framed(&fresh, ending), regions::END, ending];
        updated.text.push_str(&pieces.concat());
        updated.appended.push(kind);
        updated.regions += 1;
    }
    let reads_back =
        updated.text == text || regions::find(&updated.text).is_ok_and(|regions| regions.len() == updated.regions);
    ensure!(
        reads_back,
        "a region's markers would be lost: look for a code block or comment that is not closed, in the page or in a template"
    );
    Ok(Ok(updated))
}

fn with_kinds(regions: Vec<Region>) -> Result<Vec<(RegionKind, Region)>, Unreadable> {
    let with_kind = |region: Region| match RegionKind::ALL.into_iter().find(|kind| kind.name() == region.name) {
        Some(kind) => Ok((kind, region)),
        None => {
            let suggestion = words::suggestion(&region.name, &RegionKind::ALL.map(RegionKind::name));
            Err(Unreadable::at(region.line, format!("there is no region `{}`; {suggestion}", region.name)))
        }
    };
    regions.into_iter().map(with_kind).collect()
}

/// The blank lines keep the markers from becoming part of a table or paragraph.
fn framed(body: &str, ending: &str) -> String {
    format!("\n{}\n\n", body.trim()).replace('\n', ending)
}

/// `text` with only the line breaks of these regions.
fn outside<'a>(text: &str, regions: impl DoubleEndedIterator<Item = &'a Region>) -> String {
    let mut own = text.to_owned();
    for Region { outer, .. } in regions.rev() {
        own.replace_range(outer.clone(), &"\n".repeat(text[outer.clone()].matches('\n').count()));
    }
    own
}
