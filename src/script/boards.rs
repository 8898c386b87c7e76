//! The lines of a winner hole's script: a board's digits, then the answer.

use super::text::{QUOTED, is_digits};
use super::{Remark, Script, read_lines};
use crate::clip::clipped;
use crate::{Board, Rules, winner};

/// Reads a script of boards, and checks each stated answer against the referee.
pub fn read_boards(bytes: &[u8], rules: Rules) -> Result<Script<Board>, Remark> {
    read_lines(bytes, |_| false, |words, _| board(words, rules))
}

/// A board as a line of a script, with the referee's answer.
pub fn board_line(board: &Board) -> String {
    let digits: String = board.digits().iter().map(|digit| char::from(b'0' + digit)).collect();
    format!("{digits} {}", winner::answer(board))
}

fn board(words: &[&str], rules: Rules) -> Result<Board, String> {
    if let Some(word) = words.iter().find(|word| !is_digits(word)) {
        return Err(format!("`{}` is not digits; a comment starts with #", clipped(word, QUOTED)));
    }
    let cells = rules.cells();
    let mut digits: Vec<_> = words.concat().bytes().map(|byte| usize::from(byte - b'0')).collect();
    // A lone digit after longer words is the answer, even where the board is a digit short.
    let has_answer = words.last().is_some_and(|word| word.len() == 1)
        && (digits.len() > cells || words.len() < digits.len());
    let stated = digits.pop_if(|_| has_answer);
    if digits.len() != cells {
        return Err(format!("a board has {cells} digits, and this one has {}", digits.len()));
    }

    let mut board = Board::new(rules);
    for (cell, digit) in digits.into_iter().enumerate() {
        if digit > rules.players() {
            return Err(format!("a cell holds 0 to {}, not {digit}", rules.players()));
        }
        board.set(cell, digit.checked_sub(1));
    }
    if board.winners().len() > 1 {
        return Err("more than one player has a line, so no entry is asked about this board".into());
    }
    let actual = winner::answer(&board);
    match stated {
        Some(stated) if stated != actual => {
            Err(format!("the script says {stated}, but by the rules the answer is {actual}"))
        }
        _ => Ok(board),
    }
}
