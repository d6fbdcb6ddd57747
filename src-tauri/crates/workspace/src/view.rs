//! A whole project as the window and `check` see it.

use std::path::Path;

use clarify_core::plan::PlanView;
use clarify_core::rules::{
    Action, BlockerCode, Check, FileView, ProjectFiles, Stage, link_decisions,
};
use clarify_core::{Document, Progress, Result};
use schemars::JsonSchema;
use serde::Serialize;
use specta::Type;

use crate::Project;
use crate::files::text_of;
use crate::journal::{Access, Journal};
use crate::look::Purpose;
use crate::missions::PLAN;

#[derive(Debug, Clone, PartialEq, Serialize, Type, JsonSchema)]
#[non_exhaustive]
pub struct ProjectView {
    pub id: String,
    pub name: String,
    /// Of two views, the one with the higher number is the later.
    pub revision: u32,
    pub files: ProjectFiles,
    pub check: Check,
}

/// A project's line in the inbox.
#[derive(Debug, Clone, PartialEq, Serialize, Type, JsonSchema)]
#[non_exhaustive]
pub struct ProjectSummary {
    pub id: String,
    pub name: String,
    pub stage: Stage,
    pub ready: bool,
    /// Something besides open questions stands in the way.
    pub needs_attention: bool,
    pub action: Action,
    pub next_step: String,
    pub progress: Progress,
    /// Its question files, those with open questions first.
    pub files: Vec<FileSummary>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type, JsonSchema)]
#[non_exhaustive]
pub struct FileSummary {
    pub path: String,
    pub name: String,
    pub progress: Progress,
}

impl ProjectView {
    pub(crate) fn summary(&self) -> ProjectSummary {
        use BlockerCode::{GateInsufficient, MustAnswerOpen, NoProject, QuestionsOpen};
        let file = |file: &FileView| FileSummary {
            path: file.path.clone(),
            name: file.name.clone(),
            progress: file.progress,
        };
        let mut files: Vec<_> = self.files.questions.iter().map(file).collect();
        files.sort_by_key(|file| file.progress.answered == file.progress.total);
        let mut codes = self.check.blockers.iter().map(|blocker| blocker.code);
        ProjectSummary {
            id: self.id.clone(),
            name: self.name.clone(),
            stage: self.check.stage,
            ready: self.check.ready,
            needs_attention: codes.any(|code| {
                !matches!(code, MustAnswerOpen | QuestionsOpen | GateInsufficient | NoProject)
            }),
            action: self.check.action,
            next_step: self.check.next_step.clone(),
            progress: self.check.progress,
            files,
        }
    }
}

impl ProjectSummary {
    pub(crate) fn sort(summaries: &mut [Self]) {
        summaries.sort_by_cached_key(|s| {
            (
                !s.needs_attention,
                s.ready,
                s.stage == Stage::Ready,
                s.name.to_lowercase(),
                s.id.clone(),
            )
        });
    }
}

impl Project {
    /// Reads every file. Nothing is written in the project; found answers go on record.
    pub fn view(&self) -> ProjectView {
        self.view_for(Purpose::Read)
    }

    pub(crate) fn glance(&self) -> ProjectView {
        self.view_for(Purpose::Glance)
    }

    /// One document, with all that the journal and the rest of the project add.
    pub fn document(&self, path: &Path) -> Result<Document> {
        let mut document = self.read(path)?.document;
        if let Ok(clarifications) = self.clarifications_file()
            && !document.decisions.is_empty()
            && let Ok(questions) = self.read(clarifications)
        {
            self.link(&mut document, &questions.document);
        }
        Ok(document)
    }

    /// The questions that wait on someone, as a message to send.
    pub fn ask_message(&self) -> String {
        let view = self.glance();
        clarify_core::ask_message(
            &view.name,
            view.files.questions.iter().filter_map(|file| file.document.as_ref()),
        )
    }

    pub(crate) fn view_for(&self, purpose: Purpose) -> ProjectView {
        let mut warnings = self.warnings.clone();
        let questions: Vec<_> = self
            .questions
            .iter()
            .map(|path| self.file_view(path, purpose, &mut warnings))
            .collect();
        let mut decisions =
            self.decisions.as_ref().map(|path| self.file_view(path, purpose, &mut warnings));
        let decided = decisions
            .as_mut()
            .and_then(|file| file.document.as_mut())
            .filter(|_| !matches!(purpose, Purpose::Glance | Purpose::Watch));
        if let Some((decided, asked)) =
            decided.zip(questions.first().and_then(|file| file.document.as_ref()))
        {
            self.link(decided, asked);
        }
        let plan = (self.mission_file(PLAN).exists()).then(|| match self.review_plan() {
            Ok(review) => PlanView { review: Some(review), problem: None },
            Err(problem) => PlanView { review: None, problem: Some(problem) },
        });
        let files = ProjectFiles {
            questions,
            decisions,
            plan,
            has_mission_folder: self.has_mission_folder,
            warnings,
        };
        ProjectView {
            id: self.id.clone(),
            name: self.name(),
            revision: 0,
            check: files.check(false),
            files,
        }
    }

    fn file_view(&self, path: &Path, purpose: Purpose, warnings: &mut Vec<String>) -> FileView {
        let mut view =
            FileView { path: text_of(path), name: self.name_of(path), ..FileView::default() };
        let file = self.look(path, purpose).and_then(|mut look| {
            warnings.append(&mut look.warnings);
            (view.can_undo, view.can_redo) =
                (look.journal.ledger.can_undo(), look.journal.ledger.can_redo());
            (view.recovery, view.journal_problem) =
                (std::mem::take(&mut look.recovery), look.journal_problem.take());
            view.evaluation_problem = look.evaluation_problem.take();
            look.into_file()
        });
        match file {
            Ok(file) => view.show(file.document),
            Err(problem) => view.problem = Some(problem.in_file(&view.name)),
        }
        view
    }

    /// Links are a convenience, so a journal that cannot be used only leaves them out.
    fn link(&self, decisions: &mut Document, questions: &Document) {
        let Ok(real) = self.clarifications_file().and_then(|path| self.admit(path)) else { return };
        if let Ok(mut journal) = Journal::open(&self.workspace, &real, Access::Observe) {
            let _ = journal.record(link_decisions(decisions, questions, &journal.ledger));
        }
    }
}
