//! The one rule: all that an agent would act on is as a person last sent it.

use std::collections::BTreeSet;

use super::details::Detail;
use super::{Blocker, FileView, Problem, ProjectFiles, Reviewed};
use crate::journal::{Anchor, Deed, LastSend, Line, Lowered, Parcel, Says};
use crate::model::{Decision, Document, Question};
use crate::receipts::Part;
use crate::text::{count, some_of};

const LOWERED_SHOWN: usize = 20;

/// How one file is sent.
#[derive(Debug)]
pub enum Sending {
    /// In its journal.
    Recorded(Vec<Deed>),
    /// In a receipt, since its repository is shared.
    Signed(Part),
}

impl FileView {
    /// The person was not shown the blanks of a file that is put away.
    pub(super) fn sendable_questions(&self) -> impl Iterator<Item = &Question> {
        let is_shown = |q: &&Question| !self.is_archived() || q.answer.is_some() || q.sent;
        self.document.iter().flat_map(Document::questions).filter(is_shown)
    }

    /// Drafts only repeat the answers, for the agent that writes the decisions.
    pub(super) fn sendable_decisions(&self) -> &[Decision] {
        self.document
            .as_ref()
            .filter(|all| !all.has_only_drafts())
            .map_or(&[], |all| &all.decisions)
    }

    /// Whether a receipt, if there are any, has it word for word.
    fn is_signed(&self, decision: &Decision, gist: &str) -> bool {
        self.shared.as_ref().is_none_or(|shared| {
            shared
                .post
                .heard
                .lines
                .iter()
                .filter_map(Line::decision)
                .any(|sent| sent.gist == gist && sent.reads_as(decision))
        })
    }

    /// One that cannot be read blocks for that, and cannot be compared.
    fn can_be_sent(&self) -> bool {
        self.is_gone() || self.require_readable().is_ok()
    }
}

impl ProjectFiles {
    /// How a file differs from its last send, besides in the answers that it has.
    pub(super) fn changes(&self, file: &FileView) -> Vec<Reviewed> {
        if !file.can_be_sent() {
            return Vec::new();
        }
        let never = LastSend { precedes_putting_away: true, ..LastSend::default() };
        let last = file.last_send.as_ref().unwrap_or(&never);
        let line = |title: &str, words: &str| Reviewed::line(file, "", title, words.into());
        let (mut changes, mut missing) = (Vec::new(), last.decisions.clone());
        for decision in file.sendable_decisions() {
            // Only for speed: most decisions in an inbox were never sent.
            let gist = if last.decisions.is_empty() { String::new() } else { decision.gist() };
            missing.remove(&gist);
            // A stale rewrite can bring back what was sent, over what the person has said since.
            let is_undone = last.precedes_settling && decision.dropped.is_some();
            if is_undone || !last.decisions.contains_key(&gist) || !file.is_signed(decision, &gist)
            {
                changes.push(Reviewed::of_decision(file, decision));
            }
        }
        let removed = file.document.iter().flat_map(|document| &document.removed_decisions);
        let settled =
            removed.filter(|_| last.precedes_settling).map(|gone| gone.topic.title.clone());
        let mut gone: BTreeSet<_> = missing.into_values().chain(settled).collect();
        let unpublished = file.unpublished();
        gone.retain(|title| {
            changes.iter().chain(&unpublished).all(|changed| changed.title != *title)
        });
        let titles = gone.iter().map(String::as_str).collect::<Vec<_>>().join("\n");
        changes
            .extend((!gone.is_empty()).then(|| line("The decisions that were removed", &titles)));
        let is_new = |detail: &Detail| !last.details.contains(&detail.gist);
        changes.extend(self.details(file).into_iter().filter(is_new).filter_map(|new| new.line));
        let is_open =
            file.is_archived() && file.document.as_ref().is_some_and(|all| !all.is_finished());
        if is_open && last.precedes_putting_away && !self.are_questions_put_away() {
            changes.push(line(
                "The file that is put away",
                &format!("{} goes with open questions.", file.name),
            ));
        }
        // A planned mission may leave its questions out.
        if last.gone > 0 && file.document.as_ref().is_none_or(|all| all.mission.is_none()) {
            let words =
                format!("{} lacks {} that you sent.", file.name, count(last.gone, "question"));
            changes.push(line(&format!("The questions that left {}", file.name), &words));
        }
        let is_told = !changes.is_empty();
        changes.extend(unpublished.into_iter().filter(|line| !is_told || !line.id.is_empty()));
        changes
    }

    pub(super) fn unsent_questions(&self) -> impl Iterator<Item = (&FileView, &Question)> {
        let files = self.questions.iter().filter(|file| file.can_be_sent());
        let all = files.flat_map(|file| file.sendable_questions().map(move |q| (file, q)));
        all.filter(|(_, question)| !question.sent)
    }

