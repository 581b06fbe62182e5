//! Tells from the English around a path whether it is said to exist, or is gone, planned or an example.
//!
//! Invariant: a word that could as well describe what a file does ("removes", "new", "old") counts only where it
//! stands next to the path. The words are only recorded while a page is read, and judged once a path misses.

use std::ops::Range;

use crate::model::path;

/// Stands for a span of code among the words.
const CODE: char = '\u{fffc}';
/// How far a sentence is followed in each direction.
const REACH: usize = 300;

// In these lists, `|` parts the phrases.
const UNREAL: &str = "will be|will live|will go|will have|will contain|will hold|will move|would|could|\
    planned|proposed|hypothetical|imagine|suppose|let's say|not yet|in the future|eventually|todo|tbd|to be added|\
    to be created|doesn't exist|does not exist|do not exist|don't exist|if it exists|if present|if needed|\
    your project|your app|your application|your repository|your repo|your own|your package|your site|your code|\
    not committed|not checked in|gitignored|git ignored|untracked|at build time|at runtime|upstream";
const GONE: &str = "no longer|used to be|used to live|used to have|formerly|previously|originally|\
    was removed|were removed|been removed|was deleted|were deleted|been deleted|was renamed|were renamed|been renamed|\
    was moved|were moved|been moved|has moved|have moved|was replaced|were replaced|been replaced|was split|\
    was merged|were merged|was dropped|is gone|are gone|retired|removed in|deleted in";
const EXAMPLE_BEFORE: &str = "e g|eg|for example|for instance|such as|example|examples|something like|say|assume|assuming|\
    copy|placing";
const UNREAL_JUST_BEFORE: &str = "create|creates|creating|created|add a|add an|adding a|new|no|not|never|don't|\
    without|instead of|rather than|avoid|like|your|generate|generates|generated|produces|emits|outputs|output|\
    written to|writes|write a|saved to|saved in|saved as|named|called|optional|optionally|future|if";
const GONE_JUST_BEFORE: &str = "old|former|removed|deleted|dropped|renamed|moved from|moved|replaces|replaced|\
    supersedes|extracted from|split from|ported from|was|were|remove|delete|rename";
const ABSENT_AFTER: &str = "not yet|planned|to be added|to be created|doesn't exist|does not exist|no longer exists|\
    was removed|were removed|been removed|was deleted|been deleted|not committed|not checked in|gitignored|\
    git ignored|for example|your project|your app|your repository|your repo";
const JUST_AFTER: &str = "removed|deleted|gone|was|were|has been|have been|is no longer|are no longer|used to be|renamed|obsolete|future|optional|generated|is generated|\
    are generated|is created|is removed|is deleted|branch|endpoint|endpoints|route|method|label|tag";
const SUCCESSOR_BEFORE: &str = "to|into|by|now|now in|now at|now under|now lives in";
const HEADINGS: &str = "example|examples|planned|future|proposed|proposal|roadmap|todo|changelog|release notes|\
    removed|target structure|target layout|target architecture|target state|target directory|target folder|\
    desired|suggested|recommended|old structure|old layout|previous|historical|migration guide|migrating|\
    migration plan|implementation plan|tutorial|walkthrough|rfc|next steps|alternatives";
const WHOLE_HEADINGS: &str = "history|before|after|plan|changes|background";
/// Pages about the past or the future: by a word in their name, by their folder, or by a notice at their top.
const UNREAL_PAGES: &str = "changelog|changes|news|release notes|roadmap|proposal|rfc|todo";
const UNREAL_PAGE_NAMES: &str = "history|releases|plan|template";
const UNREAL_FOLDERS: &str =
    "archive|archived|blog|changelogs|changes|plans|proposals|rfc|rfcs|legacy|tutorial|tutorials";
const NOTICES: &str = "is superseded|been superseded|historical reference|historical document|document is outdated";
/// Things besides paths that are named by two words and a slash.
const NAMED_THINGS: &str = "branch|branches|label|labels|endpoint|endpoints|rpc|topic|mime|media type|content type";

