use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Who has a file: the person, or the agent. The times are RFC 3339, in UTC.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Handover {
    /// The person has changed it in the window, and has not sent that.
    pub held: bool,
    pub sent: Option<String>,
    /// Higher for a later send, whatever the clock has done.
    #[serde(skip)]
    pub order: Option<u64>,
    /// When an agent went on from the last send.
    pub received: Option<String>,
    /// The last send was taken back.
    pub taken_back: bool,
}

/// The last questions that came to a file.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrival {
    /// When they were written. RFC 3339, in UTC.
    pub time: Option<String>,
    /// How many came open since the person last looked.
    pub unviewed: u32,
}
