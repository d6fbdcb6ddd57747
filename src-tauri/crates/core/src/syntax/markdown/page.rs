//! A Markdown text as frontmatter and classified lines.

use std::borrow::Cow;
use std::ops::Range;

use memchr::memmem;

use super::escape::{strip_comments, unescape_line, unescape_marks};
use super::{Line, Shape, frontmatter};
use crate::Result;
use crate::model::{Diagnostics, Metadata};
use crate::text::conflict::first_conflict;
use crate::text::line_ranges;

pub(crate) struct Page<'a> {
    pub text: &'a str,
    /// The lines after the frontmatter, within any fence that wraps the whole file.
    pub lines: Vec<Line>,
    pub wrapped: bool,
    /// Lines with a blank `[Answer]:` that may be a slot, or only a mention of one.
    pub doubtful: Vec<Line>,
    /// The label that ends every question, where it may or may not hold the answer.
    pub likely_answer_label: Option<&'a str>,
    /// The line of git's first conflict marker, and the bytes of each conflict.
    pub first_conflict: Option<u32>,
    pub conflicts: Vec<Range<usize>>,
    /// Whether the text holds a comment or an escape anywhere. Most do not, and are read faster.
    pub(super) has_markup: bool,
}

impl<'a> Page<'a> {
    pub fn read(text: &'a str, diagnostics: &mut Diagnostics) -> Result<(Self, Metadata)> {
        // Counted first: growing by doubling would take half a gigabyte for a file of empty lines.
        let ends = [b'\n', b'\r'].map(|end| memchr::memchr_iter(end, text.as_bytes()).count());
        let mut lines = Vec::with_capacity(ends[0] + ends[1] + 1);
        lines.extend(
            line_ranges(text).zip(1..).map(|(range, number)| Line::of(range, number, text)),
        );
        let bytes = text.as_bytes();
        let has_comments = memmem::find(bytes, b"<!--").is_some();
        let has_markup = has_comments || memchr::memchr(b'\\', bytes).is_some();
        let (doubtful, first_conflict, conflicts) = (Vec::new(), first_conflict(text), Vec::new());
        let mut page = Self {
            text,
            lines,
            wrapped: false,
            doubtful,
            likely_answer_label: None,
            first_conflict,
            conflicts,
            has_markup,
        };
        page.unwrap_fence();
        let (metadata, length) = frontmatter::read(&page, diagnostics)?;
        page.lines.drain(..length);
        page.mask_code(diagnostics);
        if has_comments {
            page.mask_comments(diagnostics);
        }
        if first_conflict.is_some() {
            page.mask_conflicts();
        }
        page.find_slots();
        page.find_closing_label();
        page.part_joined_lines();
        page.find_runs();
        Ok((page, metadata))
    }

    pub fn raw(&self, line: Line) -> &'a str {
        &self.text[line.start()..line.end()]
    }

    /// The line without the white space around it.
    pub fn content(&self, line: Line) -> &'a str {
        let content = &self.text[line.content_start()..line.end()];
        if content.as_bytes().last().is_none_or(u8::is_ascii_graphic) {
            content
        } else {
            content.trim_end()
        }
    }

    /// Whether the line ends in a question mark.
    pub fn asks(&self, line: Line) -> bool {
        self.content(line).trim_end_matches(['*', '_']).ends_with(['?', '？'])
    }

    /// A heading's words.
    pub fn title(&self, line: Line) -> Cow<'a, str> {
        let title = self.content(line).trim_start_matches('#').trim_start();
        let closed = title.trim_end_matches('#');
        match self.plain(if closed.ends_with(' ') { closed.trim_end() } else { title }) {
            Cow::Owned(title) => title.trim().to_owned().into(),
            borrowed => borrowed,
        }
    }

    /// Part of a line, without its comments and with escaped marks restored.
    pub fn plain(&self, text: &'a str) -> Cow<'a, str> {
        if !self.has_markup {
            return text.into();
        }
        unescape_marks(&strip_comments(text)).into_owned().into()
    }

    /// The text that `first` begins and `lines` continue, less `indent` bytes of indentation.
    pub fn join(&self, first: &'a str, lines: &[Line], indent: usize) -> String {
        let length = lines.iter().map(|line| line.end() - line.start() + 1).sum::<usize>();
        let mut text = String::with_capacity(first.len() + length);
        // Only for speed: most texts start on a line of their own.
        if !first.is_empty() {
            text.push_str(self.plain(first).trim_start());
        }
        for &line in lines.iter().filter(|line| line.shape != Shape::Comment) {
            let raw = self.raw(line);
            let spaces = raw.bytes().take(indent).take_while(|b| matches!(b, b' ' | b'\t')).count();
            let raw = &raw[spaces..];
            let raw = if text.is_empty() { raw.trim_start() } else { raw };
            if line.is_joined && !text.is_empty() {
                let before = &self.text[..line.start()];
                text.push_str(&before[before.trim_end().len()..]);
            } else if !text.is_empty() {
                text.push('\n');
            }
            if self.has_markup && line.shape != Shape::Fenced {
                text.push_str(&unescape_line(&self.plain(raw)));
            } else {
                text.push_str(raw);
            }
        }
        text.truncate(text.trim_end().len());
        text
    }

    /// The lines as Markdown, without the rules and blank lines around them.
    pub fn prose(&self, lines: &[Line]) -> String {
        let matters = |line: &Line| line.is_visible() && line.shape != Shape::Rule;
        match (lines.iter().position(matters), lines.iter().rposition(matters)) {
            (Some(first), Some(last)) => self.join("", &lines[first..=last], lines[first].indent()),
            _ => String::new(),
        }
    }
}
