//! Finds `ADR-0007` and its other spellings in any text.

use std::ops::Range;
use std::sync::LazyLock;

use memchr::memmem::Finder;

pub struct Citation {
    pub number: u64,
    pub range: Range<usize>,
    /// Where the digits are.
    pub digits: Range<usize>,
}

/// The citations in `text`, in order. It runs over all source code, at the speed of a search for three letters.
pub fn find(text: &str) -> impl Iterator<Item = Citation> {
    const SPELLINGS: [&str; 3] = ["ADR", "adr", "Adr"];
    static FINDERS: LazyLock<[Finder<'static>; 3]> = LazyLock::new(|| SPELLINGS.map(Finder::new));
    let mut places: Vec<usize> = FINDERS.iter().flat_map(|finder| finder.find_iter(text.as_bytes())).collect();
    places.sort_unstable();
    places.into_iter().filter_map(|at| {
        let (letters, after) = text[at..].split_at(SPELLINGS[0].len());
        // In lower case, `adr 4` and `adr4` are addresses and instructions.
        let separators: &[&str] = match letters {
            "ADR" => &[" #", "-", " ", "#", "_", "/", "\u{a0}", "\u{2011}", ""],
            _ => &["-", "/", " 0", "_0", "0"],
        };
        let separator = separators.iter().find(|separator| after.starts_with(**separator))?.trim_end_matches('0');
        let start = at + letters.len() + separator.len();
        let end = text[start..].find(|next: char| !next.is_ascii_digit()).map_or(text.len(), |length| start + length);
        let is_word = |character: char| character.is_ascii_alphanumeric();
        let is_version = text[end..]
            .strip_prefix(['.', '-'])
            .is_some_and(|next| next.starts_with(|first: char| first.is_ascii_digit()));
        let stands_alone = !text[..at].ends_with(is_word) && !text[end..].starts_with(is_word) && !is_version;
        let number = text[start..end].parse().ok().filter(|_| stands_alone && end - start < 8)?;
        Some(Citation { number, range: at..end, digits: start..end })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lookalikes_are_no_citations() {
        let text = "ADR-0007, (ADR 8) ADR#9 adr/0010-x.md ADR011. Not MADR-1, quadr-2, adr 3, ADR-4x, ADR 2.1 or ADR-2024-01-31.";
        assert_eq!(find(text).map(|cited| cited.number).collect::<Vec<_>>(), [7, 8, 9, 10, 11]);
    }
}
