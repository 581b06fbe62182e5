//! The places on a page that a link can name after its `#`.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::model::words;

/// A suggestion is looked for among this many anchors.
const MAX_COMPARED: usize = 1000;

/// The anchor that GitHub gives the first heading with this plain text.
pub fn slug(heading: &str) -> String {
    let is_kept = |letter: &char| letter.is_alphanumeric() || is_combining_mark(*letter) || " -_".contains(*letter);
    heading.to_lowercase().chars().filter(is_kept).map(|letter| if letter == ' ' { '-' } else { letter }).collect()
}

#[derive(Default)]
pub struct Anchors {
    /// A site generator fills the page with text from elsewhere, so it may have any anchor.
    pub is_open: bool,
    /// The anchor of the first heading.
    pub title: Option<String>,
    in_order: Vec<String>,
    /// Each anchor in its comparable form, with how many later headings have asked for it.
    repeats: FxHashMap<String, usize>,
    skeletons: OnceLock<FxHashSet<String>>,
}

impl Anchors {
    pub fn add_heading(&mut self, text: &str) {
        let first = slug(text);
        let mut anchor = first.clone();
        while self.repeats.contains_key(&comparable(&anchor)) {
            let repeats = self.repeats.entry(comparable(&first)).or_default();
            *repeats += 1;
            anchor = format!("{first}-{repeats}");
        }
        self.add(&anchor);
        self.title.get_or_insert(anchor);
        if let Some((title, _)) = text.trim_end().strip_suffix('}').and_then(|text| text.rsplit_once('{')) {
            self.add(&slug(title.trim_end()));
        }
    }

    /// Adds the ids in attribute lists: `{#id}`, `{: .wide #id }` and MDX's `{/* #id */}`.
    pub fn add_attribute_lists(&mut self, text: &str) {
        for (list, _) in text.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
            let items = list.trim_start_matches([':', '/']).split_whitespace();
            for id in items.filter_map(|item| item.strip_prefix('#').or(item.strip_prefix("id="))) {
                self.add(id.trim_matches(['"', '\'']));
            }
        }
    }

    pub fn add(&mut self, id: &str) {
        self.repeats.entry(comparable(id)).or_default();
        self.in_order.push(id.to_owned());
    }

    pub fn has(&self, fragment: &str) -> bool {
        let fragment = comparable(fragment);
        let is_built_in = ["top", "readme"].contains(&fragment.as_str())
            || ["fn:", "fn-", "fnref", "footnote-", "__"].iter().any(|start| fragment.starts_with(start));
        self.is_open || is_built_in || self.repeats.contains_key(&fragment)
    }

    /// Whether some site generator may have made `fragment`. They differ only in what becomes of punctuation.
    pub fn has_loosely(&self, fragment: &str) -> bool {
        let skeletons = self.skeletons.get_or_init(|| self.in_order.iter().map(|id| skeleton(id)).collect());
        skeletons.contains(&skeleton(fragment))
    }

    pub fn nearest(&self, fragment: &str) -> Option<&str> {
        let candidates = || self.in_order.iter().take(MAX_COMPARED).map(String::as_str).filter(|id| id.len() < 200);
        let wanted = skeleton(fragment);
        let same = candidates().find(|id| skeleton(id) == wanted);
        let longer = || candidates().find(|id| wanted.len() > 3 && skeleton(id).contains(&wanted));
        same.or_else(|| words::nearest(fragment.get(..200).unwrap_or(fragment), candidates())).or_else(longer)
    }
}

/// GitHub finds an anchor in any letter case. The invisible rest of an emoji is not held against a writer.
fn comparable(id: &str) -> String {
    let id = id.strip_prefix("user-content-").unwrap_or(id);
    id.to_lowercase().nfc().filter(|letter| !['\u{fe0f}', '\u{200d}', '\u{20e3}'].contains(letter)).collect()
}

fn skeleton(id: &str) -> String {
    id.to_lowercase().nfkd().filter(|letter| letter.is_alphanumeric()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slugs_are_githubs() {
        for (heading, anchor) in [
            ("Rings & Rules", "rings--rules"),
            ("What's in crates/hir_ty?", "whats-in-crateshir_ty"),
            ("🚀 Größe 2.0", "-größe-20"),
            ("架构（概览）", "架构概览"),
        ] {
            assert_eq!(slug(heading), anchor);
        }
    }

    #[test]
    fn repeated_headings_are_numbered_past_those_that_are_taken() {
        let mut anchors = Anchors::default();
        ["Use", "Use 1", "Use"].into_iter().for_each(|heading| anchors.add_heading(heading));
        assert_eq!(anchors.in_order, ["use", "use-1", "use-2"]);
    }
}
