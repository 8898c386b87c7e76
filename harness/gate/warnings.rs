//! What a reviewer should know of a change that the rules allow.

use anyhow::Result;

use super::baseline::HoleBaseline;
use super::likeness::{self, Likeness};
use super::{Change, Revisions, Row};
use crate::course::Entry;
use crate::course::git::history::{History, Walk};
use crate::course::source::Score;
use crate::judge::{Depth, EntryJudge};

/// How many earlier versions of a fixed entry are judged, the shortest first.
const MOST_EARLIER_VERSIONS: usize = 30;

pub fn add(
    revisions: &Revisions,
    baseline: &HoleBaseline,
    rows: &mut [Row],
    judge: &EntryJudge,
) -> Result<()> {
    for row in rows.iter_mut().filter(|row| row.has_new_source()) {
        let (before, after) = (row.before.as_ref().map(|before| &before.entry), row.latest());
        let Ok(source) = &after.entry.source else { continue };
        let mut warnings = Vec::new();
        warnings.extend(copy(baseline, before, &after.entry));
        if let Some(before) = before {
            warnings.extend(more_bytes(before.score(), after.entry.score()));
            warnings.extend(overtaken(&revisions.revision, baseline, before));
            if row.change == Change::Fixed {
                warnings.extend(earlier_version(revisions, baseline, before, &after.entry, judge)?);
            }
        }
        let is_regex =
            |entry: &Entry| entry.name == "regex" || baseline.plan.requires_is_match(entry);
        if after.judgement.passes()
            && (is_regex(&after.entry) || before.is_some_and(is_regex))
            && judge.ignores_is_match(&baseline.plan, source)?
        {
            warnings.push("Its answers do not depend on what `is_match` returns.".into());
        }
        row.warnings = warnings;
    }
    Ok(())
}

/// Names the entry, on either side of the change or on the main branch, that this one is most like.
fn copy(baseline: &HoleBaseline, before: Option<&Entry>, entry: &Entry) -> Option<String> {
    let source = entry.source.as_deref().ok()?;
    let all = baseline.after.iter().chain(&baseline.before).chain(baseline.on_tip.iter().flatten());
    let is_other = |other: &&Entry| {
        other.language == entry.language
            && other.name != entry.name
            && before.is_none_or(|before| before.name != other.name)
    };
    let rate = |other: &Entry| {
        Some((
            likeness::of(entry.language, source, other.source.as_deref().ok()?),
            other.name.clone(),
        ))
    };
    match all.filter(is_other).filter_map(rate).max()? {
        (Likeness::Same, name) => Some(format!("Names aside, it is the same as `{name}`.")),
        (Likeness::Close, name) => Some(format!("Names aside, it is close to `{name}`.")),
        (Likeness::Different, _) => None,
    }
}

fn more_bytes(before: Score, after: Score) -> Option<String> {
    (after.chars < before.chars && after.bytes > before.bytes)
        .then(|| format!("It has fewer characters in more bytes: {after}, from {before}."))
}

fn overtaken(branch: &str, baseline: &HoleBaseline, before: &Entry) -> Option<String> {
    let latest = baseline.on_tip.as_ref()?.iter().find(|entry| entry.name == before.name)?;
    (latest.source != before.source).then(|| {
        format!(
            "{branch} has since changed it too, to {}; merge that in, and beat it.",
            latest.score()
        )
    })
}

/// A fix may be of any length, so it could undo the golfing that came before the fault.
fn earlier_version(
    revisions: &Revisions,
    baseline: &HoleBaseline,
    before: &Entry,
    fix: &Entry,
    judge: &EntryJudge,
) -> Result<Option<String>> {
    if !fix.is_ranked() {
        return Ok(None);
    }
    let history = History::read(&revisions.repository, &revisions.commit, Walk::AllCommits)?;
    let mut versions = history.versions(&baseline.hole.name, &before.file_name());
    let rank_by = baseline.hole.rank_by;
    versions.retain(|version| rank_by.beats(Score::of(version.source), fix.score()));
    versions.sort_by_key(|version| rank_by.key(Score::of(version.source)));
    for version in versions.iter().take(MOST_EARLIER_VERSIONS) {
        if judge
            .judge(&baseline.plan, &before.rewritten(version.source.into()), Depth::Suite)?
            .passes()
        {
            let (commit, score) = (&version.commit.id[..7], Score::of(version.source));
            return Ok(Some(format!(
                "The fix is longer than the version of {commit}, which still passes at {score}."
            )));
        }
    }
    Ok(None)
}
