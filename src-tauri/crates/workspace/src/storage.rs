use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clarify_core::check::SendRule;
use clarify_core::journal::{Place, Via};

use crate::corrections::Corrections;
use crate::documents::{Documents, text_of};
use crate::journals::Journals;
use crate::mailbox::{ASKED, Mailbox, Mailboxes};
use crate::waiters::Waiters;

/// Where the documents and their journals are, and how patient to be with other programs.
#[derive(Debug, Clone)]
pub(crate) struct Storage {
    pub documents: Arc<dyn Documents>,
    pub journals: Journals,
    pub waiters: Waiters,
    pub mailboxes: Mailboxes,
    /// Holds a folder for each request that an agent has made, outside shared repositories.
    pub requests: PathBuf,
    /// The first copy of the samples. Later ones have a number after this name.
    pub samples: PathBuf,
    /// The file that has the person's name.
    pub settings: PathBuf,
    /// Whether a person sees the projects that are followed.
    pub has_screen: bool,
    /// Whether a change makes agents wait until it is sent.
    pub holds: bool,
    /// What `ProjectView::check` goes by.
    pub send_rule: SendRule,
    /// The way that the person's words come.
    pub via: Via,
    pub second_root: Option<PathBuf>,
    pub settle_time: Duration,
}

/// By its settings, since a store cannot be compared.
impl PartialEq for Storage {
    fn eq(&self, other: &Self) -> bool {
        (&self.settings, &self.second_root, self.settle_time)
            == (&other.settings, &other.second_root, other.settle_time)
    }
}

impl Storage {
    pub fn corrections(&self) -> Corrections {
        Corrections(self.requests.with_file_name("corrected"))
    }

    pub fn person(&self) -> Option<String> {
        crate::person::name(&self.settings)
    }

    /// The top of the shared repository that a real path is in.
    pub fn shared_top<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        let can_be_shared = self.documents.are_files() && !path.starts_with(&self.requests);
        can_be_shared.then(|| self.mailboxes.top_of(path)).flatten()
    }

    pub fn mailbox(&self, path: &Path) -> Option<Arc<Mailbox>> {
        self.shared_top(path).map(|top| self.mailboxes.at(top))
    }

    /// Whether it holds a folder for each request.
    pub fn holds_requests(&self, folder: &Path) -> bool {
        folder == self.requests || folder.ends_with(ASKED)
    }

    /// For a request's file.
    pub fn is_request(&self, file: &Path) -> bool {
        file.ancestors().nth(2).is_some_and(|folder| self.holds_requests(folder))
    }

    pub fn place_of(&self, document: &Path, repository: Vec<String>) -> Place {
        let folder = document.parent().and_then(|folder| self.documents.identity(folder));
        Place { path: text_of(document), folder, repository }
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.documents.stamp(path).is_ok()
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.documents.stamp(path).is_ok_and(|stamp| stamp.is_folder)
    }
}
