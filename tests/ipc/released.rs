//! A program written against commit 8e4e40d, which names all that was public. It must go on
//! compiling as it is.

#![allow(deprecated, unused_imports, reason = "naming them is the test")]

use clarify_core::journal::Action::Undo;
use clarify_core::journal::{
    Action, Anchor, Change, Event, HistoryEntry, HistoryEvent, Intent, Ledger, Loss, Record,
    Recovery, Resolution, Suggestion, VERSION, history,
};
use clarify_core::limits::{FILE_BYTES, check_file_size};
use clarify_core::plan::{
    Analysis, Approach, Confidence, LogEntry, LogLevel, PathKind, Plan, PlanReview, PlanView,
    PlannedFile, Validation, generate,
};
use clarify_core::refine::{
    Brief, BriefQuestion, FailedSection, Proposals, RoundPlan, RoundReport, RoundStatus, plan_round,
};
use clarify_core::rules::Action::AnswerQuestions;
use clarify_core::rules::{
    Action as _, AutofillOptions, AutofillReport, Blocker, BlockerCode, Check, Evaluation,
    EvaluationFile, FileView, Filled, Gate, GuardState, Guards, Only, ProjectFiles, SkipReason,
    Skipped, Stage, StatusCount, StepLayout, Verdict, VerdictKind, autofill, draft_decisions,
    link_decisions,
};
use clarify_core::{
    Answer, AnswerSource, Asked, Choice, ChoiceId, ClarificationsFile, Conversion, Decision,
    DecisionStatus, DecisionsFile, Diagnostic, Document, DraftAnswer, Error, ExportFormat, Flag,
    Flags, Kind, Lint, Mission, MissionState, Note, Notice, Novelty, ParsedFile, Progress,
    Question, QuestionObject, Recommendation, Reply, Result, Section, Settlement, Severity, Syntax,
    ask_message, count, decode, digest, export_decisions, lint,
};
use clarify_workspace::{
    Agent, AnswerRequest, BriefState, CancellationToken, Converted, Desk, Dismissal, FileSummary,
    Generated, Inbox, Opened, Position, Project, ProjectSummary, ProjectView, RestoreReport,
    RoundProgress, Settings, Update, Workspace, convert, lint as _, write_new,
};
use tauri_plugin_clarify::{Builder, Shell, StepLayout as _, skill_builder};

use crate::sandbox::{BILLING, Sandbox};

macro_rules! methods {
    ($type:ty: $($name:ident)+) => { $(let _ = <$type>::$name;)+ };
}

#[expect(dead_code, reason = "compiling it is the test")]
fn every_method() {
    methods!(Agent: new);
    methods!(Decision: settlement_record);
    methods!(DecisionStatus: name is_final);
    methods!(Desk: open close reaches roots inbox);
    methods!(Desk: project follow);
    methods!(Document: decision_position questions progress require question);
    methods!(Document: has_final_decisions);
    methods!(Evaluation: read first_sight annotate waiver);
    methods!(FileView: show);
    methods!(Intent: new from_reply);
    methods!(Ledger: annotate first_look apply adoptions wrote);
    methods!(Ledger: has_saved can_undo can_redo outcome_of_pending abandonment);
    methods!(Ledger: findings recovery_without_file recovery travel);
    methods!(LogEntry: line);
    methods!(Mission: is_clarifying);
    methods!(Notice: waiver);
    methods!(ParsedFile: with_answer_lines with_answers converted with_settled with_decisions_confirmed);
    methods!(ParsedFile: with_scope_kept bytes text with_intents with_refinements);
    methods!(Project: answer answer_seen keep_draft mark_seen note);
    methods!(Project: wait_on autofill add_answer_lines undo redo);
    methods!(Project: content save_content settle keep_settlement_draft confirm_decisions);
    methods!(Project: draft_decisions export_decisions dismiss review_plan generate_mission);
    methods!(Project: log id dir name clarifications_file);
    methods!(Project: decisions_file restore history plan_round merge_replies);
    methods!(Project: view document ask_message);
    methods!(ProjectFiles: check guards disabled_steps);
    methods!(Proposals: read extend);
    methods!(Question: choice recommendation_in_words asked reply reply_for);
    methods!(Question: answer_for recommended_answer);
    methods!(Recovery: losses);
    methods!(Reply: in_words);
    methods!(Resolution: plan);
    methods!(RoundReport: without_merge);
    methods!(Section: progress all_questions);
    methods!(SkipReason: message);
    methods!(VerdictKind: name);
    methods!(Workspace: settings from_environment with_workspace_dir with_settle_time with_watch_limit);
    methods!(Workspace: data_dir project_at no_project project_in skill);
    methods!(Workspace: project_of list);
}

#[test]
fn the_released_names_do_their_job() {
    let sandbox = Sandbox::with_samples();
    let file = ParsedFile::read(sandbox.read(BILLING)).unwrap();
    let question = file.document.question("Q2").unwrap();
    let accept = |syntax| question.recommended_answer(syntax, AnswerSource::Accepted).unwrap();
    assert_eq!(
        (accept(Syntax::Markdown).text.is_empty(), accept(Syntax::Json).text.is_empty()),
        (false, true)
    );

    let reply = Reply { choices: Vec::new(), text: "Mine".into() };
    let intent = Intent::from_reply(question, Some(&reply), AnswerSource::Chosen);
    let (edited, changes): (_, Vec<Change>) = file.with_intents(&[intent]).unwrap();
    let mut ledger = Ledger::default();
    ledger.apply(Event::Write { action: clarify_core::journal::Action::Answer, changes });
    ledger.apply(Event::Saved { digest: digest(edited.bytes()) });
    let (_, undone): (_, Vec<Asked>) = ledger.travel(Undo, &edited.document).unwrap();
    assert_eq!(undone, [question.asked()]);

    let desk = Desk::new(Workspace::new(sandbox.data_dir()), |_: Update| {});
    let Opened { root: _, project, file: _ } = desk.open(&sandbox.path(BILLING)).unwrap();
    assert_eq!(desk.follow(&project.unwrap()).unwrap().check.action, AnswerQuestions);
}
