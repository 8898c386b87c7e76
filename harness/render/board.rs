//! Drawing a board in the terminal.

use anstyle::{AnsiColor, Style};
use caddie::Rules;

use crate::course::kinds::Shape;
use crate::engines::verdict::MarkedBoard;
use crate::support::style::{BAD, FAINT};

/// The styles of yellow, red, green and purple pieces.
pub const PIECE_STYLES: [Style; Rules::MAX_PLAYERS] = [
    AnsiColor::BrightYellow.on_default(),
    AnsiColor::BrightRed.on_default(),
    AnsiColor::BrightGreen.on_default(),
    AnsiColor::BrightMagenta.on_default(),
];

/// How one player's pieces are drawn.
#[derive(Clone, Copy)]
pub struct Piece {
    pub mark: char,
    pub style: Style,
}

/// Each value as its digit, or as its mark where `marks` has one.
pub fn pieces_by_value(marks: &[char]) -> Vec<Piece> {
    let marks = marks.iter().copied().chain(('1'..='9').skip(marks.len()));
    marks.zip(PIECE_STYLES.into_iter().cycle()).map(|(mark, style)| Piece { mark, style }).collect()
}

/// The lines of a board, all as wide, with rows and columns named and marked cells in brackets.
fn lines(shape: Shape, board: &MarkedBoard, pieces: &[Piece]) -> Vec<String> {
    let mut lines = Vec::new();
    for (row, cells) in board.digits.chunks(shape.columns).enumerate() {
        let mut line = format!("{FAINT}{:>2}{FAINT:#} |", row + 1);
        for (column, &digit) in cells.iter().enumerate() {
            let Piece { mark, style } = match usize::from(digit).checked_sub(1) {
                None => Piece { mark: '.', style: FAINT },
                Some(index) => {
                    pieces.get(index).copied().unwrap_or(Piece { mark: '?', style: BAD })
                }
            };
            let is_marked = board.marked.contains(&(row * shape.columns + column));
            let (open, close) = if is_marked { ('[', ']') } else { (' ', ' ') };
            line += &format!("{open}{style}{mark}{style:#}{close}");
        }
        lines.push(line + "|");
    }
    let name = |(number, letter): (usize, char)| {
        if shape.has_squares { format!(" {letter} ") } else { format!("{number:>2} ") }
    };
    let numbers: String = (1..=shape.columns).zip('a'..).map(name).collect();
    lines.push(format!("    {FAINT}{numbers}{FAINT:#} "));
    lines
}

/// A board as one text, indented.
pub fn drawn(shape: Shape, board: &MarkedBoard, pieces: &[Piece]) -> String {
    lines(shape, board, pieces).iter().map(|line| format!("  {line}\n")).collect()
}

/// The referee's board with numbered pieces, and beside it the entry's if there is one.
pub fn side_by_side(shape: Shape, boards: &[MarkedBoard]) -> String {
    let pieces = pieces_by_value(&[]);
    let [referee, entry] = boards else {
        return boards.iter().map(|board| drawn(shape, board, &pieces)).collect();
    };
    let width = 3 * shape.columns + 9;
    let mut text = format!("      {FAINT}{:<width$}entry{FAINT:#}\n", "referee");
    for (left, right) in lines(shape, referee, &pieces).iter().zip(lines(shape, entry, &pieces)) {
        text += &format!("  {left}    {right}\n");
    }
    text
}
