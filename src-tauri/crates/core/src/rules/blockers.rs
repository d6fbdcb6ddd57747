//! What blocks an agent. Each blocker says how it is cleared.

use schemars::JsonSchema;
use serde::Serialize;
use specta::Type;

use super::{FileView, Gate, ProjectFiles, VerdictKind};
use crate::model::{AnswerSource, Completion, Document, Flag, Question};
use crate::text::{count, some_of};

#[derive(Debug, Clone, PartialEq, Serialize, Type, JsonSchema)]
#[non_exhaustive]
pub struct Blocker {
    pub code: BlockerCode,
    /// The summary, and how to clear it on the command line.
    pub message: String,
    /// What is blocked and why.
    pub summary: String,
    /// The agent's own explanation, in Markdown.
    pub detail: String,
    /// The path of the file concerned.
    pub file: Option<String>,
    /// The ids of the questions or decisions concerned.
    pub ids: Vec<String>,
}

/// In the order in which they are best dealt with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Type, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BlockerCode {
    NoProject,
    GuardUnknown,
    JournalUnreadable,
    EvaluationUnreadable,
    AnswersLost,
    ScopeRecommendation,
    MetadataError,
    MustAnswerOpen,
    QuestionsOpen,
    Contradiction,
    GateInsufficient,
    MustAnswerAutofilled,
    ContradictoryInputs,
}

impl Blocker {
    fn new(code: BlockerCode, file: Option<&FileView>, summary: String, how: &str) -> Self {
        let name = file.map_or(String::new(), |file| shell_word(&file.name));
        Self {
            code,
            message: format!("{summary} {}", how.replace("FILE", &name)),
            summary,
            detail: String::new(),
            file: file.map(|file| file.path.clone()),
            ids: Vec::new(),
        }
    }
}

/// A file's name, safe to paste into a shell.
fn shell_word(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || "./_-".contains(c));
    if is_plain { name.to_owned() } else { format!("'{}'", name.replace('\'', r"'\''")) }
}

fn is_or_are(number: usize) -> &'static str {
    if number == 1 { "is" } else { "are" }
}

impl ProjectFiles {
    pub(super) fn blockers(&self, strict: bool) -> Vec<Blocker> {
        let mut blockers = Vec::new();
        if self.questions.iter().all(FileView::holds_nothing)
            && self.decisions.iter().all(FileView::is_gone)
        {
            let summary = if self.has_mission_folder {
                "There is no mission yet."
            } else {
                "There are no questions, decisions or mission in this folder."
            };
            blockers.push(Blocker::new(
                BlockerCode::NoProject,
                None,
                summary.into(),
                "Have the agent write them, or name a project's folder; `clarify list` finds them.",
            ));
        }
        for file in &self.questions {
            blockers.extend(scope(file, "every step after the first review"));
            blockers.extend(lost_answers(file).filter(|_| file.is_gone()));
            blockers.extend(file.evaluation_problem.as_ref().map(|problem| {
                let summary = format!("Contradictions cannot be ruled out: {problem}.");
                Blocker::new(
                    BlockerCode::EvaluationUnreadable,
                    Some(file),
                    summary,
                    "Have the agent write the evaluation again, or delete it.",
                )
            }));
            blockers.extend(file.journal_problem.as_ref().map(|problem| {
                let summary = format!("Lost answers cannot be ruled out: {problem}.");
                Blocker::new(
                    BlockerCode::JournalUnreadable,
                    Some(file),
                    summary,
                    "Mend that, and check again.",
                )
            }));
        }
        for (file, document) in
            self.documents().filter(|(_, d)| d.completion != Completion::Nothing)
        {
            blockers.extend(lost_answers(file).into_iter().chain(agent_error(file, document)));
            blockers.extend(questions(file, document, strict));
        }
        if let Some(file) = &self.decisions {
            let is_told =
                blockers.iter().any(|blocker| blocker.code == BlockerCode::ScopeRecommendation);
            blockers.extend(
                scope(file, "generating the skill")
                    .filter(|b| !(is_told && b.code == BlockerCode::ScopeRecommendation)),
            );
            blockers.extend(contradictory_inputs(file));
            blockers
                .extend(file.document.as_ref().and_then(|document| agent_error(file, document)));
        }
        blockers.sort_by_key(|blocker| blocker.code);
        blockers.dedup();
        blockers
    }
}

fn unknown(file: &FileView, cause: &str) -> Blocker {
    let summary = format!("Clarify cannot tell whether it is safe to go on: {cause}.");
    Blocker::new(
        BlockerCode::GuardUnknown,
        Some(file),
        summary,
        "Mend FILE, or have the agent write it again.",
    )
}

