//! A line of `.mission/execution.log`, in logfmt.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum LogLevel {
    Debug,
    #[default]
    Info,
    Success,
    Warn,
    Error,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct LogEntry {
    pub time: String,
    pub level: LogLevel,
    pub msg: String,
    pub mission_id: String,
    pub step: String,
}

impl LogEntry {
    /// Always one line, whatever the message holds.
    pub fn line(&self) -> String {
        let level = format!("{:?}", self.level).to_lowercase();
        let fields = [
            ("time", &self.time),
            ("level", &level),
            ("msg", &self.msg),
            ("mission_id", &self.mission_id),
            ("step", &self.step),
        ];
        let field = |(key, value): (&str, &String)| {
            let is_bare = !value.is_empty()
                && value.chars().all(|c| c.is_alphanumeric() || "-_.:/".contains(c));
            let quoted = || {
                serde_json::Value::from(value.as_str())
                    .to_string()
                    .replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
            };
            format!("{key}={}", if is_bare { value.clone() } else { quoted() })
        };
        fields.map(field).join(" ") + "\n"
    }
}
