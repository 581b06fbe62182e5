//! How the config names rings, paths, outside packages and records.

use std::fmt;
use std::str::FromStr;

use globset::{GlobBuilder, GlobMatcher};

use crate::model::import::{External, Origin};
use crate::model::language::Language;
use crate::model::pattern::PathPattern;

/// Widely used Python modules whose package has quite another name.
const PUBLISHED_AS: [(&str, &str); 14] = [
    ("PIL", "pillow"),
    ("attr", "attrs"),
    ("bs4", "beautifulsoup4"),
    ("cv2", "opencv-python"),
    ("dateutil", "python-dateutil"),
    ("dotenv", "python-dotenv"),
    ("git", "gitpython"),
    ("google.protobuf", "protobuf"),
    ("grpc", "grpcio"),
    ("jwt", "pyjwt"),
    ("psycopg2", "psycopg2-binary"),
    ("rest_framework", "djangorestframework"),
    ("sklearn", "scikit-learn"),
    ("yaml", "pyyaml"),
];

#[derive(Clone, Debug)]
pub enum Selector {
    /// A path, unless a ring has the name that was written.
    Own {
        written: String,
        pattern: PathPattern,
    },
    External(ExternalPattern),
}

/// An outside package or a part of one; `std` and `io` name the standard library and its I/O.
#[derive(Clone, Debug)]
pub struct ExternalPattern {
    name: String,
    glob: Option<GlobMatcher>,
}

/// How the config and the command line name a decision record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RecordName {
    Number(u64),
    /// The end of its path, for logs in which numbers are missing or repeat.
    File(String),
}

impl ExternalPattern {
    pub fn as_str(&self) -> &str {
        &self.name
    }

    pub fn matches(&self, external: &External) -> bool {
        self.matched_part(external).is_some()
    }

    /// The shortest start of the import's name that the pattern covers.
    pub fn matched_part<'a>(&self, external: &'a External) -> Option<&'a str> {
        match self.name.as_str() {
            "std" => return (external.origin != Origin::ThirdParty).then(|| external.module()),
            "io" => return (external.origin == Origin::StandardIo).then(|| external.module()),
            _ => {}
        }
        let (name, separator) = (external.name.as_str(), external.language.separator());
        let ends = name.match_indices(separator).map(|(end, _)| end).chain([name.len()]);
        // People write the name on the registry, such as `serde-json` or `SQLAlchemy`, as often as the one in the code.
        let is_published_as = |part: &str| match external.language {
            Language::Rust => part.contains('_') && self.names(&part.replace('_', "-")),
            Language::Python => {
                let is_name =
                    |published: &str| published.replace('_', "-").eq_ignore_ascii_case(&self.name.replace('_', "-"));
                is_name(part) || PUBLISHED_AS.iter().any(|&(module, published)| module == part && is_name(published))
            }
            Language::Go | Language::TypeScript => false,
        };
        ends.map(|end| &name[..end]).find(|part| self.names(part) || is_published_as(part))
    }

    fn names(&self, part: &str) -> bool {
        self.glob.as_ref().map_or(part == self.name, |glob| glob.is_match(part))
    }
}

impl FromStr for Selector {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        if written.starts_with("ext:") {
            return written.parse().map(Self::External);
        }
        Ok(Self::Own { written: written.to_owned(), pattern: written.parse()? })
    }
}

impl FromStr for ExternalPattern {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let name = written.strip_prefix("ext:").unwrap_or(written).trim();
        let name = name.strip_prefix("node:").filter(|rest| !rest.starts_with(':')).unwrap_or(name);
        if name.is_empty() {
            return Err("`ext:` needs the name of a package".to_owned());
        }
        let glob = name.contains(['*', '?', '{']).then(|| GlobBuilder::new(name).build()).transpose();
        let glob = glob.map_err(|error| format!("`{written}` is not a valid glob: {}", error.kind()))?;
        Ok(Self { name: name.to_owned(), glob: glob.map(|glob| glob.compile_matcher()) })
    }
}

impl FromStr for RecordName {
    type Err = std::convert::Infallible;

    fn from_str(written: &str) -> Result<Self, Self::Err> {
        let lower = written.to_lowercase();
        let digits = lower.trim_start_matches("adr").trim_start_matches(['-', ' ', '_']);
        Ok(digits.parse().map_or_else(|_| Self::File(written.to_owned()), Self::Number))
    }
}

impl fmt::Display for RecordName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(formatter, "ADR {number}"),
            Self::File(file) => write!(formatter, "ADR {file}"),
        }
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own { written, .. } => formatter.write_str(written),
            Self::External(pattern) => write!(formatter, "ext:{pattern}"),
        }
    }
}

impl fmt::Display for ExternalPattern {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(pattern: &str, language: Language, name: &str) -> bool {
        let external = External { name: name.to_owned(), package_length: 0, origin: Origin::ThirdParty, language };
        pattern.parse::<ExternalPattern>().unwrap().matches(&external)
    }

    #[test]
    fn a_name_covers_its_parts_and_no_lookalike() {
        assert!(matches("ext:tokio-util::codec", Language::Rust, "tokio_util::codec::Framed"));
        assert!(matches("@octokit/*", Language::TypeScript, "@octokit/rest/x"));
        assert!(matches("node:fs", Language::TypeScript, "fs/promises"));
        assert!(
            matches("SQLAlchemy", Language::Python, "sqlalchemy.orm") && matches("PyYAML", Language::Python, "yaml")
        );
        assert!(!matches("serde", Language::Rust, "serde_json::Value"));
        assert!(!matches("lodash", Language::TypeScript, "lodash.merge"));
    }
}
