use super::{Approach, Plan, PlanReview};
use crate::formats::ParsedFile;
use crate::model::{Document, Kind, Mission, MissionState};
use crate::text::some_of;
use crate::{Error, Result};

impl Plan {
    /// All of it that a mission keeps.
    pub(crate) fn as_mission(&self) -> Mission {
        Mission {
            status: "planned".into(),
            intent: self.intent.clone(),
            scope: self.files.iter().map(|file| file.path.clone()).collect(),
            steps: self.plan.clone(),
            verification: self.verification.clone(),
            ..Mission::default()
        }
    }
}

/// The planned mission, which keeps the questions and answers of the one that it replaces.
/// `new_id` is used where that has no id.
pub fn generate(
    review: &PlanReview,
    current: Option<&Document>,
    new_id: &str,
) -> Result<ParsedFile> {
    let state = current.and_then(Document::mission_state);
    if let Some(refusal) = refusal(review, current, state) {
        return Err(Error::Refused(refusal));
    }
    let (continued, completed) = match state {
        Some(MissionState::Completed) => {
            (None, current.and_then(|document| document.mission.as_ref()))
        }
        _ => (current, None),
    };
    let old = continued.and_then(|document| document.mission.clone()).unwrap_or_default();
    let plan = &review.plan;
    let kind = plan.kind.as_deref().filter(|kind| *kind != "CLARIFICATION");
    let mission = Mission {
        id: old.id.or_else(|| Some(new_id.to_owned())),
        kind: Some(kind.unwrap_or("WET").into()),
        track: Some(review.analysis.track),
        iteration: old.iteration.or(Some(1)),
        parent_mission: old.parent_mission.or_else(|| completed?.id.clone()),
        ..plan.as_mission()
    };
    let sections = continued.map(|document| document.sections.clone()).unwrap_or_default();
    let document =
        Document { kind: Kind::Mission, mission: Some(mission), sections, ..Document::default() };
    let answered = document.questions().filter(|question| question.answer.is_some());
    let answers: Vec<_> =
        answered.map(|question| (question.key.as_str(), question.answer.clone())).collect();
    ParsedFile::printed(&document)?.with_answers(&answers)
}

fn refusal(
    review: &PlanReview,
    current: Option<&Document>,
    state: Option<MissionState>,
) -> Option<String> {
    let PlanReview { validation, analysis, .. } = review;
    if let Some(cause) = current.and_then(|document| document.metadata.unreadable.clone()) {
        return Some(cause);
    }
    Some(match (state, analysis.recommendation) {
        (None, _) if current.is_some() => {
            "mission.md cannot be read as a mission; mend it or move it away".into()
        }
        (Some(MissionState::UnderWay), _) => "a mission is under way; complete it first".into(),
        (Some(MissionState::Clarifying), _) => {
            let open =
                current?.questions().filter(|question| question.open && question.must_answer);
            format!(
                "must-answer questions are open: {}",
                some_of(&open.map(|q| &q.id).collect::<Vec<_>>())
            )
        }
        _ if !validation.valid => format!(
            "the plan is invalid: {}",
            [&validation.errors[..], &validation.security_issues].concat().join("; ")
        ),
        (_, Approach::Proceed) => return None,
        _ => format!("the plan is track {}. {}", analysis.track, analysis.next_step),
    })
}
