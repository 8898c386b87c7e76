//! `course.toml` and `hole.toml`.

mod board;
pub mod course;
mod document;
mod lines;
pub mod round;

use std::ops::RangeInclusive;

use anyhow::Result;
use clap::ValueEnum;
use serde::Deserialize;
use toml::Spanned;

use self::document::Document;
use crate::course::Theme;
use crate::course::kinds::{GameHole, Kind, WinnerHole};
use crate::course::source::RankBy;
use crate::course::theme::Rgb;
use crate::support::escape;

/// All that decides whether an entry passes, but for the scripted games.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HoleSpec {
    pub kind: Kind,
    pub limits: Limits,
}

impl HoleSpec {
    /// The fuel that an average click may use.
    pub fn click_fuel(&self) -> u64 {
        self.limits.fuel_per_cell * self.kind.shape().cells() as u64
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// The fuel that an average click, or board, may use for each cell of the board.
    pub fuel_per_cell: u64,
    pub compile_seconds: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { fuel_per_cell: 5_000, compile_seconds: 30 }
    }
}

#[derive(Clone, Debug)]
pub struct HoleSettings {
    pub spec: HoleSpec,
    pub theme: Theme,
    pub rank_by: Option<RankBy>,
    /// The names of the entries that must call `is_match`.
    pub must_call_is_match: Vec<String>,
}

#[derive(Clone, Copy, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum KindName {
    /// k in a row, played click by click
    Game,
    /// Who has k in a row on a given board
    Winner,
    /// Any game that a referee describes
    Board,
}

/// Reads a `hole.toml`, which errors call `path`. `referee` is asked for only in a board hole.
pub fn hole(
    path: &str,
    bytes: &[u8],
    referee: impl FnOnce() -> Result<String>,
) -> Result<HoleSettings> {
    #[derive(Deserialize)]
    struct OfKind {
        kind: Option<KindName>,
    }
    let document = Document::new(path, bytes)?;
    match document.parse::<OfKind>()?.kind {
        Some(KindName::Board) => board::read(&document, referee),
        Some(KindName::Winner) => lines::read(&document, |rules| Kind::Winner(WinnerHole(rules))),
        // A missing `kind` is reported after any key that may be a misspelling of it.
        Some(KindName::Game) | None => lines::read(&document, |rules| Kind::Game(GameHole(rules))),
    }
}

fn limits(document: &Document, limits: Option<Spanned<Limits>>) -> Result<Limits> {
    let Some(limits) = limits else { return Ok(Limits::default()) };
    let Limits { fuel_per_cell, compile_seconds } = *limits.get_ref();
    for (key, value, most) in
        [("fuel_per_cell", fuel_per_cell, 1_000_000), ("compile_seconds", compile_seconds, 600)]
    {
        if !(1..=most).contains(&value) {
            let message = format!("`{key}` must be from 1 to {most}, not {value}");
            return Err(document.error(limits.span().start, &message));
        }
    }
    Ok(limits.into_inner())
}

fn colours(
    document: &Document,
    list: Option<Spanned<Vec<String>>>,
    count: RangeInclusive<usize>,
) -> Result<Option<Vec<Rgb>>> {
    document
        .distinct_list(list, count, "colours", "colours such as \"#f00\"", |text| Rgb::parse(&text))
}

fn marks(
    document: &Document,
    list: Option<Spanned<Vec<char>>>,
    count: RangeInclusive<usize>,
) -> Result<Option<Vec<char>>> {
    document.distinct_list(list, count, "marks", "visible characters", |mark| {
        let is_visible = !mark.is_whitespace() && !escape::is_unprintable(mark);
        is_visible.then_some(mark)
    })
}
