//! skill-builder's records as documents: `/skills/ID/context/clarifications.json` and
//! `decisions.json`.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use clarify_core::records::{Part, Skill};
use clarify_core::{Error, Result};

use super::{Documents, Replaced, Stamp};

pub type StoreResult<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

pub struct SkillEntry {
    /// As `skill_ids` has it.
    pub id: String,
    /// What a person calls it.
    pub name: String,
}

/// The host's tables. Each method is called off the main thread, and may block.
pub trait Records: Send + Sync + 'static {
    fn skill_ids(&self) -> StoreResult<Vec<String>>;

    /// The skill with this id, or with any other key that the host's commands take.
    fn find(&self, key: &str) -> StoreResult<Option<SkillEntry>> {
        Ok(Some(SkillEntry { id: key.into(), name: key.into() }))
    }

    /// In one transaction. A skill that is not there has no records.
    fn load(&self, skill_id: &str) -> StoreResult<Skill>;

    /// In one transaction: stores `new` if the skill's records are still `old`, and says whether
    /// they were.
    fn swap(&self, skill_id: &str, old: &Skill, new: &Skill) -> StoreResult<bool>;
}

pub struct RecordDocuments(AssertUnwindSafe<Arc<dyn Records>>);

enum Place<'a> {
    Root,
    Skill(&'a str),
    Context(&'a str),
    Document(&'a str, Part),
}

const CONTEXT: &str = "context";
const FILES: [(&str, Part); 2] =
    [("clarifications.json", Part::Questions), ("decisions.json", Part::Decisions)];

fn missing() -> Error {
    Error::NotFound("there is no such record".into())
}

fn from_store<T>(result: StoreResult<T>) -> Result<T> {
    result.map_err(|error| Error::Io(error.to_string()))
}

fn place(path: &Path) -> Result<Place<'_>> {
    let within = path.strip_prefix(RecordDocuments::ROOT).map_err(|_| missing())?;
    Ok(match within.iter().map(|name| name.to_str().unwrap_or_default()).collect::<Vec<_>>()[..] {
        [] => Place::Root,
        [id] => Place::Skill(id),
        [id, CONTEXT] => Place::Context(id),
        [id, CONTEXT, name] => {
            Place::Document(id, FILES.iter().find(|(file, _)| *file == name).ok_or_else(missing)?.1)
        }
        _ => return Err(missing()),
    })
}

impl RecordDocuments {
    pub const ROOT: &str = "/skills";

    pub fn new(records: Arc<dyn Records>) -> Self {
        Self(AssertUnwindSafe(records))
    }
}

impl fmt::Debug for RecordDocuments {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("RecordDocuments")
    }
}

impl Documents for RecordDocuments {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let Place::Document(id, part) = place(path)? else { return Err(missing()) };
        from_store(self.0.load(id))?.text(part).map(String::into_bytes).ok_or_else(missing)
    }

    /// Decisions are taken in either form, since drafts are made in Markdown.
    fn replace(&self, path: &Path, expected: Option<&[u8]>, bytes: &[u8]) -> Result<Replaced> {
        let path = path.with_extension("json");
        let Place::Document(id, part) = place(&path)? else { return Err(missing()) };
        let old = from_store(self.0.load(id))?;
        if old.text(part).as_ref().map(String::as_bytes) != expected {
            return Ok(Replaced::Outdated);
        }
        let new = old.with_text(id, part, bytes, jiff::Timestamp::now().as_millisecond())?;
        Ok(if new == old || from_store(self.0.swap(id, &old, &new))? {
            Replaced::Done
        } else {
            Replaced::Outdated
        })
    }

    fn list(&self, folder: &Path) -> Result<Vec<(PathBuf, bool)>> {
        Ok(match place(folder)? {
            Place::Root => {
                from_store(self.0.skill_ids())?.iter().map(|id| (folder.join(id), true)).collect()
            }
            Place::Skill(_) => vec![(folder.join(CONTEXT), true)],
            Place::Context(id) => {
                let skill = from_store(self.0.load(id))?;
                let present = FILES.iter().filter(|(_, part)| skill.updated_at(*part).is_some());
                present.map(|(name, _)| (folder.join(name), false)).collect()
            }
            Place::Document(..) => return Err(Error::Invalid("this is no folder".into())),
        })
    }

    fn stamp(&self, path: &Path) -> Result<Stamp> {
        let Place::Document(id, part) = place(path)? else {
            return Ok(Stamp { modified: SystemTime::UNIX_EPOCH, length: 0, is_folder: true });
        };
        let skill = from_store(self.0.load(id))?;
        let (time, text) = skill.updated_at(part).zip(skill.text(part)).ok_or_else(missing)?;
        let modified =
            SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(time.max(0) as u64));
        Ok(Stamp {
            modified: modified.unwrap_or(SystemTime::UNIX_EPOCH),
            length: text.len() as u64,
            is_folder: false,
        })
    }

    fn label(&self, path: &Path) -> Option<String> {
        let as_json = path.with_extension("json");
        Some(match place(path).or_else(|_| place(&as_json)).ok()? {
            Place::Root => return None,
            Place::Skill(id) | Place::Context(id) => {
                let found = self.0.find(id).ok().flatten();
                found.map_or_else(|| format!("Skill {id}"), |skill| skill.name)
            }
            Place::Document(_, Part::Questions) => "Questions".into(),
            Place::Document(_, Part::Decisions) => "Decisions".into(),
        })
    }

    fn has_moves(&self) -> bool {
        false
    }
}
