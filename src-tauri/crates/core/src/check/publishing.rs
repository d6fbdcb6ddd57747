//! What the next receipt says about each file of a shared project.

use std::collections::{HashMap, HashSet};

use super::blockers::lost_answers;
use super::details::Detail;
use super::{FileView, ProjectFiles, Reviewed};
use crate::journal::{Given, Item, Line, Loss, Says, SentDecision};
use crate::model::AnswerSource;
use crate::receipts::{Doubt, Part};
use crate::reconcile::Shared;
use crate::text::{one_line, some_of};
use crate::{Error, Result};

impl FileView {
    /// The part of a receipt that takes the last one back.
    pub fn taking_back(&self) -> Option<Part> {
        Some(self.shared.as_ref()?.post.withheld(None))
    }

    /// The same for one that declines. What the person has answered so far stays with them.
    pub fn declining(&self, reason: &str) -> Option<Part> {
        let says = Says::PutsAway { asks: self.document.as_ref()?.asks(), reason: reason.into() };
        Some(self.shared.as_ref()?.post.withheld(Some(Line::new(Item::Word(says)))))
    }

    /// Sending such an answer would publish what the person may have thrown away, and leaving it
    /// out would let an agent elsewhere go on without it.
    pub fn require_no_unsent_losses(&self) -> Result<()> {
        let lines = || self.shared.iter().flat_map(|shared| &shared.lines);
        let unsent = || lines().filter(|line| line.id.is_empty() && !line.is_blank());
        let is_unsent = |loss: &&Loss| {
            unsent()
                .filter_map(Line::given)
                .any(|given| given.question.key == loss.question.key && given.answer == loss.mine)
        };
        let losses = lost_answers(self).map(|_| self.recovery.losses()).into_iter().flatten();
        let ids: Vec<_> = losses.filter(is_unsent).map(|loss| &loss.id).collect();
        if ids.is_empty() {
            return Ok(());
        }
        let cause = format!(
            "the file lacks what you answered to {}; restore or dismiss that, and then send",
            some_of(&ids)
        );
        Err(Error::Refused(cause).in_file(&self.name))
    }

    /// What a Send would change that comparing the file with the last one does not show.
    pub(super) fn unpublished(&self) -> Vec<Reviewed> {
        let line = |title: &str, words: String| Reviewed::line(self, "", title, words);
        let own = self.last_send.as_ref().filter(|last| last.precedes_own_words);
        let own = own.filter(|_| self.sendable_questions().all(|question| question.sent));
        let own = own.map(|_| {
            line(
                "What was confirmed, settled or dismissed here",
                "Others do not have it yet.".into(),
            )
        });
        let disputed = self.disputed_decisions().into_iter().map(|versions| {
            let version = |(sent, line): &(&SentDecision, &Line)| {
                format!(
                    "{} sent: {}",
                    line.by.as_deref().unwrap_or_default(),
                    one_line(&sent.decision)
                )
            };
            let words: String = versions.iter().map(|each| version(each) + "\n").collect();
            Reviewed::line(
                self,
                &versions[0].0.id,
                &versions[0].0.title,
                words + "What the file says now replaces them.",
            )
        });
        own.into_iter().chain(disputed).collect()
    }

    /// The receipts that a Send from here puts an end to.
    pub(super) fn cleared_doubts(&self) -> impl Iterator<Item = &Doubt> {
        let is_listed = self.shared.as_ref().is_some_and(|shared| shared.post.is_own_listed);
        self.doubts().iter().filter(move |doubt| match doubt {
            Doubt::Gone { .. } => true,
            Doubt::Unknown { .. } => is_listed,
            Doubt::Invalid(_) | Doubt::NoSigners(_) | Doubt::Unpushed(_) => false,
        })
    }
}

impl ProjectFiles {
    /// With whether it says anything but what the receipts do.
    pub(super) fn next_part(&self, file: &FileView, shared: &Shared) -> (Part, bool) {
        let decisions =
            file.sendable_decisions().iter().map(|each| Item::Decision(SentDecision::of(each)));
        let details = self.details(file).into_iter().flat_map(|detail| {
            let later = detail.becomes.map(|seal| Item::Covers { seal, text: String::new() });
            [Item::Covers { seal: detail.gist, text: detail.text }].into_iter().chain(later)
        });
        let mut says = shared.lines.clone();
        says.extend(decisions.chain(details).map(Line::new));

        // What was sent before keeps its id, its sender and its time.
        let heard = &shared.post.heard.lines;
        let name = |line: &Line| match &line.item {
            Item::Decision(sent) => sent.gist.clone(),
            Item::Covers { seal, .. } => seal.clone(),
            item => format!("{item:?}"),
        };
        let sent: HashMap<_, _> = heard.iter().map(|line| (name(line), line)).collect();
        let mut said = HashSet::new();
        says.retain(|line| said.insert(name(line)));
        for line in says.iter_mut().filter(|line| line.time.is_empty()) {
            if let Some(earlier) = sent.get(&name(line)) {
                *line = Line { item: line.item.clone(), ..(*earlier).clone() };
            }
        }
        // Nobody but the sender has seen what such an answer means now.
        let is_changed =
            |detail: &Detail| detail.line.is_some() && !sent.contains_key(&detail.gist);
        let changed = self.details(file).into_iter().filter(is_changed);
        for key in changed.filter_map(|detail| detail.answer) {
            for line in &mut says {
                let Some(given) = line.given().filter(|own| own.question.key == key) else {
                    continue;
                };
                let given = Given { source: AnswerSource::Chosen, ..given.clone() };
                *line = Line::new(Item::Word(Says::Answer(given)));
            }
        }
        let is_new = says.len() != heard.len() || says.iter().any(|line| line.id.is_empty());
        (
            Part { says, ..shared.post.next.clone() },
            is_new || file.cleared_doubts().next().is_some(),
        )
    }
}
