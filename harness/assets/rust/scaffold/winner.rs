//! The crate around an entry of a winner hole. It is compiled like `game.rs`, with the hole's
//! count of cells in place of the 9.

fn scaffold() -> impl Fn([usize; 9]) -> usize {
    |_| usize::from(is_match("", ""))
}

#[path = "runtime.rs"]
mod scaffold;
use scaffold::is_match;
