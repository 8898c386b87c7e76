//! The scores that an entry has had, who reached each, and whether each still stands.

use std::iter;

use serde::Serialize;

use crate::course::Entry;
use crate::course::git::history::Version;
use crate::course::inherited::Inherited;
use crate::course::source::Score;
use crate::engines::verdict::Verdict;

#[derive(Clone, Default)]
pub struct Timeline {
    /// The oldest first.
    pub steps: Vec<Step>,
}

/// A commit that gave an entry a new score or a new name, or that broke or mended it.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    pub commit: String,
    /// As `2026-01-31`.
    pub date: String,
    pub author: String,
    pub co_authors: Vec<String>,
    pub subject: String,
    /// The entry's name from this commit on.
    pub name: String,
    #[serde(flatten)]
    pub score: Score,
    /// The characters fewer than at the last step that does not fail. Absent if there is no such
    /// step, or if this one fails.
    pub saved: Option<i64>,
    /// On today's suite, if it has been judged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// Whether the course was started with this source.
    #[serde(rename = "inherited")]
    pub is_inherited: bool,
    /// Whether only the name has changed.
    #[serde(skip)]
    pub is_rename: bool,
    /// How many commits that touch an entry are newer.
    #[serde(skip)]
    pub age: usize,
}

impl Timeline {
    /// `versions` are the newest first, and `verdicts` are theirs unless there are none.
    pub fn new(versions: &[Version], verdicts: &[Verdict], inherited: &Inherited) -> Self {
        let mut steps = Vec::<Step>::new();
        for (index, version) in versions.iter().enumerate().rev() {
            let commit = version.commit;
            let mut step = Step {
                commit: commit.id.clone(),
                date: commit.date.clone(),
                author: commit.author.clone(),
                co_authors: commit.co_authors.clone(),
                subject: commit.subject.clone(),
                name: version.name.into(),
                score: Score::of(version.source),
                saved: None,
                verdict: verdicts.get(index).copied(),
                is_inherited: inherited.has(version.source),
                is_rename: false,
                age: version.age,
            };
            if let Some(last) = steps.last() {
                step.is_rename = last.score == step.score && last.fails() == step.fails();
                if step.is_rename && last.name == step.name {
                    continue;
                }
            }
            if let Some(before) = steps.iter().rfind(|earlier| !earlier.fails() && !step.fails()) {
                step.saved = Some(before.score.chars as i64 - step.score.chars as i64);
            }
            steps.push(step);
        }
        Self { steps }
    }

    /// The step that brought `entry` to its score, unless that is not committed yet.
    pub fn reaching(&self, entry: &Entry) -> Option<&Step> {
        self.steps.iter().rfind(|step| !step.is_rename).filter(|step| step.score == entry.score())
    }
}

impl Step {
    pub fn fails(&self) -> bool {
        self.verdict.is_some_and(|verdict| verdict != Verdict::Pass)
    }

    /// Whom it is credited to.
    pub fn golfers(&self) -> Vec<&str> {
        if self.is_inherited {
            return Vec::new();
        }
        iter::once(&self.author).chain(&self.co_authors).map(String::as_str).collect()
    }

    /// The same in words.
    pub fn credit(&self) -> String {
        if self.is_inherited { "came with caddie".into() } else { self.golfers().join(", ") }
    }
}
