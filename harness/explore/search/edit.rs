//! Small changes to a game's clicks. Two players mostly take turns, so an edit tends to move,
//! add or remove clicks in twos, which leaves the other pieces with their owners.

use caddie::Random;

use super::super::Click;
use super::super::grid::{DIRECTIONS, Grid};

#[derive(Clone, Copy, Debug)]
pub enum Edit {
    /// Two clicks change places.
    Swap,
    /// Another click of the same player comes last.
    SwapLast,
    Replace,
    /// Two clicks are added before the last, in line with it.
    Surround,
    Insert,
    Remove,
    /// One click of each player is removed.
    RemoveOneOfEach,
    /// The players change sides, by one more click or one fewer at the start.
    ChangeSides,
    /// The whole game moves across the board, and wraps round its edges.
    Shift,
    Reflect,
}

/// Those that keep a game in its place, and so are steps towards a record.
pub const LOCAL_EDITS: [Edit; 10] = {
    use Edit::*;
    [Swap, Swap, SwapLast, Replace, Replace, Replace, Surround, Insert, Remove, RemoveOneOfEach]
};

pub const ALL_EDITS: [Edit; 14] = {
    use Edit::*;
    [
        Swap,
        SwapLast,
        SwapLast,
        Replace,
        Surround,
        Insert,
        Remove,
        Remove,
        RemoveOneOfEach,
        ChangeSides,
        Shift,
        Shift,
        Shift,
        Reflect,
    ]
};

impl Edit {
    /// Changes a game of at least one click, and leaves it with at least one.
    pub fn apply(self, clicks: &mut Vec<Click>, grid: &Grid, random: &mut Random) {
        let last = clicks.len() - 1;
        let any_cell = |random: &mut Random| random.below(grid.cells()) as Click;
        // Late clicks are chosen more often: fewer moves depend on them, and replaying costs less.
        let index = if random.one_in(2) { random.below(last) } else { late_index(last, random) };
        match self {
            Self::Swap => clicks.swap(index, index + random.below(last - index)),
            Self::SwapLast => clicks.swap(last, last - (last - index) / 2 * 2),
            Self::Replace if random.one_in(2) => clicks[index] = any_cell(random),
            Self::Replace => {
                let centre = clicks[random.below(last + 1)];
                clicks[index] = cell_near(grid, centre, 1, random);
            }
            Self::Surround => {
                let pair = [cell_near(grid, clicks[last], 4, random), any_cell(random)];
                clicks.splice(last..last, pair);
            }
            Self::Insert => {
                let added: Vec<_> = (0..=random.below(2)).map(|_| any_cell(random)).collect();
                clicks.splice(index..index, added);
            }
            Self::Remove => {
                let pairs = 1 + random.below(1 + last / 4);
                let count = if random.one_in(4) { 1 } else { 2 * (1 + random.below(pairs)) };
                clicks.drain(index..last.min(index + count));
            }
            Self::RemoveOneOfEach if last >= 2 => {
                let index = index.min(last - 2);
                let other = index + 1 + 2 * random.below((last - index) / 2);
                clicks.swap(index + 1, other);
                clicks.drain(index..index + 2);
            }
            Self::ChangeSides if last > 0 && random.one_in(2) => {
                clicks.remove(0);
            }
            Self::ChangeSides | Self::RemoveOneOfEach => clicks.insert(0, any_cell(random)),
            Self::Shift => {
                let target = if random.one_in(2) {
                    any_cell(random)
                } else {
                    cell_near(grid, clicks[last], 1, random)
                };
                let cells = grid.cells() as Click;
                let offset = cells + target - clicks[last];
                for click in clicks {
                    *click = (*click + offset) % cells;
                }
            }
            Self::Reflect => {
                let symmetry = 1 + random.below(grid.symmetries() - 1);
                for click in clicks {
                    *click = grid.reflected(usize::from(*click), symmetry) as Click;
                }
            }
        }
    }
}

/// An index among the last few below `length`, or 0 if there is none.
pub fn late_index(length: usize, random: &mut Random) -> usize {
    let span = 2 << random.below(4);
    length.saturating_sub(1 + random.below(span))
}

/// A cell in a straight line from `centre`, and at most `reach` steps away.
pub fn cell_near(grid: &Grid, centre: Click, reach: usize, random: &mut Random) -> Click {
    let direction = random.below(DIRECTIONS.len());
    let mut cell = centre.into();
    for _ in 0..=random.below(reach) {
        cell = grid.neighbour(cell, direction).unwrap_or(cell);
    }
    cell as Click
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_edit_leaves_a_game_on_the_board() {
        let mut random = Random::new(1);
        for (rows, columns) in [(1, 1), (1, 5), (6, 7), (19, 19)] {
            let grid = Grid::new(rows, columns);
            let mut clicks = vec![0];
            for edit in ALL_EDITS.repeat(200) {
                edit.apply(&mut clicks, &grid, &mut random);
                assert!(!clicks.is_empty());
                assert!(clicks.iter().all(|&click| usize::from(click) < grid.cells()));
            }
        }
    }
}
