//! One file for each command, and the steps that they share.

pub mod adr;
pub mod citations;
pub mod graph;
pub mod new_adr;
mod project;

pub use project::Project;

/// How a command that could run has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Clean,
    Findings,
}
