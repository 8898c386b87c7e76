//! How much work each stage may do, and how large the suite may be.

/// The work for a board of [`REFERENCE_CELLS`]. One core does about 2,000 million a second.
const SEARCH_WORK: u64 = 100_000_000_000;
const EXTRAS_WORK: u64 = 24_000_000_000;
const HUNT_WORK: u64 = 30_000_000_000;
const REFERENCE_CELLS: u64 = 64;
/// Below this many cells the work falls steeply, as there is far less to find.
const SMALL_CELLS: u64 = 42;
/// More different values than these add nothing to the work.
const MOST_VALUES: usize = 32;
/// The least and the most that a board gets of that work, in percent.
const LEAST_PERCENT: u64 = 1;
const MOST_PERCENT: u64 = 150;
const LEAST_EXTRAS_PERCENT: u64 = 5;
/// The search gets less where it deals or watches many values, since that work takes longer.
const VALUES_PERCENT: u64 = 70;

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
    /// For playing the games that the suite has beside those that the search found.
    pub extras: u64,
    pub hunt: u64,
    pub mutants: usize,
    /// The size of the suite, beside any tour of the states.
    pub suite: Cost,
}

impl Budget {
    /// Where every state is toured, the search only has to look for what an entry's own state adds.
    pub fn new(cells: usize, values: usize, has_chance: bool, is_toured: bool) -> Self {
        // A small board counts as a larger one if it holds many values, or has a deal or dice.
        let cells = cells as u64;
        let bits = u64::from(values.clamp(3, MOST_VALUES).pow(2).ilog2());
        let size = cells * bits / 3 * if has_chance { 2 } else { 1 };
        let percent = if size < SMALL_CELLS {
            100 * size.pow(3) / SMALL_CELLS.pow(3)
        } else {
            (100 * cells / REFERENCE_CELLS).max(100)
        };
        let percent = if is_toured { 0 } else { percent }.clamp(LEAST_PERCENT, MOST_PERCENT);
        let suite_percent = SUITE_SHARE_PER_WORK_SHARE * percent;
        let search_percent = if values > 3 || has_chance { VALUES_PERCENT } else { 100 };
        Self {
            search: SEARCH_WORK / 100 * percent / 100 * search_percent,
            extras: EXTRAS_WORK / 100 * percent.max(LEAST_EXTRAS_PERCENT),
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
        let work = [1, 9, 64, 100, 361].map(|cells| Budget::new(cells, 3, false, false).search);
        assert!(work.is_sorted() && work[0] > 0);
        assert_eq!(work[2], SEARCH_WORK);
        assert!(work[4] <= 2 * SEARCH_WORK);
        assert_eq!(Budget::new(16, 9, true, false).hunt, HUNT_WORK);
    }
}
