//! Judging each save of an entry, and setting it against the last one and the record.

use std::collections::HashMap;

use anyhow::Result;

use crate::course::Entry;
use crate::course::source::Score;
use crate::engines::verdict::Judgement;
use crate::judge::{EntryJudge, TestPlan};

pub struct Watch<'a> {
    judge: EntryJudge<'a>,
    plan: &'a TestPlan,
    /// As it stood when the watch began.
    record: Option<Entry>,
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
    pub fn new(judge: EntryJudge<'a>, plan: &'a TestPlan, record: Option<Entry>) -> Self {
        Self { judge, plan, record, passed: HashMap::new() }
    }

    pub fn judge(&mut self, entry: Entry) -> Result<JudgedSave<'_>> {
        let judgement = self.judge.judge(self.plan, &entry)?;
        let (score, record) = (entry.score(), self.record.as_ref());
        let last_passing = self.passed.get(&entry.name).copied();
        if judgement.passes() {
            self.passed.insert(entry.name.clone(), score);
        }
        let is_new_record = judgement.passes()
            && entry.is_ranked()
            && record.is_none_or(|record| score < record.score());
        Ok(JudgedSave { entry, judgement, last_passing, record, is_new_record })
    }
}
