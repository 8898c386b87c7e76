//! A JavaScript entry as an engine: this side of the worker.

use std::io::BufReader;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::{env, io, mem};

use caddie::{Answer, BoardEngine, Engine, Fault, Position, WinnerEngine};

use super::messages::{self, Problem, Reply, Request, Setup};
use super::{LoadedScript, limits, worker};
use crate::engines::verdict::Blame;
use crate::engines::{AnyEngine, Notation, play_one};
use crate::support::process::{Process, ResourceLimits};

pub struct WorkerProcess {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    _process: Process,
}

impl WorkerProcess {
    pub fn start(setup: &Setup) -> Result<Self, Fault> {
        let lost = |error: io::Error| {
            Fault::Lost(format!(
                "cannot start caddie again, to run JavaScript: {error}\ncheck the machine's free memory"
            ))
        };
        // On Linux this is the running program, even if its file has been replaced since.
        let program = if cfg!(target_os = "linux") {
            "/proc/self/exe".into()
        } else {
            env::current_exe().map_err(lost)?
        };
        let mut command = Command::new(program);
        command
            .arg(worker::ARGUMENT)
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        // The worker keeps its own time. The limit here only ends one that caddie has lost.
        ResourceLimits {
            memory_bytes: limits::PROCESS_BYTES,
            file_bytes: 0,
            processor_seconds: 24 * 3600,
        }
        .impose(&mut command);

        let mut process = Process::spawn(&mut command).map_err(lost)?;
        let mut input = process.child.stdin.take().expect("it is piped");
        let output = BufReader::new(process.child.stdout.take().expect("it is piped"));
        messages::send(&mut input, setup).map_err(lost)?;
        Ok(Self { input, output, _process: process })
    }

    /// `None` if the worker has crashed.
    pub fn ask(&mut self, request: &Request) -> Option<Reply> {
        messages::send(&mut self.input, request).ok()?;
        messages::receive(&mut self.output)
    }
}

pub struct ScriptEngine<'a> {
    script: &'a LoadedScript,
    /// Started when it is needed, and again after it has ended.
    worker: Option<WorkerProcess>,
    /// In a board hole, how many cells the board has.
    cells: usize,
    fuel_used: u64,
    printed: String,
    blame: Blame,
}

impl<'a> ScriptEngine<'a> {
    pub fn new(script: &'a LoadedScript) -> Self {
        Self {
            script,
            worker: None,
            cells: 0,
            fuel_used: 0,
            printed: String::new(),
            blame: Blame::Entry,
        }
    }

    /// The numbers of the worker's answers to `clicks` questions, and what stopped it if anything did.
    fn ask(&mut self, request: &Request, clicks: usize) -> (Vec<usize>, Result<(), Fault>) {
        let reply = match self.exchange(request) {
            Ok(reply) => reply,
            Err(fault) => return (Vec::new(), Err(fault)),
        };
        self.fuel_used += reply.steps * limits::FUEL_PER_STEP;
        self.printed += &reply.printed;
        self.blame = Blame::Entry;
        let has_time = self.script.spend(reply.time, clicks);
        let fault = match reply.problem {
            None if has_time => return (reply.numbers, Ok(())),
            None => {
                self.stopped("is too slow: it uses up the processor time of a whole run".into())
            }
            Some(Problem::OutOfTime) => {
                let seconds = limits::GAME_TIME.as_secs();
                self.stopped(format!("takes more than {seconds} s of processor time in one game"))
            }
            Some(Problem::Throws(cause) | Problem::DoesNotCompile { message: cause, .. }) => {
                Fault::Panic(cause)
            }
            Some(Problem::Limit(cause)) => Fault::Limit(cause),
            Some(Problem::Refused(cause)) => Fault::Refused(cause),
            Some(Problem::Garbled(cause)) => Fault::Garbled(cause),
        };
        (reply.numbers, Err(fault))
    }

