//! Proving one version at a time, beside the search. A proof can take longer than the whole run.

use std::panic;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Task;
use crate::engines::verdict::{Judgement, Proof};
use crate::judge::Depth;

type Attempt = JoinHandle<Result<(Judgement, Duration)>>;

#[derive(Default)]
pub struct Prover {
    running: Option<(String, Attempt)>,
    last_tried: Option<String>,
    /// How long the last proof took, if there has been one.
    pub proof_time: Option<Duration>,
    /// Whether it could not prove the last version, so that shorter ones have little hope.
    pub has_given_up: bool,
}

impl Prover {
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// Starts on a version that passes the suite, unless it is busy or has just tried that one.
    pub fn offer(&mut self, task: &Arc<Task>, source: &str) {
        if self.is_busy() || self.last_tried.as_deref() == Some(source) {
            return;
        }
        let (task, version) = (task.clone(), task.entry.rewritten(source.into()));
        let attempt = thread::spawn(move || {
            let started = Instant::now();
            let judgement = task.judge().judge(&task.plan, &version, Depth::Proof)?;
            Ok((judgement, started.elapsed()))
        });
        self.last_tried = Some(source.into());
        self.running = Some((source.into(), attempt));
    }

    /// The version that it has finished with, and its judgement.
    pub fn poll(&mut self) -> Result<Option<(String, Judgement)>> {
        let Some((source, attempt)) = self.running.take_if(|(_, attempt)| attempt.is_finished())
        else {
            return Ok(None);
        };
        let (judgement, time) =
            attempt.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?;
        if judgement.proof == Some(Proof::Proved) {
            self.proof_time = Some(time);
        }
        self.has_given_up = matches!(judgement.proof, Some(Proof::Unproved(_)));
        Ok(Some((source, judgement)))
    }
}
