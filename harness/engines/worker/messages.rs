//! What caddie and a worker tell each other, as one line of JSON for each message.

use std::io;
use std::io::BufRead;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::course::source::Location;

/// The first message to a worker.
#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    pub source: String,
    /// The fuel that each click adds to a game's.
    pub click_fuel: u64,
    /// The processor time for one request, after which the worker replies and ends.
    pub game_time: Duration,
    pub keeps_printed: bool,
}

/// Each later message, which gets a [`Reply`]. `R` is a [`Request`](crate::engines::Request).
#[derive(Serialize, Deserialize)]
pub enum Order<R> {
    /// Says whether the source compiles and gives a function.
    Check,
    Answer(R),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Reply {
    /// The numbers of all the answers, up to any problem.
    pub numbers: Vec<usize>,
    pub problem: Option<Problem>,
    pub fuel: u64,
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
