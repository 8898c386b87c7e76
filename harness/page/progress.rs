//! One progress bar for several jobs that run side by side, each with progress of its own.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::support::observer::Observer;

/// Each job is this many steps of the bar.
const STEPS_PER_JOB: usize = 1000;

pub struct SharedProgress<'a> {
    observer: &'a dyn Observer,
    task: &'a str,
    total: usize,
    done: AtomicUsize,
}

/// The observer for one job, which is done when this is dropped.
pub struct JobProgress<'a> {
    shared: &'a SharedProgress<'a>,
    done: AtomicUsize,
}

impl<'a> SharedProgress<'a> {
    pub fn new(observer: &'a dyn Observer, task: &'a str, jobs: usize) -> Self {
        Self { observer, task, total: jobs * STEPS_PER_JOB, done: AtomicUsize::new(0) }
    }

    pub fn of_one_job(&self) -> JobProgress<'_> {
        JobProgress { shared: self, done: AtomicUsize::new(0) }
    }
}

impl Observer for JobProgress<'_> {
    fn note(&self, message: &str) {
        self.shared.observer.note(message);
    }

    fn warn(&self, message: &str) {
        self.shared.observer.warn(message);
    }

    fn progress(&self, _: &str, done: usize, total: usize) {
        let SharedProgress { observer, task, .. } = self.shared;
        let steps = STEPS_PER_JOB * done / total.max(1);
        let gain = steps.saturating_sub(self.done.fetch_max(steps, Relaxed));
        observer.progress(
            task,
            self.shared.done.fetch_add(gain, Relaxed) + gain,
            self.shared.total,
        );
    }
}

impl Drop for JobProgress<'_> {
    fn drop(&mut self) {
        self.progress("", 1, 1);
    }
}
