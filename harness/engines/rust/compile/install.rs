//! Installing a compiler for wasm: through rustup where that works, else from conda-forge.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::toolchain::{self, TARGET, Toolchain};
use crate::support::error::MachineError;
use crate::support::observer::Observer;
use crate::support::{files, process};

/// What conda-forge is asked for when the course names no compiler.
const USUAL_VERSION: &str = "1.96";

/// A download that hangs must not keep the next way from being tried.
const RUSTUP_TIMEOUT: Duration = Duration::from_secs(150);
const CONDA_TIMEOUT: Duration = Duration::from_secs(900);

/// A compiler of version `wanted`, installed if need be; failing that, any that works.
pub fn install(wanted: Option<&str>, observer: &dyn Observer) -> Result<Toolchain> {
    let home = files::data_home()
        .context(MachineError("there is no home folder; set CADDIE_HOME".into()))?;
    let _lock = files::lock(&home.join("setup.lock"))?;
    let present = Toolchain::find(wanted);
    let is_chosen = files::path_setting("RUSTC").is_some();
    if is_chosen || present.as_ref().is_ok_and(|found| wanted.is_none_or(|wanted| found.is(wanted)))
    {
        return present;
    }

    let installer = Installer { observer };
    let version = wanted.unwrap_or(USUAL_VERSION);
    let installed = match wanted {
        Some(version) => installer.rustup_toolchain(version),
        None => installer.rustup_target(),
    }
    .or_else(|| installer.conda(version, &home.join(format!("rust-{version}"))));
    if let (Some(toolchain), Some(registry)) = (&installed, toolchain::registry()) {
        files::replace(&registry.join(version), toolchain.rustc.as_os_str().as_encoded_bytes())?;
    }
    match installed.or(present.ok()).or_else(|| wanted.and_then(|_| installer.rustup_target())) {
        Some(toolchain) => Ok(toolchain),
        None => bail!(MachineError(format!(
            "neither rustup nor conda-forge gave a compiler for wasm\n\
             install rustup or micromamba and run `caddie setup` again, or run `rustup target add {TARGET}`"
        ))),
    }
}

struct Installer<'a> {
    observer: &'a dyn Observer,
}

impl Installer<'_> {
    fn rustup_toolchain(&self, version: &str) -> Option<Toolchain> {
        let rustup = process::find(&["rustup"])?;
        self.observer.note(&format!("installing Rust {version} for wasm with rustup"));
        let arguments = [
            "toolchain",
            "install",
            version,
            "--profile=minimal",
            "--no-self-update",
            "--target",
            TARGET,
        ];
        self.run(Command::new(&rustup).args(arguments), RUSTUP_TIMEOUT)?;
        let which =
            Command::new(&rustup).args(["which", "--toolchain", version, "rustc"]).output().ok()?;
        Toolchain::probe(&PathBuf::from(String::from_utf8_lossy(&which.stdout).trim_end())).ok()
    }

    fn rustup_target(&self) -> Option<Toolchain> {
        let rustup = process::find(&["rustup"])?;
        self.observer.note("adding the wasm target with rustup");
        self.run(Command::new(rustup).args(["target", "add", TARGET]), RUSTUP_TIMEOUT)?;
        Toolchain::probe(Path::new("rustc")).ok()
    }

    fn conda(&self, version: &str, prefix: &Path) -> Option<Toolchain> {
        let conda = process::find(&["micromamba", "mamba", "conda"])?;
        self.observer.note(&format!(
            "installing Rust {version} for wasm from conda-forge, in {}",
            prefix.display()
        ));
        // Whatever is there was never registered, so it is what an interrupted run left.
        std::fs::remove_dir_all(prefix).ok();
        let mut command = Command::new(conda);
        command.args([
            "create",
            "--yes",
            "--quiet",
            "--override-channels",
            "--channel=conda-forge",
            "--prefix",
        ]);
        command
            .arg(prefix)
            .args([format!("rust={version}"), format!("rust-std-{TARGET}={version}")]);
        self.run(&mut command, CONDA_TIMEOUT)?;
        // On Windows, conda-forge's packages are under `Library`.
        let probe = |root: PathBuf| Toolchain::probe(&toolchain::program_in(&root, "rustc")).ok();
        [prefix.to_owned(), prefix.join("Library")].into_iter().find_map(probe)
    }

    /// Runs an installer with its output on standard error, which leaves a report whole.
    fn run(&self, command: &mut Command, timeout: Duration) -> Option<()> {
        command.env("RUST_BACKTRACE", "0").stdin(Stdio::null()).stdout(io::stderr());
        let status = process::run(command, timeout);
        if matches!(status, Ok(Some(status)) if status.success()) {
            return Some(());
        }
        self.observer.note("that did not work");
        None
    }
}
