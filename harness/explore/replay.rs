//! Playing finished games: to see what they reach, and to compare a mutant with the referee.

use super::game::{CALL_WORK, INSTANCE_WORK, ProbedGame};
use super::wasm::{Machine, RefereeBuild, Trap};
use super::{ExploreError, ExploredGame, Referee, Subject, hash, in_parallel};

/// Enough games for a task to be worth its instance.
const GAMES_PER_TASK: usize = 128;

/// All that a build answered in one game.
#[derive(Clone, Copy)]
pub struct Answers {
    /// A hash of every board and status.
    pub digest: u64,
    pub fuel: u64,
}

/// Plays whole games on a build without probes.
pub struct Runner<'a> {
    machine: Machine<'a>,
    start: Vec<u8>,
    pub work: u64,
}

impl<'a> Runner<'a> {
    pub fn new(build: &'a RefereeBuild, referee: &Referee, fuel: u64) -> Result<Self, Trap> {
        let machine = Machine::start(build, referee, fuel)?;
        Ok(Self { start: machine.state().to_vec(), work: INSTANCE_WORK + machine.used, machine })
    }

    /// A runner for the referee itself.
    pub fn of_referee(subject: &'a Subject) -> Result<Self, ExploreError> {
        Self::new(&subject.builds.plain, subject.referee, subject.referee.fuel_for(0))
            .map_err(|Trap| ExploreError::fails(&[]))
    }

    /// Plays a game with at most `fuel`. An error tells how many clicks it took to fail.
    pub fn play(&mut self, clicks: &[usize], fuel: u64) -> Result<Answers, usize> {
        self.machine.restore(&self.start);
        self.work += self.start.len() as u64 / 8;
        let mut answers = Answers { digest: 0, fuel: 0 };
        for (index, &click) in clicks.iter().enumerate() {
            let status = self.machine.click(click as _, fuel - answers.fuel);
            let board = self.machine.board();
            self.work += self.machine.used + CALL_WORK + board.len() as u64 / 2;
            let status = status.map_err(|Trap| index + 1)?;
            answers.digest = hash::of_bytes(hash::mix(answers.digest, status as u64), board);
            answers.fuel += self.machine.used;
        }
        Ok(answers)
    }

    /// Plays a game within the referee's own limits.
    pub fn answers(
        &mut self,
        referee: &Referee,
        clicks: &[usize],
    ) -> Result<Answers, ExploreError> {
        self.play(clicks, referee.fuel_for(clicks.len()))
            .map_err(|played| ExploreError::RefereeFails { clicks: clicks[..played].to_vec() })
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
        game: &mut ProbedGame,
        runner: &mut Runner,
        branches_of_start: &[u64],
        explored: &ExploredGame,
    ) -> Result<Self, ExploreError> {
        let answers = runner.answers(subject.referee, &explored.clicks)?;
        let count = subject.builds.branches;
        let mut branches = branches_of_start.to_vec();
        let mut statuses = Vec::new();
        game.go_to(&[])?;
        for click in explored.narrow_clicks() {
            game.try_click(click)?;
            game.keep();
            mark_reached(&game.machine().probes()[..count], &mut branches);
            if !statuses.contains(&game.position().status) {
                statuses.push(game.position().status);
            }
        }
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
    pub fn of(subject: &Subject, games: &[ExploredGame]) -> Result<Self, ExploreError> {
        let batches: Vec<_> = games.chunks(GAMES_PER_TASK).collect();
        let replays = in_parallel(batches.len(), |index| {
            let mut game = ProbedGame::new(subject.referee, &subject.builds)?;
            let mut runner = Runner::of_referee(subject)?;
            let mut of_start = vec![0; subject.builds.branches.div_ceil(64)];
            mark_reached(&game.machine().probes()[..subject.builds.branches], &mut of_start);
            let replay =
                |explored| Replay::of(subject, &mut game, &mut runner, &of_start, explored);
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
