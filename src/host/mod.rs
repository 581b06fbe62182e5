//! All I/O: walking, reading, atomic writes, git, the clock, the terminal and mdBook.

#[cfg(feature = "site")]
pub mod book;
pub mod clock;
pub mod console;
pub mod editor;
pub mod export;
pub mod git;
mod ignores;
pub mod remote;
pub mod root;
mod tracked;
pub mod walk;
