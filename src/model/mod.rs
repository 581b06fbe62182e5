//! The values that every other part shares: paths, the file tree, the import graph, selectors and findings.

pub mod address;
pub mod baseline;
pub mod cycles;
pub mod finding;
pub mod graph;
pub mod import;
pub mod language;
pub mod lines;
pub mod manifest;
pub mod markdown;
pub mod path;
pub mod pattern;
pub mod regions;
pub mod selector;
pub mod tree;
pub mod words;
