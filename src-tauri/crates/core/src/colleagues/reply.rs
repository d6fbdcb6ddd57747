//! What a reply says, and the form that the page gives it in. Replies lie in mailboxes for years, so
//! every version of that form must keep opening.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::journal::{Handed, Handoff};
use crate::model::AnswerContent;
use crate::text::{pattern, tidy};
use crate::{Error, Result};

const VERSION: u32 = 1;
const MARK: &str = "clarify_reply";

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Said {
    Answer(AnswerContent),
    /// "Not mine to answer", with a note.
    Pass(String),
    /// They have cleared an answer that they gave before.
    Nothing,
}

/// Words that may be an answer, and are not taken for one.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Doubt {
    pub line: u32,
    /// As the reply has it.
    pub id: String,
    pub text: String,
    pub cause: String,
}

#[derive(Default)]
pub(super) struct Reading<'a> {
    pub said: Vec<(&'a Handed, Said)>,
    pub doubts: Vec<Doubt>,
    /// The lines that name no question, such as greetings.
    pub ignored: Vec<String>,
    /// The colleague's own sentences that were placed nowhere.
    pub unplaced: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct Filled {
    pub handoff: String,
    #[serde(default)]
    pub from: String,
    answers: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    id: String,
    #[serde(default)]
    choices: Vec<String>,
    #[serde(default)]
    text: String,
    #[serde(default)]
    not_mine: bool,
}

/// Whole or not.
pub fn is_from_page(text: &str) -> bool {
    text.contains(MARK)
}

/// The code of the handoff that this text is the page's reply to.
pub fn code_in(text: &str) -> Result<Option<String>> {
    Ok(Filled::find(text)?.map(|filled| filled.handoff))
}

/// Undoes what a mail program does: quoting, wrapping and curling. A reply that is `packed` has no
/// space or quotation mark in its texts but as an escape, so it comes back exactly.
fn mended(text: &str) -> String {
    let unquoted = pattern!(r"(?m)^(?:[ \t]*(?:>|&gt;))+").replace_all(text, "");
    let joint = if pattern!(r#"["“”„]packed["“”]"#).is_match(text) { "" } else { " " };
    let joined = unquoted.split_whitespace().collect::<Vec<_>>().join(joint);
    if joined.contains(&format!("\"{MARK}\"")) {
        joined
    } else {
        joined.replace(['“', '”', '„'], "\"")
    }
}

impl Filled {
    /// Null for a text that was typed. A mail may have words around it.
    pub fn find(text: &str) -> Result<Option<Self>> {
        Self::find_intact(text).or_else(|damage| {
            is_from_page(text)
                .then(|| Self::find_intact(&mended(text)).ok()?)
                .flatten()
                .map(Some)
                .ok_or(damage)
        })
    }

    fn find_intact(text: &str) -> Result<Option<Self>> {
        if pattern!(r"(?im)^Content-Transfer-Encoding: *(?:quoted-printable|base64)").is_match(text)
        {
            return Err(Error::Unreadable(
                "this is a mail as it is stored; open it, and copy its text".into(),
            ));
        }
        let start = match text.find(MARK) {
            // A tool on the way may have sorted the keys.
            Some(mark) => pattern!(r#"\{\s*"(?:clarify_reply|handoff|from|answers)""#)
                .find(text)
                .map_or(mark, |opening| opening.start().min(mark)),
            None if text.trim_start().starts_with('{') || text.contains("\"not_mine\"") => 0,
            None => return Ok(None),
        };
        let damaged = |cause: String| {
            Error::Unreadable(format!(
                "the reply {cause}; ask for the saved file, or for all of its text"
            ))
        };
        if text.trim_start().starts_with("<!doctype") {
            return Err(Error::Unreadable(
                "this is the page itself, and not its reply; ask them to press “Save reply” there"
                    .into(),
            ));
        }
        let mut values =
            serde_json::Deserializer::from_str(&text[start..]).into_iter::<serde_json::Value>();
        let value = values.next().transpose().map_err(|error| {
            let line = text[..start].matches('\n').count() + error.line();
            damaged(if error.is_eof() {
                format!("is cut short at line {line}")
            } else {
                format!("is damaged at line {line}")
            })
        })?;
        if text[start + values.byte_offset()..].contains(MARK) {
            return Err(Error::Invalid("this holds several replies; give one at a time".into()));
        }
        let value = value.unwrap_or_default();
        match value[MARK].as_u64() {
            Some(version) if version > VERSION.into() => Err(Error::Unreadable(format!(
                "the reply is version {version}, from a newer Clarify; update this one"
            ))),
            Some(_) => serde_path_to_error::deserialize(value)
                .map_err(|error| damaged(format!("is damaged ({error})"))),
            None => {
                Err(Error::Unreadable("this is JSON, but no reply from a page of Clarify's".into()))
            }
        }
    }

    pub fn read<'a>(&self, handoff: &'a Handoff) -> Result<Reading<'a>> {
        let mut reading = Reading::default();
        for Entry { id, choices, text, not_mine } in &self.answers {
            let unfit = |cause: &str| {
                Error::Invalid(format!("the reply does not fit its page: {id:.40} {cause}"))
            };
            let handed = handoff
                .questions
                .iter()
                .find(|handed| handed.question.id == *id)
                .ok_or_else(|| unfit("was not asked"))?;
            if reading.said.iter().any(|(earlier, _)| std::ptr::eq(*earlier, handed)) {
                return Err(unfit("is answered twice"));
            }
            let picked: Option<Vec<_>> =
                choices.iter().map(|letter| handed.choice(letter).cloned()).collect();
            let picked = picked
                .filter(|picked| picked.len() < 2 || handed.multiple)
                .filter(|picked| picked.is_empty() || !not_mine);
            let answer = AnswerContent {
                choices: picked.ok_or_else(|| unfit("cannot have those choices"))?,
                text: tidy(text),
            };
            match not_mine {
                true => reading.said.push((handed, Said::Pass(answer.text))),
                false if answer == AnswerContent::default() => {
                    reading.said.push((handed, Said::Nothing))
                }
                false => reading.said.push((handed, Said::Answer(answer))),
            }
        }
        Ok(reading)
    }
}
