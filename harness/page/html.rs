//! One entry's page: its module or its script, and just enough HTML to play it.

use askama::Template;
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use miniz_oxide::deflate;

use super::look::{self, Look, Message};
use super::module::Module;
use super::squeeze::{self, Constant};
use crate::course::Hole;
use crate::course::kinds::Shape;
use crate::course::theme::{BOARD_COLOUR, Rgb};
use crate::engines::javascript::quickjs::EXTRAS;
use crate::engines::rust::sandbox::page_answer;
use crate::judge::results::{Page, PageParts};

#[derive(Template)]
#[template(path = "page/page.html", config = "harness/assets/askama.toml")]
struct PageTemplate<'a> {
    title: String,
    style: &'a str,
    hint: Option<String>,
    button: &'a str,
    script: &'a str,
}

/// What plays the game in a page.
pub enum Payload<'a> {
    Module(Module),
    Script(&'a str),
}

/// A page's script, and how many of its bytes are the payload.
struct Script {
    text: String,
    payload_bytes: usize,
}

/// The page is ASCII, so it needs no declaration of its encoding.
pub fn page(hole: &Hole, entry_name: &str, payload: &Payload) -> Page {
    let (script, wasm_bytes) = match payload {
        Payload::Module(module) => {
            let (plain, deflated) = (plain_module(hole, module), deflated_module(hole, module));
            let shorter = if deflated.text.len() < plain.text.len() { deflated } else { plain };
            (shorter, Some(module.wasm.len()))
        }
        Payload::Script(source) => (javascript_entry(hole, source), None),
    };
    let (style, look) = (style(hole), Look::of(hole));
    let template = PageTemplate {
        title: format!("{}: {entry_name}", hole.theme.title),
        style: &style,
        hint: look.hint,
        button: look.restart_label,
        script: &script.text,
    };
    // The style and the script are ASCII already, so this changes only text.
    let ascii = |c: char| if c.is_ascii() { c.to_string() } else { format!("&#{};", u32::from(c)) };
    let html: String = template.to_string().chars().map(ascii).collect();
    let parts = PageParts {
        module: script.payload_bytes,
        script: script.text.len() - script.payload_bytes,
        style: style.len(),
        html: html.len() - script.text.len() - style.len(),
    };
    Page { html, wasm_bytes, parts }
}

fn style(hole: &Hole) -> String {
    // The board fills a phone's width, or 60% of a wide screen's height. On a phone, the page's
    // margins take 5.6% of the width, and each gap between cells 1.25%.
    let Shape { rows, columns, .. } = hole.shape();
    let (across, down) = (94.4 / columns as f64 - 1.25, 60.0 / rows as f64);
    let half = |size: f64| (size * 5.0).floor() / 10.0;
    let empty = hole.theme.empty_colour();
    let values = [
        ("board", Some(BOARD_COLOUR.to_string())),
        // A button is nearly white as it is.
        ("empty", (empty != Rgb::WHITE).then(|| empty.to_string())),
        ("half-cell", Some(format!("min({}vw,{}vh)", half(across), half(down)))),
        ("rounding", Some(if hole.theme.marks.is_empty() { "50%" } else { "12%" }.into())),
    ];
    squeeze::style(include_str!("../assets/page/page.css"), &values)
}

const START_AT_ONCE: &str = include_str!("../assets/page/start.js");

fn plain_module(hole: &Hole, module: &Module) -> Script {
    module_script(
        hole,
        module,
        &module.wasm,
        include_str!("../assets/page/plain.js"),
        START_AT_ONCE,
    )
}

fn deflated_module(hole: &Hole, module: &Module) -> Script {
    let bytes =
        deflate::compress_to_vec(&module.wasm, deflate::CompressionLevel::UberCompression as u8);
    module_script(
        hole,
        module,
        &bytes,
        include_str!("../assets/page/deflated.js"),
        include_str!("../assets/page/inflate.js"),
    )
}

/// The script of a page that carries `bytes`, gets its module from them by `unpacking`, and is
/// started by `ending`.
fn module_script(
    hole: &Hole,
    module: &Module,
    bytes: &[u8],
    unpacking: &str,
    ending: &str,
) -> Script {
    let mut sources = vec![
        include_str!("../assets/page/payload.js"),
        unpacking,
        include_str!("../assets/page/module.js"),
    ];
    if module.calls_is_match {
        sources.push(include_str!("../assets/page/is-match.js"));
    }
    let literal = format!("\"{}\"", BASE64_STANDARD_NO_PAD.encode(bytes));
    let payload_bytes = literal.len();
    let values = vec![
        ("BASE_64", Some(literal)),
        ("IMPORTS", module.calls_is_match.then(|| "$imports".into())),
        ("PAINT_AT_ONCE", Some("$paint".into())),
        ("QUEUE_CLICK", None),
    ];
    Script { text: script(hole, &sources, ending, values), payload_bytes }
}

