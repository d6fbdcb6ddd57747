//! What blocks an agent. Each blocker says how it is cleared.

use schemars::JsonSchema;
use serde::Serialize;

use super::{FileView, ProjectFiles};
use crate::Error;
use crate::model::{
    AnswerSource, Completion, Decision, DecisionStatus, Document, Flag, Gate, Question, Verdict,
};
use crate::text::{count, one_line, require_decoded, some_of};

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Blocker {
    pub code: BlockerCode,
    pub remedy: Remedy,
    /// The summary. The command line adds the remedy to it, as a command.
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

/// In the order in which they are best dealt with, but for a merge conflict, which comes first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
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
    MergeConflict,
    AnswersUnconfirmed,
    PersonAnswering,
    NotSent,
    DecisionsReopened,
}

/// How a blocker is cleared. The command line makes a command of it, and the window a button.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
#[serde(rename_all = "snake_case")]
pub enum Remedy {
    WriteQuestions,
    MendFile,
    MendJournal,
    RewriteEvaluation,
    Restore,
    NarrowScope,
    RerunAgent,
    Answer,
    AnswerOrAutofill,
    ConfirmAnswers,
    ResolveContradiction,
    SettleDecisions,
    ConfirmDecisions,
    ResolveMerge,
    ReviewUnread,
    Send,
    ReviseDecisions,
    RewordQuestions,
}

impl Remedy {
    /// The person has had their say, and waiting for them would be in vain.
    pub fn is_agents(self) -> bool {
        matches!(self, Self::ReviseDecisions | Self::RewordQuestions)
    }
}

impl Blocker {
    pub(super) fn new(code: BlockerCode, remedy: Remedy, summary: String) -> Self {
        let (message, detail) = (summary.clone(), String::new());
        Self { code, remedy, message, summary, detail, file: None, ids: Vec::new() }
    }
}

impl ProjectFiles {
    pub(super) fn blockers(&self, strict: bool, must_be_sent: bool) -> Vec<Blocker> {
        let mut blockers = Vec::from_iter(self.no_project());
        let mut add = |file: &FileView, found: Vec<Option<Blocker>>| {
            let in_file = |blocker| Blocker { file: Some(file.path.clone()), ..blocker };
            blockers.extend(found.into_iter().flatten().map(in_file));
        };
        let (merged, conflicted): (Vec<_>, Vec<_>) =
            self.questions.iter().partition(|file| file.conflict().is_none());
        let decisions = self.decisions.iter().filter(|file| file.conflict().is_none());
        for file in conflicted.into_iter().chain(&self.decisions) {
            add(file, vec![file.conflict().map(merge_conflict)]);
        }
        for file in merged {
            add(file, vec![undecodable(file), scope(file, "every step after the first review")]);
            add(file, vec![unreadable_evaluation(file), unreadable_journal(file)]);
            match &file.document {
                None => add(file, vec![lost_answers(file).filter(|_| file.is_gone())]),
                // Its questions cannot be answered yet.
                Some(document) if document.undecodable.is_some() => {}
                Some(document) if document.conventions.completion == Completion::Nothing => {}
                Some(document) if document.archived => {
                    add(file, vec![stray_flag(file), lost_answers(file)])
                }
                Some(document) => {
                    add(file, vec![unread(file), lost_answers(file), agent_error(file)]);
                    add(file, questions(document, strict));
                }
            }
        }
        for file in decisions {
            let is_on = |file: &FileView| file.flags().scope_recommendation == Flag::On;
            let is_told = is_on(file) && self.questions.iter().any(is_on);
            let scope = scope(file, "the next step").filter(|_| !is_told);
            add(file, vec![undecodable(file), scope, contradictory_inputs(file)]);
            if file.is_archived() {
                add(file, vec![stray_flag(file)]);
            } else {
                add(file, vec![unread(file), agent_error(file)]);
                add(file, file.document.iter().flat_map(reopened).collect());
            }
        }
        if let Some(Error::MergeConflict(cause)) =
            self.plan.as_ref().and_then(|plan| plan.problem.as_ref())
        {
            blockers.push(merge_conflict(cause.clone()));
        }
        blockers.extend(self.hold().into_iter().chain(self.unsent().filter(|_| must_be_sent)));
        blockers.sort_by_key(|blocker| match blocker.remedy {
            Remedy::ResolveMerge => (BlockerCode::NoProject, 0),
            Remedy::ReviewUnread => (BlockerCode::AnswersLost, 2),
            Remedy::SettleDecisions => (BlockerCode::ContradictoryInputs, 1),
            remedy if remedy.is_agents() => (BlockerCode::DecisionsReopened, 1),
            _ => (blocker.code, 1),
        });
        blockers.dedup();
        blockers
    }

