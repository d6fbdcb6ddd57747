//! Keeps users' text within its field, and makes sure that no viewer runs or loads anything.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::text::{pattern, tidy};

/// Whether the line opens no block of its own.
pub(super) fn is_prose(line: &str) -> bool {
    !pattern!(r"^\s*(?:```|~~~|\||[-*+] |[0-9]+[.)] )").is_match(line)
}

/// Several lines stand in a quotation, which no heading or open fence within them can leave.
pub(super) fn field(label: &str, value: &str) -> String {
    match tidy(value) {
        value if value.is_empty() => value,
        value if !value.contains('\n') => format!("**{label}:** {value}"),
        value => value.lines().fold(format!("**{label}:**\n"), |text, line| {
            text + "\n" + format!("> {line}").trim_end()
        }),
    }
}

/// Words that a person typed, with no mark in them taken for Markdown.
pub(super) fn literal(text: &str) -> String {
    pattern!(r"[\\*_`~\[]").replace_all(text, r"\$0").into()
}

/// Escapes raw HTML and images, so that no viewer runs or loads anything.
pub(super) fn without_html(markdown: &str) -> String {
    let mut marks = Vec::new();
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        match event {
            Event::Html(_) | Event::InlineHtml(_) => marks
                .extend(markdown[range.clone()].match_indices('<').map(|(at, _)| range.start + at)),
            Event::Start(Tag::Image { .. }) => marks.push(range.start),
            _ => {}
        }
    }
    let escaped = markdown.char_indices().flat_map(|(at, c)| {
        marks.binary_search(&at).is_ok().then_some('\\').into_iter().chain([c])
    });
    escaped.collect()
}

pub(crate) fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub(super) fn page(title: &str, markdown: &str) -> String {
    let head = include_str!("head.html").trim_end();
    format!("{head}{}</title>\n{}</html>\n", escaped(title), html(markdown, true))
}

/// Without `has_paths`, an address that is not on the web is left out.
pub(crate) fn html(markdown: &str, has_paths: bool) -> String {
    let (mut events, mut links) = (Vec::new(), Vec::new());
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Html(html) | Event::InlineHtml(html) => events.push(Event::Text(html)),
            Event::Start(Tag::HtmlBlock) => events.push(Event::Start(Tag::Paragraph)),
            Event::End(TagEnd::HtmlBlock) => events.push(Event::End(TagEnd::Paragraph)),
            Event::SoftBreak => events.push(Event::HardBreak),
            Event::Start(Tag::Link { ref dest_url, .. } | Tag::Image { ref dest_url, .. }) => {
                let is_live = matches!(event, Event::Start(Tag::Link { .. }))
                    && pattern!("^(?i-u:https?://|mailto:)").is_match(dest_url);
                links.push((dest_url.clone(), is_live));
                events.extend(is_live.then_some(event));
            }
            // On paper, and in a mail, an address is only there if it is spelled out.
            Event::End(TagEnd::Link | TagEnd::Image) => {
                let Some((address, is_live)) = links.pop() else { continue };
                let is_shown = events.last() == Some(&Event::Text(address.clone()));
                let is_left_out = !has_paths && event == Event::End(TagEnd::Image);
                events.extend(is_left_out.then(|| Event::Text(" (picture left out)".into())));
                events.extend(is_live.then_some(event));
                events.extend(
                    (!is_shown && (is_live || has_paths))
                        .then(|| Event::Text(format!(" ({address})").into())),
                );
            }
            event => events.push(event),
        }
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    html
}
