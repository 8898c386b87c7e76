//! Finding other programs, and running them within limits.

use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::cleanup;

/// The first of `names` that is a program on `PATH`.
pub fn find(names: &[&str]) -> Option<PathBuf> {
    names.iter().find_map(|name| which::which(name).ok())
}

/// What starts caddie again.
pub fn caddie() -> io::Result<Command> {
    // On Linux this is the running program, even if its file has been replaced since.
    let is_linux = cfg!(target_os = "linux");
    Ok(Command::new(if is_linux { "/proc/self/exe".into() } else { std::env::current_exe()? }))
}

/// A running program. It and all that it started are ended with this value, or with caddie.
pub struct Process {
    pub child: Child,
}

impl Process {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        Ok(Self { child: cleanup::lock().spawn(command)? })
    }

    /// How it ended, or `None` if it has not after `timeout`.
    pub fn wait(&mut self, timeout: Duration) -> io::Result<Option<ExitStatus>> {
        let started = Instant::now();
        while started.elapsed() < timeout {
            if let Some(status) = self.child.try_wait()? {
                return Ok(Some(status));
            }
            let pause = started.elapsed() / 100;
            thread::sleep(pause.clamp(Duration::from_millis(1), Duration::from_millis(50)));
        }
        Ok(None)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let mut leftovers = cleanup::lock();
        if cfg!(unix) || matches!(self.child.try_wait(), Ok(None)) {
            kill_group(self.child.id());
        }
        leftovers.forget(&self.child);
        drop(leftovers);
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Runs a program to its end, or kills it after `timeout` and gives `None`.
pub fn run(command: &mut Command, timeout: Duration) -> io::Result<Option<ExitStatus>> {
    Process::spawn(command)?.wait(timeout)
}

/// Ends a child, and all that it started.
#[cfg(unix)]
pub fn kill_group(id: u32) {
    // SAFETY: this is a plain system call. The child was given a group of its own number.
    unsafe { libc::kill(-(id as libc::pid_t), libc::SIGKILL) };
}

/// Windows finds what a child started only while that child runs. caddie holds the child's handle,
/// so no other process can have its number.
#[cfg(not(unix))]
pub fn kill_group(id: u32) {
    Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output().ok();
}

/// What a program, and each program that it starts, may use.
#[derive(Clone, Copy)]
#[cfg_attr(not(unix), expect(dead_code))]
pub struct ResourceLimits {
    pub memory_bytes: u64,
    pub file_bytes: u64,
    /// This ends a program even if caddie was killed and cannot.
    pub processor_seconds: u64,
}

impl ResourceLimits {
    #[cfg(unix)]
    pub fn impose(self, command: &mut Command) {
        use std::os::unix::process::CommandExt;

        let limits = [
            (libc::RLIMIT_DATA, self.memory_bytes),
            (libc::RLIMIT_FSIZE, self.file_bytes),
            (libc::RLIMIT_CPU, self.processor_seconds),
            (libc::RLIMIT_CORE, 0),
        ];
        let set_limits = move || {
            for (resource, most) in limits {
                let limit = libc::rlimit { rlim_cur: most as _, rlim_max: most as _ };
                // SAFETY: `limit` is valid for the call. It fails where the limit is lower already.
                unsafe { libc::setrlimit(resource, &limit) };
            }
            Ok(())
        };
        // SAFETY: between fork and exec, the closure makes system calls and allocates nothing.
        unsafe { command.pre_exec(set_limits) };
    }

    /// Only the time limit of [`run`] applies here.
    #[cfg(not(unix))]
    pub fn impose(self, _: &mut Command) {}
}
