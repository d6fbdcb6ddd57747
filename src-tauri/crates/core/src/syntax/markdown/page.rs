//! A Markdown text as frontmatter and classified lines.

use std::borrow::Cow;

use memchr::memmem;

use super::escape::{comment_start, strip_comments, unescape_comments, unescape_line};
use super::{Label, LabelName, frontmatter, slot_width};
use crate::Result;
use crate::model::{Diagnostics, Metadata};
use crate::text::line_ranges;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Blank,
    Heading(u8),
    Rule,
    Text,
    /// A fence or a line within one. It holds no structure.
    Fenced,
    /// Part of an HTML comment. It holds no structure and is not shown.
    Comment,
}

/// Offsets are `u32` to keep a file of very many lines small in memory.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Line {
    start: u32,
    end: u32,
    pub number: u32,
    /// Bytes of leading white space.
    indent: u16,
    pub shape: Shape,
}

impl Line {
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
        self.start() + self.indent()
    }

    pub fn is_heading(self) -> bool {
        matches!(self.shape, Shape::Heading(_))
    }

    pub fn is_visible(self) -> bool {
        !matches!(self.shape, Shape::Blank | Shape::Comment)
    }
}

pub(crate) struct Page<'a> {
    pub text: &'a str,
    /// The lines after the frontmatter, within any fence that wraps the whole file.
    pub lines: Vec<Line>,
    pub wrapped: bool,
    /// Whether the text holds a comment or an escape anywhere. Most do not, and are read faster.
    pub(super) has_markup: bool,
}

