//! One game's world: a runtime of its own, in which the script has run and given its function.

use std::rc::Rc;

use rquickjs::context::intrinsic;
use rquickjs::{Context, Ctx, Function, Persistent, Runtime, Value};

use super::allocator::CountingAllocator;
use super::meter::Meter;
use super::script::{self, Script};
use super::{errors, globals};
use crate::course::source::Location;
use crate::engines::javascript::{lexer, limits, rewriting};
use crate::engines::worker::messages::Problem;

/// The parts of the standard library beside its base. `Date` is left out.
type Intrinsics = (
    intrinsic::Eval,
    intrinsic::RegExp,
    intrinsic::Json,
    intrinsic::Proxy,
    intrinsic::MapSet,
    intrinsic::TypedArrays,
    intrinsic::Promise,
    intrinsic::WeakRef,
);

pub struct Realm {
    // Declared before `context`, so that they are dropped first.
    function: Persistent<Function<'static>>,
    number: Persistent<Function<'static>>,
    board: Persistent<rquickjs::Array<'static>>,
    cells: usize,
    context: Context,
    script: Rc<Script>,
    meter: Rc<Meter>,
}

/// What a call of the entry needs.
pub struct Call<'js> {
    pub ctx: Ctx<'js>,
    pub function: Function<'js>,
    /// `Number`, as it was before the entry could change it.
    pub number: Function<'js>,
    /// In a board hole, the array that is kept between clicks, and its length at the start.
    pub board: rquickjs::Array<'js>,
    pub cells: usize,
}

/// Why a call gave no answer.
pub enum CallError {
    Thrown,
    Garbled(String),
}

impl From<rquickjs::Error> for CallError {
    fn from(_: rquickjs::Error) -> Self {
        Self::Thrown
    }
}

/// Only a want of memory can fail this, and that ends the worker before it comes to an error.
fn new_context(meter: &Rc<Meter>) -> Context {
    let runtime =
        Runtime::new_with_alloc(CountingAllocator::new(meter.clone())).expect("there is memory");
    runtime.set_max_stack_size(limits::STACK_BYTES);
    let polled = meter.clone();
    runtime.set_interrupt_handler(Some(Box::new(move || polled.poll())));
    Context::custom::<Intrinsics>(&runtime).expect("there is memory")
}

/// Compiles the source without running it, which tells its own syntax errors from those of an `eval`.
pub fn prepare(source: &str, meter: &Rc<Meter>) -> Result<Script, Problem> {
    new_context(meter).with(|ctx| {
        script::compile(&ctx, source).map_err(|_| errors::syntax_error(&ctx, source))?;
        Script::new(&ctx, source)
    })
}

impl Realm {
    pub fn start(
        script: &Rc<Script>,
        first_board: &[u8],
        meter: &Rc<Meter>,
    ) -> Result<Self, Problem> {
        let context = new_context(meter);
        let (function, number, board) = context.with(|ctx| {
            let run = || {
                globals::prepare(&ctx, meter)?;
                let number: Function = ctx.globals().get("Number")?;
                let board = super::answers::array_of(&ctx, first_board)?;
                Ok((script.run(&ctx, meter)?, number, board))
            };
            let (value, number, board) = conclude(&ctx, run(), script, meter)?;
            let function = value
                .as_function()
                .ok_or_else(|| no_function(&value, &rewriting::original(&script.text)))?;
            Ok((
                Persistent::save(&ctx, function.clone()),
                Persistent::save(&ctx, number),
                Persistent::save(&ctx, board),
            ))
        })?;
        Ok(Self {
            function,
            number,
            board,
            cells: first_board.len(),
            context,
            script: script.clone(),
            meter: meter.clone(),
        })
    }

    /// Has `ask` put one question to the entry.
    pub fn call<T>(&self, ask: impl FnOnce(&Call) -> Result<T, CallError>) -> Result<T, Problem> {
        self.meter.start_click();
        self.context.with(|ctx| {
            let run = || {
                let (function, number) =
                    (self.function.clone().restore(&ctx)?, self.number.clone().restore(&ctx)?);
                let board = self.board.clone().restore(&ctx)?;
                ask(&Call { ctx: ctx.clone(), function, number, board, cells: self.cells })
            };
            conclude(&ctx, run(), &self.script, &self.meter)
        })
    }
}

/// What a run of the entry's code comes to, once its promises have settled, as they would in a page.
fn conclude<T>(
    ctx: &Ctx,
    result: Result<T, CallError>,
    script: &Script,
    meter: &Meter,
) -> Result<T, Problem> {
    let result = result.map_err(|error| match error {
        CallError::Thrown => errors::thrown(ctx, &script.text),
        CallError::Garbled(cause) => Problem::Garbled(cause),
    });
    // A job fails only where the meter has stopped it.
    ctx.drain_jobs().ok();
    let result = meter.stopped().map_or(result, Err);
    if let Err(Problem::Limit(_)) = result {
        meter.forfeit_steps();
    }
    result
}

fn no_function(value: &Value, source: &str) -> Problem {
    let last_token = lexer::tokens(source).last().map_or(0, |token| token.start);
    Problem::DoesNotCompile {
        message: format!(
            "the script gives {} and no function; its last statement must be one, such as `c=>...`",
            errors::describe(value)
        ),
        place: Location::at(source, last_token),
    }
}
