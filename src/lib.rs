//! archdoc keeps a repository's architecture docs true.
//!
//! Data flows one way: config, walk, extract, resolve, graph, findings and regions, then write or compare.

pub mod adr;
pub mod cli;
pub mod commands;
pub mod config;
pub mod host;
pub mod lang;
pub mod model;
pub mod overview;
pub mod proposal;
pub mod prose;
pub mod render;
pub mod review;
pub mod rules;
