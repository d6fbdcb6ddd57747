//! The lines that hold no structure: code, comments, and the far side of a merge conflict.

use std::ops::RangeInclusive;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::escape::{comment_start, strip_comments};
use super::shape::fence;
use super::{Line, Page, Shape, tag};
use crate::model::Diagnostics;
use crate::text::conflict::{Marker, marker_of};
use crate::text::{holds_any, pattern};

/// Each costs another pass, and no real file has many.
const UNCLOSED_FENCES: usize = 4;

impl Page<'_> {
    /// Agents sometimes put a whole file in one code fence.
    pub(super) fn unwrap_fence(&mut self) {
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

    /// What is code depends on the lists and quotations around it, so pulldown-cmark says.
    /// A fence that never ends is taken as text, so that it hides no question.
    pub(super) fn mask_code(&mut self, diagnostics: &mut Diagnostics) {
        if !holds_any(self.text, &["```", "~~~", "    ", "\t"]) {
            return;
        }
        let fences = self.lines.iter_mut().filter(|line| line.shape == Shape::Fenced);
        fences.for_each(|line| line.shape = Shape::Text);
        let mut unclosed = Vec::new();
        let blocks = loop {
            let blocks = self.code_blocks(&unclosed);
            match blocks.iter().find(|(_, shape)| *shape == Shape::Text) {
                Some((lines, _)) if unclosed.len() < UNCLOSED_FENCES => {
                    unclosed.push(*lines.start())
                }
                _ => break blocks,
            }
        };
        for at in unclosed {
            diagnostics.warn("unclosed_fence", self.lines[at].number, "this code fence never ends");
        }
        for (lines, shape) in blocks {
            let is_indented = shape == Shape::Indented;
            if shape == Shape::Fenced || (is_indented && !self.is_only_indented(*lines.start())) {
                let code = self.lines[lines].iter_mut();
                code.filter(|line| !is_indented || line.is_visible())
                    .for_each(|line| line.shape = shape);
            }
        }
    }

    /// The positions of each block's lines, and their shape: `Text` for a fence that never ends.
    fn code_blocks(&self, ignored: &[usize]) -> Vec<(RangeInclusive<usize>, Shape)> {
        let (mut text, mut starts) = (String::new(), Vec::new());
        for (at, &line) in self.lines.iter().enumerate() {
            starts.push(text.len() as u32);
            if ignored.contains(&at) {
                text.push_str(&self.raw(line).replace(['`', '~'], "x"));
            } else {
                text.push_str(self.raw(line));
            }
            text.push('\n');
        }
        let line_at = |offset: usize| starts.partition_point(|&start| start as usize <= offset) - 1;
        let block = |(event, range): (Event, std::ops::Range<usize>)| {
            let Event::Start(Tag::CodeBlock(kind)) = event else { return None };
            let lines = line_at(range.start)
                ..=line_at(range.start + text[range.clone()].trim_end().len().max(1) - 1);
            let last = self.content(self.lines[*lines.end()]).trim_start_matches(['>', ' ']);
            let opening = text[range].lines().next().and_then(|first| fence(first.trim_start()));
            let is_closed =
                lines.start() < lines.end() && opening.is_some_and(|(mark, _)| closes(last, mark));
            Some(match kind {
                CodeBlockKind::Indented => (lines, Shape::Indented),
                CodeBlockKind::Fenced(_) if is_closed => (lines, Shape::Fenced),
                CodeBlockKind::Fenced(_) => (lines, Shape::Text),
            })
        };
        Parser::new(&text).into_offset_iter().filter_map(block).collect()
    }

    /// People indent a whole file, or a question's choices and answer, and mean no code by it.
    fn is_only_indented(&self, at: usize) -> bool {
        let Some(&above) = self.lines[..at].iter().rfind(|line| line.is_visible()) else {
            return true;
        };
        let is_part = |line: Line| {
            line.mark().is_some()
                || line.label().is_some_and(|label| label.ends_a_field())
                || tag::starts_with_tag(self.content(line))
        };
        is_part(self.lines[at]) && (above.is_heading() || self.asks(above) || is_part(above))
    }

    /// A comment that never ends is taken as text, so that it hides no question.
    pub(super) fn mask_comments(&mut self, diagnostics: &mut Diagnostics) {
        let mut at = 0;
        while let Some(&line) = self.lines.get(at) {
            let content = if line.shape == Shape::Fenced { "" } else { self.content(line) };
            let is_all_comment = !content.is_empty() && strip_comments(content).trim().is_empty();
            let mut end = at;
            if opens_comment(content) {
                let closes = |&end: &usize| self.content(self.lines[end]).contains("-->");
                let Some(last) = (at + 1..self.lines.len()).find(closes) else {
                    return diagnostics.warn(
                        "unclosed_comment",
                        line.number,
                        "this comment never ends",
                    );
                };
                end = last;
            }
            self.hide(at + usize::from(!is_all_comment)..end + 1);
            at = end + 1;
        }
    }

    /// Hides the markers, and their second side where it would double the first one's questions.
    pub(super) fn mask_conflicts(&mut self) {
        let (mut start, mut middle) = (None, None);
        for at in 0..self.lines.len() {
            let content = self.content(self.lines[at]);
            match (marker_of(content), start) {
                (Some(Marker::Start), _) => (start, middle) = (Some(at), None),
                (Some(Marker::End), Some(first)) => {
                    let (ours, theirs) = (self.lines[first].start(), middle.unwrap_or(at));
                    self.conflicts.push(ours..self.lines[at].end());
                    let is_doubled = pattern!("(?i-u:answer)")
                        .is_match(&self.text[ours..self.lines[theirs].start()]);
                    self.hide(if is_doubled { theirs..at } else { at..at });
                    start = None;
                }
                (Some(Marker::Base), _) => middle = middle.or(Some(at)),
                (None, Some(_)) if content.starts_with("=======") => middle = middle.or(Some(at)),
                (None, _) => continue,
                (Some(Marker::End), None) => {}
            }
            self.hide(at..at + 1);
        }
    }

    fn hide(&mut self, lines: std::ops::Range<usize>) {
        self.lines[lines].iter_mut().for_each(|line| line.shape = Shape::Comment);
    }
}

/// Whether a comment is still open at the end of the line.
fn opens_comment(mut text: &str) -> bool {
    while let Some(start) = comment_start(text) {
        match text[start..].find("-->") {
            Some(end) => text = &text[start + end + 3..],
            None => return true,
        }
    }
    false
}

fn closes(content: &str, opening: &str) -> bool {
    fence(content).is_some_and(|(marks, info)| info.is_empty() && marks.starts_with(opening))
}
