//! Where questions stop: at a slot, or after choices whose slot was deleted.

use std::ops::Range;

use super::Lead;
use crate::formats::question::Body;
use crate::model::Field;
use crate::syntax::markdown::{ChoiceMark, Extent, Line, Page, Shape, bullet_width, slot_width};
use crate::text::pattern;

/// Positions are those of the page's lines.
pub(super) struct Stop {
    /// The first choice, or `at` where there are none.
    pub choices: usize,
    /// The slot, or the line after the question where there is none.
    pub at: usize,
    /// The line after the answer.
    pub end: usize,
    pub field: Option<Field>,
    /// `[B]:`, a letter typed over the tag.
    overtyped: Option<char>,
}

/// The stops between one heading, or numbered bold line, and the next.
pub(super) fn within(page: &Page, segment: Range<usize>) -> Vec<Stop> {
    let mut stops = Vec::new();
    let mut list: Option<Range<usize>> = None;
    let mut at = segment.start;
    while at < segment.end {
        let line = page.lines[at];
        let content = if line.shape == Shape::Text { page.content(line) } else { "" };
        let overtyped = overtyped_letter(content).filter(|_| list.is_some());
        if let Some(width) = slot_width(content).or(overtyped.map(|_| bullet_width(content) + 4)) {
            let field = read_field(page, &page.lines[at..segment.end], width);
            let (choices, end) = (list.take().map_or(at, |list| list.start), at + field.length);
            stops.push(Stop { choices, at, end, field: Some(field), overtyped });
            at = end;
            continue;
        }
        let letter = ChoiceMark::of(content).and_then(|mark| mark.letter);
        let is_next_question = letter.is_none()
            && Lead::is_numbered(page, line)
            && list.as_ref().is_some_and(|list| line.indent() <= page.lines[list.start].indent());
        if letter == Some('A') || is_next_question {
            let starts_anew = is_next_question
                || list.as_ref().is_some_and(|list| {
                    page.lines[list.end..at]
                        .iter()
                        .any(|&line| line.shape == Shape::Rule || Lead::is_weak(page, line))
                });
            stops.extend(list.take().filter(|_| starts_anew).map(Stop::without_slot));
            list = letter.map(|_| at..at + 1);
        } else if let Some(list) = list
            .as_mut()
            .filter(|list| letter.is_some() || (list.end == at && line.shape == Shape::Text))
        {
            list.end = at + 1;
        }
        at += 1;
    }
    let rule = |from: usize| {
        (from..segment.end).find(|&at| page.lines[at].shape == Shape::Rule).unwrap_or(segment.end)
    };
    match list {
        Some(list) => stops.push(Stop::without_slot(list)),
        None if stops.is_empty() && Lead::is_strong(page, page.lines[segment.start]) => {
            let end = rule(segment.start + 1);
            stops.push(Stop::without_slot(end..end));
        }
        None => {}
    }
    stops
}

fn overtyped_letter(content: &str) -> Option<char> {
    let tag = &content[bullet_width(content)..];
    let is_link = || pattern!(r"^....\s*(?:[a-z]+://|[./#<])").is_match(tag);
    match tag.as_bytes() {
        [b'[', letter, b']', b':', ..] if letter.is_ascii_alphabetic() && !is_link() => {
            Some(char::from(*letter))
        }
        _ => None,
    }
}

/// Lines at the slot's own margin are not its answer if they are the next question or a plan's steps.
fn read_field(page: &Page, lines: &[Line], width: usize) -> Field {
    let field = Field::read(page, lines, width, Extent::Paragraph);
    let below = &lines[1..field.length];
    let is_outside = |line: Line| line.shape == Shape::Text && line.indent() <= lines[0].indent();
    let first = |applies: &dyn Fn(Line) -> bool| {
        below.iter().position(|&line| is_outside(line) && applies(line))
    };
    let mark = |line: Line| ChoiceMark::of(page.content(line));
    let choice = |letter| first(&|line| mark(line).is_some_and(|mark| mark.letter == Some(letter)));
    let meets_slot =
        lines.get(field.length).is_some_and(|&line| slot_width(page.content(line)).is_some());
    let lists_choices = choice('A') > Some(0) && choice('B') > choice('A');
    let end = if meets_slot || lists_choices {
        first(&|line| Lead::is_weak(page, line)).or_else(|| first(&|_| true))
    } else {
        first(&|line| {
            (Lead::is_numbered(page, line) && page.content(line).contains(['?', '？', 'Q']))
                || mark(line).is_some_and(|mark| mark.tick.is_some())
        })
    };
    end.map_or(field, |length| Field::read(page, &lines[..=length], width, Extent::Paragraph))
}

impl Stop {
    fn without_slot(list: Range<usize>) -> Self {
        Self { choices: list.start, at: list.end, end: list.end, field: None, overtyped: None }
    }

    pub fn has_choices(&self) -> bool {
        self.choices < self.at
    }

    pub fn place_answer(&self, page: &Page, lead: Line, body: &mut Body) {
        let slot = &mut body.slot;
        let Some(field) = &self.field else {
            let is_item = !lead.is_heading() && !page.content(lead).starts_with("**");
            let margin = " ".repeat(if is_item { lead.indent() + 3 } else { 0 });
            (slot.opening, slot.indent) = (format!("\n\n{margin}[Answer]:"), format!("{margin}  "));
            return;
        };
        (slot.span, slot.indent) = (field.span.clone(), field.indent.clone());
        (slot.opening, slot.is_absent) = (String::new(), false);
        body.answer.clone_from(&field.value);
        if let Some(letter) = self.overtyped {
            slot.span.start -= "[B]:".len();
            slot.opening = "[Answer]:".into();
            body.answer = format!("{letter} — {}", field.value).trim_end_matches(" — ").to_owned();
        }
    }
}
