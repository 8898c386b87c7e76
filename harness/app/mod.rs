//! What the commands do, short of reading arguments and printing: finding the course and the
//! compiler, and taking entries through the layers below.

pub mod browser;
pub mod check;
pub mod pages;
mod site_folder;

use std::path::PathBuf;

use anyhow::{Context as _, Result};

use crate::course;
use crate::course::git::Repository;
use crate::course::git::history::History;
use crate::course::scripts::Scripts;
use crate::course::{Course, Hole, targets};
use crate::engines::rust::compile::{Toolchain, install};
use crate::judge::options::SuiteOptions;
use crate::judge::{EntryJudge, TestPlan};
use crate::support::observer::Observer;

/// One run of caddie, with its global flags.
#[derive(Clone)]
pub struct App {
    pub course: Option<PathBuf>,
    pub may_install: bool,
    pub observer: &'static dyn Observer,
}

impl App {
    /// The course on disk, if there is one. An entry's file brings its own, unless `--course` is given.
    fn course_on_disk(&self, targets: &[String]) -> Result<Option<Course>> {
        match (&self.course, targets.iter().find_map(|target| targets::course_around(target))) {
            (None, Some(root)) => Course::at(&root).map(Some),
            (chosen, _) => Course::find(chosen.as_deref()),
        }
    }

    /// Likewise, falling back on the built-in course.
    pub fn course(&self, targets: &[String]) -> Result<Course> {
        if let Some(course) = self.course_on_disk(targets)? {
            return Ok(course);
        }
        self.observer.note("there is no golf folder here or above, so this is the built-in course");
        Course::built_in()
    }

    /// Likewise for a command that needs a folder, and so cannot fall back.
    pub fn own_course(&self, targets: &[String]) -> Result<Course> {
        self.course_on_disk(targets)?.context(course::NO_FOLDER)
    }

    pub fn toolchain(&self, course: &Course) -> Result<Toolchain> {
        let wanted = course.rust.as_deref();
        let toolchain = if self.may_install {
            install::install(wanted, self.observer)?
        } else {
            Toolchain::find(wanted)?
        };
        if let Some(wanted) = wanted.filter(|wanted| !toolchain.is(wanted)) {
            self.observer.warn(&format!(
                "the course's compiler is Rust {wanted} and this is {}, so a verdict may differ; \
                 `caddie setup` installs the course's",
                toolchain.version
            ));
        }
        Ok(toolchain)
    }

    pub fn judge<'a>(&self, toolchain: &'a Toolchain) -> EntryJudge<'a> {
        EntryJudge { toolchain, observer: self.observer }
    }

    /// A plan of these scripts, whose notices are shown.
    pub fn plan(&self, hole: &Hole, scripts: Scripts, options: SuiteOptions) -> TestPlan {
        scripts.notices.iter().for_each(|notice| self.observer.note(notice));
        TestPlan::new(hole, scripts, options)
    }

    /// The plan of a plain `check`.
    pub fn default_plan(&self, course: &Course, hole: &Hole) -> Result<TestPlan> {
        Ok(self.plan(hole, Scripts::of(course, hole)?, SuiteOptions::default()))
    }

    /// The course's history, where it has one and there is git to read it.
    pub fn history_if_any(&self, course: &Course) -> Option<History> {
        History::read(&Repository::around(course.root.as_deref()?).ok()?).ok()
    }
}
