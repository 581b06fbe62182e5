//! The languages that archdoc reads.

use serde::Serialize;

use crate::model::path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Rust,
    Go,
    /// With JavaScript, and the script blocks of Vue and Svelte.
    TypeScript,
    Python,
}

impl Language {
    pub const ALL: [Self; 4] = [Self::Rust, Self::Go, Self::TypeScript, Self::Python];

    pub fn of(path: &str) -> Option<Self> {
        match path::extension(path) {
            "rs" => Some(Self::Rust),
            "go" => Some(Self::Go),
            "ts" | "tsx" | "mts" | "cts" | "js" | "jsx" | "mjs" | "cjs" | "vue" | "svelte" => Some(Self::TypeScript),
            "py" | "pyi" => Some(Self::Python),
            _ => None,
        }
    }

    /// The language whose package root a file of this name marks.
    pub fn of_manifest(file_name: &str) -> Option<Self> {
        match file_name {
            "Cargo.toml" => Some(Self::Rust),
            "go.mod" => Some(Self::Go),
            "package.json" => Some(Self::TypeScript),
            "pyproject.toml" | "setup.py" | "setup.cfg" => Some(Self::Python),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Rust => "Rust",
            Self::Go => "Go",
            Self::TypeScript => "TypeScript/JavaScript",
            Self::Python => "Python",
        }
    }

    /// What stands between the parts of an outside module's name.
    pub fn separator(self) -> &'static str {
        match self {
            Self::Rust => "::",
            Self::Go | Self::TypeScript => "/",
            Self::Python => ".",
        }
    }
}
