//! The Rust front end.

use crate::support;

#[test]
fn import_cases_are_exact() {
    support::assert_import_cases("rust");
}