fn scope(file: &FileView, blocked: &str) -> Option<Blocker> {
    match file.flags().scope_recommendation {
        Flag::Off => None,
        Flag::Unknown(cause) => Some(unknown(file, &cause)),
        Flag::On => Some(Blocker {
            detail: file.document.as_ref()?.scope_advice.clone(),
            ..Blocker::new(
                BlockerCode::ScopeRecommendation,
                Some(file),
                format!("The agent found the scope too broad, which blocks {blocked}."),
                "Start again with a narrower skill, or keep the scope with `clarify dismiss --scope`.",
            )
        }),
    }
}

fn contradictory_inputs(file: &FileView) -> Option<Blocker> {
    match file.flags().contradictory_inputs {
        Flag::Off => None,
        Flag::Unknown(cause) => Some(unknown(file, &cause)),
        Flag::On => {
            let ids = file.document.as_ref()?.awaiting_review();
            let (task, how) = match ids[..] {
                [] => (
                    "Review the decisions and confirm them.".into(),
                    "Run `clarify decisions confirm FILE`.",
                ),
                _ => (
                    format!("Settle {}.", some_of(&ids)),
                    "Run `clarify decisions settle FILE ID`.",
                ),
            };
            let summary = format!(
                "Some answers contradict each other, which blocks generating the skill. {task}"
            );
            let ids = ids.into_iter().map(Into::into).collect();
            Some(Blocker {
                ids,
                ..Blocker::new(BlockerCode::ContradictoryInputs, Some(file), summary, how)
            })
        }
    }
}

fn lost_answers(file: &FileView) -> Option<Blocker> {
    let ids: Vec<String> = file.recovery.losses().map(|loss| loss.id.clone()).collect();
    let summary =
        format!("A rewrite dropped or changed {}: {}.", count(ids.len(), "answer"), some_of(&ids));
    let how = "Run `clarify restore FILE`; \
        it lists any that need `--keep-mine`, `--keep-file`, `--place` or `--dismiss`.";
    (!ids.is_empty()).then(|| Blocker {
        ids,
        ..Blocker::new(BlockerCode::AnswersLost, Some(file), summary, how)
    })
}

fn agent_error(file: &FileView, document: &Document) -> Option<Blocker> {
    let summary = format!(
        "The agent reported an error: {}.",
        document.error.as_ref()?.message.trim_end_matches('.')
    );
    Some(Blocker::new(
        BlockerCode::MetadataError,
        Some(file),
        summary,
        "Run the agent again, or go on with `clarify dismiss --error`.",
    ))
}

fn questions(file: &FileView, document: &Document, strict: bool) -> Vec<Blocker> {
    const ANSWER: &str = "Answer in the window, or with `clarify answer FILE ID`.";
    let about = |code, noun: &str, state: &str, how: &str, applies: &dyn Fn(&Question) -> bool| {
        let ids: Vec<String> =
            document.questions().filter(|q| applies(q)).map(|q| q.id.clone()).collect();
        let summary = format!(
            "{} {} {state}: {}.",
            count(ids.len(), noun),
            is_or_are(ids.len()),
            some_of(&ids)
        );
        (!ids.is_empty()).then(|| Blocker { ids, ..Blocker::new(code, Some(file), summary, how) })
    };
    let (gate, missing) = Gate::of(document.questions());
    let is_contradiction = |q: &Question| {
        q.verdict.as_ref().is_some_and(|v| v.current && v.verdict == VerdictKind::Contradictory)
    };
    let blockers = [
        match document.completion {
            Completion::Every => {
                about(BlockerCode::QuestionsOpen, "question", "open", ANSWER, &|q| q.open)
            }
            _ => about(BlockerCode::MustAnswerOpen, "must-answer question", "open", ANSWER, &|q| {
                q.open && q.must_answer
            }),
        },
        about(
            BlockerCode::Contradiction,
            "answer",
            "contradictory",
            "Change either side, or run `clarify dismiss --contradiction ID`.",
            &is_contradiction,
        ),
        (document.completion == Completion::Gate && gate == Gate::Insufficient).then(|| {
            let summary = format!(
                "Fewer than half of the questions have a clear answer; it takes {missing} more."
            );
            Blocker::new(
                BlockerCode::GateInsufficient,
                Some(file),
                summary,
                "Answer them, or run `clarify autofill FILE`.",
            )
        }),
        about(
            BlockerCode::MustAnswerAutofilled,
            "must-answer question",
            "only autofilled",
            "Confirm with `clarify answer FILE ID --accept`, or choose.",
            &|q| strict && q.must_answer && q.has_source(AnswerSource::Autofilled),
        ),
    ];
    blockers.into_iter().flatten().collect()
}
