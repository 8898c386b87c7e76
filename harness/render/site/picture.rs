//! A board, drawn by its hole's colours and marks alone, so that it shows no more than a page does.

use askama::Template;

use crate::course::Hole;
use crate::course::theme::{BOARD_COLOUR, Rgb};

/// A cell and the gap after it.
const PITCH: usize = 10;

#[derive(Template)]
#[template(path = "site/picture.html", config = "harness/assets/askama.toml")]
pub struct Picture<'a> {
    hole: &'a Hole,
    label: &'a str,
    columns: usize,
    cells: Vec<Cell>,
}

/// Its place is that of its middle.
struct Cell {
    x: usize,
    y: usize,
    colour: Rgb,
    mark: String,
}

impl<'a> Picture<'a> {
    pub fn new(hole: &'a Hole, board: &[u8], label: &'a str) -> Self {
        Self::with_columns(hole, hole.shape().columns, board, label)
    }

    /// One cell.
    pub fn of_value(hole: &'a Hole, value: u8) -> Self {
        Self::with_columns(hole, 1, &[value], "A cell")
    }

    fn with_columns(hole: &'a Hole, columns: usize, board: &[u8], label: &'a str) -> Self {
        let theme = &hole.theme;
        let middle = |place: usize| PITCH * place + PITCH / 2 + 1;
        let cell = |(index, &value): (usize, &u8)| {
            let piece = usize::from(value).checked_sub(1);
            Cell {
                x: middle(index % columns),
                y: middle(index / columns),
                colour: piece.map_or(theme.empty_colour(), |piece| theme.colours[piece]),
                mark: piece.and_then(|piece| theme.marks.get(piece)).cloned().unwrap_or_default(),
            }
        };
        Self { hole, label, columns, cells: board.iter().enumerate().map(cell).collect() }
    }

    /// Each colour, with a path that has a dot in each of its cells.
    fn layers(&self) -> Vec<(Rgb, String)> {
        let mut layers = Vec::<(Rgb, String)>::new();
        for Cell { x, y, colour, .. } in &self.cells {
            let dot = format!("M{x} {y}h0");
            match layers.iter_mut().find(|(other, _)| other == colour) {
                Some((_, path)) => path.push_str(&dot),
                None => layers.push((*colour, dot)),
            }
        }
        layers
    }
}
