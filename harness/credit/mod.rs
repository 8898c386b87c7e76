//! Who has earned what: ages, credit and points, all from landings. Nothing here reads or judges.
//!
//! A *landing* is one commit of the main branch's chain of first parents, taken as the difference
//! between its tree and its parent's. That is what the gate judged. [`Ledger`] holds each version
//! that has landed, which is enough to decide a tie. [`Scoring`] adds the versions' verdicts, for
//! points, timelines and news.

mod golfers;
mod hole;
mod landings;
mod ledger;
pub mod likeness;
pub mod news;
mod points;
pub mod standings;
#[cfg(test)]
mod tests;
pub mod timeline;

pub use self::hole::{Age, HoleFile, HoleLedger};
pub use self::ledger::Ledger;
pub use self::points::Scoring;
