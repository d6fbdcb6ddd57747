use std::path::Path;

use clarify_core::Result;
use clarify_core::check::{Comment, Reviewed};
use clarify_workspace::Workspace;

use crate::output::{BAD, BOLD, Output, PLAIN, WARN};

pub fn send(workspace: &Workspace, path: &Path, is_dry_run: bool) -> Result<Output> {
    let (sent, requests) = workspace.send(path, is_dry_run)?;
    let mut output =
        Output::of(&sent).answering(sent.pushed != Some(false)).saying(match sent.is_awaited {
            _ if is_dry_run => "Nothing was sent. This would go.",
            _ if sent.pushed == Some(false) => "Not pushed. `clarify remote sync` tries again.",
            _ if sent.pushed == Some(true) => {
                "Sent, and pushed. An agent that has stopped needs a comment."
            }
            true => "Sent.",
            false if !sent.review.sharing.is_empty() => {
                "Sent. An agent on another computer has it once you push or sync the files and the receipt."
            }
            false => "Sent. No agent is waiting yet.",
        });
    output.labelled(BOLD, "Request", &requests);
    output.labelled(
        BOLD,
        "Receipt",
        &Vec::from_iter(sent.receipt.iter().map(|path| path.to_string_lossy())),
    );
    let review = &sent.review;
    for (label, questions) in [
        ("Your answers", &review.answers),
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
    let in_full = |each: &Reviewed| {
        let words = each.answer.as_deref().unwrap_or_default();
        let words = if words.is_empty() { "no answer" } else { words };
        let was: String = each.was.iter().map(|old| format!("{old} → ")).collect();
        format!("{} {}: {was}{words}", each.id, each.title).trim().to_owned()
    };
    output.labelled(
        PLAIN,
        "Changed",
        &Vec::from_iter(review.corrections.iter().chain(&review.changed).map(in_full)),
    );
    output.labelled(WARN, "Lowered guard", &Vec::from_iter(review.lowered.iter().map(in_full)));
    output.labelled(WARN, "Note", &review.warnings);
    output.labelled(WARN, "Shared", &review.sharing);
    output.labelled(BAD, "Still blocked", &review.still_blocked);
    if let Some(Comment { text, link }) = &sent.comment {
        output.labelled(BOLD, "Paste the comment at", link.as_slice());
        output.line("");
        output.line(text.trim_end());
    }
    Ok(output)
}

pub fn take_back(workspace: &Workspace, path: &Path) -> Result<Output> {
    let (taken, requests) = workspace.take_back(path)?;
    let mut output = Output::of(&taken).saying(if taken.was_received {
        "Taken back, but an agent has already gone on. Tell it to stop."
    } else {
        "Taken back."
    });
    if !taken.review.sharing.is_empty() && taken.pushed.is_none() {
        output.line("An agent on another computer learns of it once you push or sync the receipt.");
    }
    if taken.pushed == Some(false) {
        output = output
            .answering(false)
            .saying("That is not pushed yet. `clarify remote sync` tries again.");
    }
    output.labelled(BOLD, "Request", &requests);
    Ok(output)
}
