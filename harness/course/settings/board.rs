//! The `hole.toml` of a board hole.

use anyhow::Result;
use caddie::BoardRules;
use serde::Deserialize;
use toml::Spanned;

use super::document::Document;
use super::{HoleSettings, HoleSpec, KindName, Limits};
use crate::course::Theme;
use crate::course::kinds::{BoardHole, Kind};
use crate::course::source::RankBy;
use crate::course::theme::DEFAULT_COLOURS;
use crate::support::text;

const VALUES: usize = BoardRules::MAX_VALUE;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HoleFile {
    title: String,
    #[serde(rename = "kind")]
    _kind: KindName,
    rows: Spanned<usize>,
    columns: Spanned<usize>,
    statuses: Spanned<Vec<String>>,
    start: Option<Spanned<String>>,
    description: Option<String>,
    colours: Option<Spanned<Vec<String>>>,
    marks: Option<Spanned<Vec<char>>>,
    rank_by: Option<RankBy>,
    #[serde(default)]
    must_call_is_match: Vec<String>,
    limits: Option<Spanned<Limits>>,
}

pub fn read(document: &Document, referee: impl FnOnce() -> Result<String>) -> Result<HoleSettings> {
    let file: HoleFile = document.parse()?;
    let is_text = |status: &String| !status.trim().is_empty() && !status.contains(char::is_control);
    let statuses = document
        .distinct_list(
            Some(file.statuses),
            1..=BoardRules::MAX_STATUSES,
            "statuses",
            "lines of text",
            |status| Some(status).filter(is_text),
        )?
        .unwrap_or_default();
    let places = [("rows", file.rows.span()), ("columns", file.columns.span())];
    let mut rules = BoardRules::new(*file.rows.get_ref(), *file.columns.get_ref(), statuses.len())
        .map_err(|error| document.size_error(&error, &places))?;
    if let Some(start) = file.start {
        rules = with_start(rules, start.get_ref())
            .map_err(|cause| document.error(start.span().start, &cause))?;
    }

    let colours = super::colours(document, file.colours, 1..=VALUES)?;
    let marks = super::marks(document, file.marks, 1..=VALUES)?;
    let digits: Vec<_> = ('1'..='9').collect();
    let marks = match (marks, &colours) {
        (None, Some(_)) => Vec::new(),
        (marks, _) => filled_up(marks.unwrap_or_default(), &digits),
    };
    let limits = super::limits(document, file.limits)?;
    let hole = BoardHole { rules, statuses, referee: referee()?.into() };
    Ok(HoleSettings {
        spec: HoleSpec { kind: Kind::Board(hole), limits },
        theme: Theme {
            title: file.title,
            description: file.description,
            chosen_colours: colours.as_ref().map_or(0, Vec::len),
            colours: filled_up(colours.unwrap_or_default(), &DEFAULT_COLOURS),
            marks,
            disc_marks: digits,
        },
        rank_by: file.rank_by,
        must_call_is_match: file.must_call_is_match,
    })
}

fn with_start(rules: BoardRules, text: &str) -> Result<BoardRules, String> {
    let mut start = Vec::new();
    for character in text.chars().filter(|character| !character.is_whitespace()) {
        let digit = character.to_digit(10);
        let digit =
            digit.ok_or_else(|| format!("`start` must be digits, and `{character}` is none"))?;
        start.push(digit as u8);
    }
    let (digits, cells) =
        (text::counted(start.len(), "digit"), text::counted(rules.cells(), "cell"));
    rules.with_start(&start).map_err(|_| format!("`start` has {digits}, and the board has {cells}"))
}

/// `given`, and then for each value that it leaves out a default that no other value has.
fn filled_up<T: Copy + PartialEq>(mut given: Vec<T>, defaults: &[T]) -> Vec<T> {
    for default in defaults.iter().cycle().skip(given.len()).take(VALUES) {
        if given.len() < VALUES && !given.contains(default) {
            given.push(*default);
        }
    }
    given
}
