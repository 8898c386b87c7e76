//! Scripted games: one game a line, read as people save them.
//!
//! ```
//! use caddie::Rules;
//! use caddie::script::{self, Numbering};
//!
//! let text = "moves,result\r\n1212121,First\r\n4455 -2  # a solver's score\r\n";
//! let script = script::read_games(text.as_bytes(), Rules::CONNECT_FOUR, Numbering::FromOne)?;
//! assert_eq!(script.items[1].value, [3, 3, 4, 4]);
//! assert_eq!(script::game_line(Rules::CONNECT_FOUR, &script.items[1].value), "4455 open");
//! # Ok::<(), script::Remark>(())
//! ```

mod boards;
mod clicks;
mod games;
mod refereed;
mod squares;
mod text;

pub use boards::{board_line, read_boards};
pub use clicks::Numbering;
pub use games::{clicks_text, game_line, outcome_word, read_games};
pub use refereed::{BoardGame, read_board_games, squares_text};
pub use text::decode;

use self::text::QUOTED;
use crate::clip::clipped;

/// What a script holds: games as lists of clicks from 0, or boards.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Script<T> {
    /// The games or boards, in order.
    pub items: Vec<Item<T>>,
    /// What was passed over, which the user should be told.
    pub notices: Vec<Remark>,
}

/// One game or board of a script.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item<T> {
    /// Its line, from 1.
    pub line: usize,
    /// The game or board.
    pub value: T,
}

/// An error or a notice about one line of a script.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct Remark {
    /// The line, from 1.
    pub line: usize,
    /// The cause, and the remedy where there is one.
    pub message: String,
}

/// Reads each line that has words with `read`, which may add notices about it. Lines above the
/// first item are headings if their first word is no number and fails `starts_item`.
fn read_lines<T>(
    bytes: &[u8],
    starts_item: impl Fn(&str) -> bool,
    read: impl Fn(&[&str], &mut Vec<String>) -> Result<T, String>,
) -> Result<Script<T>, Remark> {
    let mut script = Script { items: Vec::new(), notices: Vec::new() };
    for (line, content) in (1..).zip(text::decode(bytes).lines()) {
        let lower_case = content.to_lowercase();
        let words = text::words(&lower_case);
        let Some(first) = words.first() else { continue };
        let is_number = first.trim_start_matches(['-', '+']).starts_with(char::is_numeric);
        let mut notices = Vec::new();
        if script.items.is_empty() && !is_number && !starts_item(first) {
            notices.push(format!("skipped `{}` as a heading", clipped(content.trim(), QUOTED)));
        } else {
            let value = read(&words, &mut notices).map_err(|message| Remark { line, message })?;
            script.items.push(Item { line, value });
        }
        script.notices.extend(notices.into_iter().map(|message| Remark { line, message }));
    }
    Ok(script)
}
