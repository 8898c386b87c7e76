//! The course's site: a leaderboard for each hole, with its entries' source, notes and charts.

mod charts;
mod description;
mod markup;

use std::collections::BTreeSet;

use askama::Template;

use self::charts::{Chart, Point, Series};
use self::markup::{Code, Notes};
use crate::course::git::history::{History, Step};
use crate::course::language::Language;
use crate::course::source::RankBy;
use crate::course::theme::Rgb;
use crate::course::{Entry, Hole};
use crate::engines::rust::source::beautify::beautify;
use crate::engines::verdict::Proof;
use crate::judge::results::{EntryReport, HoleReport, Report, SuiteSummary};
use crate::support::text::{counted, grouped};

/// How many colours the style sheet has for entries.
const COLOURS: usize = 6;

/// The path of an entry's page within the site.
pub fn page_path(hole: &str, entry: &str) -> String {
    format!("{hole}/{entry}.html")
}

pub fn index(report: &Report, history: Option<&History>) -> String {
    let index = Index {
        style: include_str!("../../assets/site/style.css"),
        sections: report.holes.iter().map(|part| Section::new(part, history)).collect(),
        rust: report.rust.as_deref(),
    };
    format!("{index}\n")
}

#[derive(Template)]
#[template(path = "site/index.html", config = "harness/assets/askama.toml")]
struct Index<'a> {
    style: &'static str,
    sections: Vec<Section<'a>>,
    rust: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "site/hole.html", config = "harness/assets/askama.toml")]
struct Section<'a> {
    hole: &'a Hole,
    suite: Option<&'a SuiteSummary>,
    rows: Vec<SiteRow<'a>>,
    history: Option<&'a History>,
}

struct SiteRow<'a> {
    report: &'a EntryReport,
    entry: &'a Entry,
    rank_by: RankBy,
    /// Its place among its language's, from 0, if it is ranked and passes.
    rank: Option<usize>,
    /// Which of the colours it has, if it has a rank.
    colour: usize,
}

/// One cell in the picture of a hole.
struct PictureCell {
    x: usize,
    y: usize,
    fill: Rgb,
    mark: Option<char>,
}

impl<'a> Section<'a> {
    fn new(part: &'a HoleReport, history: Option<&'a History>) -> Self {
        let mut rows = Vec::<SiteRow>::new();
        for report in &part.entries {
            let above = || rows.iter().filter(|row| row.rank.is_some());
            let rank = above().filter(|row| row.entry.language == report.entry.language).count();
            rows.push(SiteRow {
                report,
                entry: &report.entry,
                rank_by: part.hole.rank_by,
                rank: report.contends().then_some(rank),
                colour: above().count() % COLOURS,
            });
        }
        Self { hole: &part.hole, suite: part.suite.as_ref(), rows, history }
    }

