use schemars::JsonSchema;
use serde::Serialize;

use crate::Error;
use crate::journal::{LastSend, Lowered, Recovery};
use crate::model::{DecisionStatus, Document, Flag, Flags, Progress, Section};
use crate::receipts::Doubt;
use crate::reconcile::Shared;
use crate::text::conflict::CONFLICT;

/// One file of a project, with all that the journal and the evaluation add.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct FileView {
    pub path: String,
    /// The path within the project.
    pub name: String,
    /// It stands for a host's rows, so its path, its lines and its counts mean nothing to a person.
    #[serde(skip)]
    pub is_record: bool,
    /// Null where the file cannot be read. A window keeps the last good one instead.
    pub document: Option<Document>,
    /// Why the file cannot be read now.
    pub problem: Option<Error>,
    /// Why its journal cannot be used. No answer can be saved meanwhile.
    pub journal_problem: Option<Error>,
    /// Why the evaluation of its answers cannot be read.
    pub evaluation_problem: Option<Error>,
    pub recovery: Recovery,
    #[serde(skip)]
    pub lowered: Vec<Lowered>,
    #[serde(skip)]
    pub last_send: Option<LastSend>,
    #[serde(skip)]
    pub shared: Option<Shared>,
    /// Its Sends go into the repository, and its answers may be other people's.
    pub is_shared: bool,
    pub progress: Progress,
    /// One for each section of the document.
    pub section_progress: Vec<Progress>,
    pub status_counts: Vec<StatusCount>,
    pub can_undo: bool,
    pub can_redo: bool,
    #[serde(skip)]
    pub undo_order: u64,
    #[serde(skip)]
    pub redo_order: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct StatusCount {
    pub status: DecisionStatus,
    pub count: u32,
}

impl FileView {
    /// Sets the document and the counts that go with it.
    pub fn show(&mut self, document: Document) {
        self.progress = document.progress();
        self.section_progress = document.sections.iter().map(Section::progress).collect();
        let count =
            |status| document.decisions.iter().filter(|d| d.status == status).count() as u32;
        let counts = DecisionStatus::ALL.map(|status| StatusCount { status, count: count(status) });
        self.status_counts = counts.into_iter().filter(|counted| counted.count > 0).collect();
        if let Some(cause) = document.metadata.unreadable.clone().filter(|_| document.is_blank()) {
            self.problem = Some(Error::Unreadable(cause).in_file(&self.name));
        }
        self.document = Some(document);
    }

    /// Refuses a file that is nobody's word as it stands, and names it.
    pub fn require_readable(&self) -> Result<(), Error> {
        let own = self.document.as_ref().and_then(|document| document.require_intact().err());
        let unmerged = self.is_unmerged().then(|| Error::MergeConflict(CONFLICT.into()));
        own.or(unmerged)
            .map(|error| error.in_file(&self.name))
            .or_else(|| self.problem.clone())
            .map_or(Ok(()), Err)
    }

    /// Where git's conflict markers are, with the file's name.
    pub(super) fn conflict(&self) -> Option<String> {
        match self.require_readable().err()? {
            Error::MergeConflict(cause) if !self.is_unmerged() => Some(cause),
            _ => None,
        }
    }

    /// The markers stand only around answers, and the document has those of both sides.
    pub(super) fn is_unmerged(&self) -> bool {
        self.shared.as_ref().is_some_and(|shared| shared.is_unmerged)
    }

    pub fn doubts(&self) -> &[Doubt] {
        self.shared.as_ref().map_or(&[], |shared| &shared.post.doubts)
    }

    /// A flag that stands where none is read leaves both guards in doubt.
    pub(super) fn has_stray_flag(&self) -> bool {
        self.document
            .iter()
            .flat_map(|document| &document.unread)
            .any(|unread| unread.code == "stray_flag")
    }

    pub fn is_archived(&self) -> bool {
        self.document.as_ref().is_some_and(|document| document.archived)
    }

    pub(super) fn is_gone(&self) -> bool {
        matches!(self.problem, Some(Error::NotFound(_)))
    }

    pub(super) fn holds_nothing(&self) -> bool {
        let is_placeholder = self.document.as_ref().is_some_and(Document::holds_nothing);
        self.is_gone() || (is_placeholder && self.recovery.losses().next().is_none())
    }

    /// The flags, with each cause naming the file. A file that cannot be read has both unknown.
    pub(super) fn flags(&self) -> Flags {
        let named = |flag: &Flag| match flag {
            Flag::Unknown(cause) => Flag::Unknown(format!("{}: {cause}", self.name)),
            known => known.clone(),
        };
        match &self.document {
            Some(Document { flags, .. }) => Flags {
                scope_recommendation: named(&flags.scope_recommendation),
                contradictory_inputs: named(&flags.contradictory_inputs),
            },
            None if self.is_gone() => Flags::default(),
            None => {
                let unknown =
                    Flag::Unknown(self.problem.as_ref().map(Error::to_string).unwrap_or_default());
                Flags { scope_recommendation: unknown.clone(), contradictory_inputs: unknown }
            }
        }
    }
}
