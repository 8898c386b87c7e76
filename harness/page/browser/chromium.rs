//! Starting and stopping headless Chromium, and talking the DevTools protocol to its one tab.
//!
//! The protocol runs over a pair of pipes, so no port is open, and the browser exits when caddie does.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use anyhow::{Context, Result, anyhow, ensure};
use caddie::Fault;
use serde_json::{Value, json};

use super::protocol::Incoming;
use crate::support::error::MachineError;
use crate::support::files::{self, Scratch};
use crate::support::process::{self, Process};
use crate::support::text;

const REMEDY: &str =
    "install Chromium (on Debian, `apt-get install chromium`), or set CADDIE_BROWSER to its path";

const NAMES: [&str; 7] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    // On macOS, an application is not on `PATH`.
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
];

const FLAGS: [&str; 13] = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-background-timer-throttling",
    "--no-first-run",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    // On macOS, a new profile would otherwise wait for leave to use the keychain.
    "--use-mock-keychain",
    // No page reaches the network.
    "--host-resolver-rules=MAP * ~NOTFOUND",
    // A page loads again much more quickly in the frame that is already there, and a JavaScript
    // entry's own frame does without a new process. A spare process and the pages of the browser's
    // own toolbar, which no one sees, would be a third of the cost of starting.
    "--disable-features=RenderDocument,BackForwardCache,ProactivelySwapBrowsingInstance,IsolateSandboxedIframes,\
     SpareRendererForSitePerProcess,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
];

const START_TIMEOUT: Duration = Duration::from_secs(60);

/// A socket's path has at most about 100 bytes, and Chromium puts one two folders below this one.
const LONGEST_TEMPORARY_PATH: usize = 30;

/// The browser that `CADDIE_BROWSER` names, else each that is installed. There is at least one.
pub fn find() -> Result<Vec<PathBuf>> {
    if let Some(chosen) = files::path_setting("CADDIE_BROWSER") {
        let absent = format!("CADDIE_BROWSER is {}, which is not there", chosen.display());
        let found =
            which::which(&chosen).ok().context(MachineError(format!("{absent}\n{REMEDY}")))?;
        return Ok(vec![found]);
    }
    let found: Vec<_> = NAMES.iter().filter_map(|name| process::find(&[name])).collect();
    ensure!(!found.is_empty(), MachineError(format!("there is no Chromium on PATH\n{REMEDY}")));
    Ok(found)
}

fn profile_folder() -> Result<Scratch> {
    if env::temp_dir().as_os_str().len() > LONGEST_TEMPORARY_PATH {
        return Scratch::within(Path::new("/tmp")).or_else(|_| Scratch::new());
    }
    Scratch::new()
}

pub struct Chromium {
    // Declared before `profile`, so that it has ended when its folder is removed.
    process: Process,
    messages: Receiver<Incoming>,
    last_id: u64,
    session: Option<Value>,
    /// The tab's own frame, as against any in its page.
    pub main_frame: String,
    profile: Scratch,
}

impl Chromium {
    /// The first of `programs` that starts. One that is installed need not, for want of a sandbox.
    pub fn start_any(programs: &[PathBuf]) -> Result<Self, Fault> {
        let mut causes = String::new();
        for program in programs {
            match Self::start(program) {
                Ok(chromium) => return Ok(chromium),
                Err(cause) => causes += &format!("cannot start {}: {cause}\n", program.display()),
            }
        }
        Err(Fault::Lost(causes + REMEDY))
    }

