//! Anyone's program as an engine: questions go to its standard input, and answers come back as lines.

mod pipes;

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use caddie::{Answer, BoardEngine, Engine, Fault, Move, Position, WinnerEngine};

use self::pipes::{NoAnswer, Pipes};
use super::verdict::Blame;
use super::{AnyEngine, Notation, play_one};
use crate::support::text;

/// A program that has been started. Only one engine can talk to it at a time.
pub struct Program(Mutex<Conversation>);

struct Conversation {
    pipes: Pipes,
    lines_written: usize,
    /// After a fault, no one knows which answer belongs to which question.
    is_over: bool,
    /// In a board hole, how many cells the board has.
    cells: usize,
}

impl Program {
    /// Starts `command` through the shell.
    pub fn start(command: &str) -> Result<Self> {
        Ok(Self(Mutex::new(Conversation {
            pipes: Pipes::start(command)?,
            lines_written: 0,
            is_over: false,
            cells: 0,
        })))
    }

    pub fn engine(&self) -> Box<dyn AnyEngine + '_> {
        Box::new(ProgramEngine(self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    /// Ends the program, and gives the last lines of its standard error.
    pub fn finish(self) -> Vec<String> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner).pipes.finish()
    }
}

impl Conversation {
    /// Writes `preamble`, which has no answer, and `questions`. Then has `read` take the answer to
    /// each; it fails for a line that is not of the form `wanted`.
    fn ask(
        &mut self,
        preamble: Option<&str>,
        questions: &[String],
        wanted: &str,
        mut read: impl FnMut(&[&str]) -> Option<()>,
    ) -> Result<(), Fault> {
        if self.is_over {
            return Err(Fault::Lost("the program has stopped".into()));
        }
        let lines = preamble.into_iter().chain(questions.iter().map(String::as_str));
        self.pipes.write(lines.flat_map(|line| [line, "\n"]).collect());
        self.lines_written += usize::from(preamble.is_some());
        for question in questions {
            self.lines_written += 1;
            let answer = self.pipes.read_line();
            if let Ok(line) = &answer
                && read(&line.split_whitespace().collect::<Vec<_>>()).is_some()
            {
                continue;
            }
            self.is_over = true;
            let place =
                format!("line {} of its input, `{question}`", text::grouped(self.lines_written));
            return Err(match answer {
                Ok(line) => Fault::Garbled(format!(
                    "answers `{}` to {place}; the answer must be {wanted}",
                    text::clipped(&line, 80)
                )),
                Err(NoAnswer::Ended(how)) => {
                    Fault::Panic(format!("{how} before it answers {place}"))
                }
                Err(NoAnswer::Stalled(seconds)) => Fault::Limit(format!(
                    "gives no answer to {place}, within {seconds} s; it must flush its output after each line"
                )),
            });
        }
        Ok(())
    }
}

struct ProgramEngine<'a>(MutexGuard<'a, Conversation>);

impl ProgramEngine<'_> {
    fn play_some(
        &mut self,
        preamble: Option<&str>,
        clicks: &[usize],
        answers: &mut Vec<Answer>,
    ) -> Result<(), Fault> {
        let questions: Vec<_> = clicks.iter().map(usize::to_string).collect();
        self.0.ask(preamble, &questions, "`CELL PLAYER WON`, with WON 0 or 1, or `-`", |words| {
            answers.push(match *words {
                ["-"] => Answer::Ignored,
                [cell, player, won @ ("0" | "1")] => Answer::Placed(Move {
                    cell: cell.parse().ok()?,
                    player: player.parse().ok()?,
                    won: won == "1",
                }),
                _ => return None,
            });
            Some(())
        })
    }
}

impl ProgramEngine<'_> {
    fn click_some(
        &mut self,
        preamble: Option<&str>,
        clicks: &[usize],
        positions: &mut Vec<Position>,
    ) -> Result<(), Fault> {
        let questions: Vec<_> = clicks.iter().map(usize::to_string).collect();
        let cells = self.0.cells;
        let wanted = format!("the board's {cells} digits, a space and the status");
        self.0.ask(preamble, &questions, &wanted, |words| {
            let [digits, status] = words else { return None };
            let board: Option<Vec<_>> =
                digits.chars().map(|digit| Some(digit.to_digit(10)? as usize)).collect();
            positions.push(Position {
                board: board.filter(|board| board.len() == cells)?,
                status: status.parse().ok()?,
            });
            Some(())
        })
    }
}

impl AnyEngine for ProgramEngine<'_> {
    fn notation(&self) -> Notation {
        Notation::Lines
    }

    /// A program is not started again, so its fault cannot be looked into.
    fn blame(&self) -> Blame {
        Blame::EntryOrMachine
    }
}

impl Engine for ProgramEngine<'_> {
    fn start(&mut self) -> Result<(), Fault> {
        self.play_game(&[], &mut Vec::new())
    }

    fn play(&mut self, click: usize) -> Result<Answer, Fault> {
        play_one(click, |clicks, answers| self.play_some(None, clicks, answers))
    }

    fn play_game(&mut self, clicks: &[usize], answers: &mut Vec<Answer>) -> Result<(), Fault> {
        self.play_some(Some("new"), clicks, answers)
    }
}

impl WinnerEngine for ProgramEngine<'_> {
    /// A winner hole has no games, so nothing is written.
    fn start(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    fn winner(&mut self, cells: &[u8]) -> Result<usize, Fault> {
        let mut winner = 0;
        self.0.ask(None, &[cells.iter().map(u8::to_string).collect()], "one number", |words| {
            let [word] = words else { return None };
            winner = word.parse().ok()?;
            Some(())
        })?;
        Ok(winner)
    }
}

impl BoardEngine for ProgramEngine<'_> {
    fn set_up(&mut self, board: &[u8]) -> Result<(), Fault> {
        self.click_through(board, &[], &mut Vec::new())
    }

    fn click(&mut self, cell: usize) -> Result<Position, Fault> {
        play_one(cell, |clicks, positions| self.click_some(None, clicks, positions))
    }

    /// A program knows the first board, as it knows the rules.
    fn click_through(
        &mut self,
        board: &[u8],
        clicks: &[usize],
        positions: &mut Vec<Position>,
    ) -> Result<(), Fault> {
        self.0.cells = board.len();
        self.click_some(Some("new"), clicks, positions)
    }
}
