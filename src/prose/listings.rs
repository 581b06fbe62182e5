//! Reads the lines of a code block as the entries of folder trees, drawn with branches or with indentation alone.

use std::ops::Range;

/// What trees are drawn with, besides white space.
const STROKES: &str = "│├└─┃┣┗━╰╠╚═║┬┳|+`\\-";

pub struct Entry<'a> {
    pub name: &'a str,
    pub span: Range<usize>,
    /// The index of the entry that it lies under.
    pub parent: Option<usize>,
    pub has_branch: bool,
    pub has_children: bool,
    /// The rest of its line.
    pub remark: &'a str,
}

/// One entry for each line that has a word. A parent comes before its children.
pub fn entries<'a>(text: &'a str, lines: &[Range<usize>]) -> Vec<Entry<'a>> {
    let mut entries: Vec<Entry<'a>> = Vec::new();
    let mut open: Vec<(usize, usize)> = Vec::new();
    for range in lines {
        let line = &text[range.clone()];
        let rest = line.trim_start_matches(|letter: char| letter.is_whitespace() || STROKES.contains(letter));
        let drawing = &line[..line.len() - rest.len()];
        let has_branch =
            drawing.contains(['├', '└', '┣', '┗', '╰', '╠', '╚']) || drawing.contains("--") || drawing.contains("|-");
        let is_icon = |letter: char| letter.is_whitespace() || (!letter.is_ascii() && !letter.is_alphanumeric());
        let rest = rest.trim_start_matches(is_icon);
        let start = range.end - rest.len();
        let name = rest.split(|next: char| next.is_whitespace() || next == '#').next().unwrap_or_default();
        // A comment may name the root. Anywhere else it goes on with the remark above.
        let is_comment = name.is_empty() || name == "//";
        if rest.is_empty() || (is_comment && !drawing.is_empty()) {
            continue;
        }
        let (name, start, remark) = match is_comment {
            true => {
                commented_folder(rest).map_or(("", start, ""), |name| (&rest[name.clone()], start + name.start, ""))
            }
            false => {
                let name = name.trim_end_matches([',', ':']);
                (name, start, &rest[name.len()..])
            }
        };
        if name.is_empty() {
            continue;
        }
        // Branches may be of any length, so the depth is where one starts.
        let indent = if has_branch {
            drawing.trim_end().trim_end_matches(['─', '-', '━', '═', '┬', '┳'])
        } else {
            drawing
        };
        let column = indent.chars().map(|letter| if letter == '\t' { 4 } else { 1 }).sum();
        while open.pop_if(|(open, _)| *open >= column).is_some() {}
        let parent = open.last().map(|(_, entry)| *entry);
        if let Some(parent) = parent {
            entries[parent].has_children = true;
        }
        open.push((column, entries.len()));
        entries.push(Entry { name, span: start..start + name.len(), parent, has_branch, has_children: false, remark });
    }
    entries
}

fn commented_folder(comment: &str) -> Option<Range<usize>> {
    let words = comment.trim_start_matches(['#', '/']);
    let word = words.split_whitespace().find(|word| word.contains('/'))?.trim_matches([':', ',', '(', ')', '`']);
    comment.find(word).map(|start| start..start + word.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(text: &str) -> Vec<(&str, Option<usize>)> {
        let starts =
            text.split_inclusive('\n').scan(0, |end, line| Some((std::mem::replace(end, *end + line.len()), line)));
        let lines: Vec<_> = starts.map(|(start, line)| start..start + line.trim_end().len()).collect();
        entries(text, &lines).into_iter().map(|entry| (entry.name, entry.parent)).collect()
    }

    #[test]
    fn every_style_of_drawing_gives_the_same_tree() {
        for text in [
            "src/\n├── a/   # one\n│   │    # two\n│   └── b.rs\n│\n└── c.rs\n",
            "src/\n|-- a/\n|   `-- b.rs\n`-- c.rs\n",
            "src/\n  a/\n    b.rs  the b\n  c.rs\n",
            "# in src/:\n├─ 📁 a/\n│\u{a0}\u{a0}└──── b.rs\n└─ c.rs\n",
        ] {
            assert_eq!(
                outline(text),
                [("src/", None), ("a/", Some(0)), ("b.rs", Some(1)), ("c.rs", Some(0))],
                "{text}"
            );
        }
    }
}
