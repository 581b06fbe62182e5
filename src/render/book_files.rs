//! The files with which mdBook itself can build a project's site.

use crate::model::markdown::{self, one_line};
use crate::model::path::{self, RepoPath};

/// The book's source folder where nothing says otherwise.
pub const DOCS_FOLDER: &str = "docs";
pub const DOCS_FOLDERS: [&str; 3] = [DOCS_FOLDER, "doc", "documentation"];
pub const CONFIG_FILE: &str = "book.toml";
pub const SUMMARY_FILE: &str = "SUMMARY.md";

/// `book.toml`, and the `SUMMARY.md` that mdBook insists on. `page` is the architecture page.
///
/// mdBook publishes all that lies in its source folder, so that is never the project's root.
pub fn book_files(title: &str, docs_folder: &str, page: &str) -> Vec<(RepoPath, String)> {
    let source = if docs_folder.is_empty() { DOCS_FOLDER } else { docs_folder };
    let quoted = |text: &str| toml::Value::from(one_line(text)).to_string();
    let config = format!(
        "[book]\ntitle = {}\nsrc = {}\n\n[build]\ncreate-missing = false\n\n\
         [preprocessor.archdoc]\ncommand = \"archdoc mdbook\"\nbefore = [\"links\"]\n\n\
         [output.html]\nno-section-label = true\nsmart-punctuation = false\ndefinition-lists = false\n\
         playground.runnable = false\n",
        quoted(title),
        quoted(source)
    );
    let first = path::below(page, source).map(|page| format!("\n- [Architecture]({})\n", markdown::encode_path(page)));
    let summary = format!(
        "# Summary\n\n<!-- archdoc adds the docs that are not listed here, the decisions, the rings and the packages. -->\n{}",
        first.unwrap_or_default()
    );
    vec![(RepoPath::new(CONFIG_FILE), config), (RepoPath::new(&path::child(source, SUMMARY_FILE)), summary)]
}