impl<'a> Page<'a> {
    pub fn read(text: &'a str, diagnostics: &mut Diagnostics) -> Result<(Self, Metadata)> {
        // Counted first: growing by doubling would take half a gigabyte for a file of empty lines.
        let ends = [b'\n', b'\r'].map(|end| memchr::memchr_iter(end, text.as_bytes()).count());
        let mut lines = Vec::with_capacity(ends[0] + ends[1] + 1);
        lines.extend(line_ranges(text).zip(1..).map(|(range, number)| {
            let line = &text[range.clone()];
            let is_flush = line.as_bytes().first().is_none_or(u8::is_ascii_graphic);
            let content = if is_flush { line } else { line.trim_start() };
            let (indent, shape) = match u16::try_from(line.len() - content.len()) {
                Ok(indent) => (indent, shape_of(content)),
                Err(_) => (0, Shape::Text),
            };
            Line { start: range.start as u32, end: range.end as u32, number, indent, shape }
        }));
        let bytes = text.as_bytes();
        let has_comments = memmem::find(bytes, b"<!--").is_some();
        let has_markup = has_comments || memchr::memchr(b'\\', bytes).is_some();
        let mut page = Self { text, lines, wrapped: false, has_markup };
        page.unwrap_fence();
        let (metadata, length) = frontmatter::read(&page, diagnostics)?;
        page.lines.drain(..length);
        page.mask_fences_and_comments(has_comments, diagnostics);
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

    /// Whether the line starts with an answer's label.
    pub fn is_answer(&self, line: Line) -> bool {
        line.shape == Shape::Text
            && Label::of(self.content(line)).is_some_and(|label| label.name == LabelName::Answer)
    }

    pub fn is_slot(&self, line: Line) -> bool {
        line.shape == Shape::Text && slot_width(self.content(line)).is_some()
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

    /// Part of a line, without its comments and with escaped comment marks restored.
    pub fn plain(&self, text: &'a str) -> Cow<'a, str> {
        if !self.has_markup {
            return text.into();
        }
        unescape_comments(&strip_comments(text)).into_owned().into()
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
            if !text.is_empty() {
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

    /// Agents sometimes put a whole file in one code fence.
    fn unwrap_fence(&mut self) {
        let filled = |line: &Line| line.shape != Shape::Blank;
        let Some(first) = self.lines.iter().position(filled) else { return };
        let Some((mark, info)) = fence(self.content(self.lines[first])) else { return };
        let names_markdown = ["markdown", "md"].iter().any(|name| info.eq_ignore_ascii_case(name));
        let fences: Vec<usize> = (first + 1..self.lines.len())
            .filter(|&at| self.lines[at].shape == Shape::Fenced)
            .collect();
        let last = self.lines.iter().rposition(filled).unwrap_or(first);
        let closes_at = |at: usize| closes(self.content(self.lines[at]), mark);
        // Fences within pair up, so the wrapper's end makes their number odd.
        let end = match fences[..] {
            [] if names_markdown => self.lines.len(),
            [only] if only == last && closes_at(only) => last,
            [.., end] if end == last && closes_at(end) && fences.len() % 2 == 1 => {
                let leads_with_example = closes_at(fences[0]) && !names_markdown;
                if leads_with_example && self.lines[first + 1].shape != Shape::Rule {
                    return;
                }
                last
            }
            _ => return,
        };
        self.lines.truncate(end);
        self.lines.drain(..=first);
        self.wrapped = true;
    }

    /// A fence or comment that never ends is taken as text, so that it hides no question.
    fn mask_fences_and_comments(&mut self, mut has_comments: bool, diagnostics: &mut Diagnostics) {
        // Remembering what found no end keeps this linear.
        let mut unclosed: Vec<&str> = Vec::new();
        let mut at = 0;
        while let Some(&line) = self.lines.get(at) {
            let find = |from: usize, ends: &dyn Fn(&str) -> bool| {
                (from..self.lines.len()).find(|&end| ends(self.content(self.lines[end])))
            };
            let mut mask = None;
            if line.shape == Shape::Fenced {
                let (mark, _) = fence(self.content(line)).unwrap_or_default();
                let is_hopeless =
                    unclosed.len() > 8 || unclosed.iter().any(|known| mark.starts_with(known));
                match if is_hopeless { None } else { find(at + 1, &|text| closes(text, mark)) } {
                    Some(end) => mask = Some((at, end, Shape::Fenced)),
                    None => {
                        unclosed.extend((!is_hopeless).then_some(mark));
                        self.lines[at].shape = Shape::Text;
                        let message = "this code fence never ends";
                        diagnostics.warn("unclosed_fence", line.number, message);
                    }
                }
            } else if has_comments && line.shape != Shape::Blank {
                let content = self.content(line);
                let stripped = strip_comments(content);
                let is_all_comment = stripped.trim().is_empty();
                if opens_comment(content) {
                    match find(at + 1, &|text| text.contains("-->")) {
                        Some(end) => {
                            mask = Some((at + usize::from(!is_all_comment), end, Shape::Comment))
                        }
                        None => {
                            has_comments = false;
                            let message = "this comment never ends";
                            diagnostics.warn("unclosed_comment", line.number, message);
                        }
                    }
                } else if is_all_comment {
                    mask = Some((at, at, Shape::Comment));
                }
            }
            if let Some((start, end, shape)) = mask {
                self.lines[start..=end].iter_mut().for_each(|line| line.shape = shape);
                at = end;
            }
            at += 1;
        }
    }
}

/// Whether a comment is still open at the end of the line.
pub(super) fn opens_comment(mut text: &str) -> bool {
    while let Some(start) = comment_start(text) {
        match text[start..].find("-->") {
            Some(end) => text = &text[start + end + 3..],
            None => return true,
        }
    }
    false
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
fn fence(content: &str) -> Option<(&str, &str)> {
    let mark = content.chars().next().filter(|c| matches!(c, '`' | '~'))?;
    let (marks, info) = content.split_at(content.len() - content.trim_start_matches(mark).len());
    (marks.len() >= 3 && !(mark == '`' && info.contains('`'))).then(|| (marks, info.trim()))
}

fn closes(content: &str, opening: &str) -> bool {
    fence(content).is_some_and(|(marks, info)| info.is_empty() && marks.starts_with(opening))
}
