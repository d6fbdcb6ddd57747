//! What blocks in a shared repository: receipts that do not count, and people who differ.

use super::{Blocker, FileView, Problem, ProjectFiles};
use crate::journal::{Line, SentDecision};
use crate::receipts::Doubt;
use crate::text::{count, one_line, some_of};

pub(super) fn day_of(time: &str) -> &str {
    time.split('T').next().unwrap_or_default()
}

impl Blocker {
    pub(super) fn of_doubt(doubt: &Doubt) -> Self {
        match doubt {
            Doubt::Invalid(cause) => Self::new(
                Problem::ReceiptInvalid,
                format!("Clarify cannot tell what was sent: {cause}."),
            ),
            Doubt::NoSigners(cause) => Self::new(
                Problem::SignersUnreadable,
                format!("No Send counts here, since {cause}."),
            ),
            Doubt::Unpushed(cause) => Self::new(
                Problem::NotPushed,
                format!("Not sent yet: {cause}. It is kept, and goes when it can."),
            ),
            Doubt::Gone { by, time, name } => {
                let summary = format!(
                    "The receipt that {by} made on {} has gone from this branch: .clarify/sent/{name}.",
                    day_of(time)
                );
                Self::new(Problem::ReceiptGone, summary)
            }
            Doubt::Unknown { who, is_own, is_proposed, place } => {
                let whose = if *is_own { "from this computer, as" } else { "signed as" };
                let mut summary = format!(
                    "A receipt {whose} “{}” does not count yet: its key {} is not listed {place}.",
                    who.name,
                    who.key.fingerprint()
                );
                summary.extend(is_proposed.then_some(
                    " The list in this folder has it, and a branch cannot add its own.",
                ));
                Self { signer: Some(who.clone()), ..Self::new(Problem::SignerUnknown, summary) }
            }
        }
    }
}

impl FileView {
    /// For each decision that people sent in different words, those versions.
    pub(super) fn disputed_decisions(&self) -> Vec<Vec<(&SentDecision, &Line)>> {
        let lines = self.shared.iter().flat_map(|shared| &shared.post.heard.lines);
        let mut all: Vec<_> = lines.filter_map(|line| Some((line.decision()?, line))).collect();
        all.sort_by_key(|(sent, _)| &sent.subject);
        let same = all.chunk_by(|(one, _), (other, _)| one.subject == other.subject);
        same.filter(|versions| versions.len() > 1).map(Vec::from).collect()
    }

    fn disputes(&self) -> [Option<Blocker>; 2] {
        let about = |problem, noun: &str, ids: Vec<String>, lines: Vec<String>| {
            let summary = format!(
                "People have sent different words for {}: {}.",
                count(ids.len(), noun),
                some_of(&ids)
            );
            (!ids.is_empty()).then(|| Blocker {
                ids,
                detail: lines.join("\n"),
                ..Blocker::new(problem, summary)
            })
        };
        let line = |id: &str, by: &Option<String>, words: &str| {
            format!(
                "- {id}, {}: {}",
                by.as_deref().unwrap_or("written in the file"),
                one_line(words)
            )
        };
        let (answers, decisions) = (&self.recovery.disputes, self.disputed_decisions());
        let sides =
            answers.iter().flat_map(|each| each.sides.iter().map(|side| (&each.question.id, side)));
        let sides = sides.map(|(id, side)| {
            line(id, &side.by, &side.mine.clone().unwrap_or_default().in_words())
        });
        let versions =
            decisions.iter().flatten().map(|(sent, own)| line(&sent.id, &own.by, &sent.decision));
        [
            about(
                Problem::AnswersDisputed,
                "answer",
                answers.iter().map(|each| each.question.id.clone()).collect(),
                sides.collect(),
            ),
            about(
                Problem::DecisionsDisputed,
                "decision",
                decisions.iter().map(|all| all[0].0.id.clone()).collect(),
                versions.collect(),
            ),
        ]
    }
}

impl ProjectFiles {
    /// A receipt that is about several files is told of once.
    pub(super) fn doubts(&self) -> Vec<Blocker> {
        let mut blockers: Vec<Blocker> = Vec::new();
        for file in self.all_files().filter(|file| file.shared.is_some()) {
            let unmerged = file.is_unmerged().then(|| {
                let summary = format!(
                    "A merge is unfinished: {} has git's conflict markers around its answers.",
                    file.name
                );
                Blocker::new(Problem::AnswersUnmerged, summary)
            });
            let doubts = file.doubts().iter().map(Blocker::of_doubt);
            let new: Vec<_> = doubts
                .filter(|new| blockers.iter().all(|told| told.summary != new.summary))
                .collect();
            let all = new.into_iter().chain(file.disputes().into_iter().flatten()).chain(unmerged);
            blockers
                .extend(all.map(|blocker| Blocker { file: Some(file.path.clone()), ..blocker }));
        }
        blockers
    }
}
