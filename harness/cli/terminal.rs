//! Standard output and standard error. Colour is dropped unless they are a terminal that wants it.

use std::fmt::Display;
use std::io::{
    IsTerminal, Write, {self},
};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::cli::exit::Exit;
use crate::support::text::{
    BAD, WARN, {self},
};

static IS_OUTPUT_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether the reader of standard output has gone, which a command that never ends must heed.
pub fn is_output_closed() -> bool {
    IS_OUTPUT_CLOSED.load(Relaxed)
}

/// Prints styled text. A reader that has gone away is no error, and leaves the exit code as it is.
pub fn print(styled: impl Display) -> Result<()> {
    write(anstream::stdout().lock(), styled.to_string().as_bytes())
}

/// Prints bytes exactly as they are.
pub fn print_raw(bytes: impl AsRef<[u8]>) -> Result<()> {
    write(io::stdout().lock(), bytes.as_ref())
}

/// Prints an entry's source: exactly, unless a terminal would obey something in it.
pub fn print_source(source: &str) -> Result<()> {
    match io::stdout().is_terminal() {
        true => print_raw(text::escape_unprintable(source, &['\n', '\t'])),
        false => print_raw(source),
    }
}

fn write(mut output: impl Write, bytes: &[u8]) -> Result<()> {
    match output.write_all(bytes).and_then(|()| output.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            IS_OUTPUT_CLOSED.store(true, Relaxed);
            Ok(())
        }
        result => result.context("cannot write to standard output"),
    }
}

/// Prints styled text on standard error.
pub fn print_stderr(styled: impl Display) {
    write!(anstream::stderr(), "{styled}").ok();
}

pub fn note(message: impl Display) {
    print_stderr(format_args!("note: {}\n", text::printable(&message.to_string())));
}

pub fn warn(message: impl Display) {
    print_stderr(format_args!(
        "{WARN}warning{WARN:#}: {}\n",
        text::printable(&message.to_string())
    ));
}

/// Reports an error, and gives the exit code that goes with it.
pub fn error(error: &anyhow::Error) -> Exit {
    let lines: Vec<_> = format!("{error:#}").lines().map(text::printable).collect();
    print_stderr(format_args!("{BAD}error{BAD:#}: {}\n", lines.join("\n  | ")));
    Exit::of(error)
}

/// A bar on standard error. It appears only on a terminal, and only once the work has proved long.
pub struct Progress {
    bar: ProgressBar,
    hidden_since: Mutex<Option<Instant>>,
}

impl Progress {
    const DELAY: Duration = Duration::from_millis(400);

    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {wide_msg}");
        let bar = ProgressBar::hidden().with_style(style.expect("the template is valid"));
        Self { bar, hidden_since: Mutex::new(Some(Instant::now())) }
    }

    /// Shows that `done` of the `total` steps of `task` are done.
    pub fn show(&self, task: &str, done: usize, total: usize) {
        self.bar.set_length(total as u64);
        self.bar.set_position(done as u64);
        self.bar.set_message(text::printable(task));
        if let Ok(mut since) = self.hidden_since.lock()
            && since.take_if(|since| since.elapsed() > Self::DELAY).is_some()
        {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
