//! An entry's source and notes as HTML. Whatever they hold stays text.

use crate::engines::rust::source::lexer::{
    Kind, {self},
};
use crate::support::text::markup;

const KEYWORDS: [&str; 22] = [
    "as", "break", "const", "continue", "else", "false", "fn", "for", "if", "in", "let", "loop",
    "match", "move", "mut", "return", "static", "struct", "true", "unsafe", "use", "while",
];

/// Source in colours, or plain if it does not lex.
pub fn highlighted(source: &str) -> String {
    let Ok(tokens) = lexer::tokens(source) else { return markup(source) };
    let span = |class: &str, text: &str| match class {
        _ if class.is_empty() || text.trim().is_empty() => markup(text),
        _ => format!(r#"<span class="{class}">{}</span>"#, markup(text)),
    };
    let (mut html, mut done) = (String::new(), 0);
    for token in tokens {
        let class = match token.kind {
            Kind::Word if KEYWORDS.contains(&token.text) => "keyword",
            Kind::Number => "number",
            Kind::Quoted => "quoted",
            _ => "",
        };
        html += &(span("comment", &source[done..token.start]) + &span(class, token.text));
        done = token.span().end;
    }
    html + &span("comment", &source[done..])
}

/// Paragraphs, inline code and fenced code. All other Markdown is shown as it was typed.
pub fn notes(markdown: &str) -> String {
    let mut html = String::new();
    let mut lines = markdown.lines().peekable();
    let is_fence = |line: &&str| line.starts_with("```");
    while let Some(line) = lines.next() {
        if is_fence(&line) {
            let code: Vec<_> = lines.by_ref().take_while(|line| !is_fence(line)).collect();
            html += &format!("<pre>{}</pre>", highlighted(&code.join("\n")));
        } else if !line.trim().is_empty() {
            let rest = std::iter::from_fn(|| {
                lines.next_if(|line| !line.trim().is_empty() && !is_fence(line))
            });
            html += &paragraph(&[line].into_iter().chain(rest).collect::<Vec<_>>().join("\n"));
        }
    }
    html
}

fn paragraph(text: &str) -> String {
    let (mut html, mut rest) = (String::new(), text);
    while let Some((before, code, after)) = rest
        .split_once('`')
        .and_then(|(before, rest)| rest.split_once('`').map(|(code, after)| (before, code, after)))
    {
        html += &format!("{}<code>{}</code>", markup(before), markup(code));
        rest = after;
    }
    format!("<p>{html}{}</p>", markup(rest))
}

#[cfg(test)]
mod tests {
    #[test]
    fn notes_have_paragraphs_and_code_and_no_other_markup() {
        assert_eq!(
            super::notes("a `<b>` `\n[x](javascript:y)\n\n```rust\nlet</pre>\n```\n<i>"),
            "<p>a <code>&lt;b&gt;</code> `\n[x](javascript:y)</p><pre><span class=\"keyword\">let</span>&lt;/pre&gt;</pre><p>&lt;i&gt;</p>"
        );
    }
}
