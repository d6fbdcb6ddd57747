//! A label's value: how far it runs, and where it stands.

use super::escape::comment_start;
use super::{Label, Line, Page, Shape, bullet_width, slot_width};
use crate::model::Field;
use crate::text::pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// To the next heading, label or rule, or to the end of its list item.
    Open,
    /// To the next blank line, unless the paragraph after it is indented.
    Paragraph,
}

impl Field {
    /// Reads the value after the first `width` bytes of the first line's content.
    pub fn read(page: &Page, lines: &[Line], width: usize, extent: Extent) -> Self {
        let line = lines[0];
        let start = line.content_start() + width;
        let bullet = bullet_width(page.content(line));
        let extra = if extent == Extent::Paragraph { bullet.max(2) } else { bullet };
        let own_indent = &page.raw(line)[..line.indent()];
        let mut indent: String = own_indent.chars().filter(|c| matches!(c, ' ' | '\t')).collect();
        indent.extend(std::iter::repeat_n(' ', extra));

        let length = Self::length(page, lines, bullet > 0, extent);
        let last = lines[length - 1];
        let value = page.join(&page.text[start..line.end()], &lines[1..length], indent.len());
        let tail_start = if length == 1 { start } else { last.start() };
        let tail = &page.text[tail_start..last.end()];
        let end = match page.has_markup.then(|| comment_start(tail)).flatten() {
            // A comment after the value is no part of it, and stays when the value is replaced.
            Some(at)
                if last.shape != Shape::Fenced && page.plain(&tail[at..]).trim().is_empty() =>
            {
                tail_start + tail[..at].trim_end().len()
            }
            _ => last.end(),
        };
        Self { value, span: start..end, indent, length }
    }

    fn length(page: &Page, lines: &[Line], is_item: bool, extent: Extent) -> usize {
        let own_indent = lines[0].indent();
        let (mut length, mut after_gap) = (1, false);
        for (at, &line) in lines.iter().enumerate().skip(1) {
            let is_within = line.indent() > own_indent;
            let ends = match line.shape {
                Shape::Blank | Shape::Comment => {
                    after_gap = true;
                    continue;
                }
                Shape::Heading(_) | Shape::Rule => true,
                _ if after_gap && !is_within && (is_item || extent == Extent::Paragraph) => true,
                Shape::Fenced => false,
                Shape::Text => {
                    let content = page.content(line);
                    let is_outside = line.indent() < own_indent || (is_item && !is_within);
                    // `- **Cost:** high` within a value is one of its own bullets.
                    let is_own_bullet = |label: &Label| {
                        label.name == super::LabelName::Other && bullet_width(content) > 0
                    };
                    (is_outside && pattern!(r"^(?:[-*+]|[0-9]+[.)])\s").is_match(content))
                        || Label::of(content)
                            .is_some_and(|l| l.ends_a_field() && !is_own_bullet(&l))
                        || slot_width(content).is_some()
                }
            };
            if ends {
                break;
            }
            (length, after_gap) = (at + 1, after_gap && line.shape == Shape::Blank);
        }
        length
    }
}
