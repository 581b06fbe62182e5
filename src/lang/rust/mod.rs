//! Rust.

use std::ops::Range;

use crate::lang::{FrontEnd, Role, Sources, Support, Symbol};
use crate::model::import::Import;
use crate::model::tree::{FileId, Tree, Unreadable};

pub struct Rust;

impl Support for Rust {
    fn front_end<'a>(&self, _: &'a Sources<'a>, _: &'a [FileId]) -> Box<dyn FrontEnd + 'a> {
        Box::new(Self)
    }

    fn comments(&self, _: &str, _: &str) -> Result<Vec<Range<usize>>, Unreadable> {
        Err(Unreadable::at(1, "Rust is not supported"))
    }

    fn symbols(&self, _: &str, _: &str) -> Result<Vec<Symbol>, Unreadable> {
        Err(Unreadable::at(1, "Rust is not supported"))
    }

    fn package_docs(&self, _: &Tree, _: &str, _: &[FileId]) -> Vec<String> {
        Vec::new()
    }
}

impl FrontEnd for Rust {
    fn role(&self, _: FileId) -> Role {
        Role::Production
    }

    fn imports(&self, _: FileId) -> Result<Vec<Import>, Unreadable> {
        Err(Unreadable::at(1, "Rust is not supported"))
    }
}
