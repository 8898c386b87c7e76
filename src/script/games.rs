//! The lines of a game hole's script: clicks, then perhaps a result.

use super::clicks::{ClickReader, MOST_CLICKS_IN_RUNS};
use super::squares::{Square, squares};
use super::text::{QUOTED, is_digits};
use super::{Numbering, Remark, Script, read_lines};
use crate::clip::clipped;
use crate::{Outcome, Referee, Rules};

const WINNERS: [&str; Rules::MAX_PLAYERS] = ["first", "second", "third", "fourth"];

/// Reads a script of games, and checks each stated result against the referee.
pub fn read_games(
    bytes: &[u8],
    rules: Rules,
    numbering: Numbering,
) -> Result<Script<Vec<usize>>, Remark> {
    let (rows, columns, gravity) = (rules.rows(), rules.columns(), rules.gravity());
    let reader = Reader { rules, clicks: ClickReader { rows, columns, gravity, numbering } };
    let read = |starts_game: &dyn Fn(&str) -> bool| {
        read_lines(bytes, starts_game, |words, notices| reader.game(words, notices))
    };
    let is_letters = |word: &str| reader.clicks.is_letters(word);
    read(&|word| is_letters(word) || squares(word).is_some()).or_else(|error| {
        // A heading such as `c1,c2,c3,winner` starts as squares do, and games of numbers follow it.
        match read(&is_letters) {
            Ok(script) if script.items.first().is_some_and(|first| first.line > error.line) => {
                Ok(script)
            }
            _ => Err(error),
        }
    })
}

/// Clicks as a script has them, counted from 1.
pub fn clicks_text(rules: Rules, clicks: &[usize]) -> String {
    let numbers: Vec<_> = clicks.iter().map(|click| (click + 1).to_string()).collect();
    numbers.join(if rules.clicks() <= MOST_CLICKS_IN_RUNS { "" } else { " " })
}

/// A game as a line of a script, with the referee's result.
pub fn game_line(rules: Rules, clicks: &[usize]) -> String {
    let outcome = Referee::after(rules, clicks).outcome();
    format!("{} {}", clicks_text(rules, clicks), outcome_word(outcome))
}

/// A script's word for a result.
///
/// # Panics
///
/// If the winner is not below [`Rules::MAX_PLAYERS`].
pub fn outcome_word(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Open => "open",
        Outcome::Draw => "draw",
        Outcome::Won(player) => WINNERS[player],
    }
}

fn is_result(word: &str) -> bool {
    matches!(word, "open" | "draw") || WINNERS.contains(&word)
}

/// The size of an integer, if `word` is one.
fn magnitude(word: &str) -> Option<usize> {
    let digits = word.strip_prefix(['-', '+', '−']).unwrap_or(word);
    is_digits(digits).then(|| digits.parse().unwrap_or(usize::MAX))
}

struct Reader {
    rules: Rules,
    clicks: ClickReader,
}

impl Reader {
    fn game(&self, words: &[&str], notices: &mut Vec<String>) -> Result<Vec<usize>, String> {
        let mut words = words.to_vec();
        let stated = words.pop_if(|word| is_result(word));
        if let [first, second] = words[..]
            && let Some(score) = magnitude(second)
            && (self.is_run(first) || !is_digits(second))
        {
            if score > self.rules.cells() {
                notices.push(format!(
                    "ignored `{}` as a solver's score; if it is clicks, join it to the others",
                    clipped(second, QUOTED)
                ));
            }
            words.pop();
        }
        if let Some(word) = words.iter().find(|word| !self.clicks.is_clicks(word)) {
            return Err(self.why_no_click(word));
        }
        let clicks = self.clicks.clicks(&words)?;
        if self.rules.gravity()
            && let Some(squares) = self.clicks.squares(&words)
        {
            self.check_landings(&squares?)?;
        }

        let referee = Referee::after(self.rules, &clicks);
        let ignored = clicks.len() - referee.pieces();
        if ignored > Rules::MAX_IGNORED_CLICKS {
            let most = Rules::MAX_IGNORED_CLICKS;
            return Err(format!("{ignored} clicks are ignored, and a game has at most {most}"));
        }
        let actual = outcome_word(referee.outcome());
        match stated {
            Some(stated) if stated != actual => {
                Err(format!("the script says `{stated}`, but by the rules this game is `{actual}`"))
            }
            _ => Ok(clicks),
        }
    }

    /// Each piece must land on its square. A click that is ignored may name any row.
    fn check_landings(&self, squares: &[Square]) -> Result<(), String> {
        let mut referee = Referee::new(self.rules);
        for (number, &square) in (1..).zip(squares) {
            let Some(landed) = referee.click(square.column).placed() else { continue };
            let row = self.rules.rows() - self.rules.position(landed.cell).0;
            if row != square.row {
                let actual = Square { row, ..square };
                return Err(format!(
                    "click {number} is {square}, but that piece lands on {actual}; row 1 is the bottom row"
                ));
            }
        }
        Ok(())
    }

    fn why_no_click(&self, word: &str) -> String {
        let quoted = clipped(word, QUOTED);
        if is_result(word) {
            format!("the result `{quoted}` must come last on its line")
        } else if word.contains("e+") {
            format!("`{quoted}` is a number that a spreadsheet rounded; store the clicks as text")
        } else if magnitude(word).is_some() {
            format!("`{quoted}` is no {}, and a score can only follow one run", self.clicks.noun())
        } else {
            format!(
                "`{quoted}` is neither a {} nor a result ({}, draw, open); a comment starts with #",
                self.clicks.noun(),
                WINNERS[..self.rules.players()].join(", ")
            )
        }
    }

    fn is_run(&self, word: &str) -> bool {
        squares(word).map_or(self.clicks.is_run(word), |squares| squares.len() > 1)
    }
}