    fn ranked(&self) -> impl Iterator<Item = &SiteRow<'a>> {
        self.rows.iter().filter(|row| row.rank.is_some())
    }

    /// The rows of each language.
    fn leaderboards(&self) -> impl Iterator<Item = &[SiteRow<'a>]> {
        self.rows.chunk_by(|one, other| one.entry.language == other.entry.language)
    }

    fn records(&self) -> Vec<&SiteRow<'a>> {
        self.rows.iter().filter(|row| row.rank == Some(0)).collect()
    }

    fn page_path(&self, row: &SiteRow) -> String {
        page_path(&self.hole.name, &row.entry.name)
    }

    fn suite_in_words(&self) -> String {
        let Some(suite) = self.suite else { return String::new() };
        let played = counted(suite.total(), self.hole.spec.kind.facts().case_noun);
        match suite.generated.items.first() {
            Some(first) => format!("Judged on {played}, covering {}.", first.text),
            None => format!("Judged on {played}."),
        }
    }

    fn description(&self) -> Option<String> {
        self.hole.theme.description.as_deref().map(description::html)
    }

    fn picture(&self) -> Vec<PictureCell> {
        let (columns, theme) = (self.hole.shape().columns, &self.hole.theme);
        let cell = |(index, digit): (usize, u8)| {
            let player = usize::from(digit).checked_sub(1);
            PictureCell {
                x: 10 * (index % columns) + 2,
                y: 10 * (index / columns) + 2,
                fill: player.map_or(theme.empty_colour(), |player| theme.colours[player]),
                mark: player.and_then(|player| theme.marks.get(player).copied()),
            }
        };
        self.hole.spec.kind.sample_board().into_iter().enumerate().map(cell).collect()
    }

    fn charts(&self) -> Vec<Chart> {
        [self.speed_chart(), self.history_chart()].into_iter().flatten().collect()
    }

    fn speed_chart(&self) -> Option<Chart> {
        let mut series = Vec::new();
        for row in self.ranked() {
            let Some(fuel) = row.fuel_per_click() else { continue };
            let chars = row.entry.score().chars;
            let title = format!("{}: {chars} characters, {} fuel", row.entry.name, grouped(fuel));
            series.push(row.series(vec![Point { x: chars as f64, y: fuel as f64, title }]));
        }
        let click = self.hole.spec.kind.facts().click_noun;
        (!series.is_empty()).then(|| charts::size_against_speed(&series, click))
    }

    fn history_chart(&self) -> Option<Chart> {
        let history = self.history?;
        let histories: Vec<_> =
            self.ranked().map(|row| (row, history.steps(&self.hole.name, row.entry))).collect();
        let steps = || histories.iter().flat_map(|(_, steps)| steps);
        let ages: BTreeSet<_> = steps().map(|step| step.age).collect();
        let point = |step: &Step| Point {
            x: ages.range(step.age + 1..).count() as f64,
            y: step.score.chars as f64,
            title: format!(
                "{} characters, {}, {}: {}",
                step.score.chars, step.date, step.author, step.subject
            ),
        };
        let series: Vec<_> = histories
            .iter()
            .map(|(row, steps)| row.series(steps.iter().map(point).collect()))
            .collect();
        let (first, last) =
            (steps().max_by_key(|step| step.age)?, steps().min_by_key(|step| step.age)?);
        Some(charts::history(&series, &first.date, &last.date))
    }
}

impl SiteRow<'_> {
    fn colour(&self) -> String {
        match self.rank {
            Some(_) => format!("var(--series-{})", self.colour),
            None => "var(--rule)".into(),
        }
    }

    /// The size that ranks it.
    fn size(&self) -> usize {
        self.rank_by.size(self.entry.score())
    }

    /// Only for wasm: the steps of JavaScript are counted too coarsely to compare.
    fn fuel_per_click(&self) -> Option<u64> {
        self.report.page.as_ref()?.wasm_bytes?;
        Some(self.report.judgement.as_ref()?.played.fuel_per_click())
    }

    fn series(&self, points: Vec<Point>) -> Series<'_> {
        Series { name: &self.entry.name, colour: self.colour(), points }
    }

    fn remark(&self) -> String {
        let size = counted(self.size(), self.rank_by.unit());
        match self.report.finding() {
            Some(finding) => format!("fails: {}", finding.verdict),
            None if self.report.is_record => format!("{size}, the record"),
            None if self.entry.is_ranked() => size,
            None => "the ungolfed starter, not ranked".into(),
        }
    }

    fn code(&self) -> Code {
        Code::highlighted(self.entry.language, self.entry.source.as_deref().unwrap_or_default())
    }

    fn beautified(&self) -> Option<Code> {
        if self.rank.is_none() || self.entry.language != Language::Rust {
            return None;
        }
        Some(Code::highlighted(Language::Rust, &beautify(self.entry.source.as_deref().ok()?).ok()?))
    }

    fn notes(&self) -> Notes {
        Notes::parse(self.entry.language, self.entry.notes.as_deref().unwrap_or_default())
    }
}
