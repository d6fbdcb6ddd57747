//! Whose turn it is in each state, in which words, and with which buttons.

use super::StepEffect::*;
use super::{AgentState, StepButton, Turn, messages};
use crate::check::{Blocker, NextAction, Problem};
use crate::model::Asker;
use crate::text::count;

pub(super) const AGENT: &str = "the agent";

pub(super) struct Step {
    pub turn: Turn,
    pub sentence: String,
    pub buttons: Vec<StepButton>,
}

pub(super) fn step(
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
    let own = match action {
        _ if let Some(own) = blocker.and_then(|blocker| blocker.problem.row().words.for_person) => {
            own
        }
        NextAction::EvaluateAnswers => "Have your answers checked for gaps and contradictions.",
        NextAction::WriteDecisions => "Your answers are ready to become decisions.",
        NextAction::ReviseDecisions => "Some decisions no longer hold, and need revising.",
        NextAction::GenerateSkill => "The decisions are in place.",
        NextAction::Continue => "Every question is answered.",
        NextAction::GenerateMission => "Review the plan, and approve it to generate the mission.",
        NextAction::StartWork => "The mission is planned.",
        NextAction::ContinueWork => "The mission is under way.",
        NextAction::FixPlan => "The plan has problems. Ask the agent to correct them.",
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
    pub fn put_away(blocker: Option<&Blocker>) -> Self {
        let sentence = match blocker {
            None => "It comes back if it gets a new question.",
            Some(own) if own.problem == Problem::PutAway => "No agent goes on from it.",
            Some(guard) => &guard.summary,
        };
        step(Turn::Nobody, sentence, [Some(BringBack.labelled("Bring back"))])
    }

    /// A request that has ended, one way or the other.
    pub fn of_request(asker: &Asker, is_sent: bool, was_received: bool, is_awaited: bool) -> Self {
        let (name, message) =
            (&asker.agent, StepButton::with_message(AGENT, messages::for_request(asker)));
        match (is_sent, was_received, is_awaited) {
            (false, ..) => step(
                Turn::Nobody,
                "This request was declined.",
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

    /// An agent on another computer does not tell that it has gone on.
    pub fn published(message: String) -> Self {
        let sentence =
            "Sent. An agent on another computer has it once this folder is pushed or synced.";
        step(Turn::Done, sentence, [Some(StepButton::with_message(AGENT, message))])
    }

    pub fn to_read(decisions: usize) -> Self {
        let sentence =
            format!("{} to read. Then send them, if you agree.", count(decisions, "decision"));
        step(Turn::Yours, sentence, [Some(send())])
    }

    /// Nothing is in the way but the send.
    pub fn before_sending(
        action: NextAction,
        sentence: String,
        is_awaited: bool,
        is_held: bool,
    ) -> Self {
        let own = StepButton::of_job(action).or_else(|| plan_button(action));
        let sentence = match action {
            NextAction::GenerateSkill => {
                "You have been through the decisions. Send them if you agree."
            }
            NextAction::GenerateMission => return step(Turn::Yours, sentence, [own]),
            _ if is_awaited => "The agent is waiting. Send when you are done.",
            _ if !is_held => "Some of this is not sent. Send when you are done.",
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
        let message = blocker.and_then(|blocker| messages::for_blocker(folder, blocker));
        let message = message.unwrap_or_else(|| messages::for_step(folder, action));
        let message = Some(StepButton::with_message(AGENT, message));
        match (action, agent) {
            (NextAction::GenerateMission, _) => {
                step(Turn::Agent, "You have sent the plan.", [plan_button(action), message])
            }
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
    pub fn unsent(action: NextAction, sentence: String, has_unsent: bool, folder: &str) -> Self {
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
            _ if has_unsent => Some(send()),
            _ => Some(message()),
        };
        step(turn, sentence, [own, next])
    }
}
