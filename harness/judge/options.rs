//! Which games are played beside the scripted ones.

use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct SuiteOptions {
    pub portion: Portion,
    /// How many more games, from `seed`.
    pub random: usize,
    pub seed: u64,
    pub shard: Shard,
}

/// How much of the generated suite is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Portion {
    None,
    /// What a browser has time for.
    Essential,
    #[default]
    All,
    /// In its place, every order of moves, if that is at most so many games.
    Orders(usize),
}

/// Every `count`th game, from the one at `first`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    pub first: usize,
    pub count: usize,
}

impl Shard {
    /// How many of `total` games are in it.
    pub fn share_of(self, total: usize) -> usize {
        total.saturating_sub(self.first).div_ceil(self.count)
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { first: 0, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (nth, count) = text.split_once('/').unwrap_or_default();
        match (nth.parse::<u32>(), count.parse::<u32>()) {
            (Ok(nth), Ok(count)) if (1..=count).contains(&nth) => {
                Ok(Self { first: nth as usize - 1, count: count as usize })
            }
            _ => Err("write I/N, with I from 1 to N, such as 2/8"),
        }
    }
}
