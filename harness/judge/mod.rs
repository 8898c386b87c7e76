//! Judging entries: test plans, playing them, and the results with their ranking.

mod entries;
mod further;
pub mod kinds;
pub mod options;
pub mod plan;
pub mod proving;
pub mod ranking;
pub mod replay;
pub mod results;
pub mod run;

pub use self::entries::{Depth, EntryJudge, Job};
pub use self::plan::TestPlan;
