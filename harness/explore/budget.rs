//! How much work each stage may do, and how large the suite may be.

/// The work for a board of [`REFERENCE_CELLS`]. One core does about 2,000 million a second.
const SEARCH_WORK: u64 = 100_000_000_000;
const HUNT_WORK: u64 = 30_000_000_000;
const REFERENCE_CELLS: u64 = 64;
/// Below this many cells the work falls steeply, as there is far less to find.
const SMALL_CELLS: u64 = 42;
/// The least and the most that a board gets of that work, in percent.
const LEAST_PERCENT: u64 = 1;
const MOST_PERCENT: u64 = 150;

/// The mutants for each percent of the work, and their bounds.
const MUTANTS_PER_PERCENT: usize = 10;
const FEWEST_MUTANTS: usize = 60;
const MOST_MUTANTS: usize = 400;

/// The largest suite. Its fuel takes about 1.5 s.
pub const LARGEST_SUITE: Cost = Cost { clicks: 280_000, fuel: 4_000_000_000 };
/// The least that a small board gets of it, in percent.
const LEAST_SUITE_PERCENT: u64 = 12;
/// A board's share of it is this many times its share of the work.
const SUITE_SHARE_PER_WORK_SHARE: u64 = 4;

pub struct Budget {
    pub search: u64,
    pub hunt: u64,
    pub mutants: usize,
    /// The size of the suite, beside any tour of the states.
    pub suite: Cost,
}

impl Budget {
    /// Where every state is toured, the search only has to look for what an entry's own state adds.
    pub fn new(cells: usize, is_toured: bool) -> Self {
        let cells = cells as u64;
        let percent = if cells < SMALL_CELLS {
            100 * cells.pow(3) / SMALL_CELLS.pow(3)
        } else {
            (100 * cells / REFERENCE_CELLS).max(100)
        };
        let percent = if is_toured { 0 } else { percent }.clamp(LEAST_PERCENT, MOST_PERCENT);
        let suite_percent = SUITE_SHARE_PER_WORK_SHARE * percent;
        Self {
            search: SEARCH_WORK / 100 * percent,
            hunt: HUNT_WORK / 100 * percent,
            mutants: (MUTANTS_PER_PERCENT * percent as usize).clamp(FEWEST_MUTANTS, MOST_MUTANTS),
            suite: LARGEST_SUITE.percent(suite_percent.clamp(LEAST_SUITE_PERCENT, 100)),
        }
    }
}

/// What it takes to play some games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub clicks: u64,
    pub fuel: u64,
}

impl Cost {
    pub fn percent(self, percent: u64) -> Self {
        Self { clicks: self.clicks * percent / 100, fuel: self.fuel * percent / 100 }
    }

    pub fn covers(self, other: Self) -> bool {
        self.clicks >= other.clicks && self.fuel >= other.fuel
    }

    pub fn minus(self, other: Self) -> Self {
        Self {
            clicks: self.clicks.saturating_sub(other.clicks),
            fuel: self.fuel.saturating_sub(other.fuel),
        }
    }

    pub fn is_spent(self) -> bool {
        self.clicks == 0 || self.fuel == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_grows_with_the_board_up_to_a_limit() {
        let work = [1, 9, 64, 100, 361].map(|cells| Budget::new(cells, false).search);
        assert!(work.is_sorted() && work[0] > 0);
        assert_eq!(work[2], SEARCH_WORK);
        assert!(work[4] <= 2 * SEARCH_WORK);
    }
}