/// What a page starts a worker with, out of the page's reach and the network's.
pub const ISOLATE: &str = include_str!("../assets/isolated/frame.js");

/// The part of a worker that runs an entry as a classic script, for one game.
pub const SCRIPT_WORKER: &str = include_str!("../assets/isolated/script.js");

/// The script of a worker that ends in `own_part`. A function keeps its names from the entry.
pub fn worker(own_part: &str) -> String {
    let globals = include_str!("../assets/isolated/globals.js");
    let answers = include_str!("../assets/isolated/answers.js");
    squeeze::script(&format!("(() => {{ 'use strict'; {globals}{answers}{own_part} }})();"), &[])
}

fn javascript_entry(hole: &Hole, source: &str) -> Script {
    let kind = &hole.spec.kind;
    let sources = [ISOLATE, include_str!("../assets/page/realm.js"), Look::of(hole).adapter];
    let literal = string_literal(source);
    let payload_bytes = literal.len();
    let values = vec![
        ("SOURCE", Some(literal)),
        ("WORKER", Some(string_literal(&worker(SCRIPT_WORKER)))),
        ("KIND", Some(string_literal(kind.facts().name))),
        ("FIRST_BOARD", serde_json::to_string(&kind.first_board()).ok()),
        ("NEWER_BUILT_INS", serde_json::to_string(&EXTRAS).ok()),
        ("PAINT_AT_ONCE", None),
        ("QUEUE_CLICK", Some("$queue".into())),
        ("LINES", serde_json::to_string(&look::lines(kind)).ok()),
    ];
    Script { text: script(hole, &sources, START_AT_ONCE, values), payload_bytes }
}

/// A whole script: the sources that run the entry, then those that every page of the hole has, and
/// then `ending`.
fn script(hole: &Hole, sources: &[&str], ending: &str, mut values: Vec<Constant>) -> String {
    let (kind, shape, theme) = (&hole.spec.kind, hole.shape(), &hole.theme);
    let look = Look::of(hole);
    let shared = [look.script, include_str!("../assets/page/board.js"), ending];

    let for_cells = |items: Vec<String>| {
        let empty_cell = look.paints_values.then(String::new);
        empty_cell.into_iter().chain(items).collect::<Vec<_>>()
    };
    let colours = for_cells(theme.colours.iter().map(Rgb::to_string).collect());
    let marks = for_cells(theme.page_marks().to_vec());
    let ink = |colour: &Rgb| if colour.is_dark() { Rgb::WHITE.to_string() } else { String::new() };
    let inks = for_cells(theme.colours.iter().map(ink).collect());
    values.extend([
        ("BOARD", Some("B".into())),
        ("STATUS", Some("S".into())),
        ("RESTART", Some("R".into())),
        ("MESSAGES", Some("M".into())),
        ("CELLS", Some(shape.cells().to_string())),
        ("PLAYERS", Some(kind.piece_values().to_string())),
        ("ROWS", Some(shape.rows.to_string())),
        ("COLUMNS", Some(shape.columns.to_string())),
        ("CLICKS", Some(shape.clicks.to_string())),
        ("LAST_TAB_STOP", (shape.clicks < shape.cells()).then(|| (shape.clicks - 1).to_string())),
        ("COLOURS", Some(list(&colours))),
        ("MARKS", Some(list(&marks))),
        ("INKS", theme.colours.iter().any(|colour| colour.is_dark()).then(|| list(&inks))),
        ("PAINT_FIRST_BOARD", kind.first_board().map(|_| "$paint".into())),
    ]);
    let answer_parts = [
        ("MESSAGE_MASK", page_answer::MESSAGE_MASK),
        ("PLACED", page_answer::PLACED),
        ("WON", page_answer::WON),
        ("PLAYER_SHIFT", page_answer::PLAYER_SHIFT),
        ("PLAYER_MASK", page_answer::PLAYER_MASK),
        ("CELL_SHIFT", page_answer::CELL_SHIFT),
    ];
    values.extend(answer_parts.map(|(name, value)| (name, Some(value.to_string()))));
    let messages: Vec<_> = look.messages.iter().map(message_html).collect();
    let source = sources.concat() + &shared.concat();
    format!("M={};{}", list(&messages), squeeze::script(&source, &values))
}

fn message_html(message: &Message) -> String {
    let text = message.text.replace('&', "&amp;").replace('<', "&lt;");
    if message.is_win { format!("<h1>{text}") } else { text }
}

/// Strings as a list in a script: an array, or one string if each is one of its letters.
fn list(items: &[String]) -> String {
    if items.iter().all(|item| item.len() == 1) {
        return string_literal(&items.concat());
    }
    let items: Vec<_> = items.iter().map(|item| string_literal(item)).collect();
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
