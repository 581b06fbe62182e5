//! Names for published files that are safe in an address and differ on every file system.

use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct Names {
    /// In lower case, each with the last number that was tried after it.
    taken: FxHashMap<String, usize>,
}

impl Names {
    /// Keeps `name` from being given out.
    pub fn reserve(&mut self, name: &str) {
        self.taken.insert(name.to_lowercase(), 1);
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.taken.contains_key(&name.to_lowercase())
    }

    /// `wanted` with dashes for its punctuation, and with a number if it is taken. Slashes stay.
    pub fn claim(&mut self, wanted: &str) -> String {
        let segment = |segment: &str| {
            let words = segment.split(|letter: char| !letter.is_alphanumeric() && !"._".contains(letter));
            let joined = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
            Some(joined.trim_matches('.').to_owned())
                .filter(|name| !name.is_empty())
                .unwrap_or_else(|| "page".to_owned())
        };
        let first = wanted.split('/').map(segment).collect::<Vec<_>>().join("/");
        let mut name = first.clone();
        while self.is_taken(&name) {
            let number = self.taken.entry(first.to_lowercase()).or_default();
            *number += 1;
            name = format!("{first}-{number}");
        }
        self.reserve(&name);
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_plain_and_differ_in_more_than_case() {
        let mut names = Names::default();
        let claimed = ["a/It's #1", "a/it-s-1", "../.git/?"].map(|wanted| names.claim(wanted));
        assert_eq!(claimed, ["a/It-s-1", "a/it-s-1-2", "page/git/page"]);
    }
}
