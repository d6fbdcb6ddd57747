//! Writes answers into a Markdown file.

use super::wording::Wording;
use crate::formats::NewAnswer;
use crate::model::{AnswerLine, ChoiceId};
use crate::syntax::markdown::{END_OF_ANSWER, escape_value};
use crate::text::Splice;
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
    fn splices(
        &self,
        text: &str,
        NewAnswer { question, answer, marks_end }: &NewAnswer,
    ) -> Result<Vec<Splice>> {
        let wording = Wording::of(question, self.style);
        let (mut line, mut span) = (self.opening.clone(), self.span.clone());
        let mut picked: Vec<ChoiceId> = Vec::new();
        if let Some(answer) = answer {
            let cause = "this answer cannot be written so that it reads back the same";
            let words = wording.write(answer).ok_or_else(|| Error::Invalid(cause.into()))?;
            line = format!("{line} {}", escape_value(&words, &self.indent));
            if !self.boxes.is_empty() {
                picked = wording.read(&words).unwrap_or_default().choices;
            }
            let is_taken_up =
                |_: &usize| question.possible_answer == Some(question.reply_for(answer));
            span.end = self.possible_end.filter(is_taken_up).unwrap_or(span.end);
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
}
