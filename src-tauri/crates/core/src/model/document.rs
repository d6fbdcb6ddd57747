use std::collections::HashMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::question::walk;
use super::{
    AnswerSource, Arrival, Asker, Decision, DecisionStatus, Diagnostics, Flag, Flags, Handover,
    Metadata, Mission, MissionState, Question, RemovedDecision, Unread, VerdictKind, ids_in,
};
use crate::text::conflict::CONFLICT;
use crate::text::{fingerprint, hex, require_decoded};
use crate::{Error, Result, limits};

/// One file, whatever its format.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Document {
    pub kind: Kind,
    pub syntax: Syntax,
    pub title: String,
    pub intro: String,
    pub sections: Vec<Section>,
    /// Text after the last question.
    pub outro: String,
    pub notes: Vec<Note>,
    pub decisions: Vec<Decision>,
    pub removed_decisions: Vec<RemovedDecision>,
    /// The ids of the answered questions that no decision names as its source.
    pub uncovered: Vec<String>,
    pub handover: Handover,
    /// The person put it away, and it has asked nothing new since.
    pub archived: bool,
    /// What they gave as the reason.
    #[serde(skip)]
    pub(crate) archived_because: String,
    pub asker: Option<Asker>,
    #[serde(skip)]
    pub arrival: Arrival,
    /// The decisions are drafts that an agent has yet to confirm.
    pub draft: bool,
    pub flags: Flags,
    /// Why the scope is too broad and which narrower skills to make, in Markdown.
    pub scope_advice: String,
    pub warning: Option<Notice>,
    pub error: Option<Notice>,
    pub mission: Option<Mission>,
    pub diagnostics: Diagnostics,
    /// What looks like a question, a slot or a guard, and could not be placed. Each blocks.
    pub unread: Vec<Unread>,
    /// The line of git's first conflict marker.
    pub merge_conflict: Option<u32>,
    /// The first line that is not UTF-8. Such a file blocks, and is not written to.
    pub undecodable: Option<u32>,
    /// Questions whose answer line was deleted and that do not count without it. An answer can
    /// still be restored to them.
    #[serde(skip)]
    pub(crate) slotless: Vec<Question>,
    /// By id, the verdicts that stand on the questions. Null where the file has no place for them.
    #[serde(skip)]
    pub(crate) verdicts: Option<Vec<(String, VerdictKind, String)>>,
    #[serde(skip)]
    pub(crate) conventions: Conventions,
    #[serde(skip)]
    pub(crate) metadata: Metadata,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Clarifications,
    Decisions,
    Mission,
    Aidlc,
    #[default]
    Unknown,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum Syntax {
    #[default]
    Markdown,
    Json,
}

/// What differs between formats, as data.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Conventions {
    pub completion: Completion,
    /// An accepted recommendation is written with its reason.
    pub keeps_reason: bool,
    /// The status that a decision gets from being settled.
    pub settled: DecisionStatus,
}

/// What a format asks for before an agent may go on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Completion {
    /// The must-answer questions, and enough of the rest.
    #[default]
    Gate,
    MustAnswer,
    Every,
    /// Its questions are only a record by now.
    Nothing,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Section {
    pub id: String,
    /// Empty for questions that stand before any section.
    pub title: String,
    /// Text that stands before the section and is no part of it.
    pub context: String,
    pub intro: String,
    pub questions: Vec<Question>,
}

/// A remark of the agent's, such as an entry under "Needs Clarification".
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Note {
    #[serde(rename = "type")]
    pub kind: String,
    pub title: String,
    pub body: String,
    /// The question ids in the title and the body.
    pub mentions: Vec<String>,
}

