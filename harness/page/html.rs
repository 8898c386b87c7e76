//! One entry's page: a module, and just enough HTML to play it.

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use caddie::Colour;

use super::module::Module;
use super::squeeze;
use crate::course::settings::{COLOURS, Rgb};
use crate::course::{Hole, Kind};
use crate::support::text;

/// The page is ASCII, so it needs no declaration of its encoding.
pub fn page(hole: &Hole, module: &Module) -> String {
    let ascii = |c: char| if c.is_ascii() { c.to_string() } else { format!("&#{};", u32::from(c)) };
    let title: String = text::markup(&hole.theme.title).chars().map(ascii).collect();
    let button = if hole.spec.kind == Kind::Game { "New game" } else { "Clear" };
    let template: String = include_str!("../assets/page/page.html").lines().collect();
    text::fill(
        &template,
        &[
            ("title", &title),
            ("style", &style(hole)),
            ("button", button),
            ("script", &script(hole, module)),
        ],
    )
}

/// What the page says, by the numbers that its module gives.
pub fn messages(hole: &Hole) -> Vec<String> {
    let names = (0..hole.spec.rules.players()).map(|player| player_name(hole, player));
    let wins = names.clone().map(|name| format!("{name} wins"));
    match hole.spec.kind {
        Kind::Game => {
            names.map(|name| format!("{name}'s turn")).chain(wins).chain(["Draw".into()]).collect()
        }
        Kind::Winner => {
            let (none, several) = ("No winner: click the cells", "More than one player has a line");
            [none.into()].into_iter().chain(wins).chain([several.into()]).collect()
        }
    }
}

fn player_name(hole: &Hole, player: usize) -> String {
    match hole.theme.marks.get(player) {
        Some(mark) => mark.to_string(),
        None if hole.theme.colours[player] == COLOURS[player] => {
            let name = Colour::ALL[player].to_string();
            name[..1].to_uppercase() + &name[1..]
        }
        None => format!("Player {}", player + 1),
    }
}

pub fn hex(colour: Rgb) -> String {
    let digits = |part: u8| {
        if colour.iter().all(|part| part % 17 == 0) {
            format!("{:x}", part / 17)
        } else {
            format!("{part:02x}")
        }
    };
    format!("#{}", colour.map(digits).concat())
}

fn style(hole: &Hole) -> String {
    // The board fills 90% of a phone's width, or 60% of a wide screen's height.
    let rules = hole.spec.rules;
    let (across, down) = (90.0 / (rules.columns() as f64 + 0.2), 60.0 / rules.rows() as f64);
    let share = |share: f64| {
        let rounded = |size: f64| (size * share * 10.0).floor() / 10.0;
        format!("min({}vw,{}vh)", rounded(across), rounded(down))
    };
    let has_marks = !hole.theme.marks.is_empty();
    let css = include_str!("../assets/page/page.css");
    let css = if has_marks { css.into() } else { css.replace("font-size: var(--mark);", "") };
    let rounding = if has_marks { "12%" } else { "50%" }.into();
    squeeze::style(
        &css,
        &[
            ("gap", share(0.12)),
            ("cell", share(0.88)),
            ("mark", share(0.6)),
            ("rounding", rounding),
        ],
    )
}

fn script(hole: &Hole, module: &Module) -> String {
    let (rules, theme) = (hole.spec.rules, &hole.theme);
    let (paint, empty_cell) = match hole.spec.kind {
        Kind::Game => (include_str!("../assets/page/game.js"), None),
        Kind::Winner => (include_str!("../assets/page/winner.js"), Some(String::new())),
    };
    let paint: Vec<_> =
        paint.lines().filter(|line| !theme.marks.is_empty() || !line.contains("MARKS")).collect();
    let (is_match, imports) = if module.calls_is_match {
        (include_str!("../assets/page/is-match.js"), "$imports")
    } else {
        ("", "")
    };
    let source = [
        is_match,
        &paint.join("\n"),
        &include_str!("../assets/page/board.js").replace("IMPORTS", imports),
    ]
    .concat();

    let for_cells = |items: Vec<String>| list(empty_cell.iter().cloned().chain(items));
    let clicks = if hole.spec.kind == Kind::Game { rules.clicks() } else { rules.cells() };
    let values = [
        ("WASM", format!("\"{}\"", BASE64_STANDARD_NO_PAD.encode(&module.wasm))),
        ("ROWS", rules.rows().to_string()),
        ("COLUMNS", rules.columns().to_string()),
        ("CLICKS", clicks.to_string()),
        ("COLOURS", for_cells(theme.colours.iter().copied().map(hex).collect())),
        ("MARKS", for_cells(theme.marks.iter().map(char::to_string).collect())),
        ("MESSAGES", "M".into()),
    ];
    format!("let M={};{}", list(messages(hole)), squeeze::script(&source, &values))
}

/// Strings as an array in a script, in which nothing can close the `<script>` element.
fn list(items: impl IntoIterator<Item = String>) -> String {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ b' '..=b'~') if !b"\"\\<".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    let quoted =
        |item: String| format!("\"{}\"", item.encode_utf16().map(escape).collect::<String>());
    format!("[{}]", items.into_iter().map(quoted).collect::<Vec<_>>().join(","))
}
