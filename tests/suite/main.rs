//! End-to-end tests through the binary, as one test program.

mod adr;
mod config;
mod diff;
mod examples;
mod excuses;
mod explain;
mod go;
mod graph;
mod init;
mod manual;
mod pages;
mod prose;
mod python;
mod reliability;
mod reports;
mod rings;
mod rules;
mod rust;
#[cfg(feature = "site")]
mod site;
mod support;
mod typescript;
mod wiki;