impl Note {
    pub(crate) fn new(kind: String, title: String, body: String) -> Self {
        Self { mentions: ids_in(&format!("{title}\n{body}")), kind, title, body }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Notice {
    pub code: String,
    pub message: String,
}

/// How far the questions and refinements are answered.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Progress {
    pub total: u32,
    pub answered: u32,
    pub open_must_answer: u32,
    pub waiting: u32,
    /// Answered by autofill, and not confirmed since.
    pub autofilled: u32,
    pub must_answer: u32,
    /// Marked so, or with a draft.
    pub needs_attention: u32,
}

impl Progress {
    pub(crate) fn of<'a>(questions: impl Iterator<Item = &'a Question>) -> Self {
        questions.fold(Self::default(), |sum, question| Self {
            total: sum.total + 1,
            answered: sum.answered + u32::from(!question.open),
            open_must_answer: sum.open_must_answer
                + u32::from(question.is_awaited() && question.must_answer),
            waiting: sum.waiting + u32::from(question.waiting_on.is_some()),
            autofilled: sum.autofilled + u32::from(question.has_source(AnswerSource::Autofilled)),
            must_answer: sum.must_answer + u32::from(question.must_answer),
            needs_attention: sum.needs_attention
                + u32::from(question.needs_attention || question.draft.is_some()),
        })
    }
}

impl Section {
    pub fn progress(&self) -> Progress {
        Progress::of(self.all_questions())
    }

    /// Every question and refinement, parents first.
    pub fn all_questions(&self) -> impl Iterator<Item = &Question> {
        walk(self.questions.iter())
    }
}

