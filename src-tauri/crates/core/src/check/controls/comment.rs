//! The comment that wakes a hosted agent. It has the answers, since not every agent sees the commit.

use schemars::JsonSchema;
use serde::Serialize;

use crate::check::{FileView, Origin, ProjectFiles};
use crate::model::Decision;
use crate::text::{one_line, shell_word};

/// The agents that start their branches with their name, and answer to it in a comment.
const MENTIONED: [&str; 4] = ["claude", "codex", "copilot", "cursor"];
/// Within what hosts take in one comment.
const LONGEST: usize = 50_000;

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[cfg_attr(feature = "specta", derive(specta::Type))]
pub struct Comment {
    pub text: String,
    /// Where to paste it.
    pub link: Option<String>,
}

impl ProjectFiles {
    /// Null unless it is on a branch of a watched repository.
    pub fn comment(&self) -> Option<Comment> {
        let origin = self.origin.as_ref()?;
        Some(Comment { text: text_of(self, origin), link: origin.link.clone() })
    }
}

fn text_of(project: &ProjectFiles, origin: &Origin) -> String {
    let agent = MENTIONED.iter().find(|name| origin.branch.split('/').next() == Some(name));
    let mention: String = agent.iter().map(|name| format!("@{name} ")).collect();
    let command = match project.asker() {
        Some(asker) => format!("clarify ask --remote --resume {}", asker.id),
        None => {
            let folder = project
                .all_files()
                .find_map(|file| file.shared.as_ref()?.post.path().strip_suffix(&file.name));
            let folder =
                folder.filter(|folder| !folder.is_empty()).map(|folder| format!("./{folder}"));
            format!("clarify wait --remote {}", shell_word(folder.as_deref().unwrap_or(".")))
        }
    };
    let mut comment = format!(
        "{mention}I have replied to your questions in Clarify. Please run `{command}`, and go on from what it says. \
         If you cannot run it, this is what I sent:\n\n"
    );
    for (asked, said) in project.all_files().flat_map(said_in) {
        // Indented text is code, in which nothing is a link or a mention.
        let lines = format!("    {}\n      {}\n", one_line(&asked), one_line(&said));
        if comment.len() + lines.len() > LONGEST {
            return comment + "\nThe rest is in the receipt that I pushed.\n";
        }
        comment += &lines;
    }
    let correcting = project.correcting();
    if comment.len() + correcting.len() > LONGEST { comment } else { comment + &correcting }
}

/// What holds in the file as it was sent. Anything in dispute, or lost since, is left out.
fn said_in(file: &FileView) -> Vec<(String, String)> {
    let Some(document) = &file.document else { return Vec::new() };
    if document.archived && document.asker.is_some() && document.handover.sent.is_none() {
        return vec![("I decline to answer.".into(), document.archived_because.clone())];
    }
    let answers = document.questions().filter(|question| question.sent).map(|question| {
        let said = question.reply().map(|reply| reply.in_words());
        (
            format!("{} {}", question.id, question.text),
            said.unwrap_or_else(|| "(No answer. Do not make one up.)".into()),
        )
    });
    let is_sent = |own: &&Decision| {
        file.last_send.as_ref().is_some_and(|last| last.decisions.contains_key(&own.gist()))
            && file.disputed_decisions().iter().all(|versions| versions[0].0.subject != own.subject)
    };
    let decisions = document.decisions.iter().filter(is_sent);
    answers
        .chain(decisions.map(|own| (format!("{} {}", own.id, own.title), own.decision.clone())))
        .collect()
}
