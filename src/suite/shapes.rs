//! False lines: sets of cells that are in line only as a program sees the board.

use std::collections::BTreeSet;

use crate::Rules;
use crate::rules::DIRECTIONS;

/// Each shape's cells are in rising order.
type Shapes = BTreeSet<Vec<usize>>;

/// A board laid out in one string, array or integer.
struct Layout {
    /// The cell at each index; padding has none.
    cells: Vec<Option<usize>>,
    /// The distance from one row, or column, to the next.
    width: usize,
}

impl Layout {
    /// Row by row and column by column, each either way up, with `padding` after each row or
    /// column. The mirror images are these read backwards, which gives the same shapes.
    fn all(rules: Rules, padding: usize) -> impl Iterator<Item = Self> {
        let (rows, columns) = (rules.rows(), rules.columns());
        [(true, true), (true, false), (false, true), (false, false)].into_iter().map(
            move |(by_rows, upside_down)| {
                let (strips, length) = if by_rows { (rows, columns) } else { (columns, rows) };
                let width = length + padding;
                let cell_at = |index: usize| {
                    let (strip, offset) = (index / width, index % width);
                    let (row, column) = if by_rows { (strip, offset) } else { (offset, strip) };
                    (offset < length)
                        .then(|| if upside_down { rows - 1 - row } else { row } * columns + column)
                };
                Self { cells: (0..strips * width).map(cell_at).collect(), width }
            },
        )
    }

    /// The steps that an engine takes along the four directions.
    fn steps(&self) -> [usize; 4] {
        [1, self.width - 1, self.width, self.width + 1]
    }

    /// Adds every `length` cells that are `step` apart, with indices taken modulo `period`.
    fn add_shapes(&self, shapes: &mut Shapes, length: usize, step: usize, period: usize) {
        for first in 0..self.cells.len() {
            let cell = |nth| *self.cells.get((first + nth * step) % period)?;
            shapes.extend(shape((0..length).map(cell)));
        }
    }
}

/// The cells in rising order, if they all exist and differ.
fn shape(cells: impl Iterator<Item = Option<usize>>) -> Option<Vec<usize>> {
    let mut cells: Vec<_> = cells.collect::<Option<_>>()?;
    cells.sort_unstable();
    cells.is_sorted_by(|one, next| one < next).then_some(cells)
}

fn without(mut shapes: Shapes, unwanted: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    for shape in unwanted {
        shapes.remove(&shape);
    }
    shapes.into_iter().collect()
}

/// The lines that appear when a flat layout runs from one edge of the board on to the other.
pub(super) fn flat_false_lines(rules: Rules) -> Vec<Vec<usize>> {
    let mut shapes = Shapes::new();
    for layout in Layout::all(rules, 0) {
        for step in layout.steps() {
            layout.add_shapes(&mut shapes, rules.connect(), step, usize::MAX);
        }
    }
    without(shapes, rules.lines())
}

/// The further lines that come of a wrong step, a rotated integer or an index taken modulo.
pub(super) fn stray_false_lines(rules: Rules) -> Vec<Vec<usize>> {
    let (rows, columns, length) = (rules.rows(), rules.columns(), rules.connect());
    let mut shapes = Shapes::new();
    for layout in Layout::all(rules, 0).chain(Layout::all(rules, 1)) {
        for step in [2, 3, layout.width.saturating_sub(2), layout.width + 2] {
            layout.add_shapes(&mut shapes, length, step, usize::MAX);
        }
        let size = layout.cells.len();
        for period in [size, size.next_power_of_two()] {
            for step in layout.steps() {
                layout.add_shapes(&mut shapes, length, step, period);
            }
        }
    }
    for first in 0..rules.cells() {
        let (row, column) = rules.position(first);
        for (down, right) in DIRECTIONS {
            let wrap = |from: usize, by: isize, size: usize| {
                (from as isize + by).rem_euclid(size as isize) as usize
            };
            shapes.extend(shape((0..length as isize).map(|nth| {
                Some(wrap(row, nth * down, rows) * columns + wrap(column, nth * right, columns))
            })));
        }
    }
    without(shapes, [rules.lines(), flat_false_lines(rules)].concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flat_layouts_wrap_round_every_edge() {
        let shapes = flat_false_lines(Rules::CONNECT_FOUR);
        let wrapped = [[5, 6, 7, 8], [0, 1, 12, 13], [0, 7, 29, 36], [1, 8, 28, 35]];
        for shape in wrapped {
            assert!(shapes.contains(&shape.to_vec()), "{shape:?}");
        }
        assert!(!shapes.contains(&vec![0, 1, 2, 3]));
    }
}
