//! A file's comments, declarations and package comment.

use std::ops::Range;

use crate::lang::Symbol;
use crate::lang::go::tokens::{Kind, Token, Tokens};
use crate::lang::go::{constraint, extract};
use crate::model::tree::Unreadable;

pub fn comments(text: &str) -> Result<Vec<Range<usize>>, Unreadable> {
    let mut tokens = Tokens::new(text);
    let mut comments = Vec::new();
    loop {
        let token = tokens.next_token();
        match token.kind {
            Kind::Comment => comments.push(token.range()),
            Kind::Unclosed => return Err(tokens.unexpected(token, "code")),
            Kind::End => return Ok(comments),
            _ => {}
        }
    }
}

/// Top-level names, methods, and the fields and methods that a type lists.
pub fn symbols(text: &str) -> Result<Vec<Symbol>, Unreadable> {
    let mut outline = Outline { tokens: Tokens::new(text), symbols: Vec::new() };
    loop {
        let token = outline.tokens.next_code();
        match (token.kind, token.text) {
            (Kind::End, _) => return Ok(outline.symbols),
            (Kind::Unclosed, _) => return Err(outline.tokens.unexpected(token, "code")),
            (Kind::Semicolon, _) => {}
            (_, "func") => outline.function(),
            (_, "type") => outline.one_or_group(Outline::type_definition),
            (_, "const" | "var") => outline.one_or_group(|outline| outline.names(None)),
            _ => outline.skip_statement(),
        }
    }
}

/// The comment that touches the package clause, without markers, directives and licence text.
pub fn package_comment(text: &str) -> Option<String> {
    let (comments, package) = extract::leading_comments(&mut Tokens::new(text));
    if package.text != "package" || constraint::excludes_file(text, &comments, package.start) {
        return None;
    }
    let mut start = package.start;
    let touches_next = |comment: &&Token<'_>| {
        let gap = &text[comment.range().end..std::mem::replace(&mut start, comment.start)];
        gap.matches('\n').count() <= 1
    };
    let group = &comments[comments.len() - comments.iter().rev().take_while(touches_next).count()..];
    let lines: Vec<&str> = group.iter().flat_map(|comment| comment_lines(comment.text)).collect();
    // A licence that runs into the description ends where that starts.
    let is_legal = |line: &&str| {
        ["copyright", "spdx-license", "licensed ", "code generated "]
            .iter()
            .any(|lead| line.to_lowercase().starts_with(lead))
    };
    let first = match lines.iter().find(|line| !line.is_empty()).is_some_and(is_legal) {
        true => lines.iter().position(|line| line.starts_with("Package ") || line.starts_with("Command "))?,
        false => 0,
    };
    Some(lines[first..].join("\n").trim().to_owned()).filter(|comment| !comment.is_empty())
}

fn comment_lines(comment: &str) -> Vec<&str> {
    let Some(line) = comment.strip_prefix("//") else {
        let inside = &comment[2..comment.len() - 2];
        return inside.lines().map(|line| line.trim().trim_start_matches('*').trim_start()).collect();
    };
    // `//go:generate`, `//nolint:all`, `// +kubebuilder:object`.
    let is_tool_name = |name: &str| !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_directive = is_tool_name(line.split(':').next().unwrap_or_default()) || line.trim_start().starts_with('+');
    if is_directive { Vec::new() } else { vec![line.trim()] }
}

struct Outline<'a> {
    tokens: Tokens<'a>,
    symbols: Vec<Symbol>,
}

impl<'a> Outline<'a> {
    fn function(&mut self) {
        let mut owner = None;
        if self.take("(") {
            // `(c *Cart[T])` or `(Cart)`: the type is the last name before any type parameters.
            while let Some(name) = self.take_word().or_else(|| self.take("*").then(|| self.take_word())?) {
                owner = Some(name);
            }
            self.skip_statement();
            self.take(")");
        }
        if let Some(name) = self.take_word() {
            self.add(name, owner, false);
        }
        self.skip_statement();
    }

    fn type_definition(&mut self) {
        if let Some(name) = self.take_word() {
            self.add(name, None, true);
            if self.take("[") {
                self.skip_statement();
                self.take("]");
            }
            if (self.take("struct") || self.take("interface")) && self.take("{") {
                self.list(|outline| outline.names(Some(name)));
            }
        }
        self.skip_statement();
    }

