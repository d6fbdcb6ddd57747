//! What a window offers the person, so that it need judge nothing itself.

mod buttons;
mod clearing;
mod comment;
mod messages;
mod scopes;
mod steps;

use buttons::{StepButton, StepEffect};
pub use comment::Comment;
use schemars::JsonSchema;
use scopes::ScopeAdvice;
use serde::Serialize;
use steps::{Step, step};

use super::next_step::first_besides_sending;
use super::{Check, Contradiction, NextAction, Problem, ProjectFiles, Remedy};
use crate::model::{Document, Handover, Question, is_refinement};

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Controls {
    pub turn: Turn,
    pub agent: AgentState,
    pub group: Group,
    /// The person has made changes that no agent has.
    pub has_unsent_work: bool,
    /// The next step, as the person is told it.
    pub sentence: String,
    /// The first is the one to press.
    buttons: Vec<StepButton>,
    pub handover: Handover,
    contradictions: Vec<Contradiction>,
    /// While the agent finds the scope too broad.
    scope_advice: Option<ScopeAdvice>,
    /// The questions can be read, the agent reports no error, and each must-answer question has its
    /// answer. Follow-ups do not count.
    can_continue: bool,
    can_undo: bool,
    can_redo: bool,
    /// Of the change that Undo would take back: higher for a later one, and 0 for none.
    #[cfg_attr(feature = "specta", specta(type = u32))]
    undo_order: u64,
    #[cfg_attr(feature = "specta", specta(type = u32))]
    redo_order: u64,
    can_draft: bool,
    /// The person's assistant can review the answers, follow them up and write the decisions.
    can_run_jobs: bool,
    can_approve_plan: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum Turn {
    Yours,
    Colleague,
    Engineer,
    Agent,
    Done,
    /// The person put it away.
    Nobody,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum AgentState {
    /// In `clarify wait`, at this moment.
    Waiting,
    /// It went on from the last send, and has not come back.
    Working,
    NotRunning,
}

/// Where a project stands in the inbox, in this order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum Group {
    /// An agent waits for the person: here, or on a branch.
    Stalled,
    Yours,
    /// It is the agent's turn, and only the person can start one.
    Unattended,
    Colleague,
    Engineer,
    Agent,
    Done,
    PutAway,
}

impl Group {
    pub const ALL: [Self; 8] = {
        use Group::*;
        [Stalled, Yours, Unattended, Colleague, Engineer, Agent, Done, PutAway]
    };

    pub fn title(self) -> &'static str {
        match self {
            Self::Stalled => "An agent waits for you",
            Self::Yours => "Waiting for you",
            Self::Unattended => "Sent, and the agent must be started",
            Self::Colleague => "Waiting on a colleague",
            Self::Engineer => "Waiting on an engineer",
            Self::Agent => "Waiting on the agent",
            Self::Done => "Done",
            Self::PutAway => "Put away",
        }
    }
}

