use crate::Result;
use crate::formats::ParsedFile;
use crate::model::{AnswerSource, Syntax};
use crate::text::some_of;

#[derive(Debug)]
pub struct Conversion {
    pub file: ParsedFile,
    /// What the new form cannot hold, a sentence each.
    pub not_carried: Vec<String>,
}

impl ParsedFile {
    pub fn converted(&self, syntax: Syntax) -> Result<Conversion> {
        let (blank, mut not_carried) = self.blank_in(syntax)?;
        let (mut answers, mut reworded) = (Vec::new(), Vec::new());
        for (old, new) in self.document.questions().zip(blank.document.questions()) {
            reworded.extend((old.key != new.key).then_some(&new.id));
            answers.extend(old.reply().map(|reply| {
                let mut answer = new.answer_for(&reply, AnswerSource::File);
                let was_other =
                    old.answer.as_ref().is_some_and(|old| old.choices.len() > reply.choices.len());
                answer
                    .choices
                    .extend(new.other().filter(|_| was_other).map(|other| other.id.clone()));
                (new.key.as_str(), Some(answer))
            }));
        }
        if !reworded.is_empty() {
            not_carried.push(format!("The exact wording or choices of {}.", some_of(&reworded)));
        }
        Ok(Conversion { file: blank.with_answers(&answers)?, not_carried })
    }
}
