//! One entry's page: its module or its script, and just enough HTML to play it.

use askama::Template;
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD_NO_PAD;

use super::module::Module;
use super::squeeze;
use crate::course::Hole;
use crate::course::kinds::Shape;
use crate::course::theme::Rgb;

#[derive(Template)]
#[template(path = "page/page.html", config = "harness/assets/askama.toml")]
struct PageTemplate<'a> {
    title: &'a str,
    style: String,
    button: &'a str,
    script: String,
}

/// What plays the game in a page.
pub enum Payload<'a> {
    Module(&'a Module),
    Script(&'a str),
}

/// The page is ASCII, so it needs no declaration of its encoding.
pub fn page(hole: &Hole, payload: &Payload) -> String {
    let page = PageTemplate {
        title: &hole.theme.title,
        style: style(hole),
        button: hole.spec.kind.facts().restart_label,
        script: script(hole, payload),
    };
    // The style and the script are ASCII already, so this changes only text.
    let ascii = |c: char| if c.is_ascii() { c.to_string() } else { format!("&#{};", u32::from(c)) };
    page.to_string().chars().map(ascii).collect()
}

fn style(hole: &Hole) -> String {
    // The board fills 90% of a phone's width, or 60% of a wide screen's height.
    let Shape { rows, columns, .. } = hole.shape();
    let (across, down) = (90.0 / (columns as f64 + 0.2), 60.0 / rows as f64);
    let share = |share: f64| {
        let rounded = |size: f64| (size * share * 10.0).floor() / 10.0;
        format!("min({}vw,{}vh)", rounded(across), rounded(down))
    };
    let has_marks = !hole.theme.marks.is_empty();
    let values = [
        ("empty", Some(hole.theme.empty_colour().to_string())),
        ("gap", Some(share(0.12))),
        ("cell", Some(share(0.88))),
        ("mark", has_marks.then(|| share(0.6))),
        ("rounding", Some(if has_marks { "12%" } else { "50%" }.into())),
    ];
    squeeze::style(include_str!("../assets/page/page.css"), &values)
}

fn script(hole: &Hole, payload: &Payload) -> String {
    let (kind, shape, theme) = (&hole.spec.kind, hole.shape(), &hole.theme);
    let (mut sources, mut values) = (Vec::new(), Vec::new());
    match payload {
        Payload::Module(module) => {
            if module.calls_is_match {
                sources.push(include_str!("../assets/page/is-match.js"));
            }
            sources.push(include_str!("../assets/page/module.js"));
            values.push((
                "WASM",
                Some(format!("\"{}\"", BASE64_STANDARD_NO_PAD.encode(&module.wasm))),
            ));
            values.push(("IMPORTS", module.calls_is_match.then(|| "$imports".into())));
        }
        Payload::Script(source) => {
            sources.extend([include_str!("../assets/page/realm.js"), kind.facts().page_adapter]);
            values.push(("SOURCE", Some(string_literal(source))));
            let digits = |board: &[u8]| board.iter().map(u8::to_string).collect::<String>();
            values.push(("START", kind.first_board().map(|board| string_literal(&digits(board)))));
            values.push(("LINES", serde_json::to_string(&kind.page_lines()).ok()));
        }
    }
    sources.extend([kind.facts().page_script, include_str!("../assets/page/board.js")]);

    let for_cells = |items: Vec<String>| {
        let empty_cell = kind.facts().page_paints_values.then(String::new);
        list(empty_cell.into_iter().chain(items))
    };
    let marks = for_cells(theme.marks.iter().map(char::to_string).collect());
    values.extend([
        ("CELLS", Some(shape.cells().to_string())),
        ("PLAYERS", Some(kind.piece_values().to_string())),
        ("ROWS", Some(shape.rows.to_string())),
        ("COLUMNS", Some(shape.columns.to_string())),
        ("CLICKS", Some(shape.clicks.to_string())),
        ("COLOURS", Some(for_cells(theme.colours.iter().map(Rgb::to_string).collect()))),
        ("MARKS", (!theme.marks.is_empty()).then_some(marks)),
        ("SHOW", kind.first_board().map(|_| "$show".into())),
        ("MESSAGES", Some("M".into())),
    ]);
    format!(
        "let M={};{}",
        list(kind.page_messages(theme)),
        squeeze::script(&sources.concat(), &values)
    )
}

/// Strings as an array in a script.
fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<_> = items.into_iter().map(|item| string_literal(&item)).collect();
    format!("[{}]", items.join(","))
}

/// A string of ASCII for a script, in which nothing can close the `<script>` element.
fn string_literal(text: &str) -> String {
    let mut literal = String::from('"');
    let mut units = text.encode_utf16();
    while let Some(unit) = units.next() {
        // A `<` before a short name or a number, as golfed code has it, starts nothing in a script.
        let ahead: Vec<_> =
            units.clone().take(3).filter_map(|unit| u8::try_from(unit).ok()).collect();
        let is_like_a_tag =
            matches!(ahead.first(), Some(b'/' | b'!')) || ahead.iter().all(u8::is_ascii_alphabetic);
        match u8::try_from(unit) {
            Ok(b'\n') => literal += "\\n",
            Ok(byte @ (b'"' | b'\\')) => literal.extend(['\\', byte.into()]),
            Ok(byte @ b' '..=b'~') if byte != b'<' || !is_like_a_tag => literal.push(byte.into()),
            _ => literal += &format!("\\u{unit:04x}"),
        }
    }
    literal + "\""
}
