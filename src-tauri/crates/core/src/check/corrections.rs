//! The answers that the person has changed after an agent was given them.

use schemars::JsonSchema;
use serde::Serialize;

use super::ProjectFiles;
use crate::agent::jobs::prompt::inert;
use crate::model::{AnswerContent, Question};
use crate::text::one_line;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Correction {
    /// The request's id, or the file's path.
    pub of: String,
    pub id: String,
    pub question: String,
    /// Blank where the answer was taken away.
    #[serde(flatten)]
    pub answer: AnswerContent,
    pub replaces: AnswerContent,
}

impl std::fmt::Display for Correction {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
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
    /// Those that no agent has been told of.
    pub fn corrections(&self) -> Vec<Correction> {
        let is_news =
            |question: &Question| question.as_sent.as_ref().is_some_and(|own| !own.was_received);
        let news = self.documents().flat_map(|(file, document)| {
            let of = document.asker.as_ref().map_or(&file.path, |asker| &asker.id);
            document.questions().filter(move |question| is_news(question)).filter_map(
                move |question| {
                    Some(Correction {
                        replaces: question.corrected()?.clone(),
                        of: of.clone(),
                        id: question.id.clone(),
                        question: question.text.clone(),
                        answer: question.reply().unwrap_or_default(),
                    })
                },
            )
        });
        news.collect()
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
