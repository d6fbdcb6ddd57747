//! Handing questions to a colleague, and taking their reply in.

use std::path::Path;

use clarify_core::Result;
use clarify_core::colleagues::{Handing, Listed, Receipt, Receiving};
use clarify_core::journal::Act;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::write::Save;
use super::{Project, name_of_folder};
use crate::discovery::names::aidlc_folder_of;
use crate::documents::text_of;

#[derive(Debug, Clone, Default, Deserialize)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct HandingOff {
    pub to: String,
    /// By id or key. None means all that are open.
    pub questions: Vec<String>,
    /// A line from the sender.
    pub note: String,
    /// Gives the words, and puts nothing on record.
    pub dry_run: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct HandedOff {
    pub code: String,
    pub questions: Vec<Listed>,
    /// For a chat.
    pub message: String,
    pub reminder: String,
}

impl Project {
    /// The open ones among the questions then wait on that colleague. No answer is touched.
    pub fn hand_off(&self, path: &Path, what: &HandingOff) -> Result<HandedOff> {
        self.hand_over(path, what, |_| Ok(()))
    }

    /// The same, once `deliver` has taken the page.
    pub fn hand_off_page(
        &self,
        path: &Path,
        what: &HandingOff,
        deliver: impl Fn(&str) -> Result<()>,
    ) -> Result<HandedOff> {
        self.hand_over(path, what, |handing| deliver(&handing.page()?))
    }

    fn hand_over(
        &self,
        path: &Path,
        what: &HandingOff,
        deliver: impl Fn(&Handing) -> Result<()>,
    ) -> Result<HandedOff> {
        let sender = self.storage.person();
        self.without_hold().edit_or_plan(path, what.dry_run, |snapshot| {
            let document = &snapshot.file()?.document;
            let mut handing = Handing::new(document, &what.questions, &what.to, &text_of(path))?;
            let asker = document.asker.as_ref().filter(|_| self.is_request());
            let repository = aidlc_folder_of(path).and_then(Path::parent).unwrap_or(self.dir());
            handing.project =
                name_of_folder(asker.map_or(repository, |asker| asker.project.as_ref()));
            (handing.sender, handing.note) = (sender.clone(), what.note.clone());
            deliver(&handing)?;
            let handed = HandedOff {
                code: handing.code().into(),
                questions: handing.listed(),
                message: handing.message(),
                reminder: handing.reminder(&snapshot.ledger),
            };
            Ok((Save::of_handover(handing.deeds()), handed))
        })
    }

    /// In one operation, under the colleague's name.
    pub fn receive(&self, path: &Path, reply: &Receiving) -> Result<Receipt> {
        self.edit_or_plan(path, reply.dry_run, |snapshot| {
            let (receipt, edits, deeds) =
                reply.plan(&snapshot.file()?.document, &snapshot.ledger)?;
            let save = if edits.is_empty() {
                Save::default()
            } else {
                Save::of_answers(snapshot, Act::Change, &edits)?
            };
            Ok((Save { colleague: Some(receipt.from.clone()), ..save.and(deeds) }, receipt))
        })
    }

    /// The file whose questions went out with this code.
    pub(crate) fn handed_off(&self, code: &str) -> Option<&Path> {
        let ledger =
            |path: &Path| self.storage.journals.ledger(&self.storage.documents.real_path(path));
        self.documents()
            .map(|path| &**path)
            .find(|path| ledger(path).is_ok_and(|ledger| ledger.has_handoff(code)))
    }
}
