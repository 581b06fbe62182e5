//! Reads go.mod and go.work, which share one syntax.

use crate::model::tree::Unreadable;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    pub module: Option<String>,
    /// Module paths, each with its version.
    pub requires: Vec<(String, String)>,
    pub replaces: Vec<Replace>,
    /// The folders of a workspace's members, as written.
    pub uses: Vec<String>,
    /// The folders that `./...` leaves out, as written.
    pub ignores: Vec<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Replace {
    pub module: String,
    /// The one version that is replaced, if not all are.
    pub version: Option<String>,
    /// The folder as written. `None` if another module takes its place.
    pub folder: Option<String>,
}

pub fn parse(text: &str) -> Result<Manifest, Unreadable> {
    let mut manifest = Manifest::default();
    let mut block = None;
    for (line, number) in text.lines().zip(1..) {
        if line.starts_with("<<<<<<<") {
            return Err(Unreadable::at(number, "it has merge-conflict markers"));
        }
        let words = words(line).ok_or_else(|| Unreadable::at(number, "a string is never closed"))?;
        let (verb, arguments) = match (block, words.as_slice()) {
            (_, []) | (None, [_, "(", ")"]) => continue,
            (None, [verb, "("]) => {
                block = Some((*verb, number));
                continue;
            }
            (Some(_), [")"]) => {
                block = None;
                continue;
            }
            (Some((verb, _)), arguments) => (verb, arguments),
            (None, [verb, arguments @ ..]) => (*verb, arguments),
        };
        manifest.add(verb, arguments).ok_or_else(|| Unreadable::at(number, "syntax error: malformed directive"))?;
    }
    block.map_or(Ok(manifest), |(_, number)| Err(Unreadable::at(number, "syntax error: this block is never closed")))
}

impl Manifest {
    fn add(&mut self, verb: &str, arguments: &[&str]) -> Option<()> {
        let owned = |word: &&str| (*word).to_owned();
        match (verb, arguments) {
            ("module", [path]) if self.module.is_none() => self.module = Some(owned(path)),
            ("require", [path, version]) => self.requires.push((owned(path), owned(version))),
            ("use", [folder]) => self.uses.push(owned(folder)),
            ("ignore", [folder]) => self.ignores.push(owned(folder)),
            ("replace", _) => {
                let (old, new) = arguments.split_at(arguments.iter().position(|word| *word == "=>")?);
                let folder = match new {
                    [_, folder] => Some(owned(folder)),
                    [_, _module, _version] => None,
                    _ => return None,
                };
                self.replaces.push(Replace { module: owned(old.first()?), version: old.get(1).map(owned), folder });
            }
            ("module" | "require" | "use" | "ignore", _) => return None,
            // Go adds directives now and then. The others say nothing about where a package is.
            (_, [_, ..]) if verb.bytes().all(|byte| byte.is_ascii_lowercase()) => {}
            _ => return None,
        }
        Some(())
    }
}

/// The words of a line, without quotes and its comment.
fn words(line: &str) -> Option<Vec<&str>> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() && !rest.starts_with("//") {
        let (word, after) = match rest.as_bytes()[0] {
            quote @ (b'"' | b'`') => rest[1..].split_once(char::from(quote))?,
            b'(' | b')' => rest.split_at(1),
            _ => {
                let ends_word = |&(index, next): &(usize, char)| {
                    next.is_whitespace() || matches!(next, '(' | ')') || rest[index..].starts_with("//")
                };
                rest.split_at(rest.char_indices().find(ends_word).map_or(rest.len(), |(index, _)| index))
            }
        };
        words.push(word);
        rest = after.trim_start();
    }
    Some(words)
}
