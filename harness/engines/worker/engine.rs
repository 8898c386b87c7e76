//! An entry in a worker as an engine, and who is to blame when the worker stops.

use std::mem;

use caddie::Fault;

use super::LoadedScript;
use super::messages::{Problem, Reply, Setup};
use super::process::WorkerProcess;
use crate::engines::verdict::Blame;
use crate::engines::{AnyEngine, Notation, Request};

pub struct WorkerEngine<'a> {
    script: &'a LoadedScript,
    /// Started when it is needed, and again after it has ended.
    worker: Option<WorkerProcess>,
    fuel_used: u64,
    printed: String,
    blame: Blame,
}

impl<'a> WorkerEngine<'a> {
    pub(super) fn new(script: &'a LoadedScript) -> Self {
        Self { script, worker: None, fuel_used: 0, printed: String::new(), blame: Blame::Entry }
    }

    fn exchange(&mut self, request: &Request) -> Result<Reply, Fault> {
        let LoadedScript { interpreter, setup, .. } = self.script;
        let worker = match &mut self.worker {
            Some(worker) => worker,
            none => none.insert(WorkerProcess::start(&**interpreter, setup)?),
        };
        if let Some(reply) = worker.ask(request) {
            return Ok(reply);
        }
        // Before the entry is blamed for a crash, a trivial one must work.
        let language = interpreter.language();
        let trivial = Setup { source: interpreter.trivial_entry().into(), ..setup.clone() };
        let reply = WorkerProcess::start(&**interpreter, &trivial)?.check();
        if reply.is_none_or(|reply| reply.problem.is_some()) {
            return Err(Fault::Lost(format!(
                "even a trivial {language} entry crashes here\ncheck the machine's free memory"
            )));
        }
        Err(self.stopped(format!("crashes the {language} engine in this game")))
    }

    /// A limit that a clock or a crash has set. The worker is of no more use.
    fn stopped(&mut self, cause: String) -> Fault {
        self.worker = None;
        self.blame = Blame::EntryOrMachine;
        Fault::Limit(cause)
    }
}

impl AnyEngine for WorkerEngine<'_> {
    fn ask(&mut self, request: &Request, answers: &mut Vec<usize>) -> Result<(), Fault> {
        let reply = self.exchange(request)?;
        answers.extend(reply.numbers);
        self.fuel_used += reply.fuel;
        self.printed += &reply.printed;
        self.blame = Blame::Entry;
        let has_time = self.script.spend(reply.time, request.questions.count());
        Err(match reply.problem {
            None if has_time => return Ok(()),
            None => {
                self.stopped("is too slow: it uses up the processor time of a whole run".into())
            }
            Some(Problem::OutOfTime) => {
                let seconds = self.script.setup.game_time.as_secs();
                self.stopped(format!("takes more than {seconds} s of processor time in one game"))
            }
            Some(Problem::Throws(cause) | Problem::DoesNotCompile { message: cause, .. }) => {
                Fault::Panic(cause)
            }
            Some(Problem::Limit(cause)) => Fault::Limit(cause),
            Some(Problem::Refused(cause)) => Fault::Refused(cause),
            Some(Problem::Garbled(cause)) => Fault::Garbled(cause),
        })
    }

    fn notation(&self) -> Notation {
        Notation::Of(self.script.interpreter.language())
    }

    fn fuel(&self) -> u64 {
        self.fuel_used
    }

    fn take_printed(&mut self) -> String {
        mem::take(&mut self.printed)
    }

    fn blame(&self) -> Blame {
        self.blame
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io;
    use std::process::Command;

    use super::super::{Interpreter, setup};
    use super::*;
    use crate::course::language::Language;
    use crate::engines::Questions;

    /// Its worker says at once that time has run out.
    struct OutOfTime;

    impl Interpreter for OutOfTime {
        fn language(&self) -> Language {
            Language::JavaScript
        }

        fn command(&self) -> io::Result<Command> {
            let reply = Reply { problem: Some(Problem::OutOfTime), ..Reply::default() };
            let mut command = Command::new("/bin/sh");
            command.args(["-c", r#"read setup; read order; echo "$0""#]);
            command.arg(serde_json::to_string(&reply)?);
            Ok(command)
        }

        fn trivial_entry(&self) -> &'static str {
            ""
        }
    }

    #[test]
    fn the_clock_gives_a_limit_that_may_be_the_machines_fault() {
        let script = LoadedScript {
            interpreter: Box::new(OutOfTime),
            setup: setup("", 0, false),
            spent: Default::default(),
        };
        let mut engine = WorkerEngine::new(&script);
        let request = Request { start: None, questions: Questions::Moves(vec![0]) };
        assert_eq!(
            engine.ask(&request, &mut Vec::new()),
            Err(Fault::Limit("takes more than 20 s of processor time in one game".into()))
        );
        assert!(matches!(engine.blame(), Blame::EntryOrMachine));
    }
}