impl ProjectFiles {
    /// `check` is the one that a waiting agent goes by, if there is one. `folder` is the project's.
    pub fn controls(&self, check: &Check, folder: &str, is_awaited: bool) -> Controls {
        use NextAction::*;
        let folder = &self.whereabouts(folder);
        let (handover, blocker) = (self.handover(), first_besides_sending(&check.blockers));
        let (action, sentence) = self.next_step(blocker);
        let sentence = steps::for_the_person(action, blocker, sentence);
        let has = |problem| check.blockers.iter().any(|blocker| blocker.problem == problem);
        // What only a Send clears, and is no part of a project's usual course.
        let rows = check.blockers.iter().map(|blocker| blocker.problem.row());
        let alarm =
            rows.filter(|row| row.remedy == Remedy::Send).find_map(|row| row.words.for_person);
        let has_unsent = alarm.is_some() || has(Problem::NotSent) || self.unsent().is_some();
        let is_sent = handover.sent.is_some() && !handover.held && !has_unsent;
        let agent = match handover.received {
            _ if is_awaited => AgentState::Waiting,
            Some(_) if is_sent => AgentState::Working,
            _ => AgentState::NotRunning,
        };
        let contradictions = self.contradictions();
        let is_put_away = self.is_archived() && alarm.is_none() && !has(Problem::AnswersLost);
        // Approving a plan sends it.
        let awaits_approval = action == GenerateMission && self.unsent_questions().next().is_none();
        let is_asked_for = || is_awaited || self.asker().is_some() || self.has_changed_since_send();
        let is_due = handover.held
            || alarm.is_some()
            || (has_unsent && !awaits_approval && !is_put_away && is_asked_for());
        let is_shared = self.is_shared();
        let ended = self.asker().filter(|_| self.doubts().is_empty());
        let is_answered =
            ended.is_some() && self.questions.iter().all(|file| self.is_sent_whole(file));
        let ended = ended.filter(|_| is_answered || is_put_away);
        let decisions = self.decided().into_iter().flat_map(|all| &all.decisions);
        let to_read = decisions.filter(|each| each.to_read && action == GenerateSkill).count();
        let mut step = match blocker.filter(|blocker| !blocker.problem.is_agents()) {
            _ if let Some(asker) = ended.filter(|_| !(is_answered && is_put_away)) => {
                match is_shared && is_answered && agent == AgentState::NotRunning {
                    true => Step::published(messages::for_request(asker)),
                    false => Step::of_request(
                        asker,
                        is_answered,
                        handover.received.is_some(),
                        is_awaited,
                    ),
                }
            }
            _ if is_put_away => Step::put_away(blocker),
            Some(blocker) => self.clearing(blocker, sentence, folder),
            None if let Some(alarm) = alarm => step(Turn::Yours, alarm, [Some(steps::send())]),
            None => {
                self.loose_end(action, &contradictions).unwrap_or_else(|| match (is_due, is_sent) {
                    _ if to_read > 0 => Step::to_read(to_read),
                    (true, _) => Step::before_sending(action, sentence, is_awaited, handover.held),
                    (_, true)
                        if is_shared && agent == AgentState::NotRunning && blocker.is_none() =>
                    {
                        Step::published(messages::for_step(folder, action))
                    }
                    (_, true) => Step::after_sending(action, agent, blocker, folder),
                    _ => Step::unsent(action, sentence, has_unsent, folder),
                })
            }
        };
        if is_sent {
            step.buttons.iter_mut().for_each(|button| button.add_to_message(|| self.correcting()));
        }
        let has_gone_out =
            (is_sent || ended.is_some()) && step.turn != Turn::Yours && self.doubts().is_empty();
        if let Some(origin) = self.origin.as_ref().filter(|_| has_gone_out) {
            step.buttons.retain(|button| button.does != StepEffect::ShowMessage);
            step.buttons.splice(..0, self.comment_button());
            if step.turn == Turn::Done {
                step.sentence = format!(
                    "Sent to {}. An agent that has stopped needs a comment.",
                    origin.branch
                );
            }
        }
        let offers_sending = step.buttons.iter().any(|button| button.does == StepEffect::Send);
        step.buttons.extend(self.aside(check).filter(|_| !is_put_away));
        step.buttons.extend((is_due && !offers_sending).then(steps::send));
        let can_decline = self.asker().is_some() && ended.is_none();
        step.buttons.extend(can_decline.then(|| StepEffect::Decline.labelled("Decline")));
        let can_take_back = is_sent
            && !self.all_files().any(|file| file.is_unmerged())
            && step.turn != Turn::Nobody
            && (step.turn != Turn::Done || is_shared);
        step.buttons.extend(can_take_back.then(|| StepEffect::TakeBack.labelled("Take back")));

        if let Some(asker) = self.asker().filter(|_| self.is_withdrawn()) {
            step = steps::step(
                Turn::Nobody,
                format!("{} does not ask this any more.", asker.agent),
                [],
            );
        }

        let is_plan_valid =
            self.plan.iter().flat_map(|plan| &plan.review).any(|review| review.validation.valid);
        let is_elsewhere = self.origin.is_some();
        let group = match step.turn {
            Turn::Yours if is_awaited || is_elsewhere => Group::Stalled,
            Turn::Yours => Group::Yours,
            Turn::Agent if agent == AgentState::NotRunning && is_sent && !is_elsewhere => {
                Group::Unattended
            }
            Turn::Agent => Group::Agent,
            Turn::Colleague => Group::Colleague,
            Turn::Engineer => Group::Engineer,
            Turn::Done => Group::Done,
            Turn::Nobody => Group::PutAway,
        };
        let is_own_work =
            |(_, question): (_, &Question)| question.answered_by().is_some() && !question.sent;
        Controls {
            turn: step.turn,
            group,
            has_unsent_work: !is_put_away
                && (handover.held || self.live_questions().any(is_own_work)),
            agent,
            sentence: step.sentence,
            buttons: step.buttons,
            handover,
            contradictions,
            scope_advice: check
                .blockers
                .iter()
                .find(|blocker| blocker.remedy == Remedy::NarrowScope)
                .map(|blocker| ScopeAdvice::of(&blocker.detail, folder)),
            can_continue: self.questions.iter().all(|file| file.problem.is_none())
                && self.clarifications().is_some_and(|questions| {
                    questions.error.is_none()
                        && !questions
                            .top_questions()
                            .any(|each| each.must_answer && each.open && !is_refinement(&each.id))
                }),
            can_undo: self.all_files().any(|file| file.can_undo),
            can_redo: self.all_files().any(|file| file.can_redo),
            undo_order: self.all_files().map(|file| file.undo_order).max().unwrap_or_default(),
            redo_order: self.all_files().map(|file| file.redo_order).max().unwrap_or_default(),
            can_draft: match self.decisions {
                None => check.progress.answered > 0,
                Some(_) => self.decided().is_some_and(Document::has_only_drafts),
            },
            can_run_jobs: self.clarifications().is_some_and(|questions| {
                questions.asker.is_none() && crate::agent::jobs::require_answers(questions).is_ok()
            }),
            can_approve_plan: action == GenerateMission
                || (action == StartMission && is_plan_valid),
        }
    }
}
