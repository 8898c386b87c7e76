//! Putting a hole's entries in order of merit, and awarding its record.

use super::results::EntryReport;
use crate::course::Entry;
use crate::course::source::RankBy;

/// Language by language: passing entries by score, then `readable`, then those that fail.
pub fn sort_by_score(entries: &mut [EntryReport], rank_by: RankBy) {
    entries.sort_by_key(|row| {
        (row.entry.language, !row.passes(), !row.entry.is_ranked(), rank_by.key(row.entry.score()))
    });
}

/// Sorts by score, and puts the earliest of any that tie first. `arrival` is asked only about a tie.
pub fn sort<A: Ord>(entries: &mut [EntryReport], rank_by: RankBy, arrival: impl Fn(&Entry) -> A) {
    sort_by_score(entries, rank_by);
    let standing = |row: &EntryReport| (row.entry.language, row.entry.score());
    let is_tie = |one: &EntryReport, other: &EntryReport| {
        one.contends() && other.contends() && standing(one) == standing(other)
    };
    for tied in entries.chunk_by_mut(is_tie).filter(|tied| tied.len() > 1) {
        tied.sort_by_cached_key(|row| arrival(&row.entry));
    }
}

/// Marks the best in each language of entries that are sorted, and no other.
pub fn award_records(entries: &mut [EntryReport]) {
    for of_language in entries.chunk_by_mut(|one, other| one.entry.language == other.entry.language)
    {
        for (index, row) in of_language.iter_mut().enumerate() {
            row.is_record = index == 0 && row.contends();
        }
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

        sort(&mut entries, RankBy::Chars, |entry| std::cmp::Reverse(entry.name.clone()));
        award_records(&mut entries);
        assert_eq!(
            entries.each_ref().map(|row| &row.entry.name),
            ["b", "a", "d", "c", "readable", "e"]
        );
        assert_eq!(entries.map(|row| row.is_record), [true, false, false, false, false, false]);
    }
}
