//! Finding other programs, and running them within limits.

use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{io, thread};

/// The first of `names` that is a program on `PATH`.
pub fn find(names: &[&str]) -> Option<PathBuf> {
    names.iter().find_map(|name| which::which(name).ok())
}

/// Waits for `child`, or kills it after `timeout` and gives `None`.
pub fn wait(child: &mut Child, timeout: Duration) -> io::Result<Option<ExitStatus>> {
    let started = Instant::now();
    while started.elapsed() < timeout {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        thread::sleep(
            (started.elapsed() / 100).clamp(Duration::from_millis(1), Duration::from_millis(50)),
        );
    }
    child.kill()?;
    child.wait()?;
    Ok(None)
}

/// What a program, and each program that it starts, may use.
#[derive(Clone, Copy)]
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

    /// Only the time limit of [`wait`] applies here.
    #[cfg(not(unix))]
    pub fn impose(self, _: &mut Command) {}
}
