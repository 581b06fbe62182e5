//! Build constraints. Every tag may be set or unset, except `ignore`, which never is set.

use std::iter::Peekable;

use crate::lang::go::tokens::Token;

/// Deeper constraints are taken to be satisfiable.
const MAX_DEPTH: usize = 100;

/// Whether the `comments` above the package clause, which is at `package`, keep the file out of every build.
pub fn excludes_file(text: &str, comments: &[Token<'_>], package: usize) -> bool {
    if let Some(expression) =
        comments.iter().find_map(|comment| directive(comment.text.strip_prefix("//")?, "go:build"))
    {
        return expression.contains("ignore") && evaluate(expression).is_some_and(|outcomes| !outcomes.can_hold);
    }
    // The old form counts only above a blank line. Its spaces mean "or", and its commas "and".
    let blank_line = ["\n\n", "\n\r\n"].iter().filter_map(|blank| text[..package].rfind(blank)).max().unwrap_or(0);
    let needs_ignore = |option: &str| option.split(',').any(|tag| tag == "ignore");
    comments
        .iter()
        .filter(|comment| comment.start < blank_line)
        .filter_map(|comment| directive(comment.text.strip_prefix("//")?.trim_start(), "+build"))
        .any(|options| !options.is_empty() && options.split_whitespace().all(needs_ignore))
}

fn directive<'a>(comment: &'a str, name: &str) -> Option<&'a str> {
    comment.strip_prefix(name)?.strip_prefix([' ', '\t']).map(str::trim)
}

#[derive(Clone, Copy)]
struct Outcomes {
    can_hold: bool,
    can_fail: bool,
}

impl Outcomes {
    fn not(self) -> Self {
        Self { can_hold: self.can_fail, can_fail: self.can_hold }
    }

    fn and(self, other: Self) -> Self {
        Self { can_hold: self.can_hold && other.can_hold, can_fail: self.can_fail || other.can_fail }
    }
}

/// `None` if the expression is malformed.
fn evaluate(expression: &str) -> Option<Outcomes> {
    let spaced = ["(", ")", "!", "&&", "||"]
        .iter()
        .fold(expression.to_owned(), |text, operator| text.replace(operator, &format!(" {operator} ")));
    let mut words = spaced.split_whitespace().peekable();
    any_of(&mut words, 0).filter(|_| words.next().is_none())
}

type Words<'a> = Peekable<std::str::SplitWhitespace<'a>>;

fn any_of(words: &mut Words<'_>, depth: usize) -> Option<Outcomes> {
    let mut outcomes = all_of(words, depth)?;
    while words.next_if_eq(&"||").is_some() {
        outcomes = outcomes.not().and(all_of(words, depth)?.not()).not();
    }
    Some(outcomes)
}

fn all_of(words: &mut Words<'_>, depth: usize) -> Option<Outcomes> {
    let mut outcomes = operand(words, depth)?;
    while words.next_if_eq(&"&&").is_some() {
        outcomes = outcomes.and(operand(words, depth)?);
    }
    Some(outcomes)
}

fn operand(words: &mut Words<'_>, depth: usize) -> Option<Outcomes> {
    match words.next().filter(|_| depth < MAX_DEPTH)? {
        "!" => operand(words, depth + 1).map(Outcomes::not),
        "(" => any_of(words, depth + 1).filter(|_| words.next() == Some(")")),
        ")" | "&&" | "||" => None,
        tag => Some(Outcomes { can_hold: tag != "ignore", can_fail: true }),
    }
}

#[cfg(test)]
mod tests {
    use crate::lang::go::extract;

    fn is_built(header: &str) -> bool {
        extract::imports(&format!("{header}package a\n")).unwrap().is_some()
    }

    #[test]
    fn only_a_constraint_that_needs_ignore_drops_a_file() {
        for header in ["//go:build linux&&ignore\n", "//go:build !(a || !ignore)\n", "// +build a,ignore ignore\n\n"] {
            assert!(!is_built(header), "{header}");
        }
        for header in [
            "//go:build ignore || linux\n",
            "//go:build a || b && ignore\n",
            "//go:build (ignore\n",
            "// go:build ignore\n",
            "/*\n//go:build ignore\n*/\n",
            "// +build ignore\n",
            "// +build ignore linux\n\n",
            "//go:build linux\n// +build ignore\n\n",
            &format!("//go:build {}ignore\n", "!".repeat(100_000)),
        ] {
            assert!(is_built(header), "{header}");
        }
    }
}
