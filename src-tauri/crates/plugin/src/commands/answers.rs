//! Answering, and getting answers back.

use std::path::PathBuf;

use clarify_core::autofill::{AutofillOptions, AutofillReport};
use clarify_core::journal::{HistoryEntry, Resolution};
use clarify_core::{AnswerContent, Question, QuestionContent};
use clarify_workspace::{AnswerRequest, RestoreReport, Undone};

on_project! {
    /// Answers the question that the person saw, whatever its number is by now.
    change answer(file: PathBuf, question: QuestionContent, request: AnswerRequest) -> Question
        = move |project| project.answer_seen(&file, &question, &request);
    /// Keeps text that is still being typed in the journal. Null discards it.
    typing keep_draft(file: PathBuf, question: QuestionContent, draft: Option<AnswerContent>) -> ()
        = move |project| project.keep_draft(&file, question, draft);
    change autofill(file: PathBuf, options: AutofillOptions) -> AutofillReport
        = move |project| project.autofill(&file, options);
    /// Takes back the last answer, autofill or dismissal, and returns the questions that changed.
    change undo(file: PathBuf) -> Vec<QuestionContent> = move |project| project.undo(&file);
    change redo(file: PathBuf) -> Vec<QuestionContent> = move |project| project.redo(&file);
    /// Undoes or redoes in whichever file of the project is next in line. Null where none is.
    change undo_last(is_redo: bool) -> Option<Undone> = move |project| project.undo_last(is_redo);
    change restore(file: PathBuf, resolution: Resolution) -> RestoreReport
        = move |project| project.restore(&file, &resolution, false);
    /// Marks the question with this key as waiting on someone. Null ends the wait.
    change wait_on(file: PathBuf, question: String, who: Option<String>) -> ()
        = move |project| project.wait_on(&file, &question, who.as_deref());
    change mark_seen(file: PathBuf, questions: Vec<QuestionContent>) -> ()
        = move |project| project.mark_seen(&file, questions);
    /// Oldest first.
    with get_history(file: PathBuf) -> Vec<HistoryEntry> = move |project| project.history(&file);
    /// Adds an answer line to each question that has a `missing_slot` diagnostic.
    change add_answer_lines(file: PathBuf) -> () = move |project| project.add_answer_lines(&file);
}
