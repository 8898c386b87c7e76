//! Putting a hole's entries in order of merit, and awarding its record.

use std::cmp::Reverse;

use super::results::EntryReport;
use crate::course::Entry;

/// Passing entries by score, then `readable`, then those that fail.
pub fn sort_by_score(entries: &mut [EntryReport]) {
    entries.sort_by_key(|row| (!row.passes(), !row.entry.is_ranked(), row.entry.score()));
}

/// Marks the best of entries that are sorted by score. Of several that tie, it is the oldest.
///
/// `age` tells how long an entry has had its score, if that is known. It is asked only about a tie.
pub fn award_record(entries: &mut [EntryReport], age: impl Fn(&Entry) -> Option<usize>) {
    let Some(best) = entries.first().map(|row| row.entry.score()) else { return };
    let tied = entries.iter().take_while(|row| row.contends() && row.entry.score() == best).count();
    entries[..tied].sort_by_cached_key(|row| Reverse(age(&row.entry)));
    entries[0].is_record = tied > 0;
}
