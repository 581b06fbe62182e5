//! The clock. No generated text depends on it.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

/// The day where the user is, for a record that they are writing.
pub fn local_day() -> Date {
    ZonedDateTime::now().date()
}

/// The day by which exceptions end, the same on every machine.
pub fn utc_day() -> Date {
    Timestamp::now().to_zoned_datetime(TimeZone::UTC).date()
}
