//! Settling which rules and games each hole is judged by, so that a change cannot weaken its judge.

use std::collections::{BTreeSet, HashSet};

use anyhow::Result;

use super::{Comparison, Objection, Policy};
use crate::course::scripts::Scripts;
use crate::course::{Course, Entry, Hole};
use crate::judge::{SuiteOptions, TestPlan};
use crate::support::text;

pub struct Settled {
    pub hole: Hole,
    pub plan: TestPlan,
    pub before: Vec<Entry>,
    pub after: Vec<Entry>,
}

pub fn settle(
    base: &Course,
    head: &Course,
    policy: Policy,
    comparison: &mut Comparison,
) -> Result<Vec<Settled>> {
    let mut settler = Settler { base, head, policy, comparison };
    if !base.files.is_empty() && base.rust != head.rust {
        settler.object("course.toml".into(), "the compiler of record is changed");
    }
    let names: BTreeSet<_> = base.hole_names().into_iter().chain(head.hole_names()).collect();
    names.into_iter().filter_map(|name| settler.hole(name).transpose()).collect()
}

struct Settler<'a> {
    base: &'a Course,
    head: &'a Course,
    policy: Policy,
    comparison: &'a mut Comparison,
}

impl Settler<'_> {
    fn object(&mut self, path: String, what: &str) {
        if self.policy.maintainer {
            self.comparison
                .notices
                .push(format!("{}: {what}, which --maintainer allows", self.head.shown(&path)));
        } else {
            self.comparison
                .objections
                .push(Objection { path, message: format!("{what}, which needs --maintainer") });
        }
    }

    /// What the base has, unless it is broken there; a change must be able to mend that.
    fn unless_broken<T>(&mut self, read: Result<T>) -> Option<T> {
        read.map_err(|error| {
            self.comparison.notices.push(format!("passed over in the base: {error:#}"))
        })
        .ok()
    }

    fn hole(&mut self, name: &str) -> Result<Option<Settled>> {
        let (base, head) = (self.base, self.head);
        let settings = format!("{name}/hole.toml");
        let old = if base.hole_names().contains(&name) {
            self.unless_broken(base.hole(name))
        } else {
            None
        };
        if !head.hole_names().contains(&name) {
            self.object(settings, "the hole is deleted");
            return Ok(None);
        }
        let new = head.hole(name)?;
        let (before, after) =
            (old.as_ref().map(|old| old.entries.clone()).unwrap_or_default(), new.entries.clone());

        let rules_of =
            |hole: &Hole| (hole.spec, BTreeSet::from_iter(hole.must_call_is_match.clone()));
        if old.as_ref().is_some_and(|old| rules_of(old) != rules_of(&new)) {
            self.object(settings, "the hole's rules or limits are changed");
        }
        let is_same_game = old
            .as_ref()
            .is_none_or(|old| (old.spec.kind, old.spec.rules) == (new.spec.kind, new.spec.rules));
        let old_scripts = old
            .as_ref()
            .and_then(|old| self.unless_broken(Scripts::of(base, name, old.spec)))
            .unwrap_or_default();

        let (hole, scripts) = match old {
            // Scripts for other rules mean nothing under the base's.
            Some(old) if !self.policy.maintainer && !is_same_game => (old, old_scripts),
            old => {
                let mut scripts = Scripts::of(head, name, new.spec)?;
                self.comparison.notices.extend(scripts.notices.clone());
                if is_same_game {
                    self.keep_games(&new, old_scripts, &mut scripts);
                }
                (old.filter(|_| !self.policy.maintainer).unwrap_or(new), scripts)
            }
        };
        Ok(Some(Settled {
            plan: TestPlan::new(&hole, scripts, SuiteOptions::default()),
            hole,
            before,
            after,
        }))
    }

    /// Objects if `scripts` lack a game of the base's, and then has the base's played as well.
    fn keep_games(&mut self, hole: &Hole, old: Scripts, scripts: &mut Scripts) {
        let kept: HashSet<_> = scripts.lines(hole.spec).map(|(line, _)| line).collect();
        let lost: Vec<_> = old.lines(hole.spec).filter(|(line, _)| !kept.contains(line)).collect();
        let Some((line, origin)) = lost.first() else { return };
        let file = origin
            .rsplit('/')
            .next()
            .and_then(|place| place.rsplit_once(':'))
            .map_or("", |(file, _)| file);
        let others = if lost.len() > 1 {
            format!(" with {}", text::counted(lost.len() - 1, "other"))
        } else {
            String::new()
        };
        self.object(
            format!("{}/games/{file}", hole.name),
            &format!("the game `{}` is deleted{others}", text::clipped(line, 60)),
        );
        if !self.policy.maintainer {
            scripts.games.extend(old.games);
            scripts.boards.extend(old.boards);
        }
    }
}
