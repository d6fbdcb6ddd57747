//! A file that is cut short reads well, and only the record tells that it asked more.

use std::collections::HashSet;

use super::{About, Branches, Deed, Ledger, Said, Sighting, Waiver};
use crate::model::{Completion, Document, Flag, Question, Unread, content_of};
use crate::text::{count, pattern, some_of};

impl Ledger {
    /// Whether it holds anything that the file must still account for.
    pub fn has_stakes(&self) -> bool {
        let is_listing = self.listed.as_ref().is_some_and(|(questions, _)| !questions.is_empty());
        is_listing
            || [About::Settlement, About::Draft, About::Offer, About::Guard]
                .iter()
                .any(|&about| self.all(about).next().is_some())
            || self.all_kept(About::Answer).any(|kept| kept.answer.is_some())
    }

    /// Whether the person must hear of it if the file is deleted. Receipts speak for themselves.
    pub fn misses_its_file(&self, is_shared: bool) -> bool {
        if is_shared {
            let is_local = |guard: &Said| guard.is_local() && self.seen.is_some();
            return self.has_own_words() || self.all(About::Guard).any(is_local);
        }
        self.guards().next().is_some()
            || self.parcel().is_some_and(|parcel| !parcel.decisions.is_empty())
            || self
                .all_kept(About::Answer)
                .any(|kept| kept.answer.is_some() && self.has_sent_kept(kept))
            || !self.recovery_without_file().unmatched.is_empty()
    }

    /// A record of the document's questions, if they are others than before and none is missed.
    pub(crate) fn listing(
        &self,
        document: &Document,
        branches: Option<&Branches>,
    ) -> Option<Sighting> {
        let is_same = match &self.listed {
            _ if document.is_over() => true,
            Some((listed, _)) => {
                listed.len() == document.questions().count()
                    && document
                        .questions()
                        .all(|q| listed.contains_key(&q.key) && !self.early_keys.contains(&q.key))
            }
            None => document.questions().next().is_none(),
        };
        let questions = || document.questions().map(|q| (q.key.clone(), q.id.clone())).collect();
        let are_elsewhere = |branches: &Branches| {
            let (present, listed) =
                (document.by_key(), self.listed.iter().flat_map(|(listed, _)| listed.keys()));
            branches.are_elsewhere(
                &listed.filter(|key| !present.contains_key(key.as_str())).collect::<Vec<_>>(),
            )
        };
        (!is_same
            && (self.missed_questions(document).is_none() || branches.is_some_and(are_elsewhere)))
        .then(|| Sighting::Listed(questions()))
    }

    /// The open questions that have left the file with nothing in their place.
    pub(crate) fn missed_questions(&self, document: &Document) -> Option<Unread> {
        let (listed, lists) = self.listed.as_ref()?;
        // Only for speed: nearly always, nothing has left.
        if document.questions().filter(|question| listed.contains_key(&question.key)).count()
            == listed.len()
        {
            return None;
        }
        let last = document.questions().max_by_key(|question| question.line);
        // What a cut leaves of a question has no answer line, or only the first of the choices below it.
        let is_cut = |question: &Question| {
            let is_stump = match &question.answer {
                Some(answer) => {
                    question.choices.is_empty() && pattern!(r"^A(?:[.)]|$)").is_match(&answer.text)
                }
                None => {
                    question.lacks_answer_line()
                        && (document.mission.is_none() || question.id != "Q1")
                }
            };
            let has_fewer = || (2..listed.len()).contains(&document.questions().count());
            last.is_some_and(|last| last.key == question.key) && (is_stump || has_fewer())
        };
        let known: HashSet<&str> = listed.keys().map(|key| content_of(key)).collect();
        let is_rewritten =
            document.questions().any(|q| !known.contains(content_of(&q.key)) && !is_cut(q));
        let is_explained = document.conventions.completion == Completion::Nothing
            || document.flags.scope_recommendation == Flag::On
            || document.error.is_some();
        let present = document.by_key();
        let is_open = |key: &String| !self.has_answer(key);
        let mut ids: Vec<&String> = listed
            .iter()
            .filter(|(key, _)| !present.contains_key(key.as_str()) && is_open(key))
            .map(|(_, id)| id)
            .collect();
        ids.sort_by_key(|id| (id.len(), *id));
        let unread = Unread {
            key: format!("listing-{lists}"),
            code: "questions_gone",
            line: last.map_or(1, |last| last.line),
            cause: format!(
                "the list may be cut short: it no longer has {}, {}",
                count(ids.len(), "open question"),
                some_of(&ids)
            ),
            text: String::new(),
        };
        (!ids.is_empty()
            && !is_rewritten
            && !is_explained
            && !self.is_waived(Waiver::Unread, &unread.key))
        .then_some(unread)
    }
}

impl Unread {
    /// Says that nothing is asked here. Any other text in its place blocks again.
    pub fn waiver(&self) -> [Deed; 2] {
        let message = format!("Dismissed line {}: {}", self.line, self.cause);
        Deed::waive(Waiver::Unread, self.key.clone(), message)
    }
}
