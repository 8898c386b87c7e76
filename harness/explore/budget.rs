//! How much work each stage may do, and how large the suite may be.

use caddie::{BoardRules, Generator};

use super::Starts;

/// The work for a board of [`REFERENCE_CELLS`]. One core does about 2,000 million a second.
const SEARCH_WORK: u64 = 100_000_000_000;
const EXTRAS_WORK: u64 = 24_000_000_000;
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

/// The largest suite. Its fuel, which is counted with the probes, takes about 1.5 s without them.
const LARGEST_SUITE: Cost = Cost { clicks: 280_000, fuel: 8_000_000_000 };
/// The least that a small board gets of it, in percent.
const LEAST_SUITE_PERCENT: u64 = 12;
/// A board's share of it is this many times its share of the work.
const SUITE_SHARE_PER_WORK_SHARE: u64 = 4;
/// The examples' share of a suite, and the records' share of that.
const EXAMPLE_PERCENT: u64 = 70;
const RECORD_PERCENT: u64 = 8;
/// What is left of a suite where positions can stand in for it. Its records keep their room.
const REPETITIVE_PERCENT: u64 = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Someone is waiting for a verdict.
    Usual = 1,
    /// The search is this much longer, and the suite has few games but those that show something new.
    ForStoring = 3,
}

/// What one sort of start gets.
pub struct Budget {
    pub search: u64,
    /// For playing the games that the suite has beside those that the search found.
    pub extras: u64,
    /// The size of the suite, beside any tour of the states.
    pub suite: Cost,
    /// The part of [`Self::examples`] that the records may take.
    pub records: Cost,
    /// The most that random games may take of any room that is left.
    pub whole_games: Cost,
}

impl Budget {
    /// The part of the suite for the examples that the search found.
    pub fn examples(&self) -> Cost {
        self.suite.percent(EXAMPLE_PERCENT)
    }
}

/// What a hole gets for its size, of which each [`Budget`] is a share.
pub struct Allowance {
    search: u64,
    extras: u64,
    suite: Cost,
}

impl Allowance {
    /// Where every state is toured, the search only has to look for what an entry's own state adds.
    pub fn new(rules: &BoardRules, values: usize, is_toured: bool) -> Self {
        // A small board counts as a larger one if it holds many values, or has a deal or dice.
        let cells = rules.cells() as u64;
        let has_chance = !rules.generators().is_empty() || rules.inputs().dice() > 1;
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
            suite: LARGEST_SUITE.percent(suite_percent.clamp(LEAST_SUITE_PERCENT, 100)),
        }
    }

    /// The part that one sort of start gets. A position reaches at once what takes a long game.
    pub fn share(self, rules: &BoardRules, starts: Starts, effort: Effort) -> Budget {
        let (search_percent, suite_percent) = match (rules.generators().last(), starts) {
            (None, Starts::Numbered) => (130, 100),
            (None, Starts::Drawn) => (0, 0),
            (Some(Generator::Deal), Starts::Numbered) => (100, 100),
            (Some(Generator::Deal), Starts::Drawn) => (40, 15),
            (Some(Generator::Position), Starts::Numbered) => (50, 25),
            (Some(Generator::Position), Starts::Drawn) => (70, 30),
        };
        let room = self.suite.percent(suite_percent);
        // Without a deal these games start alike, and most clicks only lead up to what is new.
        let is_repetitive =
            starts == Starts::Numbered && rules.generators() == [Generator::Position];
        let suite = if is_repetitive { room.percent(REPETITIVE_PERCENT) } else { room };
        let whole_game_percent = match (effort, starts) {
            (Effort::Usual, Starts::Numbered) => 100,
            (Effort::Usual, Starts::Drawn) => 14,
            (Effort::ForStoring, _) => 3,
        };
        Budget {
            search: self.search / 100 * search_percent * effort as u64,
            extras: self.extras / 100 * suite_percent,
            suite,
            records: room.percent(EXAMPLE_PERCENT).percent(RECORD_PERCENT),
            whole_games: suite.percent(whole_game_percent),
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

    pub fn at_most(self, other: Self) -> Self {
        Self { clicks: self.clicks.min(other.clicks), fuel: self.fuel.min(other.fuel) }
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
        let square = |side| BoardRules::new(side, side, 1).unwrap();
        let work = [1, 3, 8, 10, 19].map(|side| Allowance::new(&square(side), 3, false).search);
        assert!(work.is_sorted() && work[0] > 0);
        assert_eq!(work[2], SEARCH_WORK);
        assert!(work[4] <= 2 * SEARCH_WORK);
        assert_eq!(
            Allowance::new(&square(4).with_generators([Generator::Deal]), 9, false).suite,
            LARGEST_SUITE
        );
    }
}
