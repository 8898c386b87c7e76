//! Ending caddie's programs even if caddie is killed, when none of its own code can run.
//!
//! A shell reads lines of process groups from a pipe. When the pipe closes, it kills those of the last.

use std::collections::HashSet;
use std::fs::File;
use std::io::Write;
use std::mem::ManuallyDrop;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::process::CommandExt;
use std::process::{self, Child, ChildStdin, Command, Stdio};

const SCRIPT: &str = "while read -r line; do groups=$line; done; kill -s KILL -- $groups";

#[derive(Default)]
pub struct Watchdog {
    shell: Option<Child>,
}

impl Watchdog {
    /// Has the program of `command` add itself to `groups` before it starts, so it is never unwatched.
    pub fn expect(&mut self, command: &mut Command, groups: &HashSet<u32>) {
        let Some(descriptor) = self.pipe().map(|pipe| pipe.as_raw_fd()) else { return };
        let others = listed(groups);
        let announce = move || {
            // SAFETY: the child has a copy of the descriptor, which is left for `exec` to close.
            let mut pipe = ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) });
            writeln!(pipe, "{others} -{}", process::id())
        };
        // SAFETY: between fork and exec, the closure makes system calls and allocates nothing.
        unsafe { command.pre_exec(announce) };
    }

    pub fn watch(&mut self, groups: &HashSet<u32>) {
        if let Some(pipe) = self.pipe() {
            writeln!(pipe, "{}", listed(groups)).ok();
        }
    }

    /// Starts the shell if it is not running. Where that fails, caddie goes on without one.
    fn pipe(&mut self) -> Option<&mut ChildStdin> {
        if !self.shell.as_mut().is_some_and(|shell| matches!(shell.try_wait(), Ok(None))) {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", SCRIPT]).process_group(0);
            self.shell = shell
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .ok();
        }
        self.shell.as_mut()?.stdin.as_mut()
    }
}

fn listed(groups: &HashSet<u32>) -> String {
    groups.iter().map(|id| format!(" -{id}")).collect()
}
