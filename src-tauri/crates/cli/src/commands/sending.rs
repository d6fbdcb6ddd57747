use std::path::Path;

use clarify_core::check::Reviewed;
use clarify_core::{Document, Error, Result};
use clarify_workspace::{Project, ProjectView, Workspace};

use crate::output::{BAD, Output, WARN};

/// Does it to the project there, and to each request made there that `applies` to. The first result
/// stands for them all, and a folder needs no files of its own.
fn with_requests<T>(
    workspace: &Workspace,
    path: &Path,
    applies: fn(&ProjectView) -> bool,
    act: fn(&Project) -> Result<T>,
) -> Result<T> {
    if path.is_file() {
        return act(&workspace.project_of(path)?.0);
    }
    let (own, mut requests) = (workspace.project_at(path)?, workspace.requests_in(path));
    requests.retain(|request| applies(&request.view()));
    let others = requests.iter().map(act).collect::<Result<Vec<_>>>()?;
    act(&own).or_else(|error| match error {
        Error::NotFound(_) | Error::Refused(_) => others.into_iter().next().ok_or(error),
        error => Err(error),
    })
}

pub fn send(workspace: &Workspace, path: &Path) -> Result<Output> {
    let has_new_words = |view: &ProjectView| {
        let documents = view
            .files
            .all_files()
            .flat_map(|file| &file.document)
            .filter(|document| !document.archived);
        documents
            .flat_map(Document::questions)
            .any(|question| question.answer.is_some() && !question.sent)
    };
    let sent = with_requests(workspace, path, has_new_words, |project| project.send(None))?;
    let mut output = Output::of(&sent).saying(if sent.is_awaited {
        "Sent."
    } else {
        "Sent. No agent is waiting yet."
    });
    let review = &sent.review;
    for (label, questions) in [
        ("Open", &review.open),
        ("Waiting on someone", &review.waiting),
        ("Could not be answered", &review.non_answers),
        ("Autofilled", &review.autofilled),
        ("Filled in by someone else", &review.by_others),
        ("Typed, and not in the file", &review.unsaved),
    ] {
        output
            .naming(label, &Vec::from_iter(questions.iter().map(|Reviewed { id, .. }| id.clone())));
    }
    output.labelled(WARN, "Note", &review.warnings);
    output.labelled(BAD, "Still blocked", &review.still_blocked);
    Ok(output)
}

pub fn take_back(workspace: &Workspace, path: &Path) -> Result<Output> {
    let is_on_its_way = |view: &ProjectView| {
        let handover = &view.controls.handover;
        handover.sent.is_some() && handover.received.is_none()
    };
    let taken = with_requests(workspace, path, is_on_its_way, Project::take_back)?;
    Ok(Output::of(&taken).saying(if taken.was_received {
        "Taken back, but an agent has already gone on. Tell it to stop."
    } else {
        "Taken back."
    }))
}
