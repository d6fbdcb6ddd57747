//! A whole project as the window and `check` see it.

use std::path::Path;

use clarify_core::check::{Check, Controls, FileView, ProjectFiles};
use clarify_core::plan::PlanView;
use clarify_core::{Document, Error, Recollections, Result};
use schemars::JsonSchema;
use serde::Serialize;

use super::{FileSummary, PLAN, Project, ReadOptions, name_of_folder};
use crate::documents::text_of;
use crate::remote::origin_of;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct ProjectView {
    pub id: String,
    pub name: String,
    /// Of two views, the one with the higher number is the later.
    pub revision: u32,
    pub files: ProjectFiles,
    pub check: Check,
    pub controls: Controls,
    /// One for each question file, in their order.
    pub listing: Vec<FileSummary>,
}

impl Project {
    /// Reads every file. Nothing is written in the project; found answers go on record.
    pub fn view(&self) -> ProjectView {
        self.view_for(ReadOptions::READ)
    }

    /// One document, with all that the journal and the rest of the project add.
    pub fn document(&self, path: &Path) -> Result<Document> {
        let mut document = self.read(path)?.document;
        if document.questions().any(|question| question.open) {
            self.recall_around(path).offer(&mut document);
        }
        Ok(self.linked(document))
    }

    /// Decisions, with the questions that they come from.
    pub(super) fn linked(&self, document: Document) -> Document {
        let questions = self.clarifications_file().ok().filter(|_| !document.decisions.is_empty());
        let linked = questions
            .and_then(|path| self.lock(path, ReadOptions::READ, Some(document.clone())).ok());
        linked.and_then(|locked| locked.snapshot.decisions).unwrap_or(document)
    }

    pub(crate) fn view_for(&self, options: ReadOptions) -> ProjectView {
        let members = &self.members;
        let mut files = ProjectFiles {
            has_mission_folder: members.has_mission_folder,
            warnings: members.warnings.clone(),
            origin: origin_of(self.dir()),
            ..ProjectFiles::default()
        };
        let mut recollections = Recollections::default();
        files.decisions = members
            .decisions
            .as_ref()
            .map(|path| self.file_view(path, options, &mut files, &mut recollections));
        files.questions = members
            .questions
            .iter()
            .map(|path| self.file_view(path, options, &mut files, &mut recollections))
            .collect();
        if options.is_in_full() {
            self.recall_others(&mut recollections);
            files
                .questions
                .iter_mut()
                .flat_map(|file| &mut file.document)
                .for_each(|document| recollections.offer(document));
        }
        files.plan =
            self.storage.exists(&self.mission_file(PLAN)).then(|| match self.review_plan() {
                Ok(review) => PlanView { review: Some(review), problem: None },
                Err(problem) => PlanView { review: None, problem: Some(problem) },
            });
        let check = files.check(false, self.storage.send_rule);
        let waiter = self.waiter();
        let awaited = waiter.as_ref().filter(|waiter| waiter.strict);
        let awaited = awaited.map(|_| files.check(true, self.storage.send_rule));
        let controls = files.controls(
            awaited.as_ref().unwrap_or(&check),
            &text_of(self.dir()),
            waiter.is_some(),
        );
        ProjectView {
            id: members.id.clone(),
            name: files
                .asker()
                .map_or_else(|| self.name(), |asker| name_of_folder(asker.project.as_ref())),
            revision: 0,
            listing: FileSummary::of_all(&files.questions),
            files,
            check,
            controls,
        }
    }

    /// Adds its warnings to `project`, and links the decisions there if they follow from it.
    pub(super) fn file_view(
        &self,
        path: &Path,
        options: ReadOptions,
        project: &mut ProjectFiles,
        recollections: &mut Recollections,
    ) -> FileView {
        let mut view =
            FileView { path: text_of(path), name: self.name_of(path), ..FileView::default() };
        view.is_record = self.storage.documents.label(path).is_some();
        let links = self.clarifications_file().is_ok_and(|first| first == path);
        let decisions =
            project.decisions.as_mut().and_then(|file| file.document.as_mut()).filter(|_| links);
        let file = self.lock(path, options, decisions.as_deref().cloned()).and_then(|locked| {
            let snapshot = locked.snapshot;
            decisions.into_iter().zip(snapshot.decisions).for_each(|(old, linked)| *old = linked);
            project.warnings.extend(snapshot.warnings);
            if options.is_in_full() {
                recollections.add(&view.name, &snapshot.ledger);
            }
            let orders = [false, true].map(|is_redo| snapshot.ledger.order_to_reverse(is_redo));
            [view.can_undo, view.can_redo] = orders.map(|order| order.is_some());
            [view.undo_order, view.redo_order] = orders.map(Option::unwrap_or_default);
            (view.recovery, view.journal_problem) = (snapshot.recovery, locked.journal_problem);
            (view.lowered, view.last_send) = (snapshot.lowered, snapshot.last_send);
            (view.shared, view.evaluation_problem) = (snapshot.shared, locked.evaluation_problem);
            view.is_shared = view.shared.is_some();
            snapshot.file
        });
        let file = match file {
            Err(Error::NotFound(cause)) if self.members.are_named => Err(Error::Unreadable(cause)),
            Ok(file) if self.members.are_named && file.document.holds_nothing() => {
                Err(Error::Unreadable("no questions or decisions were found in this file".into()))
            }
            file => file,
        };
        match file {
            Ok(mut file) => {
                // A file in a repository must not pass for another project's, or for an agent's.
                file.document.asker.take_if(|_| !self.is_request());
                let top = self.is_request().then(|| self.storage.shared_top(path)).flatten();
                file.document
                    .asker
                    .iter_mut()
                    .zip(top)
                    .for_each(|(asker, top)| asker.place_within(top));
                view.show(file.document);
            }
            Err(problem) => view.problem = Some(self.placed(problem, path)),
        }
        view
    }
}
