//! The lines of a game hole's script: clicks, then perhaps a result.

use super::text::{QUOTED, is_digits};
use super::{Remark, Script, read_lines};
use crate::clip::clipped;
use crate::{Outcome, Referee, Rules};

/// Clicks may stand unseparated where there are at most this many different ones.
const MOST_CLICKS_IN_RUNS: usize = 9;

const WINNERS: [&str; Rules::MAX_PLAYERS] = ["first", "second", "third", "fourth"];

/// The number of the first column or cell in a script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numbering {
    /// As people count.
    #[default]
    FromOne,
    /// As programs count.
    FromZero,
}

/// Reads a script of games, and checks each stated result against the referee.
pub fn read_games(
    bytes: &[u8],
    rules: Rules,
    numbering: Numbering,
) -> Result<Script<Vec<usize>>, Remark> {
    let reader = Reader { rules, numbering };
    read_lines(bytes, |word| reader.is_letters(word), |words, notices| reader.game(words, notices))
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
    numbering: Numbering,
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
        let clicks = self.clicks(&words)?;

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

    fn clicks(&self, words: &[&str]) -> Result<Vec<usize>, String> {
        if let Some(word) = words.iter().find(|word| !is_digits(word) && !self.is_letters(word)) {
            return Err(self.why_no_click(word));
        }
        match words {
            [] => Err("there is a result, but no clicks".into()),
            [run] if self.is_run(run) => {
                (0..run.len()).map(|at| self.click(&run[at..=at])).collect()
            }
            _ if let Some(run) = words.iter().find(|word| self.is_run(word)) => Err(format!(
                "`{}` is a run of clicks among other clicks; separate them all, or none",
                clipped(run, QUOTED)
            )),
            _ if words.iter().any(|word| is_digits(word) != is_digits(words[0])) => {
                Err("the clicks mix letters and numbers; use one or the other".into())
            }
            _ => words.iter().map(|word| self.click(word)).collect(),
        }
    }

    /// Reads a word that is digits, or letters of columns.
    fn click(&self, word: &str) -> Result<usize, String> {
        let first = usize::from(self.numbering == Numbering::FromOne);
        let last = first + self.rules.clicks() - 1;
        let number = match word.as_bytes() {
            [letter @ b'a'..=b'z'] => return Ok(usize::from(letter - b'a')),
            _ => word.parse().unwrap_or(usize::MAX),
        };
        if (first..=last).contains(&number) {
            return Ok(number - first);
        }
        let hint = match number {
            0 => "; if the script counts from 0, pass --zero-based",
            _ if first == 0 && number == last + 1 => "; if it counts from 1, drop --zero-based",
            _ if word.len() > 1 => "; with more than nine, the clicks must be separated",
            _ => "",
        };
        let noun = self.noun();
        Err(format!(
            "there is no {noun} {}: they run from {first} to {last}{hint}",
            clipped(word, QUOTED)
        ))
    }

    fn why_no_click(&self, word: &str) -> String {
        let quoted = clipped(word, QUOTED);
        if is_result(word) {
            format!("the result `{quoted}` must come last on its line")
        } else if word.contains("e+") {
            format!("`{quoted}` is a number that a spreadsheet rounded; store the clicks as text")
        } else if magnitude(word).is_some() {
            format!("`{quoted}` is no {}, and a score can only follow one run", self.noun())
        } else {
            format!(
                "`{quoted}` is neither a {} nor a result ({}, draw, open); a comment starts with #",
                self.noun(),
                WINNERS[..self.rules.players()].join(", ")
            )
        }
    }

    fn noun(&self) -> &'static str {
        if self.rules.gravity() { "column" } else { "cell" }
    }

    fn is_run(&self, word: &str) -> bool {
        self.rules.clicks() <= MOST_CLICKS_IN_RUNS && word.len() > 1
    }

    /// Whether `word` is one column's letter, or a run of them.
    fn is_letters(&self, word: &str) -> bool {
        let letters = b'a'..b'a' + self.rules.columns() as u8;
        self.rules.gravity()
            && (word.len() == 1 || self.is_run(word))
            && word.bytes().all(|byte| letters.contains(&byte))
    }
}
