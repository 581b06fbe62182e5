//! Verifies hand-written text: its links, paths, folder trees and pinned symbols.
//!
//! Invariant: a reference that is right costs a hash look-up. Indexes are built only once one misses.

mod anchors;
mod checker;
mod html;
mod index;
mod links;
mod listings;
mod mentions;
mod page;
mod repository;
mod selection;
mod silence;
mod sites;
mod symbols;
mod trees;
mod wording;

use rayon::prelude::*;

pub use repository::{Repository, stated_address};

use crate::adr::Log;
use crate::config::Config;
use crate::model::finding::{Finding, Section, Severity};
use crate::model::lines::Lines;
use crate::model::tree::{FileId, Tree, Unreadable};
use crate::prose::checker::{Checker, Fault, Verdict};
use crate::prose::page::{Kind, Page};

/// What a source file defines: each name, with the type that owns it.
pub type Definitions<'a> = &'a (dyn Fn(FileId) -> Result<Vec<(Option<String>, String)>, Unreadable> + Sync);

#[derive(Default)]
pub struct Verified {
    pub findings: Vec<Finding>,
    pub pages: usize,
    /// Those that make a claim about the project, true or not.
    pub references: usize,
}

pub fn check(tree: &Tree, config: &Config, log: &Log, definitions: Definitions<'_>) -> Verified {
    let (files, findings) = selection::select(tree, config, log);
    let checker = Checker::new(tree, config, definitions);
    let pages: Vec<Verified> = files.par_iter().map(|&file| check_file(&checker, file)).collect();
    pages.into_iter().fold(Verified { findings, ..Verified::default() }, |mut all, page| {
        all.findings.extend(page.findings);
        all.pages += page.pages;
        all.references += page.references;
        all
    })
}

fn check_file(checker: &Checker<'_>, file: FileId) -> Verified {
    let path = checker.tree.path(file);
    match checker.text(file) {
        Ok(text) if text.contains('\0') => unreadable(path, &Unreadable::at(1, "it is not UTF-8 text")),
        Ok(text) => check_page(checker, &Page::read(path, &text)),
        Err(cause) => unreadable(path, &cause),
    }
}

fn unreadable(path: &str, cause: &Unreadable) -> Verified {
    let finding = Finding::error("unreadable-page", path, cause.line, format!("cannot read this page: {cause}"))
        .with_help("fix the file, or add it to `exclude`");
    Verified { findings: vec![finding], ..Verified::default() }
}

fn check_page(checker: &Checker<'_>, page: &Page<'_>) -> Verified {
    checker.remember_anchors(page);
    let mut verdicts = Vec::new();
    for reference in page.references.iter().filter(|reference| !page.is_silenced(reference.span.start)) {
        let span = reference.span.clone();
        match &reference.kind {
            Kind::Link(destination) => verdicts.push((span, links::verify(checker, page, destination))),
            Kind::Code(code) => verdicts.push((span, mentions::verify(checker, page, code, reference.place))),
            Kind::Listing(lines) => verdicts.extend(trees::verify(checker, page, lines, reference.place)),
        }
    }
    let mut verified = Verified { pages: 1, ..Verified::default() };
    let mut lines = Lines::new(page.text);
    for (span, verdict) in verdicts {
        verified.references += usize::from(!matches!(verdict, Verdict::NoClaim));
        let Verdict::Dead(Fault { code, severity, message, target, help }) = verdict else { continue };
        let finding = Finding::error(code, page.path, lines.line_at(span.start), message);
        let finding = Finding { severity, help, ..finding }.with_span(span).with_target(&target);
        verified.findings.push(match severity {
            Severity::Error => finding.baselined_as(Section::Prose, target),
            Severity::Warning => finding,
        });
    }
    verified
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const PIECES: &str = "\n§\n\n§\r\n§ §    §\t§`§```\n§# §- §> §|§[§](§)§![§<§>§<a href=§\"§<h1>§</h1>§{#§}§---\n§!!! §~~§\
        <!-- archdoc:ignore -->§<!-- archdoc:ignore-section§-->§├── §│   §└─§src/§a.rs§a.md§../§/§.§:§#§#L1§é§İ§%§\\§(§e.g. ";

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_page_gives_findings_that_lie_in_it(
            pieces in prop::collection::vec(prop::sample::select(PIECES.split('§').collect::<Vec<_>>()), 0..40),
        ) {
            let text = pieces.concat();
            let tree = Tree::from_files([("a.md", text.as_str()), ("src/a.rs", ""), ("src/src/a.rs", "")]);
            let config = Config::default();
            let checker = Checker::new(&tree, &config, &|_| Ok(Vec::new()));
            for finding in check_page(&checker, &Page::read("a.md", &text)).findings {
                let span = finding.span.unwrap();
                prop_assert!(text.get(span.start as usize..span.end as usize).is_some());
            }
        }
    }
}