    pub(super) fn unsent(&self) -> Option<Blocker> {
        let changes: Vec<_> = self.all_files().flat_map(|file| self.changes(file)).collect();
        let questions = self.unsent_questions().map(|(file, q)| (&file.path, &q.id, &q.title));
        let all: Vec<_> = questions
            .chain(changes.iter().map(|each| (&each.file, &each.id, &each.title)))
            .collect();
        // Each file numbers its questions anew.
        let name = |&(path, id, title): &(&String, &String, &String)| {
            let file = self.questions.iter().find(|file| file.path == *path);
            match file.filter(|_| self.questions.len() > 1) {
                _ if id.is_empty() => title.replacen("The ", "the ", 1),
                Some(file) => file.name.clone(),
                None => id.clone(),
            }
        };
        let file = Some(all.first()?.0.clone());
        let mut names: Vec<_> = all.iter().map(name).collect();
        names.dedup();
        let names = some_of(&names);
        let ids = all.iter().map(|(_, id, _)| (*id).clone()).filter(|id| !id.is_empty()).collect();
        let summary = format!("Not as the person last sent it: {names}.");
        Some(Blocker { file, ids, ..Blocker::new(Problem::NotSent, summary) })
    }

    /// Whether something is new since the person last sent. Files that they never sent, and what an
    /// earlier release's send did not cover, are no reason to ask them.
    pub(super) fn has_changed_since_send(&self) -> bool {
        let has_changed = |file: &FileView| match &file.last_send {
            _ if file.document.as_ref().is_none_or(|all| all.archived || all.is_over()) => false,
            None => self.handover().sent.is_some() && !file.sendable_decisions().is_empty(),
            Some(last) => {
                let was_only_answers = last.decisions.is_empty() && last.details.is_empty();
                file.sendable_questions().any(|question| !question.sent)
                    || (!was_only_answers && !self.changes(file).is_empty())
            }
        };
        self.all_files().any(has_changed)
    }

    /// What sends each file that is not as it was sent last.
    pub fn sendings(&self) -> impl Iterator<Item = (&FileView, Sending)> {
        let gists = |file: &FileView| -> BTreeSet<String> {
            let details = self.details(file).into_iter();
            details.flat_map(|detail| detail.becomes.into_iter().chain([detail.gist])).collect()
        };
        let is_due = move |file: &FileView| {
            let handover = file.document.as_ref().map(|document| &document.handover);
            handover.is_some_and(|turn| turn.held || (turn.sent.is_none() && !file.is_archived()))
                || file.sendable_questions().any(|question| !question.sent)
                // A plan that is gone must not count as sent if it comes back.
                || file.last_send.as_ref().is_some_and(|last| last.details != gists(file))
                || !(file.lowered.is_empty() && self.changes(file).is_empty())
        };
        self.all_files().filter(|file| file.can_be_sent()).filter_map(move |file| {
            if let Some(shared) = &file.shared {
                let (part, is_new) = self.next_part(file, shared);
                return (is_new || is_due(file)).then_some((file, Sending::Signed(part)));
            }
            is_due(file).then_some(())?;
            let answers = file.sendable_questions().map(Anchor::of);
            let decisions = file.sendable_decisions().iter();
            let parcel = Parcel {
                answers: answers.map(|anchor| (anchor.key, anchor.answer)).collect(),
                decisions: decisions.map(|each| (each.gist(), each.title.clone())).collect(),
                details: gists(file),
                let_go: file.lowered.iter().map(|lowered| lowered.guard.clone()).collect(),
                is_final: file.document.as_ref().is_some_and(Document::is_over),
            };
            let lowered = file.lowered.iter().flat_map(|lowered| {
                [Deed::End(lowered.guard.subject()), Deed::note(format!("Accepted: {lowered}"))]
            });
            let sends = [Deed::say(Says::Sends(parcel)), Deed::note("Sent to the agent.")];
            Some((file, Sending::Recorded(lowered.chain(sends).collect())))
        })
    }
}

pub(super) fn lowered(file: &FileView) -> Option<Blocker> {
    let all = Some(&file.lowered).filter(|all| !all.is_empty())?;
    let summary = format!(
        "A rewrite of {} lowered {}, which only the person may do.",
        file.name,
        count(all.len(), "guard")
    );
    let mut lines: Vec<_> =
        all.iter().take(LOWERED_SHOWN).map(|each| format!("- {each}")).collect();
    lines.extend(
        all.get(LOWERED_SHOWN).map(|_| format!("- And {} more.", all.len() - LOWERED_SHOWN)),
    );
    let ids = all.iter().map(|Lowered { id, .. }| id.clone()).filter(|id| !id.is_empty()).collect();
    Some(Blocker { ids, detail: lines.join("\n"), ..Blocker::new(Problem::GuardLowered, summary) })
}
