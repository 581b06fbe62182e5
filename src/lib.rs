//! archdoc keeps a repository's architecture docs true.
//!
//! Data flows one way: config, walk, extract, resolve, graph, findings and regions, then write or compare.

mod adr;
pub mod cli;
mod commands;
pub mod config;
mod host;
mod lang;
pub mod model;
pub mod overview;
mod proposal;
mod prose;
pub mod render;
mod review;
mod rules;
