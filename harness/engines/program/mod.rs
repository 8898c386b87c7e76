//! Anyone's program as an engine: questions go to its standard input, and answers come back as lines.

mod pipes;

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use caddie::{Answer, Fault, Move};

use self::pipes::{NoAnswer, Pipes};
use super::verdict::Blame;
use super::{AnyEngine, Notation, Questions, Request, numbers_of};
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
    /// Writes `preamble`, which has no answer, and `questions`. Then adds what `read` makes of the
    /// answer to each, which is nothing for a line that is not of the form `wanted`.
    fn ask(
        &mut self,
        preamble: Option<&str>,
        questions: &[String],
        wanted: &str,
        read: impl Fn(&[&str]) -> Option<Vec<usize>>,
        answers: &mut Vec<usize>,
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
                && let Some(numbers) = read(&line.split_whitespace().collect::<Vec<_>>())
            {
                answers.extend(numbers);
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

impl AnyEngine for ProgramEngine<'_> {
    fn ask(&mut self, request: &Request, answers: &mut Vec<usize>) -> Result<(), Fault> {
        // A program knows the first board, as it knows the rules.
        let preamble = request.start.as_ref().map(|_| "new");
        if let Some(board) = &request.start {
            self.0.cells = board.len();
        }
        let lines = |clicks: &[usize]| clicks.iter().map(usize::to_string).collect::<Vec<_>>();
        match &request.questions {
            Questions::Moves(clicks) => {
                let wanted = "`CELL PLAYER WON`, with WON 0 or 1, or `-`";
                self.0.ask(preamble, &lines(clicks), wanted, read_move, answers)
            }
            // A winner hole has no games, so nothing starts one.
            Questions::Winners(boards) => {
                let digits = |cells: &Vec<u8>| cells.iter().map(u8::to_string).collect();
                let lines: Vec<_> = boards.iter().map(digits).collect();
                self.0.ask(None, &lines, "one number", read_winner, answers)
            }
            Questions::Positions(clicks) => {
                let cells = self.0.cells;
                let wanted = format!("the board's {cells} digits, a space and the status");
                let read = |words: &[&str]| read_position(words, cells);
                self.0.ask(preamble, &lines(clicks), &wanted, read, answers)
            }
        }
    }

    fn notation(&self) -> Notation {
        Notation::Lines
    }

    /// A program is not started again, so its fault cannot be looked into.
    fn blame(&self) -> Blame {
        Blame::EntryOrMachine
    }
}

fn read_move(words: &[&str]) -> Option<Vec<usize>> {
    let answer = match *words {
        ["-"] => Answer::Ignored,
        [cell, player, won @ ("0" | "1")] => Answer::Placed(Move {
            cell: cell.parse().ok()?,
            player: player.parse().ok()?,
            won: won == "1",
        }),
        _ => return None,
    };
    Some(numbers_of(answer).into())
}

fn read_winner(words: &[&str]) -> Option<Vec<usize>> {
    let [word] = words else { return None };
    Some(vec![word.parse().ok()?])
}

fn read_position(words: &[&str], cells: usize) -> Option<Vec<usize>> {
    let [digits, status] = words else { return None };
    let board = digits.chars().map(|digit| Some(digit.to_digit(10)? as usize));
    let numbers: Vec<_> = board.chain([status.parse().ok()]).collect::<Option<_>>()?;
    (numbers.len() == cells + 1).then_some(numbers)
}
