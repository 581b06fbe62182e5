//! Turns values into text: regions, diagrams, diffs and one printer for each report format.

pub mod book_files;
pub mod decisions;
pub mod diagram;
pub mod diff;
pub mod edges;
pub mod explanation;
pub mod pages;
pub mod publish;
pub mod report;
pub mod review;
#[cfg(feature = "site")]
pub mod site;
pub mod templates;
pub mod terminal;
pub mod wiki;
