//! Move numbers, as in `1. b2 a1 2. c3`. They count either rounds or single moves.

use super::Word;
use crate::Rules;
use crate::script::Remark;
use crate::script::clicks::ClickReader;
use crate::script::text::{self, is_digits};

pub(super) struct MoveNumber {
    value: usize,
    line: usize,
    /// How many clicks come before it.
    after_clicks: usize,
}

/// The number that a word such as `2.`, `2)` or `2.c3` starts with, and the rest.
fn split(word: &str) -> Option<(usize, &str)> {
    let (digits, rest) =
        word.split_once(['.', ')']).or_else(|| Some((word.strip_suffix(':')?, "")))?;
    let is_fraction = rest.starts_with(|first: char| first.is_ascii_digit())
        && !(is_digits(rest) && rest.len() <= 3);
    Some((text::number(digits)?, rest)).filter(|_| !is_fraction && !rest.starts_with('.'))
}

pub(in crate::script) fn first_move_number(words: &[Word]) -> Option<usize> {
    words.iter().find_map(|word| Some(split(&word.text)?.0))
}

/// Makes `2.c3` two words. A game that does not start with a number is left as it is.
pub(super) fn set_apart(words: Vec<Word>) -> Vec<Word> {
    let is_numbered = match &words[..] {
        [] => false,
        // A lone `1.5` is a fraction.
        [word] => split(&word.text).is_some_and(|(_, rest)| !is_digits(rest)),
        [first, ..] => split(&first.text).is_some(),
    };
    let mut apart = Vec::new();
    for word in words {
        match split(&word.text) {
            Some((value, rest)) if is_numbered => {
                apart.push(Word::new(&format!("{value}."), word.line));
                apart.extend((!rest.is_empty()).then(|| Word::new(rest, word.line)));
            }
            _ => apart.push(word),
        }
    }
    apart
}

/// Separates the numbers that were set apart from the other words.
pub(super) fn taken_out(words: Vec<Word>, reader: &ClickReader) -> (Vec<Word>, Vec<MoveNumber>) {
    let (mut others, mut numbers, mut after_clicks) = (Vec::new(), Vec::new(), 0);
    for word in words {
        match word.text.strip_suffix('.').and_then(text::number) {
            Some(value) if others.is_empty() || !numbers.is_empty() => {
                numbers.push(MoveNumber { value, line: word.line, after_clicks });
            }
            _ => {
                after_clicks += reader.count(&word.text);
                others.push(word);
            }
        }
    }
    (others, numbers)
}

/// The numbers must count up from 1, each with as many clicks, so that none is lost unseen.
pub(super) fn check(
    numbers: &[MoveNumber],
    words: &[Word],
    reader: &ClickReader,
) -> Result<(), Remark> {
    let clicks = words.iter().map(|word| reader.count(&word.text)).sum();
    let most = reader.players.unwrap_or(Rules::MAX_PLAYERS);
    let end_of = |index: usize| numbers.get(index + 1).map_or(clicks, |next| next.after_clicks);
    for (index, &MoveNumber { value, line, after_clicks }) in numbers.iter().enumerate() {
        let (count, usual) = (end_of(index) - after_clicks, end_of(0));
        let is_last = index + 1 == numbers.len();
        // In a board hole a player may have to pass.
        let is_regular = count == usual || is_last && count < usual || reader.players.is_none();
        let message = if value != index + 1 {
            format!("move {value} stands where move {} should", index + 1)
        } else if count == 0 {
            format!("move {value} has no click")
        } else if count > most {
            format!("move {value} has {count} clicks; if the numbers count games, remove them")
        } else if !is_regular {
            format!("moves 1 and {value} have different numbers of clicks: {usual} and {count}")
        } else {
            continue;
        };
        return Err(Remark::new(line, message));
    }
    Ok(())
}
