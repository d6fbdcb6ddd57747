//! What the person can hand to an agent or an engineer, where the next move is theirs.

use crate::agent::jobs::prompt::inert;
use crate::check::{Blocker, NextAction};
use crate::model::Asker;
use crate::receipts::Person;
use crate::text::shell_word;

/// Here and below, `folder` is as `whereabouts` words it.
fn about(folder: &str, body: &str) -> String {
    format!("This is about the project {folder}\n\n{}\n", body.trim_end())
}

/// Null where there is nothing to ask of anyone else.
pub(super) fn for_blocker(folder: &str, blocker: &Blocker) -> Option<String> {
    let request = blocker.problem.row().words.request?.into();
    let command =
        |who: &Person| format!("clarify people add {} '{}'", shell_word(&who.name), who.key.line());
    let detail = blocker.signer.as_ref().map_or_else(|| inert(&blocker.detail), command);
    Some(about(folder, &[inert(&blocker.summary), request, detail].join("\n\n")))
}

pub(super) fn for_scope(folder: &str, scope: &str) -> String {
    let request = "Please start again with this narrower scope, and write new questions for it:";
    about(folder, &format!("{request}\n\n{}", inert(scope)))
}

pub(super) fn for_request(asker: &Asker) -> String {
    let id = &asker.id;
    format!(
        "I have replied to your questions in Clarify. Please call its tool `get_answers` with the id {id}, or run `clarify ask --resume {id}`.\n"
    )
}

pub(super) fn for_step(folder: &str, action: NextAction) -> String {
    let task = match action {
        NextAction::GenerateSkill => "read the decisions, and go on from them",
        _ => "read my answers, and take the next step that it names",
    };
    let body = format!(
        "Please run `clarify wait` there. Once it returns, {task}. \
         Do not answer or decide for me what I have left open."
    );
    about(folder, &body)
}
