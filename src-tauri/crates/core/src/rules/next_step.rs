//! Where a project stands, and the one thing to do next.

use schemars::JsonSchema;
use serde::Serialize;
use specta::Type;

use super::{Blocker, BlockerCode, ProjectFiles, VerdictKind};
use crate::model::{Document, Kind, MissionState, Question};
use crate::plan::Approach;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stage {
    Questions,
    FollowUps,
    Decisions,
    Plan,
    Ready,
}

/// A stable code for the next step.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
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
}

impl ProjectFiles {
    pub(super) fn next_step(&self, blockers: &[Blocker]) -> (Action, String) {
        let (action, sentence) = match (blockers.first(), self.mission_state()) {
            (Some(blocker), _) => self.after_blocker(blocker.code),
            (None, MissionState::None) if self.is_skill() => self.skill_step(),
            (None, MissionState::None) => {
                (Action::Continue, "Every question is answered. The agent can go on.")
            }
            (None, MissionState::Clarifying | MissionState::Answered) => self.plan_step(),
            (None, MissionState::Planned) => {
                (Action::StartWork, "The mission is planned. The agent can start on it.")
            }
            (None, MissionState::UnderWay) => (
                Action::ContinueWork,
                "The mission is under way. The agent can go on with its steps.",
            ),
            (None, MissionState::Completed) => (
                Action::ArchiveMission,
                "The mission is complete. Archive it before starting another.",
            ),
        };
        (action, sentence.to_owned())
    }

    fn after_blocker(&self, code: BlockerCode) -> (Action, &'static str) {
        match code {
            BlockerCode::NoProject if self.has_mission_folder => {
                (Action::StartMission, "Have the agent start a mission.")
            }
            BlockerCode::NoProject => {
                (Action::WriteQuestions, "Have the agent write its questions.")
            }
            BlockerCode::GuardUnknown
            | BlockerCode::JournalUnreadable
            | BlockerCode::EvaluationUnreadable => {
                (Action::FixFile, "Mend the file that cannot be read.")
            }
            BlockerCode::AnswersLost => {
                (Action::RestoreAnswers, "Restore or dismiss the answers that a rewrite lost.")
            }
            BlockerCode::ScopeRecommendation => {
                (Action::NarrowScope, "Start again with a narrower skill.")
            }
            BlockerCode::MetadataError => {
                (Action::RerunAgent, "Run the agent again; it reported an error.")
            }
            BlockerCode::MustAnswerOpen => {
                (Action::AnswerQuestions, "Answer the must-answer questions.")
            }
            BlockerCode::QuestionsOpen => (Action::AnswerQuestions, "Answer the open questions."),
            BlockerCode::GateInsufficient => {
                (Action::AnswerQuestions, "Answer or autofill at least half of the questions.")
            }
            BlockerCode::Contradiction => (
                Action::ResolveContradictions,
                "Change or dismiss the answers that contradict each other.",
            ),
            BlockerCode::MustAnswerAutofilled => {
                (Action::ConfirmAnswers, "Confirm the must-answer questions that were autofilled.")
            }
            BlockerCode::ContradictoryInputs => {
                (Action::SettleDecisions, "Settle the decisions that need review.")
            }
        }
    }

    fn is_skill(&self) -> bool {
        self.has(Kind::Clarifications) || self.decisions.is_some() || !self.has(Kind::Aidlc)
    }

    pub(super) fn decided(&self) -> Option<&Document> {
        self.decisions.as_ref()?.document.as_ref()
    }

    fn has_refinements(&self) -> bool {
        self.documents().any(|(_, document)| document.refinement_count() > 0)
    }

    fn skill_step(&self) -> (Action, &'static str) {
        let questions = || self.documents().flat_map(|(_, document)| document.questions());
        let wants_follow_up = |question: &Question| {
            question.refinements.is_empty()
                && question
                    .verdict
                    .as_ref()
                    .is_some_and(|v| v.current && v.verdict != VerdictKind::Clear)
        };
        if self.decided().is_some_and(Document::has_final_decisions) {
            (Action::GenerateSkill, "The decisions are in place. The agent can generate the skill.")
        } else if !self.has_refinements() && questions().any(wants_follow_up) {
            (Action::Refine, "Ask follow-up questions about the answers that are not yet clear.")
        } else if self.has_refinements()
            || self.decisions.is_some()
            || questions().any(|q| q.verdict.is_some())
        {
            (Action::WriteDecisions, "There are enough answers. The agent can write the decisions.")
        } else {
            (Action::EvaluateAnswers, "There are enough answers. The agent can evaluate them.")
        }
    }

    fn plan_step(&self) -> (Action, &'static str) {
        let Some(plan) = &self.plan else {
            return (
                Action::WritePlan,
                "The questions are answered. The agent can write the plan.",
            );
        };
        match plan
            .review
            .as_ref()
            .filter(|review| review.validation.valid)
            .map(|review| review.analysis.recommendation)
        {
            None => (Action::FixPlan, "The plan has problems. Have the agent mend them."),
            Some(Approach::AtomicEdit) => (
                Action::EditDirectly,
                "The plan is too small for a mission. The agent can make the edit directly.",
            ),
            Some(Approach::Decompose) => (
                Action::DecomposePlan,
                "The plan is too large for one mission. Have the agent split it.",
            ),
            Some(Approach::Proceed) => (
                Action::GenerateMission,
                "Review the plan, and approve it to generate the mission.",
            ),
        }
    }

    pub(super) fn stage(&self, action: Action) -> (Stage, Vec<Stage>) {
        use Stage::{Decisions, FollowUps, Plan, Questions, Ready};
        let mission = self.mission_state();
        if mission != MissionState::None || action == Action::StartMission {
            let stage = match mission {
                MissionState::None | MissionState::Clarifying => Questions,
                MissionState::Answered => Plan,
                _ => Ready,
            };
            return (stage, vec![Questions, Plan, Ready]);
        }
        if !self.is_skill() {
            return (
                if action == Action::Continue { Ready } else { Questions },
                vec![Questions, Ready],
            );
        }
        let stage = match action {
            Action::GenerateSkill => Ready,
            Action::NarrowScope => Questions,
            Action::Refine => FollowUps,
            _ if self.decisions.is_some() => Decisions,
            _ if self.has_refinements() => FollowUps,
            _ => Questions,
        };
        (stage, vec![Questions, FollowUps, Decisions, Ready])
    }
}
