//! The golfers in order, across all holes and languages.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::Scoring;

pub const RULE: &str = "Each hole has a leaderboard for each language. On each, a golfer earns 1,000 \
    points times the smallest size that anyone has landed, divided by their own smallest. \
    A size counts while it passes today's suite, if it was shorter than all that it is like, so a \
    copy earns nothing. Co-authors each get the full points. Records held break a tie.";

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

/// For holes of one ledger, whose contenders have their verdicts.
pub fn of(holes: &[Scoring]) -> Vec<Standing> {
    let mut by_golfer = BTreeMap::new();
    for hole in holes {
        for leaderboard in hole.languages.iter().map(|&language| hole.leaderboard(language)) {
            for (golfer, points) in leaderboard.points {
                let standing = by_golfer.entry(golfer).or_insert_with(|| Standing {
                    golfer: hole.golfers.name(golfer).into(),
                    ..Standing::default()
                });
                standing.points += points;
                standing.leaderboards += 1;
                standing.records += usize::from(leaderboard.record_holders.contains(&golfer));
            }
        }
    }
    let mut standings: Vec<Standing> = by_golfer.into_values().collect();
    let merit = |standing: &Standing| Reverse((standing.points, standing.records));
    standings.sort_by_key(|standing| (merit(standing), standing.golfer.clone()));
    for index in 0..standings.len() {
        let own = merit(&standings[index]);
        standings[index].rank = 1 + standings.partition_point(|other| merit(other) < own);
    }
    standings
}
