//! `caddie suggest`

use std::time::{Duration, Instant};

use anyhow::Result;

use super::rewriting::{
    Rewrite, {self},
};
use crate::app::App;
use crate::cli::exit::Exit;
use crate::cli::terminal;
use crate::support::escape::printable;
use crate::support::style::{FAINT, GOOD};
use crate::support::text::{clipped, counted};
use crate::tools::suggest::{Event, Search};

/// Search for a shorter entry that does the same
///
/// The shortest goes to standard output, and each step with its saving to standard error.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rewrite: Rewrite,

    /// How long to search; proving or testing the result comes on top
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    time: u32,
}

impl Args {
    pub fn run(self, app: &App) -> Result<Exit> {
        let deadline =
            (self.time > 0).then(|| Instant::now() + Duration::from_secs(self.time.into()));
        let (course, hole, entry) = self.rewrite.open(app)?;
        let compiler = app.compiler(&course);
        let plan = app.default_plan(&course, &compiler, &hole)?;
        if let Some(finding) = app.judge(&compiler).judge(&plan, &entry)?.finding {
            terminal::note("only an entry that passes can be shortened");
            return rewriting::report_failure(&hole, &entry, &finding);
        }
        match Search::new(&compiler, hole.rank_by, &plan, &entry, &tell).run(deadline)? {
            Ok(shortest) => self.rewrite.deliver(&entry, &shortest),
            Err(finding) => rewriting::report_failure(&hole, &entry, &finding),
        }
    }
}

fn tell(event: Event) {
    match event {
        Event::Step { chars, saved, what } => {
            let what = printable(&clipped(what, 100));
            terminal::print_stderr(format!(
                "{GOOD}{:>+5}{GOOD:#} {chars:>5}  {FAINT}{what}{FAINT:#}\n",
                -saved
            ));
        }
        Event::Searched { candidates, seconds } => terminal::note(format!(
            "compiled {} in {seconds:.0} s, {:.0} a second",
            counted(candidates, "candidate"),
            candidates as f64 / seconds.max(0.001)
        )),
        Event::Proved { chars } => {
            terminal::note(format!("the version of {chars} characters is proved"))
        }
        Event::Verifying { chars, games } => {
            terminal::note(format!(
                "trying the version of {chars} characters on {}",
                counted(games, "more game")
            ));
        }
    }
}