    fn start(program: &Path) -> Result<Self> {
        let profile = profile_folder()?;
        let log = fs::File::create(profile.path().join("log"))?;
        let mut command = Command::new(program);
        command.args(FLAGS).arg(format!("--user-data-dir={}", profile.path().display()));
        command
            .env("TMPDIR", profile.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(log);
        prepare(&mut command)?;
        let mut process = Process::spawn(command.arg("about:blank"))?;

        let (sender, messages) = mpsc::sync_channel(1024);
        let output = BufReader::new(process.child.stdout.take().expect("it is piped"));
        thread::spawn(move || {
            let texts = output.split(0).map_while(Result::ok);
            let mut messages = texts.filter_map(|text| serde_json::from_slice(&text).ok());
            messages.try_for_each(|message| sender.send(message)).ok();
        });
        let main_frame = String::new();
        let mut chromium =
            Self { process, messages, last_id: 0, session: None, main_frame, profile };
        chromium.open_tab().map_err(|_| {
            let log = fs::read_to_string(chromium.profile.path().join("log")).unwrap_or_default();
            let complaint = log.lines().find(|line| line.contains("FATAL")).or(log.lines().last());
            anyhow!(text::clipped(complaint.unwrap_or("it does not answer"), 300))
        })?;
        Ok(chromium)
    }

    fn open_tab(&mut self) -> Result<(), Fault> {
        // A private context keeps no history.
        let context = self.call("Target.createBrowserContext", json!({}))?;
        // A tab without a window loads pages several times as fast.
        let tab = json!({
            "url": "about:blank",
            "browserContextId": context["browserContextId"],
            "hidden": true,
            "background": true,
        });
        let target = &self.call("Target.createTarget", tab)?["targetId"];
        let attached =
            self.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }))?;
        self.session = attached.get("sessionId").cloned();
        self.main_frame = target.as_str().unwrap_or_default().into();
        let screen =
            json!({ "width": 1000, "height": 1000, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", screen).map(drop)
    }

    /// Sends a call and waits for its reply, dropping any events on the way.
    pub fn call(&mut self, method: &str, parameters: Value) -> Result<Value, Fault> {
        let (sent, deadline) = (self.send(method, parameters)?, Instant::now() + START_TIMEOUT);
        loop {
            if let Incoming::Reply { id, result } = self.receive(deadline)?.ok_or_else(lost)?
                && id == sent
            {
                return result.ok_or_else(lost);
            }
        }
    }

    /// Sends a call, and gives the `id` that its reply will have.
    pub fn send(&mut self, method: &str, parameters: Value) -> Result<u64, Fault> {
        self.last_id += 1;
        let mut message = json!({ "id": self.last_id, "method": method, "params": parameters });
        if let Some(session) = &self.session {
            message["sessionId"] = session.clone();
        }
        let input = self.process.child.stdin.as_mut().ok_or_else(lost)?;
        input.write_all(format!("{message}\0").as_bytes()).map_err(|_| lost())?;
        Ok(self.last_id)
    }

    /// The next result or event, unless `deadline` comes first.
    pub fn receive(&mut self, deadline: Instant) -> Result<Option<Incoming>, Fault> {
        let Some(timeout) = deadline.checked_duration_since(Instant::now()) else {
            return Ok(None);
        };
        match self.messages.recv_timeout(timeout) {
            Ok(message) => Ok(Some(message)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(lost()),
        }
    }
}

fn lost() -> Fault {
    Fault::Lost(
        "the browser has stopped answering; check the machine's free memory, and try again".into(),
    )
}

/// Chromium reads the protocol from descriptor 3 and writes it to 4.
#[cfg(unix)]
fn prepare(command: &mut Command) -> Result<()> {
    use std::os::unix::process::CommandExt;

    // SAFETY: `geteuid` has no preconditions.
    if unsafe { libc::geteuid() } == 0 {
        // Chromium will not start as root with its sandbox on.
        command.arg("--no-sandbox");
    }
    let move_pipes = || {
        for (from, to) in [(0, 3), (1, 4), (2, 1)] {
            // SAFETY: this is a plain system call on descriptors that the child owns.
            if unsafe { libc::dup2(from, to) } < 0 {
                return Err(std::io::Error::last_os_error());
            }
        }
        Ok(())
    };
    // SAFETY: between fork and exec, the closure makes system calls and allocates nothing.
    unsafe { command.pre_exec(move_pipes) };
    Ok(())
}

#[cfg(not(unix))]
fn prepare(_: &mut Command) -> Result<()> {
    Err(anyhow!("judging in a browser needs Linux or macOS; on Windows, use WSL"))
}
