//! Whose turn it is in each state, in which words, and with which buttons.

use std::path::Path;

use super::StepEffect::*;
use super::{AgentState, StepButton, Turn, messages};
use crate::check::{Blocker, Contradiction, FileView, NextAction, ProjectFiles, Remedy};
use crate::model::{Asker, Question, VerdictKind};
use crate::text::{count, some_of};

const AGENT: &str = "the agent";
const SHOW: &str = "Show me";

pub(super) struct Step {
    pub turn: Turn,
    pub sentence: String,
    pub buttons: Vec<StepButton>,
}

fn step(
    turn: Turn,
    sentence: impl Into<String>,
    buttons: impl IntoIterator<Item = Option<StepButton>>,
) -> Step {
    Step { turn, sentence: sentence.into(), buttons: buttons.into_iter().flatten().collect() }
}

pub(super) fn send() -> StepButton {
    Send.labelled("Send")
}

/// The sentence for a step is the agent's, and some have words that only it knows.
pub(super) fn for_the_person(
    action: NextAction,
    blocker: Option<&Blocker>,
    sentence: String,
) -> String {
    let own = match (action, blocker.map(|blocker| blocker.remedy)) {
        (_, Some(Remedy::MendFile)) => "A file cannot be read. Ask the agent to repair it.",
        (_, Some(Remedy::MendJournal)) => "Clarify cannot use its record of your answers.",
        (_, Some(Remedy::RewriteEvaluation)) => "The review of your answers cannot be read.",
        (NextAction::NarrowScope, _) => "Pick a narrower scope, or keep this one.",
        (NextAction::EvaluateAnswers, _) => {
            "Have your answers checked for gaps and contradictions."
        }
        (NextAction::WriteDecisions, _) => "Your answers are ready to become decisions.",
        (NextAction::ReviseDecisions, _) => "Some decisions no longer hold, and need revising.",
        (NextAction::GenerateSkill, _) => "The decisions are in place. The agent can go on.",
        (NextAction::FixPlan, _) => "The plan has problems. Ask the agent to correct them.",
        _ => return sentence,
    };
    own.into()
}

fn is_last(action: NextAction) -> bool {
    matches!(action, NextAction::GenerateSkill | NextAction::Continue | NextAction::ArchiveMission)
}

fn plan_button(action: NextAction) -> Option<StepButton> {
    use NextAction::{DecomposePlan, EditDirectly, FixPlan, GenerateMission};
    matches!(action, GenerateMission | FixPlan | DecomposePlan | EditDirectly)
        .then(|| ShowPlan.labelled("See the plan"))
}

impl Step {
    pub fn put_away(guard: Option<&Blocker>) -> Self {
        let sentence =
            guard.map_or("It comes back if it gets a new question.", |guard| &guard.summary);
        step(Turn::Nobody, sentence, [Some(BringBack.labelled("Bring back"))])
    }

    /// A request that has ended, one way or the other.
    pub fn of_request(asker: &Asker, is_sent: bool, was_received: bool, is_awaited: bool) -> Self {
        let (name, message) =
            (&asker.agent, StepButton::with_message(AGENT, messages::for_request(asker)));
        match (is_sent, was_received, is_awaited) {
            (false, ..) => step(
                Turn::Nobody,
                "You declined to answer.",
                [Some(BringBack.labelled("Bring back"))],
            ),
            (_, true, _) => step(Turn::Done, format!("{name} has your answers."), []),
            (_, _, true) => {
                step(Turn::Agent, format!("Sent. {name} will have it in a moment."), [])
            }
            _ => step(
                Turn::Agent,
                format!("Sent. {name} gets it when it comes back."),
                [Some(message)],
            ),
        }
    }

    /// Nothing is in the way but the send.
    pub fn before_sending(action: NextAction, sentence: String, is_awaited: bool) -> Self {
        let own = StepButton::of_job(action).or_else(|| plan_button(action));
        let sentence = match action {
            NextAction::GenerateSkill => "The decisions are settled. Send them when you are ready.",
            NextAction::GenerateMission => return step(Turn::Yours, sentence, [own]),
            _ if is_awaited => "The agent is waiting. Send when you are done.",
            _ => "Send when you are done.",
        };
        step(Turn::Yours, sentence, [Some(send()), own])
    }

