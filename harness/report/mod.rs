//! Results as data, and their renderings: text, JSON, Markdown and JUnit.

pub mod board;
pub mod finding;
pub mod json;
mod junit;
mod markdown;
pub mod table;
mod text;

use clap::ValueEnum;

use self::table::{Align, Cell, Table};
use crate::course::{Entry, Hole};
use crate::judging::exam::Coverage;
use crate::judging::{Depth, Exam, Plan};
use crate::text::{BAD, FAINT, GOOD, STRONG, counted, grouped};
use crate::verdict::{Finding, Judgement};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Markdown,
}

/// What `check` or `count` found.
#[derive(Default)]
pub struct Report {
    /// The compiler's version, if one was used.
    pub rust: Option<String>,
    pub holes: Vec<HoleReport>,
}

pub struct HoleReport {
    pub hole: Hole,
    /// What was played, unless the entries were only counted.
    pub suite: Option<SuiteSummary>,
    pub entries: Vec<EntryReport>,
}

pub struct SuiteSummary {
    /// Each script, and how many games it gave.
    pub scripts: Vec<(String, usize)>,
    pub generated: Coverage,
    pub plan: Plan,
}

impl From<&Exam> for SuiteSummary {
    fn from(exam: &Exam) -> Self {
        Self { scripts: exam.scripts.files.clone(), generated: exam.coverage(), plan: exam.plan }
    }
}

pub struct EntryReport {
    pub entry: Entry,
    /// Absent where the entry was only counted.
    pub judgement: Option<Judgement>,
    pub is_record: bool,
}

impl Report {
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Text => text::render(self),
            Format::Json => json::render(self),
            Format::Markdown => markdown::render(self),
        }
    }

    pub fn junit(&self) -> String {
        junit::render(self)
    }

    pub fn entries(&self) -> impl Iterator<Item = &EntryReport> {
        self.holes.iter().flat_map(|hole| &hole.entries)
    }

    pub fn passes(&self) -> bool {
        self.entries().all(|entry| entry.finding().is_none())
    }

    /// How many entries passed, unless they were only counted.
    fn summary(&self) -> Option<String> {
        let total = self.entries().count();
        let failed = self.entries().filter(|entry| entry.finding().is_some()).count();
        self.holes.iter().any(|hole| hole.suite.is_some()).then(|| match failed {
            0 => format!("{}: {total} pass", counted(total, "entry")),
            _ => format!("{}: {} pass, {failed} fail", counted(total, "entry"), total - failed),
        })
    }
}

impl HoleReport {
    /// Puts the entries in order of merit: passing ones by score, then `readable`, then the rest.
    pub fn new(hole: Hole, suite: Option<SuiteSummary>, mut entries: Vec<EntryReport>) -> Self {
        entries.sort_by_key(|row| {
            (row.finding().is_some(), !row.entry.is_ranked(), row.entry.score())
        });
        Self { hole, suite, entries }
    }

    /// Marks the best entry. Of several that tie, it is the one with the least `age_key`.
    pub fn award_record<K: Ord>(&mut self, age_key: impl Fn(&Entry) -> K) {
        let contends = |row: &EntryReport| row.entry.is_ranked() && row.finding().is_none();
        let Some(best) = self.entries.first().map(|row| row.entry.score()) else { return };
        let tied = self
            .entries
            .iter()
            .take_while(|row| contends(row) && row.entry.score() == best)
            .count();
        self.entries[..tied].sort_by_cached_key(|row| age_key(&row.entry));
        self.entries[0].is_record = tied > 0;
    }

    fn table(&self) -> Table {
        let is_judged = self.entries.iter().any(|row| row.judgement.is_some());
        let verdict_column = is_judged.then_some(("verdict", Align::Left));
        let sizes = [("chars", Align::Right), ("bytes", Align::Right), ("", Align::Left)];
        let mut table =
            Table::new([("entry", Align::Left)].into_iter().chain(verdict_column).chain(sizes));
        for row in &self.entries {
            let verdict = is_judged.then(|| match &row.judgement {
                Some(judgement) => verdict_cell(judgement),
                None => Cell::from(""),
            });
            let remark = match (row.is_record, row.entry.is_ranked()) {
                (true, _) => Cell::styled("record", STRONG),
                (_, false) => Cell::styled("not ranked", FAINT),
                _ => Cell::from(""),
            };
            let size = |size: usize| {
                Cell::from(if row.entry.source.is_ok() { size.to_string() } else { "-".into() })
            };
            let score = row.entry.score();
            table.push([Cell::from(&row.entry.name)].into_iter().chain(verdict).chain([
                size(score.chars),
                size(score.bytes),
                remark,
            ]));
        }
        table
    }

    pub fn findings(&self) -> impl Iterator<Item = (&Entry, &Finding)> {
        self.entries.iter().filter_map(|row| Some((&row.entry, row.finding()?)))
    }

    /// What was played and what that covers, in a sentence or two.
    fn suite_text(&self) -> Option<String> {
        let SuiteSummary { scripts, generated, plan } = self.suite.as_ref()?;
        let noun = if self.hole.terms.kind == crate::course::Kind::Game { "game" } else { "board" };
        let scripted = scripts.iter().map(|(_, count)| count).sum();
        let mut text = format!("Read {}", counted(scripted, &format!("scripted {noun}")));
        if !scripts.is_empty() {
            let file = |(path, count): &(String, usize)| {
                format!("{count} in {}", path.rsplit('/').next().unwrap_or(path))
            };
            text += &format!(" ({})", scripts.iter().map(file).collect::<Vec<_>>().join(", "));
        }
        if plan.random > 0 {
            text += &format!(", and added {} from seed {}", grouped(plan.random), plan.seed);
        }
        if generated.count > 0 {
            let tallies: Vec<_> =
                generated.tallies.iter().map(|tally| tally.text.as_str()).collect();
            text += &format!(
                ". Generated {}, which cover {}",
                grouped(generated.count),
                tallies.join("; ")
            );
        }
        if plan.depth == Depth::Essential {
            text += ". This is the part of the suite that is played in a browser";
        }
        if plan.shard.count > 1 {
            text += &format!(
                ". This is shard {} of {}, which plays its share of all these",
                plan.shard.first + 1,
                plan.shard.count
            );
        }
        Some(text + ".")
    }
}

impl EntryReport {
    pub fn new(entry: Entry, judgement: Option<Judgement>) -> Self {
        Self { entry, judgement, is_record: false }
    }

    /// Replaces the judgement with a later one.
    pub fn overrule(&mut self, judgement: Judgement) {
        self.is_record &= judgement.passes();
        self.judgement = Some(judgement);
    }

    pub fn finding(&self) -> Option<&Finding> {
        self.judgement.as_ref()?.finding.as_ref()
    }
}

pub fn verdict_cell(judgement: &Judgement) -> Cell {
    Cell::styled(judgement.verdict().to_string(), if judgement.passes() { GOOD } else { BAD })
}
