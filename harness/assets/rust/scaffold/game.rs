//! The crate around an entry of a game hole. It is compiled from `fn` on, with the entry in place
//! of the function's body, so that the entry starts on line 2.

fn scaffold() -> impl FnMut(usize) -> Option<(usize, usize, bool)> {
    |_| is_match("", "").then_some((0, 0, false))
}

#[path = "runtime.rs"]
mod scaffold;
use scaffold::is_match;
