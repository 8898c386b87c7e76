//! Moments, which caddie always shows in UTC.

use chrono::{DateTime, SecondsFormat, SubsecRound, Utc};

/// In whole seconds, as git has it.
pub type Time = DateTime<Utc>;

pub fn now() -> Time {
    Utc::now().trunc_subsecs(0)
}

/// As `2026-01-31`.
pub fn date(time: Time) -> String {
    time.date_naive().to_string()
}

/// As `2026-01-31T23:59:59Z`.
pub fn for_programs(time: Time) -> String {
    time.to_rfc3339_opts(SecondsFormat::Secs, true)
}