    fn exchange(&mut self, request: &Request) -> Result<Reply, Fault> {
        let worker = match &mut self.worker {
            Some(worker) => worker,
            none => none.insert(WorkerProcess::start(&self.script.setup)?),
        };
        if let Some(reply) = worker.ask(request) {
            return Ok(reply);
        }
        // Before the entry is blamed for a crash, a trivial one must work.
        let trivial = Setup { source: "_ => 0".into(), ..self.script.setup.clone() };
        if WorkerProcess::start(&trivial)?
            .ask(&Request::Check)
            .is_none_or(|reply| reply.problem.is_some())
        {
            return Err(Fault::Lost(
                "even a trivial JavaScript entry crashes here\ncheck the machine's free memory"
                    .into(),
            ));
        }
        Err(self.stopped("crashes the JavaScript engine in this game".into()))
    }

    /// A limit that a clock or a crash has set. The worker is of no more use.
    fn stopped(&mut self, cause: String) -> Fault {
        self.worker = None;
        self.blame = Blame::EntryOrMachine;
        Fault::Limit(cause)
    }

    fn play_some(
        &mut self,
        is_new_game: bool,
        clicks: &[usize],
        answers: &mut Vec<Answer>,
    ) -> Result<(), Fault> {
        let (numbers, result) =
            self.ask(&Request::Play { is_new_game, clicks: clicks.to_vec() }, clicks.len());
        answers.extend(numbers.as_chunks().0.iter().copied().map(messages::answer_of));
        result
    }

    fn click_some(
        &mut self,
        first_board: Option<Vec<u8>>,
        clicks: &[usize],
        positions: &mut Vec<Position>,
    ) -> Result<(), Fault> {
        let (numbers, result) =
            self.ask(&Request::Click { first_board, clicks: clicks.to_vec() }, clicks.len());
        let cells = self.cells;
        let position = |numbers: &[usize]| Position {
            board: numbers[..cells].to_vec(),
            status: numbers[cells],
        };
        positions.extend(numbers.chunks_exact(cells + 1).map(position));
        result
    }
}

impl AnyEngine for ScriptEngine<'_> {
    fn notation(&self) -> Notation {
        Notation::JavaScript
    }

    fn take_printed(&mut self) -> String {
        mem::take(&mut self.printed)
    }

    fn blame(&self) -> Blame {
        self.blame
    }
}

impl Engine for ScriptEngine<'_> {
    fn start(&mut self) -> Result<(), Fault> {
        self.play_some(true, &[], &mut Vec::new())
    }

    fn play(&mut self, click: usize) -> Result<Answer, Fault> {
        play_one(click, |clicks, answers| self.play_some(false, clicks, answers))
    }

    fn play_game(&mut self, clicks: &[usize], answers: &mut Vec<Answer>) -> Result<(), Fault> {
        self.play_some(true, clicks, answers)
    }

    fn fuel_used(&self) -> u64 {
        self.fuel_used
    }
}

impl WinnerEngine for ScriptEngine<'_> {
    fn start(&mut self) -> Result<(), Fault> {
        Engine::start(self)
    }

    fn winner(&mut self, cells: &[u8]) -> Result<usize, Fault> {
        let (numbers, result) = self.ask(&Request::Winner(cells.to_vec()), 1);
        result?;
        numbers
            .first()
            .copied()
            .ok_or_else(|| Fault::Garbled("left a board without an answer".into()))
    }

    fn fuel_used(&self) -> u64 {
        self.fuel_used
    }
}

impl BoardEngine for ScriptEngine<'_> {
    fn set_up(&mut self, board: &[u8]) -> Result<(), Fault> {
        self.click_through(board, &[], &mut Vec::new())
    }

    fn click(&mut self, cell: usize) -> Result<Position, Fault> {
        play_one(cell, |clicks, positions| self.click_some(None, clicks, positions))
    }

    fn click_through(
        &mut self,
        board: &[u8],
        clicks: &[usize],
        positions: &mut Vec<Position>,
    ) -> Result<(), Fault> {
        self.cells = board.len();
        self.click_some(Some(board.to_vec()), clicks, positions)
    }

    fn fuel_used(&self) -> u64 {
        self.fuel_used
    }
}