impl Document {
    /// Every question and refinement, parents first.
    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        walk(self.top_questions())
    }

    pub(crate) fn top_questions(&self) -> impl Iterator<Item = &Question> {
        self.sections.iter().flat_map(|section| &section.questions)
    }

    /// Adds a question to the last section, or to an untitled one where there is none.
    pub(crate) fn push_question(&mut self, question: Question) {
        match self.sections.last_mut() {
            Some(section) => section.questions.push(question),
            None => self.sections.push(Section { questions: vec![question], ..Section::default() }),
        }
    }

    /// Every question that an answer can be written to.
    pub(crate) fn answerable(&self) -> impl Iterator<Item = &Question> {
        self.questions().chain(&self.slotless)
    }

    pub(crate) fn by_key(&self) -> HashMap<&str, &Question> {
        let mut questions =
            HashMap::with_capacity(self.sections.iter().map(|s| s.questions.len()).sum());
        questions.extend(self.answerable().map(|question| (question.key.as_str(), question)));
        questions
    }

    /// Visits what `answerable` lists, in the same order.
    pub(crate) fn for_each_question(&mut self, mut visit: impl FnMut(&mut Question)) {
        fn family(question: &mut Question, visit: &mut impl FnMut(&mut Question)) {
            visit(question);
            question.refinements.iter_mut().for_each(|refinement| family(refinement, visit));
        }
        let tops = self.sections.iter_mut().flat_map(|section| &mut section.questions);
        tops.chain(&mut self.slotless).for_each(|question| family(question, &mut visit));
    }

    pub fn progress(&self) -> Progress {
        Progress::of(self.questions())
    }

    /// Whether it has no question left that an agent waits for.
    pub fn is_finished(&self) -> bool {
        self.conventions.completion == Completion::Nothing
            || (self.unread.is_empty() && !self.questions().any(Question::is_awaited))
    }

    pub fn keeps_verdicts(&self) -> bool {
        self.verdicts.is_some()
    }

    pub fn has_verdicts(&self) -> bool {
        self.verdicts.as_ref().is_some_and(|verdicts| !verdicts.is_empty())
    }

    pub(crate) fn refinement_count(&self) -> usize {
        self.questions().count() - self.top_questions().count()
    }

    pub(crate) fn mission_state(&self) -> Option<MissionState> {
        Some(self.mission.as_ref()?.state(self.progress().open_must_answer > 0))
    }

    /// A mission that is complete. Nobody acts on it any more.
    pub(crate) fn is_over(&self) -> bool {
        self.mission.as_ref().is_some_and(|mission| mission.state(false) == MissionState::Completed)
    }

    /// Decisions that an agent confirmed, or that the person settled.
    pub fn has_final_decisions(&self) -> bool {
        self.decisions.iter().any(|decision| !decision.status.is_draft()) && !self.draft
    }

    /// The ids of the decisions that are marked for review.
    pub fn awaiting_review(&self) -> Vec<&str> {
        let awaiting = self.decisions.iter().filter(|d| d.status == DecisionStatus::NeedsReview);
        awaiting.map(|decision| decision.id.as_str()).collect()
    }

    pub(crate) fn decision_ids(&self, applies: impl Fn(&Decision) -> bool) -> Vec<String> {
        self.decisions.iter().filter(|decision| applies(decision)).map(|d| d.id.clone()).collect()
    }

    /// Decisions that Clarify may draft again.
    pub(crate) fn has_only_drafts(&self) -> bool {
        self.draft && self.decisions.iter().all(|decision| decision.status.is_draft())
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.questions().next().is_none() && self.decisions.is_empty()
    }

    /// It stands where questions should be and has none: an agent's error message, or frontmatter alone.
    pub fn holds_nothing(&self) -> bool {
        let declared =
            self.metadata.text("question_count").and_then(|count| count.parse::<u64>().ok());
        (self.kind == Kind::Unknown || (self.is_blank() && declared > Some(0)))
            && self.flags == Flags::default()
            && self.error.is_none()
            && self.unread.is_empty()
    }

    /// Refuses a document that is of another kind, or whose guards cannot be told.
    pub fn require(&self, kind: Kind) -> Result<()> {
        self.require_intact()?;
        match [&self.flags.scope_recommendation, &self.flags.contradictory_inputs] {
            [Flag::Unknown(cause), _] | [_, Flag::Unknown(cause)] => {
                Err(Error::Unreadable(cause.clone()))
            }
            _ if self.kind == kind => Ok(()),
            _ => Err(Error::Unreadable(format!(
                "this is not a {} file",
                format!("{kind:?}").to_lowercase()
            ))),
        }
    }

    /// `around` is a fingerprint of what tells this `text` from others like it.
    pub(crate) fn report_unread(
        &mut self,
        code: &'static str,
        line: u32,
        cause: String,
        text: &str,
        around: u64,
    ) {
        let key = fingerprint(text, fingerprint(code, around));
        // The last one stands for all that are past the limit.
        if let Some(last) = self.unread.get_mut(limits::DIAGNOSTICS) {
            last.key = hex(fingerprint(&last.key, key));
            return;
        }
        self.diagnostics.warn(code, line, cause.as_str());
        let text = text[..text.floor_char_boundary(200)].to_owned();
        self.unread.push(Unread { key: hex(key), code, line, cause, text });
    }

    /// Refuses a text that is nobody's word as it stands.
    pub fn require_intact(&self) -> Result<()> {
        let conflict = |line| Err(Error::MergeConflict(format!("line {line}: {CONFLICT}")));
        self.merge_conflict.map_or_else(|| require_decoded(self.undecodable), conflict)
    }

    pub(crate) fn round(&self) -> String {
        self.metadata.text("round").unwrap_or_else(|| "1".into())
    }

    pub(crate) fn duplicates_removed(&self) -> u32 {
        self.metadata.text("duplicates_removed").and_then(|n| n.parse().ok()).unwrap_or_default()
    }

    /// The question with this key or id. `Q3#2` is the second of several that are numbered `Q3`.
    pub fn question(&self, name: &str) -> Result<&Question> {
        if let Some(question) = self.answerable().find(|question| question.key == name) {
            return Ok(question);
        }
        let (id, nth) = name.split_once('#').map_or((name, None), |(id, nth)| (id, Some(nth)));
        let found: Vec<_> = self.answerable().filter(|q| q.id.eq_ignore_ascii_case(id)).collect();
        let position = match nth {
            Some(nth) => nth.parse::<usize>().ok().and_then(|nth| nth.checked_sub(1)),
            None if found.len() < 2 => Some(0),
            None => {
                let ways =
                    found.iter().zip(1..).map(|(q, n)| format!("{id}#{n} (line {})", q.line));
                let ways = crate::text::some_of(&ways.collect::<Vec<_>>());
                return Err(Error::Invalid(format!(
                    "several questions are {id}; name one of {ways}"
                )));
            }
        };
        position
            .and_then(|position| found.get(position).copied())
            .ok_or_else(|| Error::NotFound(format!("there is no question {name}")))
    }
}
