//! A path with placeholders, such as `cmd/{verb}.go`.

use std::str::FromStr;

use regex::Regex;

use crate::model::path::{self, RepoPath};

#[derive(Debug)]
pub struct EachPattern {
    text: RepoPath,
    regex: Regex,
    /// In the order of the regex's groups.
    names: Vec<String>,
}

impl EachPattern {
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The folder that holds every match.
    pub fn base(&self) -> &str {
        path::parent(&self.text[..self.text.find(['{', '*']).unwrap_or(self.text.len())])
    }

    /// The one of `path` and its folders that matches, and its mention.
    pub fn covering<'a>(&self, path: &'a str, template: Option<&str>) -> Option<(&'a str, String)> {
        let mut candidates = path::upward(path);
        candidates.find_map(|candidate| Some((candidate, self.fill(candidate, template)?)))
    }

    /// `template` with the values that `path` gives the placeholders; without one, the last value.
    fn fill(&self, path: &str, template: Option<&str>) -> Option<String> {
        let captures = self.regex.captures(path)?;
        let values = captures.iter().skip(1).flatten().map(|value| value.as_str());
        let Some(template) = template else {
            return Some(values.last().unwrap_or(path::stem(path)).to_owned());
        };
        Some(
            self.names
                .iter()
                .zip(values)
                .fold(template.to_owned(), |text, (name, value)| text.replace(&format!("{{{name}}}"), value)),
        )
    }

    /// Whether `template` tells the matches apart.
    pub fn is_used_by(&self, template: &str) -> bool {
        self.names.iter().any(|name| template.contains(&format!("{{{name}}}")))
    }
}

impl FromStr for EachPattern {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let text = path::join("", written).ok_or_else(|| format!("`{written}` is outside the project"))?;
        let (mut regex, mut names, mut rest) = (String::from("^"), Vec::new(), text.as_str());
        while let Some(start) = rest.find(['{', '*']) {
            regex.push_str(&regex::escape(&rest[..start]));
            let (piece, after) = if let Some(after) = rest[start..].strip_prefix("**/") {
                ("(?:.*/)?", after)
            } else if let Some(after) = rest[start..].strip_prefix('*') {
                ("[^/]*", after)
            } else {
                let (name, after) =
                    rest[start + 1..].split_once('}').ok_or_else(|| format!("a `{{` in `{written}` is not closed"))?;
                names.push(name.to_owned());
                ("([^/]+)", after)
            };
            regex.push_str(piece);
            rest = after;
        }
        let regex = Regex::new(&format!("{regex}{}$", regex::escape(rest))).map_err(|error| error.to_string())?;
        Ok(Self { text, regex, names })
    }
}
