//! Small pieces of English for messages and pages.

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    match (number, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{number} {stem}ies"),
        (_, None) => format!("{number} {noun}s"),
    }
}

/// `a, b and c`, with `conjunction` before the last item.
pub fn list<S: AsRef<str>>(items: impl IntoIterator<Item = S>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.as_ref().to_owned()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The candidate that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let mut best = (0.5, None);
    for candidate in candidates {
        let likeness = strsim::normalized_damerau_levenshtein(&typed, &candidate.to_lowercase());
        if likeness > best.0 || (likeness == best.0 && best.1.is_none()) {
            best = (likeness, Some(candidate));
        }
    }
    best.1
}

/// The end of a message about an unknown name: the nearest valid one, or else all of them.
pub fn suggestion(typed: &str, valid: &[&str]) -> String {
    match nearest(typed, valid.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if valid.is_empty() => "there is none to choose from".to_owned(),
        None => format!("expected {}", list(valid.iter().map(|name| format!("`{name}`")), "or")),
    }
}
