//! The golfers in order, across all holes and languages.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::golfers::Golfer;
use crate::course::language::Language;
use crate::course::source::RankBy;

pub const RULE: &str = "Each hole has a leaderboard for each language. On each, a golfer earns 1,000 \
    points times the smallest size that anyone has landed, divided by their own smallest. \
    A size counts while it passes today's suite, if it was shorter than all that it is like, so a \
    copy earns nothing. Co-authors each get the full points. Records held break a tie.";

pub const ROUND_RULE: &str = "Only what lands on the round's holes while it is open counts. On each \
    leaderboard, a golfer earns 1,000 points times the round's smallest size, divided by their own. \
    A size must be shorter than all that it is like, from before the round too, so a copy earns \
    nothing. A closed round is judged by the course as it then stood. Records break a tie.";

/// Of all time, or of one round.
#[derive(Default)]
pub struct Standings {
    pub golfers: Vec<Standing>,
    pub leaderboards: Vec<Leaderboard>,
}

/// What has been earned in one language on one hole.
pub struct Leaderboard {
    pub hole: String,
    pub language: Language,
    pub rank_by: RankBy,
    /// What points are measured against.
    pub best_size: usize,
    /// The best first.
    pub shares: Vec<Share>,
}

/// One golfer's best on a leaderboard.
pub struct Share {
    pub(super) golfer: Golfer,
    /// The golfer's.
    pub name: String,
    pub entry: String,
    pub size: usize,
    pub points: usize,
    pub is_record: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Standing {
    /// From 1. Golfers who tie share it.
    pub rank: usize,
    pub golfer: String,
    pub points: usize,
    pub records: usize,
    /// On how many leaderboards the points were earned.
    pub leaderboards: usize,
}

/// For leaderboards of one ledger.
pub fn of(leaderboards: Vec<Leaderboard>) -> Standings {
    let mut by_golfer = BTreeMap::new();
    for share in leaderboards.iter().flat_map(|leaderboard| &leaderboard.shares) {
        let standing = by_golfer
            .entry(share.golfer)
            .or_insert_with(|| Standing { golfer: share.name.clone(), ..Standing::default() });
        standing.points += share.points;
        standing.leaderboards += 1;
        standing.records += usize::from(share.is_record);
    }
    let mut standings: Vec<Standing> = by_golfer.into_values().collect();
    let merit = |standing: &Standing| Reverse((standing.points, standing.records));
    standings.sort_by_key(|standing| (merit(standing), standing.golfer.clone()));
    for index in 0..standings.len() {
        let own = merit(&standings[index]);
        standings[index].rank = 1 + standings.partition_point(|other| merit(other) < own);
    }
    Standings { golfers: standings, leaderboards }
}
