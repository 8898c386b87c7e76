//! Trying many candidates for the price of a few compiles.
//!
//! A batch is itself an entry: each candidate is a function in it, and the first click of a game
//! says which of them plays the rest.

use std::fmt::Write;

use anyhow::Result;
use caddie::{Answer, BoardEngine, Engine, Fault, Position, WinnerEngine};

use crate::course::HoleSpec;
use crate::engines::rust::compile::Toolchain;
use crate::engines::rust::compile::rustc::{
    Options, Outcome, {self},
};
use crate::engines::rust::compile::scaffold::Crate;
use crate::engines::rust::sandbox::EntryEngine;
use crate::engines::{AnyEngine, Build};
use crate::judge::TestPlan;
use crate::judge::run::TestRun;

/// The most candidates in a batch. A winner hole's board carries the choice in one byte.
pub const SIZE: usize = 100;

/// Many candidates loop for ever, and must not take a second each to find out.
const GAME_FUEL: u64 = 20_000_000;

pub struct BatchFilter<'a> {
    pub toolchain: &'a Toolchain,
    /// A short plan, which only filters. The real one comes later.
    pub plan: &'a TestPlan,
    pub build: Build,
}

impl BatchFilter<'_> {
    /// The places in `sources` of those that compile and pass.
    pub fn passing(&self, sources: &[&str]) -> Result<Vec<usize>> {
        self.passing_among(sources, (0..sources.len()).collect(), true)
    }

    /// rustc reports the errors of every function, so a failed run shows which candidates to drop.
    fn passing_among(
        &self,
        sources: &[&str],
        mut chosen: Vec<usize>,
        only_check: bool,
    ) -> Result<Vec<usize>> {
        if chosen.is_empty() {
            return Ok(chosen);
        }
        let spec = &self.plan.spec;
        let (entry, ends) = batch_entry(chosen.iter().map(|&index| sources[index]), spec);
        let options =
            Options { only_check, ..self.build.options(&spec.kind) }.with(["-Copt-level=1"]);
        let wrap = |source: &str| Crate::for_judge(source, spec);
        let errors = match rustc::run(self.toolchain, spec, &options, wrap, &entry)? {
            Outcome::Module(_) if only_check => return self.passing_among(sources, chosen, false),
            Outcome::Module(wasm) => return self.play(&wasm, chosen),
            Outcome::Errors(errors) => errors,
            _ => Vec::new(),
        };
        let culprits: Vec<_> = errors
            .iter()
            .filter_map(|error| error.offset)
            .filter_map(|offset| chosen.get(ends.partition_point(|&end| end <= offset)).copied())
            .collect();
        if !culprits.is_empty() {
            chosen.retain(|index| !culprits.contains(index));
            return self.passing_among(sources, chosen, false);
        }
        if chosen.len() == 1 {
            return Ok(Vec::new());
        }
        let second_half = chosen.split_off(chosen.len() / 2);
        Ok([
            self.passing_among(sources, chosen, false)?,
            self.passing_among(sources, second_half, false)?,
        ]
        .concat())
    }

    fn play(&self, wasm: &[u8], chosen: Vec<usize>) -> Result<Vec<usize>> {
        let Ok(program) = self.build.load(wasm, &self.plan.spec) else { return Ok(Vec::new()) };
        let program = program.with_game_fuel(GAME_FUEL);
        let run = TestRun::quiet(self.plan, 0);
        let mut passing = Vec::new();
        for (choice, index) in chosen.into_iter().enumerate() {
            if run
                .judge(|| Box::new(Chosen { engine: EntryEngine::new(&program), choice }))?
                .passes()
            {
                passing.push(index);
            }
        }
        Ok(passing)
    }
}

/// The entry that holds `sources`, and where each one's function ends in it.
fn batch_entry<'a>(
    sources: impl Iterator<Item = &'a str>,
    spec: &HoleSpec,
) -> (String, Vec<usize>) {
    let closure = spec.kind.rust_closure();
    let (mut entry, mut ends, mut arms) = (String::new(), Vec::new(), String::new());
    for (choice, source) in sources.enumerate() {
        writeln!(entry, "fn candidate_{choice}() -> impl {closure} {{\n{source}\n}}")
            .expect("a string takes any text");
        ends.push(entry.len());
        arms += &format!("{choice} => Box::new(candidate_{choice}()),");
    }
    let boxed = format!("Box<dyn {closure}>");
    entry += &format!(
        "fn choose(choice: usize) -> {boxed} {{ match choice {{ {arms} _ => unreachable!() }} }}\n"
    );
    entry += spec.kind.facts().batch_chooser;
    (entry, ends)
}

/// One candidate of a batch, as an engine.
struct Chosen<'a> {
    engine: EntryEngine<'a>,
    choice: usize,
}

impl AnyEngine for Chosen<'_> {}

impl Engine for Chosen<'_> {
    fn start(&mut self) -> Result<(), Fault> {
        self.engine.play_game(&[self.choice], &mut Vec::new())
    }

    fn play(&mut self, click: usize) -> Result<Answer, Fault> {
        self.engine.play(click)
    }

    fn play_game(&mut self, clicks: &[usize], answers: &mut Vec<Answer>) -> Result<(), Fault> {
        Engine::start(self)?;
        self.engine.play_on(clicks, answers)
    }

    fn fuel_used(&self) -> u64 {
        Engine::fuel_used(&self.engine)
    }
}

impl WinnerEngine for Chosen<'_> {
    fn start(&mut self) -> Result<(), Fault> {
        WinnerEngine::start(&mut self.engine)?;
        self.engine.winner(&[self.choice as u8]).map(drop)
    }

    fn winner(&mut self, cells: &[u8]) -> Result<usize, Fault> {
        self.engine.winner(cells)
    }

    fn fuel_used(&self) -> u64 {
        Engine::fuel_used(self)
    }
}

impl BoardEngine for Chosen<'_> {
    fn set_up(&mut self, board: &[u8]) -> Result<(), Fault> {
        self.engine.set_up(board)?;
        self.engine.click(self.choice).map(drop)
    }

    fn click(&mut self, cell: usize) -> Result<Position, Fault> {
        self.engine.click(cell)
    }

    fn fuel_used(&self) -> u64 {
        Engine::fuel_used(self)
    }
}
