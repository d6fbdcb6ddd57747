//! What blocks an agent. `problems.rs` has all that follows from each.

use schemars::JsonSchema;
use serde::Serialize;

use super::unsent::lowered;
use super::{BlockerCode, FileView, Problem, ProjectFiles, Remedy, Row, SendRule};
use crate::Error;
use crate::model::{
    AnswerSource, Completion, Decision, DecisionStatus, Document, Flag, Gate, Question, Verdict,
};
use crate::receipts::Person;
use crate::text::{count, one_line, require_decoded, some_of};

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Blocker {
    #[serde(skip)]
    pub problem: Problem,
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
    /// Whose key is unknown.
    #[serde(skip)]
    pub signer: Option<Person>,
}

impl Blocker {
    pub(super) fn new(problem: Problem, summary: String) -> Self {
        let (Row { code, remedy, .. }, message, detail) =
            (problem.row(), summary.clone(), String::new());
        Self {
            problem,
            code,
            remedy,
            message,
            summary,
            detail,
            file: None,
            ids: Vec::new(),
            signer: None,
        }
    }
}

impl ProjectFiles {
    pub(super) fn blockers(&self, strict: bool, rule: SendRule) -> Vec<Blocker> {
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
                Some(document) if document.archived => {
                    // Beside files that the person goes on with, their next send settles it.
                    let is_unseen = document.questions().any(|q| q.open && !q.sent);
                    let held = put_away(file, asked(file, document, strict))
                        .or_else(|| is_unseen.then(|| unfinished(file)))
                        .filter(|_| self.are_questions_put_away());
                    add(file, vec![stray_flag(file), lost_answers(file), held]);
                }
                Some(document) => {
                    add(file, vec![lost_answers(file)]);
                    add(file, asked(file, document, strict));
                }
            }
        }
        for file in decisions {
            let is_on = |file: &FileView| file.flags().scope_recommendation == Flag::On;
            let is_told = is_on(file) && self.questions.iter().any(is_on);
            let scope = scope(file, "the next step").filter(|_| !is_told);
            add(
                file,
                vec![undecodable(file), scope, contradictory_inputs(file), needs_review(file)],
            );
            let mut rest = vec![unread(file), agent_error(file)];
            rest.extend(file.document.iter().flat_map(reopened));
            add(
                file,
                if file.is_archived() {
                    vec![stray_flag(file), put_away(file, rest)]
                } else {
                    rest
                },
            );
        }
        self.all_files().for_each(|file| add(file, vec![lowered(file)]));
        blockers.extend(self.doubts());
        if let Some(Error::MergeConflict(cause)) =
            self.plan.as_ref().and_then(|plan| plan.problem.as_ref())
        {
            blockers.push(merge_conflict(cause.clone()));
        }
        blockers.extend(self.hold());
        blockers.extend(Problem::NotSent.counts(rule).then(|| self.unsent()).flatten());
        blockers.retain(|blocker| blocker.problem.counts(rule));
        blockers.sort_by_key(|blocker| blocker.problem);
        blockers.dedup();
        blockers
    }

    fn no_project(&self) -> Option<Blocker> {
        let (problem, summary) = if self.has_mission_folder {
            (Problem::NoMission, "There is no mission yet.")
        } else {
            (Problem::NoQuestions, "There are no questions, decisions or mission here.")
        };
        (self.questions.iter().all(FileView::holds_nothing)
            && self.decisions.iter().all(FileView::is_gone)
            && self.all_files().all(|file| file.doubts().is_empty()))
        .then(|| Blocker::new(problem, summary.into()))
    }
}

fn merge_conflict(cause: String) -> Blocker {
    Blocker::new(Problem::MergeConflict, format!("A merge is unfinished: {cause}."))
}

fn undecodable(file: &FileView) -> Option<Blocker> {
    let cause = require_decoded(file.document.as_ref()?.undecodable).err()?;
    guard(Flag::Unknown(cause.in_file(&file.name).to_string()), || None)
}

