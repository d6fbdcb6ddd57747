//! What a person does to answers.

use std::path::Path;

use clarify_core::autofill::{AutofillOptions, AutofillReport, autofill};
use clarify_core::journal::{
    About, Act, AnswerChange, AnswerEdit, Deed, Desk, Ledger, Record, Says,
};
use clarify_core::{
    Answer, AnswerContent, AnswerSource, ChoiceId, Error, Kind, ParsedFile, Question,
    QuestionContent, Result,
};
use serde::Deserialize;

use super::Project;
use super::write::Save;
use crate::journals::{Access, Journal};

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum AnswerRequest {
    /// Choices by their texts, as the person saw them.
    Reply {
        reply: AnswerContent,
        /// The old text, if they had it before them and edited it. Otherwise, lines that someone
        /// else wrote below the answer stay in the file.
        #[serde(default)]
        edited: Option<String>,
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
    /// Makes the answer that was found in the file, or the text that may be one, the person's own.
    Confirm,
}

impl AnswerRequest {
    fn edit(&self, question: &Question, file: &ParsedFile) -> Result<AnswerEdit> {
        let source = AnswerSource::Chosen;
        Ok(match self.clone() {
            Self::Reply { reply, edited } => AnswerEdit {
                edited: edited.unwrap_or_default(),
                ..AnswerEdit::from_reply(question, Some(&reply), source)
            },
            Self::Letters { choices, text } => {
                AnswerEdit::new(question, Some(Answer::new(choices, text, source)))
            }
            Self::Confirm => {
                let Question { line, id, possible_answer, .. } = question;
                let found = possible_answer.clone().or_else(|| question.reply());
                let cause = || Error::Invalid(format!("line {line}: {id} has no text to confirm"));
                AnswerEdit::from_reply(question, Some(&found.ok_or_else(cause)?), source)
            }
            Self::Clear => AnswerEdit::new(question, None),
            Self::Accept { text } => {
                let accepted = file.document.recommended_answer(question, AnswerSource::Accepted);
                let mut answer = accepted.map_err(|reason| {
                    let (Question { line, id, .. }, reason) = (question, reason.message());
                    Error::Invalid(format!("line {line}: {id} has nothing to accept: {reason}"))
                })?;
                if let Some(note) = text.filter(|note| !note.trim().is_empty()) {
                    answer.text = if answer.choices.is_empty() {
                        format!("{}\n\n{note}", answer.text)
                    } else {
                        note
                    };
                }
                AnswerEdit::new(question, Some(answer))
            }
        })
    }
}

impl Project {
    /// Answers the question with this id or key, and returns it as it was saved.
    pub fn answer(&self, path: &Path, question: &str, request: &AnswerRequest) -> Result<Question> {
        self.edit(path, |snapshot| {
            let file = snapshot.file()?;
            let question = file.document.question(question)?;
            let edit = request.edit(question, file)?;
            let discarded = Record::Desk(Desk::Discarded(About::Draft.named(&question.key)));
            let save = Save::of_answers(snapshot, Act::Change, std::slice::from_ref(&edit))?
                .and(question.draft.is_some().then_some(Deed::Also(discarded)));
            let mut saved =
                save.file.as_ref().unwrap_or(file).document.question(&question.key)?.clone();
            if let Some(answer) = &mut saved.answer {
                (answer.source, answer.by) = (edit.source, self.storage.person());
            }
            saved.refinements.clone_from(&question.refinements);
            Ok((save, saved))
        })
    }

    /// Answers the question that the person saw. If that fails, what they gave stays as a draft.
    pub fn answer_seen(
        &self,
        path: &Path,
        asked: &QuestionContent,
        request: &AnswerRequest,
    ) -> Result<Question> {
        let error = match self.answer(path, &asked.key, request) {
            Ok(question) => return Ok(question),
            Err(Error::NotFound(_)) if self.storage.exists(path) => Error::QuestionChanged(
                format!("{} was reworded or removed in the meantime", asked.id),
            )
            .in_file(self.name_of(path)),
            Err(error) => error,
        };
        if let AnswerRequest::Reply { reply, .. } = request {
            let (question, answer, source) =
                (asked.clone(), Some(reply.clone()), AnswerSource::Chosen);
            let change =
                AnswerChange { question, answer, previous: None, source, moved_from: None };
            let _ = self.keep_unsaved(path, change, error.to_string());
        }
        Err(error)
    }

    /// Keeps text that is still being typed, or discards it.
    pub fn keep_draft(
        &self,
        path: &Path,
        question: QuestionContent,
        answer: Option<AnswerContent>,
    ) -> Result<()> {
        let discarded = Desk::Discarded(About::Draft.named(&question.key));
        self.keep_typed(
            path,
            answer.map_or(discarded, |answer| Desk::Typed(Says::draft(question, answer))),
        )
    }

    /// Notes that the person has seen these questions as they are now.
    pub fn mark_seen(&self, path: &Path, questions: Vec<QuestionContent>) -> Result<()> {
        let seen = questions.into_iter().map(|question| (question.key, question.id)).collect();
        self.journal(path)?.0.append_unsynced(Record::Desk(Desk::Seen(seen)))
    }

    /// Adds a line to the history of a document.
    pub fn note(&self, path: &Path, message: String) -> Result<()> {
        self.for_host().without_hold().edit(path, |_| Ok((Save::of([Deed::note(&message)]), ())))
    }

    /// Typing is a change too, so that no agent goes on in the middle of a sentence.
    pub(super) fn keep_typed(&self, path: &Path, draft: Desk) -> Result<()> {
        let (mut journal, ledger) = self.journal(path)?;
        journal.record(
            ledger.holding().filter(|_| matches!(draft, Desk::Typed(_)) && self.storage.holds),
        )?;
        journal.append_unsynced(Record::Desk(draft))
    }

    /// For records that are no words, and need no look at the file.
    pub(super) fn journal(&self, path: &Path) -> Result<(Journal, Ledger)> {
        let journal = self
            .authorize_path(path)
            .and_then(|real| self.storage.journals.open(&real, Access::Write));
        journal.map_err(|error| error.in_file(self.name_of(path)))
    }

    /// Marks a question as waiting on someone, or ends the wait. It must be open meanwhile, or an
    /// agent would go on, so any answer is cleared; undo brings that back.
    pub fn wait_on(&self, path: &Path, question: &str, who: Option<&str>) -> Result<()> {
        self.edit(path, |snapshot| {
            let question = snapshot.file()?.document.question(question)?;
            let save = if who.is_some() && question.answer.is_some() {
                Save::of_answers(snapshot, Act::Change, &[AnswerEdit::new(question, None)])?
            } else {
                Save::of_handover([])
            };
            let wait = match who {
                Some(who) => {
                    Deed::say(Says::Waits { question: question.asked(), on: who.trim().into() })
                }
                None => Deed::End(About::Wait.named(&question.key)),
            };
            Ok((save.and([wait]), ()))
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
        self.edit(path, |snapshot| {
            let (edits, report) = plan(snapshot.file()?)?;
            let save = if edits.is_empty() {
                Save::default()
            } else {
                Save::of_answers(snapshot, Act::Autofill, &edits)?
            };
            Ok((save, report))
        })
    }

    /// Makes questions of the choices that have no answer line.
    pub fn add_answer_lines(&self, path: &Path) -> Result<()> {
        self.rewrite(path, "Added the missing answer lines.", ParsedFile::with_answer_lines)
    }
}
