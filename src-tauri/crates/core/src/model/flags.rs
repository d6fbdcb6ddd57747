//! The guard flags in a file's metadata. One that cannot be told is unknown, never off.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::{Metadata, MetadataEntry};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Flags {
    pub scope_recommendation: Flag,
    pub contradictory_inputs: Flag,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(tag = "state", content = "cause", rename_all = "snake_case")]
pub enum Flag {
    #[default]
    Off,
    On,
    Unknown(String),
}

pub(crate) const SCOPE: &str = "scope_recommendation";
pub(crate) const CONTRADICTION: &str = "contradictory_inputs";
/// The code of a warning that stands for the scope flag.
pub(crate) const SCOPE_WARNING: &str = "scope_guard_triggered";
pub(crate) const NAMES: [&str; 2] = [SCOPE, CONTRADICTION];

pub(crate) fn is_yes(word: &str) -> bool {
    ["true", "yes", "on", "y", "1"].iter().any(|yes| yes.eq_ignore_ascii_case(word.trim()))
}

pub(crate) fn is_no(word: &str) -> bool {
    ["false", "no", "off", "n", "0", "revised"]
        .iter()
        .any(|no| no.eq_ignore_ascii_case(word.trim()))
}

pub(crate) fn read(metadata: &Metadata) -> Flags {
    Flags {
        scope_recommendation: flag(metadata, SCOPE),
        contradictory_inputs: flag(metadata, CONTRADICTION),
    }
}

fn flag(metadata: &Metadata, name: &str) -> Flag {
    let mut flags: Vec<Flag> =
        metadata.entries.iter().map(|entry| entry_flag(entry, name)).collect();
    flags.extend(metadata.unreadable.clone().map(Flag::Unknown));
    if flags.contains(&Flag::On) {
        return Flag::On;
    }
    flags.into_iter().find(|flag| *flag != Flag::Off).unwrap_or_default()
}

/// `scopeRecommendation` and `scope-recommendation` mean the flag too.
fn letters(key: &str) -> impl Iterator<Item = u8> {
    key.bytes().filter(|byte| !matches!(byte, b'_' | b'-'))
}

fn entry_flag(entry: &MetadataEntry, name: &str) -> Flag {
    let unknown = |what: &str| Flag::Unknown(format!("line {}: `{name}` {what}", entry.line));
    let warns = |value: &Value| {
        value
            .get("code")
            .unwrap_or(value)
            .as_str()
            .is_some_and(|code| code.trim().eq_ignore_ascii_case(SCOPE_WARNING))
    };
    let word = match &entry.value {
        Ok(value) if name == SCOPE && entry.key == "warning" && warns(value) => return Flag::On,
        Err(text) if name == SCOPE && text.contains(SCOPE_WARNING) => {
            return unknown("cannot be read");
        }
        Err(text) if text.to_lowercase().contains(name) => return unknown("cannot be read"),
        _ if !letters(&entry.key).eq(letters(name)) => return Flag::Off,
        Ok(Value::String(word)) => word.clone(),
        Ok(Value::Null) | Err(_) => return Flag::Off,
        Ok(value) => value.to_string(),
    };
    match word {
        word if is_yes(&word) => Flag::On,
        word if is_no(&word) => Flag::Off,
        _ => unknown("is neither true nor false"),
    }
}
