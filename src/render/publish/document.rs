//! One Markdown file that is published.

use pulldown_cmark::{Event, Tag, TagEnd};
use serde_yaml::{Mapping, Value};

use crate::adr::{Log, Record};
use crate::model::markdown::{self, one_line};
use crate::model::path::{self, RepoPath};

/// The YAML parser is quadratic in nested brackets.
const MAX_FRONT_MATTER_BYTES: usize = 16 << 10;

pub struct Document {
    pub path: RepoPath,
    pub role: Role,
    /// Plain text.
    pub title: String,
    /// With blank lines in place of its front matter, and Unix line endings.
    pub text: String,
    /// The front matter's keys that have a plain value or a list of them.
    pub fields: Vec<(String, String)>,
    /// mdBook loaded it as a chapter of the team's own book, so its HTML and its directives are meant as written.
    pub is_own_chapter: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It has generated regions.
    Page,
    /// The page that lists the decisions.
    Index,
    Doc,
    /// At this index in the log.
    Record(usize),
}

impl Document {
    pub fn new(path: RepoPath, role: Role, text: &str, log: &Log) -> Self {
        let text = text.trim_start_matches(markdown::BOM).replace("\r\n", "\n");
        let (front_matter, body) = text.split_at(front_matter_end(&text));
        let fields = fields(front_matter);
        // A rule on the first line would be taken for more front matter.
        let shield = if body.trim_start().starts_with("---") { "<!-- -->\n" } else { "" };
        let text = format!("{}{shield}{body}", "\n".repeat(front_matter.matches('\n').count()));
        let stated = || fields.iter().find(|(key, _)| key == "title").map(|(_, title)| title.clone());
        let title = match role {
            Role::Record(index) => record_title(&log.records[index]),
            _ => first_heading(&text).or_else(stated).unwrap_or_else(|| path::stem(&path).replace(['-', '_'], " ")),
        };
        Self { path, role, title, text, fields, is_own_chapter: false }
    }

    /// Whether it stands for its folder.
    pub fn is_readme(&self) -> bool {
        ["readme", "index"].iter().any(|name| path::stem(&self.path).eq_ignore_ascii_case(name))
    }
}

fn record_title(record: &Record) -> String {
    let title = one_line(&record.title.replace('`', ""));
    if record.number.is_some() { format!("{}: {title}", record.label()) } else { title }
}

fn front_matter_end(text: &str) -> usize {
    match markdown::events(text).next() {
        Some((Event::Start(Tag::MetadataBlock(_)), range)) => range.end,
        _ => text.strip_prefix("+++\n").and_then(|rest| rest.find("\n+++\n")).map_or(0, |length| length + 8),
    }
}

fn fields(front_matter: &str) -> Vec<(String, String)> {
    let scalar = |value: &Value| match value {
        Value::String(text) => Some(one_line(text)),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    let field = |(key, value): (&Value, &Value)| {
        let text = match value {
            Value::Sequence(items) => items.iter().filter_map(scalar).collect::<Vec<_>>().join(", "),
            _ => scalar(value)?,
        };
        Some((scalar(key)?, text)).filter(|(_, text)| !text.is_empty())
    };
    let yaml = Some(front_matter.trim().trim_matches('-')).filter(|yaml| yaml.len() < MAX_FRONT_MATTER_BYTES);
    let mapping = yaml.and_then(|yaml| serde_yaml::from_str::<Mapping>(yaml).ok());
    mapping.iter().flatten().filter_map(field).collect()
}

/// The words of the first heading, if that is the title.
fn first_heading(text: &str) -> Option<String> {
    let mut events = markdown::events(text).map(|(event, _)| event);
    let level = events.find_map(|event| match event {
        Event::Start(Tag::Heading { level, .. }) => Some(level as u8),
        _ => None,
    })?;
    let words = events.take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_)))).map(|event| match event {
        Event::InlineHtml(tag) if markdown::is_markup(&tag) => String::new(),
        Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => text.to_string(),
        Event::SoftBreak => " ".to_owned(),
        _ => String::new(),
    });
    let title = one_line(&words.collect::<String>());
    let title = title.rsplit_once(" {#").filter(|(_, id)| is_id(id)).map_or(title.as_str(), |(title, _)| title);
    (level == 1 && !title.is_empty()).then(|| title.to_owned())
}

/// Whether `rest`, which follows `{#` in a heading, gives it an id and no more.
pub fn is_id(rest: &str) -> bool {
    rest.strip_suffix('}').is_some_and(|id| id.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter)))
}
