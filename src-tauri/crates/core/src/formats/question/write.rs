//! Writes answers into a Markdown file.

use super::wording::word_answer;
use crate::formats::NewAnswer;
use crate::model::{Answer, AnswerLine, ChoiceId, Question, Slot};
use crate::syntax::markdown::escape_value;
use crate::text::Splice;
use crate::{Error, Result};

pub(crate) fn answer_splices(text: &str, answers: &[NewAnswer]) -> Result<Vec<Splice>> {
    let mut splices = Vec::new();
    for (question, answer) in answers {
        if let Slot::Line(line) = &question.slot {
            splices.extend(line.splices(text, question, answer.as_ref())?);
        }
    }
    Ok(splices)
}

impl AnswerLine {
    fn splices(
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
