//! Keeps a person's text from turning into structure, and gives it back unchanged.
//!
//! A line that would be structure gets a backslash in front, and so does a line that is only
//! backslashes away from being one, which makes the escape reversible. Comment marks work alike,
//! and so does the end of an `[Answer]:` tag, which is a slot even within a line.

use std::borrow::Cow;
use std::ops::Range;

use super::shape::shape_of;
use super::tag::{self, starts_with_tag};
use super::{ChoiceMark, Label, Shape, item_id};
use crate::text::conflict::marker_of;
use crate::text::pattern;

fn is_structure(line: &str) -> bool {
    let content = line.trim_start_matches('\\');
    !content.starts_with(char::is_whitespace)
        && (!matches!(shape_of(content), Shape::Text | Shape::Blank)
            || content.starts_with("===")
            || Label::of(content).is_some_and(|label| label.ends_a_field())
            || starts_with_tag(content)
            || marker_of(content).is_some()
            || ChoiceMark::of(content).is_some()
            || (content.starts_with("**") && item_id(content).is_some())
            || pattern!(r"^(?:\*\*[^*]*[0-9]|\[[A-Z]\]:)").is_match(content))
}

fn split_indent(line: &str) -> (&str, &str) {
    line.split_at(line.len() - line.trim_start().len())
}

pub(super) fn unescape_line(line: &str) -> Cow<'_, str> {
    match split_indent(line) {
        (indent, content) if content.starts_with('\\') && is_structure(content) => {
            format!("{indent}{}", &content[1..]).into()
        }
        _ => line.into(),
    }
}

fn escape_line(line: &str, indent: &str) -> String {
    let (own_indent, content) = split_indent(line);
    let backslash = if is_structure(content) { "\\" } else { "" };
    let indent = if line.is_empty() { "" } else { indent };
    format!("{indent}{own_indent}{backslash}{}", escape_marks(content))
}

/// Text that starts on a line of its own.
pub(crate) fn escape_block(text: &str, indent: &str) -> String {
    let text = crate::text::tidy(text);
    text.split('\n').map(|line| escape_line(line, indent)).collect::<Vec<_>>().join("\n")
}

/// Text that starts after a label. Its further lines get `indent`.
pub(crate) fn escape_value(text: &str, indent: &str) -> String {
    let text = crate::text::tidy(text);
    let mut lines = text.split('\n');
    let first = escape_marks(lines.next().unwrap_or_default());
    lines.fold(first, |value, line| value + "\n" + &escape_line(line, indent))
}

/// Text that must stay on one line.
pub(crate) fn escape_inline(text: &str) -> String {
    escape_marks(&crate::text::one_line(text))
}

fn escape_marks(text: &str) -> String {
    if memchr::memchr3(b'<', b'>', b'[', text.as_bytes()).is_none() {
        return text.into();
    }
    let opened = pattern!(r"<(\\*)!--").replace_all(text, r"<\${1}!--");
    let closed = pattern!(r"--(\\*)>").replace_all(&opened, r"--\${1}>");
    let tag = pattern!(&format!(r"(\[{}\\*\][*_`]{{0,3}} ?)(\\*[:：])", tag::NAME));
    tag.replace_all(&closed, r"${1}\${2}").into_owned()
}

pub(super) fn unescape_marks(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let tag = pattern!(&format!(r"(\[{}\\*\][*_`]{{0,3}} ?)\\(\\*[:：])", tag::NAME));
    let tagged = tag.replace_all(text, "${1}${2}");
    let opened = pattern!(r"<\\(\\*)!--").replace_all(&tagged, "<${1}!--");
    pattern!(r"--\\(\\*)>").replace_all(&opened, "--${1}>").into_owned().into()
}

/// Where the first comment opens, not counting those in code spans.
pub(super) fn comment_start(text: &str) -> Option<usize> {
    let marks = pattern!(r"`[^`]*`|<!--").find_iter(text);
    marks.into_iter().find(|mark| mark.as_str() == "<!--").map(|mark| mark.start())
}

/// Where each comment stands. One that is not closed runs to the end.
pub(crate) fn comments(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + comment_start(&text[from..])?;
        from = text[start..].find("-->").map_or(text.len(), |at| start + at + "-->".len());
        Some(start..from)
    })
}

pub(super) fn strip_comments(text: &str) -> Cow<'_, str> {
    if !text.contains("<!--") {
        return text.into();
    }
    let (mut kept, mut from) = (String::new(), 0);
    for comment in comments(text) {
        kept.push_str(&text[from..comment.start]);
        from = comment.end;
    }
    (kept + &text[from..]).into()
}
