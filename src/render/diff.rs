//! Unified diffs.

use std::fmt::Write;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use similar::TextDiff;

use crate::render::terminal;

/// The diff from the file at `path` as it is to what it should be. Line endings do not show.
pub fn unified(path: &str, old: &str, new: &str) -> String {
    let (old, new) = (old.replace("\r\n", "\n"), new.replace("\r\n", "\n"));
    // Past the timeout the diff is still right, only longer than it need be.
    let diff = TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(&old, &new);
    diff.unified_diff().context_radius(2).header(&format!("a/{path}"), &format!("b/{path}")).to_string()
}

/// `diff` for a terminal.
pub fn coloured(diff: &str) -> String {
    let mut text = String::new();
    for (index, line) in terminal::safe_lines(diff).lines().enumerate() {
        let style = match line.as_bytes().first() {
            _ if index < 2 => Style::new().bold(),
            Some(b'+') => AnsiColor::Green.on_default(),
            Some(b'-') => AnsiColor::Red.on_default(),
            Some(b'@') => AnsiColor::Cyan.on_default(),
            _ => Style::new(),
        };
        let _ = writeln!(text, "{style}{line}{style:#}");
    }
    text
}
