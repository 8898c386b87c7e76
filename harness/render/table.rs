//! A table that can be shown as aligned text or as Markdown.

use anstyle::Style;

use crate::support::text::{
    FAINT, {self},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Right,
}

pub struct Cell {
    text: String,
    style: Style,
}

impl Cell {
    pub fn styled(text: impl Into<String>, style: Style) -> Self {
        Self { text: text.into(), style }
    }
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self::styled(text, Style::new())
    }
}

pub struct Table {
    aligns: Vec<Align>,
    /// The first is the heading.
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new<'a>(columns: impl IntoIterator<Item = (&'a str, Align)>) -> Self {
        let (heading, aligns) =
            columns.into_iter().map(|(name, align)| (Cell::styled(name, FAINT), align)).unzip();
        Self { aligns, rows: vec![heading] }
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        self.rows.push(row.into_iter().collect());
    }

    pub fn text(&self) -> String {
        let width = |cell: &Cell| text::printable(&cell.text).chars().count();
        let widest =
            |column: usize| self.rows.iter().map(|row| width(&row[column])).max().unwrap_or(0);
        let widths: Vec<_> = (0..self.aligns.len()).map(widest).collect();
        let mut output = String::new();
        for row in &self.rows {
            let mut line = String::new();
            for ((cell, align), widest) in row.iter().zip(&self.aligns).zip(&widths) {
                let style = if cell.text.is_empty() { Style::new() } else { cell.style };
                let shown = format!("{style}{}{style:#}", text::printable(&cell.text));
                let padding = " ".repeat(widest - width(cell));
                line.extend(if *align == Align::Left {
                    ["  ", &shown, &padding]
                } else {
                    ["  ", &padding, &shown]
                });
            }
            output.extend([line.trim_end(), "\n"]);
        }
        output
    }

    pub fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let mut lines: Vec<_> = self
            .rows
            .iter()
            .map(|row| line(row.iter().map(|cell| text::markdown(&cell.text)).collect()))
            .collect();
        let rule = |align: &Align| if *align == Align::Left { "---" } else { "---:" }.to_owned();
        lines.insert(1, line(self.aligns.iter().map(rule).collect()));
        lines.concat()
    }
}
