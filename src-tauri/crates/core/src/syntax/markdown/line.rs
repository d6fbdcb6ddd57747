//! A line, and what it starts with. That is found out once, since every pass asks.

use std::ops::Range;

use super::shape::{Shape, shape_of};
use super::{ChoiceMark, Label, LabelName, item_width};

/// A line, or a part of one that would have been a line had nothing joined it to the last.
/// Its numbers are narrow, to keep a file of very many lines small in memory.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Line {
    start: u32,
    end: u32,
    pub number: u32,
    /// Bytes of leading white space.
    space: u16,
    /// How far in it stands. A part stands within the list item that its line starts.
    indent: u16,
    /// Bytes from the start of the content to the end of its `[Answer]:`, or 0 where it is no slot.
    tag: u16,
    label: Option<Label>,
    mark: Option<ChoiceMark>,
    pub is_joined: bool,
    pub shape: Shape,
}

impl Line {
    pub(super) fn of(range: Range<usize>, number: u32, text: &str) -> Self {
        let (start, end, line) = (range.start as u32, range.end as u32, &text[range]);
        let is_flush = line.as_bytes().first().is_none_or(u8::is_ascii_graphic);
        let content = if is_flush { line } else { line.trim_start() };
        let (space, shape) = match u16::try_from(line.len() - content.len()) {
            Ok(space) => (space, shape_of(content)),
            Err(_) => (0, Shape::Text),
        };
        let (label, mark) = match shape {
            Shape::Text => (Label::of(content), ChoiceMark::of(content)),
            _ => (None, None),
        };
        let (indent, tag, is_joined) = (space, 0, false);
        Self { start, end, number, space, indent, tag, label, mark, is_joined, shape }
    }

    pub(super) fn with_tag(self, width: usize) -> Self {
        Self { tag: width.try_into().unwrap_or_default(), shape: Shape::Text, ..self }
    }

    pub(super) fn with_mark(self, mark: ChoiceMark) -> Self {
        Self { mark: Some(mark), shape: Shape::Text, ..self }
    }

    /// The same line, starting further on.
    pub(super) fn from(self, start: usize, text: &str) -> Self {
        Self::of(start..self.end(), self.number, text)
    }

    /// The line up to `at`, and the part from there on.
    pub(super) fn split(self, at: usize, text: &str) -> (Self, Self) {
        let before = text[self.content_start()..at].trim_end();
        let within = if self.is_joined { 0 } else { item_width(before).map_or(0, |_| 2) };
        let indent = self.indent.saturating_add(within);
        let part = Self { indent, is_joined: true, shape: Shape::Text, ..self.from(at, text) };
        let end = (self.content_start() + before.len()) as u32;
        (Self { end, label: Label::of(before), mark: ChoiceMark::of(before), ..self }, part)
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn indent(self) -> usize {
        usize::from(self.indent)
    }

    pub fn content_start(self) -> usize {
        self.start() + usize::from(self.space)
    }

    pub fn slot_width(self) -> Option<usize> {
        self.is_slot().then_some(self.tag.into())
    }

    pub fn label(self) -> Option<Label> {
        self.label.filter(|_| self.is_text())
    }

    pub fn has_label(self, name: LabelName) -> bool {
        self.label().is_some_and(|label| label.name == name)
    }

    /// What makes the line a choice.
    pub fn mark(self) -> Option<ChoiceMark> {
        self.mark.filter(|_| self.is_text())
    }

    pub fn letter(self) -> Option<char> {
        self.mark()?.letter()
    }

    pub fn has_box(self) -> bool {
        self.mark().is_some_and(|mark| mark.tick().is_some())
    }

    pub fn is_slot(self) -> bool {
        self.tag > 0
    }

    pub fn is_answer(self) -> bool {
        self.has_label(LabelName::Answer)
    }

    pub fn ends_question(self) -> bool {
        self.is_slot() || self.is_answer()
    }

    pub fn is_text(self) -> bool {
        self.shape == Shape::Text
    }

    pub fn is_heading(self) -> bool {
        matches!(self.shape, Shape::Heading(_))
    }

    pub fn is_visible(self) -> bool {
        !matches!(self.shape, Shape::Blank | Shape::Comment)
    }
}
