//! Running a program so that it can only compute, read the files that it is given, and use its
//! standard streams. caddie starts itself again, gives up all else, and becomes the program.

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod linux;

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod linux {
    use std::ffi::OsString;

    pub fn enter(_: &[OsString], _: &[OsString]) -> anyhow::Result<std::convert::Infallible> {
        anyhow::bail!("caddie has no sandbox for this system")
    }
}

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use crate::support::process;

/// What caddie is started with to do that. It is no part of the command line for users.
pub const ARGUMENT: &str = "--python-sandbox";

/// Comes between the paths and the program.
const SEPARATOR: &str = "--";

/// What runs `program` with only these files and folders to read. The caller adds its arguments.
pub fn command<'a>(
    program: &Path,
    readable: impl Iterator<Item = &'a PathBuf>,
) -> io::Result<Command> {
    let mut command = process::caddie()?;
    command.arg(ARGUMENT).args(readable).arg(SEPARATOR).arg(program);
    Ok(command)
}

/// The other side of [`command`]. It returns only if the program has not been run, and says why.
pub fn run() {
    let arguments: Vec<_> = env::args_os().skip(2).collect();
    let Some(end) = arguments.iter().position(|argument| argument == SEPARATOR) else { return };
    let Err(error) = linux::enter(&arguments[..end], &arguments[end + 1..]);
    eprintln!("{error:#}");
}