    fn no_project(&self) -> Option<Blocker> {
        let summary = if self.has_mission_folder {
            "There is no mission yet."
        } else {
            "There are no questions, decisions or mission in this folder."
        };
        (self.questions.iter().all(FileView::holds_nothing)
            && self.decisions.iter().all(FileView::is_gone))
        .then(|| Blocker::new(BlockerCode::NoProject, Remedy::WriteQuestions, summary.into()))
    }
}

fn merge_conflict(cause: String) -> Blocker {
    Blocker::new(
        BlockerCode::MergeConflict,
        Remedy::ResolveMerge,
        format!("A merge is unfinished: {cause}."),
    )
}

fn undecodable(file: &FileView) -> Option<Blocker> {
    let cause = require_decoded(file.document.as_ref()?.undecodable).err()?;
    guard(Flag::Unknown(cause.in_file(&file.name).to_string()), || None)
}

fn unread(file: &FileView) -> Option<Blocker> {
    let (first, others) = file.document.as_ref()?.unread.split_first()?;
    let mut summary = format!(
        "Clarify cannot tell whether more is asked: {}: line {}: {}.",
        file.name, first.line, first.cause
    );
    if !others.is_empty() {
        let lines: Vec<String> = others.iter().map(|unread| unread.line.to_string()).collect();
        summary += &format!(
            " See also {} {}.",
            if others.len() == 1 { "line" } else { "lines" },
            some_of(&lines)
        );
    }
    Some(Blocker::new(BlockerCode::GuardUnknown, Remedy::ReviewUnread, summary))
}

/// The one thing unread that putting a file away does not set aside, since it may be a guard.
fn stray_flag(file: &FileView) -> Option<Blocker> {
    unread(file).filter(|_| file.has_stray_flag())
}

fn unreadable_evaluation(file: &FileView) -> Option<Blocker> {
    if let Some(Error::MergeConflict(cause)) = &file.evaluation_problem {
        return Some(merge_conflict(cause.clone()));
    }
    let summary =
        format!("Contradictions cannot be ruled out: {}.", file.evaluation_problem.as_ref()?);
    Some(Blocker::new(BlockerCode::EvaluationUnreadable, Remedy::RewriteEvaluation, summary))
}

fn unreadable_journal(file: &FileView) -> Option<Blocker> {
    let summary = format!("Lost answers cannot be ruled out: {}.", file.journal_problem.as_ref()?);
    Some(Blocker::new(BlockerCode::JournalUnreadable, Remedy::MendJournal, summary))
}

/// `when_on` gives the blocker of a flag that is on. One that cannot be told blocks too.
fn guard(flag: Flag, when_on: impl FnOnce() -> Option<Blocker>) -> Option<Blocker> {
    match flag {
        Flag::Off => None,
        Flag::On => when_on(),
        Flag::Unknown(cause) => {
            let summary = format!("Clarify cannot tell whether it is safe to go on: {cause}.");
            Some(Blocker::new(BlockerCode::GuardUnknown, Remedy::MendFile, summary))
        }
    }
}

fn scope(file: &FileView, blocked: &str) -> Option<Blocker> {
    guard(file.flags().scope_recommendation, || {
        let summary = format!("The agent found the scope too broad, which blocks {blocked}.");
        let blocker = Blocker::new(BlockerCode::ScopeRecommendation, Remedy::NarrowScope, summary);
        Some(Blocker { detail: file.document.as_ref()?.scope_advice.clone(), ..blocker })
    })
}

fn contradictory_inputs(file: &FileView) -> Option<Blocker> {
    guard(file.flags().contradictory_inputs, || {
        let document = file.document.as_ref()?;
        let sent_back = document.decision_ids(Decision::is_sent_back);
        let ids =
            document.decision_ids(|d| d.status == DecisionStatus::NeedsReview && !d.is_sent_back());
        let (remedy, task) = match ids[..] {
            [] if !sent_back.is_empty() => {
                (Remedy::ReviseDecisions, format!("Revise {}.", some_of(&sent_back)))
            }
            [] => (Remedy::ConfirmDecisions, "Review the decisions and confirm them.".into()),
            _ => (Remedy::SettleDecisions, format!("Settle {}.", some_of(&ids))),
        };
        let summary =
            format!("Some answers contradict each other, which blocks the next step. {task}");

        Some(Blocker { ids, ..Blocker::new(BlockerCode::ContradictoryInputs, remedy, summary) })
    })
}

