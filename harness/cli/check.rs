//! `caddie check`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use caddie::script::Numbering;
use clap::ValueEnum;

use crate::app::{
    Context, Round, Targets, browser, {self},
};
use crate::cli::exit::Exit;
use crate::cli::terminal;
use crate::course::Course;
use crate::course::scripts::{
    Scripts, {self},
};
use crate::course::targets::Selection;
use crate::judge::plan::Shard;
use crate::judge::{Depth, SuiteOptions};
use crate::render::{Format, Report};
use crate::support::{files, text};

/// Judge entries and report their sizes
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    targets: Targets,

    /// Also replay this script; may be given more than once
    #[arg(long, value_name = "FILE")]
    games: Vec<PathBuf>,

    /// The scripts of --games count from 0
    #[arg(long, requires = "games")]
    zero_based: bool,

    /// Skip the generated games
    #[arg(long)]
    scripted_only: bool,

    /// Add this many more seeded games
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u64).range(..=1 << 48))]
    random: u64,

    /// The seed of the games that --random adds
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Play only the Ith of N equal shares of all the games; I counts from 1
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Add each failing game to its hole's games/saved.txt
    #[arg(long)]
    save: bool,

    /// Also click through each entry's page in headless Chromium
    #[arg(long)]
    browser: bool,

    /// Judge anyone's page, in headless Chromium, by the rules of --hole
    #[arg(long, value_name = "FILE", requires = "hole", conflicts_with_all = ["browser", "targets"])]
    page: Option<PathBuf>,

    /// The form of the report
    #[arg(long, value_enum, default_value_t)]
    format: CheckFormat,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum CheckFormat {
    #[default]
    Text,
    Json,
    Markdown,
    Junit,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let course = context.course(&self.targets.targets)?;
        if self.save {
            course.folder()?;
        }
        let selections = self.targets.select(&course)?;
        ensure!(
            self.games.is_empty() || selections.len() == 1,
            "a script is for one hole; name it, as in `caddie check HOLE --games FILE`"
        );

        let mut exit = Exit::Success;
        let rounds = selections.into_iter().map(|selection| self.round(&course, selection?));
        let mut rounds = app::keep_going(rounds, &mut exit);
        if rounds.is_empty() && exit != Exit::Success {
            return Ok(exit);
        }
        let report = match &self.page {
            Some(file) => browser::judge_page(file, rounds.remove(0))?,
            None if self.browser => {
                browser::judge_built_pages(&context.toolchain(&course)?, &rounds)?
            }
            None => app::judge_rounds(&context.toolchain(&course)?, &rounds)?,
        };

        terminal::print(match self.format {
            CheckFormat::Text => report.render(Format::Text),
            CheckFormat::Json => report.render(Format::Json),
            CheckFormat::Markdown => report.render(Format::Markdown),
            CheckFormat::Junit => report.junit(),
        })?;
        if self.save {
            save_failures(&course, &report)?;
        }
        Ok(exit.max(Exit::from_passed(report.passes())))
    }

    fn round(&self, course: &Course, selection: Selection) -> Result<Round> {
        let hole = &selection.hole;
        let mut scripts = Scripts::of(course, &hole.name, hole.spec)?;
        let numbering = if self.zero_based { Numbering::FromZero } else { Numbering::FromOne };
        for path in &self.games {
            scripts.add_file(path, hole.spec, numbering)?;
        }
        if self.scripted_only && scripts.len() == 0 && self.random == 0 {
            terminal::warn(format!(
                "{} has no scripted games, so its entries are only compiled",
                hole.name
            ));
        }
        let options = SuiteOptions {
            depth: if self.scripted_only { Depth::None } else { Depth::All },
            random: self.random.try_into()?,
            seed: self.seed,
            shard: self.shard.unwrap_or_default(),
        };
        Ok(Round { plan: app::plan_of(hole, scripts, options), selection })
    }
}

fn save_failures(course: &Course, report: &Report) -> Result<()> {
    for part in &report.holes {
        let own_scripts = course.shown(&format!("{}/games/", part.hole.name));
        for (entry, finding) in part.findings() {
            let Some(evidence) = &finding.evidence else { continue };
            let comment = format!("{}: {}", entry.name, text::clipped(&finding.message, 60));
            let saved = match evidence.origin.starts_with(&own_scripts) {
                true => None,
                false => scripts::save(
                    course.folder()?,
                    &part.hole,
                    &evidence.moves,
                    &text::printable(&comment),
                )?,
            };
            terminal::note(match saved {
                Some(path) => {
                    format!("added the game that {} fails to {}", entry.name, files::shown(&path))
                }
                None => format!("the hole's scripts catch {} already", entry.name),
            });
        }
    }
    Ok(())
}