    /// `blocker` is one that only the agent can clear.
    pub fn after_sending(
        action: NextAction,
        agent: AgentState,
        blocker: Option<&Blocker>,
        folder: &str,
    ) -> Self {
        let message = match blocker.filter(|blocker| blocker.remedy == Remedy::RewordQuestions) {
            Some(blocker) => messages::for_blocker(folder, blocker),
            None => messages::for_step(folder, action),
        };
        let message = Some(StepButton::with_message(AGENT, message));
        match (action, agent) {
            (NextAction::GenerateMission, _) => step(
                Turn::Yours,
                "Review the plan, and approve it to generate the mission.",
                [plan_button(action)],
            ),
            (NextAction::ArchiveMission, _) => {
                step(Turn::Done, "The mission is complete.", [message])
            }
            (NextAction::GenerateSkill, AgentState::Working) => {
                step(Turn::Done, "The agent has your decisions.", [message])
            }
            (_, AgentState::Working) if is_last(action) => {
                step(Turn::Done, "The agent has your answers.", [message])
            }
            (_, AgentState::Working) => {
                step(Turn::Agent, "It has your answers.", [plan_button(action), message])
            }
            (_, AgentState::Waiting) => step(Turn::Agent, "Sent. It will go on in a moment.", []),
            (_, AgentState::NotRunning) => step(
                Turn::Agent,
                "Sent, but no agent is waiting for it.",
                [message, StepButton::of_job(action)],
            ),
        }
    }

    /// The person has changed nothing in the window, and nothing waits for a send.
    pub fn unsent(action: NextAction, sentence: String, folder: &str) -> Self {
        let own = StepButton::of_job(action).or_else(|| plan_button(action));
        let turn = match action {
            _ if is_last(action) => Turn::Done,
            _ if action == NextAction::GenerateMission || StepButton::of_job(action).is_some() => {
                Turn::Yours
            }
            _ => Turn::Agent,
        };
        let message = || StepButton::with_message(AGENT, messages::for_step(folder, action));
        let next = match action {
            NextAction::GenerateMission => None,
            NextAction::StartWork | NextAction::ContinueWork | NextAction::ArchiveMission => {
                Some(message())
            }
            _ => Some(send()),
        };
        step(turn, sentence, [own, next])
    }
}

impl ProjectFiles {
    pub(super) fn clearing(&self, blocker: &Blocker, sentence: String, folder: &str) -> Step {
        use Remedy::*;
        let file = self.questions.iter().find(|file| Some(&file.path) == blocker.file.as_ref());
        let message =
            |reader| Some(StepButton::with_message(reader, messages::for_blocker(folder, blocker)));
        let banners = Some(
            if file.is_some() { ShowBanners } else { ShowDecisions }.labelled(SHOW).within(file),
        );
        let entry = |id| Some(StepButton::to_entry(SHOW, file, id));
        let (turn, buttons) = match blocker.remedy {
            Restore => match file.map_or(0, |file| file.recovery.dropped.len()) {
                0 if file.is_some_and(|file| file.recovery.losses().all(|loss| loss.is_offer)) => {
                    let review = ShowLosses.labelled("Review").within(file);
                    return step(
                        Turn::Yours,
                        "Decide what becomes of your colleague's answers.",
                        [Some(review)],
                    );
                }
                0 => (Turn::Yours, [Some(ShowLosses.labelled("Review").within(file)), None]),
                dropped => {
                    let verb = if dropped == 1 { "was" } else { "were" };
                    let name = file
                        .and_then(|file| Path::new(&file.name).file_name())
                        .filter(|_| self.questions.len() > 1);
                    let from: String =
                        name.iter().map(|name| format!(" from {}", name.display())).collect();
                    let restore = super::StepEffect::Restore.labelled("Restore").within(file);
                    return step(
                        Turn::Yours,
                        format!("{dropped} of your answers {verb} dropped{from}"),
                        [Some(restore)],
                    );
                }
            },
            ResolveMerge | MendJournal => (Turn::Engineer, [message("an engineer"), banners]),
            WriteQuestions | MendFile | RerunAgent => (Turn::Agent, [message(AGENT), None]),
            RewriteEvaluation => {
                (Turn::Yours, [StepButton::of_job(NextAction::EvaluateAnswers), message(AGENT)])
            }
            NarrowScope => (Turn::Yours, [banners, message(AGENT)]),
            ReviewUnread => (Turn::Yours, [banners, None]),
            ConfirmDecisions => (Turn::Yours, [Some(ShowDecisions.labelled(SHOW)), None]),
            ResolveContradiction | SettleDecisions if !self.contradictions().is_empty() => {
                (Turn::Yours, [Some(ShowContradictions.labelled(SHOW)), None])
            }
            Answer | AnswerOrAutofill => {
                let open = || self.live_questions().filter(|(_, question)| question.is_awaited());
                let mine =
                    || open().filter(|(_, q)| q.waiting_on.is_none() && q.non_answer.is_none());
                let blocking = mine().find(|(own, q)| {
                    Some(*own).zip(file).is_some_and(|(a, b)| a.path == b.path)
                        && blocker.ids.contains(&q.id)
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
                (Turn::Yours, [entry(None), None])
            }
            _ => (Turn::Yours, [entry(blocker.ids.first()), None]),
        };
        step(turn, sentence, buttons)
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
