//! `caddie setup`

use anyhow::Result;

use crate::app::Context;
use crate::cli::exit::Exit;
use crate::cli::terminal;

/// Install the course's compiler with its wasm target, and print its path
///
/// It comes through rustup where that works, and else from conda-forge through micromamba, mamba or
/// conda. Your default toolchain stays as it is.
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let context = Context { course: context.course.clone(), may_install: true };
        let toolchain = context.toolchain(&context.course(&[])?)?;
        terminal::note(format!("Rust {} is ready for wasm", toolchain.version));
        terminal::print(format!("{}\n", toolchain.rustc.display()))?;
        Ok(Exit::Success)
    }
}
