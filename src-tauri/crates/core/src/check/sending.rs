//! The person says when they are done: what holds an agent until then, and what they see first.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Blocker, FileView, Problem, ProjectFiles};
use crate::journal::Anchor;
use crate::model::{AnswerSource, Completion, Document, Handover, Question};
use crate::text::{count, fingerprint, hex, some_of};

/// What a send hands over that the person may not mean to.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct SendReview {
    /// Of every question and answer. A send that names it is refused once they are others.
    pub digest: String,
    /// Those that wait on someone are among them.
    pub open: Vec<Reviewed>,
    pub waiting: Vec<Reviewed>,
    /// With “I don't understand” or the like.
    pub non_answers: Vec<Reviewed>,
    pub autofilled: Vec<Reviewed>,
    /// Found in the file, or given by another person.
    pub by_others: Vec<Reviewed>,
    /// With text that is not in the file, and so is not sent.
    pub unsaved: Vec<Reviewed>,
    /// What will still hold the agent after the send.
    pub still_blocked: Vec<String>,
    /// About the decisions.
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Reviewed {
    pub id: String,
    pub key: String,
    pub title: String,
    pub file: String,
    pub must_answer: bool,
    pub answer: Option<String>,
    /// Who gave the answer, or is waited on.
    pub who: Option<String>,
}

impl Reviewed {
    fn of((file, question): (&FileView, &Question)) -> Self {
        Self {
            id: question.id.clone(),
            key: question.key.clone(),
            title: question.title.clone(),
            file: file.path.clone(),
            must_answer: question.must_answer && !question.optional,
            answer: question
                .draft
                .clone()
                .or_else(|| question.reply())
                .map(|reply| reply.in_words()),
            who: question.waiting_on.as_deref().or(question.answered_by()).map(Into::into),
        }
    }
}

impl ProjectFiles {
    /// The questions that are more than a record by now.
    pub(super) fn live_questions(&self) -> impl Iterator<Item = (&FileView, &Question)> {
        self.documents()
            .filter(|(_, document)| {
                document.conventions.completion != Completion::Nothing && !document.archived
            })
            .flat_map(|(file, document)| document.questions().map(move |question| (file, question)))
    }

    /// That of the project: held if any file is, and with the times of the last send.
    pub(super) fn handover(&self) -> Handover {
        let all =
            || self.all_files().flat_map(|file| &file.document).map(|document| &document.handover);
        let last = all().max_by_key(|handover| handover.order).cloned().unwrap_or_default();
        Handover { held: self.hold().is_some(), ..last }
    }

    pub(super) fn hold(&self) -> Option<Blocker> {
        let file = self
            .all_files()
            .find(|file| file.document.as_ref().is_some_and(|d| d.handover.held))
            .filter(|_| !self.is_archived())?;
        let summary = "The person is at work in the window, and has not sent their changes.";
        let blocker = Blocker::new(Problem::PersonAnswering, summary.into());
        Some(Blocker { file: Some(file.path.clone()), ..blocker })
    }

    pub(super) fn unsent(&self) -> Option<Blocker> {
        let unsent = || self.live_questions().filter(|(_, question)| !question.sent);
        let file = Some(unsent().next()?.0.path.clone());
        let ids: Vec<_> = unsent().map(|(_, question)| question.id.clone()).collect();
        let summary =
            format!("The person has not sent {}: {}.", count(ids.len(), "question"), some_of(&ids));
        Some(Blocker { file, ids, ..Blocker::new(Problem::NotSent, summary) })
    }

    /// `sender` is the person's name. Answers that went with an earlier send are not listed again.
    pub fn send_review(&self, sender: Option<&str>) -> SendReview {
        let those = |applies: &dyn Fn(&Question) -> bool| {
            self.live_questions()
                .filter(|(_, question)| applies(question))
                .map(Reviewed::of)
                .collect()
        };
        let is_new = |q: &Question| !q.sent && q.is_answered();
        let is_others = |q: &Question| match q.answered_by() {
            Some(name) => Some(name) != sender && !q.has_source(AnswerSource::Autofilled),
            None => q.has_source(AnswerSource::File),
        };
        let mut after = self.clone();
        for document in after
            .questions
            .iter_mut()
            .chain(&mut after.decisions)
            .flat_map(|file| &mut file.document)
        {
            document.handover.held = false;
            document.for_each_question(|question| question.sent = true);
        }
        let blockers =
            after.blockers(false, false).into_iter().filter(|blocker| !blocker.problem.is_agents());
        SendReview {
            digest: hex(self.all_files().flat_map(|file| &file.document).fold(0, digest_of)),
            open: those(&|q| q.open && q.non_answer.is_none()),
            waiting: those(&|q| q.waiting_on.is_some()),
            non_answers: those(&|q| q.non_answer.is_some()),
            autofilled: those(&|q| is_new(q) && q.has_source(AnswerSource::Autofilled)),
            by_others: those(&|q| is_new(q) && is_others(q)),
            unsaved: those(&|q| q.draft.is_some()),
            still_blocked: blockers.map(|blocker| blocker.summary).collect(),
            warnings: self.doubtful_decisions(),
        }
    }
}

fn digest_of(seed: u64, document: &Document) -> u64 {
    let answers =
        document.questions().map(Anchor::of).flat_map(|anchor| [anchor.key, anchor.answer]);
    let decisions = document.decisions.iter().map(|decision| decision.key.clone());
    answers.chain(decisions).fold(seed, |seed, part| fingerprint(&part, seed))
}
