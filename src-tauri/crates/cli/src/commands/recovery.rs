use std::path::Path;

use clarify_core::journal::{HistoryEntry, Loss, Resolution, Suggestion};
use clarify_core::{AnswerContent, Result, count};
use clarify_workspace::Workspace;
use schemars::JsonSchema;
use serde::Serialize;

use crate::arguments;
use crate::output::{BOLD, DIM, GOOD, Output, PLAIN, WARN, word};

fn words(reply: Option<&AnswerContent>) -> String {
    reply.map_or_else(|| "(no answer)".into(), AnswerContent::in_words)
}

pub fn restore(workspace: &Workspace, arguments: arguments::Restore) -> Result<Output> {
    let resolution = match (arguments.id, arguments.place) {
        (Some(question), Some(target)) => Resolution::Place { question, target },
        (question, _) if arguments.keep_mine => Resolution::KeepMine { question },
        (question, _) if arguments.keep_file => Resolution::KeepFile { question },
        (question, _) if arguments.dismiss => Resolution::Dismiss { question },
        _ => Resolution::Restore,
    };
    let (project, path) = workspace.project_of(&arguments.of.file)?;
    let report = project.restore(&path, &resolution, arguments.dry_run)?;
    let mut output = Output::of(&report);
    let (restored, dismissed) = if arguments.dry_run {
        ("Would restore", "Would dismiss")
    } else {
        ("Restored", "Dismissed")
    };
    let choose = " Choose with `--keep-mine [ID]` or `--keep-file [ID]`.";
    let place = " Use `ID --place QUESTION`, or `--dismiss [ID]`.";
    let lists = [
        (GOOD, restored, &report.restored, ""),
        (PLAIN, dismissed, &report.dismissed, ""),
        (
            WARN,
            "A rewrite dropped",
            &report.dropped,
            " Run `restore` with no flag, or `--keep-file ID`.",
        ),
        (WARN, "The file disagrees with", &report.conflicts, choose),
        (WARN, "No question matches", &report.unmatched, place),
    ];
    for (style, lead, losses, advice) in lists.iter().filter(|list| !list.2.is_empty()) {
        let lead = format!("{lead} {}.", count(losses.len(), "answer"));
        output.parts(0, &[(*style, &lead), (DIM, advice)]);
        losses.iter().for_each(|each| loss(&mut output, each));
    }
    let is_quiet = lists.iter().all(|(_, _, losses, _)| losses.is_empty());
    Ok(if is_quiet { output.saying("Every answer on record is in the file.") } else { output })
}

fn loss(output: &mut Output, loss: &Loss) {
    output.parts(2, &[(BOLD, &loss.id), (PLAIN, " "), (PLAIN, &loss.question.title)]);
    let offered_by = loss.by.as_ref().filter(|_| loss.is_offer);
    let label = offered_by.map_or_else(|| "On record: ".into(), |name| format!("From {name}: "));
    output.parts(4, &[(DIM, &label), (PLAIN, &words(loss.mine.as_ref()))]);
    if loss.is_offer && loss.theirs.is_some() {
        output.parts(
            4,
            &[(
                DIM,
                &format!(
                    "To take it: `{} --place {}`. Either `--keep` gives it up.",
                    loss.question.key, loss.id
                ),
            )],
        );
    }
    if loss.theirs.is_some() {
        output.parts(4, &[(DIM, "In the file: "), (PLAIN, &words(loss.theirs.as_ref()))]);
    }
    for Suggestion { id, title, .. } in &loss.suggestions {
        output.parts(4, &[(DIM, "May belong under: "), (PLAIN, &format!("{id} {title}"))]);
    }
}

#[derive(Serialize, JsonSchema)]
pub struct History {
    /// Oldest first.
    entries: Vec<HistoryEntry>,
}

pub fn history(workspace: &Workspace, file: &Path) -> Result<Output> {
    let (project, path) = workspace.project_of(file)?;
    let history = History { entries: project.history(&path)? };
    let mut output = Output::of(&history);
    for entry in &history.entries {
        let time = entry.time.split('.').next().unwrap_or_default().replace('T', " ");
        let subject =
            [&entry.id, &entry.title].into_iter().flatten().cloned().collect::<Vec<_>>().join(" ");
        let by: String = entry.by.iter().map(|name| format!("  by {name}")).collect();
        let event = format!("{:11}", word(&entry.event));
        output.parts(
            0,
            &[(DIM, &format!("{time} UTC  ")), (BOLD, &event), (PLAIN, &subject), (DIM, &by)],
        );
        for text in entry.answer.iter().map(AnswerContent::in_words).chain(entry.message.clone()) {
            output.parts(4, &[(PLAIN, &text)]);
        }
    }
    Ok(if history.entries.is_empty() {
        output.saying("Nothing is on record for this file.")
    } else {
        output
    })
}
