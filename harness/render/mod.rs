//! Results as data, and their renderings: text, JSON, Markdown and JUnit.

pub mod board;
pub mod comparison;
pub mod finding;
pub mod history;
pub mod json;
mod junit;
mod markdown;
pub mod site;
pub mod table;
mod text;

use clap::ValueEnum;

use self::table::{Align, Cell, Table};
use crate::course::{Entry, Hole};
use crate::engines::verdict::{Finding, Judgement};
use crate::judge::plan::Coverage;
use crate::judge::{Depth, SuiteOptions, TestPlan};
use crate::page::Page;
use crate::support::text::{BAD, FAINT, GOOD, STRONG, counted, grouped};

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
    pub options: SuiteOptions,
}

impl From<&TestPlan> for SuiteSummary {
    fn from(plan: &TestPlan) -> Self {
        Self {
            scripts: plan.scripts.files.clone(),
            generated: plan.coverage(),
            options: plan.options,
        }
    }
}

pub struct EntryReport {
    pub entry: Entry,
    /// Absent where the entry was only counted.
    pub judgement: Option<Judgement>,
    pub is_record: bool,
    /// Its page, once that has been built.
    pub page: Option<Page>,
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
        (self.rust.is_some() || self.holes.iter().any(|part| part.suite.is_some())).then(|| {
            match failed {
                0 => format!("{}: {total} pass", counted(total, "entry")),
                _ => format!("{}: {} pass, {failed} fail", counted(total, "entry"), total - failed),
            }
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
        let has_pages = self.entries.iter().any(|row| row.page.is_some());
        let shown = if has_pages { 4 } else { 2 };
        let sizes = ["chars", "bytes", "wasm", "page"]
            .map(|name| (name, Align::Right))
            .into_iter()
            .take(shown)
            .chain([("", Align::Left)]);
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
            let (score, page) =
                (row.entry.source.as_ref().ok().map(|_| row.entry.score()), row.page.as_ref());
            let sizes = [
                score.map(|s| s.chars),
                score.map(|s| s.bytes),
                page.map(|p| p.wasm_bytes),
                page.map(|p| p.html.len()),
            ];
            let sizes = sizes.into_iter().take(shown).map(size_cell);
            table.push(
                [Cell::from(&row.entry.name)]
                    .into_iter()
                    .chain(verdict)
                    .chain(sizes)
                    .chain([remark]),
            );
        }
        table
    }

    pub fn findings(&self) -> impl Iterator<Item = (&Entry, &Finding)> {
        self.entries.iter().filter_map(|row| Some((&row.entry, row.finding()?)))
    }

    /// What was played and what that covers, in a sentence or two.
    fn suite_text(&self) -> Option<String> {
        let SuiteSummary { scripts, generated, options } = self.suite.as_ref()?;
        let noun = self.hole.spec.kind.noun();
        let scripted = scripts.iter().map(|(_, count)| count).sum();
        let mut text = format!("Read {}", counted(scripted, &format!("scripted {noun}")));
        if !scripts.is_empty() {
            let file = |(path, count): &(String, usize)| {
                format!("{count} in {}", path.rsplit('/').next().unwrap_or(path))
            };
            text += &format!(" ({})", scripts.iter().map(file).collect::<Vec<_>>().join(", "));
        }
        if options.random > 0 {
            text += &format!(", and added {} from seed {}", grouped(options.random), options.seed);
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
        if options.depth == Depth::Essential {
            text += ". This is the part of the suite that is played in a browser";
        }
        if options.shard.count > 1 {
            text += &format!(
                ". This is shard {} of {}, which plays its share of all these",
                options.shard.first + 1,
                options.shard.count
            );
        }
        Some(text + ".")
    }
}

impl EntryReport {
    pub fn new(entry: Entry, judgement: Option<Judgement>) -> Self {
        Self { entry, judgement, is_record: false, page: None }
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

fn verdict_cell(judgement: &Judgement) -> Cell {
    Cell::styled(judgement.verdict().to_string(), if judgement.passes() { GOOD } else { BAD })
}

fn size_cell(size: Option<usize>) -> Cell {
    Cell::from(size.map_or("-".into(), |size| size.to_string()))
}

/// How far a size has moved, in green if down.
fn difference_cell(before: usize, after: usize) -> Cell {
    match after as i64 - before as i64 {
        0 => Cell::styled("0", FAINT),
        difference => {
            Cell::styled(format!("{difference:+}"), if difference < 0 { GOOD } else { BAD })
        }
    }
}
