//! The wasm-bindgen crate, built for wasm: fetched through cargo once for each compiler.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};

use crate::engines::rust::compile::Toolchain;
use crate::engines::rust::compile::toolchain::{
    TARGET, {self},
};
use crate::support::error::MachineError;
use crate::support::observer::Observer;
use crate::support::{cache, files};

const MANIFEST: &str = include_str!("../assets/rust/bindgen/manifest.toml");
const LOCK: &str = include_str!("../assets/rust/bindgen/lock.toml");

/// The file that is written last, and names the library.
const RECEIPT: &str = "library";

pub struct BindgenLibrary {
    folder: PathBuf,
    library: PathBuf,
}

impl BindgenLibrary {
    /// The library for `toolchain`. If it has to be fetched, `observer` is told first.
    pub fn get(toolchain: &Toolchain, observer: &dyn Observer) -> Result<Self> {
        let home = files::data_home()
            .context(MachineError("there is no home folder; set CADDIE_HOME".into()))?;
        let contents = cache::fingerprint(&format!(
            "{}{}{MANIFEST}{LOCK}",
            toolchain.identity,
            toolchain.sysroot.display()
        ));
        let folder = home.join(format!("kit-{}-{contents:016x}", toolchain.version));
        let _lock = files::lock(&folder.join("lock"))?;

        let receipt =
            std::fs::read_to_string(folder.join(RECEIPT)).map(|name| libraries(&folder).join(name));
        if let Some(library) = receipt.ok().filter(|library| library.is_file()) {
            return Ok(Self { folder, library });
        }
        observer.note(&format!(
            "fetching and building wasm-bindgen through cargo, this once, in {}",
            folder.display()
        ));
        build(toolchain, &folder)?;
        let names = libraries(&folder)
            .read_dir()?
            .flatten()
            .filter_map(|file| file.file_name().into_string().ok());
        let name = names
            .into_iter()
            .find(|name| name.starts_with("libwasm_bindgen-") && name.ends_with(".rlib"));
        let name = name.with_context(|| {
            MachineError(format!(
                "cargo built no wasm-bindgen; delete {} and try again",
                folder.display()
            ))
        })?;
        files::replace(&folder.join(RECEIPT), &name)?;
        Ok(Self { library: libraries(&folder).join(name), folder })
    }

    /// The flags that let rustc use it.
    pub fn flags(&self) -> [OsString; 3] {
        let flag =
            |prefix: &str, path: &Path| OsString::from_iter([prefix.as_ref(), path.as_os_str()]);
        [
            flag("--extern=wasm_bindgen=", &self.library),
            flag("-Ldependency=", &libraries(&self.folder)),
            flag("-Ldependency=", &self.folder.join("target/release/deps")),
        ]
    }
}

fn libraries(folder: &Path) -> PathBuf {
    folder.join("target").join(TARGET).join("release/deps")
}

fn build(toolchain: &Toolchain, folder: &Path) -> Result<()> {
    for (name, text) in [("Cargo.toml", MANIFEST), ("Cargo.lock", LOCK), ("lib.rs", "#![no_std]\n")]
    {
        files::replace(&folder.join(name), text)?;
    }
    let own_cargo = toolchain::program_in(&toolchain.sysroot, "cargo");
    let mut command = Command::new(if own_cargo.is_file() { own_cargo } else { "cargo".into() });
    command.args([
        "build",
        "--quiet",
        "--release",
        "--locked",
        "--target-dir=target",
        "--target",
        TARGET,
    ]);
    command.current_dir(folder).stdin(Stdio::null()).stdout(io::stderr());
    command.env("RUSTC", &toolchain.rustc).env("CARGO_BUILD_BUILD_DIR", folder.join("target"));
    // No path of this machine may reach a page, and no flag of the user's may change one.
    let cargo_home =
        files::path_setting("CARGO_HOME").or_else(|| Some(std::env::home_dir()?.join(".cargo")));
    command.env(
        "CARGO_ENCODED_RUSTFLAGS",
        format!("--remap-path-prefix={}=", cargo_home.unwrap_or_default().display()),
    );
    if !command.status().is_ok_and(|status| status.success()) {
        bail!(MachineError(format!(
            "cargo could not fetch and build wasm-bindgen\n\
             it needs the network and a C linker this once; to see why, run `cargo build` in {}",
            folder.display()
        )));
    }
    Ok(())
}
