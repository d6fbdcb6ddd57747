//! Where questions stop: at a slot, or after choices whose slot was deleted.

use std::ops::Range;

use super::Lead;
use super::answer::SlotAnswer;
use crate::formats::question::gate_words;
use crate::syntax::markdown::{Label, Line, Page, Shape, item_width};
use crate::text::pattern;

/// Positions are those of the page's lines.
pub(super) struct Stop {
    /// The first choice, or `at` where there are none.
    pub choices: usize,
    /// The slot, or the line after the question where there is none.
    pub at: usize,
    /// The slot that has its answer, which may stand further down.
    pub slot: usize,
    /// The line after the answer.
    pub end: usize,
    pub answer: Option<SlotAnswer>,
    /// It is one of AI-DLC's approvals.
    pub is_gate: bool,
}

/// The stops within one segment.
pub(super) fn within(page: &Page, segment: Range<usize>) -> Vec<Stop> {
    let mut stops: Vec<Stop> = Vec::new();
    let (mut list, mut last_letter) = (None::<Range<usize>>, 'A');
    let head = page.lines[segment.start];
    let last_slot = segment.clone().rfind(|&at| page.lines[at].is_slot());
    let mut at = segment.start;
    while at < segment.end {
        let line = page.lines[at];
        let content = if line.is_text() { page.content(line) } else { "" };
        // An agent may slip into the other format's `**Answer:**`.
        let lacks_slot = || {
            last_slot < Some(at)
                && (list.is_some() || (stops.is_empty() && Lead::is_question(page, head)))
        };
        let label = || line.label().filter(|_| line.is_answer() && lacks_slot()).map(Label::width);
        let overtyped =
            || overtyped_width(content).filter(|_| list.is_some() && line.mark().is_none());
        if let Some(width) = line.slot_width().or_else(overtyped).or_else(label) {
            let next_letter = if list.is_some() { (last_letter as u8 + 1) as char } else { 'A' };
            let answer = SlotAnswer::read(
                page,
                &page.lines[at..segment.end],
                width,
                next_letter,
                last_slot > Some(at),
            );
            let from = stops.last().map_or(segment.start, |last| last.end);
            let gate_from =
                |from: usize| (from..at).find(|&at| is_gate_choice(page, page.lines[at]));
            // Lettered lines above an approval's bullets are what it sums up.
            let bullets = gate_from(list.as_ref().map_or(from, |list| list.end))
                .filter(|&gate| gate + 1 < at);
            let choices = bullets.or(list.take().map(|list| list.start)).unwrap_or(at);
            let end = at + answer.length;
            let is_gate = gate_from(choices).is_some();
            stops.push(Stop { choices, at, slot: at, end, answer: Some(answer), is_gate });
            at = end;
            continue;
        }
        let letter = line.letter();
        let is_next_question = letter.is_none()
            && Lead::is_numbered(page, line)
            && list.as_ref().is_some_and(|list| line.indent() <= page.lines[list.start].indent())
            && (last_slot < Some(at)
                || Lead::is_question(page, line)
                || !Lead::is_question(page, head));
        let leads = |&line: &Line| {
            line.shape == Shape::Rule || (Lead::is_weak(page, line) && page.asks(line))
        };
        let starts_anew = |list: &Range<usize>| {
            is_next_question || (letter == Some('A') && page.lines[list.end..at].iter().any(leads))
        };
        stops.extend(list.take_if(|list| starts_anew(list)).map(Stop::without_slot));
        match &mut list {
            Some(list) if letter.is_some() || (list.end == at && line.is_text()) => {
                list.end = at + 1
            }
            None if letter == Some('A') => list = Some(at..at + 1),
            _ => {}
        }
        last_letter = letter.unwrap_or(last_letter);
        at += 1;
    }
    let rule = |from: usize| {
        (from..segment.end).find(|&at| page.lines[at].shape == Shape::Rule).unwrap_or(segment.end)
    };
    match list {
        Some(list) => stops.push(Stop::without_slot(list)),
        None if stops.is_empty() && Lead::is_strong(page, head) => {
            let end = rule(segment.start + 1);
            stops.push(Stop::without_slot(end..end));
        }
        None => {}
    }
    stops
}

fn is_gate_choice(page: &Page, line: Line) -> bool {
    let content = if line.is_text() { page.content(line) } else { "" };
    let bullet = || item_width(content).map(|width| &content[width..]);
    line.mark().map(|mark| mark.text(content)).or_else(bullet).and_then(gate_words).is_some()
}

/// `[B]:`, a letter typed over the tag.
fn overtyped_width(content: &str) -> Option<usize> {
    let tag = pattern!(r"^(?:[-*+]\s+)?(?:\[[A-Za-z]\]|\\\[[A-Za-z]\\\]):").find(content)?;
    let is_link = pattern!(r"^\s*(?:[a-z]+://|[./#<])").is_match(&content[tag.end()..]);
    (!is_link).then_some(tag.end())
}

impl Stop {
    fn without_slot(list: Range<usize>) -> Self {
        let at = list.end;
        Self { choices: list.start, at, slot: at, end: at, answer: None, is_gate: false }
    }

    pub fn has_choices(&self) -> bool {
        self.choices < self.at
    }
}
