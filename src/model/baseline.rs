//! `archdoc.baseline`: old findings, one a line, as section, rule, path and target between tabs.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::model::finding::{Entry, Finding, Section};
use crate::model::path::{self, RepoPath};
use crate::model::tree::Unreadable;

pub const FILE_NAME: &str = "archdoc.baseline";

/// Remembers which entries have excused something.
#[derive(Default)]
pub struct Baseline {
    /// Sorted and unique.
    lines: Vec<Line>,
}

struct Line {
    entry: Entry,
    number: u32,
    is_used: AtomicBool,
}

impl Baseline {
    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        let mut lines = Vec::new();
        for (line, number) in text.lines().zip(1..).filter(|(line, _)| !is_remark(line)) {
            let entry = parse_entry(line).ok_or_else(|| match line.starts_with("<<<<<<<") {
                true => Unreadable::at(number, "a merge conflict is not resolved; keep the lines of both sides"),
                false => {
                    Unreadable::at(number, "expected a section, a rule, a path and a target, with tabs between them")
                }
            })?;
            lines.push(Line { entry, number, is_used: AtomicBool::new(false) });
        }
        lines.sort_by(|a, b| a.entry.cmp(&b.entry));
        lines.dedup_by(|later, first| later.entry == first.entry);
        Ok(Self { lines })
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.lines.iter().map(|line| &line.entry)
    }

    pub fn excuses(&self, section: Section, rule: &str, path: &str, target: &str) -> bool {
        let wanted = (section, rule, path, target.trim_end());
        let found = self.lines.binary_search_by(|Line { entry, .. }| {
            (entry.section, entry.rule.as_str(), entry.path.as_str(), entry.target.as_str()).cmp(&wanted)
        });
        found.inspect(|&index| self.lines[index].is_used.store(true, Ordering::Relaxed)).is_ok()
    }

    pub fn excuses_finding(&self, finding: &Finding) -> bool {
        let held =
            finding.entries.iter().filter(|entry| self.excuses(entry.section, &entry.rule, &entry.path, &entry.target));
        !finding.entries.is_empty() && held.count() == finding.entries.len()
    }

    /// The entries that have excused nothing so far, each with its line.
    pub fn unused(&self) -> impl Iterator<Item = (&Entry, u32)> {
        let unused = self.lines.iter().filter(|line| !line.is_used.load(Ordering::Relaxed));
        unused.map(|line| (&line.entry, line.number))
    }
}

/// The file's `text` without the entries that `is_paid` picks and with `added` ones, sorted.
/// Remarks move to the top; the BOM and the line endings stay.
pub fn rewrite(text: &str, is_paid: impl Fn(&Entry) -> bool, added: &[Entry]) -> String {
    let body = text.trim_start_matches(crate::model::markdown::BOM);
    let remarks = body.lines().filter(|line| is_remark(line) && !line.trim().is_empty()).map(str::to_owned);
    let kept = body.lines().filter_map(parse_entry).filter(|entry| !is_paid(entry));
    let mut lines: Vec<String> = kept.map(|entry| format_entry(&entry)).chain(added.iter().map(format_entry)).collect();
    lines.sort_unstable();
    lines.dedup();
    let ending = crate::model::lines::line_ending(text);
    let lines: String = remarks.chain(lines).map(|line| line + ending).collect();
    format!("{}{lines}", &text[..text.len() - body.len()])
}

fn is_remark(line: &str) -> bool {
    line.trim().is_empty() || line.starts_with('#')
}

fn format_entry(entry: &Entry) -> String {
    let fields = [entry.section.name(), &entry.rule, path::shown(&entry.path), entry.target.trim_end()];
    let escape =
        |field: &str| field.replace('\\', "\\\\").replace('\t', "\\t").replace('\n', "\\n").replace('\r', "\\r");
    fields.map(escape).join("\t").trim_end().to_owned()
}

fn parse_entry(line: &str) -> Option<Entry> {
    let unescape = |field: &str| match field.contains('\\') {
        false => field.to_owned(),
        true => {
            let parts =
                field.split("\\\\").map(|part| part.replace("\\t", "\t").replace("\\n", "\n").replace("\\r", "\r"));
            parts.collect::<Vec<_>>().join("\\")
        }
    };
    let mut fields = line.trim_end().splitn(4, '\t');
    let (section, rule, path) = (Section::named(fields.next()?)?, unescape(fields.next()?), unescape(fields.next()?));
    let path = RepoPath::new(if path == "." { "" } else { &path });
    Some(Entry { section, rule, path, target: unescape(fields.next().unwrap_or_default()) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_entry_survives_the_file() {
        for (path, target) in [("", ""), ("a\tb.py", "x\\ty\n\\"), ("é", "new \\w+ ")] {
            let entry =
                Entry { section: Section::Rules, rule: "r".into(), path: RepoPath::new(path), target: target.into() };
            let text = rewrite("", |_| false, &[entry]);
            assert_eq!(text.lines().count(), 1);
            assert!(Baseline::parse(&text).unwrap().excuses(Section::Rules, "r", path, target), "{text:?}");
        }
    }

    #[test]
    fn remarks_and_line_endings_stay() {
        let text = "\u{feff}# why\r\nrules\tr\tb\tc\r\nrules\tr\ta\tc\r\n";
        assert_eq!(rewrite(text, |entry| &*entry.path == "a", &[]), "\u{feff}# why\r\nrules\tr\tb\tc\r\n");
    }
}
