//! The graph as people see it: packages, what they hold, and what depends on what.

mod dependencies;
mod explanation;
mod holds;
mod packages;
mod summary;

pub use dependencies::{Dependency, dependencies};
pub use explanation::{Explanation, concerns};
pub use holds::{Holds, holds};
pub use packages::{Package, Packages};
