//! The buttons of the bar. The window knows what each effect does, and no more.

use schemars::JsonSchema;
use serde::Serialize;

use crate::agent::jobs::prompt::inert;
use crate::check::next_step::is_finished;
use crate::check::{Check, FileView, NextAction, Origin, ProjectFiles};

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub(super) struct StepButton {
    label: String,
    pub does: StepEffect,
    file: Option<String>,
    /// The question or decision to go to.
    id: Option<String>,
    /// What to hand on.
    message: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub(super) enum StepEffect {
    Restore,
    ShowLosses,
    ShowBanners,
    ShowContradictions,
    ShowEntry,
    ShowDecisions,
    ShowPlan,
    ShowAutofilled,
    ShowWaiting,
    ShowMessage,
    Evaluate,
    AskFollowUps,
    WriteDecisions,
    Send,
    TakeBack,
    BringBack,
    Decline,
    Receive,
    Push,
    ShowComment,
}

impl StepEffect {
    pub fn labelled(self, label: impl Into<String>) -> StepButton {
        StepButton { label: label.into(), does: self, file: None, id: None, message: None }
    }
}

impl StepButton {
    pub fn within(self, file: Option<&FileView>) -> Self {
        Self { file: file.map(|file| file.path.clone()), ..self }
    }

    pub fn to_entry(
        label: impl Into<String>,
        file: Option<&FileView>,
        id: Option<&String>,
    ) -> Self {
        Self { id: id.cloned(), ..StepEffect::ShowEntry.labelled(label).within(file) }
    }

    pub fn with_message(reader: &str, message: String) -> Self {
        Self {
            message: Some(message),
            ..StepEffect::ShowMessage.labelled(format!("Message for {reader}"))
        }
    }

    pub fn add_to_message(&mut self, more: impl FnOnce() -> String) {
        if let Some(message) = &mut self.message {
            *message += &more();
        }
    }

    /// Has the person's assistant take this step, if it can.
    pub fn of_job(action: NextAction) -> Option<Self> {
        Some(match action {
            NextAction::EvaluateAnswers => StepEffect::Evaluate.labelled("Review my answers"),
            NextAction::Refine => StepEffect::AskFollowUps.labelled("Ask follow-up questions"),
            NextAction::WriteDecisions => StepEffect::WriteDecisions.labelled("Write decisions"),
            NextAction::ReviseDecisions => StepEffect::WriteDecisions.labelled("Revise decisions"),
            _ => return None,
        })
    }
}

impl ProjectFiles {
    /// A push wakes no hosted agent. This does.
    pub(super) fn comment_button(&self) -> Option<StepButton> {
        let message = Some(self.comment()?.text);
        Some(StepButton { message, ..StepEffect::ShowComment.labelled("Comment for the agent") })
    }

    /// A copy's folder means nothing to anyone else.
    pub(super) fn whereabouts(&self, folder: &str) -> String {
        match &self.origin {
            Some(Origin { repository, branch, .. }) => {
                inert(&format!("on the branch {branch} of {repository}."))
            }
            None => format!("in this folder:\n{folder}"),
        }
    }

    /// What blocks no agent, and the person should still see to.
    pub(super) fn aside(&self, check: &Check) -> Option<StepButton> {
        if let typed @ Some(_) = self.questions.iter().find(|file| !file.recovery.drafts.is_empty())
        {
            return Some(StepEffect::ShowLosses.labelled("Review unsaved text").within(typed));
        }
        let mut decisions = self.decided().into_iter().flat_map(|document| &document.decisions);
        if let Some(undone) = decisions.find(|decision| decision.dropped.is_some()) {
            return Some(StepButton::to_entry(
                format!("A rewrite undid {}", undone.id),
                None,
                Some(&undone.id),
            ));
        }
        if let Some(removed) =
            self.decided().and_then(|document| document.removed_decisions.first())
        {
            return Some(
                StepEffect::ShowDecisions
                    .labelled(format!("A rewrite removed {}", removed.topic.id)),
            );
        }
        if let Some((file, first)) =
            self.live_questions().find(|(_, question)| question.unconfirmed)
        {
            return Some(StepButton::to_entry("Confirm an answer", Some(file), Some(&first.id)));
        }
        let filled = self.questions.iter().find(|file| file.progress.autofilled > 0)?;
        let label = format!("Review {} autofilled", check.progress.autofilled);
        (is_finished(&check.blockers) && self.decided().is_none_or(|document| document.draft))
            .then(|| StepEffect::ShowAutofilled.labelled(label).within(Some(filled)))
    }
}
