//! Starting a worker and talking to it. It ends with the value, or with caddie.

use std::io::{self, BufReader};
use std::process::{ChildStdin, ChildStdout, Stdio};

use caddie::Fault;

use super::Interpreter;
use super::messages::{self, Order, Reply, Setup};
use crate::engines::Request;
use crate::support::process::{Process, ResourceLimits};

/// An interpreter counts its own memory and time. These only end one that has lost count.
const LIMITS: ResourceLimits =
    ResourceLimits { memory_bytes: 512 << 20, file_bytes: 0, processor_seconds: 24 * 3600 };

pub struct WorkerProcess {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    _process: Process,
}

impl WorkerProcess {
    pub fn start(interpreter: &dyn Interpreter, setup: &Setup) -> Result<Self, Fault> {
        let lost = |error: io::Error| {
            Fault::Lost(format!(
                "cannot start a process to run {}: {error}\ncheck the machine's free memory",
                interpreter.language()
            ))
        };
        let mut command = interpreter.command().map_err(lost)?;
        command.env_clear().stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        LIMITS.impose(&mut command);

        let mut process = Process::spawn(&mut command).map_err(lost)?;
        let mut input = process.child.stdin.take().expect("it is piped");
        let output = BufReader::new(process.child.stdout.take().expect("it is piped"));
        messages::send(&mut input, setup).map_err(lost)?;
        Ok(Self { input, output, _process: process })
    }

    /// `None` if the worker has crashed.
    pub fn check(&mut self) -> Option<Reply> {
        self.exchange(&Order::Check)
    }

    /// Likewise.
    pub fn ask(&mut self, request: &Request) -> Option<Reply> {
        self.exchange(&Order::Answer(request))
    }

    fn exchange(&mut self, order: &Order<&Request>) -> Option<Reply> {
        messages::send(&mut self.input, order).ok()?;
        messages::receive(&mut self.output)
    }
}
