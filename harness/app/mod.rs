//! What the commands share: finding the course, the entries and the compiler, and saying so.

pub mod browser;
pub mod pages;
pub mod site_folder;

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result};

use crate::cli::exit::Exit;
use crate::cli::terminal::{
    Progress, {self},
};
use crate::course::git::Repository;
use crate::course::git::history::History;
use crate::course::scripts::Scripts;
use crate::course::targets::{
    Selection, {self},
};
use crate::course::{
    Course, Entry, Hole, {self},
};
use crate::engines::rust::compile::{Toolchain, install};
use crate::engines::verdict::Judgement;
use crate::judge::{EntryJudge, Job, SuiteOptions, TestPlan};
use crate::render::{EntryReport, HoleReport, Report};

/// The global flags.
pub struct Context {
    pub course: Option<PathBuf>,
    pub may_install: bool,
}

impl Context {
    /// The course on disk, if there is one. An entry's file brings its own, unless `--course` is given.
    fn course_on_disk(&self, targets: &[String]) -> Result<Option<Course>> {
        match (&self.course, targets.iter().find_map(|target| targets::course_around(target))) {
            (None, Some(root)) => Course::at(&root).map(Some),
            (chosen, _) => Course::find(chosen.as_deref()),
        }
    }

    /// Likewise, falling back on the built-in course.
    pub fn course(&self, targets: &[String]) -> Result<Course> {
        self.course_on_disk(targets)?.map(Ok).unwrap_or_else(|| {
            terminal::note("there is no golf folder here or above, so this is the built-in course");
            Course::built_in()
        })
    }

    /// Likewise for a command that needs a folder, and so cannot fall back.
    pub fn own_course(&self, targets: &[String]) -> Result<Course> {
        self.course_on_disk(targets)?.context(course::NO_FOLDER)
    }

    pub fn toolchain(&self, course: &Course) -> Result<Toolchain> {
        let wanted = course.rust.as_deref();
        let toolchain = match self.may_install {
            true => install::install(wanted, &|step| terminal::note(step))?,
            false => Toolchain::find(wanted)?,
        };
        if let Some(wanted) = wanted.filter(|wanted| !toolchain.is(wanted)) {
            terminal::warn(format!(
                "the course's compiler is Rust {wanted} and this is {}, so a verdict may differ; \
                 `caddie setup` installs the course's",
                toolchain.version
            ));
        }
        Ok(toolchain)
    }
}

/// Any number of entries.
#[derive(clap::Args)]
pub struct Targets {
    /// Holes, hole/entry names or source files [default: the whole course]
    #[arg(value_name = "TARGET")]
    pub targets: Vec<String>,

    /// The hole that a file outside the course is for
    #[arg(long)]
    pub hole: Option<String>,
}

impl Targets {
    pub fn select(&self, course: &Course) -> Result<Vec<Result<Selection>>> {
        targets::select(course, &self.targets, self.hole.as_deref())
    }
}

/// One entry.
#[derive(clap::Args)]
pub struct Target {
    /// An entry as hole/entry, or a source file
    pub target: String,

    /// The hole that a file outside the course is for
    #[arg(long)]
    pub hole: Option<String>,
}

impl Target {
    pub fn course(&self, context: &Context) -> Result<Course> {
        context.course(std::slice::from_ref(&self.target))
    }

    pub fn select(&self, course: &Course) -> Result<(Hole, Entry)> {
        targets::select_entry(course, &self.target, self.hole.as_deref())
    }
}

/// Reports the errors among `results` and raises `exit` for them, so that the rest can go ahead.
pub fn keep_going<T>(results: impl IntoIterator<Item = Result<T>>, exit: &mut Exit) -> Vec<T> {
    let report =
        |result: Result<T>| result.map_err(|error| *exit = terminal::error(&error).max(*exit)).ok();
    results.into_iter().filter_map(report).collect()
}

/// A plan of these scripts, whose notices are shown.
pub fn plan_of(hole: &Hole, scripts: Scripts, options: SuiteOptions) -> TestPlan {
    scripts.notices.iter().for_each(terminal::note);
    TestPlan::new(hole, scripts, options)
}

/// The plan that a plain `check` sets.
pub fn default_plan(course: &Course, hole: &Hole) -> Result<TestPlan> {
    Ok(plan_of(hole, Scripts::of(course, &hole.name, hole.spec)?, SuiteOptions::default()))
}

/// The history of the repository around `folder`, where there is one and git to read it.
pub fn history_if_any(folder: &Path) -> Option<History> {
    History::read(&Repository::around(folder).ok()?).ok()
}

/// Runs `work` with an judge that shows its progress.
pub fn examining<T>(toolchain: &Toolchain, work: impl FnOnce(&EntryJudge) -> T) -> T {
    let progress = Progress::new();
    work(&EntryJudge { toolchain, progress: &|task, done, total| progress.show(task, done, total) })
}

/// Entries, with what they must pass.
pub struct Round {
    pub selection: Selection,
    pub plan: TestPlan,
}

/// Judges every entry of every round.
pub fn judge_rounds(toolchain: &Toolchain, rounds: &[Round]) -> Result<Report> {
    let jobs: Vec<_> = (rounds.iter())
        .flat_map(|Round { selection, plan }| {
            selection.entries.iter().map(move |entry| Job { plan, entry })
        })
        .collect();
    let mut judgements = examining(toolchain, |judge| judge.judge_all(&jobs))?.into_iter();
    let holes = rounds.iter().map(|round| round.report(&mut judgements)).collect();
    Ok(Report { rust: Some(toolchain.version.clone()), holes })
}

impl Round {
    /// The round's part of a report, taking one judgement for each entry.
    pub fn report(&self, judgements: impl Iterator<Item = Judgement>) -> HoleReport {
        let Self { selection, plan } = self;
        let rows = selection.entries.iter().zip(judgements);
        let rows = rows.map(|(entry, judgement)| EntryReport::new(entry.clone(), Some(judgement)));

        let mut report = HoleReport::new(selection.hole.clone(), Some(plan.into()), rows.collect());
        if selection.is_whole() {
            // The earlier entry keeps a tie. Git is asked only if there is one.
            let file = selection.entries.first().and_then(|entry| entry.file.as_deref());
            let history = LazyCell::new(|| history_if_any(file?.ancestors().nth(3)?));
            let age = |entry: &Entry| {
                history.as_ref()?.age_of_score(&selection.hole.name, &entry.name, entry.score())
            };
            report.award_record(|entry| Reverse(age(entry)));
        }
        report
    }
}
