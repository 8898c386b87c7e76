//! All that the entries of one hole are put through: which games, in which order, on what fuel.

use std::borrow::Cow;
use std::str::FromStr;
use std::sync::OnceLock;

use caddie::Board;
use caddie::suite::{
    BoardSuite, Family, Suite, Tally, {self},
};
use serde::{Deserialize, Serialize};

use crate::course::scripts::Scripts;
use crate::course::{Hole, HoleSpec, Kind};
use crate::support::cache::Key;

/// The fuel for a whole default suite, unless its clicks are entitled to more.
const TOTAL_FUEL: u64 = 150_000_000_000;
/// The least that a click of a `--random` game adds to that.
const RANDOM_CLICK_FUEL: u64 = 600_000;

/// Which games are played beside the scripted ones.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct SuiteOptions {
    pub depth: Depth,
    /// How many more games, from `seed`.
    pub random: usize,
    pub seed: u64,
    pub shard: Shard,
}

/// How much of the generated suite is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Depth {
    None,
    /// What a browser has time for: each line and each false line, once for each player.
    Essential,
    #[default]
    All,
}

/// Every `count`th game, from the one at `first`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    pub first: usize,
    pub count: usize,
}

impl Default for Shard {
    fn default() -> Self {
        Self { first: 0, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(nth, count)| nth.parse::<u32>().ok().zip(count.parse::<u32>().ok()));
        match numbers {
            Some((nth, count)) if (1..=count).contains(&nth) => {
                Ok(Self { first: nth as usize - 1, count: count as usize })
            }
            _ => Err("write I/N, with I from 1 to N, such as 2/8"),
        }
    }
}

/// What the generated part of a plan comes to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Coverage {
    /// The games or boards, with those that the entry's hash seeds.
    pub count: usize,
    pub tallies: Vec<CoverageItem>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CoverageItem {
    pub text: String,
    pub covered: usize,
    pub total: Option<usize>,
}

/// The generated games or boards; a hole's kind decides which list is used.
#[derive(Default)]
struct Generated {
    games: Vec<(Family, Vec<usize>)>,
    boards: Vec<Board>,
    tallies: Vec<Tally>,
}

pub struct TestPlan {
    pub spec: HoleSpec,
    pub scripts: Scripts,
    pub options: SuiteOptions,
    must_call_is_match: Vec<String>,
    generated: OnceLock<Generated>,
}

/// Where a game or a board of a plan comes from.
enum Source {
    Script(usize),
    Generated(usize),
    /// Seeded by the entry's hash, so that no one can golf against a fixed list.
    EntrySeeded(usize),
    Random(usize),
}

impl TestPlan {
    pub fn new(hole: &Hole, scripts: Scripts, options: SuiteOptions) -> Self {
        let must_call_is_match = hole.must_call_is_match.clone();
        Self { spec: hole.spec, scripts, options, must_call_is_match, generated: OnceLock::new() }
    }

    /// The same plan with only the essential part of its generated suite.
    pub fn essentials(&self) -> Self {
        let depth =
            if self.options.depth == Depth::All { Depth::Essential } else { self.options.depth };
        Self {
            spec: self.spec,
            scripts: self.scripts.clone(),
            options: SuiteOptions { depth, ..self.options },
            must_call_is_match: Vec::new(),
            generated: OnceLock::new(),
        }
    }

    pub fn key(&self) -> Key {
        Key::of((self.spec, &self.scripts, self.options))
    }

    pub fn requires_is_match(&self, entry_name: &str) -> bool {
        self.must_call_is_match.iter().any(|name| name == entry_name)
    }

    /// Generates the suite now, rather than when it is first needed.
    pub fn prepare(&self) {
        self.generated();
    }

    fn generated(&self) -> &Generated {
        self.generated.get_or_init(|| match (self.options.depth, self.spec.kind) {
            (Depth::None, _) => Generated::default(),
            (depth, Kind::Game) => {
                let generate = if depth == Depth::All { Suite::generate } else { Suite::essential };
                let suite = generate(self.spec.rules);
                let tallies = suite.coverage().to_vec();
                let games =
                    suite.into_cases().into_iter().map(|case| (case.family, case.clicks)).collect();
                Generated { games, tallies, ..Generated::default() }
            }
            (depth, Kind::Winner) => {
                let generate =
                    if depth == Depth::All { BoardSuite::generate } else { BoardSuite::essential };
                let suite = generate(self.spec.rules);
                Generated {
                    tallies: suite.coverage().to_vec(),
                    boards: suite.into_boards(),
                    ..Generated::default()
                }
            }
        })
    }

