//! mdBook: its settings, its chapters, and a build in this process.

mod build;
mod chapters;
mod settings;

pub use build::{build, open_output};
pub use chapters::Contents;
pub use settings::{Settings, refuse_exposure};