fn unread(file: &FileView) -> Option<Blocker> {
    let (first, others) = file.document.as_ref()?.unread.split_first()?;
    let line = if file.is_record { String::new() } else { format!("line {}: ", first.line) };
    let mut summary =
        format!("Clarify cannot tell whether more is asked: {}: {line}{}.", file.name, first.cause);
    if !others.is_empty() {
        let lines: Vec<String> = others.iter().map(|unread| unread.line.to_string()).collect();
        summary += &format!(
            " See also {} {}.",
            if others.len() == 1 { "line" } else { "lines" },
            some_of(&lines)
        );
    }
    Some(Blocker::new(Problem::PartUnread, summary))
}

/// Stands for all that would block, had the file not been put away.
fn put_away(file: &FileView, hidden: Vec<Option<Blocker>>) -> Option<Blocker> {
    let hidden = hidden.into_iter().flatten().next()?;
    let summary = format!("{} {}", unfinished(file).summary, hidden.summary);
    Some(Blocker { ids: hidden.ids, ..Blocker::new(Problem::PutAway, summary) })
}

fn unfinished(file: &FileView) -> Blocker {
    Blocker::new(Problem::PutAway, format!("The person put {} away unfinished.", file.name))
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
    Some(Blocker::new(Problem::EvaluationUnreadable, summary))
}

fn unreadable_journal(file: &FileView) -> Option<Blocker> {
    let summary = format!("Lost answers cannot be ruled out: {}.", file.journal_problem.as_ref()?);
    Some(Blocker::new(Problem::JournalUnreadable, summary))
}

/// `when_on` gives the blocker of a flag that is on. One that cannot be told blocks too.
fn guard(flag: Flag, when_on: impl FnOnce() -> Option<Blocker>) -> Option<Blocker> {
    match flag {
        Flag::Off => None,
        Flag::On => when_on(),
        Flag::Unknown(cause) => {
            let summary = format!("Clarify cannot tell whether it is safe to go on: {cause}.");
            Some(Blocker::new(Problem::FileUnreadable, summary))
        }
    }
}

fn scope(file: &FileView, blocked: &str) -> Option<Blocker> {
    guard(file.flags().scope_recommendation, || {
        let summary = format!("The agent found the scope too broad, which blocks {blocked}.");
        let blocker = Blocker::new(Problem::ScopeTooBroad, summary);
        Some(Blocker { detail: file.document.as_ref()?.scope_advice.clone(), ..blocker })
    })
}

fn contradictory_inputs(file: &FileView) -> Option<Blocker> {
    guard(file.flags().contradictory_inputs, || {
        let document = file.document.as_ref()?;
        let sent_back = document.decision_ids(Decision::is_sent_back);
        let ids =
            document.decision_ids(|d| d.status == DecisionStatus::NeedsReview && !d.is_sent_back());
        let (problem, task) = match ids[..] {
            [] if !sent_back.is_empty() => {
                (Problem::ContradictionSentBack, format!("Revise {}.", some_of(&sent_back)))
            }
            [] => (Problem::DecisionsUnconfirmed, "Review the decisions and confirm them.".into()),
            _ => (Problem::DecisionsContradict, format!("Settle {}.", some_of(&ids))),
        };
        let summary =
            format!("Some answers contradict each other, which blocks the next step. {task}");

        Some(Blocker { ids, ..Blocker::new(problem, summary) })
    })
}

/// Under the flag, these are the sides of the contradiction.
pub(super) fn needs_review(file: &FileView) -> Option<Blocker> {
    let document =
        file.document.as_ref().filter(|all| all.flags.contradictory_inputs != Flag::On)?;
    let ids =
        document.decision_ids(|d| d.status == DecisionStatus::NeedsReview && d.reopened.is_none());
    let summary = format!("Marked for the person's review: {}.", some_of(&ids));
    (!ids.is_empty())
        .then(|| Blocker { ids, ..Blocker::new(Problem::DecisionsNeedReview, summary) })
}

