//! What `check`, `count` and `pages` find, as data.

use serde::Serialize;

use super::TestPlan;
use super::options::SuiteOptions;
use super::plan::Coverage;
use crate::course::source::Score;
use crate::course::targets::BrokenHole;
use crate::course::{Entry, Hole};
use crate::credit::timeline::Timeline;
use crate::engines::verdict::{Finding, Judgement, Proof};

#[derive(Default)]
pub struct Report {
    /// Whether the entries were judged, rather than only counted.
    pub is_judged: bool,
    /// The compiler's version, if one was used.
    pub rust: Option<String>,
    pub holes: Vec<HoleReport>,
    /// The holes that could not be judged, for a fault in their own files.
    pub broken_holes: Vec<BrokenHole>,
}

pub struct HoleReport {
    pub hole: Hole,
    /// What was played, unless the entries were only counted.
    pub suite: Option<SuiteSummary>,
    /// Whether these are the hole's entries and no others, so that their best is the record.
    pub is_whole: bool,
    pub entries: Vec<EntryReport>,
}

pub struct SuiteSummary {
    /// Each script, and how many games it gave.
    pub scripts: Vec<(String, usize)>,
    pub generated: Coverage,
    pub options: SuiteOptions,
    /// In a board hole, the statuses that no game comes to.
    pub missing_statuses: Vec<String>,
}

pub struct EntryReport {
    pub entry: Entry,
    /// Absent where the entry was only counted.
    pub judgement: Option<Judgement>,
    pub is_record: bool,
    /// Its page, once that has been built.
    pub page: Option<Page>,
    /// For anyone's page, each file that it loaded, from the page itself on.
    pub files: Vec<LoadedFile>,
    /// Empty unless its history has been read.
    pub timeline: Timeline,
}

#[derive(Clone, Serialize)]
pub struct LoadedFile {
    /// From the page's folder.
    pub path: String,
    #[serde(flatten)]
    pub score: Score,
}

pub struct Page {
    pub html: String,
    /// The size of its module, if it has one.
    pub wasm_bytes: Option<usize>,
    pub parts: PageParts,
}

/// How many of a page's bytes each part takes.
pub struct PageParts {
    /// The module or the JavaScript entry, as the page spells it.
    pub module: usize,
    pub script: usize,
    pub style: usize,
    pub html: usize,
}

impl Report {
    pub fn entries(&self) -> impl Iterator<Item = &EntryReport> {
        self.holes.iter().flat_map(|hole| &hole.entries)
    }

    pub fn failures(&self) -> usize {
        self.entries().filter(|row| row.finding().is_some()).count()
    }

    pub fn unjudged(&self) -> impl Iterator<Item = &Entry> {
        self.entries().filter(|row| row.unjudged().is_some()).map(|row| &row.entry)
    }

    /// Whether no entry fails.
    pub fn passes(&self) -> bool {
        self.failures() == 0
    }
}

impl HoleReport {
    /// The entries of each language, once they have been sorted.
    pub fn leaderboards(&self) -> impl Iterator<Item = &[EntryReport]> {
        self.entries.chunk_by(|one, other| one.entry.language == other.entry.language)
    }

    pub fn findings(&self) -> impl Iterator<Item = (&Entry, &Finding)> {
        self.entries.iter().filter_map(|row| Some((&row.entry, row.finding()?)))
    }

    pub fn has_played(&self) -> bool {
        self.entries.iter().flat_map(|row| &row.judgement).any(|judged| judged.played.games > 0)
    }
}

impl SuiteSummary {
    pub fn of(plan: &TestPlan) -> Self {
        Self {
            scripts: plan.scripts.files.clone(),
            generated: plan.coverage(),
            missing_statuses: plan.kind_judge.missing_statuses(&plan.scripts),
            options: plan.options,
        }
    }

    pub fn scripted(&self) -> usize {
        self.scripts.iter().map(|(_, count)| count).sum()
    }

    /// The cases of all shards.
    pub fn total(&self) -> usize {
        self.scripted() + self.generated.count + self.options.random
    }
}

impl EntryReport {
    pub fn new(entry: Entry, judgement: Option<Judgement>) -> Self {
        let (files, timeline) = (Vec::new(), Timeline::default());
        Self { entry, judgement, is_record: false, page: None, files, timeline }
    }

    /// Why it fails, if it does.
    pub fn finding(&self) -> Option<&Finding> {
        self.judgement.as_ref()?.failure()
    }

    /// Why the machine cannot run it, if it cannot.
    pub fn unjudged(&self) -> Option<&str> {
        let judgement = self.judgement.as_ref().filter(|judgement| judgement.is_unjudged())?;
        Some(&judgement.finding.as_ref()?.message)
    }

    pub fn proof(&self) -> Option<&Proof> {
        self.judgement.as_ref()?.proof.as_ref()
    }

    pub fn passes(&self) -> bool {
        self.judgement.as_ref().is_none_or(Judgement::passes)
    }

    /// The size of all its `files` together, if it has any.
    pub fn total_score(&self) -> Option<Score> {
        let add = |sum: Score, more: Score| Score {
            chars: sum.chars + more.chars,
            bytes: sum.bytes + more.bytes,
        };
        self.files.iter().map(|file| file.score).reduce(add)
    }

    /// Whether it has a place on the leaderboard.
    pub fn contends(&self) -> bool {
        self.entry.is_ranked() && self.passes()
    }
}
