//! Badges for the status of a record, the state of a rule and the standing of an import.

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::adr::{Log, Record, Status};
use crate::model::markdown::{self, escape};
use crate::model::words::capitalised;
use crate::render::publish::Edits;
use crate::rules::{Standing, State};

const MAX_STATUS_WORDS: usize = 4;
const STATES: [State; 5] =
    [State::Enforced, State::EnforcedWithExceptions, State::Broken, State::Target, State::TargetMet];

/// A class of the stylesheet.
pub type Tone = &'static str;

pub fn status_tone(status: Status) -> Tone {
    match status {
        Status::Accepted => "good",
        Status::Proposed | Status::Draft => "open",
        Status::Superseded | Status::Deprecated => "warn",
        Status::Rejected => "bad",
        Status::Other | Status::None => "plain",
    }
}

/// With its name. `None` for an import that is no fault.
pub fn standing_tone(standing: Option<Standing>) -> Option<(Tone, &'static str)> {
    match standing? {
        Standing::Open => Some(("bad", "violation")),
        Standing::Excepted(_) => Some(("warn", "exception")),
        Standing::Baselined => Some(("warn", "baselined")),
        Standing::Unmet => Some(("open", "unmet target")),
        Standing::Incidental => None,
    }
}

pub fn record_badge(log: &Log, record: &Record) -> String {
    let status = log.standing(record);
    let words = match (status, &record.status_text) {
        (Status::Other, Some(text)) if text.split(' ').count() <= MAX_STATUS_WORDS => text.as_str(),
        (Status::None, _) => "no status",
        _ => status.name(),
    };
    badge(status_tone(status), &capitalised(words))
}

pub fn state_badge(state: State) -> String {
    let tone = match state {
        State::Enforced => "good",
        State::EnforcedWithExceptions => "warn",
        State::Broken => "bad",
        State::Target | State::TargetMet => "open",
    };
    badge(tone, state.phrase())
}

pub fn standing_badge(standing: Option<Standing>) -> String {
    standing_tone(standing).map(|(tone, name)| badge(tone, name)).unwrap_or_default()
}

/// The tables of the regions with badges for statuses and states, and with the link that `ring_link` gives for a name.
pub fn decorate(text: &str, ring_link: impl Fn(&str) -> Option<String>) -> String {
    let (mut edits, mut headers) = (Edits::default(), Vec::new());
    let (mut column, mut is_in_head, mut is_first, mut links) = (0, false, false, 0);
    for (event, range) in markdown::events(text) {
        match event {
            Event::Start(Tag::TableHead) => (headers, is_in_head) = (Vec::new(), true),
            Event::End(TagEnd::TableHead) => is_in_head = false,
            Event::Start(Tag::TableCell) if is_in_head => headers.push(text[range].trim()),
            Event::Start(Tag::TableRow) => column = 0,
            Event::Start(Tag::TableCell) => (column, is_first) = (column + 1, true),
            Event::End(TagEnd::TableCell) => is_first = false,
            Event::Start(Tag::Link { .. }) => links += 1,
            Event::End(TagEnd::Link) => links -= 1,
            Event::Text(words) if std::mem::take(&mut is_first) && links == 0 && text[range.clone()] == *words => {
                let word = words.split([' ', ';']).next().unwrap_or_default();
                let status = Status::ALL.into_iter().find(|status| capitalised(status.name()) == word);
                let new = match headers.get(column - 1).copied() {
                    Some("Ring") => ring_link(&words),
                    Some("State") => STATES.into_iter().find(|state| state.phrase() == &*words).map(state_badge),
                    Some("Status") => status
                        .map(|status| badge(status_tone(status), word) + &words[word.len()..].replacen(';', "", 1)),
                    _ => None,
                };
                new.into_iter().for_each(|new| edits.replace(range.clone(), new));
            }
            _ => {}
        }
    }
    edits.apply(text)
}

fn badge(tone: Tone, words: &str) -> String {
    format!("<span class=\"archdoc-badge {tone}\">{}</span>", escape(words))
}
