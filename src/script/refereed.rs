//! The games of a board hole: clicks, then perhaps a status.

use super::clicks::ClickReader;
use super::record::{Place, Record, Stated};
use super::squares::Square;
use super::text::{self, is_digits, quoted};
use super::{Numbering, Remark, Script, layout};
use crate::BoardRules;

/// A game of a board hole, as a script has it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BoardGame {
    /// The clicked cells, from 0.
    pub clicks: Vec<usize>,
    /// The status after the last click, if the line states one. Only a referee can check it.
    pub status: Option<usize>,
}

/// Reads a board hole's script, whose lines are like `f5 d6 c3 =1`.
pub fn read_board_games(
    bytes: &[u8],
    rules: &BoardRules,
    numbering: Numbering,
) -> Result<Script<BoardGame>, Remark> {
    let (rows, columns) = (rules.rows(), rules.columns());
    let reader = ClickReader { rows, columns, gravity: false, players: None, numbering };
    let mut first_unchecked = None;
    let mut script = layout::read(bytes, &reader, |record| {
        let unchecked = record.results.iter().find(|stated| !is_status(stated));
        first_unchecked = first_unchecked.or(unchecked.map(|stated| stated.line));
        game(rules, &record)
    })?;
    script.notices.extend(first_unchecked.map(|line| {
        Remark::new(
            line,
            "passed over the results, since a board hole has only statuses such as =1",
        )
    }));
    Ok(script)
}

/// Cells as the squares of a script, such as `f5 d6`.
pub fn squares_text(rules: &BoardRules, clicks: &[usize]) -> String {
    let square = |&cell: &usize| Square::of_cell(cell, rules.columns()).to_string();
    clicks.iter().map(square).collect::<Vec<_>>().join(" ")
}

fn game(rules: &BoardRules, Record { line, moves, results }: &Record) -> Result<BoardGame, Remark> {
    if moves.len() > BoardRules::MAX_CLICKS {
        let (count, most) = (moves.len(), BoardRules::MAX_CLICKS);
        let message = format!("there are {count} clicks, and a game has at most {most}");
        return Err(Remark::new(*line, message));
    }
    let stated = results.iter().rfind(|stated| is_status(stated));
    Ok(BoardGame {
        clicks: moves.iter().map(|played| played.click).collect(),
        status: stated.map(|stated| status(rules, stated)).transpose()?,
    })
}

fn is_status(stated: &Stated) -> bool {
    stated.text.starts_with('=') || stated.place == Place::Status && is_digits(&stated.text)
}

fn status(rules: &BoardRules, Stated { line, text, .. }: &Stated) -> Result<usize, Remark> {
    let status = text::number(text.strip_prefix('=').unwrap_or(text).trim_start());
    status.filter(|&status| status < rules.statuses()).ok_or_else(|| {
        let (said, last) = (quoted(text), rules.statuses() - 1);
        Remark::new(*line, format!("there is no status {said}: they run from =0 to ={last}"))
    })
}
