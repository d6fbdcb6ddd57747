use std::collections::{HashMap, HashSet};

use crate::formats::{NewAnswer, ParsedFile};
use crate::model::{Answer, Kind, Question};
use crate::text::Splice;
use crate::{Error, Result, limits};

impl ParsedFile {
    /// Gives a blank answer line to each question that was reported for having none.
    pub fn with_answer_lines(&self) -> Result<Self> {
        let reported =
            self.document.diagnostics.iter().filter(|found| found.code == "missing_slot");
        let lines: HashSet<u32> = reported.map(|found| found.line).collect();
        let splice = |question: &Question| {
            let line = question.answer_line().filter(|_| lines.contains(&question.line))?;
            Some(Splice::insert(line.span.end, &*line.opening))
        };
        self.spliced(self.document.slotless.iter().filter_map(splice).collect())
    }

    /// Sets or clears the answers of the questions with these keys. Every other byte stays.
    pub fn with_answers(&self, answers: &[(&str, Option<Answer>)]) -> Result<Self> {
        self.answered(answers.iter().map(|(key, answer)| (*key, answer.as_ref(), "")))
    }

    /// Each with its question's key, and the old text that the person edited.
    pub(crate) fn answered<'a>(
        &self,
        answers: impl ExactSizeIterator<Item = (&'a str, Option<&'a Answer>, &'a str)>,
    ) -> Result<Self> {
        self.document.require_intact()?;
        let questions = self.document.by_key();
        let mut expected = HashMap::with_capacity(answers.len());
        let mut changed = Vec::new();
        for (key, answer, edited) in answers {
            let question = *questions.get(key).ok_or_else(|| {
                Error::QuestionChanged(
                    "the question was reworded or removed in the meantime".into(),
                )
            })?;
            let answer = answer.map(|answer| checked(question, answer)).transpose()?.flatten();
            expected.insert(key, answer.as_ref().map(|answer| question.reply_for(answer)));
            let both = question.answer.as_ref().zip(answer.as_ref());
            if !both.is_some_and(|(old, new)| old.choices == new.choices && old.text == new.text) {
                changed.push(NewAnswer { question, answer, edited, marks_end: false });
            }
        }

        let write = |changed: &[NewAnswer]| {
            self.spliced((self.format.write_answers)(self.text(), changed)?)
        };
        // The questions that do not say what they should, and whether any is new.
        let faults = |edited: &Self| {
            let after = edited.document.by_key();
            let is_upset = |question: &&Question| {
                let now = after.get(question.key.as_str()).map(|after| after.reply());
                match expected.get(question.key.as_str()) {
                    Some(wanted) => now.as_ref() != Some(wanted),
                    None => now != Some(question.reply()),
                }
            };
            let written =
                self.document.slotless.iter().filter(|q| expected.contains_key(q.key.as_str()));
            let upset: Vec<_> = self.document.questions().chain(written).filter(is_upset).collect();
            (
                upset,
                edited
                    .document
                    .questions()
                    .any(|question| !questions.contains_key(question.key.as_str())),
            )
        };
        let mut edited = write(&changed)?;
        let (mut upset, mut has_new) = faults(&edited);
        if !upset.is_empty() {
            // An answer that would run on into the text below it says where it ends.
            let keys: HashSet<_> = upset.iter().map(|question| &question.key).collect();
            changed.iter_mut().for_each(|new| new.marks_end = keys.contains(&new.question.key));
            edited = write(&changed)?;
            (upset, has_new) = faults(&edited);
        }
        // Completing the last question of a file that was cut short must not lift its guard.
        if let (Some(cause), None) =
            (&self.document.metadata.unreadable, &edited.document.metadata.unreadable)
        {
            return Err(Error::Refused(cause.clone()));
        }
        // An answer's words can be the sign of another format, whose reader finds other questions.
        let keeps_kind = [Kind::Unknown, edited.document.kind].contains(&self.document.kind);
        match upset
            .iter()
            .find(|question| expected.contains_key(question.key.as_str()))
            .or(upset.first())
        {
            None if keeps_kind && !has_new => Ok(edited),
            upset => Err(Error::Refused(format!(
                "line {}: the answer would not read back as written, so nothing was changed",
                upset
                    .or(changed.first().map(|new| &new.question))
                    .map_or(1, |question| question.line)
            ))),
        }
    }
}

/// The answer with tidy text and the file's own choice ids, or none where it says nothing.
fn checked(question: &Question, answer: &Answer) -> Result<Option<Answer>> {
    limits::check_answer(&answer.text)?;
    if let Some(unknown) = answer.choices.iter().find(|id| question.choice(id).is_none()) {
        let ids: Vec<_> = question.choices.iter().map(|choice| &choice.id).collect();
        let known = if ids.is_empty() {
            "it takes free text only".into()
        } else {
            format!("it has {}", crate::text::some_of(&ids))
        };
        return Err(Error::Invalid(format!(
            "line {}: {} has no choice {unknown}; {known}",
            question.line, question.id
        )));
    }
    let named: Vec<_> = answer.choices.iter().filter_map(|id| question.choice(id)).collect();
    let picked = question.choices.iter().filter(|choice| named.contains(choice));
    let choices: Vec<_> = picked.map(|choice| choice.id.clone()).collect();
    if choices.len() > 1 && !question.holds_several() {
        return Err(Error::Invalid(format!(
            "line {}: {} takes one choice only",
            question.line, question.id
        )));
    }
    let text = crate::text::tidy(&answer.text);
    Ok((!choices.is_empty() || !text.is_empty()).then(|| Answer::new(choices, text, answer.source)))
}
