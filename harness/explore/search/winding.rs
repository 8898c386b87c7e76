//! Where joining two edges wins: drawing a long path between them first, and then playing it.
//! Editing a game finds such paths too, but seldom the longest, since it changes one piece at a time.

use caddie::Random;

use super::super::grid::Grid;
use super::super::observe::Adjacency;
use super::super::{Click, ExploreError};
use super::player::Player;

/// How many cells one drawing may try, and what each costs, in fuel.
const STEPS: usize = 3000;
const STEP_WORK: u64 = 400;

impl Player<'_> {
    /// One side plays the path in any order, and the other plays elsewhere.
    pub fn play_winding_path(&mut self, adjacency: Adjacency) -> Result<(), ExploreError> {
        let (grid, random) = (self.subject.controls.grid, &mut self.random);
        let mut path = Drawing::longest(grid, adjacency, random);
        let mut others: Vec<_> = (0..grid.cells()).filter(|cell| !path.contains(cell)).collect();
        random.shuffle(&mut path);
        random.shuffle(&mut others);
        let mut clicks = Vec::new();
        for cell in path {
            if !clicks.is_empty() || random.one_in(2) {
                clicks.extend(others.pop().map(|other| other as Click));
            }
            clicks.push(cell as Click);
        }
        self.game.work += STEP_WORK * STEPS as u64;
        self.game.begin_any(random)?;
        self.play_edited(&[], &clicks)
    }
}

/// A search for a path from one edge to the opposite one that never touches itself.
struct Drawing<'a> {
    grid: &'a Grid,
    adjacency: Adjacency,
    is_downwards: bool,
    path: Vec<usize>,
    longest: Vec<usize>,
    /// For each cell, how many of the path's it touches.
    touches: Vec<usize>,
    steps: usize,
}

impl<'a> Drawing<'a> {
    fn longest(grid: &'a Grid, adjacency: Adjacency, random: &mut Random) -> Vec<usize> {
        let is_downwards = random.one_in(2);
        let first = if is_downwards {
            random.below(grid.columns)
        } else {
            random.below(grid.rows) * grid.columns
        };
        let (path, longest, touches) = (Vec::new(), Vec::new(), vec![0; grid.cells()]);
        let mut drawing = Self { grid, adjacency, is_downwards, path, longest, touches, steps: 0 };
        drawing.extend(first, random);
        drawing.longest
    }

    /// How far a cell is from the far edge. Cell 0 is on the near one.
    fn distance(&self, cell: usize) -> usize {
        let (row, column) = self.grid.row_and_column(cell);
        if self.is_downwards { self.grid.rows - 1 - row } else { self.grid.columns - 1 - column }
    }

    fn extend(&mut self, cell: usize, random: &mut Random) {
        self.steps += 1;
        self.path.push(cell);
        if self.distance(cell) == 0 {
            if self.path.len() > self.longest.len() {
                self.longest.clone_from(&self.path);
            }
        } else if 2 * self.path.len() < self.grid.cells() {
            let mut around: Vec<_> =
                self.adjacency.iter().filter_map(|&way| self.grid.neighbour(cell, way)).collect();
            // Putting off the far edge leaves the most room.
            around.sort_by_cached_key(|&next| {
                random.below(4) + self.distance(0) - self.distance(next)
            });
            around.iter().for_each(|&next| self.touches[next] += 1);
            for &next in &around {
                let is_free = self.touches[next] == 1 && !self.path.contains(&next);
                if is_free && self.distance(next) < self.distance(0) && self.steps < STEPS {
                    self.extend(next, random);
                }
            }
            around.iter().for_each(|&next| self.touches[next] -= 1);
        }
        self.path.pop();
    }
}

#[cfg(test)]
mod tests {
    use super::super::super::observe::{ADJACENCIES, Group};
    use super::*;

    #[test]
    fn a_path_has_no_short_cut_and_may_take_nearly_half_of_the_board() {
        let (grid, mut random, mut longest) = (Grid::new(7, 7), Random::new(0), 0);
        for _ in 0..50 {
            let path = Drawing::longest(&grid, ADJACENCIES[1], &mut random);
            let board: Vec<_> = (0..49).map(|cell| path.contains(&cell).into()).collect();
            assert_eq!(Group::at(&grid, &board, path[0], ADJACENCIES[1]).reach + 1, path.len());
            longest = longest.max(path.len());
        }
        assert!(longest >= 22, "{longest}");
    }
}
