use std::path::Path;

use clarify_core::autofill::{AutofillOptions, Only};
use clarify_core::{Error, Result, count};
use clarify_workspace::{AnswerRequest, Workspace};

use super::show::answer_in_letters;
use crate::arguments;
use crate::output::{BOLD, DIM, Output, PLAIN};

pub fn answer(workspace: &Workspace, arguments: arguments::Answer) -> Result<Output> {
    let arguments::Answer { of, id, choice, text, accept, clear, confirm, reuse } = arguments;
    let (project, path) = workspace.project_of(&of.file)?;
    let request = match text.unwrap_or_default() {
        _ if clear => AnswerRequest::Clear,
        _ if confirm => AnswerRequest::Confirm,
        _ if reuse => {
            let earlier = project.document(&path)?.question(&id)?.earlier_answer.clone();
            let cause = || {
                Error::NotFound(format!("{id} has no earlier answer to reuse"))
                    .in_file(of.file.display())
            };
            AnswerRequest::Reply { reply: earlier.ok_or_else(cause)?.answer, edited: None }
        }
        text if accept => AnswerRequest::Accept { text: Some(text) },
        // An unset shell variable must not wipe out an answer.
        text if choice.is_empty() && text.trim().is_empty() => {
            let cause = "the text is empty; use --clear to remove an answer";
            return Err(Error::Invalid(cause.into()));
        }
        text => AnswerRequest::Letters { choices: choice, text },
    };
    let question = project.answer(&path, &id, &request)?;
    Ok(Output::of(&question).saying(match (&question.answer, question.open) {
        (None, _) => format!("{} is cleared.", question.id),
        (_, true) if question.non_answer.is_some() => {
            format!("{} is still open: it must be answered, and that is no answer.", question.id)
        }
        (_, true) => format!("{} is still open: “Other” needs --text.", question.id),
        (_, false) => format!("{} is answered: {}", question.id, answer_in_letters(&question)),
    }))
}

pub fn autofill(workspace: &Workspace, arguments: &arguments::Autofill) -> Result<Output> {
    let only = arguments.only.map(|only| match only {
        arguments::Only::Questions => Only::Questions,
        arguments::Only::Refinements => Only::Refinements,
    });
    let (project, path) = workspace.project_of(&arguments.of.file)?;
    let report = project.autofill(
        &path,
        AutofillOptions { must_answer: arguments.must_answer, only, dry_run: arguments.dry_run },
    )?;
    let verb = if arguments.dry_run { "Would fill" } else { "Filled" };
    let mut output =
        Output::of(&report).saying(format!("{verb} {}.", count(report.filled.len(), "question")));
    for filled in &report.filled {
        output.parts(2, &[(BOLD, &filled.id), (PLAIN, " "), (PLAIN, &filled.answer)]);
    }
    if !report.skipped.is_empty() {
        output.line(format!("Left {} open.", report.skipped.len()));
    }
    for skipped in &report.skipped {
        output.parts(2, &[(BOLD, &skipped.id), (PLAIN, " "), (DIM, skipped.message)]);
    }
    Ok(output)
}

pub fn undo(workspace: &Workspace, place: &Path, is_redo: bool) -> Result<Output> {
    let (verb, done) = if is_redo { ("redo", "Redid") } else { ("undo", "Undid") };
    let undone = if place.is_dir() {
        let nothing = || Error::Refused(format!("there is nothing to {verb}"));
        workspace.project_at(place)?.undo_last(is_redo)?.ok_or_else(nothing)?
    } else {
        let (project, path) = workspace.project_of(place)?;
        project.undo_in(&path, is_redo)?
    };
    let ids: Vec<_> = undone.changed.iter().map(|question| question.id.as_str()).collect();
    Ok(Output::of(&undone).saying(match &undone.summary {
        Some(summary) => format!("{done}: {summary}"),
        None if ids.is_empty() => "That has changed since, so it was left alone.".into(),
        None => format!("{done} the change to {}.", ids.join(", ")),
    }))
}
