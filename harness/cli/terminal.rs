//! Standard output and standard error. Colour is dropped unless they are a terminal that wants it.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::cli::exit::Exit;
use crate::course::targets::BrokenHole;
use crate::support::error::MachineError;
use crate::support::escape;
use crate::support::observer::Observer;
use crate::support::style::{BAD, WARN};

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
    if io::stdout().is_terminal() {
        print_raw(escape::escape_unprintable(source, &['\n', '\t']))
    } else {
        print_raw(source)
    }
}

fn write(mut output: impl Write, bytes: &[u8]) -> Result<()> {
    clear_progress();
    match output.write_all(bytes).and_then(|()| output.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            IS_OUTPUT_CLOSED.store(true, Relaxed);
            Ok(())
        }
        result => result.context(MachineError("cannot write to standard output".into())),
    }
}

/// Prints styled text on standard error.
pub fn print_stderr(styled: impl Display) {
    clear_progress();
    write!(anstream::stderr(), "{styled}").ok();
}

pub fn note(message: impl Display) {
    print_stderr(format_args!("note: {}\n", escape::printable(&message.to_string())));
}

pub fn warn(message: impl Display) {
    print_stderr(format_args!(
        "{WARN}warning{WARN:#}: {}\n",
        escape::printable(&message.to_string())
    ));
}

/// Reports an error, and gives the exit code that goes with it.
pub fn error(error: &anyhow::Error) -> Exit {
    let lines: Vec<_> = format!("{error:#}").lines().map(escape::printable).collect();
    print_stderr(format_args!("{BAD}error{BAD:#}: {}\n", lines.join("\n  | ")));
    Exit::of(error)
}

/// Reports the broken holes among `results` and raises `exit` for them, so that the rest can go ahead.
pub fn keep_going<T>(
    results: impl IntoIterator<Item = Result<T, BrokenHole>>,
    exit: &mut Exit,
) -> (Vec<T>, Vec<BrokenHole>) {
    let (mut sound, mut broken) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(value) => sound.push(value),
            Err(hole) => {
                *exit = error(&hole.error).max(*exit);
                broken.push(hole);
            }
        }
    }
    (sound, broken)
}

/// Tells the user on standard error.
pub struct Terminal;

impl Observer for Terminal {
    fn note(&self, message: &str) {
        note(message);
    }

    fn warn(&self, message: &str) {
        warn(message);
    }

    /// The bar appears only on a terminal, and only once the work has proved long.
    fn progress(&self, task: &str, done: usize, total: usize) {
        if !*CAN_SHOW_PROGRESS {
            return;
        }
        let mut progress = PROGRESS.lock().unwrap_or_else(PoisonError::into_inner);
        let bar = progress.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {wide_msg}");
            ProgressBar::hidden().with_style(style.expect("the template is valid"))
        });
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        bar.set_message(escape::printable(task));
        if bar.is_hidden() && bar.elapsed() > PROGRESS_DELAY {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}

const PROGRESS_DELAY: Duration = Duration::from_millis(400);

static CAN_SHOW_PROGRESS: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());

/// The bar of the work in hand. Anything that is printed ends it.
static PROGRESS: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn clear_progress() {
    if let Some(bar) = PROGRESS.lock().unwrap_or_else(PoisonError::into_inner).take() {
        bar.finish_and_clear();
    }
}