/// Those that the person has yet to settle, and those that they sent back.
fn reopened(document: &Document) -> [Option<Blocker>; 2] {
    let about = |problem, done: &str, ids: Vec<String>| {
        let summary = format!("The person {done} {}.", some_of(&ids));
        (!ids.is_empty()).then(|| Blocker { ids, ..Blocker::new(problem, summary) })
    };
    let reason = |d: &Decision| Some(format!("- {}: {}", d.id, one_line(d.reopened.as_ref()?)));
    let reasons = document.decisions.iter().filter(|d| d.is_sent_back()).filter_map(reason);
    let detail = reasons.collect::<Vec<_>>().join("\n");
    [
        about(
            Problem::DecisionsReopened,
            "reopened",
            document.decision_ids(|d| d.reopened.is_some() && !d.is_sent_back()),
        ),
        about(
            Problem::DecisionsSentBack,
            "sent back",
            document.decision_ids(Decision::is_sent_back),
        )
        .map(|blocker| Blocker { detail, ..blocker }),
    ]
}

pub(super) fn lost_answers(file: &FileView) -> Option<Blocker> {
    // A planned mission may leave its questions out, but not change their answers.
    let is_past = |all: &Document| all.conventions.completion == Completion::Nothing;
    if file.document.as_ref().is_some_and(is_past) && !file.recovery.has_changes() {
        return None;
    }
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
    let blocker = Blocker::new(Problem::AnswersLost, summary);
    (!ids.is_empty()).then_some(Blocker { ids, ..blocker })
}

fn agent_error(file: &FileView) -> Option<Blocker> {
    let message = file.document.as_ref()?.error.as_ref()?.message.trim_end_matches('.');
    let summary = format!("The agent reported an error: {message}.");
    Some(Blocker::new(Problem::AgentFailed, summary))
}

fn asked(file: &FileView, document: &Document, strict: bool) -> Vec<Option<Blocker>> {
    use Problem::*;
    const MUST: &str = "must-answer question";
    if document.conventions.completion == Completion::Nothing {
        return Vec::new();
    }
    let about = |problem, noun: &str, state: &str, applies: fn(&Question) -> bool| {
        let ids: Vec<String> =
            document.questions().filter(|q| applies(q)).map(|q| q.id.clone()).collect();
        let verb = if ids.len() == 1 { "is" } else { "are" };
        let summary = format!("{} {verb} {state}: {}.", count(ids.len(), noun), some_of(&ids));
        (!ids.is_empty()).then(|| Blocker { ids, ..Blocker::new(problem, summary) })
    };
    let (completion, (gate, missing)) =
        (document.conventions.completion, Gate::of(document.questions()));
    let too_few =
        format!("Fewer than half of the questions have a clear answer; it takes {missing} more.");
    let is_side = |q: &Question| q.verdict.as_ref().is_some_and(Verdict::is_side);
    let is_autofilled = |q: &Question| q.must_answer && q.has_source(AnswerSource::Autofilled);
    vec![
        unread(file),
        agent_error(file),
        about(
            AnswersReworded,
            "answer",
            "under a question that was reworded",
            Question::is_reworded,
        ),
        match completion {
            Completion::Every => {
                about(QuestionsOpen, "question", "open", |q| q.is_awaited() && !q.is_asked_back())
            }
            _ => about(MustAnswerOpen, MUST, "open", |q| {
                q.is_awaited() && q.must_answer && !q.is_asked_back()
            }),
        },
        about(QuestionsAskedBack, MUST, "not answerable as asked", |q| {
            q.is_awaited() && q.is_asked_back()
        }),
        about(AnswersContradict, "answer", "contradictory", is_side),
        (completion == Completion::Gate
            && gate == Gate::Insufficient
            && !document.questions().all(|q| q.sent))
        .then(|| Blocker::new(GateInsufficient, too_few)),
        about(MustAnswerAutofilled, MUST, "only autofilled", is_autofilled).filter(|_| strict),
        about(AnswersUnconfirmed, "answer", "from outside Clarify, and not confirmed", |q| {
            q.unconfirmed && !q.open
        })
        .filter(|_| strict),
    ]
}
