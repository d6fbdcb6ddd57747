//! The step that clears a blocker, or ties up a loose end.

use std::path::Path;

use super::StepEffect::*;
use super::steps::{AGENT, Step, send, step};
use super::{StepButton, Turn, messages};
use crate::check::problems::{Button, Way};
use crate::check::{Blocker, Contradiction, FileView, NextAction, ProjectFiles, Row};
use crate::model::{Question, VerdictKind};
use crate::text::{count, some_of};

const SHOW: &str = "Show me";

impl ProjectFiles {
    pub(super) fn clearing(&self, blocker: &Blocker, sentence: String, folder: &str) -> Step {
        let Row { turn, way, .. } = blocker.problem.row();
        let file = self.questions.iter().find(|file| Some(&file.path) == blocker.file.as_ref());
        let button = |button: &Button| match button {
            Button::Message => {
                let reader = if turn == Turn::Engineer { "an engineer" } else { AGENT };
                Some(StepButton::with_message(reader, messages::for_blocker(folder, blocker)?))
            }
            Button::Banners if file.is_some() => Some(ShowBanners.labelled(SHOW).within(file)),
            Button::Banners | Button::Decisions => Some(ShowDecisions.labelled(SHOW)),
            Button::Merge => Some(Restore.labelled("Keep both sides").within(file)),
            Button::Retry => Some(Push.labelled("Try again")),
            Button::BringBack => Some(BringBack.labelled("Bring back")),
            Button::Review => StepButton::of_job(NextAction::EvaluateAnswers),
            Button::Contradictions if !self.contradictions().is_empty() => {
                Some(ShowContradictions.labelled(SHOW))
            }
            Button::Contradictions | Button::Entry => {
                Some(StepButton::to_entry(SHOW, file, blocker.ids.first()))
            }
        };
        match way {
            Way::Losses => self.restoring(file, sentence),
            Way::OpenQuestions => self.answering(blocker, file, sentence),
            Way::Sending => step(turn, sentence, [Some(send())]),
            // Only its summary has the cause.
            Way::Press([Button::Retry]) => {
                step(turn, &blocker.summary, [button(&Button::Retry), self.comment_button()])
            }
            Way::Press(buttons) => step(turn, sentence, buttons.iter().map(button)),
        }
    }

    fn restoring(&self, file: Option<&FileView>, sentence: String) -> Step {
        let review = [Some(ShowLosses.labelled("Review").within(file))];
        match file.map_or(0, |file| file.recovery.dropped.len()) {
            0 if file.is_some_and(|file| file.recovery.losses().all(|loss| loss.is_offer)) => {
                step(Turn::Yours, "Decide what becomes of your colleague's answers.", review)
            }
            0 => step(Turn::Yours, sentence, review),
            dropped => {
                let verb = if dropped == 1 { "was" } else { "were" };
                let name = file
                    .and_then(|file| Path::new(&file.name).file_name())
                    .filter(|_| self.questions.len() > 1);
                let from: String =
                    name.iter().map(|name| format!(" from {}", name.display())).collect();
                let sentence = format!("{dropped} of your answers {verb} dropped{from}");
                step(Turn::Yours, sentence, [Some(Restore.labelled("Restore").within(file))])
            }
        }
    }

    fn answering(&self, blocker: &Blocker, file: Option<&FileView>, sentence: String) -> Step {
        let open = || self.live_questions().filter(|(_, question)| question.is_awaited());
        let mine = || open().filter(|(_, q)| q.waiting_on.is_none() && q.non_answer.is_none());
        let blocking = mine().find(|(own, q)| {
            Some(&own.path) == blocker.file.as_ref() && blocker.ids.contains(&q.id)
        });
        if let Some((file, first)) = blocking.or_else(|| mine().next()) {
            return self.still_open(file, first);
        }
        if let Some(waiting) = self.on_colleagues(open().map(|(_, q)| q)) {
            return waiting;
        }
        if open().any(|(_, question)| !question.sent) {
            let sentence = "Send, and the agent is asked about what you could not answer.";
            return step(Turn::Yours, sentence, [Some(send())]);
        }
        step(Turn::Yours, sentence, [Some(StepButton::to_entry(SHOW, file, None))])
    }

    /// It counts as the filters do, so that the numbers on one screen agree.
    fn still_open(&self, file: &FileView, first: &Question) -> Step {
        let open: Vec<_> = self.live_questions().filter(|(_, question)| question.open).collect();
        let must = open.iter().filter(|(_, question)| question.must_answer).count();
        let files = open.chunk_by(|(one, _), (other, _)| one.path == other.path).count();
        let mut those = count(open.len(), "question");
        those.extend((files > 1).then(|| format!(" in {files} files")));
        let sentence = match (open.len(), must) {
            (1, 0) => format!("{those} is open."),
            (_, 0) => format!("{those} are open."),
            (all, _) if all == must => format!("{those} must be answered."),
            _ => format!("{those} are open, and {must} must be answered."),
        };
        step(Turn::Yours, sentence, [Some(StepButton::to_entry(SHOW, Some(file), Some(&first.id)))])
    }

    fn on_colleagues<'a>(&self, questions: impl Iterator<Item = &'a Question>) -> Option<Step> {
        let mut names: Vec<&str> =
            questions.filter_map(|question| question.waiting_on.as_deref()).collect();
        let waiting = names.len();
        names.iter_mut().filter(|name| name.is_empty()).for_each(|name| *name = "someone");
        names.sort_unstable();
        names.dedup();
        let verb = if waiting == 1 { "is" } else { "are" };
        let sentence =
            format!("{} {verb} waiting on {}.", count(waiting, "question"), some_of(&names));
        (waiting > 0).then(|| {
            step(
                Turn::Colleague,
                sentence,
                [
                    Some(ShowWaiting.labelled("Message to send")),
                    Some(Receive.labelled("Add a reply")),
                ],
            )
        })
    }

    /// What would let an agent go on, and the person has not said that they mean it to.
    pub(super) fn loose_end(
        &self,
        action: NextAction,
        contradictions: &[Contradiction],
    ) -> Option<Step> {
        if let Some(challenge) = contradictions.iter().find_map(Contradiction::challenge) {
            return Some(step(
                Turn::Yours,
                challenge,
                [Some(ShowContradictions.labelled("Pick which holds"))],
            ));
        }
        let job = StepButton::of_job(action);
        let is_reopened = |question: &Question| {
            let mut decisions = self.decided().into_iter().flat_map(|decided| &decided.decisions);
            decisions.any(|decision| {
                decision.answer_changed && decision.questions.contains(&question.key)
            })
        };
        let is_known_blank = |question: &Question| {
            question
                .verdict
                .as_ref()
                .is_some_and(|v| v.current && v.verdict == VerdictKind::NotAnswered)
        };
        let matters = |question: &Question| match action {
            NextAction::ReviseDecisions => is_reopened(question),
            _ => {
                (job.is_some() || action == NextAction::WritePlan)
                    && (question.waiting_on.is_some() || !is_known_blank(question))
            }
        };
        let open = || {
            self.live_questions().filter(|(_, question)| question.is_awaited() && matters(question))
        };
        let mine = || open().filter(|(_, question)| question.waiting_on.is_none());
        let mut found = match mine().next() {
            Some((file, first)) => self.still_open(file, first),
            None => self.on_colleagues(open().map(|(_, question)| question))?,
        };
        found.buttons.extend(job);
        Some(found)
    }
}
