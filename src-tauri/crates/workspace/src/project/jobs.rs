//! The steps that the assistant takes for them. It returns text, and these write the files.

use std::path::{Path, PathBuf};

use clarify_core::jobs::{
    Decided, Judged, Judgement, decisions_brief, evaluation_brief, explanation_brief,
    read_explanation,
};
use clarify_core::journal::Deed;
use clarify_core::{Document, Error, Evaluation, Result, Snapshot, count};
use schemars::JsonSchema;
use serde::Serialize;

use super::write::Save;
use super::{Job, Project, ReadOptions};
use crate::documents::{Replaced, if_present, text_of};

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Evaluated {
    pub file: String,
    pub verdicts: Vec<Judgement>,
    /// The ids of the answers that got no verdict.
    pub unjudged: Vec<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Written {
    pub file: String,
    pub decision_count: u32,
    /// The ids of the answered questions that lead to no decision.
    pub uncovered: Vec<String>,
    /// The ids of the decisions that the person has to settle.
    pub needs_review: Vec<String>,
}

impl Project {
    /// Has each answer judged, and writes `answer-evaluation.json`.
    pub async fn evaluate(&self, job: &Job) -> Result<Evaluated> {
        let (brief, questions) = self
            .blocking(|project| {
                let questions = project.read(project.clarifications_file()?)?.document;
                Ok((evaluation_brief(&questions, project.user_context()?.as_deref())?, questions))
            })
            .await?;
        let judged = job.require(&brief, |reply| Judged::read(reply, &questions)).await?;
        self.blocking(move |project| project.write_evaluation(judged, &questions)).await
    }

    /// The questions' journal is locked meanwhile, so that no reader ties the verdicts to an answer
    /// that was given while the agent ran.
    fn write_evaluation(&self, judged: Judged, questions: &Document) -> Result<Evaluated> {
        if questions.keeps_verdicts() && self.evaluation_file().is_none() {
            let updates: Vec<_> = judged.verdicts.iter().map(Into::into).collect();
            self.store_verdicts(&updates, Some(questions))?;
            let file = text_of(self.clarifications_file()?);
            return Ok(Evaluated { file, verdicts: judged.verdicts, unjudged: judged.unjudged });
        }
        let usual = || self.places_of(Evaluation::FILE).swap_remove(0);
        let path = self.evaluation_file().map_or_else(usual, |(path, _)| path);
        let (documents, real) = (&self.storage.documents, self.within_bounds(&path)?);
        self.edit(self.clarifications_file()?, |_| {
            let old = if_present(documents.read(&real))?;
            if documents.replace(&real, old.as_deref(), judged.text.as_bytes())?
                == Replaced::Outdated
            {
                return Err(Error::Busy("another program is writing its evaluation".into()));
            }
            let evaluation = self.read_evaluation(&path, documents.stamp(&path)?.modified)?;
            let about = Deed::Also(evaluation.about(questions));
            Ok((Save::of([Deed::note("Had the answers evaluated."), about]), ()))
        })?;
        Ok(Evaluated { file: text_of(&path), verdicts: judged.verdicts, unjudged: judged.unjudged })
    }

    /// Has the decisions written, or revised. Those that the person has settled stay as they are.
    pub async fn write_decisions(&self, job: &Job) -> Result<Written> {
        let (brief, questions) = self
            .blocking(|project| {
                let existing =
                    project.members.decisions.as_ref().map(|path| if_present(project.read(path)));
                let existing = existing.transpose()?.flatten().map(|file| file.document);
                let Snapshot { file, decisions, .. } = project.questions_for(existing)?;
                let questions = file?.document;
                Ok((
                    decisions_brief(
                        &questions,
                        decisions.as_ref(),
                        project.user_context()?.as_deref(),
                    )?,
                    questions,
                ))
            })
            .await?;
        let decided = job.require(&brief, |reply| Decided::read(reply, &questions)).await?;
        self.blocking(move |project| project.write_decided(&decided)).await
    }

    /// The clarifications as they are now, with these decisions linked to them.
    fn questions_for(&self, decisions: Option<Document>) -> Result<Snapshot> {
        let path = self.clarifications_file()?;
        let snapshot = self.lock(path, ReadOptions::READ, decisions).map(|locked| locked.snapshot);
        snapshot
            .and_then(|snapshot| snapshot.file().map(drop).map(|()| snapshot))
            .map_err(|error| error.in_file(self.name_of(path)))
    }

    fn write_decided(&self, decided: &Decided) -> Result<Written> {
        let clarifications = self.clarifications_file()?;
        let beside = || {
            clarifications
                .with_file_name("decisions")
                .with_extension(clarifications.extension().unwrap_or_default())
        };
        let path: PathBuf = self.members.decisions.clone().unwrap_or_else(beside);
        // This look asks git what the one below would have to ask under a lock.
        self.questions_for(None)?;
        self.with_document(&path).edit(&path, |snapshot| {
            let existing = snapshot.existing()?.map(|file| file.document.clone());
            let questions = self.questions_for(existing)?;
            let syntax = clarify_core::syntax_of(&path).unwrap_or_default();
            let (file, merged) =
                decided.file(syntax, questions.decisions.as_ref(), &questions.ledger)?;
            // Before any reader sees the file, and takes it to be about the answers of that moment.
            self.journal(clarifications)?.0.record([merged.anchors(&file)])?;
            let written = Written {
                file: text_of(&path),
                decision_count: file.document.decisions.len() as u32,
                uncovered: merged.uncovered(&questions.file()?.document),
                needs_review: file.document.awaiting_review().into_iter().map(Into::into).collect(),
            };
            let note =
                Deed::note(format!("Had {} written.", count(written.decision_count, "decision")));
            let save = Save::of(merged.deeds(&file)).and([note]);
            Ok((Save { file: Some(file), ..save }.undoable(), written))
        })
    }

    /// Has the question with this id or key explained. `own` is what the person wants to know.
    pub async fn explain(
        &self,
        job: &Job,
        path: &Path,
        question: &str,
        own: Option<&str>,
    ) -> Result<String> {
        let (path, question, own) = (path.to_owned(), question.to_owned(), own.map(str::to_owned));
        let brief = self
            .blocking(move |project| {
                let document = project.read(&path)?.document;
                let question = document
                    .question(&question)
                    .map_err(|error| error.in_file(project.name_of(&path)))?;
                explanation_brief(
                    &document,
                    question,
                    own.as_deref(),
                    project.user_context()?.as_deref(),
                )
            })
            .await?;
        job.require(&brief, read_explanation).await
    }
}
