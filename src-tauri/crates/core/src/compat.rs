//! The names of commit 8e4e40d that have changed since. Enums are exported under their old names,
//! because a variant cannot be imported through an alias.

#![allow(deprecated, reason = "these are the deprecated names")]

use crate::autofill::SkipReason;
use crate::formats::Format;
use crate::journal::{AnswerChange, AnswerEdit, JournalState, WriteKind};
use crate::{
    Answer, AnswerSource, Document, Kind, ParsedFile, Question, QuestionContent, Result, Syntax,
};

pub mod names {
    #[deprecated = "use `QuestionContent`"]
    pub type Asked = crate::QuestionContent;
    #[deprecated = "use `AnswerContent`"]
    pub type Reply = crate::AnswerContent;

    #[deprecated = "use `check`, `autofill` and the crate's root"]
    pub mod rules {
        pub use crate::autofill::{
            AutofillOptions, AutofillReport, Filled, Only, SkipReason, Skipped, autofill,
        };
        pub use crate::check::{
            Blocker, BlockerCode, Check, FileView, GuardState, Guards, NextAction as Action,
            ProjectFiles, Stage, StatusCount, StepLayout,
        };
        pub use crate::reconcile::link_decisions;
        pub use crate::{Evaluation, EvaluationFile, Gate, Verdict, VerdictKind, draft_decisions};
    }
}

pub mod journal {
    #[deprecated = "use `WriteKind`"]
    pub use crate::journal::WriteKind as Action;
    #[deprecated = "use `AnswerChange`"]
    pub type Change = super::AnswerChange;
    #[deprecated = "use `AnswerEdit`"]
    pub type Intent = super::AnswerEdit;
    #[deprecated = "use `JournalState`"]
    pub type Ledger = super::JournalState;
}

impl JournalState {
    #[deprecated = "use `plan_undo`"]
    pub fn travel(
        &self,
        action: WriteKind,
        document: &Document,
    ) -> Result<(Vec<AnswerEdit>, Vec<QuestionContent>)> {
        self.plan_undo(action, document)
    }
}

impl ParsedFile {
    #[deprecated = "use `with_edits`"]
    pub fn with_intents(&self, intents: &[AnswerEdit]) -> Result<(Self, Vec<AnswerChange>)> {
        self.with_edits(intents)
    }
}

impl Question {
    #[deprecated = "use `Document::recommended_answer`"]
    pub fn recommended_answer(
        &self,
        syntax: Syntax,
        source: AnswerSource,
    ) -> Result<Answer, SkipReason> {
        let conventions = Format::of(Kind::Clarifications, syntax).map(|format| format.conventions);
        Document { conventions: conventions.unwrap_or_default(), ..Document::default() }
            .recommended_answer(self, source)
    }
}
