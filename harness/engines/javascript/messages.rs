//! What caddie and its worker tell each other, one message a line.

use std::io;
use std::io::BufRead;
use std::time::Duration;

use caddie::{Answer, Move};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::course::source::Location;

/// The first message to a worker.
#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    pub source: String,
    /// The steps that each click adds to a game's.
    pub click_steps: u64,
    pub keeps_printed: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Says whether the script compiles and gives a function.
    Check,
    /// Plays clicks: in a fresh realm, or else on in the current one.
    Play { is_new_game: bool, clicks: Vec<usize> },
    /// Asks who has won on a board.
    Winner(Vec<u8>),
    /// Plays clicks in a board hole: in a fresh realm on `first_board`, or else on in the current one.
    Click { first_board: Option<Vec<u8>>, clicks: Vec<usize> },
}

#[derive(Default, Serialize, Deserialize)]
pub struct Reply {
    /// The numbers of all the answers, up to any problem. An answer to a click has three, as
    /// [`numbers_of`] gives them, and one about a winner has one. A position has its cells and
    /// then its status.
    pub numbers: Vec<usize>,
    pub problem: Option<Problem>,
    pub steps: u64,
    pub time: Duration,
    pub printed: String,
}

/// Why there is no answer. Each text gives the cause.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Problem {
    DoesNotCompile { message: String, place: Location },
    Throws(String),
    Limit(String),
    OutOfTime,
    Refused(String),
    Garbled(String),
}

pub fn numbers_of(answer: Answer) -> [usize; 3] {
    answer
        .placed()
        .map_or([0; 3], |landed| [1 + usize::from(landed.won), landed.cell, landed.player])
}

pub fn answer_of([tag, cell, player]: [usize; 3]) -> Answer {
    if tag == 0 { Answer::Ignored } else { Answer::Placed(Move { cell, player, won: tag > 1 }) }
}

pub fn send(output: &mut impl io::Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    output.write_all(&line)?;
    output.flush()
}

/// The next message, unless the other side has gone or sends something else.
pub fn receive<T: DeserializeOwned>(input: &mut impl BufRead) -> Option<T> {
    use std::io::Read as _;

    const LONGEST: u64 = 16 << 20;
    let mut line = Vec::new();
    input.take(LONGEST).read_until(b'\n', &mut line).ok()?;
    serde_json::from_slice(&line).ok()
}
