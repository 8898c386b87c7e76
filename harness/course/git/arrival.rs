//! When each entry reached its score, which decides ties.
//!
//! A golfer chooses a commit's date and its parents, but not when it is merged. So what counts is
//! the order of the main branch's own commits: its chain of first parents.

use std::cmp::Reverse;
use std::iter;

use anyhow::Result;

use super::Repository;
use super::history::{History, Version, Walk};
use crate::course::source::Score;
use crate::course::{Entry, Hole, source};

/// The earlier is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arrival {
    /// This many commits ago.
    OnMain(Reverse<usize>),
    /// This many commits ago on the branch that is checked out, and not yet on the main branch.
    OnBranch(Reverse<usize>),
    Uncommitted,
}

pub struct Arrivals {
    main: Option<History>,
    head: History,
}

impl Arrivals {
    pub fn read(repository: &Repository) -> Result<Self> {
        let read = |revision: &str| History::read(repository, revision, Walk::FirstParents);
        Ok(Self {
            main: repository.main_branch().as_deref().map(read).transpose()?,
            head: read("HEAD")?,
        })
    }

    pub fn of(&self, hole: &Hole, entry: &Entry) -> Arrival {
        let in_head = self.head.versions(&hole.name, &entry.file_name());
        if let Some(main) = &self.main {
            // The main branch may know the entry by a name that it has had before.
            let earlier_names = in_head.iter().map(|version| version.name);
            let names = iter::once(entry.name.as_str()).chain(earlier_names);
            let on_main = names
                .map(|name| main.versions(&hole.name, &entry.language.file_name(name)))
                .find(|found| !found.is_empty());
            if let Some(age) = age_of_score(hole, entry, &on_main.unwrap_or_default()) {
                return Arrival::OnMain(Reverse(age));
            }
        }
        age_of_score(hole, entry, &in_head)
            .map_or(Arrival::Uncommitted, |age| Arrival::OnBranch(Reverse(age)))
    }
}

/// The age of the oldest of `versions`, newest first, since which the entry has had its score.
fn age_of_score(hole: &Hole, entry: &Entry, versions: &[Version]) -> Option<usize> {
    let others = hole.entries.iter().filter(|other| other.name != entry.name);
    let rivals: Vec<_> = others.filter_map(|other| other.source.as_deref().ok()).collect();
    let has_score = |version: &&Version| Score::of(version.source) == entry.score();

    let (mut newer, mut age) = (entry.source.as_deref().ok()?, None);
    // The main branch may have moved on, to other scores, since this checkout.
    for version in versions.iter().skip_while(|version| !has_score(version)).take_while(has_score) {
        // An old entry of the same length does not pass its age to a rival's that is pasted over it.
        let likeness_to_own = source::likeness(newer, version.source);
        if rivals.iter().any(|rival| source::likeness(newer, rival) > likeness_to_own) {
            break;
        }
        (newer, age) = (version.source, Some(version.age));
    }
    age
}
