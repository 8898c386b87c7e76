//! Under gravity, each piece must land in the row that a script gives for it.

use super::Remark;
use super::clicks::ClickReader;
use super::record::{Landing, Move};
use super::squares::Square;

/// `placed` are the moves that place a piece, each with its number among the game's clicks.
pub(super) fn check<'a>(
    placed: impl Iterator<Item = (usize, &'a Move)>,
    reader: &ClickReader,
) -> Result<(), Remark> {
    let mut heights = vec![0; reader.columns];
    let (mut from_bottom, mut from_top) = (true, true);
    for (number, played) in placed {
        heights[played.click] += 1;
        let actual = Square { column: played.click, row: heights[played.click] };
        let message = match played.landing {
            Some(Landing::Square(said)) if said != actual.row => format!(
                "click {number} is {}, but that piece lands on {actual}; row 1 is the bottom row",
                Square { row: said, ..actual }
            ),
            Some(Landing::Row(said)) => {
                from_bottom &= said == actual.row;
                from_top &= said + actual.row == reader.rows + 1;
                if from_bottom || from_top {
                    continue;
                }
                format!(
                    "click {number} lands on {actual}, which is not in the row that the script gives, \
                     whether its rows count from the top or from the bottom"
                )
            }
            _ => continue,
        };
        return Err(Remark::new(played.line, message));
    }
    Ok(())
}
