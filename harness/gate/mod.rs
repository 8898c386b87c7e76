//! The pull-request gate: sets a course against its base, and decides whether the change may land.

mod baseline;
mod pairing;

use anyhow::Result;
use serde::Serialize;

use self::pairing::Pair;
use crate::course::source::Score;
use crate::course::{Course, Entry, Hole};
use crate::engines::verdict::Judgement;
use crate::judge::{EntryJudge, Job, TestPlan};

#[derive(Clone, Copy)]
pub struct Policy {
    /// A new entry must beat its hole's record.
    pub require_record: bool,
    /// Rules may change, and games, entries and holes may go.
    pub maintainer: bool,
}

#[derive(Default)]
pub struct Comparison {
    pub holes: Vec<HoleComparison>,
    /// Changes that would weaken the judge.
    pub objections: Vec<Objection>,
    /// What the user should be told, which blocks nothing.
    pub notices: Vec<String>,
}

pub struct HoleComparison {
    /// With the rules that its entries were judged by.
    pub hole: Hole,
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
pub struct Objection {
    /// Within the course.
    pub path: String,
    pub message: String,
}

/// One entry, before and after. It has at least one side.
pub struct Row {
    pub before: Option<Judged>,
    pub after: Option<Judged>,
    pub change: Change,
    /// Why it may not land.
    pub objection: Option<String>,
    pub is_new_record: bool,
}

pub struct Judged {
    pub entry: Entry,
    pub judgement: Judgement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    Unchanged,
    Renamed,
    Changed,
    /// The base's version fails, and this one passes.
    Fixed,
    New,
    Deleted,
}

impl Comparison {
    pub fn rows(&self) -> impl Iterator<Item = (&Hole, &Row)> {
        self.holes.iter().flat_map(|part| part.rows.iter().map(|row| (&part.hole, row)))
    }

    pub fn passes(&self) -> bool {
        self.objections.is_empty() && self.rows().all(|(_, row)| row.objection.is_none())
    }
}

impl Row {
    /// The entry as it is now, or as it was if it has been deleted.
    pub fn latest(&self) -> &Judged {
        self.after.as_ref().or(self.before.as_ref()).expect("a row has a side")
    }
}

impl Judged {
    /// Its score, if that can be a record.
    fn standing(&self) -> Option<Score> {
        (self.entry.is_ranked() && self.judgement.passes()).then(|| self.entry.score())
    }
}

pub fn compare(
    base: &Course,
    head: &Course,
    policy: Policy,
    judge: &EntryJudge,
) -> Result<Comparison> {
    let mut comparison = Comparison::default();
    let holes = baseline::settle(base, head, policy, &mut comparison)?;

    let pairs: Vec<_> = holes.iter().map(|hole| pairing::pair(&hole.before, &hole.after)).collect();
    // A rename cannot shed a rule that goes by the entry's name.
    let as_judged = |plan: &TestPlan, Pair { before, after }: &Pair| {
        let bound = before.filter(|before| plan.requires_is_match(&before.name));
        let after =
            after.map(|after| Entry { name: bound.unwrap_or(after).name.clone(), ..after.clone() });
        before.cloned().into_iter().chain(after)
    };
    let entries: Vec<_> = (holes.iter().zip(&pairs))
        .flat_map(|(hole, pairs)| {
            pairs
                .iter()
                .flat_map(|pair| as_judged(&hole.plan, pair))
                .map(|entry| (&hole.plan, entry))
        })
        .collect();
    let jobs: Vec<_> = entries.iter().map(|(plan, entry)| Job { plan, entry }).collect();
    let mut judgements = judge.judge_all(&jobs)?.into_iter();

    for (hole, pairs) in holes.iter().zip(&pairs) {
        let mut judged = |entry: Option<&Entry>| {
            Some(Judged { entry: entry?.clone(), judgement: judgements.next()? })
        };
        let sides = pairs.iter().map(|pair| (judged(pair.before), judged(pair.after))).collect();
        comparison
            .holes
            .push(HoleComparison { hole: hole.hole.clone(), rows: rows(sides, policy) });
    }
    Ok(comparison)
}

fn rows(sides: Vec<(Option<Judged>, Option<Judged>)>, policy: Policy) -> Vec<Row> {
    let record = sides.iter().filter_map(|(before, _)| before.as_ref()?.standing()).min();
    let row = |(before, after): (Option<Judged>, Option<Judged>)| {
        let (change, objection) = decide(before.as_ref(), after.as_ref(), record, policy);
        Row { before, after, change, objection, is_new_record: false }
    };
    let mut rows: Vec<_> = sides.into_iter().map(row).collect();
    let standing = |row: &Row| row.after.as_ref().and_then(Judged::standing);
    rows.sort_by_key(|row| (standing(row).is_none(), row.latest().entry.score()));
    if let Some(best) = rows.first_mut() {
        best.is_new_record =
            standing(best).is_some_and(|score| record.is_none_or(|record| score < record));
    }
    rows
}

/// What has happened to an entry, and why that may not land.
fn decide(
    before: Option<&Judged>,
    after: Option<&Judged>,
    record: Option<Score>,
    policy: Policy,
) -> (Change, Option<String>) {
    let passed = before.is_some_and(|before| before.judgement.passes());
    let Some(after) = after else {
        let objection = "a passing entry is deleted, which needs --maintainer";
        return (Change::Deleted, (passed && !policy.maintainer).then(|| objection.into()));
    };
    let failure =
        after.judgement.finding.as_ref().map(|finding| format!("it fails: {}", finding.message));
    // `readable` is free to grow.
    let unless_below = |bar: Score, what: &str| {
        let score = after.standing().filter(|&score| score >= bar)?;
        Some(format!("at {score} it is not shorter than {what}, at {bar}"))
    };
    match before {
        None => {
            let bar = record.filter(|_| policy.require_record);
            (Change::New, failure.or_else(|| unless_below(bar?, "the record")))
        }
        // A file that is refused unread may have changed, but it cannot have passed.
        Some(before) if before.entry.source == after.entry.source => {
            let change = if before.entry.name == after.entry.name {
                Change::Unchanged
            } else {
                Change::Renamed
            };
            (change, failure.filter(|_| passed))
        }
        Some(_) if !passed && failure.is_none() => (Change::Fixed, None),
        Some(before) => (
            Change::Changed,
            failure.or_else(|| unless_below(before.entry.score(), "the base's version")),
        ),
    }
}
