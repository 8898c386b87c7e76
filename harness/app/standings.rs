//! From a course's commits to the golfers' standings: of all time, or of one round.

use anyhow::{Context, Result};

use super::App;
use super::history::{Past, judge_files};
use crate::course::inherited::Inherited;
use crate::course::scripts::Scripts;
use crate::course::settings::round::{Phase, Round};
use crate::course::{Course, Hole};
use crate::credit::standings::{self, Leaderboard, Standings};
use crate::credit::{HoleLedger, Ledger, Scoring};
use crate::engines::Toolchains;
use crate::judge::TestPlan;
use crate::judge::options::SuiteOptions;
use crate::support::time::Time;

impl App {
    /// Judges all that has landed, as the site does. A bad hole stops it, or the sums would mislead.
    pub fn standings(
        &self,
        course: &Course,
        round: Option<&Round>,
        now: Time,
    ) -> Result<Standings> {
        let log = self.require_log(course)?;
        self.standings_from(course, &self.toolchains(course), &Past::new(course, &log)?, round, now)
    }

    pub(super) fn standings_from(
        &self,
        course: &Course,
        toolchains: &Toolchains,
        past: &Past,
        round: Option<&Round>,
        now: Time,
    ) -> Result<Standings> {
        let latest = past.ledger.last_landing.map_or(now, |commit| commit.time.max(now));
        let names = match round {
            Some(round) if round.phase(latest) == Phase::Closed => {
                return self.result(course, toolchains, past, round);
            }
            Some(round) => round.holes.iter().map(String::as_str).collect(),
            None => course.hole_names(),
        };
        let mut leaderboards = Vec::new();
        for name in names {
            let hole = course.hole(name)?;
            if let Some(mut scoring) = past.scoring(&hole) {
                self.judge_contenders(course, toolchains, &hole, &mut scoring)?;
                leaderboards.extend(scoring.leaderboards(name, round));
            }
        }
        Ok(standings::of(leaderboards))
    }

    /// The standings of a closed round, by the course as it stood at its last landing in time.
    fn result(
        &self,
        today: &Course,
        toolchains: &Toolchains,
        past: &Past,
        round: &Round,
    ) -> Result<Standings> {
        let ledger = Ledger::until(past.log, &today.repository()?.prefix, round.closes);
        let Some(last) = ledger.last_landing else { return Ok(Standings::default()) };
        let judged = |name: &str, landed: &HoleLedger| -> Result<Vec<Leaderboard>> {
            let (prefix, old_name) = landed.prefix_and_name();
            let course = today.as_of(&last.id, prefix)?;
            let (hole, inherited) = (course.hole(old_name)?, Inherited::of(&course));
            let mut scoring = Scoring::new(&ledger, landed, &hole, &inherited);
            let [then, now] = [&course, today].map(|it| (&it.settings.rust, &it.settings.python));
            let toolchains = if then == now { toolchains } else { &self.toolchains(&course) };
            self.judge_contenders(&course, toolchains, &hole, &mut scoring)?;
            Ok(scoring.leaderboards(name, Some(round)))
        };
        let mut leaderboards = Vec::new();
        for name in &round.holes {
            let Some(landed) = ledger.hole_as_named_in(&past.ledger, name) else { continue };
            leaderboards.extend(judged(name, landed).with_context(|| {
                format!(
                    "cannot judge `{}` by the course as it stood in {}",
                    round.title,
                    &last.id[..7]
                )
            })?);
        }
        Ok(standings::of(leaderboards))
    }

    fn judge_contenders(
        &self,
        course: &Course,
        toolchains: &Toolchains,
        hole: &Hole,
        scoring: &mut Scoring,
    ) -> Result<()> {
        let scripts = Scripts::of(course, hole)?;
        let plan =
            TestPlan::new(hole, scripts, SuiteOptions::default(), toolchains, self.observer)?;
        judge_files(&self.judge(toolchains), hole, &plan, scoring.contenders(), scoring)
    }
}
