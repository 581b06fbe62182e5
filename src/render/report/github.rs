//! Workflow commands, which GitHub shows as annotations on a pull request.

use std::fmt::Write;

use crate::model::path;
use crate::render::report::{Report, full_text, human};
use crate::render::terminal::{safe, safe_lines};

/// `prefix` is the way from the top of the repository to the project, since GitHub counts paths from the top.
pub fn print(report: &Report, prefix: &str) -> String {
    let mut text = String::new();
    for finding in &report.findings {
        let level = if finding.is_error() { "error" } else { "warning" };
        let file = property(&path::child(prefix, path::shown(&finding.path)));
        let title = property(&format!("archdoc: {}", finding.rule.as_deref().unwrap_or(finding.code)));
        let _ =
            writeln!(text, "::{level} file={file},line={},title={title}::{}", finding.line, data(&full_text(finding)));
    }
    text + &human::summary(report)
}

fn data(text: &str) -> String {
    safe_lines(text).replace('%', "%25").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    safe(text).replace('%', "%25").replace(':', "%3A").replace(',', "%2C")
}
