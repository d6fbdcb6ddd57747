use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done. Programs match on `code`; `message` is for people.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(tag = "code", content = "message", rename_all = "snake_case")]
#[error("{0}")]
pub enum Error {
    /// A file, question, decision or project does not exist.
    NotFound(String),
    /// A size or nesting limit was passed.
    Limit(String),
    /// A file is not valid JSON, or is not of the kind that was needed.
    Unreadable(String),
    /// The request itself is wrong.
    Invalid(String),
    /// The request is sound, but a rule of the workflow forbids it now.
    Refused(String),
    /// The file is not UTF-8, and has no byte-order mark.
    Encoding(String),
    /// The question was reworded or removed since it was shown.
    QuestionChanged(String),
    /// The path is not within what was opened.
    OutOfScope(String),
    ReadOnly(String),
    /// Another program keeps writing the file.
    Busy(String),
    /// The journal cannot be used, so nothing was saved.
    Journal(String),
    Io(String),
    /// The file holds the markers of an unfinished merge.
    MergeConflict(String),
    /// An agent tried to give the person's word.
    PersonOnly(String),
    /// A git host wants a name and a password.
    Login(String),
    /// A git host cannot be reached.
    Offline(String),
}

impl Error {
    /// Names the file in the message. The core sees only text, so its callers add the name.
    #[must_use]
    pub fn in_file(self, name: impl std::fmt::Display) -> Self {
        self.reworded(|message| format!("{name}: {message}"))
    }

    /// For a document that no person sees as text.
    #[must_use]
    pub fn without_line(self) -> Self {
        self.reworded(|message| match message.split_once(": ") {
            Some((place, cause)) if place.starts_with("line ") => cause.into(),
            _ => message.into(),
        })
    }

    fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        let (Self::NotFound(message)
        | Self::Limit(message)
        | Self::Unreadable(message)
        | Self::Invalid(message)
        | Self::Refused(message)
        | Self::Encoding(message)
        | Self::QuestionChanged(message)
        | Self::OutOfScope(message)
        | Self::ReadOnly(message)
        | Self::Busy(message)
        | Self::Journal(message)
        | Self::MergeConflict(message)
        | Self::PersonOnly(message)
        | Self::Login(message)
        | Self::Offline(message)
        | Self::Io(message)) = &mut self;
        *message = reword(message);
        self
    }
}
