//! Playing finished games: to see what they reach, and to compare a mutant with the referee.

use super::game::{CALL_WORK, INSTANCE_WORK, NEW_MEMORY_FACTOR, PROBE_OVERHEAD, memory_work};
use super::starts::Start;
use super::wasm::{Machine, RefereeBuild, Trap};
use super::{Click, ExploreError, Referee, Subject, SuiteGame, hash, in_parallel};

/// Enough games for a task to be worth its instance.
const GAMES_PER_TASK: usize = 128;

/// All that a build answered in one game.
#[derive(Clone, Copy)]
pub struct Answers {
    /// A hash of every board and status.
    pub digest: u64,
    pub fuel: u64,
}

/// Plays whole games, and never takes a click back.
pub struct Runner<'a> {
    machine: Machine<'a>,
    /// The state before a board is set up.
    fresh: Vec<u8>,
    /// The status after each click of the last game.
    statuses: Vec<usize>,
    /// What the referee used before the first click.
    pub start_fuel: u64,
    pub work: u64,
}

impl<'a> Runner<'a> {
    pub fn new(build: &'a RefereeBuild, referee: &Referee, fuel: u64) -> Result<Self, Trap> {
        let machine = Machine::start(build, referee, fuel)?;
        let fresh = machine.state().to_vec();
        let work = INSTANCE_WORK + machine.used + NEW_MEMORY_FACTOR * memory_work(fresh.len());
        Ok(Self { start_fuel: machine.used, machine, fresh, statuses: Vec::new(), work })
    }

    /// A runner for the referee itself.
    pub fn of_referee(subject: &'a Subject) -> Result<Self, ExploreError> {
        Self::new(&subject.builds.plain, subject.referee, subject.referee.fuel_for(0))
            .map_err(|Trap| ExploreError::fails(&subject.first_start, &[]))
    }

    /// What the referee's memory costs the judge, which starts afresh for each game.
    pub fn memory_work(&self) -> u64 {
        NEW_MEMORY_FACTOR * memory_work(self.fresh.len())
    }

    /// Plays a game with at most `fuel`. An error tells how many clicks it took to fail.
    pub fn play(&mut self, start: &Start, clicks: &[Click], fuel: u64) -> Result<Answers, usize> {
        self.machine.restore(&self.fresh);
        self.machine.set_board(&start.board);
        self.statuses.clear();
        self.work += memory_work(self.fresh.len()) + CALL_WORK;
        let mut answers = Answers { digest: 0, fuel: 0 };
        for (index, &click) in clicks.iter().enumerate() {
            let status = self.machine.click(click, fuel - answers.fuel);
            let board = self.machine.board();
            self.work += self.machine.used + CALL_WORK + board.len() as u64 / 2;
            let status = status.map_err(|Trap| index + 1)?;
            self.statuses.push(status);
            answers.digest = hash::of_bytes(hash::mix(answers.digest, status as u64), board);
            answers.fuel += self.machine.used;
        }
        Ok(answers)
    }

    /// Plays a game within the referee's own limits.
    pub fn answers(
        &mut self,
        referee: &Referee,
        game: &SuiteGame,
    ) -> Result<Answers, ExploreError> {
        self.play(&game.start, &game.clicks, referee.fuel_for(game.clicks.len()))
            .map_err(|played| ExploreError::fails(&game.start, &game.clicks[..played]))
    }
}

/// What the referee did in one game.
pub struct Replay {
    pub answers: Answers,
    /// A bit for each branch.
    branches: Vec<u64>,
    statuses: Vec<usize>,
}

impl Replay {
    fn of(
        subject: &Subject,
        plain: &mut Runner,
        probed: &mut Runner,
        branches_of_start: &[u64],
        game: &SuiteGame,
    ) -> Result<Self, ExploreError> {
        let answers = plain.answers(subject.referee, game)?;
        let mut statuses = plain.statuses.clone();
        statuses.sort_unstable();
        statuses.dedup();

        probed.machine.clear_probes();
        let fuel = PROBE_OVERHEAD * subject.referee.fuel_for(game.clicks.len());
        probed
            .play(&game.start, &game.clicks, fuel)
            .map_err(|played| ExploreError::fails(&game.start, &game.clicks[..played]))?;
        let mut branches = branches_of_start.to_vec();
        mark_reached(&probed.machine.probes()[..subject.builds.branches], &mut branches);
        Ok(Self { answers, branches, statuses })
    }

    pub fn reaches(&self, branch: usize) -> bool {
        // A branch for which there was no probe left may have been reached.
        self.branches.get(branch / 64).is_none_or(|bits| bits >> (branch % 64) & 1 == 1)
    }
}

/// One replay for each of some games.
pub struct Replays(pub Vec<Replay>);

impl Replays {
    pub fn of(subject: &Subject, games: &[SuiteGame]) -> Result<Self, ExploreError> {
        let batches: Vec<_> = games.chunks(GAMES_PER_TASK).collect();
        let replays = in_parallel(batches.len(), |index| {
            let (referee, builds) = (subject.referee, &subject.builds);
            let mut plain = Runner::of_referee(subject)?;
            let mut probed =
                Runner::new(&builds.probed, referee, PROBE_OVERHEAD * referee.fuel_for(0))
                    .map_err(|Trap| ExploreError::fails(&subject.first_start, &[]))?;
            let mut of_start = vec![0; builds.branches.div_ceil(64)];
            mark_reached(&probed.machine.probes()[..builds.branches], &mut of_start);
            let replay = |game| Replay::of(subject, &mut plain, &mut probed, &of_start, game);
            batches[index].iter().map(replay).collect::<Result<Vec<_>, _>>()
        })?;
        Ok(Self(replays.into_iter().flatten().collect()))
    }

    pub fn reach(&self, branch: usize) -> bool {
        self.0.iter().any(|replay| replay.reaches(branch))
    }

    pub fn show(&self, status: usize) -> bool {
        self.0.iter().any(|replay| replay.statuses.contains(&status))
    }
}

/// Sets the bit of each branch whose probe is set.
fn mark_reached(probes: &[[u8; 4]], branches: &mut [u64]) {
    for (branch, &word) in probes.iter().enumerate() {
        branches[branch / 64] |= u64::from(u32::from_le_bytes(word) != 0) << (branch % 64);
    }
}
