//! Small changes to a game's clicks. Two players mostly take turns, so an edit tends to move,
//! add or remove clicks in twos, which leaves the other pieces with their owners.

use caddie::Random;

use super::super::Click;
use super::super::controls::Controls;

#[derive(Clone, Copy, Debug)]
pub enum Edit {
    /// Two clicks change places.
    Swap,
    /// Another click of the same player comes last.
    SwapLast,
    /// One click gives way to another, or gets another roll.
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
    pub fn apply(self, clicks: &mut Vec<Click>, controls: Controls, random: &mut Random) {
        let (grid, last) = (controls.grid, clicks.len() - 1);
        // Late clicks are chosen more often: fewer moves depend on them, and replaying costs less.
        let index = if random.one_in(2) { random.below(last) } else { late_index(last, random) };
        match self {
            Self::Swap => clicks.swap(index, index + random.below(last - index)),
            Self::SwapLast => clicks.swap(last, last - (last - index) / 2 * 2),
            Self::Replace | Self::Shift if controls.inputs.dice() > 1 && random.one_in(2) => {
                let index = if random.one_in(2) { last } else { index };
                clicks[index] = controls.rerolled(clicks[index], random);
            }
            Self::Replace if random.one_in(2) => clicks[index] = controls.any(random),
            Self::Replace => {
                let centre = clicks[random.below(last + 1)];
                clicks[index] = controls.near(centre, 1, random);
            }
            Self::Surround => {
                let pair = [controls.near(clicks[last], 4, random), controls.any(random)];
                clicks.splice(last..last, pair);
            }
            Self::Insert => {
                let added: Vec<_> = (0..=random.below(2)).map(|_| controls.any(random)).collect();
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
            Self::ChangeSides | Self::RemoveOneOfEach => clicks.insert(0, controls.any(random)),
            Self::Shift => {
                let target = if random.one_in(2) {
                    controls.any(random)
                } else {
                    controls.near(clicks[last], 1, random)
                };
                let [to, from] =
                    [target, clicks[last]].map(|click| controls.parts(click).cell.unwrap_or(0));
                for click in clicks {
                    *click = controls
                        .moved(*click, |cell| (cell + grid.cells() + to - from) % grid.cells());
                }
            }
            Self::Reflect => {
                let symmetry = 1 + random.below(grid.symmetries() - 1);
                for click in clicks {
                    *click = controls.moved(*click, |cell| grid.reflected(cell, symmetry));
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

#[cfg(test)]
mod tests {
    use caddie::BoardRules;

    use super::super::super::grid::Grid;
    use super::*;

    #[test]
    fn every_edit_leaves_a_game_of_the_hole() {
        let mut random = Random::new(1);
        for (rows, columns, actions, buttons, dice) in [
            (1, 1, &["Go"][..], &[][..], 1),
            (19, 19, &["Open", "Flag"], &["Pass"], 5),
            (1, 5, &[], &["Left", "Right"], 2048),
        ] {
            let rules = BoardRules::new(rows, columns, 1).unwrap();
            let rules = rules.with_inputs(actions, buttons, dice).unwrap();
            let controls = Controls { grid: &Grid::new(rows, columns), inputs: rules.inputs() };
            let mut clicks = vec![0];
            for edit in ALL_EDITS.repeat(200) {
                edit.apply(&mut clicks, controls, &mut random);
                assert!(!clicks.is_empty());
                assert!(clicks.iter().all(|&click| usize::from(click) < rules.inputs().clicks()));
            }
        }
    }
}
