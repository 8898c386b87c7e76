//! Descriptions and notes, from Markdown to HTML that can run nothing and load nothing.

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::escape;

/// The page's own headings are above these.
const HEADING: HeadingLevel = HeadingLevel::H4;

/// `code_html` gets the name of a code block's language, which may be empty, and its code.
pub fn html(markdown: &str, code_html: impl Fn(&str, &str) -> String) -> String {
    let options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TABLES;
    let mut parser = Parser::new_ext(markdown, options).into_offset_iter();
    let mut events = Vec::new();
    while let Some((event, span)) = parser.next() {
        let mut contents = || contents(parser.by_ref().map(|(event, _)| event));
        events.push(match event {
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
            Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
            Event::Start(Tag::Link { ref dest_url, link_type, .. })
                if is_safe(dest_url) || link_type == pulldown_cmark::LinkType::Email =>
            {
                event
            }
            Event::Start(Tag::Link { .. } | Tag::Image { .. }) => {
                contents();
                Event::Text(markdown[span].into())
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let name = if let CodeBlockKind::Fenced(name) = &kind { name } else { "" };
                let code = code_html(name, &contents());
                Event::Html(format!("<pre>\n{code}</pre>\n").into())
            }
            Event::Start(Tag::Heading { .. }) => {
                let (id, classes, attrs) = (None, Vec::new(), Vec::new());
                Event::Start(Tag::Heading { level: HEADING, id, classes, attrs })
            }
            Event::End(TagEnd::Heading(_)) => Event::End(TagEnd::Heading(HEADING)),
            other => other,
        });
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter().map(printable));
    html
}

/// Takes the events up to the end of the element that has just started, and gives their text.
fn contents<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let (mut text, mut depth) = (String::new(), 0);
    for event in events {
        match event {
            Event::Start(_) => depth += 1,
            Event::End(_) if depth == 0 => break,
            Event::End(_) => depth -= 1,
            Event::Text(more) => text += &more,
            _ => {}
        }
    }
    text
}

fn printable(event: Event) -> Event {
    let shown = |text: &str| escape::escape_unprintable(text, &['\n', '\t']).into();
    match event {
        Event::Text(text) => Event::Text(shown(&text)),
        Event::Code(text) => Event::Code(shown(&text)),
        other => other,
    }
}

fn is_safe(address: &str) -> bool {
    let address = address.to_ascii_lowercase();
    ["https://", "http://", "mailto:", "#"].iter().any(|start| address.starts_with(start))
}

#[cfg(test)]
mod tests {
    fn html(markdown: &str) -> String {
        super::html(markdown, |name, code| format!("{name}: {code}")).replace('\n', "")
    }

    #[test]
    fn markdown_is_rendered() {
        assert_eq!(
            html("*Flip* [all](https://example.org/\")"),
            "<p><em>Flip</em> <a href=\"https://example.org/%22\">all</a></p>"
        );
        assert_eq!(html("# a\n- b\n- c"), "<h4>a</h4><ul><li>b</li><li>c</li></ul>");
        assert!(html("| a |\n|---|\n| b |").contains("<td>b</td>"));
        assert_eq!(html("```js\nlet\n```"), "<pre>js: let</pre>");
    }

    #[test]
    fn all_else_stays_text() {
        assert_eq!(html("<script>1</script>"), "<p>&lt;script&gt;1&lt;/script&gt;</p>");
        assert_eq!(html("a <i> &#x202e;"), "<p>a &lt;i&gt; \\u{202e}</p>");
        for typed in ["[*a*](javascript:1)", "[a](JavaScript:1)", "![b](https://example.org/b.png)"]
        {
            assert_eq!(html(typed), format!("<p>{typed}</p>"));
        }
    }
}
