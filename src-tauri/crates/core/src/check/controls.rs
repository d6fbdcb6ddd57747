//! What a window offers the person, so that it need judge nothing itself.

use std::path::Path;

use schemars::JsonSchema;
use serde::Serialize;
use specta::Type;

use super::{Blocker, Check, FileView, NextAction, ProjectFiles, Remedy};
use crate::model::Document;

#[derive(Debug, Clone, PartialEq, Serialize, Type, JsonSchema)]
#[non_exhaustive]
pub struct Controls {
    /// The next step, as the person is told it.
    sentence: String,
    step: Option<StepButton>,
    /// What blocks no agent, and the person should still see to.
    aside: Option<StepButton>,
    can_undo: bool,
    can_redo: bool,
    can_draft: bool,
    can_approve_plan: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type, JsonSchema)]
struct StepButton {
    label: String,
    does: StepEffect,
    file: Option<String>,
    /// The question or decision to go to.
    id: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Type, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum StepEffect {
    Restore,
    ShowLosses,
    ShowBanners,
    ShowEntry,
    ShowDecisions,
    ShowPlan,
    ShowAutofilled,
    AskFollowUps,
}

fn button(label: impl Into<String>, does: StepEffect, file: Option<&FileView>) -> StepButton {
    StepButton { label: label.into(), does, file: file.map(|file| file.path.clone()), id: None }
}

impl ProjectFiles {
    pub fn controls(&self, check: &Check) -> Controls {
        use NextAction::*;
        let mut sentence = check.next_step.clone();
        let step = match check.action {
            Refine => Some(button("Ask follow-up questions", StepEffect::AskFollowUps, None)),
            GenerateMission | FixPlan | DecomposePlan | EditDirectly => {
                Some(button("See the plan", StepEffect::ShowPlan, None))
            }
            _ => check.blockers.first().and_then(|first| self.remedy(first, &mut sentence)),
        };
        let is_plan_valid =
            self.plan.iter().flat_map(|plan| &plan.review).any(|review| review.validation.valid);
        Controls {
            sentence,
            step,
            aside: self.aside(check),
            can_undo: self.questions.iter().chain(&self.decisions).any(|file| file.can_undo),
            can_redo: self.questions.iter().chain(&self.decisions).any(|file| file.can_redo),
            can_draft: match self.decisions {
                None => check.progress.answered > 0,
                Some(_) => self.decided().is_some_and(Document::has_only_drafts),
            },
            can_approve_plan: check.action == GenerateMission
                || (check.action == StartMission && is_plan_valid),
        }
    }

    fn remedy(&self, blocker: &Blocker, sentence: &mut String) -> Option<StepButton> {
        use Remedy::*;
        let file = self.questions.iter().find(|file| Some(&file.path) == blocker.file.as_ref());
        let dropped = file.map_or(0, |file| file.recovery.dropped.len());
        Some(match blocker.remedy {
            Restore if dropped == 0 => button("Review", StepEffect::ShowLosses, file),
            Restore => {
                let verb = if dropped == 1 { "was" } else { "were" };
                *sentence = format!("{dropped} of your answers {verb} dropped");
                let name = Path::new(&file?.name).file_name().filter(|_| self.questions.len() > 1);
                sentence.extend(name.map(|name| format!(" from {}", name.display())));
                button("Restore", StepEffect::Restore, file)
            }
            ReviewUnread if file.is_none() => button("Show me", StepEffect::ShowDecisions, None),
            ReviewUnread | ResolveMerge => button("Show me", StepEffect::ShowBanners, Some(file?)),
            ConfirmDecisions => button("Show me", StepEffect::ShowDecisions, None),
            Answer | AnswerOrAutofill | ResolveContradiction | SettleDecisions => {
                let id = blocker.ids.first().cloned();
                StepButton { id, ..button("Show me", StepEffect::ShowEntry, file) }
            }
            _ => return None,
        })
    }

    fn aside(&self, check: &Check) -> Option<StepButton> {
        if let typed @ Some(_) = self.questions.iter().find(|file| !file.recovery.drafts.is_empty())
        {
            return Some(button("Review unsaved text", StepEffect::ShowLosses, typed));
        }
        let mut decisions = self.decided().into_iter().flat_map(|document| &document.decisions);
        if let Some(undone) = decisions.find(|decision| decision.dropped.is_some()) {
            let show =
                button(format!("A rewrite undid {}", undone.id), StepEffect::ShowEntry, None);
            return Some(StepButton { id: Some(undone.id.clone()), ..show });
        }
        if let Some(removed) =
            self.decided().and_then(|document| document.removed_decisions.first())
        {
            return Some(button(
                format!("A rewrite removed {}", removed.topic.id),
                StepEffect::ShowDecisions,
                None,
            ));
        }
        if let Some((file, first)) = self.documents().find_map(|(file, document)| {
            Some((file, document.questions().find(|q| q.unconfirmed)?))
        }) {
            let show = button(format!("Confirm {}", first.id), StepEffect::ShowEntry, Some(file));
            return Some(StepButton { id: Some(first.id.clone()), ..show });
        }
        let filled = self.questions.iter().find(|file| file.progress.autofilled > 0)?;
        let label = format!("Review {} autofilled", check.progress.autofilled);
        (check.ready && self.decided().is_none_or(|document| document.draft))
            .then(|| button(label, StepEffect::ShowAutofilled, Some(filled)))
    }
}
