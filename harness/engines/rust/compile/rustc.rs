//! One run of rustc, in an empty folder and within limits.

use std::ffi::OsString;
use std::fs::{
    File, {self},
};
use std::io::Read;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::diagnostics::{
    Error, {self},
};
use super::scaffold::{Crate, MAIN_FILE};
use super::toolchain::{TARGET, Toolchain};
use crate::course::kinds::Kind;
use crate::support::error::MachineError;
use crate::support::process::{
    ResourceLimits, {self},
};
use crate::support::{files, text};

const MEMORY_BYTES: u64 = 1 << 30;
const MODULE_BYTES: u64 = 16 << 20;
const FILE_BYTES: u64 = 256 << 20;
/// How much of rustc's complaints is read.
const STDERR_BYTES: u64 = 16 << 20;

const COMMON_FLAGS: [&str; 11] = [
    "--edition=2024",
    "--crate-type=cdylib",
    "--crate-name=entry",
    "--cap-lints=allow",
    "--error-format=json",
    "-Coverflow-checks=off",
    "-Cdebug-assertions=off",
    "-Cpanic=abort",
    "-Ccodegen-units=1",
    "-Clink-arg=--threads=1",
    "-Clink-arg=--stack-first",
];

/// What to ask of rustc beyond the common flags.
#[derive(Clone, Debug, Default, Hash)]
pub struct Options {
    pub flags: Vec<OsString>,
    /// Stop before generating code, and give an empty module.
    pub only_check: bool,
    /// What the scaffold needs in the environment.
    pub variables: Vec<(&'static str, &'static str)>,
}

impl Options {
    /// Chooses the part of a runtime that serves this kind of hole.
    pub fn for_kind(kind: &Kind) -> Self {
        Self::default().with([format!("--cfg={}", kind.facts().name)])
    }

    pub fn with<T: Into<OsString>>(mut self, flags: impl IntoIterator<Item = T>) -> Self {
        self.flags.extend(flags.into_iter().map(Into::into));
        self
    }
}

pub enum Outcome {
    Module(Vec<u8>),
    Errors(Vec<Error>),
    /// It read a file or a variable that is not the crate's. Nothing that it said may be shown.
    ReadOutside,
    TimedOut,
    /// It ran into another limit, which the text names.
    Exceeded(String),
}

pub fn run(
    toolchain: &Toolchain,
    built: &Crate,
    options: &Options,
    seconds: u64,
) -> Result<Outcome> {
    let scratch = files::scratch()?;
    let folder = scratch.path();
    let unable = |what: &str| {
        MachineError(format!(
            "cannot {what} in {}; check its free space, or set TMPDIR",
            folder.display()
        ))
    };
    for (name, text) in &built.files {
        fs::write(folder.join(name), text).with_context(|| unable("write the entry"))?;
    }
    let stderr = File::create(folder.join("stderr")).with_context(|| unable("write"))?;

    let mut command = toolchain.command();
    command
        .current_dir(folder)
        .env("TMPDIR", folder)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(stderr);
    command.arg(MAIN_FILE).args(["--target", TARGET]).args(COMMON_FLAGS).args(&options.flags);
    command.arg(if options.only_check {
        "--emit=dep-info,metadata"
    } else {
        "--emit=dep-info,link"
    });
    command.envs(options.variables.iter().copied());
    ResourceLimits {
        memory_bytes: MEMORY_BYTES,
        file_bytes: FILE_BYTES,
        processor_seconds: 2 * seconds + 5,
    }
    .impose(&mut command);
    let status = (command.spawn())
        .and_then(|mut child| process::wait(&mut child, Duration::from_secs(seconds)))
        .with_context(|| {
            MachineError(format!("cannot run {}; run `caddie setup`", toolchain.rustc.display()))
        })?;

    let read = |name: &str, most: u64| {
        let mut bytes = Vec::new();
        File::open(folder.join(name))
            .and_then(|file| file.take(most).read_to_end(&mut bytes))
            .map(|_| bytes)
    };
    let read_text =
        |name| String::from_utf8_lossy(&read(name, STDERR_BYTES).unwrap_or_default()).into_owned();
    if reads_outside(&read_text("entry.d"), built) {
        return Ok(Outcome::ReadOutside);
    }
    let Some(status) = status else { return Ok(Outcome::TimedOut) };
    if !status.success() {
        return failure(status.code(), &read_text("stderr"), built);
    }
    if options.only_check {
        return Ok(Outcome::Module(Vec::new()));
    }
    let module = read("entry.wasm", MODULE_BYTES + 1)
        .with_context(|| unable("find the compiler's output"))?;
    Ok(if module.len() as u64 > MODULE_BYTES {
        Outcome::Exceeded(format!("the module is larger than {} MiB", MODULE_BYTES >> 20))
    } else {
        Outcome::Module(module)
    })
}

/// Whether rustc's own list of what it read has more than the crate. The screen should have refused
/// any such entry already; this is the second lock on the same door.
fn reads_outside(dep_info: &str, built: &Crate) -> bool {
    let is_own = |path: &str| {
        built.files.iter().any(|(name, _)| *name == path)
            || path.ends_with(".rlib")
            || path.ends_with(".rmeta")
    };
    dep_info.lines().any(|line| {
        line.starts_with("# env-dep:") || line.strip_suffix(':').is_some_and(|path| !is_own(path))
    })
}

fn failure(code: Option<i32>, stderr: &str, built: &Crate) -> Result<Outcome> {
    let errors = diagnostics::errors(stderr, built);
    let said = |signs: &[&str]| signs.iter().any(|sign| stderr.contains(sign));
    let is_in_entry = errors.iter().any(|error| error.offset.is_some());
    let is_out_of_memory =
        said(&["memory allocation of", "out of memory", "more memory than available", "bad_alloc"]);
    Ok(if is_out_of_memory && (code != Some(1) || !is_in_entry || said(&["E0080"])) {
        Outcome::Exceeded(format!("compiling takes more than {} MiB of memory", MEMORY_BYTES >> 20))
    } else if code == Some(1) && is_in_entry {
        Outcome::Errors(errors)
    } else if said(&[
        "No space left",
        "linker `rust-lld` not found",
        "can't find crate for",
        "E0514",
    ]) {
        let cause = errors.first().map_or("", |error| &error.message);
        bail!(MachineError(format!(
            "the compiler cannot build for wasm: {cause}\ncheck the free space, then run `caddie setup`"
        )));
    } else if code == Some(1) && !errors.is_empty() && !said(&["linking with"]) {
        Outcome::Errors(errors)
    } else if code.is_none_or(|code| code > 100) || !errors.is_empty() {
        Outcome::Exceeded(
            "the compiler gave up: the entry is too large for its stack, memory or files".into(),
        )
    } else {
        bail!(MachineError(format!(
            "the compiler failed: {}\nrun `caddie setup`",
            text::clipped(stderr.trim(), 400)
        )));
    })
}
