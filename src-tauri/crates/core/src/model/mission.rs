use schemars::JsonSchema;
use serde::Serialize;

/// What a mission file says besides its questions.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Mission {
    pub id: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// Null while it is `TBD`.
    pub track: Option<u32>,
    pub iteration: Option<u32>,
    pub status: String,
    pub parent_mission: Option<String>,
    pub intent: String,
    pub scope: Vec<String>,
    pub steps: Vec<String>,
    pub verification: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum MissionState {
    None,
    Clarifying,
    /// Still clarifying in the file, with every must-answer question answered.
    Answered,
    Planned,
    UnderWay,
    Completed,
}

impl Mission {
    /// `needs-clarification` and the like count too, and so does `planning`, which comes before the plan.
    pub fn is_clarifying(&self) -> bool {
        self.status.is_empty()
            || self.status == "planning"
            || self.status.starts_with("clarify")
            || self.status.ends_with("clarification")
    }

    /// Only a status that is known to come after the questions lets them stay open.
    pub(crate) fn is_past_questions(&self) -> bool {
        const LATER: &str = "planned active executing executed in-progress under-way applied paused failed completed";
        LATER.split(' ').any(|status| status == self.status.replace(['_', ' '], "-"))
    }

    /// A status that is not known is taken as under way, so that nothing overwrites the mission.
    pub(crate) fn state(&self, has_open_must_answer: bool) -> MissionState {
        match self.status.as_str() {
            _ if self.is_clarifying() && has_open_must_answer => MissionState::Clarifying,
            _ if self.is_clarifying() => MissionState::Answered,
            "planned" => MissionState::Planned,
            "completed" => MissionState::Completed,
            _ => MissionState::UnderWay,
        }
    }
}
