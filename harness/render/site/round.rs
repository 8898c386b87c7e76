//! A round's page. While the round is open, the front page shows a part of that too.

use askama::Template;

use super::Site;
use crate::course::settings::round::{Phase, Round};
use crate::credit::standings::{Leaderboard, Standings};

#[derive(Template)]
#[template(path = "site/round.html", config = "harness/assets/askama.toml")]
pub struct RoundPage<'a> {
    site: &'a Site<'a>,
    pub round: &'a Round,
    pub phase: Phase,
    /// Absent if there is no history to read, or the round cannot be judged.
    pub standings: Option<&'a Standings>,
}

impl<'a> RoundPage<'a> {
    pub fn new(site: &'a Site<'a>, round: &'a Round) -> Self {
        let standings = site.results.rounds.get(&round.title);
        Self { site, round, phase: round.phase(site.built), standings }
    }

    pub fn leaderboards(&self) -> &[Leaderboard] {
        self.standings.map_or(&[], |standings| &standings.leaderboards)
    }

    pub fn leaders(&self) -> Vec<&str> {
        let golfers = self.standings.iter().flat_map(|standings| &standings.golfers);
        golfers.filter(|standing| standing.rank == 1).map(|standing| &*standing.golfer).collect()
    }
}
