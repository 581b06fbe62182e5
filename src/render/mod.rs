//! Turns values into text: regions, diagrams, diffs and one printer for each report format.

pub mod book_files;
pub mod decisions;
pub mod diagram;
pub mod diff;
pub mod edges;
pub mod explanation;
pub mod pages;
pub mod report;
pub mod review;
pub mod templates;
pub mod terminal;

pub use book_files::book_files;
