//! What stands at a slot, up to where the next question starts.

use super::Lead;
use crate::formats::question::{Body, Choices, Reach, choices_below};
use crate::model::Field;
use crate::syntax::markdown::{Extent, Line, Page, Shape, bullet_width};
use crate::text::pattern;

/// An answer's further lines stand this far in, which sets them off from the agent's.
const HANGING: usize = 2;

pub(super) struct SlotAnswer {
    reach: Reach,
    width: usize,
    /// Where the question's choices go on below the slot.
    choices: Option<usize>,
    /// How many lines all of that takes.
    pub length: usize,
}

impl SlotAnswer {
    /// `lines` run from the slot to the end of its segment. `is_followed` by another slot there.
    pub fn read(
        page: &Page,
        lines: &[Line],
        width: usize,
        next_letter: char,
        is_followed: bool,
    ) -> Self {
        let next_slot = lines[1..].iter().position(|line| line.is_slot());
        let lines = &lines[..next_slot.map_or(lines.len(), |at| at + 2)];
        let choices = choices_below(page, lines, width, next_letter);
        let end = choices
            .or_else(|| Reach::marked_end(page, lines).map(|mark| mark + 1))
            .unwrap_or_else(|| own_length(page, lines, is_followed));
        let reach = Reach::read(page, &lines[..end], width, HANGING);
        let length = choices.map_or(reach.further.as_ref().unwrap_or(&reach.sure).length, |at| {
            at + Choices::default().read(page, &lines[at..])
        });
        Self { reach, width, choices, length }
    }

    /// `lines` start with the slot. Returns whether its tag says that it may stay blank.
    pub fn place(&self, page: &Page, lines: &[Line], body: &mut Body) -> bool {
        let tag = &page.content(lines[0])[..lines[0].slot_width().unwrap_or(self.width)];
        let tag = &tag[bullet_width(tag)..];
        let mut reach = self.reach.clone();
        let is_unclosed = |marks: &&str| tag.matches(marks).count() == 1;
        reach.unclosed = ["**", "`"].into_iter().find(is_unclosed).unwrap_or_default().into();
        let overtyped = tag
            .chars()
            .find(char::is_ascii_alphabetic)
            .filter(|_| tag.len() < "[Answer]".len() && tag.is_ascii() && tag.contains('['));
        if let Some(letter) = overtyped {
            let value = format!("{letter} — {}", reach.sure.value);
            (reach.sure.value, reach.further, reach.blank) =
                (value.trim_end_matches(" — ").into(), None, None);
            reach.sure.span.start -= tag.len();
        }
        body.set_answer(reach);
        if overtyped.is_some() {
            body.slot.opening = "[Answer]:".into();
        } else if page.content(lines[0])[..self.width].ends_with(']') {
            body.slot.opening.insert(0, ':');
        }
        if let Some(at) = self.choices {
            body.choices.read(page, &lines[at..self.length]);
            body.slot.has_scattered_choices = true;
        }
        body.slot.end = lines[self.length - 1].end();
        tag.len() > "[Answer]:".len()
            && pattern!(r"(?i-u:optional|if applicable|if any)").is_match(tag)
    }
}

/// Lines at the slot's own margin are not its answer if they are the next question or a plan's steps.
fn own_length(page: &Page, lines: &[Line], is_followed: bool) -> usize {
    let paragraph = Field::length(page, lines, Extent::Paragraph);
    let is_outside = |line: Line| line.is_text() && line.indent() <= lines[0].indent();
    let first = |applies: &dyn Fn(Line) -> bool| {
        (1..paragraph).find(|&at| is_outside(lines[at]) && applies(lines[at]))
    };
    let choice = |letter| first(&|line| line.letter() == Some(letter));
    let meets_slot = lines.get(paragraph).is_some_and(|line| line.is_slot());
    let is_next =
        |line: Line| Lead::is_numbered(page, line) && page.content(line).contains(['?', '？', 'Q']);
    let leads = |line: Line| Lead::is_weak(page, line) || page.asks(line);
    let within = if meets_slot || (choice('A') > Some(1) && choice('B') > choice('A')) {
        first(&leads).or_else(|| first(&|_| true))
    } else {
        first(&|line| is_next(line) || line.has_box())
    };
    // A later slot with no question below this paragraph has it within.
    let within = within.or_else(|| {
        let between = lines.get(paragraph..lines.len() - 1).filter(|_| is_followed)?;
        let (choices, prose): (Vec<Line>, Vec<Line>) =
            between.iter().filter(|line| line.is_visible()).partition(|&&l| l.mark().is_some());
        if prose.iter().any(|&line| page.asks(line) || Lead::is_numbered(page, line)) {
            return None;
        }
        let above_choices = Some(paragraph - 1).filter(|&last| {
            last > 0
                && !choices.is_empty()
                && is_outside(lines[last])
                && lines[last].mark().is_none()
        });
        let unasked = || first(&leads).or(above_choices).filter(|_| prose.is_empty());
        first(&|line| page.asks(line)).or_else(unasked)
    });
    // Before another slot, plain text may be that one's question, unless it has a lead.
    let starts_next = |&at: &usize| {
        lines[at].shape == Shape::Rule || is_next(lines[at]) || (is_followed && leads(lines[at]))
    };
    let below =
        || (paragraph..lines.len()).find(starts_next).filter(|&at| lines[at].mark().is_none());
    within.or_else(below).unwrap_or(if is_followed { paragraph } else { lines.len() })
}
