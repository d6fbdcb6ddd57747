//! The two guards. What cannot be read is never taken for permission.

use schemars::JsonSchema;
use serde::Serialize;

use super::{FileView, ProjectFiles};
use crate::model::Flag;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum GuardState {
    #[default]
    Off,
    Unknown,
    On,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Guards {
    pub scope_recommendation: GuardState,
    pub contradictory_inputs: GuardState,
}

/// The steps of skill-builder's workflow screens.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StepLayout {
    /// Research, Review, Detailed Research, Review, Confirm Decisions, Generate Skill.
    Six,
    /// Research, Detailed Research, Confirm Decisions, Generate Skill.
    Four,
    /// The same six as `Six`, and one more after Generate Skill.
    Seven,
}

impl From<&Flag> for GuardState {
    fn from(flag: &Flag) -> Self {
        match flag {
            Flag::Off => Self::Off,
            Flag::On => Self::On,
            Flag::Unknown(_) => Self::Unknown,
        }
    }
}

fn scope_of<'a>(files: impl IntoIterator<Item = &'a FileView>) -> GuardState {
    files
        .into_iter()
        .map(|file| state(file, &file.flags().scope_recommendation))
        .max()
        .unwrap_or_default()
}

fn state(file: &FileView, flag: &Flag) -> GuardState {
    GuardState::from(flag).max(if file.has_stray_flag() {
        GuardState::Unknown
    } else {
        GuardState::Off
    })
}

impl ProjectFiles {
    pub fn guards(&self) -> Guards {
        let contradiction =
            self.decisions.as_ref().map(|file| state(file, &file.flags().contradictory_inputs));
        Guards {
            scope_recommendation: scope_of(self.questions.iter().chain(&self.decisions)),
            contradictory_inputs: contradiction.unwrap_or_default(),
        }
    }

    /// The steps that the guards block, counted from 0.
    pub fn disabled_steps(&self, layout: StepLayout) -> Vec<u32> {
        let (after_review, generation, last) = match layout {
            StepLayout::Six => (2, 5, 5),
            StepLayout::Four => (1, 3, 3),
            StepLayout::Seven => (2, 5, 6),
        };
        let decisions = self.decisions.as_ref().and_then(|file| file.document.as_ref());
        let has_none =
            layout == StepLayout::Four && decisions.is_some_and(|d| d.decisions.is_empty());
        if scope_of(&self.questions) != GuardState::Off {
            (after_review..=last).collect()
        } else if self.guards() != Guards::default() || has_none {
            (generation..=last).collect()
        } else {
            Vec::new()
        }
    }
}
