//! The lines of a board hole's script: clicks, then perhaps a status.

use super::clicks::ClickReader;
use super::squares::Square;
use super::text::{self, QUOTED, is_digits};
use super::{Numbering, Remark, Script, read_lines};
use crate::BoardRules;
use crate::clip::clipped;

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
    let reader =
        ClickReader { rows: rules.rows(), columns: rules.columns(), gravity: false, numbering };
    let text = with_statuses_as_words(&text::decode(bytes));
    read_lines(
        text.as_bytes(),
        |word| reader.is_clicks(word),
        |words, _| game(&reader, rules, words),
    )
}

/// Cells as the squares of a script, such as `f5 d6`.
pub fn squares_text(rules: &BoardRules, clicks: &[usize]) -> String {
    let square = |&cell: &usize| Square::of_cell(cell, rules.columns()).to_string();
    clicks.iter().map(square).collect::<Vec<_>>().join(" ")
}

/// Makes `c3=1` and `c3 = 1` into `c3 =1`. An `=` before a quote is a spreadsheet's.
fn with_statuses_as_words(text: &str) -> String {
    let mut pieces = text.split('=');
    let mut spaced = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        spaced += " =";
        spaced += piece.trim_start_matches([' ', '\t']);
    }
    spaced
}

fn game(reader: &ClickReader, rules: &BoardRules, words: &[&str]) -> Result<BoardGame, String> {
    let mut words = words.to_vec();
    let stated = words.pop_if(|word| word.starts_with('='));
    if let Some(word) = words.iter().find(|word| !reader.is_clicks(word)) {
        let quoted = clipped(word, QUOTED);
        return Err(if word.starts_with('=') {
            format!("the status `{quoted}` must come last on its line")
        } else {
            format!(
                "`{quoted}` is neither a square, a cell's number nor a status such as =1; a comment starts with #"
            )
        });
    }
    let clicks = reader.clicks(&words)?;
    if clicks.len() > BoardRules::MAX_CLICKS {
        let (count, most) = (clicks.len(), BoardRules::MAX_CLICKS);
        return Err(format!("there are {count} clicks, and a game has at most {most}"));
    }
    Ok(BoardGame { clicks, status: stated.map(|word| status(rules, word)).transpose()? })
}

fn status(rules: &BoardRules, word: &str) -> Result<usize, String> {
    match word[1..].parse() {
        Ok(status) if is_digits(&word[1..]) && status < rules.statuses() => Ok(status),
        _ => Err(format!(
            "there is no status `{}`: they run from =0 to ={}",
            clipped(word, QUOTED),
            rules.statuses() - 1
        )),
    }
}
