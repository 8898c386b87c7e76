//! A page's module as an engine. The other side is `assets/rust/page-runtime.rs`.

use caddie::{Answer, BoardEngine, Engine, Fault, Move, Position, WinnerEngine};
use wasmi::{TypedFunc, WasmParams, WasmResults};

use super::LoadedModule;
use super::instance::{Instance, ReusableParts};
use crate::course::kinds::Kind;
use crate::engines::AnyEngine;

pub struct PageEngine<'a> {
    program: &'a LoadedModule,
    kind: &'a Kind,
    /// The instance, and its function for a click.
    running: Option<(Instance<'a>, TypedFunc<u32, u32>)>,
    /// In a winner hole, the board that the module holds.
    cells: Vec<u8>,
    /// How many clicks there have been, which picks the cell of a column to click.
    clicks: usize,
    fuel_left: u64,
    fuel_used: u64,
}

impl<'a> PageEngine<'a> {
    pub fn new(program: &'a LoadedModule, kind: &'a Kind) -> Self {
        Self {
            program,
            kind,
            running: None,
            cells: Vec::new(),
            clicks: 0,
            fuel_left: 0,
            fuel_used: 0,
        }
    }

    fn running(&mut self) -> Result<&mut (Instance<'a>, TypedFunc<u32, u32>), Fault> {
        self.running.as_mut().ok_or_else(super::not_started)
    }

    fn begin(&mut self) -> Result<(), Fault> {
        let parts = self.running.take().map_or_else(
            || ReusableParts::new(self.program.memory_profile),
            |(old, _)| old.into_parts(),
        );
        let instance = Instance::new(self.program, parts)?;
        let (start, click) = (instance.function::<(), ()>("s")?, instance.function("c")?);
        self.running = Some((instance, click));
        self.cells = vec![0; self.kind.shape().cells()];
        self.fuel_left = self.program.game_fuel;
        self.call(start, ())
    }

    fn call<P: WasmParams, R: WasmResults>(
        &mut self,
        function: TypedFunc<P, R>,
        arguments: P,
    ) -> Result<R, Fault> {
        let fuel = self.fuel_left + self.program.click_fuel;
        let (result, used) = self.running()?.0.call(&function, arguments, fuel);
        self.fuel_left = fuel - used;
        self.fuel_used += used;
        result
    }

    fn press(&mut self, cell: usize) -> Result<usize, Fault> {
        let click = self.running()?.1;
        Ok(self.call(click, cell as u32)? as usize)
    }
}

impl AnyEngine for PageEngine<'_> {}

impl Engine for PageEngine<'_> {
    fn start(&mut self) -> Result<(), Fault> {
        self.begin()
    }

    fn play(&mut self, click: usize) -> Result<Answer, Fault> {
        self.clicks += 1;
        Ok(match self.press(self.kind.shape().cell_for(click, self.clicks))? {
            0 => Answer::Ignored,
            bits => {
                Answer::Placed(Move { cell: bits >> 8, player: bits >> 6 & 3, won: bits & 32 != 0 })
            }
        })
    }

    fn fuel_used(&self) -> u64 {
        self.fuel_used
    }
}

impl WinnerEngine for PageEngine<'_> {
    fn start(&mut self) -> Result<(), Fault> {
        self.begin()
    }

    fn winner(&mut self, cells: &[u8]) -> Result<usize, Fault> {
        self.fuel_left = self.program.game_fuel;
        let answer = self.running()?.0.function::<(), u32>("a")?;
        for (cell, &wanted) in cells.iter().enumerate() {
            for _ in 0..self.kind.piece_values() {
                if self.cells[cell] != wanted {
                    self.cells[cell] = self.press(cell)? as u8;
                }
            }
        }
        Ok(self.call(answer, ())? as usize)
    }

    fn fuel_used(&self) -> u64 {
        self.fuel_used
    }
}

impl BoardEngine for PageEngine<'_> {
    /// The module has the first board built in.
    fn set_up(&mut self, _: &[u8]) -> Result<(), Fault> {
        self.begin()
    }

    fn click(&mut self, cell: usize) -> Result<Position, Fault> {
        let status = self.press(cell)?;
        let (cells, fuel) = (self.cells.len() as u32, self.program.game_fuel);
        let instance = &mut self.running()?.0;
        let value = instance.function::<u32, u32>("a")?;
        let board = (0..cells).map(|cell| Ok(instance.call(&value, cell, fuel).0? as usize));
        Ok(Position { board: board.collect::<Result<_, Fault>>()?, status })
    }

    fn fuel_used(&self) -> u64 {
        self.fuel_used
    }
}
