//! The Tera templates: those built into the binary, and a team's own that replace them by name.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::{Context as _, Result, anyhow};
use serde::Serialize;
use tera::{Context, Tera};

use crate::model::path::RepoPath;

/// A template that writes more than this is taken to be running away.
const MAX_OUTPUT_BYTES: usize = 32 << 20;

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../templates/", $name)))),*]
    };
}

const BUILT_IN: &[(&str, &str)] = built_in![
    "page.md",
    "diagram.md",
    "rings.md",
    "map.md",
    "rules.md",
    "decisions.md",
    "adr/default.md",
    "adr/nygard.md",
    "adr/madr.md",
    "adr/first.md"
];

#[derive(Default)]
pub struct Templates {
    /// By name, each with its file and its text.
    own: BTreeMap<String, (RepoPath, String)>,
}

impl Templates {
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    pub fn add_own(&mut self, name: &str, file: RepoPath, text: &str) {
        self.own.insert(name.to_owned(), (file, text.replace("\r\n", "\n")));
    }

    pub fn has_own(&self, name: &str) -> bool {
        self.own.contains_key(name)
    }

    pub fn own_names(&self) -> impl Iterator<Item = &str> {
        self.own.keys().map(String::as_str)
    }

    /// Values go in as they are: the caller escapes them for the place where they will stand.
    pub fn render(&self, name: &str, values: &impl Serialize) -> Result<String> {
        if let Some((file, text)) = self.own.get(name) {
            return render_text(file, text, values);
        }
        let (_, text) = BUILT_IN
            .iter()
            .find(|(built_in, _)| *built_in == name)
            .with_context(|| format!("there is no template `{name}`"))?;
        render_text(name, &text.replace("\r\n", "\n"), values)
    }
}

/// Renders `text` as a template. `file` names it in errors.
pub fn render_text(file: &str, text: &str, values: &impl Serialize) -> Result<String> {
    let failed = |error: tera::Error| anyhow!("the template {file} failed: {error}");
    let mut tera = Tera::new();
    tera.autoescape_on(Vec::<&str>::new());
    tera.add_raw_template(file, text).map_err(failed)?;
    let mut output = Bounded(Vec::new());
    tera.render_to(file, &Context::from_serialize(values).map_err(failed)?, &mut output).map_err(failed)?;
    Ok(String::from_utf8(output.0)?)
}

struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_OUTPUT_BYTES {
            return Err(io::Error::other(format!("it writes more than {} MiB", MAX_OUTPUT_BYTES >> 20)));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
