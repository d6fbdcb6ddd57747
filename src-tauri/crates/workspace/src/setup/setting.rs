//! What Clarify needs in an agent's file, and what any kind of such file can do.

use clarify_core::{Error, Result};
use serde_json::Value;

/// What the person may have added to the server's command.
const OWN_FLAGS: [&str; 2] = ["--remote", "--no-window"];

/// One thing that Clarify needs in an agent's file, under a path of keys. A null in it must not be there.
#[derive(Clone)]
pub(super) struct Setting {
    pub path: Vec<String>,
    pub value: Value,
    pub claim: Claim,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim {
    /// An object, unless it starts another program. What the person has added stays, until it is removed.
    Server,
    Whole,
    /// A value that the person's own goes before.
    Unless,
    /// The item of a list that is this very word.
    Word,
    /// The item of a list that runs Clarify's hook.
    Hook,
}

/// A file that is edited in place, with its comments and layout.
pub(super) trait Config: std::fmt::Display {
    fn add(&mut self, setting: &Setting) -> Result<()>;
    /// As a plain value.
    fn get(&self, path: &[String]) -> Option<Value>;
    /// Whatever that leaves empty goes too.
    fn remove(&mut self, setting: &Setting);
}

pub(super) fn misshapen(path: &[String]) -> Error {
    Error::Unreadable(format!("`{}` is of another kind than this agent expects", path.join(".")))
}

impl Setting {
    pub fn new(path: &[&str], value: impl Into<Value>, claim: Claim) -> Self {
        Self { path: path.iter().map(|key| (*key).into()).collect(), value: value.into(), claim }
    }

    /// Whether this item of its list is Clarify's.
    pub fn owns(&self, item: &Value) -> bool {
        let Some(command) = item["command"].as_str().filter(|_| self.claim == Claim::Hook) else {
            return *item == self.value;
        };
        let words = item["args"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let line = words.fold(command.to_owned(), |line, word| line + " " + word);
        line.contains("clarify") && line.contains(" hook claude-code")
    }

    /// With the time-outs that the person has raised, and the flags that they have added.
    pub fn beside(&self, old: &Value) -> Self {
        let mut value = self.value.clone();
        let members = value.as_object_mut().into_iter().flatten();
        for (key, own) in members {
            if own.is_number() && old[key].as_f64() > own.as_f64() {
                *own = old[key].clone();
            } else if let (Some(own), Some(old)) = (own.as_array_mut(), old[key].as_array()) {
                let added = Vec::from_iter(
                    old.iter()
                        .filter(|word| OWN_FLAGS.iter().any(|flag| word == flag))
                        .filter(|word| !own.contains(word))
                        .cloned(),
                );
                own.extend(added);
            }
        }
        Self { value, ..self.clone() }
    }
}
