//! Putting a hole's entries in order of merit, and awarding its record.

use super::results::EntryReport;
use crate::course::Entry;

/// Passing entries by score, then `readable`, then those that fail.
pub fn sort_by_score(entries: &mut [EntryReport]) {
    entries.sort_by_key(|row| (!row.passes(), !row.entry.is_ranked(), row.entry.score()));
}

/// Sorts by score, and puts the earliest of any that tie first. `arrival` is asked only about a tie.
pub fn sort<A: Ord>(entries: &mut [EntryReport], arrival: impl Fn(&Entry) -> A) {
    sort_by_score(entries);
    let is_tie = |one: &EntryReport, other: &EntryReport| {
        one.contends() && other.contends() && one.entry.score() == other.entry.score()
    };
    for tied in entries.chunk_by_mut(is_tie).filter(|tied| tied.len() > 1) {
        tied.sort_by_cached_key(|row| arrival(&row.entry));
    }
}

/// Marks the best of entries that are sorted, and no other.
pub fn award_record(entries: &mut [EntryReport]) {
    for (index, row) in entries.iter_mut().enumerate() {
        row.is_record = index == 0 && row.contends();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engines::verdict::{Finding, Judgement, Verdict};

    #[test]
    fn every_tie_goes_to_the_earlier_arrival_and_the_record_to_one_that_passes() {
        let sources =
            [("a", "12"), ("b", "12"), ("c", "123"), ("d", "123"), ("readable", "1"), ("e", "1")];
        let mut entries = sources.map(|(name, source)| {
            EntryReport::new(Entry::fake(name, source), Some(Judgement::default()))
        });
        entries[5].judgement = Some(Finding::new(Verdict::Wrong, "").into());
        entries[5].is_record = true;

        sort(&mut entries, |entry| std::cmp::Reverse(entry.name.clone()));
        award_record(&mut entries);
        assert_eq!(
            entries.each_ref().map(|row| &row.entry.name),
            ["b", "a", "d", "c", "readable", "e"]
        );
        assert_eq!(entries.map(|row| row.is_record), [true, false, false, false, false, false]);
    }
}
