//! In a shared repository, each Send, Take back and Decline is one signed receipt.

use std::path::{Path, PathBuf};

use clarify_core::check::FileView;
use clarify_core::journal::{Desk, Record};
use clarify_core::receipts::{Body, Handing, Part, Person};
use clarify_core::{Error, Result};

use super::Project;
use crate::documents::files::BranchCopy;
use crate::journals::now;
use crate::mailbox::names_in;
use crate::remote::{Watched, stage};

impl Project {
    pub(super) fn is_shared(&self) -> bool {
        self.storage.shared_top(self.dir()).is_some()
    }

    /// Returns the receipt's path. Null where there are no parts.
    pub(super) fn publish(
        &self,
        act: Handing,
        parts: Vec<(&FileView, Part)>,
    ) -> Result<Option<PathBuf>> {
        let storage = &self.storage;
        let top_of = |file: &FileView| {
            storage.shared_top(&storage.documents.real_path(file.path.as_ref())).map(Path::to_owned)
        };
        let Some(top) = parts.first().and_then(|(file, _)| top_of(file)) else { return Ok(None) };
        if let Some((file, _)) = parts.iter().find(|(file, _)| top_of(file).as_ref() != Some(&top))
        {
            return Err(Error::OutOfScope("this is a link into another repository".into())
                .in_file(&file.name));
        }
        let (mailbox, key) =
            (storage.mailboxes.at(&top), crate::person::key(&storage.mailboxes.key_path())?);
        let (files, parts): (Vec<_>, Vec<_>) = parts.into_iter().unzip();
        let body = Body {
            act,
            by: Person::new(&storage.person().unwrap_or_default(), key.public()).name,
            time: now(),
            order: storage.journals.next_order(),
            project: mailbox.project()?.into(),
            files: parts,
        };
        let (name, text) = body.clone().sign(&key)?;
        BranchCopy::at(&top).iter().try_for_each(|copy| stage(*copy, &body, &name, &text))?;
        let receipt = mailbox.deliver(&name, &text)?;
        for file in files {
            let sent = file.shared.as_ref().filter(|_| act == Handing::Send);
            let desk = sent.map_or(Desk::Withheld, |shared| shared.publishing.clone());
            let path = Path::new(&file.path);
            self.with_document(path).journal(path)?.0.record([Record::Desk(desk)])?;
        }
        self.push();
        Ok(Some(receipt))
    }

    /// In a branch's copy, pushes what waits. Where that fails, the project's blocker says why.
    pub fn push(&self) {
        let watched = BranchCopy::around(self.dir()).and_then(Watched::of);
        let _ = watched.map(|watched| watched.sync());
    }

    /// Where its Sends wait to be pushed, if it is in a branch's copy. A push may take the copy away.
    pub(super) fn outbox(&self) -> Option<PathBuf> {
        BranchCopy::around(self.dir()).map(BranchCopy::outbox)
    }
}

pub(super) fn is_pushed(outbox: PathBuf) -> bool {
    names_in(&outbox).is_ok_and(|names| names.is_empty())
}
