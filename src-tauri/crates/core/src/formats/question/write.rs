//! Writes answers into a Markdown file.

use std::collections::HashSet;
use std::ops::Range;

use super::wording::Wording;
use super::{Words, judge};
use crate::formats::NewAnswer;
use crate::model::{AnswerLine, AnswerSource, ChoiceId};
use crate::syntax::markdown::{END_OF_ANSWER, comments, escape_value};
use crate::text::{Splice, line_ranges};
use crate::{Error, Result};

pub(crate) fn answer_splices(text: &str, answers: &[NewAnswer]) -> Result<Vec<Splice>> {
    let mut splices = Vec::new();
    for new in answers {
        if let Some(line) = new.question.answer_line() {
            splices.extend(line.splices(text, new)?);
        }
    }
    Ok(splices)
}

impl AnswerLine {
    fn splices(&self, text: &str, new: &NewAnswer) -> Result<Vec<Splice>> {
        let NewAnswer { question, answer, marks_end, .. } = new;
        let wording = Wording::of(question, self.style);
        let (mut line, span) = (self.opening.clone(), self.replaced(text, new));
        let mut picked: Vec<ChoiceId> = Vec::new();
        if let Some(answer) = answer {
            let cause = "this answer cannot be written so that it reads back the same";
            let words = wording.write(answer).ok_or_else(|| Error::Invalid(cause.into()))?;
            line.extend([" ", &escape_value(&words, &self.indent)]);
            if !self.boxes.is_empty() {
                picked = wording.read(&words).unwrap_or_default().choices;
            }
        }
        let old = &text[span.clone()];
        let kept = comments(old).map(|comment| &old[comment]).filter(|c| *c != END_OF_ANSWER);
        for comment in kept {
            line.extend(["\n", &self.indent, &crate::text::tidy(comment)]);
        }
        if *marks_end {
            let is_line_end =
                text[span.end..].chars().next().is_none_or(|next| matches!(next, '\n' | '\r'));
            line.extend(["\n", &self.indent, END_OF_ANSWER, if is_line_end { "" } else { "\n" }]);
        }
        let mut splices = Vec::from_iter(
            (answer.is_some() || !self.is_absent).then(|| Splice::replace(span, line)),
        );
        let boxes = self
            .boxes
            .iter()
            .map(|&(at, choice)| (at, picked.contains(&question.choices[choice].id)));
        for (at, is_ticked) in boxes.chain(self.done_box.map(|at| (at, answer.is_some()))) {
            if (text.as_bytes()[at] != b' ') != is_ticked {
                splices.push(Splice::replace(at..at + 1, if is_ticked { "x" } else { " " }));
            }
        }
        Ok(splices)
    }

    /// What the new answer takes the place of: the slot's line, and of the lines below it those
    /// that came through Clarify, that the person edited, or that the new answer repeats.
    fn replaced(&self, text: &str, new: &NewAnswer) -> Range<usize> {
        let NewAnswer { question, answer, edited, .. } = new;
        let offered = answer.as_ref().zip(question.possible_answer.as_ref());
        if offered.is_some_and(|(answer, possible)| question.reply_for(answer) == *possible) {
            return self.span.start..self.possible_end.unwrap_or(self.span.end);
        }
        let old = question.answer.as_ref();
        if self.span.is_empty()
            || old.is_some_and(|old| old.source != AnswerSource::File || old.text.is_empty())
        {
            return self.span.clone();
        }
        let new_text = answer.as_ref().map_or("", |answer| &answer.text);
        let known: HashSet<_> = new_text.lines().chain(edited.lines()).map(letters_of).collect();
        let at_slot = without_comments(&text[self.span.clone()]);
        let wording = Wording::of(question, self.style);
        let mut end = 0;
        for line in line_ranges(&at_slot) {
            let words = at_slot[line.clone()].trim_end();
            let is_pick_below_blank = end == 0 && wording.is_one_pick(words.trim_start());
            let goes = line.start == 0
                || is_pick_below_blank
                || known.contains(&letters_of(words))
                || judge(words.trim_start(), &question.choices) == Words::Placeholder;
            if !goes {
                return self.span.start..self.span.start + end;
            }
            if !words.is_empty() {
                end = line.start + words.len();
            }
        }
        self.span.clone()
    }
}

/// The same for a line in the file and in an answer, whatever escapes it.
fn letters_of(line: &str) -> String {
    line.chars().filter(|c| c.is_alphanumeric()).collect()
}

/// With spaces in their place, so that offsets hold.
fn without_comments(text: &str) -> String {
    let mut blanked = text.to_owned();
    comments(text).for_each(|at| blanked.replace_range(at.clone(), &" ".repeat(at.len())));
    blanked
}
