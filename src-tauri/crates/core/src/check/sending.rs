//! The person says when they are done: what holds an agent until then, and what they see first.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Blocker, FileView, Problem, ProjectFiles, Remedy, SendRule};
use crate::journal::Lowered;
use crate::model::{AnswerContent, AnswerSource, Completion, Decision, Handover, Question};
use crate::text::{digest, fingerprint, hex};

/// What a send hands over that the person may not mean to.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct SendReview {
    /// Of all that goes. A send that names it is refused once that has changed.
    pub digest: String,
    /// The answers that take the place of one that was sent, each with that as its `was`.
    pub corrections: Vec<Reviewed>,
    /// The person's own answers, besides those.
    pub answers: Vec<Reviewed>,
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
    /// The guards that a rewrite took away, each with the difference as its `answer`. Sending lets them go.
    pub lowered: Vec<Reviewed>,
    /// The decisions, the plan and whatever else is not as it was last sent, besides answers.
    pub changed: Vec<Reviewed>,
    /// What will still hold the agent after the send.
    pub still_blocked: Vec<String>,
    /// About the decisions.
    pub warnings: Vec<String>,
    /// In a shared repository: who will be able to read it, and the receipts that it puts an end to.
    pub sharing: Vec<String>,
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
    /// What was sent before.
    pub was: Option<String>,
    /// Who gave the answer, or is waited on.
    pub who: Option<String>,
}

impl Reviewed {
    /// For what is no question. `id` may be empty.
    pub(super) fn line(file: &FileView, id: &str, title: &str, words: String) -> Self {
        let key = hex([id, title, &words].iter().fold(0, |seed, text| fingerprint(text, seed)));
        let (id, title, file) = (id.into(), title.into(), file.path.clone());
        Self { id, key, title, file, must_answer: false, answer: Some(words), was: None, who: None }
    }

    pub(super) fn of_decision(file: &FileView, decision: &Decision) -> Self {
        let words = match &decision.reopened {
            Some(reason) if decision.is_sent_back() => format!("Your objection: {reason}"),
            _ => format!("{}\n{}", decision.decision, decision.implication).trim().into(),
        };
        let was = decision
            .replaces
            .last()
            .map(|(old, _)| format!("{}\n{}", old.decision, old.implication).trim().into());
        Self { was, ..Self::line(file, &decision.id, &decision.title, words) }
    }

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
            was: question.changed_from().map(AnswerContent::in_words),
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

    /// `sender` is the person's name. Answers that went with an earlier send are not listed again.
    pub fn send_review(&self, sender: Option<&str>) -> SendReview {
        let live = |applies: fn(&Question) -> bool| {
            self.live_questions().filter(|(_, q)| applies(q)).map(Reviewed::of).collect()
        };
        let new = |applies: &dyn Fn(&Question) -> bool| {
            let those = self.unsent_questions().filter(|(_, q)| q.is_answered() && applies(q));
            those.map(Reviewed::of).collect()
        };
        let is_others = |q: &Question| match q.answered_by() {
            Some(name) => Some(name) != sender && !q.has_source(AnswerSource::Autofilled),
            None => q.has_source(AnswerSource::File),
        };
        let lowered = self.all_files().flat_map(|file| {
            let line = |each: &Lowered| {
                Reviewed::line(file, &each.id, &each.title, each.difference.clone())
            };
            file.lowered.iter().map(line)
        });
        let mut after = self.clone();
        for document in after.questions.iter_mut().flat_map(|file| &mut file.document) {
            let is_shown = !document.archived;
            document.for_each_question(|question| question.sent |= is_shown);
        }
        let cleared = self.all_files().flat_map(FileView::cleared_doubts);
        let mut cleared: Vec<_> = cleared.map(|doubt| Blocker::of_doubt(doubt).summary).collect();
        cleared.sort();
        cleared.dedup();
        let mut blockers = after.blockers(false, SendRule::Waived);
        blockers.retain(|each| {
            each.remedy != Remedy::Send
                && !each.problem.is_agents()
                && !cleared.contains(&each.summary)
        });
        let sharing = self.all_files().find_map(|file| file.shared.as_ref()).map(|shared| {
            let own = "This goes into the repository under your name, for all who can read that.";
            let newcomer = "It will not count until an engineer adds you to the list of people.";
            if shared.post.is_own_listed { own.into() } else { format!("{own} {newcomer}") }
        });
        let replaced =
            cleared.iter().map(|summary| format!("{summary} This Send takes its place."));
        let sent = self.sendings().map(|(_, sending)| sending);
        SendReview {
            digest: digest(format!("{:?}", sent.collect::<Vec<_>>()).as_bytes()),
            corrections: self
                .unsent_questions()
                .filter(|(_, q)| q.changed_from().is_some())
                .map(Reviewed::of)
                .collect(),
            answers: new(&|q| {
                q.changed_from().is_none()
                    && !is_others(q)
                    && !q.has_source(AnswerSource::Autofilled)
            }),
            open: live(|q| q.open && q.non_answer.is_none()),
            waiting: live(|q| q.waiting_on.is_some()),
            non_answers: live(|q| q.non_answer.is_some()),
            autofilled: new(&|q| q.has_source(AnswerSource::Autofilled)),
            by_others: new(&is_others),
            unsaved: live(|q| q.draft.is_some()),
            lowered: lowered.collect(),
            changed: self.all_files().flat_map(|file| self.changes(file)).collect(),
            still_blocked: blockers.into_iter().map(|blocker| blocker.summary).collect(),
            warnings: self.dropped_settlements("you").chain(self.doubtful_decisions()).collect(),
            sharing: sharing.into_iter().chain(replaced).collect(),
        }
    }
}

impl SendReview {
    /// Whether the person knows all that goes, having read the plan alone.
    pub fn is_covered_by_approval(&self) -> bool {
        self.by_others.is_empty() && self.lowered.is_empty() && self.sharing.len() < 2
    }
}
