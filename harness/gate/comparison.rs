//! What the gate finds, as data.

use serde::Serialize;

use crate::course::source::Score;
use crate::course::{Entry, Hole};
use crate::engines::verdict::Judgement;

pub struct Comparison {
    /// The revision that was asked for, and its merge base with `HEAD`.
    pub revision: String,
    pub base: String,
    /// The course's folder in the repository: empty, or ending in `/`.
    pub prefix: String,
    /// The changed paths that are no entry or its notes. They could change the judge itself.
    pub outside: Vec<String>,
    pub holes: Vec<HoleComparison>,
    /// Changes that would weaken the judge.
    pub objections: Vec<Objection>,
}

pub struct HoleComparison {
    /// With the rules that its entries were judged by.
    pub hole: Hole,
    pub rows: Vec<Row>,
}

#[derive(Serialize)]
pub struct Objection {
    /// Within the repository.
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
    pub fn ranked_score(&self) -> Option<Score> {
        (self.entry.is_ranked() && self.judgement.passes()).then(|| self.entry.score())
    }
}
