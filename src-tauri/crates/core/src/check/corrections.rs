//! The answers that the person has changed after an agent was given them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{FileView, ProjectFiles};
use crate::agent::jobs::prompt::inert;
use crate::model::{AnswerContent, Question};
use crate::text::one_line;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Correction {
    /// The request's id, or the file's path.
    pub of: String,
    /// Empty where the whole Send was taken back.
    pub id: String,
    pub question: String,
    /// Blank where the answer was taken away.
    #[serde(flatten)]
    pub answer: AnswerContent,
    pub replaces: AnswerContent,
}

impl std::fmt::Display for Correction {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.id.is_empty() {
            return write!(
                formatter,
                "They took back what they sent for {}; stop, and wait for it again.",
                self.of
            );
        }
        let [old, new] =
            [&self.replaces, &self.answer].map(|each| match one_line(&each.in_words()) {
                words if words.is_empty() => "no answer".into(),
                words => format!("“{words}”"),
            });
        write!(
            formatter,
            "{}, “{}”, is now {new}, and no longer {old}.",
            self.id,
            one_line(&self.question)
        )
    }
}

impl Correction {
    /// What an agent is to make of these.
    pub fn advice(all: &[Self]) -> Option<String> {
        let lines = all.iter().map(ToString::to_string).reduce(|all, next| all + " " + &next)?;
        Some(format!(
            "The person has corrected what they sent. {lines} Redo what was built on the old answer."
        ))
    }
}

impl ProjectFiles {
    /// `replaced` gives the answer that a question's is a correction of.
    fn corrections_by(
        &self,
        replaced: impl Fn(&FileView, &Question) -> Option<AnswerContent>,
    ) -> Vec<Correction> {
        let corrections = self.live_questions().filter_map(|(file, question)| {
            Some(Correction {
                replaces: replaced(file, question)?,
                of: self.asker().map_or(&file.path, |asker| &asker.id).clone(),
                id: question.id.clone(),
                question: question.text.clone(),
                answer: question.reply().unwrap_or_default(),
            })
        });
        corrections.collect()
    }

    /// Those that were sent, and that no agent has gone on from.
    pub fn corrections(&self) -> Vec<Correction> {
        self.corrections_by(|_, question| {
            question.as_sent.as_ref().filter(|own| !own.was_received)?;
            question.corrected().cloned()
        })
    }

    /// Those that a Send would make now.
    pub fn unsent_corrections(&self) -> Vec<Correction> {
        self.corrections_by(|file, question| {
            let may_have_one =
                file.is_shared || question.replaces.iter().any(|old| old.was_received);
            question.changed_from().filter(|_| may_have_one).cloned()
        })
    }

    /// For the end of a message that wakes an agent. It is indented, so that nothing in it is a link or a mention.
    pub(super) fn correcting(&self) -> String {
        let lines: String = self
            .corrections()
            .iter()
            .map(|each| format!("    {}\n", inert(&each.to_string())))
            .collect();
        if lines.is_empty() {
            lines
        } else {
            format!("\nThis changes what I sent before:\n\n{lines}")
        }
    }
}
