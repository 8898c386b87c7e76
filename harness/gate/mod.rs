//! The pull-request gate: sets a course against its base, and decides whether the change may land.

mod baseline;
mod comparison;
mod decision;
mod pairing;
mod revisions;

use anyhow::Result;

use self::baseline::Baseline;
pub use self::comparison::{Change, Comparison, HoleComparison, Judged, Objection, Row};
use self::pairing::Pair;
pub use self::revisions::Revisions;
use crate::course::Entry;
use crate::judge::{EntryJudge, Job, TestPlan};

#[derive(Clone, Copy, Default)]
pub struct Policy {
    /// A new entry must beat its hole's record.
    pub require_record: bool,
    /// Rules may change, and games, entries and holes may go.
    pub maintainer: bool,
}

pub fn compare(revisions: &Revisions, policy: Policy, judge: &EntryJudge) -> Result<Comparison> {
    let Baseline { holes, objections } = Baseline::of(revisions, policy, judge.observer)?;
    let pairs: Vec<_> = holes.iter().map(|hole| pairing::pair(&hole.before, &hole.after)).collect();

    let mut entries = Vec::new();
    for (hole, pairs) in holes.iter().zip(&pairs) {
        for pair in pairs {
            entries.extend(as_judged(pair, &hole.plan).map(|entry| (&hole.plan, entry)));
        }
    }
    let jobs: Vec<_> = entries.iter().map(|(plan, entry)| Job { plan, entry }).collect();
    let mut judgements = judge.judge_all(&jobs)?.into_iter();

    let mut compared = Vec::new();
    for (hole, pairs) in holes.iter().zip(&pairs) {
        let mut judged = |entry: Option<&Entry>| {
            Some(Judged { entry: entry?.clone(), judgement: judgements.next()? })
        };
        let sides = pairs.iter().map(|pair| (judged(pair.before), judged(pair.after))).collect();
        compared
            .push(HoleComparison { hole: hole.hole.clone(), rows: decision::rows(sides, policy) });
    }
    Ok(Comparison {
        revision: revisions.revision.clone(),
        base: revisions.commit.clone(),
        prefix: revisions.prefix.clone(),
        outside: revisions.outside_entries(),
        holes: compared,
        objections,
    })
}

/// The sides of a pair as the judge sees them. A rename cannot shed a rule that goes by the name.
fn as_judged(pair: &Pair, plan: &TestPlan) -> impl Iterator<Item = Entry> {
    let mut after = pair.after.cloned();
    if let (Some(before), Some(after)) = (pair.before, &mut after)
        && plan.requires_is_match(&before.name)
    {
        after.name = before.name.clone();
    }
    pair.before.cloned().into_iter().chain(after)
}
