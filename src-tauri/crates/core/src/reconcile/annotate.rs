//! Adds to a document what only the journal knows: sources, drafts, waits and novelty.

use std::collections::{BTreeMap, HashSet};

use crate::journal::{About, Deed, Desk, Ledger, Record, Recovery, Waiver};
use crate::model::{AnswerContent, AnswerSource, Document, Notice, Novelty};
use crate::text::digest;

impl Ledger {
    pub fn annotate(&self, document: &mut Document, recovery: &Recovery) {
        let disputed = recovery.disputes.iter().map(|dispute| &dispute.question);
        let lost = recovery.losses().map(|loss| &loss.question).chain(disputed);
        let lost: HashSet<&str> = lost.map(|question| question.key.as_str()).collect();
        let likeliest = recovery
            .unmatched
            .iter()
            .chain(&recovery.drafts)
            .filter_map(|loss| loss.suggestions.first());
        let suggested: HashSet<&str> =
            likeliest.map(|suggestion| suggestion.key.as_str()).collect();
        // The ids of seen questions that are gone: a new question with such an id was reworded.
        let vacated: HashSet<&str> = self.seen.as_ref().map_or_else(HashSet::new, |seen| {
            let keys = document.by_key();
            seen.iter()
                .filter(|(key, _)| !keys.contains_key(key.as_str()))
                .map(|(_, id)| id.as_str())
                .collect()
        });
        document.for_each_question(|question| {
            let key = question.key.as_str();
            question.needs_attention = lost.contains(key);
            if let (Some(answer), Some(kept), false) =
                (&mut question.answer, self.answer(key), question.needs_attention)
            {
                (answer.source, answer.by) = (kept.source, kept.credit.by.clone());
                question.unconfirmed = (kept.is_unconfirmed || kept.is_reworded) && !question.open;
                question.open |= kept.is_reworded;
            }
            question.needs_attention |= suggested.contains(key);
            question.awaits_lost_answer = question.needs_attention;
            question.needs_attention |= question.unconfirmed;
            let is_unsaved =
                |draft: &&AnswerContent| **draft != question.reply().unwrap_or_default();
            question.draft = self
                .kept(About::Draft, key)
                .and_then(|draft| draft.answer)
                .filter(is_unsaved)
                .cloned();
            let wait = self.wait(key).filter(|_| question.open);
            (question.waiting_on, question.waiting_since) =
                wait.map(|(on, since)| (on.clone(), since.clone())).unzip();
            question.defers = question.seems_to_defer();
            question.sent = self.has_sent(question);
            question.was_handed_off =
                question.waiting_on.as_ref().is_some_and(|on| self.has_handed(&question.key, on));
            let is_own = [AnswerSource::Chosen, AnswerSource::Accepted]
                .into_iter()
                .any(|source| question.has_source(source));
            question.novelty =
                self.seen.as_ref().filter(|seen| !is_own && !seen.contains_key(key)).map(|_| {
                    if vacated.contains(question.id.as_str()) {
                        Novelty::Changed
                    } else {
                        Novelty::New
                    }
                });
            self.add_versions_to(question);
        });
        document.handover = self.handover();
        self.annotate_decisions(document);
        self.add_versions_to_decisions(document);
        // Restoring an answer brings its line back too.
        let restorable: HashSet<u32> =
            document.slotless.iter().filter(|q| q.awaits_lost_answer).map(|q| q.line).collect();
        document.unread.retain(|unread| {
            !self.is_waived(Waiver::Unread, &unread.key) && !restorable.contains(&unread.line)
        });
        if document.metadata.unreadable.is_none() {
            document.unread.extend(self.missed_questions(document));
        }
        if let Some(error) =
            document.error.take_if(|error| self.is_waived(Waiver::Error, &error.digest()))
        {
            document.warning.get_or_insert(error);
        }
        document.arrival = self.arrival.clone();
    }

    /// The first look at a document sees all of it, so that only later questions count as new.
    pub fn first_look(&self, document: &Document) -> Option<Record> {
        let questions: BTreeMap<_, _> = document
            .questions()
            .filter(|_| self.seen.is_none())
            .map(|q| (q.key.clone(), q.id.clone()))
            .collect();
        (!questions.is_empty()).then_some(Record::Desk(Desk::Seen(questions)))
    }
}

impl Notice {
    pub(crate) fn digest(&self) -> String {
        digest(format!("{}\n{}", self.code, self.message).as_bytes())
    }

    /// Sets this error aside. Another error blocks again.
    pub fn waiver(&self) -> [Deed; 2] {
        let message = format!("Dismissed the agent's error: {}", self.message);
        Deed::waive(Waiver::Error, self.digest(), message)
    }
}
