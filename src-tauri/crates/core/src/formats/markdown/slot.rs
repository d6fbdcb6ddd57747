//! Where a question's answer stands in a Markdown file, and how to write it there.

use std::ops::Range;

use super::wording::word_answer;
use super::{Style, escape_value};
use crate::model::{Answer, ChoiceId, Question};
use crate::text::Splice;
use crate::{Error, Result};

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct AnswerLine {
    /// What an answer replaces.
    pub span: Range<usize>,
    /// Written before the answer: a label that the file lacks, or the rest of one.
    pub opening: String,
    /// The file has no answer line, so there is nothing to clear.
    pub is_absent: bool,
    pub indent: String,
    pub style: Style,
    /// The tick box of each choice that has one: its place, and the choice's position.
    pub boxes: Vec<(usize, usize)>,
    /// A box that is ticked once the question is answered.
    pub done_box: Option<usize>,
    /// The end of the question's last line.
    pub end: usize,
}

impl AnswerLine {
    pub fn splices(
        &self,
        text: &str,
        question: &Question,
        answer: Option<&Answer>,
    ) -> Result<Vec<Splice>> {
        let mut splices = Vec::new();
        let mut picked: &[ChoiceId] = &[];
        let read_back;
        match answer {
            Some(answer) => {
                let words =
                    word_answer(answer, &question.choices, self.style).ok_or_else(|| {
                        Error::Invalid(
                            "this answer cannot be written so that it reads back the same".into(),
                        )
                    })?;
                let line = format!("{} {}", self.opening, escape_value(&words, &self.indent));
                splices.push(Splice::replace(self.span.clone(), line));
                read_back = super::wording::read_answer(&words, &question.choices, self.style);
                picked = read_back.as_ref().map_or(picked, |answer| &answer.choices);
            }
            None if self.is_absent => {}
            None => splices.push(Splice::replace(self.span.clone(), self.opening.as_str())),
        }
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
}
