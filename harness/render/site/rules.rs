//! A hole's rules, in words and in a picture.

use caddie::{Outcome, Referee, suite};

use crate::course::{Hole, Kind};
use crate::page::html::hex;
use crate::support::text::markup;

pub fn in_words(hole: &Hole) -> String {
    let rules = hole.spec.rules;
    let (rows, columns, connect, players) =
        (rules.rows(), rules.columns(), rules.connect(), rules.players());
    let board = format!("a board of {rows} rows and {columns} columns");
    let placing =
        if rules.gravity() { "dropping a piece into a column" } else { "taking a free cell" };
    match hole.spec.kind {
        Kind::Game => format!(
            "{players} players take turns on {board}, {placing}. {connect} or more in a row, in any direction, wins."
        ),
        Kind::Winner => format!(
            "Given {board}, name which of {players} players has {connect} or more in a row, if any has."
        ),
    }
}

/// The end of a seeded game, as SVG.
pub fn pictured(hole: &Hole) -> String {
    let rules = hole.spec.rules;
    let endings =
        (0..20).map(|index| Referee::after(rules, &suite::random_game(rules, 3, 2 * index + 1)));
    let telling = endings.min_by_key(|ending| {
        (ending.outcome() == Outcome::Draw, ending.pieces().abs_diff(rules.cells() * 3 / 5))
    });
    let ending = telling.unwrap_or_else(|| Referee::new(rules));

    let (width, height) = (10 * rules.columns() + 2, 10 * rules.rows() + 2);
    let rounding = if hole.theme.marks.is_empty() { 4 } else { 1 };
    let mut svg = format!(
        r##"<svg viewBox="0 0 {width} {height}" aria-hidden="true"><rect width="{width}" height="{height}" rx="3" fill="#15c"/>"##
    );
    for cell in 0..rules.cells() {
        let (row, column) = rules.position(cell);
        let (x, y, player) = (10 * column + 2, 10 * row + 2, ending.board().get(cell));
        let fill = player.map_or("#fff".into(), |player| hex(hole.theme.colours[player]));
        svg += &format!(
            r#"<rect x="{x}" y="{y}" width="8" height="8" rx="{rounding}" fill="{fill}"/>"#
        );
        if let Some(mark) = player.and_then(|player| hole.theme.marks.get(player)) {
            svg += &format!(
                r#"<text x="{}" y="{}" font-size="5.5" text-anchor="middle">{}</text>"#,
                x + 4,
                y + 6,
                markup(&mark.to_string())
            );
        }
    }
    svg + "</svg>"
}
