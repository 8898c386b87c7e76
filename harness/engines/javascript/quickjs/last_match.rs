//! `RegExp.$1` and its kin, which browsers have and QuickJS lacks.
//!
//! Keeping them slows every match, so they are provided only for code that could be reading them.

use std::cell::Cell;
use std::rc::Rc;

use rquickjs::object::{AsProperty, PropertyFlags};
use rquickjs::{Ctx, Exception, Function, Object, Result, Value, qjs};

use super::meter::Meter;
use crate::engines::worker::messages::Problem;

const NAMES: &str =
    "$1 $2 $3 $4 $5 $6 $7 $8 $9 $_ input $& lastMatch $+ lastParen $` leftContext $' rightContext";

const UNFORESEEN: &str = "reads `RegExp.$1` or one of its kin without naming `RegExp`, which is \
    refused: they are kept only for an entry that has `RegExp` in its text";

/// The state of these properties in one realm.
pub struct LastMatch {
    is_provided: Cell<bool>,
}

impl LastMatch {
    /// Until they are provided, reading one ends the game.
    pub fn refused<'js>(ctx: &Ctx<'js>, meter: &Rc<Meter>) -> Result<Self> {
        let meter = meter.clone();
        let refuse = Function::new(ctx.clone(), move |ctx: Ctx<'js>| -> Result<()> {
            meter.stop(Problem::Refused(UNFORESEEN.into()));
            Err(Exception::throw_message(&ctx, UNFORESEEN))
        })?;
        let constructor: Object = ctx.globals().get("RegExp")?;
        for name in NAMES.split(' ') {
            constructor.prop(name, Getter(refuse.clone()))?;
        }
        Ok(Self { is_provided: Cell::new(false) })
    }

    /// Provides them if `code`, which is about to run, does more with `RegExp` than call it.
    pub fn provide_for(&self, ctx: &Ctx, code: &str) -> Result<()> {
        let is_held = |name| code.split(name).skip(1).any(|after| !after.starts_with(['(', '`']));
        if !(is_held("RegExp") || is_held(".constructor")) || self.is_provided.replace(true) {
            return Ok(());
        }
        let provide: Function =
            ctx.eval(include_str!("../../../assets/javascript/last-match.js"))?;
        provide.call(())
    }
}

/// One function for many properties. An `Accessor` would make one for each, in every game.
struct Getter<'js>(Function<'js>);

impl<'js> AsProperty<'js, ()> for Getter<'js> {
    fn config(self, ctx: &Ctx<'js>) -> Result<(PropertyFlags, Value<'js>, Value<'js>, Value<'js>)> {
        let flags =
            qjs::JS_PROP_HAS_GET | qjs::JS_PROP_HAS_CONFIGURABLE | qjs::JS_PROP_CONFIGURABLE;
        let nothing = Value::new_undefined(ctx.clone());
        Ok((flags as PropertyFlags, nothing.clone(), self.0.into_value(), nothing))
    }
}
