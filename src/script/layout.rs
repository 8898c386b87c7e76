//! Tells how a script is laid out, by the lines above its first game.

use super::clicks::ClickReader;
use super::record::{Output, Record};
use super::table::{self, Header};
use super::text::{self, Line};
use super::{Item, Remark, Script, gomocup, headings, lines};

/// Reads the games of a script, each of which `check` turns into an item.
pub(super) fn read<T>(
    bytes: &[u8],
    reader: &ClickReader,
    mut check: impl FnMut(Record) -> Result<T, Remark>,
) -> Result<Script<T>, Remark> {
    let mut items = Vec::new();
    let mut keep = |record: Record| {
        items.push(Item { line: record.line, value: check(record)? });
        Ok(())
    };
    let mut output = Output { notices: Vec::new(), keep: &mut keep };
    read_lines(&text::lines(bytes)?, reader, &mut output)?;
    let mut notices = output.notices;
    notices.sort_by_key(|notice| notice.line);
    Ok(Script { items, notices })
}

fn read_lines(all: &[Line], reader: &ClickReader, output: &mut Output) -> Result<(), Remark> {
    // In a table, braces are no comments.
    let plain = lines::without_braces(all, reader);
    for (index, line) in all.iter().enumerate() {
        let (below, content) = (&all[index + 1..], plain[index].content());
        if content.trim_start().starts_with("(;") {
            return Err(line.remark(
                "this is an SGF file, which caddie does not read; write each game as a line of squares, such as h8 i9",
            ));
        }
        if gomocup::is_first_line(line) {
            return gomocup::read(&all[index..], reader, output);
        }
        // A button may have the name of a column, such as `step`.
        let is_game = headings::starts_a_board_game(&content, reader);
        if !is_game && let Some(header) = Header::of(line, below, reader)? {
            return table::read(header, below, reader, output);
        }
        if is_game || lines::tag(line).is_some() || headings::looks_like_moves(&content, reader) {
            return lines::read(&plain[index..], reader, output);
        }
        if line.has_words() {
            output.notices.push(line.skipped_as("a heading"));
        }
    }
    Ok(())
}
