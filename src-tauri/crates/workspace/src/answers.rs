//! What a person does to answers.

use std::path::Path;

use clarify_core::journal::{Action, Event, Intent};
use clarify_core::rules::{AutofillOptions, AutofillReport, autofill};
use clarify_core::{
    Answer, AnswerSource, Asked, ChoiceId, Error, Kind, ParsedFile, Question, Reply, Result,
};
use serde::Deserialize;
use specta::Type;

use crate::Project;
use crate::journal::{Access, Journal};
use crate::write::Edit;

#[derive(Debug, Clone, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum AnswerRequest {
    /// Choices by their texts, as the person saw them.
    Reply {
        reply: Reply,
    },
    /// Choices by their ids or letters.
    Letters {
        choices: Vec<ChoiceId>,
        text: String,
    },
    /// The recommendation, with the person's note if they gave one.
    Accept {
        text: Option<String>,
    },
    Clear,
}

impl AnswerRequest {
    fn intent(&self, question: &Question, file: &ParsedFile) -> Result<Intent> {
        let source = AnswerSource::Chosen;
        Ok(match self.clone() {
            Self::Reply { reply } => Intent::from_reply(question, Some(&reply), source),
            Self::Letters { choices, text } => {
                Intent::new(question, Some(Answer { choices, text, source }))
            }
            Self::Clear => Intent::new(question, None),
            Self::Accept { text } => {
                let mut answer = question
                    .recommended_answer(file.document.syntax, AnswerSource::Accepted)
                    .map_err(|reason| {
                        Error::Invalid(format!(
                            "line {}: {} has nothing to accept: {}",
                            question.line,
                            question.id,
                            reason.message()
                        ))
                    })?;
                if let Some(note) = text.filter(|note| !note.trim().is_empty()) {
                    answer.text = if answer.choices.is_empty() {
                        format!("{}\n\n{note}", answer.text)
                    } else {
                        note
                    };
                }
                Intent::new(question, Some(answer))
            }
        })
    }
}

impl Project {
    /// Answers the question with this id or key, and returns it as it was saved.
    pub fn answer(&self, path: &Path, question: &str, request: &AnswerRequest) -> Result<Question> {
        self.edit(path, |look| {
            let file = look.file()?;
            let question = file.document.question(question)?;
            let intent = request.intent(question, file)?;
            let mut edit = Edit::of_answers(look, Action::Answer, std::slice::from_ref(&intent))?;
            edit.events.extend(
                question
                    .draft
                    .is_some()
                    .then(|| Event::Draft { question: question.asked(), answer: None }),
            );
            let mut saved =
                edit.file.as_ref().unwrap_or(file).document.question(&question.key)?.clone();
            saved.answer.iter_mut().for_each(|answer| answer.source = intent.source);
            saved.refinements.clone_from(&question.refinements);
            Ok((edit, saved))
        })
    }

    /// Answers the question that the person saw. If that fails, what they gave stays as a draft.
    pub fn answer_seen(
        &self,
        path: &Path,
        asked: &Asked,
        request: &AnswerRequest,
    ) -> Result<Question> {
        let error = match self.answer(path, &asked.key, request) {
            Ok(question) => return Ok(question),
            Err(Error::NotFound(_)) if path.exists() => Error::QuestionChanged(format!(
                "{} was reworded or removed in the meantime",
                asked.id
            ))
            .in_file(self.name_of(path)),
            Err(error) => error,
        };
        if let AnswerRequest::Reply { reply } = request {
            let draft = Event::Draft { question: asked.clone(), answer: Some(reply.clone()) };
            let _ = self.journal(path).and_then(|mut journal| {
                journal.record([draft, Event::Failed { cause: error.to_string() }])
            });
        }
        Err(error)
    }

    /// Keeps text that is still being typed, or discards it.
    pub fn keep_draft(&self, path: &Path, question: Asked, answer: Option<Reply>) -> Result<()> {
        self.journal(path)?.jot(Event::Draft { question, answer })
    }

    /// Notes that the person has seen these questions as they are now.
    pub fn mark_seen(&self, path: &Path, questions: Vec<Asked>) -> Result<()> {
        self.journal(path)?
            .jot(Event::Seen { questions: questions.into_iter().map(|q| (q.key, q.id)).collect() })
    }

    /// Adds a line to the history of a document.
    pub fn note(&self, path: &Path, message: String) -> Result<()> {
        self.journal(path)?.record([Event::Noted { message }])
    }

    pub(crate) fn journal(&self, path: &Path) -> Result<Journal> {
        let journal =
            self.admit(path).and_then(|real| Journal::open(&self.workspace, &real, Access::Write));
        journal.map_err(|error| error.in_file(self.name_of(path)))
    }

    /// Marks a question as waiting on someone, or ends the wait. It must be open meanwhile, or an
    /// agent would go on, so any answer is cleared; undo brings that back.
    pub fn wait_on(&self, path: &Path, question: &str, who: Option<&str>) -> Result<()> {
        self.edit(path, |look| {
            let question = look.file()?.document.question(question)?;
            let mut edit = match (who, &question.answer) {
                (Some(_), Some(_)) => {
                    Edit::of_answers(look, Action::Answer, &[Intent::new(question, None)])?
                }
                _ => Edit::default(),
            };
            edit.events.push(Event::Waiting {
                question: question.asked(),
                on: who.map(|who| who.trim().to_owned()),
            });
            Ok((edit, ()))
        })
    }

    pub fn autofill(&self, path: &Path, options: AutofillOptions) -> Result<AutofillReport> {
        let plan = |file: &ParsedFile| match file.document.kind {
            Kind::Decisions | Kind::Unknown => {
                Err(Error::Invalid("this file has no questions".into()))
            }
            _ => Ok(autofill(&file.document, options)),
        };
        if options.dry_run {
            return plan(&self.read(path)?)
                .map(|(_, report)| report)
                .map_err(|error| error.in_file(self.name_of(path)));
        }
        self.edit(path, |look| {
            let (intents, report) = plan(look.file()?)?;
            let edit = if intents.is_empty() {
                Edit::default()
            } else {
                Edit::of_answers(look, Action::Autofill, &intents)?
            };
            Ok((edit, report))
        })
    }

    /// Makes questions of the choices that have no answer line.
    pub fn add_answer_lines(&self, path: &Path) -> Result<()> {
        self.edit(path, |look| {
            Ok((
                Edit::of_file(
                    look.file()?.with_answer_lines()?,
                    "Added the missing answer lines.".into(),
                ),
                (),
            ))
        })
    }

    /// Takes back the last answer, autofill or dismissal, and returns the questions that changed.
    pub fn undo(&self, path: &Path) -> Result<Vec<Asked>> {
        self.travel(path, Action::Undo)
    }

    pub fn redo(&self, path: &Path) -> Result<Vec<Asked>> {
        self.travel(path, Action::Redo)
    }

    fn travel(&self, path: &Path, action: Action) -> Result<Vec<Asked>> {
        self.edit(path, |look| {
            let (intents, changed) = look.journal.ledger.travel(action, &look.file()?.document)?;
            Ok((Edit::of_answers(look, action, &intents)?, changed))
        })
    }
}
