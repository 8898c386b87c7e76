//! The line that `watch` prints for a save.

use super::finding;
use crate::course::Hole;
use crate::course::source::Score;
use crate::support::escape::printable;
use crate::support::style::{BAD, FAINT, GOOD, STRONG};
use crate::tools::watch::JudgedSave;

pub fn save(hole: &Hole, save: &JudgedSave) -> String {
    let JudgedSave { entry, judgement, .. } = save;
    let (score, style) = (entry.score(), if judgement.passes() { GOOD } else { BAD });
    let size = |score| hole.rank_by.size(score) as i64;
    let difference = |other: Score| format!("{:+}", size(score) - size(other));

    let (name, verdict) = (printable(&entry.name), judgement.verdict());
    let mut text = format!("{name} {style}{verdict}{style:#} {STRONG}{score}{STRONG:#}");
    if let Some(last) = save.last_passing {
        text += &format!(", {} from the last passing save", difference(last));
    }
    if let Some(record) = save.record {
        let (name, score) = (&record.name, record.score());
        text += &format!(
            ", {} from the record {FAINT}({name}, {}){FAINT:#}",
            difference(score),
            size(score)
        );
    }
    if save.is_new_record {
        text += &format!(", {GOOD}a new record{GOOD:#}");
    }
    text.push('\n');
    if let Some(finding) = judgement.failure() {
        text += &finding::explanation(hole.shape(), entry, finding);
    }
    text
}
