//! A hole's description, from Markdown to HTML. It can run nothing and load nothing.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

/// A description sits below its hole's title.
const HEADING: HeadingLevel = HeadingLevel::H3;

pub fn html(markdown: &str) -> String {
    // For each link that is open, whether it was kept.
    let mut links = Vec::new();
    let events =
        Parser::new_ext(markdown, Options::ENABLE_STRIKETHROUGH).filter_map(|event| match event {
            Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
            Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
            Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
            Event::Start(Tag::Link { ref dest_url, .. }) => {
                let is_web = dest_url.starts_with("https://") || dest_url.starts_with("http://");
                links.push(is_web);
                is_web.then_some(event)
            }
            Event::End(TagEnd::Link) => links.pop()?.then_some(event),
            Event::Start(Tag::Heading { .. }) => Some(Event::Start(Tag::Heading {
                level: HEADING,
                id: None,
                classes: Vec::new(),
                attrs: Vec::new(),
            })),
            Event::End(TagEnd::Heading(_)) => Some(Event::End(TagEnd::Heading(HEADING))),
            other => Some(other),
        });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

#[cfg(test)]
mod tests {
    use super::html;

    #[test]
    fn markdown_is_rendered_and_all_else_stays_text() {
        assert_eq!(
            html("*Flip* [all](https://example.org/\")"),
            "<p><em>Flip</em> <a href=\"https://example.org/%22\">all</a></p>\n"
        );
        assert_eq!(html("<script>1</script>"), "<p>&lt;script&gt;1&lt;/script&gt;</p>\n");
        assert_eq!(
            html("[a](javascript:1) ![b](https://example.org/b.png) <i>"),
            "<p>a b &lt;i&gt;</p>\n"
        );
    }
}