    /// `a, b int = ...`, a field or an interface's method.
    fn names(&mut self, owner: Option<&str>) {
        while let Some(name) = self.take_word() {
            // `io.Reader` is embedded under its last name.
            if self.take(".") {
                continue;
            }
            self.add(name, owner, false);
            if !self.take(",") {
                break;
            }
        }
        self.skip_statement();
    }

    fn one_or_group(&mut self, item: impl Fn(&mut Self)) {
        if self.take("(") { self.list(item) } else { item(self) }
    }

    /// Reads items up to and including the closing bracket.
    fn list(&mut self, item: impl Fn(&mut Self)) {
        loop {
            item(self);
            if self.tokens.peek_code().kind == Kind::Unclosed || self.tokens.next_code().kind != Kind::Semicolon {
                return;
            }
        }
    }

    /// Stops before the end of the statement, or before the bracket that closes around it.
    fn skip_statement(&mut self) {
        let mut depth = 0_usize;
        loop {
            let before = self.tokens.clone();
            let token = self.tokens.next_code();
            let closes = matches!(token.text, ")" | "]" | "}");
            if matches!(token.kind, Kind::End | Kind::Unclosed)
                || (depth == 0 && (closes || token.kind == Kind::Semicolon))
            {
                self.tokens = before;
                return;
            }
            depth = depth + usize::from(matches!(token.text, "(" | "[" | "{")) - usize::from(closes);
        }
    }

    fn take(&mut self, text: &str) -> bool {
        (self.tokens.peek_code().text == text).then(|| self.tokens.next_code()).is_some()
    }

    fn take_word(&mut self) -> Option<&'a str> {
        (self.tokens.peek_code().kind == Kind::Word).then(|| self.tokens.next_code().text)
    }

    fn add(&mut self, name: &str, owner: Option<&str>, is_type: bool) {
        if name != "_" {
            let is_public = name.starts_with(char::is_uppercase);
            self.symbols.push(Symbol { name: name.to_owned(), owner: owner.map(str::to_owned), is_public, is_type });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_are_the_top_level_names_and_their_members() {
        let text = "package a\nimport (\n\"io\"\n)\n\
            type Cart[T any] struct {\n\tID, owner string `json:\"}\"`\n\tio.Reader\n\tInner struct{ Deep int }\n}\n\
            type (\n\tStore interface { Save(c Cart) error }\n\tids [3]int\n)\n\
            func (c *Cart[T]) Add(n int) { var local = '}' }\nfunc (Store) hide() {}\nfunc New[T any]() {}\n\
            const (\n\tOpen = iota // one\n\tShut\n\t_\n)\nvar a, B = f(\n1), 2";
        let shown = |symbol: Symbol| {
            let owner = symbol.owner.map(|owner| owner + ".").unwrap_or_default();
            format!(
                "{owner}{}{}{}",
                symbol.name,
                ["", "+"][usize::from(symbol.is_public)],
                ["", "T"][usize::from(symbol.is_type)]
            )
        };
        assert_eq!(
            symbols(text).unwrap().into_iter().map(shown).collect::<Vec<_>>().join(" "),
            "Cart+T Cart.ID+ Cart.owner Cart.Reader+ Cart.Inner+ Store+T Store.Save+ idsT Cart.Add+ Store.hide New+ Open+ Shut+ a B+"
        );
    }

    #[test]
    fn comment_markers_in_literals_are_text() {
        let text = "package a // one\r\nvar s = \"\\\"//\" + `/*` + string('\"') /* two */";
        assert_eq!(
            comments(text).unwrap().into_iter().map(|range| &text[range]).collect::<Vec<_>>(),
            ["// one", "/* two */"]
        );
        assert_eq!(comments("package a\n/* open").unwrap_err().line, 2);
    }

    #[test]
    fn the_package_comment_is_no_licence_and_no_directive() {
        let comment = |header: &str| package_comment(&format!("{header}package a\n"));
        for header in [
            "// Copyright 2020\n\n//go:build linux\n\n// Package a adds.\n//go:generate x\n",
            "// Copyright 2020\n// All rights reserved.\n//\n// Package a adds.\n",
            "/*\r\n * Package a adds.\r\n */\r\n",
            "// +groupName=a\n// Package a adds.\n",
        ] {
            assert_eq!(comment(header).as_deref(), Some("Package a adds."), "{header}");
        }
        for header in
            ["// Notes.\n\n", "// Copyright 2020\n", "//go:build linux\n", "//go:build ignore\n\n// Writes tables.\n"]
        {
            assert_eq!(comment(header), None, "{header}");
        }
    }
}
