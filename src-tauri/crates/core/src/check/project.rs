//! Whether an agent may go on, and if not, why.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Blocker, Correction, FileView, Guards, NextAction, Stage};
use crate::model::{
    AnswerSource, Asker, Document, Gate, MissionState, NonAnswer, Progress, Question,
};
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
    /// Where it is a copy of what a branch asks.
    pub origin: Option<Origin>,
}

/// The branch of a watched repository that questions come from.
#[derive(Debug, Clone, Default, PartialEq, Serialize, serde::Deserialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Origin {
    /// Its name.
    pub repository: String,
    pub branch: String,
    /// Who committed the questions, by git's word.
    pub author: Option<String>,
    /// The branch's pull request, or else the repository's page.
    pub link: Option<String>,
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

/// What sending has to do with being ready.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum SendRule {
    #[default]
    Required,
    /// For files that nobody sends. All else blocks as usual.
    Waived,
    /// In a host with a Continue button of its own, where pressing that is the person's word.
    HostContinues,
}

impl Check {
    /// One verdict on several projects, each with its name. The first that is blocked gives the next step.
    pub fn of_all(mut checks: Vec<(String, Self)>) -> Option<Self> {
        let are_several = checks.len() > 1;
        for (name, check) in checks.iter_mut().filter(|_| are_several) {
            let blockers =
                check.blockers.iter_mut().flat_map(|each| [&mut each.summary, &mut each.message]);
            blockers.chain(&mut check.warnings).for_each(|text| *text = format!("{name}: {text}"));
        }
        checks.sort_by_key(|(_, check)| (check.is_agents_turn(), check.ready));
        checks.into_iter().map(|(_, check)| check).reduce(|mut all, next| {
            all.blockers.extend(next.blockers);
            all.warnings.extend(next.warnings);
            all.guards.scope_recommendation =
                all.guards.scope_recommendation.max(next.guards.scope_recommendation);
            all.guards.contradictory_inputs =
                all.guards.contradictory_inputs.max(next.guards.contradictory_inputs);
            all
        })
    }

    /// Nothing is left that the person could do.
    pub fn is_agents_turn(&self) -> bool {
        self.blockers.iter().all(|blocker| blocker.problem.is_agents())
    }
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
    pub fn check(&self, strict: bool, rule: SendRule) -> Check {
        let blockers = self.blockers(strict, rule);
        let (action, next_step) = self.next_step(blockers.first());
        let advice = Correction::advice(&self.corrections());
        let next_step =
            advice.into_iter().rfold(next_step, |step, advice| format!("{advice} {step}"));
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
            warnings: self.all_warnings(rule),
        }
    }

    pub fn all_files(&self) -> impl Iterator<Item = &FileView> {
        self.questions.iter().chain(&self.decisions)
    }

    /// Who asked, where this is a request.
    pub fn asker(&self) -> Option<&Asker> {
        self.clarifications()?.asker.as_ref().filter(|_| self.all_files().count() == 1)
    }

    /// Whether the person has answered since the last send, and nobody else has written an answer.
    pub fn has_new_words(&self) -> bool {
        let documents =
            self.all_files().flat_map(|file| &file.document).filter(|document| !document.archived);
        let unsent = documents.flat_map(Document::questions).filter(|question| !question.sent);
        let new: Vec<_> = unsent.flat_map(|question| &question.answer).collect();
        !new.is_empty() && new.iter().all(|answer| answer.source != AnswerSource::File)
    }

    pub fn is_shared(&self) -> bool {
        self.all_files().any(|file| file.is_shared)
    }

    pub fn is_archived(&self) -> bool {
        self.all_files().next().is_some() && self.all_files().all(FileView::is_archived)
    }

    pub(super) fn are_questions_put_away(&self) -> bool {
        self.questions.iter().all(|file| file.is_archived() || file.is_gone())
    }

    /// Those that are put away count only where there are no others.
    pub(super) fn documents(&self) -> impl Iterator<Item = (&FileView, &Document)> {
        let are_all_archived = self.are_questions_put_away();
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
