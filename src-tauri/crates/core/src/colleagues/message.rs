//! The words for a chat or a mail. They hold no sample answer, which would come back in a quotation.

use std::fmt::Write;

use super::handed;
use crate::journal::Handed;
use crate::model::{Document, Question};
use crate::syntax::markdown::names_other;
use crate::text::{count, one_line};

const HOW: &str = "For each, please reply with its id, and then a letter or a sentence.";

/// The questions that wait on someone, as a message for each person. Empty where none waits.
pub fn ask_message<'a>(project: &str, documents: impl Iterator<Item = &'a Document>) -> String {
    let messages = documents
        .flat_map(Document::waiting)
        .map(|(who, questions)| first(who, project, "", &questions));
    messages.collect::<Vec<_>>().join("\n———\n\n")
}

pub(super) fn first(to: &str, project: &str, note: &str, questions: &[&Question]) -> String {
    let usual =
        format!("Could you help me with {} about {project}?", count(questions.len(), "question"));
    let mut text = opening(to, if note.trim().is_empty() { &usual } else { note.trim() });
    for (question, handed) in questions.iter().zip(handed(questions.iter().copied())) {
        write_question(&mut text, &handed);
        if let Some(words) = question.recommendation_in_words() {
            let _ = writeln!(text, "   Recommended: {}", one_line(&words));
        }
    }
    text + "\nThank you!\n"
}

pub(super) fn reminder(to: &str, project: &str, questions: &[Handed]) -> String {
    let lead = format!(
        "A reminder: I am still waiting on {} about {project}.",
        count(questions.len(), "question")
    );
    let mut text = opening(to, &lead);
    questions.iter().for_each(|handed| write_question(&mut text, handed));
    text + "\nThank you!\n"
}

fn opening(to: &str, lead: &str) -> String {
    format!("{},\n\n{lead} {HOW}\n", format!("Hi {to}").trim())
}

fn write_question(text: &mut String, Handed { question, letters, multiple }: &Handed) {
    let _ = write!(text, "\n{}. {}\n", question.id, one_line(&question.title));
    if question.text != question.title && !question.text.is_empty() {
        let _ = writeln!(text, "{}", question.text);
    }
    for (letter, choice) in
        letters.iter().zip(&question.choices).filter(|(_, choice)| !names_other(choice))
    {
        let _ = writeln!(text, "   {letter}) {}", one_line(choice));
    }
    text.extend(multiple.then_some("   You can pick several.\n"));
}
