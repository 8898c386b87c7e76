//! An entry's code on its way into QuickJS: compiled, rewritten, and given the help that it needs.

use std::ffi::CString;
use std::rc::Rc;

use rquickjs::function::Opt;
use rquickjs::{Ctx, Exception, Function, Result, Value, qjs};

use super::errors;
use super::last_match::LastMatch;
use super::meter::Meter;
use crate::engines::javascript::rewriting;
use crate::engines::worker::messages::Problem;

const CANNOT_REWRITE: &str = "has a default parameter that changes or captures a parameter, which \
    QuickJS gets wrong, and caddie cannot put this function right; move that default into the \
    body, as in `(a,b)=>(b??=a++,...)`";

pub struct Script {
    /// What QuickJS runs.
    pub text: String,
    needs_helper: bool,
}

impl Script {
    pub fn new(ctx: &Ctx, source: &str) -> std::result::Result<Self, Problem> {
        let rewritten = checked_rewriting(ctx, source)?;
        let makes_functions = source.contains("Function") || source.contains(".constructor");
        Ok(Self {
            needs_helper: rewritten.is_some() || makes_functions,
            text: rewritten.unwrap_or_else(|| source.into()),
        })
    }

    /// Gives the script's completion value.
    pub fn run<'js>(&self, ctx: &Ctx<'js>, meter: &Rc<Meter>) -> Result<Value<'js>> {
        let last_match = LastMatch::refused(ctx, meter)?;
        last_match.provide_for(ctx, &self.text)?;
        if self.needs_helper {
            add_helper(ctx, meter.clone(), last_match)?;
        }
        evaluate(ctx, &self.text, 0)
    }
}

/// Compiles a script without running it.
pub fn compile(ctx: &Ctx, source: &str) -> Result<()> {
    evaluate(ctx, source, qjs::JS_EVAL_FLAG_COMPILE_ONLY).map(drop)
}

/// Unlike `Ctx::eval`, this takes a text with a NUL in it.
fn evaluate<'js>(ctx: &Ctx<'js>, source: &str, flags: u32) -> Result<Value<'js>> {
    let text = [source.as_bytes(), b"\0"].concat();
    let file = CString::new(errors::FILE).expect("it has no NUL");
    // SAFETY: the text ends in a NUL after its length, and the result is ours to free.
    let value = unsafe {
        let result = qjs::JS_Eval(
            ctx.as_raw().as_ptr(),
            text.as_ptr().cast(),
            source.len() as _,
            file.as_ptr(),
            (qjs::JS_EVAL_TYPE_GLOBAL | flags) as i32,
        );
        Value::from_raw(ctx.clone(), result)
    };
    if value.is_exception() { Err(rquickjs::Error::Exception) } else { Ok(value) }
}

/// Rewriting goes by tokens and can misread a script, which then no longer compiles.
fn checked_rewriting(ctx: &Ctx, source: &str) -> std::result::Result<Option<String>, Problem> {
    let compiles = |text| compile(ctx, text).map_err(|_| ctx.catch()).is_ok();
    let rewritten = rewriting::rewritten(source);
    if rewritten.as_deref().is_some_and(|text| !compiles(text) && compiles(source)) {
        return Err(Problem::Refused(CANNOT_REWRITE.into()));
    }
    Ok(rewritten)
}

/// Sees to it that the code which an entry makes as it runs is treated as its own text was.
fn add_helper<'js>(ctx: &Ctx<'js>, meter: Rc<Meter>, last_match: LastMatch) -> Result<()> {
    let rewrite = move |ctx: Ctx<'js>, code: Opt<Value<'js>>| {
        let code = code.0.unwrap_or_else(|| Value::new_undefined(ctx.clone()));
        let Some(source) = text_of(&code) else { return Ok(code) };
        last_match.provide_for(&ctx, &source)?;
        match checked_rewriting(&ctx, &source) {
            Ok(None) => Ok(code),
            Ok(Some(text)) => Ok(rquickjs::String::from_str(ctx, &text)?.into_value()),
            Err(problem) => {
                meter.stop(problem);
                Err(Exception::throw_message(&ctx, CANNOT_REWRITE))
            }
        }
    };
    let original = |code: Value<'js>| text_of(&code).map(|text| rewriting::original(&text));
    let add: Function = ctx.eval(include_str!("../../../assets/javascript/rewritten.js"))?;
    let (rewrite, original) =
        (Function::new(ctx.clone(), rewrite)?, Function::new(ctx.clone(), original)?);
    add.call((rewriting::HELPER, rewrite, original))
}

/// `None` for what is no string, or has half a surrogate pair.
fn text_of(value: &Value) -> Option<String> {
    value.as_string()?.to_string().ok()
}
