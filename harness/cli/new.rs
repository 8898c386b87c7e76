//! `caddie new`

use anyhow::{Context as _, Result, anyhow, ensure};

use crate::app::App;
use crate::cli::exit::Exit;
use crate::cli::terminal;
use crate::course;
use crate::course::language;
use crate::course::language::Language;
use crate::support::files;

/// Start an entry, from a readable one that passes
#[derive(clap::Args)]
pub struct Args {
    /// The hole and the new entry's name, which ends in .js for JavaScript
    #[arg(value_name = "HOLE/NAME")]
    target: String,
}

impl Args {
    pub fn run(self, app: &App) -> Result<Exit> {
        let (hole, name) =
            self.target.split_once('/').context("write HOLE/NAME, such as connect-four/mine")?;
        ensure!(!Language::is_other(name), language::not_an_entry(name, hole));
        let language = Language::of_file(name).unwrap_or(Language::Rust);
        let name = language::entry_name(name);
        course::check_name(name.strip_suffix(language.extension()).unwrap_or(name))
            .map_err(|reason| anyhow!(reason))?;
        let course = app.own_course(&[])?;
        let hole = course.hole(hole)?;

        let path = course.folder()?.join(&hole.name).join("entries").join(language.file_name(name));
        ensure!(
            path.symlink_metadata().is_err(),
            "{} exists already; choose another name",
            files::shown(&path)
        );
        files::create(&path, hole.spec.kind.starter(language))?;
        terminal::print(format!(
            "Wrote {}. Next: caddie watch {}/{name}\n",
            files::shown(&path),
            hole.name
        ))?;
        if language == Language::Rust && hole.must_call_is_match.iter().any(|bound| bound == name) {
            terminal::note(format!(
                "in this hole, an entry named `{name}` passes only once it calls `is_match`"
            ));
        }
        Ok(Exit::Success)
    }
}