#[derive(Default)]
pub struct Wording {
    /// The page's text without code, one block a line.
    words: String,
    headings: Vec<Heading>,
    open_headings: Vec<usize>,
    open_groups: Vec<Option<usize>>,
    page: String,
}

/// Where a reference stands.
#[derive(Clone, Copy)]
pub struct Place {
    offset: usize,
    heading: Option<usize>,
    /// The end of the text that leads into its list, table or code block.
    lead: Option<usize>,
}

struct Heading {
    offset: usize,
    outer: Option<usize>,
}

impl Wording {
    pub fn of(page: &str) -> Self {
        Self { page: page.to_owned(), ..Self::default() }
    }

    pub fn push(&mut self, text: &str) {
        self.words.push_str(text);
    }

    pub fn push_code(&mut self) {
        self.words.push(CODE);
    }

    pub fn end_block(&mut self) {
        if !self.words.is_empty() && !self.words.ends_with('\n') {
            self.words.push('\n');
        }
    }

    /// `depth` is the number of headings above this one.
    pub fn start_heading(&mut self, depth: usize) {
        self.open_headings.truncate(depth);
        self.headings.push(Heading { offset: self.words.len(), outer: self.open_headings.last().copied() });
        self.open_headings.push(self.headings.len() - 1);
    }

    /// A list, table or code block starts. Text that ends in a colon leads into it, as does the item above it.
    pub fn start_group(&mut self) {
        let before = self.words.trim_end();
        let is_nested = !self.open_groups.is_empty();
        let lead = (is_nested || before.ends_with(':')).then_some(before.len());
        self.open_groups.push(lead.or(self.open_groups.last().copied().flatten()));
    }

    pub fn end_group(&mut self) {
        self.open_groups.pop();
    }

    pub fn place(&self) -> Place {
        let lead = self.open_groups.last().copied().flatten();
        Place { offset: self.words.len(), heading: self.open_headings.last().copied(), lead }
    }

    /// Whether a path in inline code at `place` is not said to exist.
    pub fn hedges_code(&self, place: Place) -> bool {
        let sentence = self.sentence_at(place.offset);
        let before = Words::of(&self.words[sentence.start..place.offset]);
        let after = Words::of(&self.words[place.offset..sentence.end]);
        // Further on, such words are about what the file does.
        let next = after.first(2);
        let is_said = |phrases: &str| before.has(phrases) || next.has(phrases);
        let near = before.last(4);
        let is_gone = is_said(GONE) || near.has(GONE_JUST_BEFORE);
        is_said(UNREAL)
            || after.has(ABSENT_AFTER)
            || before.has(EXAMPLE_BEFORE)
            || (near.has(UNREAL_JUST_BEFORE) && !near.ends_with("by"))
            || after.starts_with(JUST_AFTER)
            || (is_gone && !before.ends_with(SUCCESSOR_BEFORE))
            || self.hedges_block(place)
    }

    /// Whether the page, a heading above `place` or the line that leads into it is about what does not exist.
    pub fn hedges_block(&self, place: Place) -> bool {
        let is_hedged_heading = |words: Words| words.has(HEADINGS) || words.is(WHOLE_HEADINGS);
        let is_hedged_lead = |words: Words| {
            [UNREAL, GONE, EXAMPLE_BEFORE, HEADINGS, "create|creates|generates"]
                .into_iter()
                .any(|phrases| words.has(phrases))
                || words.is("before")
        };
        self.hedges_page()
            || self.headings(place).any(is_hedged_heading)
            || self.lead(place).is_some_and(is_hedged_lead)
    }

    /// Whether the text at `place` is about branches, endpoints or the like.
    pub fn speaks_of_names(&self, place: Place) -> bool {
        let sentence = Words::of(&self.words[self.sentence_at(place.offset)]);
        let mut around = self.headings(place).take(1).chain(self.lead(place)).chain([sentence]);
        around.any(|words| words.has(NAMED_THINGS))
    }

