//! Questions to pass on to other people.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::model::{Document, Question};
use crate::text::count;

/// The questions that wait on someone, as a message for each person. Empty where none waits.
pub fn ask_message<'a>(project: &str, documents: impl Iterator<Item = &'a Document>) -> String {
    let mut waiting: BTreeMap<&str, Vec<&Question>> = BTreeMap::new();
    for question in documents.flat_map(Document::questions) {
        question.waiting_on.iter().for_each(|who| waiting.entry(who).or_default().push(question));
    }
    let message = |(who, questions): (&str, Vec<&Question>)| {
        let greeting = format!("Hi {who}");
        let mut text = format!(
            "{},\n\nCould you help me with {} about {project}? A letter or a sentence is enough.\n",
            greeting.trim(),
            count(questions.len(), "question")
        );
        for (question, number) in questions.into_iter().zip(1..) {
            let _ = write!(text, "\n{number}. {}\n", question.title);
            if question.text != question.title {
                let _ = writeln!(text, "{}", question.text);
            }
            for choice in question.choices.iter().filter(|choice| !choice.is_other) {
                let _ = writeln!(text, "   {}) {}", choice.letter, choice.text);
            }
        }
        text + "\nThank you!\n"
    };
    waiting.into_iter().map(message).collect::<Vec<_>>().join("\n———\n\n")
}
