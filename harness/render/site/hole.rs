//! One hole's part of the index.

use askama::Template;

use super::charts::{self, Chart};
use super::contract::Contract;
use super::row::Row;
use super::{Site, markdown, paths, summary};
use crate::course::Hole;
use crate::course::language::Language;
use crate::course::source::RankBy;
use crate::course::theme::Rgb;
use crate::judge::results::HoleReport;
use crate::support::text::{clipped, counted, grouped};

#[derive(Template)]
#[template(path = "site/hole.html", config = "harness/assets/askama.toml")]
pub struct Section<'a> {
    site: &'a Site<'a>,
    part: &'a HoleReport,
    pub hole: &'a Hole,
    leaderboards: Vec<Vec<Row<'a>>>,
}

/// One cell in the picture of a hole.
struct PictureCell {
    x: usize,
    y: usize,
    fill: Rgb,
    mark: Option<String>,
}

impl<'a> Section<'a> {
    pub fn new(site: &'a Site<'a>, part: &'a HoleReport) -> Self {
        Self { site, part, hole: &part.hole, leaderboards: Row::leaderboards(part) }
    }

    fn rows(&self) -> impl Iterator<Item = &Row<'a>> {
        self.leaderboards.iter().flatten()
    }

    pub fn records(&self) -> Vec<&Row<'a>> {
        self.rows().filter(|row| row.report.is_record).collect()
    }

    /// The languages in which no entry has a rank, as `Rust or JavaScript`.
    fn open_languages(&self) -> Option<String> {
        let is_open = |language: &&Language| {
            !self.rows().any(|row| row.rank.is_some() && row.entry.language == **language)
        };
        let open: Vec<_> =
            self.hole.languages.iter().filter(is_open).map(Language::to_string).collect();
        (self.part.is_whole && !open.is_empty()).then(|| open.join(" or "))
    }

    fn contract(&self) -> Contract<'_> {
        Contract { hole: self.hole, languages: &self.hole.languages }
    }

    /// The folder that `git clone` makes.
    fn clone_folder(&self) -> &str {
        self.site.home.and_then(|home| home.url.rsplit('/').next()).unwrap_or_default()
    }

    fn suite_in_words(&self) -> String {
        let Some(suite) = &self.part.suite else { return String::new() };
        let played = counted(suite.total(), self.hole.spec.kind.facts().case_noun);
        match suite.generated.items.first() {
            Some(first) => format!("Judged on {played}, covering {}.", first.text),
            None => format!("Judged on {played}."),
        }
    }

    fn picture(&self) -> Vec<PictureCell> {
        let (columns, theme) = (self.hole.shape().columns, &self.hole.theme);
        let cell = |(index, digit): (usize, u8)| {
            let player = usize::from(digit).checked_sub(1);
            PictureCell {
                x: 10 * (index % columns) + 2,
                y: 10 * (index / columns) + 2,
                fill: player.map_or(theme.empty_colour(), |player| theme.colours[player]),
                mark: player.and_then(|player| theme.marks.get(player).cloned()),
            }
        };
        summary::sample_board(&self.hole.spec.kind).into_iter().enumerate().map(cell).collect()
    }

    fn charts(&self) -> Vec<Chart> {
        let ranked: Vec<_> = self.rows().filter(|row| row.rank.is_some()).collect();
        let both =
            [charts::size_against_speed(self.hole, &ranked), charts::history(self.hole, &ranked)];
        both.into_iter().flatten().collect()
    }
}
