//! Whether an agent may go on, and if not, why.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Blocker, FileView, Guards, NextAction, Stage};
use crate::model::{Asker, Document, Gate, MissionState, NonAnswer, Progress, Question};
use crate::plan::PlanView;

/// All that is known of one project.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct ProjectFiles {
    /// The files that hold questions.
    pub questions: Vec<FileView>,
    pub decisions: Option<FileView>,
    pub plan: Option<PlanView>,
    /// The project has a `.mission` folder, with or without a mission in it.
    pub has_mission_folder: bool,
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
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
        let is_good = |q: &Question| {
            let is_meant = q.non_answer.is_none_or(|said| said == NonAnswer::NotApplicable);
            !q.open && is_meant && !q.verdict.as_ref().is_some_and(|v| v.objects())
        };
        let (good, total) = questions
            .filter(|q| !(q.open && q.optional))
            .fold((0, 0usize), |(good, all), q| (good + usize::from(is_good(q)), all + 1));
        (Self::of_share(good, total), total.div_ceil(2).saturating_sub(good))
    }
}

impl ProjectFiles {
    /// With `strict`, a must-answer question that was only autofilled blocks too.
    pub fn check(&self, strict: bool) -> Check {
        self.check_of(self.blockers(strict, false))
    }

    /// The same, and blocked until the person has sent every question and answer that is there.
    pub fn check_sent(&self, strict: bool) -> Check {
        self.check_of(self.blockers(strict, true))
    }

    fn check_of(&self, blockers: Vec<Blocker>) -> Check {
        let (action, next_step) = self.next_step(blockers.first());
        let (stage, stages) = self.stage(&blockers);
        let questions = || self.documents().flat_map(|(_, document)| document.questions());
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
            warnings: self.all_warnings(),
        }
    }

    pub fn all_files(&self) -> impl Iterator<Item = &FileView> {
        self.questions.iter().chain(&self.decisions)
    }

    /// Who asked, where this is a request.
    pub fn asker(&self) -> Option<&Asker> {
        self.clarifications()?.asker.as_ref().filter(|_| self.all_files().count() == 1)
    }

    pub fn is_archived(&self) -> bool {
        self.all_files().next().is_some() && self.all_files().all(FileView::is_archived)
    }

    /// Those that are put away count only where there are no others.
    pub(super) fn documents(&self) -> impl Iterator<Item = (&FileView, &Document)> {
        let are_all_archived = self.questions.iter().all(FileView::is_archived);
        let counted =
            self.questions.iter().filter(move |file| are_all_archived || !file.is_archived());
        counted.filter_map(|file| Some((file, file.document.as_ref()?)))
    }

    /// The questions that the decisions follow from.
    pub(super) fn clarifications(&self) -> Option<&Document> {
        self.questions.first()?.document.as_ref()
    }

    pub(super) fn mission_state(&self) -> MissionState {
        self.documents()
            .find_map(|(_, document)| document.mission_state())
            .unwrap_or(MissionState::None)
    }
}
