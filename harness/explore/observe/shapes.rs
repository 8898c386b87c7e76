//! The features and measures of the lines and the groups that a move completes.

use super::super::grid::AXES;
use super::Scene;
use super::feature::{FeatureKind, Quantity};
use super::group::{ADJACENCIES, Group};

/// What it costs, in fuel, to find the runs through a cell, and to search a cell of a group.
const RUNS_WORK: u64 = 200;
const GROUP_CELL_WORK: u64 = 100;
/// Every step from a cell to another; those against the order of the cells; and those with it.
const COUNTED_STEPS: [fn(usize, usize) -> bool; 3] =
    [|_, _| true, |from, to| to < from, |from, to| to > from];

impl Scene<'_> {
    /// The runs through the changed cells that are long enough to end a game.
    pub(super) fn note_lines(&mut self) {
        let Some(line_length) = self.survey.line_length else { return };
        let Self { grid, after: board, to: status, .. } = *self;
        let mut lines = Vec::new();
        for &cell in self.changed.iter().filter(|&&cell| board[cell] != 0) {
            self.notes.work += RUNS_WORK;
            let runs: [_; AXES] = std::array::from_fn(|axis| grid.run(board, cell, axis));
            let mut lengths = runs.map(|run| run.length);
            if lengths.iter().all(|&length| length < line_length) {
                continue;
            }
            for (axis, run) in runs.into_iter().enumerate() {
                let line = [usize::from(board[cell]), axis, run.length, run.first];
                if run.length >= line_length && !lines.iter().any(|(_, known)| *known == line) {
                    lines.push((cell, line));
                }
            }
            // Squaring favours one more whole line over several beginnings.
            let nearness = lengths.iter().map(|length| length.min(&line_length).pow(2)).sum();
            self.measure(Quantity::Lines, &[status], nearness);
            lengths.sort_unstable();
            self.measure(Quantity::LongestRun, &[status], lengths[AXES - 1]);
            self.feature(FeatureKind::Lines, "longest two", &[status, lengths[2], lengths[3]]);
        }

        match lines[..] {
            [] => return,
            // Only a line that stands alone shows whether an entry sees it.
            [(cell, [value, axis, length, first])] if length == line_length => {
                self.feature(FeatureKind::Line, "place", &[value, axis, first, status]);
                self.feature(FeatureKind::LineByClick, "last", &[value, axis, first, status, cell]);
            }
            [(_, line)] => self.feature(FeatureKind::UnusualLine, "long", &line),
            [(cell, _), ..] => {
                self.feature(FeatureKind::UnusualLine, "several", &[cell, lines.len(), status]);
            }
        }
        let mut combination = vec![self.from, status];
        for (_, [value, axis, length, _]) in &lines {
            let excess =
                if lines.len() == 1 { length - line_length } else { (length - line_length).min(1) };
            combination.extend([*value, *axis, excess]);
        }
        self.feature(FeatureKind::Lines, "combination", &combination);
    }

    /// How far a large change spread through cells that now hold the same value as the clicked one. A
    /// sweep of the board follows any number of steps in its own order, and only one against it.
    pub(super) fn note_spread(&mut self, click: usize) {
        let (grid, mut spread) = (self.grid, self.changed.to_vec());
        spread.retain(|&cell| self.after[cell] == self.after[click]);
        if spread.len() <= grid.rows.max(grid.columns) || !spread.contains(&click) {
            return;
        }
        let mut is_spread = vec![0; grid.cells()];
        spread.iter().for_each(|&cell| is_spread[cell] = 1);
        for adjacency in [0, ADJACENCIES.len() - 1] {
            let group = Group::at(grid, &is_spread, click, ADJACENCIES[adjacency]);
            self.notes.work += 3 * GROUP_CELL_WORK * group.cells.len() as u64;
            for (sort, counts) in COUNTED_STEPS.into_iter().enumerate() {
                self.measure(Quantity::Spread, &[adjacency, sort], group.reach_from(click, counts));
            }
        }
    }

    /// The clicked cell's group, under one of the [`ADJACENCIES`].
    pub(super) fn note_group(&mut self, click: usize, adjacency: usize) {
        let group = Group::at(self.grid, self.after, click, ADJACENCIES[adjacency]);
        let search_work = GROUP_CELL_WORK * group.cells.len() as u64 + 4 * self.grid.cells() as u64;
        self.notes.work += 2 * search_work;
        self.measure(Quantity::GroupSize, &[adjacency, self.to], group.cells.len());
        let reach = group.reach_from(click, |_, _| true);
        self.measure(Quantity::GroupReach, &[adjacency, self.to], reach);
        for (way, crossing) in group.crossings().into_iter().enumerate() {
            let Some(crossing) = crossing else { continue };
            let when = [adjacency, self.to, way];
            self.notes.work += 3 * search_work;
            self.measure(Quantity::CrossingSteps, &when, crossing.steps);
            // One is added because a value of 0 makes no record to attack.
            self.measure(Quantity::CrossingStepsBack, &when, crossing.steps_back + 1);
            self.measure(Quantity::CrossingRetreats, &when, crossing.retreats + 1);
        }
    }
}
