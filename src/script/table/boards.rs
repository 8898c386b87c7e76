//! The header of a winner hole's table, whose rows are boards.

use super::fields::{self, Delimiter, is_missing};
use super::names::Name;
use crate::script::Remark;
use crate::script::text::Line;

pub(in crate::script) struct BoardHeader {
    delimiter: Delimiter,
    width: usize,
    /// The board's columns, and then the answer's if there is one.
    columns: Vec<usize>,
}

impl BoardHeader {
    pub fn of(line: &Line) -> Option<Self> {
        let (delimiter, texts) = fields::of_header(&line.text);
        let names: Vec<_> = texts.iter().map(|text| Name::of(text)).collect();
        if delimiter == Delimiter::SPACE && names.contains(&Name::Unknown) {
            return None;
        }
        let all = |is: &dyn Fn(usize) -> bool| {
            (0..names.len()).filter(|&index| is(index)).collect::<Vec<_>>()
        };
        let is_cell = |index: usize| matches!(names[index], Name::Unknown | Name::Numbered(..));
        let answer = names.iter().position(|name| matches!(name, Name::Winner | Name::Result));
        let has_ids = names.iter().any(|name| matches!(name, Name::Id | Name::GameId | Name::Game));

        let mut columns = all(&|index| matches!(names[index], Name::Board | Name::Position));
        columns.truncate(1);
        if columns.is_empty() && (answer.is_some() || has_ids) {
            columns = all(&is_cell);
        }
        if columns.is_empty() {
            return None;
        }
        columns.extend(answer);
        Some(Self { delimiter, width: names.len(), columns })
    }

    /// A row as a line without a header would have it.
    pub fn board_and_answer(&self, line: &Line) -> Result<String, Remark> {
        let fields = self.delimiter.split(&line.text, |_| false).values;
        if fields.iter().skip(self.width).all(String::is_empty) {
            let wanted = self.columns.iter().filter_map(|&index| fields.get(index));
            let mut wanted: Vec<_> = wanted.map(String::as_str).collect();
            if wanted.len() > 1 {
                wanted.pop_if(|answer| is_missing(answer));
            }
            return Ok(wanted.join(" "));
        }
        // A board's cells may be separated as the fields are, if nothing but the answer follows.
        let first = self.columns[0];
        if self.columns.iter().copied().eq(first..self.width) {
            return Ok(fields[first..].join(" "));
        }
        Err(line.remark(format!(
            "this row has {} fields, and the header has {}",
            fields.len(),
            self.width
        )))
    }
}
