use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use specta::Type;

/// Who has a file: the person, or the agent. The times are RFC 3339, in UTC.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, Type, JsonSchema)]
#[non_exhaustive]
pub struct Handover {
    /// The person has changed it in the window, and has not sent that.
    pub held: bool,
    pub sent: Option<String>,
    /// When an agent went on from the last send.
    pub received: Option<String>,
}
