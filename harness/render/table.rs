//! A table that can be shown as aligned text or as Markdown.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::engines::verdict::{Judgement, Proof, Verdict};
use crate::support::escape;
use crate::support::style::{BAD, FAINT, GOOD, WARN};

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

    pub fn verdict(judgement: &Judgement) -> Self {
        let style = match judgement.verdict() {
            Verdict::Pass => GOOD,
            Verdict::Unjudged => WARN,
            _ => BAD,
        };
        Self::styled(judgement.verdict().to_string(), style)
    }

    pub fn proof(proof: Option<&Proof>) -> Self {
        let style = if proof == Some(&Proof::Proved) { GOOD } else { FAINT };
        Self::styled(proof.map_or("-", Proof::word), style)
    }

    pub fn size(size: Option<usize>) -> Self {
        Self::from(size.map_or("-".into(), |size| size.to_string()))
    }

    /// How far a size has moved, in green if down.
    pub fn difference(before: usize, after: usize) -> Self {
        match after as i64 - before as i64 {
            0 => Self::styled("0", FAINT),
            moved => Self::styled(format!("{moved:+}"), if moved < 0 { GOOD } else { BAD }),
        }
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
        let width = |cell: &Cell| escape::printable(&cell.text).width();
        let widest =
            |column: usize| self.rows.iter().map(|row| width(&row[column])).max().unwrap_or(0);
        let widths: Vec<_> = (0..self.aligns.len()).map(widest).collect();
        let mut output = String::new();
        for row in &self.rows {
            let mut line = String::new();
            for ((cell, align), widest) in row.iter().zip(&self.aligns).zip(&widths) {
                let style = if cell.text.is_empty() { Style::new() } else { cell.style };
                let shown = format!("{style}{}{style:#}", escape::printable(&cell.text));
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
            .map(|row| line(row.iter().map(|cell| escape::markdown(&cell.text)).collect()))
            .collect();
        let rule = |align: &Align| if *align == Align::Left { "---" } else { "---:" }.to_owned();
        lines.insert(1, line(self.aligns.iter().map(rule).collect()));
        lines.concat()
    }
}
