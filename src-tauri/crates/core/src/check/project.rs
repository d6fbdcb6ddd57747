//! Whether an agent may go on, and if not, why.

use schemars::JsonSchema;
use serde::Serialize;
use specta::Type;

use super::{Blocker, FileView, Guards, NextAction, Stage};
use crate::model::{Decision, Document, Gate, MissionState, Progress, Question};
use crate::text::{one_line, some_of};
use crate::workflows::plan::PlanView;

/// All that is known of one project.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Type, JsonSchema)]
pub struct ProjectFiles {
    /// The files that hold questions.
    pub questions: Vec<FileView>,
    pub decisions: Option<FileView>,
    pub plan: Option<PlanView>,
    /// The project has a `.mission` folder, with or without a mission in it.
    pub has_mission_folder: bool,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type, JsonSchema)]
#[non_exhaustive]
pub struct Check {
    pub ready: bool,
    pub guards: Guards,
    pub gate: Gate,
    pub blockers: Vec<Blocker>,
    pub action: NextAction,
    pub next_step: String,
    pub stage: Stage,
    /// The stages that this kind of project goes through.
    pub stages: Vec<Stage>,
    pub mission: MissionState,
    pub progress: Progress,
    pub warnings: Vec<String>,
}

impl Gate {
    /// The gate, and how many more good answers would lift it from `insufficient`.
    pub(super) fn of<'a>(questions: impl Iterator<Item = &'a Question>) -> (Self, usize) {
        let is_good = |q: &Question| !q.open && !q.verdict.as_ref().is_some_and(|v| v.objects());
        let (good, total) = questions
            .filter(|q| !(q.open && q.optional))
            .fold((0, 0usize), |(good, all), q| (good + usize::from(is_good(q)), all + 1));
        let gate = match good * 100 {
            share if share >= total * 85 => Self::Sufficient,
            share if share >= total * 50 => Self::Mixed,
            _ => Self::Insufficient,
        };
        (gate, total.div_ceil(2).saturating_sub(good))
    }
}

impl ProjectFiles {
    /// With `strict`, a must-answer question that was only autofilled blocks too.
    pub fn check(&self, strict: bool) -> Check {
        let blockers = self.blockers(strict);
        let (action, next_step) = self.next_step(&blockers);
        let (stage, stages) = self.stage(action);
        let questions = || self.documents().flat_map(|(_, document)| document.questions());
        let warnings =
            self.unread_parts().chain(self.dropped_settlements()).chain(self.unconfirmed_answers());
        Check {
            ready: blockers.is_empty(),
            guards: self.guards(),
            gate: Gate::of(questions()).0,
            blockers,
            action,
            next_step,
            stage,
            stages,
            mission: self.mission_state(),
            progress: Progress::of(questions()),
            warnings: self.warnings.iter().cloned().chain(warnings).collect(),
        }
    }

    /// An agent may have good reason to reword a decision, so this blocks nothing.
    fn dropped_settlements(&self) -> impl Iterator<Item = String> {
        let decisions = self.decided().into_iter().flat_map(|document| &document.decisions);
        let changed = decisions
            .filter_map(|Decision { id, dropped, .. }| Some(("changed", id, dropped.as_ref()?)));
        let removed = self.decided().into_iter().flat_map(|document| &document.removed_decisions);
        changed
            .chain(removed.map(|removed| ("removed", &removed.topic.id, &removed.settlement)))
            .map(|(verb, id, words)| {
                format!(
                    "A rewrite {verb} {id}, which the person had settled as: {}",
                    one_line(words.decision.as_deref().unwrap_or_default())
                )
            })
    }

    /// The person may have typed them in an editor, or an agent may have made them up.
    fn unconfirmed_answers(&self) -> impl Iterator<Item = String> {
        self.documents().filter_map(|(file, document)| {
            let ids: Vec<&String> =
                document.questions().filter(|q| q.unconfirmed).map(|q| &q.id).collect();
            (!ids.is_empty()).then(|| {
                format!(
                    "{}: {} filled in outside Clarify, and the person has yet to confirm: {}.",
                    file.name,
                    if ids.len() == 1 { "an answer was" } else { "answers were" },
                    some_of(&ids)
                )
            })
        })
    }

    /// The diagnostics that say that a file may ask more than was read.
    fn unread_parts(&self) -> impl Iterator<Item = String> {
        const CODES: [&str; 8] = [
            "count_mismatch",
            "missing_slot",
            "no_questions",
            "stray_answer",
            "stray_flag",
            "stray_question",
            "unknown_choice",
            "unknown_kind",
        ];
        self.questions.iter().chain(&self.decisions).flat_map(|file| {
            let found = file.document.iter().flat_map(|document| document.diagnostics.iter());
            found
                .filter(|found| CODES.contains(&found.code))
                .map(|found| format!("{}, line {}: {}.", file.name, found.line, found.message))
        })
    }

    pub(super) fn documents(&self) -> impl Iterator<Item = (&FileView, &Document)> {
        self.questions.iter().filter_map(|file| Some((file, file.document.as_ref()?)))
    }

    pub(super) fn mission_state(&self) -> MissionState {
        self.documents()
            .find_map(|(_, document)| document.mission_state())
            .unwrap_or(MissionState::None)
    }
}
