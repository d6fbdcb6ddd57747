//! A label's value: how far it runs, and where it stands.

use super::escape::comment_start;
use super::{Label, LabelName, Line, Page, Shape, bullet_width, item_width};
use crate::model::Field;

/// Written after an answer whose end could not be told otherwise.
pub(crate) const END_OF_ANSWER: &str = "<!-- end of answer -->";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// To the next blank line, unless the paragraph after it is indented.
    Paragraph,
    /// To the next heading, label or rule, or to the end of its list item.
    Open,
    /// The same, past labels that no format knows.
    Wide,
}

impl Field {
    /// Reads the value after the first `width` bytes of the first line's content.
    pub fn read(page: &Page, lines: &[Line], width: usize) -> Self {
        Self::of(page, &lines[..Self::length(page, lines, Extent::Open)], width, 0)
    }

    /// The value that takes just these lines. Its further lines stand at least `hanging` further in.
    pub fn of(page: &Page, lines: &[Line], width: usize, hanging: usize) -> Self {
        let (line, last, length) = (lines[0], lines[lines.len() - 1], lines.len());
        let start = line.content_start() + width;
        let own = page.text[line.start()..line.content_start()].chars();
        let mut indent: String = own.filter(|c| matches!(c, ' ' | '\t')).collect();
        let within = if line.is_joined { line.indent() } else { bullet_width(page.content(line)) };
        indent.extend(std::iter::repeat_n(' ', within.max(hanging)));

        let value = page.join(&page.text[start..line.end()], &lines[1..], indent.len());
        let tail_start = if length == 1 { start } else { last.start() };
        let tail = &page.text[tail_start..last.end()];
        let end = match page.has_markup.then(|| comment_start(tail)).flatten() {
            // A comment after the value is no part of it, and stays when the value is replaced.
            Some(at)
                if last.is_visible()
                    && last.shape != Shape::Fenced
                    && page.plain(&tail[at..]).trim().is_empty() =>
            {
                tail_start + tail[..at].trim_end().len()
            }
            _ => last.end(),
        };
        Self { value, span: start..end, indent, length }
    }

    /// How many lines the first one's value takes.
    pub fn length(page: &Page, lines: &[Line], extent: Extent) -> usize {
        let (own_indent, is_item) = (lines[0].indent(), bullet_width(page.content(lines[0])) > 0);
        let (mut length, mut after_gap) = (1, false);
        for (at, &line) in lines.iter().enumerate().skip(1) {
            let is_within = line.indent() > own_indent
                || (lines[0].is_joined && own_indent > 0 && line.indent() == own_indent);
            let is_outside = line.indent() < own_indent || (is_item && !is_within);
            let ends = match line.shape {
                Shape::Blank | Shape::Comment => {
                    after_gap = true;
                    continue;
                }
                Shape::Heading(_) | Shape::Rule => true,
                _ if after_gap && !is_within && (is_item || extent == Extent::Paragraph) => true,
                _ if after_gap && is_outside && extent == Extent::Wide => true,
                Shape::Fenced | Shape::Indented => false,
                Shape::Text => {
                    let content = page.content(line);
                    // `- **Cost:** high` within a value is one of its own bullets.
                    let is_own = |label: &Label| {
                        label.name == LabelName::Other
                            && (bullet_width(content) > 0 || extent == Extent::Wide)
                    };
                    (is_outside && item_width(content).is_some())
                        || line.label().is_some_and(|l| l.ends_a_field() && !is_own(&l))
                        || line.is_slot()
                }
            };
            if ends {
                break;
            }
            (length, after_gap) = (at + 1, false);
        }
        length
    }
}
