//! An entry's source and notes as HTML. Whatever they hold stays text.

use askama::Template;

use crate::course::language::Language;
use crate::engines::pieces;
use crate::engines::pieces::PieceKind;

#[derive(Template)]
#[template(path = "site/code.html", config = "harness/assets/askama.toml")]
pub struct Code {
    spans: Vec<Span>,
}

struct Span {
    class: Option<&'static str>,
    text: String,
}

impl Code {
    pub fn highlighted(language: Language, source: &str) -> Self {
        let span = |piece: pieces::Piece| {
            let class = match piece.kind {
                PieceKind::Gap if !piece.text.trim().is_empty() => Some("comment"),
                PieceKind::Keyword => Some("keyword"),
                PieceKind::Number => Some("number"),
                PieceKind::Quoted => Some("quoted"),
                _ => None,
            };
            Span { class, text: piece.text.into() }
        };
        Self { spans: pieces::split(language, source).into_iter().map(span).collect() }
    }
}

/// Paragraphs, inline code and fenced code. All other Markdown is shown as it was typed.
#[derive(Template)]
#[template(path = "site/notes.html", config = "harness/assets/askama.toml")]
pub struct Notes {
    blocks: Vec<Block>,
}

enum Block {
    Code(Code),
    Paragraph(Vec<Inline>),
}

struct Inline {
    is_code: bool,
    text: String,
}

impl Notes {
    pub fn parse(language: Language, markdown: &str) -> Self {
        let mut blocks = Vec::new();
        let mut lines = markdown.lines().peekable();
        let is_fence = |line: &str| line.starts_with("```");
        while let Some(line) = lines.next() {
            if is_fence(line) {
                let code: Vec<_> = lines.by_ref().take_while(|line| !is_fence(line)).collect();
                blocks.push(Block::Code(Code::highlighted(language, &code.join("\n"))));
            } else if !line.trim().is_empty() {
                let mut text = line.to_owned();
                while let Some(line) =
                    lines.next_if(|line| !line.trim().is_empty() && !is_fence(line))
                {
                    text.extend(["\n", line]);
                }
                blocks.push(Block::Paragraph(inlines(&text)));
            }
        }
        Self { blocks }
    }
}

fn inlines(paragraph: &str) -> Vec<Inline> {
    let (mut inlines, mut rest) = (Vec::new(), paragraph);
    while let Some((before, opened)) = rest.split_once('`')
        && let Some((code, after)) = opened.split_once('`')
    {
        inlines.push(Inline { is_code: false, text: before.into() });
        inlines.push(Inline { is_code: true, text: code.into() });
        rest = after;
    }
    inlines.push(Inline { is_code: false, text: rest.into() });
    inlines
}

#[cfg(test)]
mod tests {
    #[test]
    fn notes_have_paragraphs_and_code_and_no_other_markup() {
        assert_eq!(
            super::Notes::parse(
                super::Language::Rust,
                "a `<b>` `\n[x](javascript:y)\n\n```rust\nlet</pre>\n```\n<i>"
            )
            .to_string(),
            "<p>a <code>&lt;b&gt;</code> `\n[x](javascript:y)</p><pre><span class=\"keyword\">let</span>&lt;/pre&gt;</pre><p>&lt;i&gt;</p>"
        );
    }
}
