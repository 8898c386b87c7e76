//! The golfers in order, across all holes and languages.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::results::{EntryReport, Report};
use crate::course::source::RankBy;

/// What matching a record earns.
const FULL_POINTS: usize = 1000;

pub const RULE: &str = "Each hole has a leaderboard for each language. On each, a golfer earns 1,000 \
    points times the record's size, divided by the smallest size that they have reached there. \
    A size counts while it passes today's suite, even after someone has beaten it. Co-authors \
    each get the full points. Records held break a tie.";

#[derive(Default, Serialize)]
pub struct Standing {
    /// From 1. Golfers who tie share it.
    pub rank: usize,
    pub golfer: String,
    pub points: usize,
    pub records: usize,
    /// On how many leaderboards the points were earned.
    pub leaderboards: usize,
}

/// For a report whose entries are ranked and have their timelines.
pub fn of(report: &Report) -> Vec<Standing> {
    let mut by_golfer = BTreeMap::<&str, Standing>::new();
    for part in &report.holes {
        for rows in part.leaderboards() {
            let Some(record) = rows.iter().find(|row| row.is_record) else { continue };
            for (golfer, points) in points_on(rows, record, part.hole.rank_by) {
                let standing = by_golfer.entry(golfer).or_default();
                standing.points += points;
                standing.leaderboards += 1;
            }
            let holding = record.timeline.reaching(&record.entry);
            for golfer in holding.iter().flat_map(|step| step.golfers()) {
                by_golfer.entry(golfer).or_default().records += 1;
            }
        }
    }
    let named =
        |(golfer, standing): (&str, Standing)| Standing { golfer: golfer.into(), ..standing };
    let mut standings: Vec<_> = by_golfer.into_iter().map(named).collect();
    let merit = |standing: &Standing| Reverse((standing.points, standing.records));
    standings.sort_by_key(merit);
    for index in 0..standings.len() {
        let own = merit(&standings[index]);
        standings[index].rank = 1 + standings.partition_point(|other| merit(other) < own);
    }
    standings
}

/// Each golfer's points on one leaderboard.
fn points_on<'a>(
    rows: &'a [EntryReport],
    record: &EntryReport,
    rank_by: RankBy,
) -> BTreeMap<&'a str, usize> {
    let record_size = rank_by.size(record.entry.score());
    let mut points = BTreeMap::new();
    for step in rows.iter().filter(|row| row.entry.is_ranked()).flat_map(|row| &row.timeline.steps)
    {
        let size = rank_by.size(step.score);
        // A size below the record's has been withdrawn, as when the prover refutes it.
        if step.fails() || step.is_rename || size < record_size {
            continue;
        }
        for golfer in step.golfers() {
            let best = points.entry(golfer).or_default();
            *best = usize::max(*best, FULL_POINTS * record_size / size.max(1));
        }
    }
    points
}
