//! `caddie setup`

use anyhow::Result;

use crate::app::App;
use crate::cli::exit::Exit;
use crate::cli::terminal;

/// Install the course's compiler with its wasm target, and print its path
///
/// It comes through rustup where that works, and else from conda-forge through micromamba, mamba or
/// conda. Your default toolchain stays as it is.
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self, app: &App) -> Result<Exit> {
        let app = App { may_install: true, ..app.clone() };
        let compiler = app.compiler(&app.course(&[])?);
        let toolchain = compiler.get()?;
        terminal::note(format!("Rust {} is ready for wasm", toolchain.version));
        terminal::print(format!("{}\n", toolchain.rustc.display()))?;
        Ok(Exit::Success)
    }
}
