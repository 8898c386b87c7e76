//! The boards that games begin with: a hole's levels, and its deals.

use std::sync::Arc;

use caddie::Random;

use super::{ExploreError, Referee};

/// Deals are drawn from this many, which keeps their numbers short enough to type.
const DEALS: usize = 999_000;
/// What the instance for a deal costs, in fuel.
const INSTANCE_WORK: u64 = 150_000;
/// Where a hole has both, one start in this many is a level.
const LEVEL_ODDS: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Start {
    /// Counted from 1.
    pub number: usize,
    pub board: Arc<[u8]>,
    /// What it takes to deal it, which the judge has to do for each game too.
    pub work: u64,
}

impl Referee<'_> {
    pub(super) fn start(&self, number: usize) -> Result<Start, ExploreError> {
        if let Some(level) = self.levels.get(number - 1) {
            return Ok(Start { number, board: level[..].into(), work: 0 });
        }
        let dealt = self.deal.and_then(|deal| deal(number));
        let (board, fuel) = dealt.ok_or(ExploreError::DealFails { start: number })?;
        Ok(Start { number, board: board.into(), work: INSTANCE_WORK + fuel })
    }

    pub(super) fn has_many_starts(&self) -> bool {
        self.deal.is_some() || self.levels.len() > 1
    }

    /// The number of a level or of a deal.
    pub(super) fn any_start(&self, random: &mut Random) -> usize {
        let levels = self.levels.len();
        if self.deal.is_none() || levels > 0 && random.one_in(LEVEL_ODDS) {
            1 + random.below(levels)
        } else {
            1 + levels + random.below(DEALS)
        }
    }
}
