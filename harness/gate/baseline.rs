//! Which rules and games each hole is judged by, so that a change cannot weaken its own judge.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;

use super::{Objection, Policy, Revisions};
use crate::course::scripts::Scripts;
use crate::course::{Entry, Hole};
use crate::judge::TestPlan;
use crate::judge::options::SuiteOptions;
use crate::support::observer::Observer;
use crate::support::text;

pub struct Baseline {
    pub holes: Vec<HoleBaseline>,
    pub objections: Vec<Objection>,
}

pub struct HoleBaseline {
    pub hole: Hole,
    pub plan: TestPlan,
    pub before: Vec<Entry>,
    pub after: Vec<Entry>,
}

impl Baseline {
    pub fn of(revisions: &Revisions, policy: Policy, observer: &dyn Observer) -> Result<Self> {
        let Revisions { base, head, .. } = revisions;
        let mut review = Review { revisions, policy, observer, objections: Vec::new() };
        if !base.files.is_empty() && base.rust != head.rust {
            review.object("course.toml", "the compiler of record is changed");
        }
        let names: BTreeSet<_> = base.hole_names().into_iter().chain(head.hole_names()).collect();
        let mut holes = Vec::new();
        for name in names {
            holes.extend(review.hole(name)?);
        }
        if revisions.has_moved() {
            review.object("course.toml", "the course has moved");
        }
        Ok(Self { holes, objections: review.objections })
    }
}

struct Review<'a> {
    revisions: &'a Revisions,
    policy: Policy,
    observer: &'a dyn Observer,
    objections: Vec<Objection>,
}

impl Review<'_> {
    /// Records a change to the course's file at `path` that only a maintainer may make.
    fn object(&mut self, path: &str, what: &str) {
        let path = format!("{}{path}", self.revisions.prefix);
        if self.policy.maintainer {
            self.observer.note(&format!("{path}: {what}, which --maintainer allows"));
        } else {
            self.objections
                .push(Objection { path, message: format!("{what}, which needs --maintainer") });
        }
    }

    /// What the base has, unless it is broken there; a change must be able to mend that.
    fn skip_if_broken<T>(&self, read: Result<T>) -> Option<T> {
        if let Err(error) = &read {
            self.observer.note(&format!("passed over in the base: {error:#}"));
        }
        read.ok()
    }

    fn hole(&mut self, name: &str) -> Result<Option<HoleBaseline>> {
        let Revisions { base, head, .. } = self.revisions;
        let settings = format!("{name}/hole.toml");
        let is_in_base = base.hole_names().contains(&name);
        let old = if is_in_base { self.skip_if_broken(base.hole(name)) } else { None };
        if !head.hole_names().contains(&name) {
            self.object(&settings, "the hole is deleted");
            return Ok(None);
        }
        let new = head.hole(name)?;
        let after = new.entries.clone();
        let Some(old) = old else {
            let plan = TestPlan::new(&new, self.scripts_of_head(&new)?, SuiteOptions::default());
            return Ok(Some(HoleBaseline { hole: new, plan, before: Vec::new(), after }));
        };

        let must_call = |hole: &Hole| BTreeSet::from_iter(hole.must_call_is_match.clone());
        if old.spec != new.spec || must_call(&old) != must_call(&new) {
            self.object(&settings, "the hole's rules or limits are changed");
        }
        let scripts = self.scripts(&old, &new)?;
        let before = old.entries.clone();
        let hole = if self.policy.maintainer { new } else { old };
        let plan = TestPlan::new(&hole, scripts, SuiteOptions::default());
        Ok(Some(HoleBaseline { hole, plan, before, after }))
    }

    fn scripts_of_head(&self, hole: &Hole) -> Result<Scripts> {
        let scripts = Scripts::of(&self.revisions.head, hole)?;
        scripts.notices.iter().for_each(|notice| self.observer.note(notice));
        Ok(scripts)
    }

    /// The games to play: the change's, and any of the base's that it may not delete.
    fn scripts(&mut self, old: &Hole, new: &Hole) -> Result<Scripts> {
        let old_scripts =
            self.skip_if_broken(Scripts::of(&self.revisions.base, old)).unwrap_or_default();
        if old.spec.kind != new.spec.kind {
            // Scripts for one game mean nothing in another.
            return if self.policy.maintainer {
                self.scripts_of_head(new)
            } else {
                Ok(old_scripts)
            };
        }
        let mut scripts = self.scripts_of_head(new)?;
        let kept: HashSet<_> = scripts.cases.iter().map(|scripted| &scripted.case).collect();
        let mut lost = old_scripts.cases;
        lost.retain(|scripted| !kept.contains(&scripted.case));
        if let Some(first) = lost.first() {
            let line = text::clipped(&old.spec.kind.script_line(&first.case), 60);
            let mut what = format!("the game `{line}` is deleted");
            if lost.len() > 1 {
                what += &format!(" with {}", text::counted(lost.len() - 1, "other"));
            }
            self.object(first.file.in_course.as_deref().unwrap_or_default(), &what);
        }
        if !self.policy.maintainer {
            scripts.cases.extend(lost);
        }
        Ok(scripts)
    }
}
