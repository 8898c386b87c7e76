//! Every hole that a repository has had, followed through its renames, with all that landed in it.

use std::collections::BTreeMap;

use super::golfers::Golfers;
use super::hole::{Arrival, HoleFile, HoleLedger, Stop};
use super::landings::{self, Landing, Tree};
use crate::course::git::log::{Commit, FileChange, Log};
use crate::course::{Course, REFEREE, read_source};
use crate::support::time::Time;

pub struct Ledger<'a> {
    pub(super) golfers: Golfers,
    holes: Vec<HoleLedger<'a>>,
    /// The course's folder in the repository: empty, or ending in `/`.
    prefix: String,
    pub last_landing: Option<&'a Commit>,
}

/// What one landing does to one hole: each file by its path in the hole's folder.
pub(super) type HoleChanges<'a> = Vec<(&'a str, &'a FileChange)>;

impl<'a> Ledger<'a> {
    /// What has landed in `log`. The files of `course`, which is at `prefix`, come last: where they
    /// differ from the log's, they are the youngest versions, and earn nothing.
    pub fn new(log: &'a Log, course: &Course, prefix: &str) -> Self {
        let mut ledger = Self::of_log(log, prefix);
        let last = log.commits.len().checked_sub(1);
        let mut committed = last.map(|last| landings::tree_at(log, last)).unwrap_or_default();
        committed.retain(|path, _| path.starts_with(prefix));
        let read =
            |(path, content)| Some((format!("{prefix}{path}"), read_source(content).ok()?.into()));
        let files = course.files.iter().filter(|(path, _)| split(path).is_some());
        let working: Tree = files.filter_map(read).collect();
        ledger.land(usize::MAX, &landings::difference(&committed, &working), None);
        ledger
    }

    /// What had landed in `log` with its last landing by `time`.
    pub fn until(log: &'a Log, prefix: &str, time: Time) -> Self {
        let landings = landings::of(log);
        let last = landings.iter().rposition(|landing| landing.commit.time <= time);
        Self::of_landings(&landings[..last.map_or(0, |last| last + 1)], prefix)
    }

    pub(super) fn of_log(log: &'a Log, prefix: &str) -> Self {
        Self::of_landings(&landings::of(log), prefix)
    }

    fn of_landings(landings: &[Landing<'a>], prefix: &str) -> Self {
        let last_landing = landings.last().map(|landing| landing.commit);
        let commits = landings.iter().flat_map(|landing| &landing.brought);
        let golfers = Golfers::new(commits.flat_map(|commit| &commit.people));
        let mut ledger = Self { golfers, holes: Vec::new(), prefix: prefix.into(), last_landing };
        for (number, landing) in landings.iter().enumerate() {
            ledger.land(number, &landing.changes, Some(landing));
        }
        ledger.holes.iter_mut().for_each(HoleLedger::close);
        ledger
    }

    /// The hole that has this name now.
    pub fn hole(&self, name: &str) -> Option<&HoleLedger<'a>> {
        Some(&self.holes[self.place_of(name)?])
    }

    /// The hole that has this name, or else the one that has come to have it in a `later` ledger of
    /// the same log. That has the same holes in the same places.
    pub fn hole_as_named_in(&self, later: &Ledger, name: &str) -> Option<&HoleLedger<'a>> {
        let renamed = || self.holes.get(later.place_of(name)?).filter(|hole| hole.exists());
        self.hole(name).or_else(renamed)
    }

    fn place_of(&self, name: &str) -> Option<usize> {
        let folder = format!("{}{name}", self.prefix);
        self.holes.iter().position(|hole| hole.folder == folder && hole.exists())
    }

    fn land(&mut self, number: usize, changes: &[FileChange], landing: Option<&Landing<'a>>) {
        let mut by_folder = BTreeMap::<_, HoleChanges>::new();
        for change in changes {
            if let Some((folder, file)) = split(&change.path) {
                by_folder.entry(folder).or_default().push((file, change));
            }
        }
        // All that goes is taken first, so that what comes can be seen to continue it.
        let existing = |holes: &[HoleLedger], folder: &str| {
            holes.iter().position(|hole| hole.folder == folder && hole.exists())
        };
        let places: Vec<_> = by_folder.keys().map(|folder| existing(&self.holes, folder)).collect();
        for (place, changes) in places.iter().zip(by_folder.values()) {
            if let Some(place) = *place {
                self.holes[place].remove(number, changes);
            }
        }
        for (place, (folder, changes)) in places.into_iter().zip(&by_folder) {
            if changes.iter().all(|(_, change)| change.text.is_none()) {
                continue;
            }
            let place = place.unwrap_or_else(|| self.continued(number, folder, changes));
            let Self { holes, golfers, .. } = self;
            holes[place].add(number, folder, changes, |path, old_path| {
                landing.map(|landing| arrival(landing, golfers, path, old_path))
            });
        }
    }

    /// The hole that a new folder is: one that has gone and is like it, or else a new one.
    fn continued(&mut self, number: usize, folder: &str, changes: &HoleChanges) -> usize {
        let gone = self.holes.iter().enumerate().filter(|(_, hole)| !hole.exists());
        let rated = gone.map(|(place, hole)| (hole.kinship(number, folder, changes), place));
        match rated.max() {
            Some((1.., place)) => place,
            _ => {
                self.holes.push(HoleLedger::new(folder));
                self.holes.len() - 1
            }
        }
    }
}

fn arrival<'a>(
    landing: &Landing<'a>,
    golfers: &Golfers,
    path: &str,
    old_path: Option<&str>,
) -> Arrival<'a> {
    let touches = landing.touches(path, old_path);
    let stops = touches.iter().filter_map(|touch| {
        let file = HoleFile::new(split(&touch.change.path)?.1, touch.change.text.clone()?)?;
        Some(Stop { commit: touch.commit, file })
    });
    Arrival {
        commit: landing.commit,
        golfers: golfers.among(touches.iter().flat_map(|touch| &touch.commit.people)),
        way: stops.collect(),
    }
}

/// A path as a hole's folder, and a file of that hole which bears on credit.
fn split(path: &str) -> Option<(&str, &str)> {
    let (folder, name) = path.rsplit_once('/')?;
    match folder.strip_suffix("/entries") {
        Some(hole) => Some((hole, &path[hole.len() + 1..])),
        None => ["hole.toml", REFEREE].contains(&name).then_some((folder, name)),
    }
}