/// Those that the person has yet to settle, and those that they sent back.
fn reopened(document: &Document) -> [Option<Blocker>; 2] {
    let about = |remedy, done: &str, ids: Vec<String>| {
        let summary = format!("The person {done} {}.", some_of(&ids));
        (!ids.is_empty()).then(|| Blocker {
            ids,
            ..Blocker::new(BlockerCode::DecisionsReopened, remedy, summary)
        })
    };
    let reason = |d: &Decision| Some(format!("- {}: {}", d.id, one_line(d.reopened.as_ref()?)));
    let reasons = document.decisions.iter().filter(|d| d.is_sent_back()).filter_map(reason);
    let detail = reasons.collect::<Vec<_>>().join("\n");
    [
        about(
            Remedy::SettleDecisions,
            "reopened",
            document.decision_ids(|d| d.reopened.is_some() && !d.is_sent_back()),
        ),
        about(Remedy::ReviseDecisions, "sent back", document.decision_ids(Decision::is_sent_back))
            .map(|blocker| Blocker { detail, ..blocker }),
    ]
}

fn lost_answers(file: &FileView) -> Option<Blocker> {
    let ids: Vec<String> = file.recovery.losses().map(|loss| loss.id.clone()).collect();
    let sentence = |is_offer: bool, lead: &str| {
        let those = file.recovery.losses().filter(|loss| loss.is_offer == is_offer);
        let ids: Vec<_> = those.map(|loss| &loss.id).collect();
        (!ids.is_empty())
            .then(|| format!("{lead} {}: {}.", count(ids.len(), "answer"), some_of(&ids)))
    };
    let sentences = [
        sentence(false, "A rewrite dropped or changed"),
        sentence(true, "A colleague's reply could not place"),
    ];
    let summary = sentences.into_iter().flatten().collect::<Vec<_>>().join(" ");
    let blocker = Blocker::new(BlockerCode::AnswersLost, Remedy::Restore, summary);
    (!ids.is_empty()).then_some(Blocker { ids, ..blocker })
}

fn agent_error(file: &FileView) -> Option<Blocker> {
    let message = file.document.as_ref()?.error.as_ref()?.message.trim_end_matches('.');
    let summary = format!("The agent reported an error: {message}.");
    Some(Blocker::new(BlockerCode::MetadataError, Remedy::RerunAgent, summary))
}

fn questions(document: &Document, strict: bool) -> Vec<Option<Blocker>> {
    use BlockerCode::*;
    const MUST: &str = "must-answer question";
    let about = |code, remedy, noun: &str, state: &str, applies: fn(&Question) -> bool| {
        let ids: Vec<String> =
            document.questions().filter(|q| applies(q)).map(|q| q.id.clone()).collect();
        let verb = if ids.len() == 1 { "is" } else { "are" };
        let summary = format!("{} {verb} {state}: {}.", count(ids.len(), noun), some_of(&ids));
        (!ids.is_empty()).then(|| Blocker { ids, ..Blocker::new(code, remedy, summary) })
    };
    let (completion, (gate, missing)) =
        (document.conventions.completion, Gate::of(document.questions()));
    let too_few =
        format!("Fewer than half of the questions have a clear answer; it takes {missing} more.");
    let is_side = |q: &Question| q.verdict.as_ref().is_some_and(Verdict::is_side);
    let is_autofilled = |q: &Question| q.must_answer && q.has_source(AnswerSource::Autofilled);
    vec![
        match completion {
            Completion::Every => about(QuestionsOpen, Remedy::Answer, "question", "open", |q| {
                q.is_awaited() && !q.is_asked_back()
            }),
            _ => about(MustAnswerOpen, Remedy::Answer, MUST, "open", |q| {
                q.is_awaited() && q.must_answer && !q.is_asked_back()
            }),
        },
        about(MustAnswerOpen, Remedy::RewordQuestions, MUST, "not answerable as asked", |q| {
            q.is_awaited() && q.is_asked_back()
        }),
        about(Contradiction, Remedy::ResolveContradiction, "answer", "contradictory", is_side),
        (completion == Completion::Gate
            && gate == Gate::Insufficient
            && !document.questions().all(|q| q.sent))
        .then(|| Blocker::new(GateInsufficient, Remedy::AnswerOrAutofill, too_few)),
        about(MustAnswerAutofilled, Remedy::ConfirmAnswers, MUST, "only autofilled", is_autofilled)
            .filter(|_| strict),
        about(
            AnswersUnconfirmed,
            Remedy::ConfirmAnswers,
            "answer",
            "from outside Clarify, and not confirmed",
            |q| q.unconfirmed,
        )
        .filter(|_| strict),
    ]
}
