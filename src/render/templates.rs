//! The Tera templates: those built into the binary, and a team's own that replace them by name.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, anyhow, bail};
use serde::Serialize;
use tera::{Context, Tera};

use crate::model::path::RepoPath;
use crate::model::words;

// A template past one of these is taken to be running away.
const MAX_OUTPUT_BYTES: usize = 32 << 20;
const MAX_MEMORY_BYTES: usize = 256 << 20;
const MAX_TIME: Duration = Duration::from_secs(5);

const STACK_BYTES: usize = 64 << 20;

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
    "site/decision-graph.md",
    "site/exceptions.md",
    "site/matrix.md",
    "site/package.md",
    "site/packages.md",
    "site/record.md",
    "site/relations.md",
    "site/ring.md",
    "site/rings.md",
    "site/style.css",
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
    /// A name that is close to a built-in one is refused: the template would be passed over in silence.
    pub fn add_own(&mut self, name: &str, file: RepoPath, text: &str) -> Result<()> {
        let nearest = words::nearest(name, Self::built_in_names());
        if let Some(meant) = nearest.filter(|meant| *meant != name && !name.starts_with("adr/")) {
            bail!("{file} replaces no built-in template; did you mean `{meant}`?");
        }
        self.own.insert(name.to_owned(), (file, text.replace("\r\n", "\n")));
        Ok(())
    }

    pub fn has_own(&self, name: &str) -> bool {
        self.own.contains_key(name)
    }

    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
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
        run(name, &text.replace("\r\n", "\n"), &Context::from_serialize(values)?)
    }
}

/// Renders a team's own template. `file` names it in errors.
///
/// Tera sets no limit on a template's work, so it runs on a thread that is left behind if it takes too much.
/// The error then ends the process.
pub fn render_text(file: &str, text: &str, values: &impl Serialize) -> Result<String> {
    let (name, text, context) = (file.to_owned(), text.to_owned(), Context::from_serialize(values)?);
    let memory = || memory_stats::memory_stats().map_or(0, |usage| usage.physical_mem);
    let (deadline, ceiling) = (Instant::now() + MAX_TIME, memory() + MAX_MEMORY_BYTES);
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(run(&name, &text, &context)))?;
    loop {
        match receiver.recv_timeout(Duration::from_millis(5)) {
            Ok(rendered) => return rendered,
            Err(RecvTimeoutError::Disconnected) => bail!("the template {file} failed"),
            Err(_) if Instant::now() > deadline => bail!("the template {file} runs for more than {MAX_TIME:?}"),
            Err(_) if memory() > ceiling => bail!("the template {file} takes more than {} MiB", MAX_MEMORY_BYTES >> 20),
            Err(RecvTimeoutError::Timeout) => {}
        }
    }
}

fn run(file: &str, text: &str, context: &Context) -> Result<String> {
    let failed = |error: tera::Error| anyhow!("the template {file} failed: {error}");
    let mut tera = Tera::new();
    tera.autoescape_on(Vec::<&str>::new());
    tera.add_raw_template(file, text).map_err(failed)?;
    let mut output = Bounded(Vec::new());
    tera.render_to(file, context, &mut output).map_err(failed)?;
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
