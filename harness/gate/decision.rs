//! Deciding, from the verdicts on both sides, whether each entry's change may land.

use super::{Change, Judged, Policy, Row};
use crate::course::source::Score;

/// The rows of one hole, the best first, from each entry's sides.
pub fn rows(sides: Vec<(Option<Judged>, Option<Judged>)>, policy: Policy) -> Vec<Row> {
    let record = sides.iter().filter_map(|(before, _)| before.as_ref()?.ranked_score()).min();
    let mut rows = Vec::new();
    for (before, after) in sides {
        let change = change(before.as_ref(), after.as_ref());
        let mut row = Row { before, after, change, objection: None, is_new_record: false };
        row.objection = objection(&row, record, policy);
        rows.push(row);
    }
    let ranked_score = |row: &Row| row.after.as_ref().and_then(Judged::ranked_score);
    rows.sort_by_key(|row| (ranked_score(row).is_none(), row.latest().entry.score()));
    if let Some(best) = rows.first_mut() {
        best.is_new_record =
            ranked_score(best).is_some_and(|score| record.is_none_or(|record| score < record));
    }
    rows
}

fn change(before: Option<&Judged>, after: Option<&Judged>) -> Change {
    let Some(after) = after else { return Change::Deleted };
    let Some(before) = before else { return Change::New };
    // A file that is refused unread may have changed, but it cannot have passed.
    if before.entry.source == after.entry.source {
        if before.entry.name == after.entry.name { Change::Unchanged } else { Change::Renamed }
    } else if !before.judgement.passes() && after.judgement.passes() {
        Change::Fixed
    } else {
        Change::Changed
    }
}

/// Why a row may not land, if there is a reason. `record` is the base's.
fn objection(row: &Row, record: Option<Score>, policy: Policy) -> Option<String> {
    let passed = row.before.as_ref().is_some_and(|before| before.judgement.passes());
    let Some(after) = &row.after else {
        let is_refused = passed && !policy.maintainer;
        return is_refused.then(|| "a passing entry is deleted, which needs --maintainer".into());
    };
    if let Some(finding) = &after.judgement.finding {
        let failed_already = !passed && matches!(row.change, Change::Unchanged | Change::Renamed);
        return (!failed_already).then(|| format!("it fails: {}", finding.message));
    }
    let (bar, rival) = match (row.change, &row.before) {
        (Change::New, _) if policy.require_record => (record?, "the record"),
        (Change::Changed, Some(before)) => (before.entry.score(), "the base's version"),
        _ => return None,
    };
    // `readable` is not ranked, and so is free to grow.
    let score = after.ranked_score()?;
    (score >= bar).then(|| format!("at {score} it is not shorter than {rival}, at {bar}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::Entry;
    use crate::engines::verdict::{Finding, Judgement, Verdict};

    const MAINTAINER: Policy = Policy { require_record: false, maintainer: true };
    const REQUIRE_RECORD: Policy = Policy { require_record: true, maintainer: false };

    fn right(name: &str, source: &str) -> Option<Judged> {
        Some(Judged { entry: Entry::fake(name, source), judgement: Judgement::default() })
    }

    fn wrong(name: &str, source: &str) -> Option<Judged> {
        let judgement = Finding::new(Verdict::Wrong, "misses a win").into();
        Some(Judged { entry: Entry::fake(name, source), judgement })
    }

    /// The change to one entry, and whether it may land.
    fn decide(before: Option<Judged>, after: Option<Judged>, policy: Policy) -> (Change, bool) {
        let row = rows(vec![(before, after)], policy).remove(0);
        (row.change, row.objection.is_none())
    }

    #[test]
    fn each_kind_of_change_has_its_rule() {
        for (before, after, expected) in [
            (right("a", "123"), right("a", "12"), (Change::Changed, true)),
            (right("a", "1é"), right("a", "12"), (Change::Changed, true)),
            (right("a", "12"), right("a", "21"), (Change::Changed, false)),
            (right("a", "12"), right("b", "123"), (Change::Changed, false)),
            (right("a", "123"), wrong("a", "1"), (Change::Changed, false)),
            (wrong("a", "123"), wrong("a", "1"), (Change::Changed, false)),
            (right("readable", "1"), right("readable", "123"), (Change::Changed, true)),
            (wrong("a", "1"), right("a", "123"), (Change::Fixed, true)),
            (wrong("a", "1"), wrong("a", "1"), (Change::Unchanged, true)),
            (right("a", "1"), right("b", "1"), (Change::Renamed, true)),
            (right("a", "1"), wrong("b", "1"), (Change::Renamed, false)),
            (None, right("a", "1"), (Change::New, true)),
            (None, wrong("a", "1"), (Change::New, false)),
            (wrong("a", "1"), None, (Change::Deleted, true)),
            (right("a", "1"), None, (Change::Deleted, false)),
        ] {
            assert_eq!(decide(before, after, Policy::default()), expected);
        }
    }

    #[test]
    fn a_maintainer_may_delete_an_entry_but_not_lengthen_it() {
        assert!(decide(right("a", "1"), None, MAINTAINER).1);
        assert!(!decide(right("a", "1"), right("a", "12"), MAINTAINER).1);
    }

    #[test]
    fn a_record_must_beat_the_best_entry_that_passes_on_the_base() {
        for (source, is_record) in [("12", true), ("abc", false)] {
            let sides = vec![
                (right("old", "123"), right("old", "123")),
                (wrong("bad", "1"), wrong("bad", "1")),
                (None, right("new", source)),
            ];
            let rows = rows(sides, REQUIRE_RECORD);
            let new = rows.iter().find(|row| row.change == Change::New).unwrap();
            assert_eq!([new.is_new_record, new.objection.is_none()], [is_record; 2]);
        }
    }
}
