use std::collections::HashSet;
use std::ptr;

use crate::formats::{NewAnswer, ParsedFile};
use crate::model::{Answer, ChoiceId, Kind, Question};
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
        let new = self.new_answers();
        self.answered(answers.iter().map(|(key, answer)| new(key, answer.as_ref(), "")))
    }

    /// Checks an answer to the question with a key, given the old text that the person edited.
    pub(crate) fn new_answers<'a>(
        &'a self,
    ) -> impl Fn(&str, Option<&Answer>, &'a str) -> Result<NewAnswer<'a>> {
        let questions = self.document.by_key();
        move |key, answer, edited| {
            let question = *questions.get(key).ok_or_else(|| {
                Error::QuestionChanged(
                    "the question was reworded or removed in the meantime".into(),
                )
            })?;
            let answer = answer.map(|answer| checked(question, answer)).transpose()?.flatten();
            Ok(NewAnswer { question, answer, edited, marks_end: false })
        }
    }

    pub(crate) fn answered<'a>(
        &self,
        answers: impl ExactSizeIterator<Item = Result<NewAnswer<'a>>>,
    ) -> Result<Self> {
        self.document.require_intact()?;
        let mut changed = Vec::with_capacity(answers.len());
        for new in answers {
            let new = new?;
            let both = new.question.answer.as_ref().zip(new.answer.as_ref());
            if !both.is_some_and(|(old, new)| old.choices == new.choices && old.text == new.text) {
                changed.push(new);
            }
        }

        let write = |changed: &[NewAnswer]| {
            self.spliced((self.format.write_answers)(self.text(), changed)?)
        };
        let mut edited = write(&changed)?;
        let (mut upset, mut has_new) = self.faults(&edited, &changed);
        if !upset.is_empty() {
            // An answer that would run on into the text below it says where it ends.
            let lines: HashSet<_> = upset.iter().collect();
            changed.iter_mut().for_each(|new| new.marks_end = lines.contains(&new.question.line));
            edited = write(&changed)?;
            (upset, has_new) = self.faults(&edited, &changed);
        }
        // Completing the last question of a file that was cut short must not lift its guard.
        if let (Some(cause), None) =
            (&self.document.metadata.unreadable, &edited.document.metadata.unreadable)
        {
            return Err(Error::Refused(cause.clone()));
        }
        // An answer's words can be the sign of another format, whose reader finds other questions.
        let keeps_kind = [Kind::Unknown, edited.document.kind].contains(&self.document.kind);
        if upset.is_empty() && keeps_kind && !has_new {
            return Ok(edited);
        }
        let line = upset.first().or(changed.first().map(|new| &new.question.line)).unwrap_or(&1);
        Err(Error::Refused(format!(
            "line {line}: the answer would not read back as written, so nothing was changed"
        )))
    }

    /// The lines of the questions that do not say what they should, answered ones first, and whether any question is new.
    fn faults(&self, edited: &Self, changed: &[NewAnswer]) -> (Vec<u32>, bool) {
        let mut unmet = edited.document.by_key();
        let answered = changed.iter().map(|new| (new.question, new.answer.as_ref()));
        let own: HashSet<_> = changed.iter().map(|new| ptr::from_ref(new.question)).collect();
        let others =
            self.document.questions().filter(|&other| !own.contains(&ptr::from_ref(other)));
        let mut upset = Vec::new();
        for (question, wanted) in answered.chain(others.map(|other| (other, other.answer.as_ref())))
        {
            let now = unmet.remove(&*question.key);
            if now.is_none_or(|now| said(now, now.answer.as_ref()) != said(question, wanted)) {
                upset.push(question.line);
            }
        }
        self.document.slotless.iter().for_each(|question| _ = unmet.remove(&*question.key));
        edited.document.slotless.iter().for_each(|question| _ = unmet.remove(&*question.key));
        (upset, !unmet.is_empty())
    }
}

fn said<'a>(question: &Question, answer: Option<&'a Answer>) -> Option<(&'a [ChoiceId], &'a str)> {
    answer.map(|answer| (question.picks_in(answer), &*answer.text))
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
    let named = || answer.choices.iter().filter_map(|id| question.choice(id));
    let picked = question.choices.iter().filter(|&choice| named().any(|it| ptr::eq(it, choice)));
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
