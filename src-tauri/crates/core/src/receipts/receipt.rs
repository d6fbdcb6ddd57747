//! A receipt's stored form: a signature, and below it the JSON that is signed. It is named by the
//! SHA-256 of that JSON. Add to it, and never change it.

use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use super::{Key, SecretKey};
use crate::formats::{decode, earlier_twin};
use crate::journal::Line;
use crate::limits::{NAME_CHARACTERS, check_receipt_size};
use crate::model::AnswerSource;
use crate::text::{pattern, sha256};
use crate::{Error, Result};

const VERSION: u32 = 1;
const SIGNATURE_END: &str = "-----END SSH SIGNATURE-----\n";
const EXTENSION: &str = ".receipt";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub act: Handing,
    /// What the sender calls themselves. The list of people has the name that counts.
    pub by: String,
    /// RFC 3339, in UTC. It is shown, and decides nothing.
    pub time: String,
    /// Higher for each receipt from one computer. It tells which Send a Take back is of.
    pub order: u64,
    /// The id in `.clarify/project`.
    pub project: String,
    pub files: Vec<Part>,
}

#[derive(Serialize, Deserialize)]
struct Signed {
    clarify_receipt: u32,
    fingerprint: String,
    #[serde(flatten)]
    body: Body,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Handing {
    Send,
    TakeBack,
    Decline,
}

/// All that holds for one file, so that it needs no earlier receipt.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// From the top of the repository, with `/`.
    pub path: String,
    /// The paths that it has left.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub was: Vec<String>,
    /// The short ids of the latest receipts that the sender had. Some may not be on this branch.
    pub replaces: Vec<String>,
    /// Those from unknown keys, which block no more.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) sets_aside: Vec<String>,
    pub(crate) says: Vec<Line>,
}

/// One whose signature holds.
#[derive(Debug, PartialEq)]
pub struct Receipt {
    pub name: String,
    pub key: Key,
    pub body: Body,
}

/// A JSON file and its Markdown twin are one document.
pub fn document_name(path: &str) -> String {
    earlier_twin(path.as_ref()).map_or_else(|| path.into(), |twin| twin.to_string_lossy().into())
}

impl Body {
    /// The name and the text of its file. Lines that have no time get its own.
    pub fn sign(mut self, key: &SecretKey) -> Result<(String, String)> {
        let lines = self.files.iter_mut().flat_map(|part| &mut part.says);
        for line in lines.filter(|line| line.time.is_empty()) {
            line.time.clone_from(&self.time);
            let is_found = line.given().is_some_and(|given| given.source == AnswerSource::File);
            line.by = (!is_found).then(|| self.by.clone());
        }
        let signed = Signed {
            clarify_receipt: VERSION,
            fingerprint: key.public().fingerprint(),
            body: self,
        };
        let json = format!("{:#}\n", serde_json::json!(signed));
        let text = key.sign(&json)? + &json;
        check_receipt_size(text.len() as u64).map(|()| (sha256(json.as_bytes()) + EXTENSION, text))
    }

    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.files.iter().flat_map(|part| part.was.iter().chain([&part.path]))
    }

    fn is_sound(&self) -> bool {
        let is_within = |path: &String| {
            let is_plain = |part| matches!(part, Component::Normal(name) if !name.eq_ignore_ascii_case(".git"));
            !path.is_empty() && Path::new(path).components().all(is_plain)
        };
        let is_short = |text: &String| {
            text.chars().count() <= NAME_CHARACTERS && !text.contains(char::is_control)
        };
        self.paths().all(is_within) && [&self.by, &self.time].into_iter().all(is_short)
    }
}

impl Receipt {
    pub fn is_name(name: &str) -> bool {
        name.ends_with(EXTENSION) && !name.starts_with('.')
    }

    /// What other receipts call the one with this name.
    pub fn id_of(name: &str) -> &str {
        name.get(..16).unwrap_or(name)
    }

    pub fn id(&self) -> &str {
        Self::id_of(&self.name)
    }

    /// `project` is the id of the one that it must be for.
    pub fn read(name: &str, bytes: Vec<u8>, project: &str) -> Result<Self> {
        let unreadable = |cause: &str| Error::Unreadable(cause.into());
        check_receipt_size(bytes.len() as u64)?;
        // A checkout or an editor may change the ends of lines.
        let text: String = decode(bytes)?
            .trim()
            .lines()
            .flat_map(|line| [line.trim_end_matches(['\r', ' ']), "\n"])
            .collect();
        let version = pattern!(r#""clarify_receipt":\s*([0-9]+)"#).captures(&text);
        if version.is_some_and(|found| found[1].parse().map_or(true, |own: u32| own > VERSION)) {
            return Err(unreadable("it is from a newer Clarify; update this one"));
        }
        let end = text.find(SIGNATURE_END).ok_or_else(|| unreadable("it has no signature"))?;
        let (signature, json) = text.split_at(end + SIGNATURE_END.len());
        let key = Key::that_signed(json, signature)
            .ok_or_else(|| unreadable("it was altered after it was signed"))?;
        if name != sha256(json.as_bytes()) + EXTENSION {
            return Err(unreadable("it was renamed: its name must be the SHA-256 of what it says"));
        }
        let Signed { fingerprint, body, .. } = serde_json::from_str(json).map_err(|error| {
            Error::Unreadable(format!(
                "its JSON is not as Clarify writes it, on line {}",
                error.line()
            ))
        })?;
        match body {
            _ if fingerprint != key.fingerprint() => {
                Err(unreadable("another key has signed it anew"))
            }
            _ if body.project != project => Err(unreadable("it was signed for another project")),
            _ if !body.is_sound() => {
                Err(unreadable("it has a path that leaves the project, or a name that is none"))
            }
            body => Ok(Self { name: name.into(), key, body }),
        }
    }

    /// Its part about one of these documents, with whether that has moved on to another path.
    pub(super) fn part_about(&self, documents: &[String]) -> Option<(&Part, bool)> {
        let is_meant = |path: &String| documents.contains(&document_name(path));
        let parts = || self.body.files.iter();
        let own = parts().find(|part| is_meant(&part.path)).map(|part| (part, false));
        own.or_else(|| Some((parts().find(|part| part.was.iter().any(is_meant))?, true)))
    }
}