    fn hedges_page(&self) -> bool {
        let name = Words::of(path::stem(&self.page));
        name.has(UNREAL_PAGES)
            || name.is(UNREAL_PAGE_NAMES)
            || path::parent(&self.page).split('/').any(|folder| Words::of(folder).is(UNREAL_FOLDERS))
            || Words::of(self.onwards(0)).has(NOTICES)
    }

    /// The headings above `place`, nearest first.
    fn headings(&self, place: Place) -> impl Iterator<Item = Words> {
        let headings = std::iter::successors(place.heading, |&heading| self.headings[heading].outer);
        headings
            .map(|heading| Words::of(self.onwards(self.headings[heading].offset).lines().next().unwrap_or_default()))
    }

    fn lead(&self, place: Place) -> Option<Words> {
        place.lead.map(|end| Words::of(&self.words[self.sentence_at(end).start..end]))
    }

    fn onwards(&self, offset: usize) -> &str {
        &self.words[offset..self.words.floor_char_boundary(offset + REACH)]
    }

    fn sentence_at(&self, offset: usize) -> Range<usize> {
        let words = &self.words;
        let reach = words.floor_char_boundary(offset.saturating_sub(REACH))..words.floor_char_boundary(offset + REACH);
        let is_break = |at: &usize| match words.as_bytes()[*at] {
            b'\n' => true,
            b'.' | b'!' | b'?' => {
                words[at + 1..].starts_with(' ') && !["e.g", "i.e", "eg"].iter().any(|end| words[..*at].ends_with(end))
            }
            _ => false,
        };
        let start = (reach.start..offset).rfind(is_break).map_or(reach.start, |at| at + 1);
        start..(offset..reach.end).find(is_break).unwrap_or(reach.end)
    }
}

/// Whether the remark beside an entry of a tree says that it does not exist.
pub fn hedges_remark(remark: &str) -> bool {
    let words = Words::of(remark);
    words.has(UNREAL)
        || words.has(GONE)
        || words.has("future|optional|generated|ignored|created")
        || words.starts_with(JUST_AFTER)
        || words.is("new")
}

/// Lower-case words, with a space before and after each. What only joins the items of a list is left out.
struct Words(String);

impl Words {
    fn of(text: &str) -> Self {
        let text = text.to_lowercase().replace('’', "'");
        let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '\'');
        Self::joined(words.filter(|word| !["", "and", "or"].contains(word)))
    }

    fn joined<'a>(words: impl Iterator<Item = &'a str>) -> Self {
        Self(words.fold(" ".to_owned(), |all, word| all + word + " "))
    }

    fn first(&self, count: usize) -> Self {
        Self::joined(self.0.split_whitespace().take(count))
    }

    fn last(&self, count: usize) -> Self {
        let words: Vec<&str> = self.0.split_whitespace().collect();
        Self::joined(words[words.len().saturating_sub(count)..].iter().copied())
    }

    fn has(&self, phrases: &str) -> bool {
        phrases.split('|').any(|phrase| {
            let is_whole = |at: usize| self.0[..at].ends_with(' ') && self.0[at + phrase.len()..].starts_with(' ');
            self.0.contains(phrase) && self.0.match_indices(phrase).any(|(at, _)| is_whole(at))
        })
    }

    fn is(&self, phrases: &str) -> bool {
        phrases.split('|').any(|phrase| self.0.trim() == phrase)
    }

    fn starts_with(&self, phrases: &str) -> bool {
        phrases.split('|').any(|phrase| self.0[1..].strip_prefix(phrase).is_some_and(|rest| rest.starts_with(' ')))
    }

    fn ends_with(&self, phrases: &str) -> bool {
        phrases.split('|').any(|phrase| self.0.trim_end().strip_suffix(phrase).is_some_and(|rest| rest.ends_with(' ')))
    }
}
