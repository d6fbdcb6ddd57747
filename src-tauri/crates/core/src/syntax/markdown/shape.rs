//! What a line is, going by its first characters.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Blank,
    Heading(u8),
    Rule,
    Text,
    /// A fence or a line within one. It holds no structure.
    Fenced,
    /// A line of indented code. It holds no structure either.
    Indented,
    /// Part of an HTML comment. It holds no structure and is not shown.
    Comment,
}

pub(super) fn shape_of(content: &str) -> Shape {
    let Some(first) = content.bytes().next() else { return Shape::Blank };
    match first {
        b'#' => {
            let title = content.trim_start_matches('#');
            let level = content.len() - title.len();
            let is_set_off = title.chars().next().is_none_or(char::is_whitespace)
                || (level > 1 && super::item_id(title).is_some());
            if level <= 6 && is_set_off { Shape::Heading(level as u8) } else { Shape::Text }
        }
        b'-' | b'*' | b'_' => {
            let mut marks = content.trim_end().bytes().filter(|byte| !matches!(byte, b' ' | b'\t'));
            let length = marks.try_fold(0, |length, byte| (byte == first).then_some(length + 1));
            if length >= Some(3) { Shape::Rule } else { Shape::Text }
        }
        b'`' | b'~' if fence(content).is_some() => Shape::Fenced,
        _ => Shape::Text,
    }
}

/// The marks that open a fence, and the word after them.
pub(super) fn fence(content: &str) -> Option<(&str, &str)> {
    let mark = content.chars().next().filter(|c| matches!(c, '`' | '~'))?;
    let (marks, info) = content.split_at(content.len() - content.trim_start_matches(mark).len());
    (marks.len() >= 3 && !(mark == '`' && info.contains('`'))).then(|| (marks, info.trim()))
}
