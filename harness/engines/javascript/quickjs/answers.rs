//! Putting a question to an entry, and reading its answer as the contract says.

use std::fmt::Display;

use caddie::{Answer, Move};
use rquickjs::{Array, Coerced, Value, qjs};

use super::errors;
use super::realm::{Call, CallError};

pub fn click(call: &Call, click: usize) -> Result<Answer, CallError> {
    let answer: Value = call.function.call((click,))?;
    if !is_truthy(&answer)? {
        return Ok(Answer::Ignored);
    }
    let [cell, player, won] = parts(call, &answer)?;
    Ok(Answer::Placed(Move {
        cell: whole_number(call, cell, "the cell")?,
        player: whole_number(call, player, "the player")?,
        won: is_truthy(&won)?,
    }))
}

pub fn winner(call: &Call, cells: &[u8]) -> Result<usize, CallError> {
    let answer = call.function.call((array_of(&call.ctx, cells)?,))?;
    whole_number(call, answer, "the winner")
}

/// The board's cells after a click, and then the status.
pub fn position(call: &Call, click: usize) -> Result<Vec<usize>, CallError> {
    let status = call.function.call((click, call.board.clone()))?;
    let status = whole_number(call, status, "the status")?;
    let mut numbers = Vec::with_capacity(call.cells + 1);
    for cell in 0..call.cells {
        numbers.push(whole_number(call, call.board.get(cell)?, format_args!("`board[{cell}]`"))?);
    }
    numbers.push(status);
    Ok(numbers)
}

pub fn array_of<'js>(ctx: &rquickjs::Ctx<'js>, cells: &[u8]) -> rquickjs::Result<Array<'js>> {
    // Setting each element would call any setter that the entry has put on arrays.
    let integer = |&cell: &u8| qjs::JS_MKVAL(qjs::JS_TAG_INT, cell.into());
    let numbers: Vec<_> = cells.iter().map(integer).collect();
    // SAFETY: integers are owned by no one, and the array is ours to free.
    let array = unsafe {
        let raw = qjs::JS_NewArrayFrom(ctx.as_raw().as_ptr(), cells.len() as i32, numbers.as_ptr());
        Value::from_raw(ctx.clone(), raw)
    };
    array.into_array().ok_or(rquickjs::Error::Exception)
}

/// The first three elements of an answer.
fn parts<'js>(call: &Call<'js>, answer: &Value<'js>) -> Result<[Value<'js>; 3], CallError> {
    let object = match answer.as_object() {
        Some(object) => object.clone(),
        None if answer.is_string() => {
            call.ctx.globals().get::<_, rquickjs::Function>("Object")?.call((answer,))?
        }
        None => {
            let answer = errors::describe(answer);
            return Err(CallError::Garbled(format!(
                "answers {answer}, which is neither `[cell, player, won]` nor falsy"
            )));
        }
    };
    Ok([object.get(0)?, object.get(1)?, object.get(2)?])
}

fn is_truthy(value: &Value) -> rquickjs::Result<bool> {
    Ok(value.get::<Coerced<bool>>()?.0)
}

fn whole_number<'js>(
    call: &Call<'js>,
    value: Value<'js>,
    what: impl Display,
) -> Result<usize, CallError> {
    if let Some(Ok(number)) = value.as_int().map(usize::try_from) {
        return Ok(number);
    }
    let number = match value.as_number() {
        Some(number) => number,
        None => call.number.call((&value,))?,
    };
    if number.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(&number) {
        return Ok(number as usize);
    }
    let value = errors::describe(&value);
    Err(CallError::Garbled(format!("gives {value} as {what}, which is no whole number from 0")))
}
