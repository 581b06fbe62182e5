//! Python's imports, through the binary.

use crate::support;

#[test]
fn import_cases_are_exact() {
    support::assert_import_cases("python");
}
