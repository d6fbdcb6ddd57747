//! Who decided what, in Markdown, for a reviewer of a pull request.

use super::doubts::day_of;
use super::{Check, FileView, ProjectFiles};
use crate::journal::{Item, Line, Says};
use crate::model::AnswerSource;
use crate::text::{one_line, pattern};

const CELL_CHARACTERS: usize = 400;

/// Text from a project stays text: no link, picture, mention, HTML or new cell.
fn cell(text: &str) -> String {
    let line = one_line(text);
    let short: String = line.chars().take(CELL_CHARACTERS).collect();
    let end = if short.len() < line.len() { "…" } else { "" };
    pattern!(r"[\\`*_\[\]<>|&~$@#!]|://|www\.")
        .replace_all(&short, |found: &regex::Captures| {
            found[0]
                .chars()
                .flat_map(|c| c.is_ascii_punctuation().then_some('\\').into_iter().chain([c]))
                .collect::<String>()
        })
        .into_owned()
        + end
}

/// What was asked, what was said, and whose words those are.
fn row(line: &Line, all: &[Line]) -> Option<String> {
    let by = line.by.as_deref().unwrap_or_default();
    let (asked, said, whose) = match &line.item {
        Item::Word(Says::Answer(given)) => {
            let whose = match given.source {
                _ if given.answer.is_none() => String::new(),
                AnswerSource::File => "written into the file".into(),
                source => {
                    source.caveat().map_or_else(|| by.into(), |caveat| format!("{by} ({caveat})"))
                }
            };
            let said =
                given.answer.as_ref().map_or("(no answer)".into(), |answer| answer.in_words());
            (format!("{} {}", given.question.id, given.question.text), said, whose)
        }
        Item::Decision(sent) => {
            let is_own = |own: &&Line| matches!(&own.item, Item::Word(Says::Settles { topic, .. }) if topic.subject == sent.subject);
            let settled = all.iter().find(is_own).and_then(|own| own.by.clone());
            let whose = settled.unwrap_or_else(|| format!("the agent, sent by {by}"));
            (format!("{} {}", sent.id, sent.title), sent.decision.clone(), whose)
        }
        Item::Covers { text, .. } if !text.is_empty() => {
            ("Mission".into(), text.clone(), format!("the agent, sent by {by}"))
        }
        _ => return None,
    };
    Some(format!(
        "| {} | {} | {} | {} |\n",
        cell(&asked),
        cell(&said),
        cell(&whose),
        cell(day_of(&line.time))
    ))
}

fn section(file: &FileView) -> Option<String> {
    let post = &file.shared.as_ref()?.post;
    let sender = post.heard.sender.as_ref()?;
    let signers =
        post.signers.iter().map(|who| format!("{} (`{}`)", cell(&who.name), who.key.fingerprint()));
    let signers = signers.reduce(|all, next| format!("{all} and {next}"))?;
    let rows: String =
        post.heard.lines.iter().filter_map(|line| row(line, &post.heard.lines)).collect();
    let (path, day) = (cell(&post.next.path), cell(day_of(&sender.time)));
    (!rows.is_empty()).then(|| {
        format!("\n### {path}\n\nSigned by {signers} on {day}.\n\n| asked | decided | by | on |\n| --- | --- | --- | --- |\n{rows}")
    })
}

impl Check {
    /// Whether a change may be merged. One in a repository where nothing is asked may.
    pub fn passes_gate(&self) -> bool {
        self.blockers.iter().all(|blocker| blocker.code == super::BlockerCode::NoProject)
    }

    pub fn summary(&self, projects: &[ProjectFiles]) -> String {
        let verdict =
            if self.passes_gate() { "everything is as a person sent it" } else { "blocked" };
        let blockers = self.blockers.iter().filter(|_| !self.passes_gate());
        let blockers: String =
            blockers.map(|blocker| format!("\n- {}\n", cell(&blocker.summary))).collect();
        let sections: String =
            projects.iter().flat_map(ProjectFiles::all_files).filter_map(section).collect();
        format!("## Clarify: {verdict}\n{blockers}{sections}")
    }
}
