//! Source code as HTML, highlighted, and such that copying it gives back the same characters.

use askama::Template;

use crate::course::language::Language;
use crate::engines::pieces::{self, Piece, PieceKind};
use crate::support::escape;

/// A browser may copy it as a plain space.
pub const NO_BREAK_SPACE: char = '\u{a0}';

#[derive(Template)]
#[template(path = "site/code.html", config = "harness/assets/askama.toml")]
pub struct Code {
    spans: Vec<Span>,
}

struct Span {
    class: Option<&'static str>,
    runs: Vec<Run>,
}

enum Run {
    Text(String),
    /// A character that has no look, or that would reorder its neighbours. It is in the page, but
    /// what shows is its number.
    Unprintable {
        number: u32,
        html: String,
    },
}

impl Code {
    pub fn highlighted(language: Language, source: &str) -> Self {
        let span = |piece: Piece| {
            let class = match piece.kind {
                PieceKind::Gap if !piece.text.trim().is_empty() => Some("comment"),
                PieceKind::Keyword => Some("keyword"),
                PieceKind::Number => Some("number"),
                PieceKind::Quoted => Some("quoted"),
                _ => None,
            };
            Span { class, runs: runs(piece.text) }
        };
        Self { spans: pieces::split(language, source).into_iter().map(span).collect() }
    }
}

fn runs(text: &str) -> Vec<Run> {
    let mut runs = Vec::new();
    for c in text.chars() {
        if has_no_look(c) && !matches!(c, ' ' | '\n' | '\t') {
            runs.push(Run::Unprintable { number: c.into(), html: as_html(c) });
        } else if let Some(Run::Text(text)) = runs.last_mut() {
            text.push(c);
        } else {
            runs.push(Run::Text(c.into()));
        }
    }
    runs
}

fn has_no_look(c: char) -> bool {
    let has_no_width = matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    escape::is_unprintable(c) || c.is_whitespace() || has_no_width
}

/// A browser takes a reference from 128 to 159 for a character of Windows-1252, so those go as they
/// are. Nothing in HTML can stand for NUL.
fn as_html(c: char) -> String {
    if ('\u{80}'..='\u{9f}').contains(&c) { c.into() } else { format!("&#{};", u32::from(c)) }
}
