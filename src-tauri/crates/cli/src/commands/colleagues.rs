//! `handoff` and `receive`.

use std::path::Path;

use clarify_core::colleagues::{Receiving, code_in};
use clarify_core::{Result, count, decode, limits};
use clarify_workspace::{HandingOff, Workspace, read_reply, write_new};

use super::ask::capped;
use crate::arguments;
use crate::output::{BOLD, DIM, GOOD, Output, PLAIN, WARN};

pub fn handoff(workspace: &Workspace, arguments: arguments::Handoff) -> Result<Output> {
    let arguments::Handoff { of, ids, to, note, output, force, remind } = arguments;
    let (project, path) = workspace.project_of(&of.file)?;
    let mut what = HandingOff { to, questions: ids, note, dry_run: remind };
    if remind && what.questions.is_empty() {
        let asked = project
            .document(&path)?
            .colleagues()
            .into_iter()
            .filter(|asked| asked.name.eq_ignore_ascii_case(&what.to));
        what.questions =
            asked.flat_map(|asked| asked.questions).map(|question| question.key).collect();
        if what.questions.is_empty() {
            return Err(clarify_core::Error::Refused(format!("no question waits on {}", what.to)));
        }
    }
    let Some(page) = output else {
        let handed = project.hand_off(&path, &what)?;
        return Ok(Output::of(&handed)
            .saying(if remind { &handed.reminder } else { &handed.message }.trim_end()));
    };
    let handed =
        project.hand_off_page(&path, &what, |html| write_new(&page, html.as_bytes(), force))?;
    let questions = count(handed.questions.len(), "question");
    Ok(Output::of(&handed).saying(format!(
        "Wrote {} with {questions} for {}.",
        page.display(),
        what.to
    )))
}

/// A mistyped file's name is an error, and is not read as a reply.
fn text_of(reply: &str) -> Result<String> {
    let is_name = !reply.contains([' ', '\n', '{'])
        && (reply.contains(['/', '\\'])
            || Path::new(reply).extension().is_some_and(|end| end.len() > 2));
    match reply {
        "-" => capped(std::io::stdin(), limits::REPLY_BYTES).and_then(decode),
        _ if is_name || Path::new(reply).exists() => {
            let text = read_reply(reply.as_ref())?;
            // A damaged line is this file's, and not the questions'.
            code_in(&text).map_err(|error| error.in_file(reply))?;
            Ok(text)
        }
        text => Ok(text.into()),
    }
}

pub fn receive(workspace: &Workspace, arguments: arguments::Receive) -> Result<Output> {
    let arguments::Receive { of, reply, from, handoff, dry_run } = arguments;
    let (project, path) = workspace.project_of(&of.file)?;
    let receipt = project.receive(
        &path,
        &Receiving { text: text_of(&reply)?, from, handoff, dry_run, assigned: Vec::new() },
    )?;
    let (from, decide) =
        (&receipt.from, " `clarify restore` lists them, for the person to decide.");
    let lists = [
        (GOOD, if dry_run { "Would place" } else { "Placed" }, &receipt.placed, ""),
        (GOOD, "Their own earlier word gives way to", &receipt.replaced, ""),
        (WARN, "The file disagrees with", &receipt.conflicts, decide),
        (WARN, "No question matches", &receipt.unmatched, decide),
        (WARN, "“Not mine” is said in", &receipt.passed, ""),
        (DIM, "Nothing new in", &receipt.unchanged, ""),
    ];
    let mut output =
        Output::of(&receipt).answering(lists.iter().any(|(_, _, list, _)| !list.is_empty()));
    for (style, lead, list, advice) in lists.into_iter().filter(|(_, _, list, _)| !list.is_empty())
    {
        output.parts(
            0,
            &[
                (style, &format!("{lead} {} from {from}.", count(list.len(), "answer"))),
                (DIM, advice),
            ],
        );
        for each in list {
            let then = if each.id == each.sent_as {
                String::new()
            } else {
                format!("  sent as {}", each.sent_as)
            };
            output.parts(2, &[(BOLD, &each.id), (PLAIN, " "), (PLAIN, &each.title), (DIM, &then)]);
            output.parts(4, &[(PLAIN, &each.answer.in_words())]);
        }
    }
    for doubt in &receipt.ambiguous {
        output.parts(
            0,
            &[
                (WARN, "Ambiguous"),
                (PLAIN, &format!(": line {}, {}: {}", doubt.line, doubt.id, doubt.cause)),
            ],
        );
        output.parts(4, &[(DIM, &doubt.text)]);
    }
    output.labelled(DIM, "Passed over", &receipt.ignored);
    Ok(output)
}
