//! The comment that wakes a hosted agent. It has the answers, since not every agent sees the commit.

use schemars::JsonSchema;
use serde::Serialize;

use crate::check::{Origin, ProjectFiles};
use crate::journal::{Item, Says};
use crate::text::one_line;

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
        None => "clarify wait --remote".into(),
    };
    let mut comment = format!(
        "{mention}I have replied to your questions in Clarify. Please run `{command}`, and go on from what it says. \
         If you cannot run it, this is what I sent:\n\n"
    );
    let sent = project
        .all_files()
        .flat_map(|file| &file.shared)
        .flat_map(|shared| &shared.post.heard.lines);
    for line in sent {
        let (asked, said) = match &line.item {
            Item::Word(Says::Answer(given)) => {
                let said = given.answer.as_ref().map(|answer| answer.in_words());
                let asked = format!("{} {}", given.question.id, given.question.text);
                (asked, said.unwrap_or_else(|| "(No answer. Do not make one up.)".into()))
            }
            Item::Decision(sent) => (format!("{} {}", sent.id, sent.title), sent.decision.clone()),
            Item::Word(Says::PutsAway { reason, .. }) => {
                ("I decline to answer.".into(), reason.clone())
            }
            _ => continue,
        };
        // Indented text is code, in which nothing is a link or a mention.
        let lines = format!("    {}\n      {}\n", one_line(&asked), one_line(&said));
        if comment.len() + lines.len() > LONGEST {
            return comment + "\nThe rest is in the receipt that I pushed.\n";
        }
        comment += &lines;
    }
    comment
}
