use std::path::Path;

use clarify_core::check::Reviewed;
use clarify_core::{AnswerSource, Document, Error, Handover, Result};
use clarify_workspace::{Project, ProjectView, Workspace};

use crate::output::{BAD, BOLD, Output, WARN};

/// The project there, and the requests that were made in it.
fn at(workspace: &Workspace, path: &Path) -> Result<(Project, Vec<(Project, ProjectView)>)> {
    if path.is_file() {
        return Ok((workspace.project_of(path)?.0, Vec::new()));
    }
    let with_view = |request: Project| (request.clone(), request.view());
    Ok((
        workspace.project_at(path)?,
        workspace.requests_in(path).into_iter().map(with_view).collect(),
    ))
}

/// The result for the project stands for all. Where it has nothing to act on, a request's does.
fn act_on_all<T>(
    own: &Project,
    requests: &[(Project, ProjectView)],
    act: fn(&Project) -> Result<T>,
) -> Result<T> {
    let others = requests.iter().map(|(request, _)| act(request)).collect::<Result<Vec<_>>>()?;
    act(own).or_else(|error| match error {
        Error::NotFound(_) | Error::Refused(_) => others.into_iter().next().ok_or(error),
        error => Err(error),
    })
}

fn name_requests(output: &mut Output, requests: &[(Project, ProjectView)]) {
    let titles: Vec<_> =
        requests.iter().flat_map(|(_, view)| &view.listing).map(|file| &file.title).collect();
    output.labelled(BOLD, "Request", &titles);
}

/// Whether the person has answered there since the last send, and nobody else has written in it.
fn has_new_words(view: &ProjectView) -> bool {
    let documents = view
        .files
        .all_files()
        .flat_map(|file| &file.document)
        .filter(|document| !document.archived);
    let new: Vec<_> = documents
        .flat_map(Document::questions)
        .filter(|question| !question.sent)
        .flat_map(|question| &question.answer)
        .collect();
    !new.is_empty() && new.iter().all(|answer| answer.source != AnswerSource::File)
}

pub fn send(workspace: &Workspace, path: &Path) -> Result<Output> {
    let (own, mut requests) = at(workspace, path)?;
    requests.retain(|(_, view)| has_new_words(view));
    // What was taken back goes again only where nothing else can be meant.
    if requests.len() + own.view().files.all_files().count() > 1 {
        requests.retain(|(_, view)| !view.controls.handover.taken_back);
    }
    let sent = act_on_all(&own, &requests, |project| project.send(None))?;
    let mut output = Output::of(&sent).saying(if sent.is_awaited {
        "Sent."
    } else {
        "Sent. No agent is waiting yet."
    });
    name_requests(&mut output, &requests);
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
    let (own, mut requests) = at(workspace, path)?;
    let last = requests
        .iter()
        .map(|(_, view)| view)
        .chain([&own.view()])
        .filter_map(|view| view.controls.handover.sent.clone())
        .max();
    requests.retain(|(_, view)| {
        let Handover { sent, received, .. } = &view.controls.handover;
        sent.is_some() && (received.is_none() || *sent == last)
    });
    let taken = act_on_all(&own, &requests, Project::take_back)?;
    let was_received = taken.was_received
        || requests.iter().any(|(_, view)| view.controls.handover.received.is_some());
    let mut output = Output::of(&taken).saying(if was_received {
        "Taken back, but an agent has already gone on. Tell it to stop."
    } else {
        "Taken back."
    });
    name_requests(&mut output, &requests);
    Ok(output)
}
