//! `caddie setup`

use anyhow::Result;

use crate::app::App;
use crate::cli::exit::Exit;
use crate::cli::terminal;

/// Install the course's compiler with its wasm target and its Python, and print the compiler's path
///
/// They come through rustup and uv where those work, and else from conda-forge through micromamba,
/// mamba or conda. Your default toolchain and your own Python stay as they are.
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self, app: &App) -> Result<Exit> {
        let app = App { may_install: true, ..app.clone() };
        let course = app.course(&[])?;
        let toolchains = app.toolchains(&course);
        let toolchain = toolchains.rust()?;
        terminal::note(format!("Rust {} is ready for wasm", toolchain.version));
        if course.settings.python.is_some()
            && let Ok(python) = toolchains.python()
        {
            terminal::note(format!("Python {} is ready", python.version));
        }
        terminal::print(format!("{}\n", toolchain.rustc.display()))?;
        Ok(Exit::Success)
    }
}
