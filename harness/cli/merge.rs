//! `caddie merge`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};

use super::exit::Exit;
use super::terminal;
use crate::course::language::Language;
use crate::support::files;

/// Merge two changes to an entry token by token: a merge driver for git
///
/// Turn it on with: git config merge.caddie.driver "caddie merge %O %A %B %P"
#[derive(clap::Args)]
pub struct Args {
    /// The version that both sides started from
    base: PathBuf,

    /// One side's version, which the result replaces
    ours: PathBuf,

    /// The other side's version
    theirs: PathBuf,

    /// The entry's own path, which tells its language [default: OURS]
    path: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let read = |path: &Path| {
            fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
        };
        let (base, ours, theirs) = (read(&self.base)?, read(&self.ours)?, read(&self.theirs)?);
        let path = self.path.as_ref().unwrap_or(&self.ours).display().to_string();
        let language = Language::of_file(&path).unwrap_or(Language::Rust);
        let Some(merged) = crate::tools::merge::merged(language, &base, &ours, &theirs) else {
            files::replace(&self.ours, crate::tools::merge::conflict(&ours, &theirs))?;
            terminal::note(format!(
                "both sides changed the same tokens of {path}, so it now holds both versions"
            ));
            return Ok(Exit::Finding);
        };
        files::replace(&self.ours, merged)?;
        terminal::note(format!(
            "merged {path} by tokens; `caddie check` tells whether it is still right"
        ));
        Ok(Exit::Success)
    }
}
