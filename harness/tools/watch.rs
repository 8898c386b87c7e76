//! Judging each save of an entry, and setting it against the last one and the record.

use std::collections::HashMap;

use anyhow::Result;

use crate::course::Entry;
use crate::course::source::{RankBy, Score};
use crate::engines::verdict::Judgement;
use crate::judge::{Depth, EntryJudge, TestPlan};

pub struct Watch<'a> {
    judge: EntryJudge<'a>,
    plan: &'a TestPlan,
    rank_by: RankBy,
    /// Each language's, as they stood when the watch began.
    records: Vec<Entry>,
    /// Each entry's score at its last passing save.
    passed: HashMap<String, Score>,
}

pub struct JudgedSave<'a> {
    pub entry: Entry,
    pub judgement: Judgement,
    pub last_passing: Option<Score>,
    pub record: Option<&'a Entry>,
    pub is_new_record: bool,
}

impl<'a> Watch<'a> {
    pub fn new(
        judge: EntryJudge<'a>,
        plan: &'a TestPlan,
        rank_by: RankBy,
        records: Vec<Entry>,
    ) -> Self {
        Self { judge, plan, rank_by, records, passed: HashMap::new() }
    }

    pub fn judge(&mut self, entry: Entry) -> Result<JudgedSave<'_>> {
        let judgement = self.judge.judge(self.plan, &entry, Depth::Suite)?;
        let score = entry.score();
        let record = self.records.iter().find(|record| record.language == entry.language);
        let last_passing = self.passed.get(&entry.name).copied();
        if judgement.passes() {
            self.passed.insert(entry.name.clone(), score);
        }
        let is_new_record = judgement.passes()
            && entry.is_ranked()
            && record.is_none_or(|record| self.rank_by.beats(score, record.score()));
        Ok(JudgedSave { entry, judgement, last_passing, record, is_new_record })
    }
}
