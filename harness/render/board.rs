//! Drawing a board in the terminal.

use anstyle::{AnsiColor, Style};
use caddie::Rules;

use crate::support::text::FAINT;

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

/// Each player by the digit that a script's board has for them.
pub fn numbered_pieces() -> Vec<Piece> {
    ('1'..).zip(PIECE_STYLES).map(|(mark, style)| Piece { mark, style }).collect()
}

/// The lines of a board, all as wide, with rows and columns numbered and `marked` cells in brackets.
pub fn lines(rules: Rules, digits: &[u8], marked: &[usize], pieces: &[Piece]) -> Vec<String> {
    let mut lines = Vec::new();
    for (row, cells) in digits.chunks(rules.columns()).enumerate() {
        let mut line = format!("{FAINT}{:>2}{FAINT:#} |", row + 1);
        for (column, &digit) in cells.iter().enumerate() {
            let piece = usize::from(digit).checked_sub(1).and_then(|player| pieces.get(player));
            let Piece { mark, style } = piece.copied().unwrap_or(Piece { mark: '.', style: FAINT });
            let (open, close) = if marked.contains(&(row * rules.columns() + column)) {
                ('[', ']')
            } else {
                (' ', ' ')
            };
            line += &format!("{open}{style}{mark}{style:#}{close}");
        }
        lines.push(line + "|");
    }
    let numbers: String = (1..=rules.columns()).map(|column| format!("{column:>2} ")).collect();
    lines.push(format!("    {FAINT}{numbers}{FAINT:#} "));
    lines
}

/// Likewise as one text, indented.
pub fn drawn(rules: Rules, digits: &[u8], marked: &[usize], pieces: &[Piece]) -> String {
    lines(rules, digits, marked, pieces).iter().map(|line| format!("  {line}\n")).collect()
}
