//! A board hole's referee and its deal: compiled as an entry is, and run in the same sandbox.

use anyhow::{Result, anyhow};
use caddie::{BoardEngine, Fault, Position};

use super::compile::scaffold::Crate;
use super::compile::{self, Toolchain};
use super::sandbox::LoadedModule;
use crate::course::kinds::BoardHole;
use crate::course::{DEAL, Hole, HoleSpec, REFEREE};
use crate::engines::verdict::{Finding, Verdict};
use crate::engines::{AnyEngine, Build, LoadedEntry};
use crate::support::parallel;

/// What a referee is built from, and what messages call its files.
pub struct RefereeSource<'a> {
    pub toolchain: &'a Toolchain,
    pub spec: &'a HoleSpec,
    pub hole: &'a BoardHole,
    pub path: String,
    pub deal_path: String,
}

impl<'a> RefereeSource<'a> {
    pub fn new(toolchain: &'a Toolchain, hole: &'a Hole, board: &'a BoardHole) -> Self {
        Self {
            toolchain,
            spec: &hole.spec,
            hole: board,
            path: format!("{}/{REFEREE}", hole.folder),
            deal_path: format!("{}/{DEAL}", hole.folder),
        }
    }

    pub fn load(&self) -> Result<LoadedReferee> {
        LoadedReferee::of(|build| {
            compile::load(self.toolchain, &self.hole.referee, self.spec, build)?
                .map_err(|finding| self.error(&finding))
        })
    }

    /// The hole's deal, if it has one, as a referee whose first click is the number of a start.
    pub fn load_deal(&self) -> Result<Option<LoadedReferee>> {
        let Self { toolchain, spec, hole, .. } = self;
        let Some(deal) = &hole.deal else { return Ok(None) };
        let (before, after) = hole.around_deal();
        let wrap = |source: &str| Crate::for_judge(source, spec).around(&before, after);
        let load = |build: Build| {
            compile::compile_with(toolchain, deal, spec, &build.options(&spec.kind), wrap)?
                .and_then(|wasm| build.load(&wasm, deal, spec))
                .map_err(|finding| error(&self.deal_path, "deal", &finding))
        };
        LoadedReferee::of(load).map(Some)
    }

    /// What would be an entry's verdict is the hole's fault.
    pub fn error(&self, finding: &Finding) -> anyhow::Error {
        error(&self.path, "referee", finding)
    }
}

fn error(path: &str, program: &str, finding: &Finding) -> anyhow::Error {
    let place = finding.place().map(|place| format!(":{}:{}", place.line, place.column));
    let what = if finding.verdict == Verdict::Refused { "is refused" } else { "does not compile" };
    anyhow!("{path}{}: the {program} {what}: {}", place.unwrap_or_default(), finding.message)
}

pub struct LoadedReferee {
    quick: LoadedModule,
    full: LoadedModule,
}

impl LoadedReferee {
    fn of(load: impl Fn(Build) -> Result<LoadedModule> + Sync) -> Result<Self> {
        let builds = [Build::Quick, Build::Full];
        let mut modules = parallel::map_with_progress(&builds, |_| {}, |&build| load(build));
        Ok(Self { quick: modules.remove(0)?, full: modules.remove(0)? })
    }

    pub fn engine(&self) -> RefereeEngine<'_> {
        RefereeEngine {
            engine: self.quick.new_engine(),
            full: Some(&self.full),
            first_board: Vec::new(),
            clicks: Vec::new(),
        }
    }
}

/// Plays on the quick build until that panics, as it may for want of memory, and then on the full one.
pub struct RefereeEngine<'a> {
    engine: Box<dyn AnyEngine + 'a>,
    /// The full build, until it is in use.
    full: Option<&'a LoadedModule>,
    /// The game so far.
    first_board: Vec<u8>,
    clicks: Vec<usize>,
}

impl RefereeEngine<'_> {
    /// Tries `step`, and after a panic of the quick build tries it again on the full one.
    fn attempt<T>(
        &mut self,
        step: impl Fn(&mut dyn AnyEngine) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        let result = step(&mut *self.engine);
        let Some(full) = self.full.take_if(|_| matches!(result, Err(Fault::Panic(_)))) else {
            return result;
        };
        self.engine = full.new_engine();
        self.engine.click_through(&self.first_board, &self.clicks, &mut Vec::new())?;
        step(&mut *self.engine)
    }
}

impl BoardEngine for RefereeEngine<'_> {
    fn set_up(&mut self, board: &[u8]) -> Result<(), Fault> {
        self.first_board = board.to_vec();
        self.clicks.clear();
        self.attempt(|engine| engine.set_up(board))
    }

    fn click(&mut self, cell: usize) -> Result<Position, Fault> {
        let position = self.attempt(|engine| engine.click(cell))?;
        self.clicks.push(cell);
        Ok(position)
    }

    fn fuel_used(&self) -> u64 {
        self.engine.fuel()
    }
}
