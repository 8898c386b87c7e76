//! The two sides of a comparison: the working tree, and the commit that it is set against.

use std::collections::BTreeSet;

use anyhow::Result;

use super::Policy;
use crate::course;
use crate::course::Course;
use crate::course::git::{Repository, UNSHALLOW};
use crate::support::observer::Observer;

pub struct Revisions {
    pub head: Course,
    pub base: Course,
    /// The revision that was asked for, and its merge base with `HEAD`.
    pub revision: String,
    pub commit: String,
    /// The course's folder in the repository: empty, or ending in `/`.
    pub prefix: String,
    /// Each path in the repository that differs between the two.
    changed: BTreeSet<String>,
}

impl Revisions {
    /// Sets `head` against `revision`, or else against the main branch.
    pub fn read(head: Course, revision: Option<&str>, observer: &dyn Observer) -> Result<Self> {
        let repository = Repository::around(head.folder()?)?;
        let (revision, commit) = repository.merge_base(revision)?;
        if repository.is_shallow {
            observer
                .warn(&format!("this clone is shallow, so the base may be too new; {UNSHALLOW}"));
        }
        let label = format!("{}:{}", &commit[..7], repository.prefix.trim_end_matches('/'));
        let base = Course::from_files(label, repository.course_files(&commit)?)?;
        let changed = repository.changed_paths(&commit)?;
        Ok(Self { head, base, revision, commit, prefix: repository.prefix, changed })
    }

    /// The side whose compiler judges both.
    pub fn ruling_course(&self, policy: Policy) -> &Course {
        if policy.maintainer || self.base.files.is_empty() { &self.head } else { &self.base }
    }

    /// Whether the course was moved, or swapped for a link, and so would pass as a new one.
    pub fn has_moved(&self) -> bool {
        let is_elsewhere =
            |path: &String| path.ends_with("/hole.toml") && !path.starts_with(&self.prefix);
        self.base.files.is_empty() && self.changed.iter().any(is_elsewhere)
    }

    /// The changed paths that are no entry or its notes.
    pub fn outside_entries(&self) -> Vec<String> {
        self.changed.iter().filter(|path| !self.is_entry(path)).cloned().collect()
    }

    fn is_entry(&self, path: &str) -> bool {
        path.strip_prefix(&self.prefix)
            .is_some_and(|path| course::files::is_meaningful(path) && path.contains("/entries/"))
    }
}
