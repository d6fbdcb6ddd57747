//! Where a project stands, and the one thing to do next.

use schemars::JsonSchema;
use serde::Serialize;

use self::NextAction::*;
use super::{Blocker, Problem, ProjectFiles, Remedy};
use crate::model::{Completion, Document, Kind, MissionState, Question, Verdict, VerdictKind};
use crate::plan::Approach;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Questions,
    FollowUps,
    Decisions,
    Plan,
    Ready,
}

/// A stable code for the next step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum NextAction {
    WriteQuestions,
    FixFile,
    RestoreAnswers,
    NarrowScope,
    RerunAgent,
    AnswerQuestions,
    ResolveContradictions,
    ConfirmAnswers,
    SettleDecisions,
    EvaluateAnswers,
    Refine,
    WriteDecisions,
    GenerateSkill,
    StartMission,
    WritePlan,
    FixPlan,
    EditDirectly,
    DecomposePlan,
    GenerateMission,
    StartWork,
    ContinueWork,
    ArchiveMission,
    Continue,
    SendAnswers,
    ReviseDecisions,
    RewordQuestions,
    LeaveAlone,
    AddSigner,
}

impl NextAction {
    fn sentence(self) -> &'static str {
        match self {
            WriteQuestions => "Have the agent write its questions.",
            FixFile => "Mend the file that cannot be read.",
            RestoreAnswers => "Restore or dismiss the answers that a rewrite lost.",
            NarrowScope => "Start again with a narrower skill.",
            RerunAgent => "Run the agent again; it reported an error.",
            AnswerQuestions => "Answer the open questions.",
            ResolveContradictions => "Change or dismiss the answers that contradict each other.",
            ConfirmAnswers => "Confirm the must-answer questions that were autofilled.",
            SettleDecisions => "Settle the decisions that need review.",
            EvaluateAnswers => "There are enough answers. The agent can evaluate them.",
            Refine => "Ask follow-up questions about the answers that are not yet clear.",
            WriteDecisions => "There are enough answers. The agent can write the decisions.",
            GenerateSkill => "The decisions are in place. The agent can generate the skill.",
            StartMission => "Have the agent start a mission.",
            WritePlan => "The questions are answered. The agent can write the plan.",
            FixPlan => "The plan has problems. Have the agent mend them.",
            EditDirectly => {
                "The plan is too small for a mission. The agent can make the edit directly."
            }
            DecomposePlan => "The plan is too large for one mission. Have the agent split it.",
            GenerateMission => "The plan is sound. The agent can generate the mission.",
            StartWork => "The mission is planned. The agent can start on it.",
            ContinueWork => "The mission is under way. The agent can go on with its steps.",
            ArchiveMission => "The mission is complete. Archive it before starting another.",
            Continue => "Every question is answered. The agent can go on.",
            SendAnswers => "Wait for the person to send.",
            ReviseDecisions => "Revise the decisions that no longer hold, and raise their `round`.",
            AddSigner => "Have an engineer add the sender to the list of people.",
            LeaveAlone => "The person put this away. Go on with it only if they ask.",
            RewordQuestions => "Explain or reword the questions that the person could not answer.",
        }
    }
}

pub(super) fn first_besides_sending(blockers: &[Blocker]) -> Option<&Blocker> {
    blockers.iter().find(|blocker| blocker.remedy != Remedy::Send)
}

/// Files that nobody has sent can be finished all the same.
pub(super) fn is_finished(blockers: &[Blocker]) -> bool {
    blockers.iter().all(|blocker| blocker.problem == Problem::NotSent)
}

impl ProjectFiles {
    pub(super) fn next_step(&self, first: Option<&Blocker>) -> (NextAction, String) {
        let action = match (first, self.mission_state()) {
            (Some(blocker), _) => blocker.problem.row().action,
            (None, _) if self.is_archived() => LeaveAlone,
            (None, MissionState::None) if self.is_skill() => self.skill_step(),
            (None, MissionState::None) => Continue,
            (None, MissionState::Clarifying | MissionState::Answered) => self.plan_step(),
            (None, MissionState::Planned) => StartWork,
            (None, MissionState::UnderWay) => ContinueWork,
            (None, MissionState::Completed) => ArchiveMission,
        };
        let own = first.and_then(|blocker| blocker.problem.row().words.next_step);
        (action, own.unwrap_or(action.sentence()).to_owned())
    }

    fn is_skill(&self) -> bool {
        let asks_for = |completion| {
            let mut known = self.documents().filter(|(_, document)| document.kind != Kind::Unknown);
            known.any(|(_, document)| document.conventions.completion == completion)
        };
        asks_for(Completion::Gate) || self.decisions.is_some() || !asks_for(Completion::Every)
    }

    pub(super) fn decided(&self) -> Option<&Document> {
        self.decisions.as_ref()?.document.as_ref()
    }

    fn has_refinements(&self) -> bool {
        self.documents().any(|(_, document)| document.refinement_count() > 0)
    }

    fn skill_step(&self) -> NextAction {
        let questions = || self.documents().flat_map(|(_, document)| document.questions());
        let is_unclear = |v: &Verdict| v.current && v.verdict != VerdictKind::Clear;
        let wants_follow_up =
            |q: &Question| q.refinements.is_empty() && q.verdict.as_ref().is_some_and(is_unclear);
        let is_evaluated = self.has_refinements() || questions().any(|q| q.verdict.is_some());
        if let Some(decided) = self.decided().filter(|decided| decided.has_final_decisions()) {
            let is_overtaken = decided.decisions.iter().any(|decision| decision.answer_changed);
            if is_overtaken { ReviseDecisions } else { GenerateSkill }
        } else if !self.has_refinements() && questions().any(wants_follow_up) {
            Refine
        } else if is_evaluated || self.decisions.is_some() {
            WriteDecisions
        } else {
            EvaluateAnswers
        }
    }

    fn plan_step(&self) -> NextAction {
        let Some(plan) = &self.plan else { return WritePlan };
        let valid = plan.review.as_ref().filter(|review| review.validation.valid);
        match valid.map(|review| review.analysis.recommendation) {
            None => FixPlan,
            Some(Approach::AtomicEdit) => EditDirectly,
            Some(Approach::Decompose) => DecomposePlan,
            Some(Approach::Proceed) => GenerateMission,
        }
    }

    pub(super) fn stage(&self, blockers: &[Blocker]) -> (Stage, Vec<Stage>) {
        use Stage::{Decisions, FollowUps, Plan, Questions, Ready};
        let (action, _) = self.next_step(first_besides_sending(blockers));
        let mission = self.mission_state();
        if mission != MissionState::None || action == StartMission {
            let stage = match mission {
                MissionState::None | MissionState::Clarifying => Questions,
                MissionState::Answered => Plan,
                _ => Ready,
            };
            return (stage, vec![Questions, Plan, Ready]);
        }
        if !self.is_skill() {
            return (if is_finished(blockers) { Ready } else { Questions }, vec![Questions, Ready]);
        }
        let stage = match action {
            GenerateSkill if is_finished(blockers) => Ready,
            NarrowScope => Questions,
            Refine => FollowUps,
            _ if self.decisions.is_some() => Decisions,
            _ if self.has_refinements() => FollowUps,
            _ => Questions,
        };
        (stage, vec![Questions, FollowUps, Decisions, Ready])
    }
}
