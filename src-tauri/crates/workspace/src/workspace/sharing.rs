//! Sharing a repository, and its list of people.

use std::path::{Path, PathBuf};

use clarify_core::receipts::{Key, People, Person};
use clarify_core::{Address, Error, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::Workspace;
use crate::documents::files::{self, BranchCopy, Repository, create_parent};
use crate::documents::{Replaced, if_present, text_of};
use crate::git::Git;
use crate::journals::random_id;
use crate::mailbox::{PEOPLE, PROJECT, project_file, unlinked};
use crate::person;
use crate::storage::Storage;

const READABLE: [&str; 3] = [
    "Your name, and this computer's public key.",
    "Each question that an agent asks here from now on, with what it wrote just before.",
    "Each Send from now on: the questions, answers and decisions as they then stand, who gave each, and when. Also each Take back, and each Decline with its reason.",
];

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Sharing {
    /// The top of the repository.
    pub folder: String,
    /// What all who can read the repository will be able to read.
    pub readable: Vec<String>,
    pub changed: Vec<String>,
    /// A message for someone who is to answer here.
    pub invitation: String,
    pub next_step: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Listed {
    pub name: String,
    /// The public key's line.
    pub key: String,
    pub fingerprint: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Listing {
    /// Whose Sends count here.
    pub people: Vec<Listed>,
    /// Where that is said, or why nobody's do.
    pub source: String,
    /// Those that only this branch lists.
    pub proposed: Vec<Listed>,
}

impl From<&Person> for Listed {
    fn from(Person { name, key }: &Person) -> Self {
        Self { name: name.clone(), key: key.line(), fingerprint: key.fingerprint() }
    }
}

/// An address may hold a login, which is no part of an invitation.
fn address_of(top: &Path) -> Option<String> {
    let address = Git::within(top).lines(&["config", "remote.origin.url"]).ok()?.pop()?;
    Some(Address::read(&address).ok()?.as_str().into())
}

/// Returns the path, where its text changes.
fn change(
    top: &Path,
    name: &str,
    is_dry_run: bool,
    new: impl Fn(Option<Vec<u8>>) -> Result<Vec<u8>>,
) -> Result<Option<String>> {
    let path = unlinked(top, name)?;
    let attempt = || {
        let old = if_present(files::read(&path))?;
        let new = new(old.clone())?;
        if is_dry_run || old.as_ref() == Some(&new) {
            return Ok(old != Some(new));
        }
        match create_parent(&path).and_then(|()| files::replace(&path, old.as_deref(), &new))? {
            Replaced::Done => Ok(true),
            Replaced::Outdated => {
                Err(Error::Busy("another program has just written it; try again".into()))
            }
        }
    };
    attempt()
        .map(|has_changed| has_changed.then(|| text_of(&path)))
        .map_err(|error| error.in_file(name))
}

fn change_people(
    top: &Path,
    is_dry_run: bool,
    new: impl Fn(&People) -> Result<String>,
) -> Result<Option<String>> {
    change(top, PEOPLE, is_dry_run, |old| {
        Ok(new(&old.map(People::read).transpose()?.unwrap_or_default())?.into())
    })
}

impl Workspace {
    /// Goes by receipts alone, with the signers in this file if one is named, and puts nothing on record.
    pub fn for_gate(self, people: Option<&Path>) -> Result<Self> {
        let named = people.map(|path| {
            let people = files::read(path)
                .and_then(People::read)
                .map_err(|error| error.in_file(path.display()))?;
            Result::<_>::Ok((people.all(), text_of(path)))
        });
        let mailboxes = self.storage.mailboxes.for_gate(named.transpose()?);
        Ok(Self { storage: Storage { mailboxes, ..self.storage }, ..self })
    }

    /// A shallow clone cannot tell that a receipt has gone from its branch.
    pub fn require_history(&self, dir: &Path) -> Result<()> {
        if Repository::around(&self.real_path(dir))
            .is_some_and(|repository| repository.is_shallow())
        {
            let cause = "this clone is shallow, and cannot tell whether a receipt has gone; run `git fetch --unshallow`";
            return Err(Error::Invalid(cause.into()));
        }
        Ok(())
    }

    fn own_person(&self) -> Result<Person> {
        let key = person::key(&self.storage.mailboxes.key_path())?;
        Ok(Person::new(&self.storage.person().unwrap_or_default(), key.public()))
    }

    pub fn whoami(&self) -> Result<Listed> {
        Ok(Listed::from(&self.own_person()?))
    }

    fn folder(&self, dir: &Path) -> Result<PathBuf> {
        if !self.storage.is_folder(dir) || !self.storage.documents.are_files() {
            return Err(Error::NotFound("there is no such folder".into()).in_file(dir.display()));
        }
        Ok(self.real_path(dir))
    }

    fn shared(&self, dir: &Path) -> Result<PathBuf> {
        let unshared =
            || Error::Refused("this repository is not shared; run `clarify share`".into());
        self.storage.shared_top(&self.folder(dir)?).map(Into::into).ok_or_else(unshared)
    }

    /// Makes `.clarify/` at the top of the repository, or in this folder where there is none.
    pub fn share(&self, dir: &Path, is_dry_run: bool) -> Result<Sharing> {
        let dir = self.folder(dir)?;
        if BranchCopy::around(&dir).is_some() {
            return Err(Error::Refused(
                "this comes from a repository that is shared already".into(),
            ));
        }
        let repository = Repository::around(&dir).map(|repository| repository.top);
        let (top, person) =
            (repository.or(self.storage.shared_top(&dir)).unwrap_or(&dir), self.own_person()?);
        // The default branch may have been shared since this one left it.
        let id = self
            .storage
            .mailboxes
            .at(top)
            .project()
            .map_or_else(|_| random_id() + &random_id(), Into::into);
        let people = change_people(top, is_dry_run, |people| Ok(people.with(&person)))?;
        let project = change(top, PROJECT, is_dry_run, |old| {
            Ok(old.unwrap_or_else(|| project_file(id.clone()).into()))
        })?;
        let place = match repository.and_then(address_of) {
            Some(address) => format!(
                "In Clarify, choose “Add a repository”, and paste this message. The repository is:\n{address}"
            ),
            None => format!(
                "Open your copy of the folder “{}” in Clarify, answer, and press Send.",
                top.file_name().unwrap_or_default().display()
            ),
        };
        let next_step = repository.map_or(
            "Put this folder where the others and their agents can reach it.",
            |_| "Commit .clarify, and merge it into the default branch.",
        );
        Ok(Sharing {
            folder: text_of(top),
            readable: READABLE.map(Into::into).into(),
            changed: people.into_iter().chain(project).collect(),
            invitation: format!(
                "{} would like you to answer the questions that agents ask in a project.\n{place}\n\
                 Your first Send names your key. It counts once {0} has added that.\n",
                person.name
            ),
            next_step: format!(
                "{next_step} Nothing from before is published, so send again what an agent still needs."
            ),
        })
    }

    pub fn people(&self, dir: &Path) -> Result<Listing> {
        let Some(mailbox) = self.storage.mailbox(&self.folder(dir)?) else {
            let source =
                "This project is not shared, so only this computer's person counts.".into();
            return Ok(Listing { people: vec![self.whoami()?], source, proposed: Vec::new() });
        };
        let signers = mailbox.signers();
        let proposed =
            signers.proposed.iter().filter(|person| signers.name_of(&person.key).is_none());
        Ok(Listing {
            people: signers.people.iter().map(Into::into).collect(),
            source: match &signers.problem {
                Some(cause) => format!("No Send counts here, since {cause}."),
                None => format!("As listed {}.", signers.place),
            },
            proposed: proposed.map(Into::into).collect(),
        })
    }

    /// `key` is a public key's line, or the fingerprint of one that signed a receipt here.
    pub fn add_person(&self, dir: &Path, name: &str, key: &str) -> Result<Listing> {
        let (top, key) = (self.shared(dir)?, key.trim());
        let key = match Key::read(key) {
            Some(key) => key,
            None if key.starts_with("SHA256:") => self.storage.mailboxes.at(&top).key_with(key).ok_or_else(|| {
                Error::NotFound(format!("no receipt here is signed by {key:.60}; fetch their branch, or give the key that `clarify whoami` prints for them"))
            })?,
            None => return Err(Error::Invalid("give a public key's line, or a fingerprint that starts with SHA256:".into())),
        };
        change_people(&top, false, |people| Ok(people.with(&Person::new(name, key.clone()))))?;
        self.people(dir)
    }

    /// `name` may be the fingerprint of one of their keys.
    pub fn remove_person(&self, dir: &Path, name: &str) -> Result<Listing> {
        change_people(&self.shared(dir)?, false, |people| people.without(name))?;
        self.people(dir)
    }
}