    /// Cached, so that a run in which nothing has changed generates nothing.
    pub fn coverage(&self) -> Coverage {
        let key = Key::of(("coverage", self.spec.kind, self.spec.rules, self.options.depth));
        key.load().unwrap_or_else(|| {
            let covered = |tally: &Tally| CoverageItem {
                text: tally.to_string(),
                covered: tally.covered,
                total: tally.total,
            };
            let mut tallies: Vec<_> = self.generated().tallies.iter().map(covered).collect();
            let [_, generated, entry_seeded, _] = self.sizes();
            if entry_seeded > 0 {
                let text = format!("{entry_seeded} more, seeded by the entry's hash");
                tallies.push(CoverageItem { text, covered: entry_seeded, total: None });
            }
            let coverage = Coverage { count: generated + entry_seeded, tallies };
            key.store(&coverage);
            coverage
        })
    }

    /// How many come from each [`Source`].
    fn sizes(&self) -> [usize; 4] {
        let generated = self.generated();
        let entry_seeded =
            if self.options.depth == Depth::All { suite::seeded_games(self.spec.rules) } else { 0 };
        [
            self.scripts.len(),
            generated.games.len() + generated.boards.len(),
            entry_seeded,
            self.options.random,
        ]
    }

    /// How many games or boards this shard has.
    pub fn len(&self) -> usize {
        let Shard { first, count } = self.options.shard;
        self.sizes().iter().sum::<usize>().saturating_sub(first).div_ceil(count)
    }

    fn source(&self, position: usize) -> Source {
        let mut index = self.options.shard.first + position * self.options.shard.count;
        for (size, source) in
            self.sizes().into_iter().zip([Source::Script, Source::Generated, Source::EntrySeeded])
        {
            match index.checked_sub(size) {
                Some(beyond) => index = beyond,
                None => return source(index),
            }
        }
        Source::Random(index)
    }

    /// The game at a position of this shard, for the entry with this fingerprint.
    pub fn game(&self, position: usize, fingerprint: u64) -> Cow<'_, [usize]> {
        let seeded = |seed, index| suite::random_game(self.spec.rules, seed, index as u64).into();
        match self.source(position) {
            Source::Script(index) => (&self.scripts.games[index].value).into(),
            Source::Generated(index) => (&self.generated().games[index].1).into(),
            Source::EntrySeeded(index) => seeded(fingerprint, index),
            Source::Random(index) => seeded(self.options.seed, index),
        }
    }

    /// Likewise in a winner hole.
    pub fn board(&self, position: usize, fingerprint: u64) -> Cow<'_, Board> {
        let seeded =
            |seed, index| Cow::Owned(suite::random_board(self.spec.rules, seed, index as u64));
        match self.source(position) {
            Source::Script(index) => Cow::Borrowed(&self.scripts.boards[index].value),
            Source::Generated(index) => Cow::Borrowed(&self.generated().boards[index]),
            Source::EntrySeeded(index) => seeded(fingerprint, index),
            Source::Random(index) => seeded(self.options.seed, index),
        }
    }

    /// Where the game or board at a position comes from, in words.
    pub fn origin(&self, position: usize) -> String {
        match (self.source(position), self.spec.kind) {
            (Source::Script(index), Kind::Game) => self.scripts.games[index].origin.clone(),
            (Source::Script(index), Kind::Winner) => self.scripts.boards[index].origin.clone(),
            (Source::Generated(index), Kind::Game) => {
                format!("the generated suite: {}", self.generated().games[index].0)
            }
            (Source::Generated(index), Kind::Winner) => {
                format!("the generated suite: board {}", index + 1)
            }
            (Source::EntrySeeded(_), _) => {
                "the part of the suite that the entry's hash seeds".into()
            }
            (Source::Random(index), _) => {
                format!("--random: number {} of seed {}", index + 1, self.options.seed)
            }
        }
    }

    /// The fuel that an entry may use on all of the plan.
    pub fn fuel_budget(&self) -> u64 {
        let (rules, generated) = (self.spec.rules, self.generated());
        let scripted = self.scripts.games.iter().map(|game| game.value.len());
        let clicks: usize =
            scripted.chain(generated.games.iter().map(|(_, clicks)| clicks.len())).sum();
        let boards = self.scripts.boards.len() + generated.boards.len();
        // More than a seeded game has on average.
        let seeded_length =
            if self.spec.kind == Kind::Game { 2 * (rules.cells() + rules.clicks()) } else { 1 };
        let [_, _, entry_seeded, random] = self.sizes();

        let click_fuel = self.spec.click_fuel();
        let default = click_fuel * (clicks + boards + entry_seeded * seeded_length) as u64;
        let per_random_game = click_fuel.max(RANDOM_CLICK_FUEL) * seeded_length as u64;
        default.max(TOTAL_FUEL).saturating_add(per_random_game.saturating_mul(random as u64))
    }
}
