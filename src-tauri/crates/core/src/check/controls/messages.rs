//! What the person can hand to an agent or an engineer, where the next move is theirs.

use crate::check::{Blocker, NextAction, Remedy};
use crate::model::Asker;
use crate::workflows::jobs::prompt::inert;

const KEEP: &str = "Keep every question and every answer of mine as it is.";

fn about(folder: &str, body: &str) -> String {
    format!("This is about the project in this folder:\n{folder}\n\n{}\n", body.trim_end())
}

pub(super) fn for_blocker(folder: &str, blocker: &Blocker) -> String {
    let request = match blocker.remedy {
        Remedy::NarrowScope => "Please start again with a narrower scope. Ask me which of these I want, and then write new questions for it.".into(),
        Remedy::ResolveMerge | Remedy::MendJournal => "Could you repair this? I cannot go on answering until then.".into(),
        Remedy::RerunAgent => format!("Please run that step again. {KEEP}"),
        Remedy::WriteQuestions => "Please write your questions, and then run `clarify wait --sent` there.".into(),
        Remedy::RewordQuestions => "Please explain or reword them. `clarify show` has what I wrote under each. Then run `clarify wait --sent`.".into(),
        _ => format!("Please repair the file, until `clarify lint` finds no error in it. {KEEP}"),
    };
    about(folder, &[inert(&blocker.summary), request, inert(&blocker.detail)].join("\n\n"))
}

pub(super) fn for_scope(folder: &str, scope: &str) -> String {
    let request = "Please start again with this narrower scope, and write new questions for it:";
    about(folder, &format!("{request}\n\n{scope}"))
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
        "Please run `clarify wait --sent` there. Once it returns, {task}. \
         Do not answer or decide for me what I have left open."
    );
    about(folder, &body)
}
