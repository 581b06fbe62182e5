//! Keeps file names and people's text from steering a terminal or a CI runner.

use std::borrow::Cow;

/// `text` as part of one line: control characters become visible, and no CI command survives.
pub fn safe(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) && !text.contains("##") && !text.trim_start().starts_with("::") {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match is_unsafe(character) {
            true => shown.extend(character.escape_default()),
            false => shown.push(character),
        }
    }
    without_commands(&shown).into()
}

/// Like [`safe`], but line breaks and tabs stay.
pub fn safe_lines(text: &str) -> String {
    let safe_line = |line: &str| line.trim_end_matches('\r').split('\t').map(safe).collect::<Vec<_>>().join("\t");
    text.split('\n').map(safe_line).collect::<Vec<_>>().join("\n")
}

/// Indented JSON with a final line break. What could steer a terminal or a runner is written as an escape.
pub fn json(value: &impl serde::Serialize) -> serde_json::Result<String> {
    let mut text = serde_json::to_string_pretty(value)?;
    if text.contains("##") {
        text = text.replace("##[", "#\\u0023[").replace("##vso[", "#\\u0023vso[");
    }
    if !text.is_ascii() {
        let escaped = |character: char| match !character.is_ascii() && is_unsafe(character) {
            true => format!("\\u{:04x}", u32::from(character)),
            false => character.to_string(),
        };
        text = text.chars().map(escaped).collect();
    }
    text.push('\n');
    Ok(text)
}

/// GitHub obeys `::name::` at the start of a line and `##[name]` anywhere; Azure obeys `##vso[name]`.
fn without_commands(line: &str) -> String {
    let line = line.replace("##[", "##\\[").replace("##vso[", "##vso\\[");
    if line.trim_start().starts_with("::") { line.replacen("::", "\\::", 1) } else { line }
}

/// Control characters, and those that reorder the text around them.
fn is_unsafe(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_commands_become_plain_text() {
        assert_eq!(safe("a\u{1b}[2J\n::error::x"), "a\\u{1b}[2J\\n::error::x");
        assert_eq!(
            safe_lines("ok\tstd::fs\n ::stop-commands::x ##[error]"),
            "ok\tstd::fs\n \\::stop-commands::x ##\\[error]"
        );
    }

    #[test]
    fn json_keeps_its_value() {
        let value = "##[error] \u{9b} é";
        let text = json(&value).unwrap();
        assert!(!text.contains("##[") && !text.contains('\u{9b}'));
        assert_eq!(serde_json::from_str::<String>(&text).unwrap(), value);
    }
}
